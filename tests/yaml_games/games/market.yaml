name: Market Street
players: 2-4
piles:
  deck: {cards: shops.csv, refill: false}
  market:
  town: {each: true}
counters:
  coins: 3
set_up:
  - deal: 4
    to: market
turn:
  - coins: coins + 1 + SUM(town.income)
  - choose:
      buy:
        text: buys {card}
        card: market
        if: card.cost <= coins
        do:
          - coins: coins - card.cost
          - take: card
            to: town
          - deal: 1
            to: market
      save:
        text: saves up
        do:
          - coins: coins + 1
end:
  - if: SUM(town.points) >= 15
    end_game: after_round
  - if: market = 0
    end_game: true
score: SUM(town.points) + coins / 10
policies:
  sensible:
    buy: card.points + card.income * MAX(0, 8 - round) / 2 - card.cost / 4
    save: -1
