"""For Marrakech: the players bid for the last seat in the order of play, which is the best."""

from balance.games.marrakech.extending import MarrakechState, coins_of, gain
from balance.kit import pick
from balance.kit.extension import Extension

MOST = 6


class WithBids(MarrakechState):
    bids_made: int
    best_bid: int
    best_bidder: int


def bidder(game):
    return game.bids_made


def bids(game):
    """0 is a pass. Any other bid must beat the best so far."""
    most = min(MOST, coins_of(game, bidder(game))) if game.bids_made < game.players else -1
    return [coins for coins in range(most + 1) if coins == 0 or coins > game.best_bid]


def bid(game, coins):
    if coins:
        game.best_bid, game.best_bidder = coins, bidder(game)
    game.bids_made += 1
    if game.bids_made == game.players and game.best_bid:
        gain(game, game.best_bidder, -game.best_bid)
        game.seat = (game.best_bidder + 1) % game.players


def bid_what_it_seems_worth(game, usual):
    """Each player rates the last seat at 1 to 3 coins."""
    worth = 1 + pick(game, 3)
    return worth if worth in bids(game) else 0


TEXT = (
    "Before play, each player in turn may outbid the others, up to 6 coins. The highest pays the bank and plays last."
)
RULES = [
    Extension(
        "bidding",
        TEXT,
        state=WithBids,
        moves=bids,
        apply=bid,
        choose=bid_what_it_seems_worth,
        comes_first=True,
        to_move=bidder,
    ),
]
