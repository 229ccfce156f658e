# Is there a smaller fix than all ten house rules?
title: What is the smallest change that fits the original into 30 minutes?
game: china
games: 50000
players: [3, 4, 5, 6, 7, 8]   # a goal must hold at every table
policy: [greedy, random]      # and for careless players too

variants:
  original: {preset: original}
  house: {preset: house}

goals:
  finished_within_30: {min: 0.9}
  minutes_median: {min: 5}

tune:
  from: original
  games: 5000        # for the search; the winner is played again on fresh seeds, with the games above
  most_changes: 2
  vary:              # the options that may change, and the values that each may take
    dice_move: [false, true]
    goods_move: [false, true]
    transport_with_place: [false, true]
    multi_play: [false, true]
    companion_anywhere: [false, true]
    deck.transport: [44, 66, 88, 132, 176]
    hand_size: [5, 7, 9]
    when_stuck: [draw, pass, swap]
    hand_limit: [7, 10]
