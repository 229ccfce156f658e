# Marrakech: the die against the cards of the expansion.
# The printed cards were not available. The grey ones here are the die's faces, and the yellow ones are invented.
# To use the real ones, list them in a file and add `cards_file: my-cards.csv` to a variant.
title: Should Marrakech be played with its die or its cards?
game: marrakech
games: 200000          # for each of the 6 variants
players: 4
policy: greedy         # each player takes the least toll that he can, now

# The reviews worry about two things. Whether cards leave less to luck is asked in marrakech-luck.yaml.
goals:
  seat_gap: {max: 10%}          # the first player, or any other, is not at a disadvantage
  bankruptcy_share: {max: 5%}   # a player is seldom the table's cash machine until he has nothing left

variants:              # the first is the baseline
  die: {preset: dice}
  die, rotate after: {preset: dice_rotate_after}   # each player turns Assam for the next one
  grey, two held: {preset: grey}
  grey, all held: {preset: grey_full_hand}
  yellow, two held: {preset: yellow}
  yellow, all held: {preset: yellow_full_hand}
