# Do the cards leave less to luck than the die? Each source of chance is held in turn, and changed in turn.
title: How much do Marrakech's die and cards decide?
game: marrakech
games: 10000
players: 4
policy: greedy

variants:
  die: {preset: dice}
  grey, two held: {preset: grey}
  grey, all held: {preset: grey_full_hand}
  yellow, two held: {preset: yellow}          # the yellow faces are invented

luck: {}
chances: {}
