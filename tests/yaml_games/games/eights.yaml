name: Crazy Eights
players: 2-5
cards: eights.csv
table_counters:
  wanted: [spades, hearts, diamonds, clubs]
with:
  fits: OR(card.rank = "8", card.suit = wanted, card.rank = top.rank)
actions:
  name_a_suit:
    - wanted: any
set_up:
  - draw: 5
    who: everyone
  - turn_up: 1
  - wanted: top.suit
turn:
  - choose:
      play:
        text: plays {card}
        card: hand
        if: fits
        do:
          - wanted: card.suit
          - play: card
    otherwise:
      - draw: 1
end:
  - if: cards = 0
    win: true
score: -cards
policies:
  keeps_eights:
    play: IF(card.rank = "8", 0, 1)
    wanted: COUNT(hand.suit = choice)
