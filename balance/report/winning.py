"""Who wins: the seats against each other, or the table against the game."""

import math

from balance.i18n import N_, _, bracketed, listed
from balance.report.numbers import percent, with_interval
from balance.report.view import Seating, View

NOTABLE = 0.01  # rarer shared wins are left to summary.csv
MOSTLY = 0.5


def why_no_winners(view: View, players: int) -> str:
    """Empty if the game says who wins."""
    if view.info.names_winners.alone if players == 1 else view.info.names_winners.together:
        return ""
    if players == 1:
        return _("The game has no outcome function, so whether a player alone wins cannot be told.")
    return _("The game has neither a standing nor an outcome function, so who wins cannot be told.")


def _count(view: View, variant: str, table: Seating, metric: str) -> int:
    """The games that a share stands for, or the fewest if it is only a bound. A stored run may lack the metric."""
    row = view.find(variant, table, metric)
    return round(row.known * row.games) if row and row.known > 0 else 0


def _with_winner(view: View, variant: str, table: Seating) -> int:
    return view.value(variant, table, "win_share_seat_1").games


def plays_as_one(view: View, variant: str, table: Seating) -> bool:
    """Alone, or winning and losing together. A scenario that was never won, or never lost, goes by the others."""
    if table.players == 1:
        return True
    if _with_winner(view, variant, table) > _count(view, variant, table, "table_win_share"):
        return False
    alike = [
        case
        for case in view.cases
        if case[1].players > 1 and _with_winner(view, *case) == _count(view, *case, "table_win_share")
    ]
    return all(any(_count(view, *case, metric) for case in alike) for metric in ("table_win_share", "no_winner_share"))


def has_rivals(view: View, table: Seating) -> bool:
    """Whether there are seats to compare, under some variant."""
    return not why_no_winners(view, table.players) and not all(
        plays_as_one(view, variant, table) for variant in view.variants
    )


def has_like_rivals(view: View, table: Seating) -> bool:
    """Among players of different policies, a seat's wins say nothing of the seat."""
    return has_rivals(view, table) and "+" not in table.policy


def is_among_won_games(metric: str) -> bool:
    return metric == "seat_gap" or metric.startswith(("win_share_seat_", "win_share_team_"))


def other_endings(view: View) -> list[str]:
    """The shares of draws and of games cut short, where there are any."""
    rivalries = [case for case in view.cases if not plays_as_one(view, *case)]
    cases = {"no_winner_share": rivalries, "unfinished_share": view.cases, "time_limit_share": view.cases}
    return [metric for metric, among in cases.items() if any(_count(view, *case, metric) for case in among)]


def main_metrics(view: View) -> list[str]:
    """The game's headline. Where the table plays as one, its chance of winning stands in for the seat gap."""
    names = list(view.info.headline)
    if "seat_gap" in names:
        at = names.index("seat_gap")
        as_one = any(plays_as_one(view, *case) and not why_no_winners(view, case[1].players) for case in view.cases)
        kept = {
            "seat_gap": any(has_rivals(view, table) for table in view.tables),
            "table_win_share": as_one and "table_win_share" in view.info.metrics,
        }
        names[at : at + 1] = [name for name, is_kept in kept.items() if is_kept]
    return list(dict.fromkeys(names))


def team_metrics(view: View) -> list[str]:
    """Where teams play each other under some variant."""
    most = max(map(len, view.teams_at_each_table()))
    return [f"win_share_team_{team + 1}" for team in range(most)] if most > 1 else []


def payoff_metrics(view: View) -> list[str]:
    most = max(table.players for table in view.tables)
    return [f"payoff_seat_{seat + 1}" for seat in range(most)] if view.info.has_payoffs else []


