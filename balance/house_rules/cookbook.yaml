# The page offers these rules, and `make docs` writes each part into docs/cookbook.md.
---
game: marrakech
house_rules:
  toll cap:
    text: No toll is more than {most} coins.
    with:
      most: 5
    set:
      toll: MIN(toll, most)
variants:
  the box: {preset: dice}
  capped: {preset: dice, toll cap: true}
  capped at 3: {preset: dice, toll cap: true, toll cap.most: 3}
---
game: marrakech
house_rules:
  poorest pays half:
    text: Whoever has the fewest coins pays half a toll, rounded up.
    if: coins <= MIN(rivals.coins)
    set:
      toll: ROUNDUP(toll / 2, 0)

  free start:
    text: There are no tolls in the first {free} rounds.
    with:
      free: 3
    if: round <= free
    set:
      toll: 0

  haggle:
    text: Roll a die before you pay a toll. On a 6 you pay nothing.
    if: DIE(6) = 6
    set:
      toll: 0

  insurance:
    text: Once in a game, the bank gives you back a toll of 4 or more.
    when: paid
    if: paid >= 4
    limit: 1
    do:
      gain: paid

  charity:
    text: If nobody is ahead of you after your turn, pay the player who is last 2 coins.
    when: turn_end
    if: rivals_ahead = 0
    do:
      pay: 2
      to: last

  birthday:
    text: Stop on your own rug, and every rival pays you a coin.
    when: landed
    if: on_own
    do:
      pay: 1
      from: rivals
      to: me

  refuse a toll:
    text: You may refuse a toll, and lose your rug this turn.
    when: charged
    optional: true
    do:
      - cancel
      - lay: 0
---
game: marrakech
house_rules:
  tolls into a pot:
    text: Tolls go into a pot, and not to the rug's owner.
    table_counters:
      pot: 0
    set:
      owner_gets: 0
    when: charged
    do:
      pot: pot + MIN(owed, coins)

  jackpot:
    text: Whoever lands on the centre square takes the pot.
    when: landed
    if: AND(row = 3, column = 3)
    do:
      - gain: pot
      - pot: 0
---
game: marrakech
house_rules:
  region prize:
    text: Whoever has the largest region at the end scores {prize} more. A tie gives it to each.
    with:
      prize: 5
    if: largest_region >= MAX(rivals.largest_region)
    set:
      score: score + prize

  a rug more:
    text: The later half of the seats get one more rug.
    if: seat > players / 2
    set:
      rugs: rugs + 1

  mercy:
    text: Nobody covers the rugs of the player who is last.
    if: rival.rivals_behind = 0
    set:
      may_cover: FALSE

  head start:
    text: Start with a coin more for each player who comes after you.
    set:
      coins: coins + players - seat

  home market:
    text: Stop on your own rug, and take 2 coins from the bank.
    when: landed
    if: on_own
    do:
      gain: 2

  long stride:
    text: A roll of 1 walks 5 steps.
    if: roll = 1
    set:
      steps: 5

  ground rent:
    text: Covering a rival's rug costs a coin, paid to him.
    when: covered
    do:
      pay: 1

  two rugs:
    text: Once a game, you may lay two rugs.
    when: landed
    if: rugs_left >= 2
    optional: true
    limit: 1
    do:
      lay: 2
---
game: china
house_rules:
  draw until you can play:
    text: When you draw, go on until you hold a card that you can play.
    when: drew
    do:
      draw: 1
      until: can_play

  draw two keep one:
    text: When you draw, take a second card, and then discard any one.
    when: drew
    do:
      - draw: 1
      - discard: 1

  the bell:
    text: After {bell} minutes nobody draws a penalty.
    with:
      bell: 3
    if: minutes >= bell
    set:
      penalty: 0
---
game: china
house_rules:
  knowledge pays:
    text: Answer a question correctly, and discard a card.
    when: answered
    do:
      discard: 1

  look it up:
    text: Fail a question, and lose a turn while you look up the answer.
    when: failed
    do:
      skip: 1

  a hard time:
    text: The pupil in seat 1 answers only 30% of questions.
    if: seat = 1
    set:
      answer_rate: 30%
---
game: china
house_rules:
  weather:
    text: Each round an event card is turned. A typhoon costs the leader a turn, and on a holiday everyone discards a card.
    when: round_start
    events:
      nothing: 4
      typhoon: {count: 1, do: {skip: 1, who: leader}}
      holiday: {count: 1, do: {discard: 1, who: everyone}}

  catch up:
    text: After every fifth round, whoever is last discards two cards.
    when: round_end
    if: MOD(round, 5) = 0
    do:
      discard: 2
      who: last
---
game: china
house_rules:
  teamwork:
    text: Instead of your turn, you may pass a card to your partner.
    when: instead_of_turn
    if: partner.cards > 0
    do:
      give: 1
      to: partner

  meeting:
    text: Arrive where another player stands, and the two of you swap a card.
    when: arrived
    do:
      swap: 1
      to: everyone
      where: each.province = province

  fair play:
    text: Nobody may be targeted twice in a round.
    set:
      may_target: rival.targeted = 0
---
game: china
house_rules:
  spread out:
    text: Everyone starts in a province drawn by lot.
    set:
      start: RANDOM_PROVINCE()

  tail wind:
    text: Whoever holds the most cards may move one step further after a roll.
    if: rivals_behind = 0
    set:
      steps: steps + 1

  stamp book:
    text: Each move to another province earns a stamp. Every third stamp discards a card.
    counters:
      stamps: 0
    when: arrived
    do:
      - stamps: stamps + 1
      - discard: IF(MOD(stamps, 3) = 0, 1, 0)
---
game: china
house_rules:
  airports:
    text: A plane flies only to a province with an airport.
    if: transport = "plane"
    set:
      may_ride: AND(may_ride, destination.airport)

  grand tour:
    text: Discard a card when you have been to every province of a region.
    when: arrived
    if: AND(first_visit, VISITED(province.region) = PROVINCES(province.region))
    do:
      discard: 1
---
game: china
house_rules:
  no cheap exit:
    text: You may not go out with a play that has a function card.
    if: PLAYED("any") = cards
    set:
      may_play: PLAYED("function") = 0

  explorer:
    text: The first to have stood in {goal} provinces wins.
    with:
      goal: 10
    when: arrived
    if: visited >= goal
    do:
      win: true

  last round:
    text: When someone goes out, finish the round. All who go out in it share the win.
    when: went_out
    do:
      end_game: after_round
---
game: china
house_rules:
  swap hands:
    text: Swap hands with a rival.
    card:
      count: 6
    do:
      swap_hands: true

  u-turn:
    text: The order of play is reversed.
    card:
      count: 6
    do:
      reverse: true

  typhoon:
    text: Every rival draws a card.
    card:
      count: 6
    do:
      draw: 1
      who: rivals

  home time:
    text: Everyone goes back to where he started.
    card:
      count: 6
    do:
      move_to: each.home
      who: everyone

  passport:
    text: Play this out of turn, to cancel a blocker that is played against you.
    card:
      count: 10
    when: attacked
    if: ATTACK("blocker")
    do: cancel

  blank:
    text: This card does nothing, but playing it gets rid of it.
    card:
      count: 10
---
game: china
house_rules:
  西藏出發:
    說明: 所有人由西藏出發。
    設定:
      起點: 西藏

  再接再厲:
    說明: 答對問題的人，可以多玩一個回合。
    時機: 答對後
    效果:
      再玩一次: 是
