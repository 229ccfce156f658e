# 《桌遊識中國》: the original rules against the house rules.
# Run it with `balance run configs/china.yaml`. The report goes to reports/china/.
title: Do the house rules fix 《桌遊識中國》?
game: china
games: 100000          # for each of the 20 scenarios: 5 variants at 4 tables
players: [3, 4, 6, 8]
policy: greedy         # each player sheds as many cards as he can, now
horizon: 180           # minutes, after which a game is cut off as unfinished

goals:                 # the article's claim for its house rules: a game ends within 30 minutes
  finished_within_30: {min: 90%}

variants:              # the first is the baseline
  original: {preset: original}
  # The original's words leave open whether a transport card may be played with no other card.
  # The results depend strongly on it, so both readings are here.
  original, no lone transport: {preset: original, transport_alone: false}

  # The house rules: until the first player is out, until the last is, and that again for a slow table.
  house: {preset: house}
  house, to the last: {preset: house, finish: all}
  house, to the last, half speed: {preset: house, finish: all, pace_scale: 2}