def how_it_ends(view: View, variant: str) -> list[str]:
    """The named endings and the payoffs."""
    said: list[str] = []
    if endings := [
        bracketed(_("“{name}”", name=view.label(metric)), percent(view.value(variant, view.lead, metric).value))
        for metric in view.info.endings
    ]:
        said.append(_("The games end in these ways: {endings}.", endings=listed(endings)))
    rows = (view.value(variant, view.lead, metric) for metric in payoff_metrics(view)[: view.lead.players])
    if payoffs := [with_interval(row, "count") for row in rows]:
        said.append(
            _("The mean payoffs, in the order of the seats, are {payoffs}.", payoffs=listed(payoffs))
            if payoffs[1:]
            else _("The mean payoff is {payoff}.", payoff=payoffs[0])
        )
    return said


def who_wins(view: View, variant: str) -> list[str]:
    table, teams = view.lead, view.teams(variant)
    if why := why_no_winners(view, table.players):
        return [] if view.info.has_payoffs else [why]
    if plays_as_one(view, variant, table):
        row = view.find(variant, table, "table_win_share")
        return [_("The table wins {share} of games.", share=with_interval(row, "share"))] if row else []
    if _count(view, variant, table, "table_win_share") == view.games:
        return [_("In every game, all the players share the win.")]
    said = [fairness(view, variant, table)] if "seat_gap" in view.info.headline or teams else []
    if (drawn := _count(view, variant, table, "no_winner_share")) and _with_winner(view, variant, table):
        said.append(_("{share} of all games are drawn, with no winner.", share=percent(drawn / view.games)))
    elif drawn and not said:
        said.append(_("No game had a winner."))
    has_partners = any(team[1:] for team in teams)
    if not has_partners and (shared := _count(view, variant, table, "shared_win_share") / view.games) >= NOTABLE:
        said.append(_("In {share} of all games the win is shared.", share=percent(shared)))
    return said


def mostly_tied(view: View, variant: str) -> list[str]:
    """Seats are even where nobody can beat anybody, so that would pass for fair."""
    table = view.lead
    if not has_rivals(view, table) or plays_as_one(view, variant, table) or view.teams(variant):
        return []
    tied = sum(_count(view, variant, table, metric) for metric in ("shared_win_share", "no_winner_share")) / view.games
    said = _("But under {name}, {share} of games end in a tie.", name=view.quoted(variant), share=percent(tied))
    return [said] if tied > MOSTLY else []


def side_shares(view: View, variant: str, table: Seating) -> dict[int, float]:
    """Of the wins, by the number of each team, or of each seat where there are no teams."""
    teams = len(view.teams(variant, table.players))
    metric = "win_share_team" if teams else "win_share_seat"
    return {
        side: view.value(variant, table, f"{metric}_{side}").value for side in range(1, (teams or table.players) + 1)
    }


def fairness(view: View, variant: str, table: Seating) -> str:
    gap, teams = view.value(variant, table, "seat_gap"), view.teams(variant, table.players)
    if math.isnan(gap.value):
        return _("No game had a winner.")
    if gap.low <= 0 and teams:
        return _("The teams cannot be told apart: any gap is at most {gap} points.", gap=f"{100 * gap.high:.1f}")
    if gap.low <= 0:
        return _("The seats cannot be told apart: any gap is at most {gap} points.", gap=f"{100 * gap.high:.1f}")
    shares = side_shares(view, variant, table)
    if teams:
        told = (
            _("{share} to team {number} (seats {seats})", share=percent(shares[team]), number=team, seats=seats)
            for team, seats in enumerate((" + ".join(map(str, seats)) for seats in teams), start=1)
        )
        return _("The teams are not even. The wins go {shares}.", shares=listed(told))
    best, worst = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
    won = gap.games / view.games
    most, least, fair = (percent(won * share) for share in (shares[best], shares[worst], 1 / table.players))
    message = N_("Seat {best} wins {most} and seat {worst} wins {least}, where {fair} would be fair.")
    if not has_like_rivals(view, table):
        message = N_("Seat {best} wins {most} and seat {worst} wins {least}, but they play in different ways.")
    elif won < 1:
        message = N_("Of all games, seat {best} wins {most} and seat {worst} wins {least}, where {fair} would be fair.")
    return _(message, best=best, most=most, worst=worst, least=least, fair=fair)
