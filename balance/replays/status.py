"""How a game stands, in what no game's own picture shows: counters, the order of play, who is out, and the ranks."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from balance.i18n import Text, _, labelled, listed
from balance.kit.bits import has
from balance.kit.house import is_last_round
from balance.kit.records import Lifetime, fields
from balance.kit.scene import Panel
from balance.kit.state import PLAYING
from balance.kit.tabletop.components import Tabletop
from balance.play.scenario import Scenario


class Reading(NamedTuple):
    label: str
    values: Sequence[object]  # for each seat, or else one for the table
    is_news: bool = True  # otherwise a replay leaves it out
    for_each: bool = True

    def panels(self) -> list[Panel]:
        return [Panel(self.label, [value], seat if self.for_each else None) for seat, value in enumerate(self.values)]

    def line(self) -> str:
        return labelled(self.label, listed(self.values))


def yes_or_no(holds: object) -> Text:
    return _("yes") if holds else _("no")


def counters(scenario: Scenario, state: Any) -> dict[str, list[int]]:
    return {
        name: [*map(int, state.house_rules.memory[first : first + (state.players if for_each else 1)])]
        for name, first, for_each in (scenario.program.counters if scenario.program else ())
    }


def readings(scenario: Scenario, state: Any) -> Iterator[Reading]:
    seats, order = range(state.players), state.kit_order
    for name, _first, for_each in scenario.program.counters if scenario.program else ():
        yield Reading(name, counters(scenario, state)[name], for_each=for_each)
    are_in = [scenario.game.hooks.is_in(state, seat) for seat in seats]
    yield Reading(_("Still in"), [*map(yes_or_no, are_in)], not all(are_in))
    yield Reading(_("Turns to skip"), order.skips[: state.players], any(order.skips))
    yield Reading(_("Extra turn to come"), [yes_or_no(has(order.again, seat)) for seat in seats], bool(order.again))
    yield Reading(_("Order of play reversed"), [yes_or_no(order.is_reversed)], order.is_reversed, for_each=False)
    yield Reading(_("Last round"), [yes_or_no(is_last_round(state))], is_last_round(state), for_each=False)
    if isinstance(state, Tabletop):  # what it keeps beside its components, such as a named suit
        ours = fields(Tabletop).keys() | scenario.settings.keys()
        for name, field in fields(scenario.game.state).items():
            if name not in ours and not name.startswith(("kit_", "_")) and field.lifetime < Lifetime.FIXED:
                value = getattr(state, name, None)
                if isinstance(value, str | int | float):
                    shown = yes_or_no(value) if isinstance(value, bool) else "—" if value == "" else value
                    yield Reading(_(name.replace("_", " ")), [shown], for_each=False)


def news(scenario: Scenario, state: Any) -> list[Reading]:
    return [reading for reading in readings(scenario, state) if reading.is_news]


def ranks(scenario: Scenario, state: Any, winners: Sequence[int]) -> list[int]:
    """From 1. The winners, who are seats from 1, share the first whatever their standing."""
    final = scenario.game.about.final_standing if state.ending != PLAYING else None
    levels: list[Any] = [
        (1,) if seat + 1 in winners else (0, (final or scenario.played.standing)(state, seat))
        for seat in range(state.players)
    ]
    return [1 + sum(bool(other > own) for other in levels) for own in levels]
