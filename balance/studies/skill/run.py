"""Luck against skill: each policy in one seat against a table of the next weaker one, and what the deal decides.

Where all win or lose together, or one plays alone, whole tables of each policy are compared.
"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from balance.analysis.rematches import same_result, same_winner
from balance.analysis.sample import Sample, columns_of, is_cooperative
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment, Seating
from balance.config.seats import seat_of
from balance.config.variants import Variant
from balance.i18n import _
from balance.kit.game import SEARCH
from balance.kit.state import WHOLE_WIN
from balance.play.scenario import REMATCH, Scenario, Seat
from balance.results.rows import Columns
from balance.stats.estimate import (
    Estimate,
    difference,
    kappa,
    not_known,
    ratio,
    share,
    weighted_sum,
    within,
    within_0_and_1,
)
from balance.studies.skill.info import SkillInfo
from balance.studies.skill.spec import SECTION, SkillSpec

SEARCH_GAMES = 250  # in each seat, unless the study sets its own games: search plays only some tens of games a second
SEATS, TEAMS, TABLES = "seats", "teams", "tables"  # what is compared


class Step(NamedTuple):
    wins: Estimate  # of the stronger policy
    fair_share: float  # what it would win if it were no stronger
    edge: Estimate  # what ranks the variants
    played: int
    gain: tuple[float, float]  # the bounds on how far it is above the fair share

    @property
    def direction(self) -> str:
        return "up" if self.gain[0] > 0 else "down" if self.gain[1] < 0 else "unclear"


class Skill(Study):
    name = "skill"
    tables = ("skill", "skill_ranking", "skill_deal")
    section = SECTION
    place = 50

    def __init__(self, experiment: Experiment, spec: SkillSpec) -> None:
        super().__init__(experiment)
        keys, game = (self.name, "policies"), experiment.game
        usual = dict.fromkeys(["random", game.default_policy, list(game.scripted)[-1]])
        self.ladder = [seat_of(policy, experiment.reader, (*keys, at)) for at, policy in enumerate(spec.policies)]
        self.ladder = self.ladder or [Seat(name) for name in ([*usual] if len(usual) > 1 else [*usual, SEARCH])]
        if len(set(self.ladder)) < max(2, len(self.ladder)):
            raise experiment.document.error(keys, _("List two or more different policies, the weakest first."))
        self.sizes = list(dict.fromkeys(table.players for table in experiment.tables))
        size = len(experiment.variants) * sum(players * (len(self.ladder) - 1) + 1 for players in self.sizes)
        self.plan(size, spec.games, _("Use fewer policies, variants or tables."))
        self.search_games = spec.games or min(self.games, SEARCH_GAMES)

    def _games_with(self, *seats: Seat) -> int:
        return self.search_games if any(seat.policy == SEARCH for seat in seats) else self.games

    def workload(self) -> list[tuple[Scenario, int]]:
        return [
            (
                self.experiment.scenario(variant.options, Seating((stronger, *[weaker] * (players - 1)))),
                players * self._games_with(stronger, weaker),
            )
            for variant in self.experiment.variants.values()
            for players in self.sizes
            for weaker, stronger in pairwise(self.ladder)
        ]

    def run(self, sampler: Sampler) -> Finding:
        rungs, ranking, deals = [], [], []
        for players in self.sizes:
            edges: dict[str, dict[str, Estimate]] = {SEATS: {}, TEAMS: {}, TABLES: {}}
            for variant in self.experiment.variants.values():
                where = {"variant": variant.name, "players": players}
                compares, steps = self._steps(sampler, variant, players)
                for (weaker, stronger), step in zip(pairwise(self.ladder), steps, strict=True):
                    pair = {"policy": str(stronger), "against": str(weaker)}
                    more = {"played": step.played, "compares": compares, "step": step.direction}
                    rungs.append(where | pair | columns_of(step.wins) | {"fair_share": step.fair_share} | more)
                edges[compares][variant.name] = weighted_sum(
                    [1 / len(steps)] * len(steps), [step.edge for step in steps]
                )
                deals += [where | row for row in self._deal(sampler, variant, players, compares)]
            ranking += [row | {"compares": kind} for kind, alike in edges.items() for row in _ranked(alike, players)]
        tables = {"skill": rungs, "skill_ranking": ranking, "skill_deal": deals}
        return Finding(
            {name: pd.DataFrame(rows) for name, rows in tables.items()}, SkillInfo(ladder=list(map(str, self.ladder)))
        )

    def _steps(self, sampler: Sampler, variant: Variant, players: int) -> tuple[str, list[Step]]:
        def play(weaker: Seat, stronger: Seat, *tables: list[Seat]) -> list[Sample]:
            scenarios = [self.experiment.scenario(variant.options, Seating(tuple(seats))) for seats in tables]
            return list(sampler.samples(scenarios, self._games_with(stronger, weaker)))

        pairs, seats = list(pairwise(self.ladder)), range(players)
        sides = self.experiment.scenario(variant.options, Seating((self.ladder[0],) * players)).sides
        mixed = [play(*pair, *([pair[at in side] for at in seats] for side in sides)) for pair in pairs]
        if not any(sample.is_contested for samples in mixed for sample in samples):
            whole = [play(*pair, *([seat] * players for seat in pair)) for pair in pairs]
            if len(sides) == 1 or is_cooperative([sample for samples in (*mixed, *whole) for sample in samples]):
                return TABLES, [_table_against_table(*samples) for samples in whole]
        return SEATS if len(sides) == players else TEAMS, [_one_against_the_rest(samples, sides) for samples in mixed]

    def _deal(self, sampler: Sampler, variant: Variant, players: int, compares: str) -> list[Columns]:
        """Each deal is played twice by equal players, with other luck after it."""
        seat = next((seat for seat in reversed(self.ladder) if seat.policy != SEARCH), self.ladder[0])
        scenario = replace(self.experiment.scenario(variant.options, Seating((seat,) * players)), mode=REMATCH)
        (sample,) = sampler.samples([scenario], self._games_with(seat))
        same, at_most, pairs, *outcomes = same_result(sample) if compares == TABLES else same_winner(sample)
        repeats = {
            "same_winner": within_0_and_1(ratio(same, at_most, int(pairs.sum()))),
            "decided_by_deal": kappa(same, at_most, pairs, *outcomes),
        }
        return [
            {"policy": str(seat), "metric": name, **columns_of(found if sample.names_winners else not_known())}
            for name, found in repeats.items()
        ]


def _one_against_the_rest(samples: list[Sample], sides: list[list[int]]) -> Step:
    """The stronger policy has the first seat or team in the first sample, the second in the second, and so on."""
    won = np.sum(
        [sample.blocks("wins")[:, side].sum(axis=1) for side, sample in zip(sides, samples, strict=True)], axis=0
    )
    with_winner, fair = np.sum([sample.blocks("sum.with_winner") for sample in samples], axis=0), 1 / len(samples)
    wins = share(won / WHOLE_WIN, with_winner) if samples[0].names_winners else not_known()
    if wins.games:  # each deal is played in every seat, and one that rewards skill does so in them all
        by_deal = within_0_and_1(ratio(won / WHOLE_WIN, with_winner, samples[0].games))
        wins = replace(wins, low=min(wins.low, by_deal.low), high=max(wins.high, by_deal.high))
    replicates = None if wins.replicates is None else wins.replicates - fair
    gain = Estimate(wins.value - fair, wins.low - fair, wins.high - fair, wins.games, replicates, step=wins.step)
    gain = within(gain, -fair, 1 - fair)
    edge = gain if any(side[1:] for side in sides) else wins  # variants may differ in their number of teams
    return Step(wins, fair, edge, sum(sample.games for sample in samples), (gain.low, gain.high))


def _table_against_table(weaker: Sample, stronger: Sample) -> Step:
    before, after = (sample.estimate("table_win_share") for sample in (weaker, stronger))
    gain = difference(after, before)
    return Step(after, before.value, gain, stronger.games, (gain.low, gain.high))


def _ranked(edges: dict[str, Estimate], players: int) -> list[Columns]:
    """By the stronger policy's mean edge. A variant that cannot be told from the one above shares its rank."""
    order = sorted(edges, key=lambda name: -edges[name].value if edges[name].games else 1)
    rows: list[Columns] = []
    for at, name in enumerate(order):
        is_level = at > 0 and edges[name].games and not difference(edges[order[at - 1]], edges[name]).low > 0
        rank = rows[-1]["rank"] if is_level else at + 1
        rows.append({"variant": name, "players": players, "rank": rank} | columns_of(edges[name]))
    return rows
