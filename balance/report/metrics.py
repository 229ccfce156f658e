"""Tables of metrics."""

import math
from collections.abc import Sequence

from balance.i18n import _, bracketed, listed, policy_name
from balance.report.blocks import Cell, Grid
from balance.report.numbers import estimate_cell
from balance.report.view import Seating, View
from balance.report.winning import is_among_won_games, main_metrics, other_endings, payoff_metrics, team_metrics
from balance.results.rows import Estimated

MOST_COLUMNS = 7


def table_header(view: View) -> list[str]:
    return [_("Players") if name == "players" else _("Policy") for name in view.varying(view.lead)]


def table_cells(view: View, table: Seating) -> list[Cell]:
    return [
        Cell(str(value), number=table.players) if name == "players" else Cell(policy_name(table.policy))
        for name, value in view.varying(table).items()
    ]


def _title(view: View, metric: str) -> str:
    rows = (view.find(*case, metric) for case in view.cases)
    label = view.label(metric)
    if is_among_won_games(metric) and any(row and 0 < row.games < view.games for row in rows):
        return bracketed(label, _("in games with a winner"))
    return label


def _cell(view: View, variant: str, table: Seating, metric: str, change: bool) -> Cell | str:
    """Empty for a seat or a team that is not there."""
    compared = (variant, view.baseline) if change else (variant,)
    if any(metric in team_metrics(view)[len(view.teams(each, table.players)) :] for each in compared):
        return ""
    row = view.find(variant, table, metric, change)
    return estimate_cell(row, view.unit(metric), change) if row else ""


def metric_grid(view: View, metrics: Sequence[str], change: bool = False) -> Grid:
    rows: list[list[Cell | str]] = [
        [
            view.name(variant),
            *table_cells(view, table),
            *(_cell(view, variant, table, metric, change) for metric in metrics),
        ]
        for variant, table in view.cases
        if not (change and variant == view.baseline)
    ]
    return Grid([_("Variant"), *table_header(view), *(_title(view, metric) for metric in metrics)], rows)


def main_tables(view: View, change: bool = False) -> list[Grid]:
    """Teams and payoffs have a table of their own, and so have named endings."""
    in_baseline = max(len(view.teams(view.baseline, table.players)) for table in view.tables)
    teams = team_metrics(view)[: in_baseline if change else None]
    own = [[*teams, *payoff_metrics(view)], view.info.endings]
    apart = {*team_metrics(view), *payoff_metrics(view), *view.info.endings}
    usual = [metric for metric in dict.fromkeys([*main_metrics(view), *other_endings(view)]) if metric not in apart]
    return [grid for metrics in (usual, *own) for grid in _narrow_grids(view, metrics, change)]


def _narrow_grids(view: View, metrics: list[str], change: bool) -> list[Grid]:
    """One, unless it would be too wide to read."""
    width = math.ceil(len(metrics) / math.ceil(len(metrics) / MOST_COLUMNS)) if metrics else 1
    return [metric_grid(view, metrics[at : at + width], change) for at in range(0, len(metrics), width)]


def never_seen(view: View, metrics: Sequence[str]) -> list[str]:
    """A sentence on those that were 0 in every game of some scenario, and one more if any of them is a mean."""
    unseen = {
        metric: list(dict.fromkeys(case[0] for case in view.cases if _is_unseen(view.find(*case, metric))))
        for metric in metrics
        if metric != "seat_gap"
    }
    named = [
        bracketed(view.label(metric), view.all_quoted(variants)) if len(view.variants) > 1 else view.label(metric)
        for metric, variants in unseen.items()
        if variants
    ]
    said: list[str] = (
        [_("Never seen, so known only by an upper bound: {metrics}.", metrics=listed(named))] if named else []
    )
    if any(variants and view.unit(metric) != "share" for metric, variants in unseen.items()):
        said.append(_("A mean's bound allows for rare events that each add 1. Larger ones could add more."))
    return said


def _is_unseen(row: Estimated | None) -> bool:
    return bool(row and row.value == row.low == 0 < row.high)
