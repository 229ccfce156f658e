# Is winning the original on time luck? How much does each source of chance decide, and when is the game decided?
title: What decides a game, and when?
game: china
games: 10000
players: 4
policy: greedy

variants:
  original, timed: {preset: original_timed}    # after an hour, the fewest cards win
  house: {preset: house}

luck: {}
chances: {}
