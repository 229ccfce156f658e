# The variants of china-claims.yaml that start from the original rules, for players trained for each.
# Their games are long, so there are few. A whole run plays far more than the findings read: ask `balance check` first.
title: Do the claims about the original rules hold for players who adapt?
game: china
games: 4000
seed: 2
policy: learned
training: 0.25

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

skill: {policies: [planner, learned], games: 4000}
luck: {games: 500}
restricted: {variants: ["original, timed"], games: 2000}
