"""What the brief holds, and the full report and the terminal open with: five answers, in one order."""

from collections.abc import Sequence
from functools import partial

from balance.i18n import N_, _, bracketed, labelled
from balance.kit.metrics import CLASS_FINISHES, FAIR_SEAT_GAP
from balance.report.answer.at_a_glance import goals, one_figure
from balance.report.answer.changed import brings_a_rule, what_changed
from balance.report.answer.doubts import how_sure, weakest_guess
from balance.report.answer.next_steps import playtest, search_for_a_fix
from balance.report.answer.verdict import focus, unfair_table, verdict
from balance.report.blocks import Block, Heading, paragraph
from balance.report.chapter import Chapter, RuleSet
from balance.report.differences import finding
from balance.report.goals import marked
from balance.report.pace import pace_warnings
from balance.report.plain_words import company
from balance.report.recommendation import Recommendation, Standing
from balance.report.sections import why
from balance.report.view import Seating, View
from balance.report.winning import fairness, has_like_rivals, is_among_won_games
from balance.results import MET, MISSED

MOST_IN_CLASS = 5


def opening(view: View, chapters: Sequence[Chapter], advice: Recommendation, is_short: bool = False) -> list[Block]:
    """The short one, for the terminal, has no chart, and leaves out how the games were played."""
    rules = focus(view, advice)
    guess = weakest_guess(view, chapters, rules)
    changed = what_changed(view, advice, rules, is_short)
    evidence = [] if is_short else [*one_figure(view, advice), *why.slow_baseline(view, advice)]
    shown = [rules, advice.baseline, *(each for each in advice.ranked if brings_a_rule(view, each))][:MOST_IN_CLASS]
    in_class = [*_fits(advice, rules), *(line for each in chapters for line in each.in_brief(view, shown))]
    method = [] if is_short else paragraph(how_sure(view, advice), quiet=True)
    fix = search_for_a_fix(view, advice)
    is_advised = advice.standing in (Standing.MEETS, Standing.NO_GOALS)
    trial = [
        *([] if is_advised else [_("Do not adopt these rules yet, but test them.")]),
        *playtest(view, rules, guess),
    ]
    parts = {
        _("What the changes do") if changed else _("How it plays"): [
            *_plays(view, advice),
            *changed,
            *goals(view, advice),
            *evidence,
        ],
        _("Does your class fit?"): paragraph(in_class),
        **{title: blocks for each in chapters for title, blocks in each.own_part(view, rules).items()},
        _("What could overturn this"): [*paragraph([*pace_warnings(view), *guess.said]), *method],
        _("What to try next"): fix or paragraph(trial),
    }
    told = (block for title, blocks in parts.items() if blocks for block in (Heading(title), *blocks))
    return [*verdict(view, advice), *paragraph(_favoured_seat(view, [rules, *advice.ranked])), *told]


def _plays(view: View, advice: Recommendation) -> list[Block]:
    """Where the user asked nothing, the game as it stands."""
    if advice.best.goals and not view.has_default_goals:
        return []
    found = finding(view, view.baseline, with_winners=not unfair_table(view, advice))
    return paragraph([labelled(bracketed(advice.baseline.name, company(view, view.lead)), found)])


def _favoured_seat(view: View, ranked: Sequence[RuleSet]) -> list[str]:
    """A class's goal asks nothing of the seats, so the first variant that makes them unfair is named."""

    def gap(variant: str, table: Seating) -> float:
        return row.low if has_like_rivals(view, table) and (row := view.find(variant, table, "seat_gap")) else 0

    if not view.lesson or any(is_among_won_games(row.metric) for row in ranked[0].goals):
        return []
    for rules in (each for each in ranked if not each.is_found):
        if tables := [at for at in view.tables if gap(rules.variant, at) > FAIR_SEAT_GAP >= gap(view.baseline, at)]:
            table = max(tables, key=partial(gap, rules.variant))
            said = _("Note that {name} favours a seat with {table}", name=rules.name, table=company(view, table))
            return [labelled(said, fairness(view, rules.variant, table))]
    return []


def _fits(advice: Recommendation, rules: RuleSet) -> list[str]:
    if not (rows := [row for row in rules.goals if row.metric == CLASS_FINISHES]):
        return []
    answers = {MET: N_("Yes, with {name}."), MISSED: N_("No, not with {name}.")}
    every = [row for each in advice.ranked for row in each.goals if row.metric == CLASS_FINISHES]
    if advice.standing != Standing.MEETS:
        answers[MET] = N_("There is time for {name}, but that is no reason to adopt it yet.")
    elif advice.ranked[1:] and marked(every).tone == MET:
        return [_("Yes, with any of these rules.")]
    return [_(answers.get(marked(rows).tone, N_("With {name}, that is not certain.")), name=rules.name)]
