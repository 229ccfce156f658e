name: Little Farkle
players: 2-4
dice:
  dice: {count: 6, faces: 6}
counters:
  points: 0
  at_stake: 0
  left: 6
table_counters:
  closer: 0
with:
  target: 2000
  ones: COUNT(dice.face = 1)
  fives: COUNT(dice.face = 5)
turn:
  - at_stake: 0
  - left: 6
  - repeat: true
    do:
      - roll: left
      - if: ones + fives = 0
        do:
          - at_stake: 0
          - end_turn
      - choose:
          keep:
            text: sets aside {amount} of the dice
            amount: [1, ones + fives]
            do:
              - at_stake: at_stake + 100 * MIN(amount, ones) + 50 * MAX(0, amount - ones)
              - left: left - amount
      - if: left = 0
        left: 6
      - choose:
          roll_on:
            text: rolls on
          bank:
            text: banks
            do:
              - points: points + at_stake
              - end_turn
rules:
  last turns:
    when: turn_end
    do:
      - if: AND(closer = 0, points >= target)
        closer: seat
      - if: next.seat = closer
        end_game: true
score: points
policies:
  careful:
    with: {enough: 300}
    keep: amount
    bank: at_stake >= enough
