# The variants of marrakech-skill.yaml, and the mend of marrakech-closing.yaml, for players trained for each.
title: Do the claims about Marrakech hold for players who adapt?
game: marrakech
games: 15000
seed: 2
policy: learned

house_rules:
  closing time:
    text: >-
      Shuffle a slip for each player, one of them marked. After your last rug, take a slip.
      The marked one ends the game at once, and the highest score wins.
    when: turn_end
    if: AND(rugs_left = 0, DIE(players - seat + 1) = 1)
    do:
      win: true
      who: leader

variants:
  die: {preset: dice}
  grey, two held: {preset: grey}
  grey, all held: {preset: grey_full_hand}
  yellow, two held: {preset: yellow}          # the yellow faces are invented
  yellow, all held: {preset: yellow_full_hand}
  closing time: {preset: grey, closing time: true}

skill: {policies: [planner, learned], games: 8000}
luck: {games: 2000}
