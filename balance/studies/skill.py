"""Luck against skill: each policy in one seat against a table of the next weaker one, and what the deal decides."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import pandas as pd

from balance.config.experiment import Experiment, Table, seat_of
from balance.config.studies import SkillSpec
from balance.config.variants import Variant
from balance.games.declare.game import SEARCH
from balance.games.scenario import REMATCH, Scenario, Seat
from balance.games.toolkit.state import WHOLE_WIN
from balance.i18n import _
from balance.stats.estimate import Estimate, difference, from_blocks, ratio, share, weighted_sum, within_0_and_1
from balance.studies.lab import Finding, Lab
from balance.studies.sample import Sample, columns_of
from balance.studies.study import Study

SEARCH_GAMES = 250  # in each seat, unless the study sets its own games: search plays only a few games a second


class Skill(Study):
    name = "skill"
    tables = ("skill", "skill_ranking", "skill_deal")

    def __init__(self, experiment: Experiment, spec: SkillSpec) -> None:
        super().__init__(experiment)
        keys, game = (self.name, "policies"), experiment.game
        usual = dict.fromkeys(["random", game.default_policy, list(game.scripted)[-1]])
        self.ladder = [seat_of(policy, experiment.reader, (*keys, at)) for at, policy in enumerate(spec.policies)]
        self.ladder = self.ladder or [Seat(name) for name in ([*usual] if len(usual) > 1 else [*usual, SEARCH])]
        if len(set(self.ladder)) < max(2, len(self.ladder)):
            raise experiment.document.error(keys, _("List two or more different policies, the weakest first."))
        self.sizes = list(dict.fromkeys(table.players for table in experiment.tables))
        if min(self.sizes) < 2:
            raise experiment.document.error([self.name], _("This study needs two or more players."))
        size = len(experiment.variants) * sum(players * (len(self.ladder) - 1) + 1 for players in self.sizes)
        self.plan(size, spec.games, _("Use fewer policies, variants or tables."))
        self.search_games = spec.games or min(self.games, SEARCH_GAMES)

    def _games_with(self, *seats: Seat) -> int:
        return self.search_games if any(seat.policy == SEARCH for seat in seats) else self.games

    def workload(self) -> list[tuple[Scenario, int]]:
        return [
            (
                self.experiment.scenario(variant.options, Table((stronger, *[weaker] * (players - 1)))),
                players * self._games_with(stronger, weaker),
            )
            for variant in self.experiment.variants.values()
            for players in self.sizes
            for weaker, stronger in pairwise(self.ladder)
        ]

    def run(self, lab: Lab) -> Finding:
        rungs, ranking, deals = [], [], []
        for players in self.sizes:
            edges = {}
            for variant in self.experiment.variants.values():
                where, shares = {"variant": variant.name, "players": players}, []
                for weaker, stronger in pairwise(self.ladder):
                    wins = self._win_share(lab, variant, players, stronger, weaker)
                    played = players * self._games_with(stronger, weaker)
                    pair = {"policy": str(stronger), "against": str(weaker)}
                    rungs.append(where | pair | columns_of(wins) | {"fair_share": 1 / players, "played": played})
                    shares.append(wins)
                edges[variant.name] = weighted_sum([1 / len(shares)] * len(shares), shares)
                deals += [where | row for row in self._deal(lab, variant, players)]
            ranking += _ranked(edges, players)
        tables = {"skill": rungs, "skill_ranking": ranking, "skill_deal": deals}
        return Finding(
            {name: pd.DataFrame(rows) for name, rows in tables.items()}, {"ladder": list(map(str, self.ladder))}
        )

    def _win_share(self, lab: Lab, variant: Variant, players: int, stronger: Seat, weaker: Seat) -> Estimate:
        tables = [Table(tuple(stronger if at == seat else weaker for at in range(players))) for seat in range(players)]
        scenarios = [self.experiment.scenario(variant.options, table) for table in tables]
        samples = list(lab.samples(scenarios, self._games_with(stronger, weaker)))
        wins = sum(sample.blocks("wins")[:, seat] for seat, sample in enumerate(samples))
        return share(wins / WHOLE_WIN, sum(sample.blocks("sum.with_winner") for sample in samples))

    def _deal(self, lab: Lab, variant: Variant, players: int) -> list[dict[str, Any]]:
        """Each deal is played twice by equal players, with other luck after it."""
        seat = next((seat for seat in reversed(self.ladder) if seat.policy != SEARCH), self.ladder[0])
        scenario = replace(self.experiment.scenario(variant.options, Table((seat,) * players)), mode=REMATCH)
        (sample,) = lab.samples([scenario], self._games_with(seat))
        return [{"policy": str(seat), "metric": name} | columns_of(found) for name, found in _repeats(sample).items()]


def _repeats(sample: Sample) -> dict[str, Estimate]:
    """How often the same seat wins twice, and how far that is from chance towards always (Cohen's kappa)."""
    same, at_most = (sample.blocks(f"sum.{name}") / WHOLE_WIN for name in ("same_winner", "same_at_most"))
    pairs = sample.blocks("sum.with_winner")

    def kappa(same: Any, at_most: Any, pairs: Any, wins: Any, wins_again: Any) -> Any:
        by_chance = (wins * wins_again).sum(axis=-1) / WHOLE_WIN**2 / pairs
        return (same - by_chance) / (at_most - by_chance)

    blocks = [same, at_most, pairs, sample.blocks("wins"), sample.blocks("wins_again")]
    decided = from_blocks(kappa, blocks, games := int(pairs.sum()))
    return {
        "same_winner": within_0_and_1(ratio(same, at_most, games)),
        "decided_by_deal": replace(decided, high=min(1.0, decided.high)) if games else decided,
    }


def _ranked(edges: dict[str, Estimate], players: int) -> list[dict[str, Any]]:
    """By the stronger player's mean win share. A variant that cannot be told from the one above shares its rank."""
    order = sorted(edges, key=lambda name: -edges[name].value if edges[name].games else 1)
    rows: list[dict[str, Any]] = []
    for at, name in enumerate(order):
        is_level = at > 0 and edges[name].games and not difference(edges[order[at - 1]], edges[name]).low > 0
        rank = rows[-1]["rank"] if is_level else at + 1
        rows.append({"variant": name, "players": players, "rank": rank} | columns_of(edges[name]))
    return rows
