"""Which rules to use. It is decided here alone; the brief, the report and the terminal only put it into words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from balance.i18n import retold
from balance.kit.metrics import CLASS_FINISHES, WITHIN, family_of
from balance.report.changes import changes_of
from balance.report.chapter import Chapter, RuleSet
from balance.report.differences import differences
from balance.report.sections.house_rules import untested_rules
from balance.report.view import View
from balance.results import CLOSE, MET, MISSED, UNDECIDABLE, worst
from balance.results.rows import by_metric


class Standing(IntEnum):
    """Best first. Only the first is recommended."""

    MEETS = 0
    UNTESTED = 1  # it meets the goals, but one of its rules never acted
    CUT_OFF = 2  # it meets the goals because games are stopped
    TOO_CLOSE = 3
    EXPLOITED = 4
    REFUTED = 5  # its verdict rests on a pace that the playtests refute
    UNTOLD = 6
    MISSES = 7
    NO_GOALS = 8


@dataclass(frozen=True)
class Recommendation:
    in_order: list[RuleSet]  # as the config has them, and then what a study found
    ranked: list[RuleSet]  # best first, if there are goals
    baseline: RuleSet

    @property
    def best(self) -> RuleSet:
        return self.ranked[0]

    @property
    def standing(self) -> Standing:
        return standing_of(self.best)

    @property
    def equals(self) -> list[RuleSet]:
        """The others that stand as well as the best."""
        return [each for each in self.ranked[1:] if standing_of(each) == self.standing]


def standing_of(rules: RuleSet) -> Standing:
    if not rules.goals:
        return Standing.NO_GOALS
    verdict = worst(row.verdict for row in rules.goals)
    if any(row.verdict == MISSED and not row.refuted for row in rules.goals):
        return Standing.MISSES
    if verdict == UNDECIDABLE:
        return Standing.UNTOLD
    if any(row.refuted for row in rules.goals):
        return Standing.REFUTED
    if any(objection.rules_out for objection in rules.objections):
        return Standing.EXPLOITED if verdict == MET else Standing.MISSES
    if verdict == CLOSE:
        return Standing.TOO_CLOSE
    if any(row.cut_off for row in rules.goals):
        return Standing.CUT_OFF
    return Standing.UNTESTED if rules.idle_rules else Standing.MEETS


def _shortfall(rules: RuleSet) -> tuple[int, float]:
    """The goals that are not met, and by what part of their bounds."""
    unmet = by_metric(row for row in rules.goals if row.verdict != MET)
    return len(unmet), sum(max(0, *(row.shortfall for row in rows)) for rows in unmet.values())


def _length_if_late(view: View, rules: RuleSet) -> float:
    """Its median at the slowest table, which parts those that are equally seldom in time."""
    short = [row.metric for row in rules.goals if row.verdict == MISSED and row.low < row.min]
    if not any(family_of(metric)[0] in (*WITHIN, CLASS_FINISHES) for metric in short):
        return 0
    if rules.is_found:
        medians = [row.value for each in rules.played.values() if (row := each.estimates.get("minutes_median"))]
    else:
        medians = [view.value(rules.variant, table, "minutes_median").value for table in view.tables]
    return max((math.inf if math.isnan(each) else each for each in medians), default=math.inf)


def _variants(view: View) -> list[RuleSet]:
    return [
        RuleSet(
            name=view.quoted(variant),
            heading=view.name(variant),
            variant=variant,
            goals=view.goals_of(variant),
            changes=changes_of(view, variant),
            size=len(differences(view, variant, view.baseline)),
            notes=[*map(retold, described.beyond_box)],
        )
        for variant, described in view.info.variants.items()
    ]


def recommend(view: View, chapters: Sequence[Chapter]) -> Recommendation:
    """Of those that stand best: the nearest to the goals, then what rests on nothing invented, then the least change."""
    given = _variants(view)
    found = [offer for chapter in chapters for offer in chapter.offers(view, given)]
    everything = [
        replace(
            rules,
            objections=[each for chapter in chapters for each in chapter.objections(view, rules)],
            idle_rules=untested_rules(view, rules.variant) if rules.was_studied(view) else (),
        )
        for rules in {(each.variant, each.is_found): each for each in (*given, *found)}.values()
    ]
    baseline = everything[view.variants.index(view.baseline)]

    def rank(rules: RuleSet) -> tuple[object, ...]:
        return (
            standing_of(rules),
            _shortfall(rules),
            bool(rules.idle_rules),
            _length_if_late(view, rules),
            not rules.merit,
            bool(view.caveats([rules.variant])),
            rules.size,
            rules is not baseline,
        )

    return Recommendation(everything, sorted(everything, key=rank) if baseline.goals else everything, baseline)
