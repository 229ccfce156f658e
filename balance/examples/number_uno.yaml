name: Uno with number cards
players: 2-6
cards: number_uno.csv
with:
  hand_size: 7
  matches: OR(card.colour = top.colour, card.number = top.number)
set_up:
  - draw: hand_size
    who: everyone
  - turn_up: 1
turn:
  - play: 1
    of: matches
    otherwise:
      - draw: 1
      - play: drawn
        of: matches
end:
  - if: cards = 0
    win: true
score: -cards
seconds: 5
policies:
  newest:
    text: Plays the matching card that he got last.
    play: position
