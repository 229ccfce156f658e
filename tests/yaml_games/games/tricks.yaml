name: Tricks, with spades as trumps
players: 3-4
cards: tricks.csv
piles:
  laid: {each: true}
counters:
  tricks: 0
table_counters:
  led: [spades, hearts, diamonds, clubs]
with:
  on_table: SUM(everyone.laid)
  strength: laid.top.rank * IF(laid.top.suit = "spades", 100, IF(laid.top.suit = led, 1, 0))
set_up:
  - draw: 24 / players
    who: everyone
turn:
  - play: 1
    to: laid
    of: OR(on_table = 0, card.suit = led, COUNT(hand.suit = led) = 0)
  - if: on_table = 1
    led: laid.top.suit
  - if: on_table = players
    do:
      - who: everyone
        where: each.strength = MAX(everyone.strength)
        do:
          - tricks: tricks + 1
          - plays_next
      - discard: all
        from: laid
        who: everyone
end:
  - if: SUM(everyone.cards) = 0
    end_game: true
score: tricks
policies:
  highest:
    play: card.rank
