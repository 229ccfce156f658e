"""The small table and the one figure that stand under the recommendation."""

import math
from dataclasses import replace

from balance.i18n import _, bracketed, labelled, sentences
from balance.report.answer.verdict import focus
from balance.report.blocks import Block, Cell, Chart, Grid, Heading, Paragraph
from balance.report.chapter import RuleSet
from balance.report.charts.kinds import KeyBar, KeyBars
from balance.report.charts.lengths import main_histogram
from balance.report.differences import most_changed, telling_metrics
from balance.report.goals import bounds_text, deciding_row, goal_text, judged_figure, marked
from balance.report.numbers import estimate_text
from balance.report.plain_words import company
from balance.report.recommendation import Recommendation
from balance.report.view import Seating, View
from balance.results import MET
from balance.results.rows import Estimated

MOST_COLUMNS, MOST_GOALS, MOST_ROWS = 3, 8, 6
_OF_LENGTH = ("finished_within_", "over_within_", "minutes_", "turns_", "unfinished_share", "time_limit_share")


def _shown(view: View, advice: Recommendation, most: int) -> list[RuleSet]:
    """The one spoken of and the baseline, then the playtested, and then the best, or those that differ most."""
    others = advice.ranked
    if not advice.best.goals:
        others = [others[view.variants.index(name)] for name in most_changed(view, telling_metrics(view)[0])]
    played = set(view.results["playtest_games"]["variant"]) if "playtest_games" in view.results.tables else set()
    others = sorted(others, key=lambda each: each.is_found or each.variant not in played)
    ordered = {id(each): each for each in (focus(view, advice), advice.baseline, *others)}.values()
    return [each for each in ordered if each.goals or not each.is_found][:most]


def _left_out(advice: Recommendation, shown: list[RuleSet]) -> list[str]:
    if len(shown) == len(advice.ranked):
        return []
    return [_("{shown} of {count} rule sets are shown.", shown=len(shown), count=len(advice.ranked))]


def goals(view: View, advice: Recommendation) -> list[Block]:
    """A row for each goal, so that a phone shows them all."""
    shown = _shown(view, advice, MOST_COLUMNS)
    every = {row.metric: row for row in advice.best.goals}
    unmet = {row.metric for each in shown[:2] for row in each.goals if row.verdict != MET or row.refuted}
    kept = sorted(every, key=lambda metric: metric not in unmet)[:MOST_GOALS]

    def cell(rules: RuleSet, metric: str) -> Cell:
        if not (rows := [row for row in rules.goals if row.metric == metric]):
            return Cell("")
        return marked(rows, judged_figure(view, deciding_row(rows)))

    rows = [
        [Cell(goal_text(view, goal)), *(cell(each, metric) for each in shown)]
        for metric, goal in every.items()
        if metric in kept
    ]
    notes: list[str] = [_("Each figure is from the table where it is worst.")] if view.tables[1:] else []
    if len(every) > len(kept):
        notes.append(_("{shown} of {count} goals are shown.", shown=len(kept), count=len(every)))
    grid = Grid([_("Goal"), *(each.heading for each in shown)], rows, fits=True)
    return [Heading(_("The goals")), grid, *_note(view, shown, [*notes, *_left_out(advice, shown)])]


def figures(view: View, advice: Recommendation) -> list[Block]:
    """In place of the goals, where there are none."""
    shown, metrics = _in_order(view, _shown(view, advice, MOST_ROWS)), telling_metrics(view)[:MOST_COLUMNS]
    rows = [
        [each.heading, *(estimate_text(view.value(each.variant, view.lead, name), view.unit(name)) for name in metrics)]
        for each in shown
    ]
    return [
        Heading(bracketed(_("The main figures"), company(view, view.lead))),
        Grid([_("Variant"), *map(view.label, metrics)], rows, fits=True),
        *_note(view, shown, _left_out(advice, shown)),
    ]


def _note(view: View, shown: list[RuleSet], notes: list[str]) -> list[Block]:
    said = [*notes, *view.caveats([each.variant for each in shown])]
    return [Paragraph(sentences(said), quiet=True)] if said else []


def _in_order(view: View, shown: list[RuleSet]) -> list[RuleSet]:
    return sorted(shown, key=lambda each: (each.is_found, list(view.described).index(each.variant)))


def _metric(view: View, advice: Recommendation) -> str:
    """The goal that the answer turns on, or else what differs most."""
    for rules in (advice.best, advice.baseline):
        if rules.goals and (row := deciding_row(rules.goals)).verdict != MET:
            return row.metric
    return advice.best.goals[0].metric if advice.best.goals else telling_metrics(view)[0]


def one_figure(view: View, advice: Recommendation) -> Chart:
    """The histogram, if the answer is about length and the lengths were kept."""
    if (advice.best.is_found and not advice.best.played) or not _metric(view, advice).startswith(_OF_LENGTH):
        return _bars(view, advice)
    shown = _in_order(view, _shown(view, advice, 2))
    found = [each for each in shown if view.lead in each.played]
    return main_histogram(view, [each.variant for each in shown if not each.is_found], found)


def _bars(view: View, advice: Recommendation) -> Chart:
    metric = _metric(view, advice)
    title, marks, bars = view.label(metric), list[float](), []
    for rules in _in_order(view, _shown(view, advice, MOST_ROWS)):
        row: Estimated
        if own := [each for each in rules.goals if each.metric == metric]:
            row = goal = deciding_row(own)
            marks, tone = [bound for bound in (goal.min, goal.max) if not math.isnan(bound)], marked(own).tone
            where = company(view, Seating(goal.players, goal.policy)) if view.tables[1:] else ""
            title = labelled(view.label(metric), _("the line marks the goal, {bounds}", bounds=bounds_text(view, goal)))
        elif found := view.find(rules.variant, view.lead, metric):
            row, tone, where = found, "", ""
        else:
            continue
        number = 0 if math.isnan(row.known) else row.known
        text = estimate_text(row, view.unit(metric))
        bars.append(KeyBar(rules.heading, number, text, rules.colour(view), detail=where, tone=tone))
    return Chart("bars.html.jinja", KeyBars(title, [replace(bar, marks=marks) for bar in bars]))
