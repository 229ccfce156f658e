title: Does a face-up market rescue the original rules?
game: china
games: 5000
rules_file: market.py
variants:
  original: original
  with a market: {preset: original, market: true}
