name: A walk round the board
players: 1-6
board:
  last: 39
  table: monopoly_walk.csv
  past_the_end: round
piles:
  chance: monopoly_walk_chance.csv
  chest: monopoly_walk_chest.csv
dice:
  dice:
    count: 2
counters:
  doubles: 0
with:
  rounds: 100
turn:
  - roll: dice
  - doubles: IF(dice(1) = dice(2), doubles + 1, 0)
  - if: doubles = 3
    do:
      - doubles: 0
      - move_to: Jail
    otherwise:
      - move: dice
end:
  - if: round > rounds
    end_game: true
seconds: 5
