# The article blames the original's 44 transport cards. How many would it take, with no other change?
title: How many transport cards would the original need?
game: china
games: 40000
players: [3, 4, 6, 8]

variants:
  original: {preset: original}
  original, no lone transport: {preset: original, transport_alone: false}   # the other reading of the rules

goals:
  finished_within_30: {min: 0.9}

sweeps:
  # One option gives a curve.
  - variant: original
    vary: {deck.transport: [44, 66, 88, 110, 132, 154, 176, 220, 264]}
  - variant: original, no lone transport
    vary: {deck.transport: [44, 66, 88, 110, 132, 154, 176, 220, 264]}
    games: 10000
  # Two give a heat map. Place cards reach only neighbours, so fewer of them may help too.
  - variant: original
    vary: {deck.transport: [44, 88, 132, 176], deck.place: [0, 36, 72]}
    games: 20000
