name: The orchard and the raven
players: 1-4
cooperative: true
table_counters:
  apples: 4
  pears: 4
  plums: 4
  cherries: 4
  raven: 0
dice:
  die: [apple, pear, plum, cherry, basket, bird]
with:
  path: 6               # the raven's steps to the orchard
  basket: die = "basket"
turn:
  - roll: die
  - if: die = "bird"
    raven: raven + 1
  - choose:             # only the basket leaves him a real choice
      apple:
        text: picks an apple
        if: AND(apples > 0, OR(die = "apple", basket))
        apples: apples - 1
      pear:
        text: picks a pear
        if: AND(pears > 0, OR(die = "pear", basket))
        pears: pears - 1
      plum:
        text: picks a plum
        if: AND(plums > 0, OR(die = "plum", basket))
        plums: plums - 1
      cherry:
        text: picks a cherry
        if: AND(cherries > 0, OR(die = "cherry", basket))
        cherries: cherries - 1
end:
  - if: apples + pears + plums + cherries = 0
    win: true
    ending: All the fruit is picked
  - if: raven = path
    lose: true
    ending: The raven arrives
seconds: 8
policies:
  emptiest:
    text: Picks from the tree with the least fruit.
    apple: -apples
    pear: -pears
    plum: -plums
    cherry: -cherries
  fullest:
    text: Picks from the tree with the most fruit.
    apple: apples
    pear: pears
    plum: plums
    cherry: cherries
