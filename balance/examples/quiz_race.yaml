name: Quiz race
text: Each turn begins with a question. Where the rules speak of the answer rate, go on only if the answer is right.
players: 2-6
board:
  last: 30
  table: quiz_race.csv
piles:
  events: quiz_race_events.csv
dice:
  die: 6
with:
  length: 30                                      # the squares to go
  answer_rate: {value: 70%, from: 50%, to: 90%}   # a guess, which sensitivity tests
turn:
  - if: CHANCE(answer_rate)                       # he answers a question
    do:
      - roll: die
      - move: die
end:
  - if: square >= length
    win: true
seconds: 30
