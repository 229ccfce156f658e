"""For 《桌遊識中國》: three cards lie face up, and a player who draws may take one of them."""

from typing import Annotated

from balance.games.china.extending import (
    DRAW,
    NO_CARD,
    ChinaState,
    distance_to,
    end_as_a_draw,
    may_draw_now,
    pick_up,
    turn_up,
)
from balance.kit import Ints
from balance.kit.extension import USUAL, Extension

STALLS = 3
NEAR = 1  # steps


class WithMarket(ChinaState):
    market: Annotated[Ints, STALLS]


def lay_out(game):
    for stall in range(STALLS):
        game.market[stall] = turn_up(game)


def stalls(game):
    return [stall for stall in range(STALLS) if may_draw_now(game) and game.market[stall] != NO_CARD]


def take(game, stall):
    pick_up(game, game.seat, game.market[stall])
    game.market[stall] = turn_up(game)
    end_as_a_draw(game)


def take_a_near_card(game, usual):
    """In place of a blind draw, a function card or one of a province beside him."""
    for stall in stalls(game):
        if usual == DRAW and distance_to(game, game.seat, game.market[stall]) <= NEAR:
            return stall
    return USUAL


TEXT = "Three cards lie face up. When you draw, you may take one of them instead, and turn up another in its place."
RULES = [
    Extension("market", TEXT, state=WithMarket, set_up=lay_out, moves=stalls, apply=take, choose=take_a_near_card),
]
