# The house rules end in minutes, where their author wanted 15 to 30.
title: Which rule makes the house rules last 15 to 30 minutes?
game: china
games: 4000
seed: 2            # the rules were chosen on seed 1
policy: [greedy, random, planner]

house_rules:
  top up:
    text: For the first {until_minute} minutes, after you play, draw until you hold {hand} cards. An empty hand still wins.
    with:
      until_minute: 15
      hand: 3
    when: played
    if: AND(minutes < until_minute, cards < hand)
    do:
      draw: hand - cards

variants:
  house: {preset: house}
  top up: {preset: house, top up: true}
  deal 20: {preset: house, hand_size: 20}

goals:
  minutes_median: {min: 15, max: 30}
