"""The small table and the one figure that stand under the recommendation."""

import math

from balance.i18n import _, labelled
from balance.kit.metrics import CLASS_FINISHES
from balance.report.answer.changed import brings_a_rule
from balance.report.answer.verdict import focus, unfair_table
from balance.report.blocks import Block, Cell, Chart, Grid, paragraph
from balance.report.chapter import RuleSet
from balance.report.charts.kinds import KeyBar, KeyBars
from balance.report.charts.lengths import main_histogram
from balance.report.differences import clearly_apart
from balance.report.goals import deciding_row, goal_text, judged_figure, marked
from balance.report.numbers import percent
from balance.report.recommendation import Recommendation
from balance.report.view import Seating, View
from balance.report.winning import side_shares
from balance.results import MET
from balance.results.rows import by_metric

MOST_COLUMNS, MOST_GOALS, MOST_SEATS_TWICE = 3, 8, 4
_OF_LENGTH = ("finished_within_", "over_within_", "minutes_", "turns_", "time_limit_share")


def _shown(view: View, advice: Recommendation, most: int) -> list[RuleSet]:
    """The one spoken of and the baseline, then her own rules, then the playtested, and then the best."""
    played = set(view.results["playtest_games"]["variant"]) if "playtest_games" in view.results.tables else set()
    others = sorted(
        advice.ranked, key=lambda each: (not brings_a_rule(view, each), each.is_found or each.variant not in played)
    )
    return list({id(each): each for each in (focus(view, advice), advice.baseline, *others)}.values())[:most]


def goals(view: View, advice: Recommendation) -> list[Block]:
    """A row for each goal, so that a phone shows them all."""
    if not advice.best.goals:
        return []
    shown = _shown(view, advice, MOST_COLUMNS)
    every = by_metric(advice.best.goals)
    unmet = {row.metric for each in shown[:2] for row in each.goals if row.verdict != MET or row.refuted}
    kept = sorted(every, key=lambda metric: metric not in unmet)[:MOST_GOALS]

    def cell(rules: RuleSet, metric: str) -> Cell:
        rows = by_metric(rules.goals).get(metric)
        return marked(rows, judged_figure(view, deciding_row(rows))) if rows else Cell("")

    rows: list[list[Cell | str]] = [
        [goal_text(view, every[name][0]), *(cell(each, name) for each in shown)] for name in every if name in kept
    ]
    is_by_table = view.tables[1:] and every.keys() - {CLASS_FINISHES}
    notes: list[str] = [_("Each figure is from the table where it is worst.")] if is_by_table else []
    if len(every) > len(kept):
        notes.append(_("{shown} of {count} goals are shown.", shown=len(kept), count=len(every)))
    if len(shown) < len(advice.ranked):
        notes.append(_("{shown} of {count} rule sets are shown.", shown=len(shown), count=len(advice.ranked)))
    notes += view.caveats([each.variant for each in shown])
    grid = Grid([_("Goal"), *(each.heading for each in shown)], rows, fits=True)
    return [grid, *paragraph(notes, quiet=True)]


def one_figure(view: View, advice: Recommendation) -> list[Block]:
    """What the table cannot show: who wins where a seat is favoured, or else the lengths where they matter."""
    shown = sorted(_shown(view, advice, 2), key=advice.in_order.index)
    if table := unfair_table(view, advice):
        return [_seats(view, [each for each in shown if not each.is_found], table)]
    is_asked = view.lesson or any(row.metric.startswith(_OF_LENGTH) for row in advice.best.goals)
    is_asked = is_asked or view.value(view.baseline, view.lead, "unfinished_share").value > 0
    if not is_asked or (advice.best.is_found and not advice.best.played):
        return []
    given = [each.variant for each in shown if not each.is_found]
    if given[1:] and not any(
        clearly_apart(view, given[0], given[1], each) for each in ("minutes_median", "minutes_p90", "unfinished_share")
    ):
        given = [focus(view, advice).variant]  # two would look the same
    return [main_histogram(view, given, [each for each in shown if view.lead in each.played])]


def _seats(view: View, shown: list[RuleSet], table: Seating) -> Chart:
    bars = []
    for rules in (
        shown if table.players <= MOST_SEATS_TWICE else [each for each in shown if each.variant == view.baseline]
    ):
        has_teams = view.teams(rules.variant, table.players)
        shares = side_shares(view, rules.variant, table)
        for number, share in shares.items():
            side = _("Team {number}", number=number) if has_teams else _("Seat {number}", number=number)
            name = labelled(rules.heading, side) if view.variants[1:] else side
            if not math.isnan(share):
                bars.append(KeyBar(name, share, percent(share), rules.colour(view), 1 / len(shares)))
    title = _("Who wins, of the games that are won. The line marks a fair share.")
    return Chart("bars.html.jinja", KeyBars(title, bars))
