"""Slips in a game's declaration that would otherwise show only as wrong figures, or far from their cause."""

from inspect import get_annotations
from random import Random
from string import Formatter

from balance.errors import InputError
from balance.kit.game import Game
from balance.kit.metrics import (
    COLUMNS,
    COUNT,
    GAMES,
    MAX_GAUGES,
    MINUTES,
    PLAYERS,
    SHARE,
    TRACED,
    Gauge,
    Histogram,
    family_of,
)
from balance.kit.moves import Ending, Move
from balance.kit.options import Between, OneOf, Option, Redrawn
from balance.kit.records import fields
from balance.kit.state import MAX_PLAYERS, State
from balance.kit.tabletop.storage import Storage
from balance.kit.values import Value

_COUNTED = (GAMES, "turns", "unfinished", "time_limit", "with_winner")


def check_declaration(game: Game) -> None:
    """It raises as Python would, for `blaming` to word."""
    if not (
        isinstance(game.players, range) and game.players and 1 <= game.players[0] <= game.players[-1] <= MAX_PLAYERS
    ):
        raise ValueError(f"players must be a range within range(1, {MAX_PLAYERS + 1})")
    if not (isinstance(game.state, type) and issubclass(game.state, State)):
        raise TypeError("state must be a subclass of State")
    own_fields = {name for layout in game.state.__mro__ if layout is not State for name in get_annotations(layout)}
    taken = (own_fields | set(game.all_options) - {"time_limit"}) & {*fields(State), "preset"}
    taken |= {*game.measures, *game.review.measures} & {
        *COLUMNS,
        *TRACED,
        *_COUNTED,
        PLAYERS,
        "variant",
        "policy",
        "game",
        "seconds",
    }
    if taken := taken | {policy.name for policy in game.policies} & {"search"}:
        raise ValueError(f"balance itself uses the name {min(taken)!r}; choose another")
    if (game.simultaneous or game.reveal) and not (game.simultaneous and issubclass(game.state, Storage)):
        raise ValueError("simultaneous choices need simultaneous=True, and a subclass of Tabletop as the state")
    if game.simultaneous and game.begin_turn:
        raise ValueError("a game of simultaneous choices has no begin_turn; prepare the next round in reveal")
    if game.otherwise is not None and not issubclass(game.state, Storage):
        raise ValueError("otherwise needs a subclass of Tabletop as the state")
    if len([way for way in (game.outcome, game.winners, game.table_wins) if way]) > 1:
        raise ValueError("give only one of outcome, winners and table_wins")
    if not all(isinstance(each, Move) and each == at for at, each in enumerate(game.move_kinds)):
        raise TypeError("move_kinds needs all that one call of Moves(...) gave, in its order")
    if not all(isinstance(each, Ending) and each == at + 1 for at, each in enumerate(game.endings)):
        raise TypeError("endings needs all that one call of Endings(...) gave, in its order")
    _check_options(game)
    _check_metrics(game)
    _check_timeline(game)
    for event in game.events:
        if isinstance(event.fields, str) or len(event.fields) > 3:
            raise ValueError(f'the event {event.name!r} needs a tuple of up to three fields, such as ("card",)')
        check_placeholders(f"the event {event.name!r}", event.sentence, ("seat", *event.fields))


def check_placeholders(whose: str, sentence: str, known: tuple[str, ...]) -> None:
    if strange := {name for _text, name, *_format in Formatter().parse(sentence) if name is not None} - set(known):
        raise ValueError(f"{whose} uses {{{min(strange)}}}, but has only {', '.join(known)}")


def _check_option(option: Option) -> None:
    whose, kind = f"the option {option.name!r}", option.value
    if not isinstance(kind, Value) or not all(isinstance(name, str) for name in getattr(kind, "names", ())):
        raise TypeError(f'{whose} needs a kind of value, such as Switch(), Whole(1, 6) or Choice("a", "b")')
    if option.instruction and not callable(option.instruction):
        raise TypeError(f'{whose} needs a function for its instruction, such as lambda value: "Deal {{value}}."')
    if not isinstance(option.plausible, Between | OneOf | Redrawn | None):
        raise TypeError(f"{whose} needs Between(low, high) or OneOf(*values) for what is plausible")
    for value in option.plausible.extremes(Random()) if isinstance(option.plausible, Between | OneOf) else ():
        _check_value(f"what is plausible for {whose}", kind, value)


def _check_value(whose: str, kind: Value, value: object) -> None:
    try:
        kind.read(value)
    except InputError as error:
        raise ValueError(f"{whose}: {error.problem}") from None


def _check_options(game: Game) -> None:
    for option in game.options:
        _check_option(option)
    for preset, changes in game.presets.items():
        if strange := set(changes) - set(game.all_options):
            raise ValueError(f"the preset {preset!r} sets {min(strange)!r}, which is not an option")
        for name, value in game.preset(preset).items():
            if isinstance(value, bool | int | float | str | list):
                _check_value(f"{name} in the preset {preset!r}", game.all_options[name].value, value)


def _check_metrics(game: Game) -> None:
    for metric in game.metrics:
        known = {*_COUNTED, *(game.review.measures if metric.watched else game.measures)}
        if metric.total not in known or metric.per not in {*known, PLAYERS}:
            raise ValueError(f"the metric {metric.name!r} needs a total and a per from among {sorted(known)}")
        if metric.unit not in (COUNT, SHARE, MINUTES):
            raise ValueError(f"the metric {metric.name!r} needs the unit {COUNT!r}, {SHARE!r} or {MINUTES!r}")
    for figure in game.figures:
        if isinstance(figure, Histogram) and not {figure.measure, figure.where or figure.measure} <= set(game.measures):
            raise ValueError(f"the histogram {figure.name!r} needs a measure from among {list(game.measures)}")
        if not figure.name.replace("_", "").isalnum():
            raise ValueError(f"the figure {figure.name!r} needs a name of letters, digits and _")
    if strange := [name for name in game.headline if family_of(name)[0] not in game.all_metrics]:
        raise ValueError(f"the headline has {strange[0]!r}, which is not a metric")


def _check_timeline(game: Game) -> None:
    if game.hand is not None and not callable(game.hand):
        raise TypeError("hand needs a function of the state and a seat")
    if not callable(game.squares) or (game.square is not None and not callable(game.square)):
        raise TypeError("squares needs a function of the settings, and square one of the state and a seat")
    if not all(isinstance(gauge, Gauge) and callable(gauge.read) for gauge in game.gauges):
        raise TypeError('gauges needs a list, such as [Gauge("coins", "Coins", lambda state, seat: state.coins[seat])]')
    if len({gauge.name for gauge in game.gauges}) < len(game.gauges) or len(game.gauges) >= MAX_GAUGES:
        raise ValueError(f"a game has up to {MAX_GAUGES - 1} gauges, each with a name of its own")
    if odd := [gauge.name for gauge in game.gauges if not gauge.name.replace("_", "").isalnum()]:
        raise ValueError(f"the gauge {odd[0]!r} needs a name of letters, digits and _")
    paying = [event.name for event in game.events if len(event.fields) > 1 and event.fields[0] == "rival"]
    if isinstance(game.payments, str) or set(game.payments) - set(paying):
        raise ValueError(f"payments needs a list of events whose fields are rival and an amount, from among {paying}")
