# With the grey cards, whoever lays the last rug wins too often. Here nobody knows who that will be.
title: Does an unknown end make the grey cards fair?
game: marrakech
games: 10000
seed: 2            # the rules were chosen on seed 1
policy: [greedy, random, planner, pile_on]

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
  free start:
    text: There are no tolls in the first four rounds.
    if: round <= 4
    set:
      toll: 0
  turn back:
    text: When everyone has two rugs left, the last player goes again, and the order of play is reversed.
    when: turn_end
    if: AND(seat = players, rugs_left = 2)
    do:
      - reverse: true
      - play_again: true

variants:
  grey, two held: {preset: grey}
  closing time: {preset: grey, closing time: true}
  closing time, free start: {preset: grey, closing time: true, free start: true}
  turn back: {preset: grey, turn back: true}
  die: {preset: dice}
