"""The games that ship have no components, so their secrets and the words for their moves are given here."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from balance.by_hand import china, marrakech
from balance.by_hand.steps import Step
from balance.games.china.state import ChinaState
from balance.games.marrakech.state import MarrakechState
from balance.kit.game import Game
from balance.replays.story import Replay


class BuiltIn(NamedTuple):
    """A rival's panel of cards is hidden too."""

    private: Collection[str]  # the events whose card only their seat and their rival see
    steps: Callable[[Replay, Any, int, Sequence[str]], list[Step]]  # of a move, given the rules that offer a turn
    looks: Collection[str] = ()  # the events in which the seat is shown his rival's hand


def built_in(game: Game) -> BuiltIn | None:
    if issubclass(game.state, ChinaState):
        return BuiltIn(("dealt", "drew", "penalised", "gave", "took"), china.steps, ("looked",))
    return BuiltIn(("drew",), marrakech.steps) if issubclass(game.state, MarrakechState) else None
