"""Whether each variant keeps within the goals."""

import math
from collections.abc import Iterator
from itertools import permutations, product

import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.goal import QUANTILES, Goal
from balance.analysis.goals import goals_or_defaults, judged
from balance.analysis.paces import estimates_over_paces
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.i18n import Text, _, ngettext, retold
from balance.kit.metrics import CLASS_FINISHES, COMMON_METRICS, OVER_WITHIN, SHARE, WITHIN, family_of
from balance.loading.registry import file_of
from balance.report.blocks import Block, Heading, Picture
from balance.report.chapter import Chapter
from balance.report.charts.goals import goal_chart
from balance.report.charts.limits import drawn_variants
from balance.report.goals import verdicts
from balance.report.view import View
from balance.results.info import Record, StoredText

_HAIR = 1e-9


class GoalsInfo(Record):
    out_of_reach: list[StoredText] = []
    defaults: list[str] = []  # the metrics of the goals that stand in for the config's, if it has none
    advisory: list[str] = []  # those that --strict leaves out


class Goals(Study):
    name = "goals"
    tables = ("goals",)
    place = 80

    @classmethod
    def asked_for(cls, experiment: Experiment) -> list[Goal]:
        return goals_or_defaults(experiment)

    def __init__(self, experiment: Experiment, goals: list[Goal]) -> None:
        super().__init__(experiment)
        self.goals = goals
        self.out_of_reach = list(out_of_reach(experiment, self.goals))
        experiment.warnings.extend(self.out_of_reach)

    def run(self, sampler: Sampler) -> Finding:
        scenarios = main_scenarios(self.experiment)
        estimates = estimates_over_paces(sampler, scenarios, [goal.metric for goal in self.goals])
        rows = [
            {"variant": variant.name} | row
            for (variant, table), scenario, found in zip(self.experiment.cases(), scenarios, estimates, strict=True)
            for row in judged(sampler, self.goals, variant.name, table, scenario, (sampler.games, found))
        ]
        defaults = [goal.metric for goal in self.goals if goal.is_default]
        lesson, written = self.experiment.lesson, self.experiment.config.goals
        is_vague = lesson and not lesson.seated and CLASS_FINISHES not in written
        info = GoalsInfo(
            out_of_reach=[text.stored() for text in self.out_of_reach],
            defaults=defaults,
            advisory=[CLASS_FINISHES] if is_vague else defaults,
        )
        return Finding({"goals": pd.DataFrame(rows)}, info)


def out_of_reach(experiment: Experiment, goals: list[Goal]) -> Iterator[Text]:
    for goal in goals:
        yield from _alone(experiment, goal)
    for players in dict.fromkeys(table.players for table in experiment.tables):
        yield from _seats({goal.metric: goal for goal in goals}, players)
    yield from _lengths(goals)


def _alone(experiment: Experiment, goal: Goal) -> Iterator[Text]:
    metric = experiment.game.all_metrics[OVER_WITHIN if goal.metric == CLASS_FINISHES else family_of(goal.metric)[0]]
    is_chance = metric.unit == SHARE and (metric.yes_or_no or not metric.total)
    if goal.least > goal.most:
        yield _("The goals on {metric} cannot be met: together, their min is above their max.", metric=goal.metric)
    elif goal.most < 0 and (metric in COMMON_METRICS or not file_of(experiment.game)):
        yield _("The goal on {metric} cannot be met: it is never below 0.", metric=goal.metric)
    elif is_chance and max(goal.least, 0) == min(goal.most, 1):
        yield _(
            "The goal on {metric} cannot be met: no number of games shows a share to be exactly {share}. Leave some room.",
            metric=goal.metric,
            share=_percent(max(goal.least, 0)),
        )


def _seats(goals: dict[str, Goal], players: int) -> Iterator[Text]:
    """Bounds that leave only one point are never met either, since an interval has a width."""
    free = Goal("", 0, 1)
    seats = [goals.get(f"win_share_seat_{seat + 1}", free) for seat in range(players)]
    lows, highs = [max(0, seat.least) for seat in seats], [min(1, seat.most) for seat in seats]
    if players == 1 or any(low >= high for low, high in zip(lows, highs, strict=True)):
        return
    if sum(highs) < 1 + _HAIR or sum(lows) > 1 - _HAIR:
        yield ngettext(
            "With {players} player, the goals on the seats cannot be met: their shares of the wins add up to 100%, so a fair share is {share}.",
            "With {players} players, the goals on the seats cannot be met: their shares of the wins add up to 100%, so a fair share is {share}.",
            players,
            players=players,
            share=_percent(1 / players),
        )
    elif (gap := goals.get("seat_gap")) and not _gap_fits(lows, highs, gap):
        yield _("With {players} players, the goals on the seats and on seat_gap cannot all be met.", players=players)


def _gap_fits(lows: list[float], highs: list[float], gap: Goal) -> bool:
    spare, lacking = 1 - sum(lows), sum(highs) - 1
    widest = max(
        min(highs[one], lows[one] + spare) - max(lows[other], highs[other] - lacking)
        for one, other in permutations(range(len(lows)), 2)
    )
    # Shares are most even when each is as near to one level as its bounds allow.
    below, above = 0.0, 1.0
    while above - below > _HAIR:
        level = (below + above) / 2
        shares = [min(high, max(low, level)) for low, high in zip(lows, highs, strict=True)]
        below, above = (level, above) if sum(shares) < 1 else (below, level)
    return gap.least <= widest and max(shares) - min(shares) <= gap.most + 1e-6


def _lengths(goals: list[Goal]) -> Iterator[Text]:
    """Each bound says that at least, or at most, a share of games finishes by some minute."""
    at_least: list[tuple[str, float, float]] = []
    at_most: list[tuple[str, float, float]] = []
    for goal in goals:
        family, minutes = family_of(goal.metric)
        if family in WITHIN and minutes:
            at_least.append((goal.metric, goal.least, minutes))
            at_most.append((goal.metric, goal.most, minutes))
        elif family in QUANTILES:
            at_least.append((goal.metric, QUANTILES[family], goal.most))
            at_most.append((goal.metric, QUANTILES[family], goal.least - _HAIR))
    for (first, more, sooner), (second, fewer, later) in product(at_least, at_most):
        a_limit_may_do_it = family_of(first)[0] == OVER_WITHIN != family_of(second)[0]
        if first != second and more > fewer and sooner <= later < math.inf and not a_limit_may_do_it:
            yield _("The goals on {first} and {second} cannot both be met.", first=first, second=second)


def _percent(share: float) -> str:
    return f"{100 * share:.3g}%"


# What the report says.


def headline(view: View) -> list[str]:
    """The verdicts themselves are in the recommendation."""
    return list(map(retold, view.study("goals", GoalsInfo).out_of_reach))


def section(view: View) -> list[Block]:
    table, title = view.results["goals"], _("Each variant against each goal")
    groups = [(view.name(variant), table[table["variant"] == variant]) for variant in drawn_variants(view)]
    return [
        Heading(title),
        *verdicts(view),
        Picture("goals", goal_chart(view, title, groups, "goals.csv", len(groups))),
    ]


CHAPTER = Chapter(headline, section, leads=True)
