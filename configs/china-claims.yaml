# The claims of the article that gives the house rules, C1 to C6 in docs/findings.md.
title: Does the simulation bear out the article on 《桌遊識中國》?
game: china
games: 50000
players: 4
policy: [greedy, random, planner]

variants:
  original: {preset: original}
  no lone transport: {preset: original, transport_alone: false}
  transport carries places: {preset: original, transport_with_place: true}
  transport doubled: {preset: original, deck: {transport: 88}}
  no freight: {preset: original, deck: {freight: 0}}
  no express companions:
    preset: original
    deck: {agency: 0, agency_express: 0, banquet: 0, wildlife: 0, craft_show: 0}
  original, timed: {preset: original_timed}
  house: {preset: house}
  house, to the last: {preset: house, finish: all}

skill: {policies: [random, greedy, planner], games: 10000}
