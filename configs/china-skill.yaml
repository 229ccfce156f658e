# A verdict that holds for one naive policy is worth little. Does it stand for careless, greedy and thoughtful
# players? And is winning luck or skill?
title: Do the house rules work however people play, and does good play win?
game: china
games: 50000
players: 4
policy: [random, greedy, planner]

variants:
  original: {preset: original}
  original, timed: {preset: original_timed}    # after an hour, the fewest cards win
  house: {preset: house}

goals:
  finished_within_30: {min: 0.9}

# Each policy plays one seat against a table of the one before it. Add search for a slow but stronger player.
skill: {policies: [random, greedy, planner], games: 20000}
