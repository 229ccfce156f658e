"""Slips in a game's declaration that would otherwise show only as wrong figures, or far from their cause."""

from typing import TYPE_CHECKING

from balance.errors import InputError
from balance.games.declare.metrics import GAMES, PLAYERS, Histogram, family_of
from balance.games.toolkit.loops import COLUMNS
from balance.games.toolkit.records import fields
from balance.games.toolkit.state import MAX_PLAYERS, State
from balance.games.toolkit.watching import FEEL

if TYPE_CHECKING:
    from balance.games.declare.game import Game

_COUNTED = (GAMES, "turns", "unfinished", "time_limit", "with_winner")


def check_declaration(game: "Game") -> None:
    """It raises as Python would, so the error is placed at the line that makes the game."""
    if not (
        isinstance(game.players, range) and game.players and 1 <= game.players[0] <= game.players[-1] <= MAX_PLAYERS
    ):
        raise ValueError(f"players must be a range within range(1, {MAX_PLAYERS + 1})")
    if not (isinstance(game.state, type) and issubclass(game.state, State)):
        raise TypeError("state must be a subclass of State")
    own_fields = {
        name for layout in game.state.__mro__ if layout is not State for name in vars(layout).get("__annotations__", ())
    }
    taken = (own_fields | set(game.all_options) - {"time_limit"}) & {*fields(State), "preset"}
    taken |= {*game.measures, *game.reviewed} & {
        *COLUMNS,
        *FEEL,
        *_COUNTED,
        PLAYERS,
        "variant",
        "policy",
        "game",
        "seconds",
    }
    if taken := taken | {policy.name for policy in game.policies} & {"search"}:
        raise ValueError(f"balance itself uses the name {min(taken)!r}; choose another")
    _check_options(game)
    _check_metrics(game)
    for event in game.events:
        if len(event.fields) > 3:
            raise ValueError(f"the event {event.name!r} has more than three fields")
        event.sentence.format(**dict.fromkeys(("seat", *event.fields), ""))


def _check_options(game: "Game") -> None:
    for preset, changes in game.presets.items():
        if strange := set(changes) - set(game.all_options):
            raise ValueError(f"the preset {preset!r} sets {min(strange)!r}, which is not an option")
        for name, value in game.preset(preset).items():
            try:
                if isinstance(value, bool | int | float | str | list):
                    game.all_options[name].value.read(value)
            except InputError as error:
                raise ValueError(f"{name} in the preset {preset!r}: {error.problem}") from None


def _check_metrics(game: "Game") -> None:
    for metric in game.metrics:
        known = {*_COUNTED, *(game.reviewed if metric.watched else game.measures)}
        if metric.total not in known or metric.per not in {*known, PLAYERS}:
            raise ValueError(f"the metric {metric.name!r} needs a total and a per from among {sorted(known)}")
    for figure in game.figures:
        if isinstance(figure, Histogram) and not {figure.measure, figure.where or figure.measure} <= set(game.measures):
            raise ValueError(f"the histogram {figure.name!r} needs a measure from among {list(game.measures)}")
        if not figure.name.replace("_", "").isalnum():
            raise ValueError(f"the figure {figure.name!r} needs a name of letters, digits and _")
    if strange := [name for name in game.headline if family_of(name)[0] not in game.all_metrics]:
        raise ValueError(f"the headline has {strange[0]!r}, which is not a metric")
