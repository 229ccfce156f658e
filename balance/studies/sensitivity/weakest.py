"""The guess most likely to overturn the recommendation, in words for the brief."""

import math
from dataclasses import dataclass, replace

from balance.i18n import _
from balance.report.changes import option_words
from balance.report.chapter import Guess, Objection, RuleSet
from balance.report.goals import bounds_text
from balance.report.numbers import estimate_text, percent
from balance.report.view import View
from balance.results import MET
from balance.results.rows import GoalRow, MetricRow
from balance.studies.sensitivity.info import StandingRow

_BY_CHANCE = 0.05  # so many worlds may miss a goal that is only just met


@dataclass(frozen=True, kw_only=True)
class TornadoRow(MetricRow):
    assumption: str
    setting: str
    as_assumed: float
    moved: bool = True


def _threat(row: TornadoRow, goal: GoalRow | None) -> float:
    """How much of the way to the other verdict it goes. With no goal, how far it moves the figure."""
    if goal is None:
        return abs(row.known - row.as_assumed) / (abs(row.as_assumed) or 1)
    before = (goal if math.isnan(row.as_assumed) else replace(goal, value=row.as_assumed)).outside
    after = replace(goal, value=row.known).outside
    return (before - after) / before if before else abs(after)


def _supposing(view: View, row: TornadoRow, variant: str) -> str:
    guess, assumed = option_words(view, row.assumption), view.described[variant].options.get(row.assumption)
    setting = str(row.setting).removesuffix(".0")
    if row.assumption == "pace_scale":
        return _("Suppose that play takes {times} times as long as assumed.", times=setting)
    if isinstance(assumed, bool):
        return _("Suppose that the rule “{guess}” is read the other way.", guess=guess)
    if isinstance(assumed, int | float):
        return _(
            "Suppose that “{guess}” is {value}, not {assumed}.", guess=guess, value=setting, assumed=f"{assumed:g}"
        )
    return _("Suppose that “{guess}” is not as assumed.", guess=guess)


def guess(view: View, rules: RuleSet) -> Guess | None:
    if not (rules.was_studied(view) and view.select("tornado", TornadoRow)):
        return None
    goals = {(row.players, row.policy, row.metric): row for row in rules.goals}
    unmet = {where: row for where, row in goals.items() if row.verdict != MET}
    goals = unmet or goals  # what would overturn a miss is that goal's being met
    own = view.select("sensitivity", StandingRow, variant=rules.variant)
    own = [row for row in own if row.worlds and (not goals or (row.kind == "goal" and _where(row) in goals))]
    culprits = {(_where(row), name) for row in own for name in row.overturned_by.split()}
    threats = [
        ((_where(row), row.assumption) in culprits, threat, row)
        for row in view.select("tornado", TornadoRow, variant=rules.variant)
        if row.moved or (_where(row), row.assumption) in culprits
        if (_where(row) in goals or not goals) and (threat := _threat(row, goals.get(_where(row)))) > 0
    ]
    said, to_watch = list[str](), ""
    if threats:
        overturns, _size, row = max(threats, key=lambda each: each[:2])
        words = {"metric": view.label(row.metric), "value": estimate_text(row, view.unit(row.metric))}
        said.append(_supposing(view, row, rules.variant))
        if goal := goals.get(_where(row)):
            said.append(
                _("Then “{metric}” is {value}, and the goal is {bounds}.", bounds=bounds_text(view, goal), **words)
            )
        else:
            said.append(_("Then “{metric}” is {value}.", **words))
        if own:
            said.append(
                _("That overturns the verdict.") if overturns else _("No single guess clearly overturns the verdict.")
            )
        if row.assumption != "pace_scale":
            to_watch = _("Above all, check “{guess}”.", guess=option_words(view, row.assumption))
    else:
        said.append(_("No single guess that was tried clearly works against this answer."))
    if weakest := max(own, key=lambda row: (row.reversed, row.untold), default=None):
        said.append(
            _(
                "With all the guesses changed at once, {count} times over, the weakest verdict was overturned in {share} of the trials.",
                count=weakest.worlds,
                share=percent(weakest.reversed),
            )
        )
        if weakest.untold:
            said.append(_("In {share} of them, the games were too few to tell.", share=percent(weakest.untold)))
    return Guess(said, to_watch)


def objections(view: View, rules: RuleSet) -> list[Objection]:
    """If a goal that it meets is missed more often than met, with other guesses."""
    if not rules.was_studied(view) or any(row.verdict != MET for row in rules.goals):
        return []
    met = view.select("sensitivity", StandingRow, variant=rules.variant, conclusion=MET)
    if not (shaky := [row for row in met if row.reversed > max(row.stands, _BY_CHANCE)]):
        return []
    weakest = max(shaky, key=lambda row: row.reversed)
    said = _(
        "But that leans on our guesses: with others, the goal for “{metric}” was clearly missed in {share} of the trials.",
        metric=view.label(weakest.metric),
        share=percent(weakest.reversed),
    )
    return [Objection(said, is_weighty=True)]


def _where(row: StandingRow | TornadoRow) -> tuple[int, str, str]:
    return row.players, row.policy, row.metric
