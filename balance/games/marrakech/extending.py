"""What a rules file for Marrakech may use. docs/rules-file.md explains each name."""

from balance.games.marrakech.pieces import gain, player_at
from balance.games.marrakech.state import MarrakechState
from balance.kit.jit import kernel

__all__ = ["MarrakechState", "coins_of", "gain"]


@kernel
def coins_of(game: MarrakechState, seat: int) -> int:
    return player_at(game, seat).coins
