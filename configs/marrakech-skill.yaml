# Do the cards leave less to luck than the die? The more a better player wins, the less is left to luck.
title: Do Marrakech's cards reward good play more than its die?
game: marrakech
games: 100000
players: 4
policy: [random, greedy, planner, pile_on]    # pile_on attacks the weakest player and ignores the leader

variants:
  die: {preset: dice}
  grey, two held: {preset: grey}
  grey, all held: {preset: grey_full_hand}
  yellow, two held: {preset: yellow}          # the yellow faces are invented
  yellow, all held: {preset: yellow_full_hand}

# Each policy plays one seat against a table of the one before it. Add search for a slow but stronger player.
skill: {policies: [random, greedy, planner], games: 40000}
