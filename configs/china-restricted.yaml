# The author says that freight cards and many express cards are a burden under the original rules (claim C4).
# How often can each be played at all, and what does a player lose who never plays it?
title: Which moves and cards does a player need?
game: china
games: 20000
players: 4
policy: greedy

variants:
  original, timed: {preset: original_timed}    # after an hour, the fewest cards win
  house: {preset: house}

restricted: {games: 4000}
