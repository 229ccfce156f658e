title: Does bidding for the last seat make the grey cards fair?
game: marrakech
games: 20000
rules_file: bidding.py
variants:
  grey: grey
  with bids: {preset: grey, bidding: true}
