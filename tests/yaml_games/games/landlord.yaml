name: Landlord
players: 2-4
board:
  table: landlord.csv
  past_the_end: round
  each_lap:
    - money: money + 2
  each_landing:
    - if: AND(square.price > 0, owner = 0)
      choose:
        buy:
          if: money >= square.price
          do:
            - money: money - square.price
            - owner: seat
        pass:
    - rival: rivals
      where: each.seat = owner
      do:
        - if: money < rent
          go_bankrupt: true
        - pay: rent
dice:
  die: 6
counters:
  money: 20
square_counters:
  owner: 0
with:
  whole_street: COUNT(squares.street = square.street, squares.owner <> owner) = 0
  rent: square.rent * IF(whole_street, 2, 1)
actions:
  go_bankrupt:
    - pay: all
    - owner: 0
      of: squares.owner = seat
    - lose
turn:
  - roll: die
  - move: die
score: money + SUM(squares.price * (squares.owner = seat))
policies:
  buyer:
    with: {keep: 3}
    buy: money - square.price - keep
