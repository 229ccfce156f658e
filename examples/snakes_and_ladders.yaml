# A game of your own is one Python file. Running this config runs that file's code.
title: How long does snakes and ladders take?
game: snakes_and_ladders.py
games: 10000
players: [1, 2, 3, 4]      # alone, the published mean is 39.2251 turns

variants:
  classic: {preset: classic}
  no exact finish: {preset: any_finish}
