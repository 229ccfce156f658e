"""What differs between the variants, whatever the goals."""

import math
from functools import lru_cache

from balance.i18n import _, sentences
from balance.report.numbers import estimate_text
from balance.report.view import Seating, View
from balance.report.winning import how_it_ends, main_metrics, payoff_metrics, team_metrics, who_wins
from balance.results.info import OptionValues
from balance.stats.estimate import Estimate, sign_among

SMALL_POINTS, SMALL_RATIO = 0.02, 0.1


def differences(view: View, variant: str, other: str) -> OptionValues:
    options, others = (view.described[name].options for name in (variant, other))
    off = tuple(f"{rule}." for rule in view.info.house_rules if not options[rule])
    return {
        name: value
        for name, value in options.items()
        if value != others[name] and (name in view.info.house_rules or not name.startswith(off))
    }


def direction(view: View, variant: str, table: Seating, metric: str) -> int:
    """1 or -1 where the interval of the difference from the baseline leaves out 0."""
    change = view.change(variant, table, metric)
    return 1 if change.low > 0 else -1 if change.high < 0 else 0


def _figures(view: View) -> list[str]:
    teams = team_metrics(view)[: len(view.teams(view.baseline))]
    main = [*view.goal_metrics, *payoff_metrics(view)[:1], *main_metrics(view), *teams, *view.info.endings]
    return list(dict.fromkeys(main))


@lru_cache(maxsize=1)
def _compared(view: View) -> int:
    """The differences among which a sentence may pick. One that is exactly 0 could not have misled."""
    rows = (view.find(*case, metric, change=True) for metric in _figures(view) for case in view.cases)
    return sum(row is not None and abs(row.value) > 0 for row in rows)


def beyond_chance(view: View, variant: str, table: Seating, metric: str) -> int:
    """Like `direction`, but where nothing differs, only one run in twenty has any at all."""
    if not (row := view.find(variant, table, metric, change=True)):
        return 0
    return sign_among(Estimate(row.value, row.low, row.high, row.games), _compared(view))


def small_change(view: View, table: Seating, metric: str) -> float:
    base = view.value(view.baseline, table, metric)
    return SMALL_POINTS if view.unit(metric) == "share" else SMALL_RATIO * abs(base.known)


def size_of_change(view: View, variant: str, metric: str) -> float:
    """At the lead table, and 0 unless it is clear. From 1 up it is not small."""
    if not beyond_chance(view, variant, view.lead, metric):
        return 0
    size = abs(view.change(variant, view.lead, metric).known)
    return size / small if (small := small_change(view, view.lead, metric)) > 0 else 1 + size


def telling_metrics(view: View) -> list[str]:
    """The main ones, led by those in which the variants differ. One that is alike and at its limit for all comes last."""

    def rank(metric: str) -> tuple[bool, bool, bool]:
        size = max(size_of_change(view, variant, metric) for variant in view.variants)
        values = [view.value(variant, view.lead, metric).known for variant in view.variants]
        is_dull = view.unit(metric) == "share" and (min(values) > 0.99 or max(values) < 0.01)
        return size < 1, is_dull or all(map(math.isnan, values)), size == 0

    known = (name for name in _figures(view) if all(view.find(each, view.lead, name) for each in view.variants))
    return sorted(known, key=rank)


def clearly_apart(view: View, one: str, other: str, metric: str) -> bool:
    """Only differences from the baseline are stored, so this asks that the two intervals do not meet."""
    first, second = (view.value(each, view.lead, metric) for each in (one, other))
    return first.high < second.low or second.high < first.low


def finding(view: View, variant: str, with_winners: bool = True) -> str:
    """How it plays at the lead table."""
    texts = {
        metric: estimate_text(row, view.unit(metric))
        for metric in view.info.metrics
        if (row := view.find(variant, view.lead, metric))
    }
    if view.info.answer:
        parts = [_(view.info.answer, **texts)]
    elif view.value(variant, view.lead, "minutes_p90").value < 30:
        parts = [_("Half the games are over in {minutes_median}, and nine in ten in {minutes_p90}.", **texts)]
    else:
        parts = [
            _(
                "{finished_within_30} of games finish within 30 minutes, and the median game takes {minutes_median}.",
                **texts,
            )
        ]
    if view.value(variant, view.lead, "unfinished_share").value > 0:
        parts.append(_("After {horizon} min, {unfinished_share} are still going.", horizon=view.info.horizon, **texts))
    if view.value(variant, view.lead, "time_limit_share").value > 0:
        parts.append(_("The time limit stops {time_limit_share} of games.", **texts))
    return sentences([*parts, *how_it_ends(view, variant), *(who_wins(view, variant) if with_winners else [])])
