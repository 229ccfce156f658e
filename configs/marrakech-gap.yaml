# With the grey cards the last seat wins far more often than the first. Why? Each variant takes away one possible cause.
title: Why do the grey cards favour the last seat?
game: marrakech
games: 20000
policy: [greedy, planner, random]

house_rules:
  no tolls:
    text: Nobody pays a toll.
    set:
      toll: 0
  first lays last:
    text: The first player misses a turn half way, so he lays the last rug as well as the first.
    when: turn_end
    if: AND(seat = 1, rugs_left = 6)
    do:
      skip: 1
  no covering:
    text: No rug may lie on a rival's, if there is another place for it.
    set:
      may_cover: false
  # These two only measure. No script foresees them, and the mean score becomes the last seat's lead over the first.
  lead in cells:
    set:
      score: players * cells * (IF(seat = players, 1, 0) - IF(seat = 1, 1, 0))
  lead in coins:
    set:
      score: players * coins * (IF(seat = players, 1, 0) - IF(seat = 1, 1, 0))

variants:
  die: {preset: dice}
  grey, two held: {preset: grey}
  die, no tolls: {preset: dice, no tolls: true}
  grey, one held: {preset: grey, hand: 1}
  grey, first lays last: {preset: grey, first lays last: true}
  grey, no covering: {preset: grey, no covering: true}
  die, lead in cells: {preset: dice, lead in cells: true}
  die, lead in coins: {preset: dice, lead in coins: true}
  grey, lead in cells: {preset: grey, lead in cells: true}
  grey, lead in coins: {preset: grey, lead in coins: true}
