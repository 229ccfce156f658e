"""What the brief holds, and the full report and the terminal open with: five answers, in one order."""

from collections.abc import Sequence

from balance.i18n import N_, _, bracketed, labelled, sentences
from balance.kit.metrics import CLASS_FINISHES
from balance.report.answer.at_a_glance import goals, one_figure
from balance.report.answer.changed import brings_a_rule, what_changed
from balance.report.answer.doubts import how_sure, pace_warnings, weakest_guess
from balance.report.answer.next_steps import playtest, search_for_a_fix
from balance.report.answer.verdict import focus, unfair_table, verdict
from balance.report.blocks import Block, Heading, Paragraph
from balance.report.chapter import Chapter, RuleSet
from balance.report.differences import finding
from balance.report.goals import marked
from balance.report.plain_words import company
from balance.report.recommendation import Recommendation
from balance.report.sections import why
from balance.report.view import View
from balance.results import MET, MISSED

MOST_IN_CLASS = 5


def opening(view: View, chapters: Sequence[Chapter], advice: Recommendation, is_short: bool = False) -> list[Block]:
    """The short one, for the terminal, has no chart, and leaves out how the games were played."""
    rules = focus(view, advice)
    guess = weakest_guess(view, chapters, rules)
    changed = what_changed(view, advice, rules, is_short)
    evidence = [] if is_short else [*one_figure(view, advice), *why.slow_baseline(view, advice)]
    shown = [rules, advice.baseline, *(each for each in advice.ranked if brings_a_rule(view, each))][:MOST_IN_CLASS]
    in_class = [*_fits(view, rules), *(line for each in chapters for line in each.in_brief(view, shown))]
    method = [] if is_short else _said(how_sure(view, advice), quiet=True)
    fix = search_for_a_fix(view, advice)
    parts = {
        _("What the changes do") if changed else _("How it plays"): [
            *_plays(view, advice),
            *changed,
            *goals(view, advice),
            *evidence,
        ],
        _("Does your class fit?"): _said(in_class),
        _("What could overturn this"): [*_said([*pace_warnings(view), *guess.said]), *method],
        _("What to try next"): fix or _said(playtest(view, rules, guess)),
    }
    told = (block for title, blocks in parts.items() if blocks for block in (Heading(title), *blocks))
    return [*verdict(view, advice), *told]


def _plays(view: View, advice: Recommendation) -> list[Block]:
    """Where the user asked nothing, the game as it stands."""
    if advice.best.goals and not view.has_default_goals:
        return []
    found = finding(view, view.baseline, with_winners=not unfair_table(view, advice))
    return _said([labelled(bracketed(advice.baseline.name, company(view, view.lead)), found)])


def _fits(view: View, rules: RuleSet) -> list[str]:
    if not (rows := [row for row in rules.goals if row.metric == CLASS_FINISHES]):
        return []
    answers = {MET: N_("Yes, with {name}."), MISSED: N_("No, not with {name}.")}
    return [_(answers.get(marked(rows).tone, N_("With {name}, that is not certain.")), name=rules.name)]


def _said(said: Sequence[str], quiet: bool = False) -> list[Block]:
    return [Paragraph(sentences(said), quiet)] if said else []
