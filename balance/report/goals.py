"""Variants against goals."""

import math
from collections.abc import Sequence

import pandas as pd

from balance.i18n import N_, _, bracketed, labelled, spelt
from balance.kit.metrics import CLASS_FINISHES, FINISHED_WITHIN, family_of
from balance.report.blocks import Block, Cell, Grid, paragraph, small_print
from balance.report.chapter import RuleSet
from balance.report.numbers import amount, estimate_text, with_interval
from balance.report.view import Seating, View
from balance.report.winning import is_among_won_games, why_no_winners
from balance.results import CLOSE, MET, MISSED, flagged, worst
from balance.results.rows import GoalRow, by_metric, rows_of

VERDICTS = {
    "met": N_("met"),
    "too_close": N_("too close to call"),
    "undecidable": N_("cannot be told"),
    "missed": N_("missed"),
    "skipped": N_("skipped"),
}
_DOUBTS = {"refuted": N_("refuted by the playtests"), "cut_off": N_("only through cut-off games")}


def goals_in(rows: pd.DataFrame) -> list[GoalRow]:
    return rows_of(rows.drop_duplicates("metric"), GoalRow)


def goal_text(view: View, goal: GoalRow) -> str:
    return labelled(view.label(goal.metric), bounds_text(view, goal))


def goal_on(view: View, metric: str) -> GoalRow | None:
    return None if view.has_default_goals else view.each_goal.get(metric)


def bounds_text(view: View, goal: GoalRow) -> str:
    """In full."""
    unit = view.unit(goal.metric)
    least, most = ("" if math.isnan(bound) else amount(bound, unit, bounds=[bound]) for bound in (goal.min, goal.max))
    if least and most:
        return _("from {least} to {most}", least=least, most=most)
    return _("at least {least}", least=least) if least else _("at most {most}", most=most)


def _deciding(rows: Sequence[GoalRow]) -> list[GoalRow]:
    verdict = worst(row.verdict for row in rows)
    deciding = [row for row in rows if row.verdict == verdict]
    standing = [row for row in deciding if not row.refuted]
    return standing if verdict == MISSED and standing else deciding  # one miss that stands is enough


def deciding_row(rows: Sequence[GoalRow]) -> GoalRow:
    """With the worst verdict, at the table where it does worst."""
    return max(_deciding(rows), key=lambda row: row.shortfall)


def judged_figure(view: View, row: GoalRow) -> str:
    """Only its interval shows why a figure is too close to call."""
    return (with_interval if row.verdict == CLOSE else estimate_text)(row, view.unit(row.metric))


def marked(rows: Sequence[GoalRow], detail: str = "") -> Cell:
    """The worst verdict, with any reason to doubt it."""
    deciding = _deciding(rows)
    text, tone = _(VERDICTS[deciding[0].verdict]), deciding[0].verdict
    for flag, doubt in _DOUBTS.items():
        if any(getattr(row, flag) for row in deciding):
            text, tone = bracketed(text, _(doubt)), "too_close"
    return Cell(text, detail, tone=tone)


def why_untold(view: View, rows: Sequence[GoalRow]) -> list[str]:
    """The reasons for each "cannot be told"."""
    reasons: list[str] = []
    for row in (row for row in rows if row.verdict == "undecidable"):
        metric = view.label(row.metric)
        if not (math.isnan(row.low) and math.isnan(row.high)):
            reasons.append(_("Only a bound is known of “{metric}”.", metric=metric))
        elif why := why_no_winners(view, row.players):
            reasons.append(why)
        elif row.metric.startswith("win_share_team_"):
            reasons.append(_("“{metric}” has no value without that team, or where no game is won.", metric=metric))
        elif is_among_won_games(row.metric):
            reasons.append(_("“{metric}” has no value where no seat wins against another.", metric=metric))
        else:
            reasons.append(_("“{metric}” has no value where the games give it nothing to measure.", metric=metric))
    return list(dict.fromkeys(reasons))


def over_by_the_limit(view: View, rules: RuleSet) -> list[str]:
    """If it falls short of finishing within a time by which its own limit has ended every game."""
    for metric in dict.fromkeys(row.metric for row in rules.goals if row.verdict != MET and row.low < row.min):
        family, minutes = family_of(metric)
        if family == FINISHED_WITHIN and all(
            view.time_limit(rules.variant, table.players) <= (minutes or 0) for table in view.tables
        ):
            said = _(
                "The time limit of {name} ends every game within {minutes} min, but the goal on “{metric}” counts only games that end by play. To ask whether the lesson fits, set it on {other}.",
                name=rules.name,
                minutes=minutes,
                metric=view.label(metric),
                other=spelt(f"over_within_{minutes}"),
            )
            return [said]
    return []


def doubts(rows: pd.DataFrame, name: str) -> list[str]:
    """Why something that meets its goals may not."""
    said: list[str] = []
    if worst(rows["verdict"]) == "met" and flagged(rows, "refuted"):
        said.append(_("For {name}, that holds only at a pace that the playtests refute.", name=name))
    if worst(rows["verdict"]) == "met" and flagged(rows, "cut_off"):
        said.append(_("For {name}, that holds only because the time limit or the horizon cuts games off.", name=name))
    return said


def verdict_cell(view: View, rows: pd.DataFrame) -> Cell:
    return _verdict_cell(view, rows_of(rows, GoalRow))


def _verdict_cell(view: View, rows: Sequence[GoalRow]) -> Cell:
    """One goal over all the tables, with the figure from the table where it does worst."""
    if not rows:  # a default that does not apply
        return Cell("—")
    row = deciding_row(rows)
    detail = judged_figure(view, row)
    if len(view.tables) > 1 and row.metric != CLASS_FINISHES:
        detail = _("{value} with {table}", value=detail, table=str(Seating(row.players, row.policy)))
    return marked(rows, detail)


def verdicts(view: View) -> list[Block]:
    if not view.goals:
        return []
    goals, rows = view.each_goal.values(), []
    for variant in view.variants:
        own = view.goals_of(variant)
        cells = [_verdict_cell(view, by_metric(own).get(goal.metric, [])) for goal in goals]
        rows.append([Cell(view.name(variant)), marked(own), *cells])
    note = _(
        "A goal is met when its whole 95% interval is within the bound at every table. The figure shown is from the table where it does worst."
    )
    grid = Grid([_("Variant"), _("All goals"), *(goal_text(view, goal) for goal in goals)], rows)
    return [grid, *paragraph(why_untold(view, view.goals)), *small_print(note, *view.caveats())]
