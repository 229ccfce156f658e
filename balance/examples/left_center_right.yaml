name: Left Center Right
players: 2-12
counters:
  chips: 3
table_counters:
  centre: 0
dice:
  dice:
    count: 3
    faces: [left, right, centre, dot, dot, dot]
turn:
  - roll: MIN(chips, 3)
  - pay: COUNT(dice.face = "left")
    to: next
  - pay: COUNT(dice.face = "right")
    to: previous
  - pay: COUNT(dice.face = "centre")
    to: centre
end:
  - if: SUM(rivals.chips) = 0
    win: true
score: chips
seconds: 6
