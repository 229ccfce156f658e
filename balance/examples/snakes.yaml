name: Snakes and ladders
players: 1-6
board:
  first: 0
  last: 100
  table: snakes.csv
  past_the_end: stay
dice:
  die: 6
turn:
  - roll: die
  - move: die
end:
  - if: square = 100
    win: true
seconds: 8
