# 《桌遊識中國》: one change at a time, to the deck, the dice move and the blocker cards.
title: What do deck counts, the dice move and blockers each change?
game: china
games: 100000
players: 4

variants:
  house: {preset: house}   # the baseline; its die is halved and rounded down: 0, 1, 1, 2, 2 or 3 steps

  # Deck counts. The article blames the original's deck, so these start from the original.
  original: {preset: original}
  original, more transport: {preset: original, deck: {transport: 88}}   # the box has 44
  original, no freight: {preset: original, deck: {freight: 0}}          # the box has 10

  # The dice move.
  no die: {preset: house, dice_move: false}
  die rounded up: {preset: house, dice_rounding: up}
  full die: {preset: house, dice_divisor: 1}

  # Blocker cards: how many, and then each house reading of them taken back in turn.
  no blockers: {preset: house, deck: {blocker: 0}}
  blockers doubled: {preset: house, deck: {blocker: 22}}                # the box has 11
  blocked companion is lost: {preset: house, blocked_companion_returns: false}
  quarantine needs freight: {preset: house, quarantine_any_play: false}
  quarantine stops the move: {preset: house, quarantine_keeps_move: false}
