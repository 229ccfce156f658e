"""The same deals are played freely, with one seat never making a choice, and with that seat leaving it to chance."""

import math
import random
from dataclasses import replace
from typing import NamedTuple, cast

import pandas as pd

from balance.analysis.card_names import card_names
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.house_rules.running.ruled import PROGRAM
from balance.i18n import _, stored
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.records import reset
from balance.kit.state import NOBODY, PLAYING, WHOLE_WIN
from balance.loading.restriction import BY_LOT, CARD, FREELY, KIND, MOVE, RESTRICTION, card_user
from balance.play.layout import new_states
from balance.play.loops import begin
from balance.play.scenario import RESTRICT, Scenario
from balance.results.info import StoredText
from balance.stats.estimate import Estimate, Numbers, not_known, ratio, sign_among, signed_ratio, within
from balance.studies.restricted import info
from balance.studies.restricted.spec import SECTION, RestrictedSpec

MOST_CARDS, MOST_MOVES = 25, 12
USUAL_GAMES, SEARCH_GAMES = 2000, 100  # at most, unless the study is sized
SCOUTED_GAMES, SCOUTED_MOVES = 50, 400  # to find the moves of a game that has no kinds
PLAYINGS = 3  # of each deal
_VERDICTS = {1: info.GAINS, -1: info.COSTS, 0: info.UNCLEAR}


class Target(NamedTuple):
    sort: int
    number: int
    name: str
    words: StoredText


class Restricted(Study):
    name = "restricted"
    tables = ("restricted",)
    section = SECTION
    place = 47

    def __init__(self, experiment: Experiment, spec: RestrictedSpec) -> None:
        super().__init__(experiment)
        self.spec, self.cards_left_out, self.table = spec, False, self.one_table(spec)
        named = [experiment.variant(name, (self.name, "variants", at)) for at, name in enumerate(spec.variants)]
        scenarios = {
            variant.name: experiment.scenario(variant.options, self.table)
            for variant in named or experiment.variants.values()
        }
        self.cases = [
            (variant, target, _restricting(scenario, target))
            for variant, scenario in scenarios.items()
            for target in self._targets(scenario)
        ]
        most = SEARCH_GAMES if any(each.searches for each in scenarios.values()) else USUAL_GAMES
        self.plan(len(self.cases), spec.games or min(most, experiment.config.games), _("Use fewer variants."))

    def _targets(self, scenario: Scenario) -> list[Target]:
        game, error = scenario.game, self.experiment.document.error
        moves = [Target(KIND, int(kind), kind.name, kind.words) for kind in game.move_kinds] or [
            Target(MOVE, move, str(move), cast(StoredText, stored(_("makes move {number}", number=str(move)))))
            for move in _few_moves(scenario)
        ]
        every = game.cards(scenario.settings) if game.cards else []
        cards = [Target(CARD, at, *names) for at, names in enumerate(card_names(every)) if every[at].copies]
        if self.spec.cards and not (cards and card_user(game)):
            problem = _("This game does not say which card a move uses. Give its moves a detail named card.")
            raise error([self.name, "cards"], problem)
        if not (card_user(game) and (len(cards) <= MOST_CARDS if self.spec.cards is None else self.spec.cards)):
            self.cards_left_out, cards = self.cards_left_out or bool(cards), []
        if not (moves or cards):
            problem = _(
                "This game has more than {most} different moves, and no kinds of move to restrict. Declare them with move_kinds.",
                most=MOST_MOVES,
            )
            raise error([self.name], problem)
        return moves + cards

    def workload(self) -> list[tuple[Scenario, int]]:
        last = {variant: scenario for variant, _target, scenario in self.cases}
        return [(scenario, self.games * PLAYINGS * self.size // len(last)) for scenario in last.values()]

    def run(self, sampler: Sampler) -> Finding:
        samples = sampler.samples([scenario for _variant, _target, scenario in self.cases], self.games)
        rows, names = [], {}
        for (variant, target, _scenario), sample in zip(self.cases, samples, strict=True):
            sort = "card" if target.sort == CARD else "move"
            names[f"{sort} {target.name}"] = target.words
            where = {"variant": variant, **self.table.columns, "sort": sort, "choice": target.name}
            rows += [
                where | {"metric": metric} | columns_of(estimate) | {"verdict": verdict}
                for metric, (estimate, verdict) in _findings(sample, 2 * self.size).items()
            ]
        about = info.RestrictedInfo(names=names, games=self.games, cards_left_out=self.cards_left_out)
        return Finding({self.name: pd.DataFrame(rows)}, about)


def _restricting(scenario: Scenario, target: Target) -> Scenario:
    settings = {**scenario.settings, RESTRICTION: [target.sort, target.number, FREELY]}
    return replace(scenario, settings=settings, mode=RESTRICT)


def _few_moves(scenario: Scenario) -> list[int]:
    """All that some random games offer, or none if they are many."""
    game, (state, _spare, fresh) = scenario.played, new_states(scenario, compiled=False)
    found, chance = set[int](), random.Random(scenario.seed)
    with scenario.blaming(state):
        for index in range(SCOUTED_GAMES):
            reset(state, fresh)
            begin(state, scenario.seed, index)
            game.set_up(state)
            for _move in range(SCOUTED_MOVES):
                if state.ending != PLAYING or not len(legal := game.moves(state)):
                    break
                if PROGRAM not in scenario.settings or state.house_rules.asked == NOBODY:
                    found.update(map(int, legal))
                if len(found) > MOST_MOVES:
                    return []
                game.apply(state, chance.choice(legal))
    return sorted(found)


def _change(sample: Sample, gained: Numbers) -> Estimate:
    games = sample.blocks("sum.games")
    if sample.scenario.game.payoff:
        return signed_ratio(gained / PAYOFF_UNIT, games)
    if not (sample.names_winners and sample.tally["restricted.won"].any()):
        return not_known()
    return within(signed_ratio(gained / WHOLE_WIN, games), -1, 1)


def _may_be_the_lots(sample: Sample, way: str, compared: int) -> bool:
    """Whether the cost would be in doubt, had each game with a move by lot been lost by it. A payoff has no such limit."""
    by_lot = sample.blocks(f"restricted.{way}.{BY_LOT}")
    if sample.scenario.game.payoff:
        return bool(by_lot.any())
    return sign_among(_change(sample, sample.blocks(f"restricted.{way}") + WHOLE_WIN * by_lot), compared) >= 0


def _findings(sample: Sample, compared: int) -> dict[str, tuple[Estimate, str]]:
    found = {
        metric: (ratio(sample.blocks(f"restricted.{count}"), sample.blocks("sum.games"), sample.games), "")
        for metric, count in ((info.OPEN, "open"), (info.CHOSEN, "chosen"), (info.FORCED, "forced"))
    }
    was_open, was_chosen, was_forced = (estimate.value > 0 for estimate, _verdict in found.values())
    for way in (info.NEVER, info.RANDOM):
        change = _change(sample, sample.blocks(f"restricted.{way}"))
        verdict = info.NOT_MEASURED if math.isnan(change.value) else _VERDICTS[sign_among(change, compared)]
        if not (was_open or was_forced):
            verdict = info.IMPOSSIBLE
        elif way == info.NEVER and not was_chosen and verdict not in (info.COSTS, info.GAINS):
            verdict = info.DEAD if was_open else info.COMPULSORY
        elif verdict == info.COSTS and _may_be_the_lots(sample, way, compared):
            verdict = info.NO_SECOND_CHOICE
        found[way] = change, verdict
    return found
