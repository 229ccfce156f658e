"""Each card's worth: the same deals are played as they fall, and again with that card swapped into one seat's draw."""

import math
from dataclasses import replace

import pandas as pd

from balance.analysis.card_names import card_names
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Finding, Sampler, tracing
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.i18n import _
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import WHOLE_WIN
from balance.loading.registry import is_compiled
from balance.play.scenario import LEND, Scenario
from balance.stats.estimate import Estimate, not_known, sign_among, signed_ratio, within
from balance.studies.cards.info import DRAWN, HELPS, HURTS, NOT_MEASURED, PLAYED, UNCLEAR, WORTH, CardsInfo
from balance.studies.cards.spec import SECTION, CardsSpec

# Unless it is sized, the study plays as many games as the run; in a fast game, up to so many in all, or so many runs.
FAST_GAMES, FAST_RUNS = 600_000, 10
_VERDICTS = {1: HELPS, -1: HURTS, 0: UNCLEAR}


class Cards(Study):
    name = "cards"
    tables = ("cards",)
    section = SECTION
    place = 45

    @classmethod
    def asked_for(cls, experiment: Experiment) -> object:
        if cls.name in experiment.config.model_fields_set:
            return super().asked_for(experiment)
        return CardsSpec.model_validate({}) if experiment.game.declared and experiment.game.cards else None

    def __init__(self, experiment: Experiment, spec: CardsSpec) -> None:
        super().__init__(experiment)
        if not (cards := experiment.game.cards):
            raise experiment.document.error([self.name], _("This game declares no cards, so there are none to study."))
        self.table, self.spec = experiment.usual_table(experiment.tables), spec
        self.scenarios = {
            name: experiment.scenario(variant.options, self.table) for name, variant in experiment.variants.items()
        }
        self.cards = {name: cards(scenario.settings) for name, scenario in self.scenarios.items()}
        self.size = sum(map(self._playings, self.cards))
        self._set_games()

    def _playings(self, variant: str) -> int:
        """Of each deal."""
        return 1 + sum(card.copies > 0 for card in self.cards[variant])

    def _set_games(self) -> None:
        """Whether the game compiles is known only once it has been tried."""
        games = self.experiment.config.games
        in_all = games * len(self.scenarios)
        if is_compiled(self.experiment.game) and not any(each.searches for each in self.scenarios.values()):
            in_all = max(in_all, min(FAST_GAMES, FAST_RUNS * in_all))
        self.games = self.spec.games or max(1, min(games, in_all // self.size))

    def workload(self) -> list[tuple[Scenario, int]]:
        self._set_games()
        return [(scenario, self.games * self._playings(name)) for name, scenario in self.scenarios.items()]

    def run(self, sampler: Sampler) -> Finding:
        self._set_games()
        scenarios = list(self.scenarios.values())
        lendings = sampler.samples([replace(scenario, mode=LEND) for scenario in scenarios], self.games)
        watchings = sampler.samples(tracing(scenarios))
        rows, names = [], {}
        for (variant, cards), lending, watched in zip(self.cards.items(), lendings, watchings, strict=True):
            for number, (card, (key, name)) in enumerate(zip(cards, card_names(cards), strict=True)):
                names[key], worth = name, _worth(lending, number)
                verdict = _VERDICTS[sign_among(worth, self.size - len(scenarios))]
                found = {
                    DRAWN: (watched.noted("cards.drawn", number), ""),
                    PLAYED: (watched.noted("cards.played", number), ""),
                    WORTH: (worth, NOT_MEASURED if math.isnan(worth.value) else verdict),
                }
                where = {"variant": variant, **self.table.columns, "card": key, "copies": card.copies}
                rows += [
                    where | {"metric": metric} | columns_of(estimate) | {"verdict": verdict}
                    for metric, (estimate, verdict) in found.items()
                ]
        return Finding({self.name: pd.DataFrame(rows)}, CardsInfo(names=names, games=self.games))


def _worth(lending: Sample, card: int) -> Estimate:
    lent, gained = (lending.blocks(f"cards.{name}")[:, card] for name in ("lent", "gained"))
    if lending.scenario.game.payoff:
        return signed_ratio(gained / PAYOFF_UNIT, lent)
    return within(signed_ratio(gained / WHOLE_WIN, lent), -1, 1) if lending.names_winners else not_known()
