"""Words for a reader who has never seen the config: players as kinds of people."""

import re
from collections.abc import Iterable

from balance.i18n import N_, _, labelled, listed, ngettext, policy_name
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


def people(view: View, policy: str) -> str:
    """A game's own policies, and mixed tables, go by their names, which `other_people` explains."""
    return _(_PEOPLE[policy]) if policy in _PEOPLE else _("“{policy}” players", policy=policy_name(policy))


def other_people(view: View) -> list[str]:
    names = dict.fromkeys(re.findall(r"[^+]+", re.sub(r"\(.*?\)", "", "+".join(policies_of(view)))))
    own = [name for name in names if name not in _PEOPLE and view.info.policies.get(name)]
    return [labelled(_("“{name}”", name=policy_name(name)), _(view.info.policies[name])) for name in own[:MOST_NAMED]]


def so_many_players(count: int) -> str:
    return _("one player") if count == 1 else ngettext("{players} player", "{players} players", count, players=count)


def company(view: View, table: Seating) -> str:
    """Who sits at a table, as far as that tells it from the others."""
    if len(policies_of(view)) == 1:
        return so_many_players(table.players)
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
