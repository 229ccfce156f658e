"""Words for a reader who has never seen the config: players as kinds of people."""

import re
from collections.abc import Iterable

from balance.i18n import N_, _, bracketed, listed, ngettext
from balance.report.numbers import percent
from balance.report.view import Seating, View

MOST_NAMED = 3
_PEOPLE = {
    "random": N_("careless players"),
    "greedy": N_("players who look one move ahead"),
    "planner": N_("players who plan ahead"),
    "search": N_("players who think hard"),
    "learned": N_("well-practised players"),
}


def policies_of(view: View) -> list[str]:
    return list(dict.fromkeys(table.policy for table in view.tables))


def _unnamed(view: View) -> list[str]:
    return [policy for policy in policies_of(view) if policy not in _PEOPLE]


def people(view: View, policy: str) -> str:
    """A game's own policies, and mixed tables, go by a number that `other_people` explains."""
    if policy in _PEOPLE:
        return _(_PEOPLE[policy])
    if policy not in (unnamed := _unnamed(view)):
        return _("the other players")
    return _("players of style {number}", number=unnamed.index(policy) + 1)


def _habits(view: View, seat: str) -> str:
    name, _bracket, given = seat.partition("(")
    name, parameters = name.strip(), dict(re.findall(r"(\w+)=([^ )]+)", given))
    told: str = _(_PEOPLE[name]) if name in _PEOPLE else _(view.info.policies.get(name) or "").rstrip(".。")
    if told and (rate := parameters.pop("mistake_rate", None)):
        told = bracketed(told, _("{share} of moves are made at random", share=percent(float(rate))))
    return bracketed(told, _("with settings of their own")) if told and parameters else told


def other_people(view: View) -> list[str]:
    said: list[str] = []
    for number, policy in enumerate(_unnamed(view)[:MOST_NAMED], start=1):
        told = [_habits(view, seat) for seat in dict.fromkeys(re.split(r"\+(?![^(]*\))", policy))]
        if all(told):
            said.append(_("Style {number}: {habits}.", number=number, habits=" + ".join(told)))
    return said


def company(view: View, table: Seating) -> str:
    """Who sits at a table, as far as that tells it from the others."""
    if len(policies_of(view)) == 1:
        return (
            _("one player")
            if table.players == 1
            else ngettext("{players} player", "{players} players", table.players, players=table.players)
        )
    if "players" not in view.varying(table):
        return people(view, table.policy)
    if table.players == 1:
        return _("{people}, each alone", people=people(view, table.policy))
    return _("{count} {people}", count=table.players, people=people(view, table.policy))


def table_sizes(view: View) -> str:
    *fewer, most = sorted({table.players for table in view.tables})
    if fewer[1:] and fewer == list(range(fewer[0], most)):
        return _("{low} to {high}", low=fewer[0], high=most)
    return _(" or ").join([listed(fewer), str(most)]) if fewer else str(most)


def a_few(names: Iterable[str]) -> str:
    first = (every := list(names))[:MOST_NAMED]
    if len(every) <= MOST_NAMED + 1:
        return _("{some} and {last}", some=listed(every[:-1]), last=every[-1]) if every[1:] else listed(every)
    return _("{names} and {count} more", names=listed(first), count=len(every) - len(first))
