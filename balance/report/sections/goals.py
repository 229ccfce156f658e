"""Variants against goals."""

import math

import pandas as pd

from balance.i18n import N_, _, bracketed, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.report.numbers import amount, estimate_text
from balance.report.sections.winning import is_among_won_games, why_no_winners
from balance.report.view import Seating, View
from balance.results import MISSED, flagged, worst
from balance.results.rows import GoalRow, rows_of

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
    least, most = (
        None if math.isnan(bound) else amount(bound, view.unit(goal.metric)) for bound in (goal.min, goal.max)
    )
    if least and most:
        return _("{metric}: from {least} to {most}", metric=view.label(goal.metric), least=least, most=most)
    if least:
        return _("{metric}: at least {least}", metric=view.label(goal.metric), least=least)
    return _("{metric}: at most {most}", metric=view.label(goal.metric), most=most)


def goal_on(view: View, metric: str) -> GoalRow | None:
    goals = goals_in(view.results["goals"]) if "goals" in view.results.tables else []
    return next((goal for goal in goals if goal.metric == metric), None)


def _marked(rows: pd.DataFrame, detail: str = "") -> Cell:
    """The worst verdict, with any reason to doubt it."""
    verdict = worst(rows["verdict"])
    deciding, text, tone = rows[rows["verdict"] == verdict], _(VERDICTS[verdict]), verdict
    if verdict == "missed" and flagged(deciding, "refuted") and not deciding["refuted"].all():
        deciding = deciding[~deciding["refuted"]]  # one miss that stands is enough
    for column, doubt in _DOUBTS.items():
        if flagged(deciding, column):
            text, tone = bracketed(text, _(doubt)), "too_close"
    return Cell(text, detail, tone=tone)


def clearly_misses(view: View, variant: str) -> bool:
    goals = view.results["goals"]
    missed = goals[(goals["variant"] == variant) & (goals["verdict"] == MISSED)]
    return len(missed) > 0 and not (flagged(missed, "refuted") and missed["refuted"].all())


def _why_untold(view: View) -> list[str]:
    """The reasons for each "cannot be told"."""
    goals, reasons = view.results["goals"], list[str]()
    for row in rows_of(goals[goals["verdict"] == "undecidable"], GoalRow):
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


def doubts(rows: pd.DataFrame, name: str) -> list[str]:
    """Why something that meets its goals may not."""
    said: list[str] = []
    if worst(rows["verdict"]) == "met" and flagged(rows, "refuted"):
        said.append(_("For {name}, that holds only at a pace that the playtests refute.", name=name))
    if worst(rows["verdict"]) == "met" and flagged(rows, "cut_off"):
        said.append(_("For {name}, that holds only because the time limit or the horizon cuts games off.", name=name))
    return said


def verdict_cell(view: View, rows: pd.DataFrame) -> Cell:
    """One goal over all the tables, with the figure from the table where it does worst."""
    verdict = worst(rows["verdict"])
    deciding = rows[rows["verdict"] == verdict]
    known = deciding["value"].fillna(deciding["low"])
    outside = pd.concat([deciding["min"] - known, known - deciding["max"]], axis=1).max(axis=1).fillna(0)
    (row,) = rows_of(deciding.loc[[outside.idxmax()]], GoalRow)
    detail = estimate_text(row, view.unit(row.metric))
    if len(view.tables) > 1:
        detail = _("{value} with {table}", value=detail, table=str(Seating(row.players, row.policy)))
    return _marked(rows, detail)


def verdicts(view: View) -> list[Block]:
    if "goals" not in view.results.tables:
        return []
    table, rows = view.results["goals"], []
    goals = goals_in(table)
    for variant in view.variants:
        own = table[table["variant"] == variant]
        cells = [verdict_cell(view, own[own["metric"] == goal.metric]) for goal in goals]
        rows.append([Cell(view.name(variant)), _marked(own), *cells])
    note = _(
        "A goal is met when its whole 95% interval is within the bound at every table. The figure shown is from the table where it does worst."
    )
    grid = Grid([_("Variant"), _("All goals"), *(goal_text(view, goal) for goal in goals)], rows)
    reasons = [Paragraph(sentences(why))] if (why := _why_untold(view)) else []
    return [Heading(_("The goals")), grid, *reasons, *(Paragraph(text, quiet=True) for text in (note, *view.caveats()))]
