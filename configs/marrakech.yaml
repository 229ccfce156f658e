# Marrakech: the die against the cards of the expansion.
# The printed cards were not available. The grey ones here are the die's faces, and the yellow ones are invented.
# To use the real ones, list them in a file and add `cards_file: my-cards.csv` to a variant.
title: How do Marrakech's cards differ from its die?
game: marrakech
games: 200000          # for each of the 6 variants
players: 4
policy: greedy         # each player takes the least toll that he can, now

variants:              # the first is the baseline
  die: {preset: dice}
  die, rotate after: {preset: dice_rotate_after}   # each player turns Assam for the next one
  grey, two held: {preset: grey}
  grey, all held: {preset: grey_full_hand}
  yellow, two held: {preset: yellow}
  yellow, all held: {preset: yellow_full_hand}
