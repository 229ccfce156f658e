name: A race with forks
players: 1-4
board:
  table: forks.csv
  start: Gate
dice:
  die: 3
turn:
  - roll: die
  - move: die
end:
  - if: square = Castle
    win: true
score: -DISTANCE(Castle)
policies:
  wary:
    go: -choice.danger
  direct:
    go: -DISTANCE(choice, Castle)
