# The house rules, and the mend of china-longer.yaml, for players trained for each.
title: How long do the house rules last for players who adapt?
game: china
games: 2000
seed: 2
policy: learned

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
  house, to the last: {preset: house, finish: all}
  top up: {preset: house, top up: true}
