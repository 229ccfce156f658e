"""What a rules file for 《桌遊識中國》 may use. docs/rules-file.md explains each name."""

from balance.games.china.cards import LOCATIONS
from balance.games.china.hands import give, player_at, province_under, reshuffle, take_from_pile
from balance.games.china.packing import Action, kind_of, province_of
from balance.games.china.points import DREW
from balance.games.china.rules import may_draw, note_turn
from balance.games.china.state import MAX_ASIDE, ChinaState, Phase, Told
from balance.kit.bits import has
from balance.kit.house import waits_for_rules
from balance.kit.jit import kernel, subroutine
from balance.kit.state import emit
from balance.kit.words import N_, RuleError

__all__ = [
    "DRAW",
    "NO_CARD",
    "ChinaState",
    "distance_to",
    "end_as_a_draw",
    "is_choosing",
    "may_draw_now",
    "pick_up",
    "turn_up",
]

DRAW, NO_CARD = int(Action.DRAW), -1
_NOT_THERE = N_("pick_up needs a card that lies face up.")


@kernel
def is_choosing(game: ChinaState) -> bool:
    return game.phase == Phase.CHOOSING


@kernel
def may_draw_now(game: ChinaState) -> bool:
    return is_choosing(game) and may_draw(game)


@subroutine
def turn_up(game: ChinaState) -> int:
    """Lay the next card of the pile face up on the table."""
    if game.pile_size == 0 and game.discard_size > 0:
        reshuffle(game, game.seat)
    if game.pile_size == 0 or game.aside_size == MAX_ASIDE:
        return NO_CARD
    game.aside[game.aside_size] = card = take_from_pile(game)
    game.aside_size += 1
    return card


@subroutine
def pick_up(game: ChinaState, seat: int, card: int) -> None:
    for place in range(game.aside_size):
        if game.aside[place] == card:
            game.aside_size -= 1
            game.aside[place] = game.aside[game.aside_size]
            give(player_at(game, seat), card)
            emit(game, Told.DREW, seat, card)
            return
    raise RuleError(_NOT_THERE)


@kernel
def distance_to(game: ChinaState, seat: int, card: int) -> int:
    """In steps, to the province of a location card. For a function card, -1."""
    here = province_under(game, player_at(game, seat))
    return int(here.distance[province_of(card)]) if has(LOCATIONS, kind_of(card)) else -1


@kernel
def end_as_a_draw(game: ChinaState) -> None:
    """End the turn, with the time and the moment of a draw."""
    note_turn(game, game.seat)
    game.clock += game.rules.pace_draw
    DREW.happens(game, game.seat)
    waits_for_rules(game)
