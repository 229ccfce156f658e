標題: 全部
game: china
language: zh-Hant
games: 60
players: [3]
policy: [greedy, random]
variants:
  甲: {preset: original_timed}
  乙: {preset: original_timed, dice_move: true, multi_play: true, when_stuck: swap}
goals:
  finished_within_30: {min: 0.9}
attribution: {from: 甲, to: 乙, metric: finished_within_30, games: 10}
sweeps:
  - {vary: {when_stuck: [draw, pass], dice_move: [false, true]}}
  - {vary: {hand_size: [5, 7]}}
tune: {from: 甲, games: 20, vary: {dice_move: [false, true], when_stuck: [draw, swap], goods_move: [false, true]}}
sensitivity: {worlds: 10, games: 10}
skill: {policies: [random, greedy], games: 20}
restricted: {games: 20, variants: [甲]}
cards: {games: 20}
luck: {games: 20}
chances: {}
exploit: {games: 20}
training: 0.01
classroom: {pupils: 9, sets: 3, minutes: 35, set_up: 5}
playtests: p.csv
