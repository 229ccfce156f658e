# Marrakech's seats are not equal. Can starting coins make them so?
# Which seat is best depends on how people play, so three policies are tried.
title: What starting coins make Marrakech's seats fair?
game: marrakech
games: 300000
players: 4
policy: [greedy, random, planner]

variants:
  die: {preset: dice}
  die, rotate after: {preset: dice_rotate_after}
  grey: {preset: grey}

goals:
  seat_gap: {max: 0.025}   # the best seat wins at most 2.5 points more often than the worst

tune:
  from: die
  games: 80000
  most_changes: 2
  vary:
    # A coin is a large step in a close game, so two rules that also favour some seats may change.
    rotate: [before, after, after_forced]
    tie_break: [coins, cells]
    coins:                 # one number for each seat; the box has 120 coins
      # More for the early seats.
      - [31, 30, 30, 29]
      - [31, 30, 30, 30]
      - [30, 30, 30, 29]
      - [30, 30, 29, 29]
      - [31, 30, 29, 29]
      # More for the late seats.
      - [29, 30, 30, 31]
      - [29, 29, 31, 31]
      - [28, 29, 30, 31]
      - [28, 29, 31, 32]
      - [28, 30, 31, 31]
      - [27, 29, 31, 33]
      - [30, 31, 32, 33]
      - [30, 32, 33, 34]
