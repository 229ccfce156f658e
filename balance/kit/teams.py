"""The option `teams`, which every game has."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from balance.errors import InputError
from balance.i18n import N_, _
from balance.kit.options import PROPOSED, Option
from balance.kit.state import MAX_PLAYERS, State
from balance.kit.values import ListOf, Schema, Unset, Whole

TEAM_SEATS = "team_seats"  # what a game's rulebook and a replay's JSON call the teams, if there are any


class _Teams(ListOf):
    def read(self, value: object) -> Any:
        if not isinstance(value, list | tuple) and (value is None or str(value).lower() == Unset().word):
            return None
        if not (isinstance(value, list | tuple) and all(isinstance(team, list | tuple) for team in value)):
            raise InputError(_("It must be a list of seats for each team, such as [[1, 3], [2, 4]]."))
        return [sorted(team) for team in super().read(value)]

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), Unset().schema()]}


TEAMS = Option(
    "teams",
    _Teams(ListOf(Whole(1, MAX_PLAYERS), MAX_PLAYERS), MAX_PLAYERS),
    None,
    N_("The seats of each team, such as [[1, 3], [2, 4]]. Partners share the win."),
    N_("Teams"),
    PROPOSED,
    instruction=lambda value: N_("Play in teams of these seats: {value}. When one wins, so do his partners."),
)


def check_teams(teams: list[list[int]], players: int) -> None:
    if Counter(seat for team in teams for seat in team) != Counter(range(1, players + 1)):
        problem = _("At a table of {players}, the teams must name each seat from 1 to {players} once.", players=players)
        raise InputError(problem, TEAMS.name)


def seat_teams(state: State, teams: Sequence[Sequence[int]]) -> None:
    for number, team in enumerate(teams or [[seat] for seat in range(1, MAX_PLAYERS + 1)], start=1):
        for seat in team:
            state.kit_seat_team[seat - 1] = number
            state.kit_seat_partners[seat - 1] = sum(1 << other - 1 for other in team if other != seat)
        state.kit_seats_have_partners |= len(team) > 1
