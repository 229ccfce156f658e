name: Snakes and ladders
players: 1-6
board:
  last: 100
  table: snakes.csv     # where each snake and ladder leads
  past_the_end: stay    # or stop, or bounce
dice:
  die: 6
turn:
  - roll: die
  - move: die
end:
  - if: square = 100
    win: true
seconds: 8              # for a turn
