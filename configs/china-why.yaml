# The house rules make ten changes at once. Which of them shortens the game, and would it hold if our guesses are wrong?
title: Why do the house rules work?
game: china
games: 100000
players: 4

variants:
  original: {preset: original}
  house: {preset: house}
  house, to the last: {preset: house, finish: all}

goals:                              # what good means
  finished_within_30: {min: 0.9}    # nine games in ten finish within 30 minutes
  minutes_median: {min: 5}          # and the game still lasts five

# Plays every combination of the ten changes, and splits the difference among them.
attribution: {from: original, to: house, metric: finished_within_30, games: 10000}

# Draws every assumption anew in each of 200 worlds, and counts those in which each conclusion stands.
sensitivity: {worlds: 200, games: 2000}

# Five tables in a 30-minute lesson, with 8 minutes to explain and deal.
classroom: {tables: 5, minutes: 30, set_up: 8}
