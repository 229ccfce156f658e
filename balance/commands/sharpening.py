"""A run in rounds: the same games in growing numbers, and then the studies. The last round is `balance run`'s."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from balance.analysis.comparison import main_scenarios
from balance.analysis.sampler import Sampler, request_for
from balance.analysis.study import Study
from balance.analysis.training import Trained
from balance.commands.running import play
from balance.config.experiment import Experiment
from balance.engine.cache import TallyCache
from balance.engine.runner import Runner
from balance.engine.workers import Workers
from balance.loading.game_file import GameFile
from balance.loading.registry import is_compiled, source_of
from balance.play.batches import play_batch
from balance.progress import Listener
from balance.results import Results
from balance.studies import STUDIES, plan_studies, planned
from balance.studies.classroom import Classroom
from balance.studies.goals import Goals
from balance.studies.playtests import Playtests
from balance.studies.precision import Precision
from balance.trial import check_own_game

IN_THE_VERDICT = (Goals, Classroom, Playtests)  # the other studies come after it
# From 1,000 on, each is a number at which `precision` looks.
ROUNDS = (20, 200, 2000, 16_000, 128_000, 1_024_000, 8_192_000)
MOST_BYTES = 200_000_000


class Round(NamedTuple):
    results: Results
    has_all_games: bool
    is_last: bool


@dataclass
class _Memory:
    """What has been played. A scenario's key does not cover the files that a user's Python reads, so it is for one loading."""

    file: GameFile | None = None
    tallies: TallyCache = field(default_factory=TallyCache)
    trainings: dict[str, Trained] = field(default_factory=dict)

    def sampler(self, experiment: Experiment, listener: Listener) -> Sampler:
        if (file := source_of(experiment.extended_game)) is not self.file or self.tallies.size > MOST_BYTES:
            self.file, self.tallies, self.trainings = file, TallyCache(), {}
        workers = Workers(threads=is_compiled(experiment.game))
        return Sampler(experiment, Runner(play_batch, workers, self.tallies, listener), self.trainings)


_memory = _Memory()


def _early_rounds(sampler: Sampler, most: int) -> list[int]:
    """None that is less than what has been played already."""
    scenarios = main_scenarios(sampler.experiment)
    is_slow = any(each.searches or not is_compiled(each.game) for each in scenarios)
    rounds = [*(games for games in ROUNDS[not is_slow :] if 2 * games <= most), most]
    known = (at for at, n in enumerate(rounds) if not any(sampler.runner.missing(request_for(s, n)) for s in scenarios))
    return rounds[max(known, default=0) : -1]


def rounds(experiment: Experiment, listener: Listener) -> Iterator[Round]:
    config = experiment.config
    precision = Precision(experiment) if config.precision else None
    every = [study for study in STUDIES if study.asked_for(experiment)]
    quick = [study for study in every if study in IN_THE_VERDICT]
    check_own_game(experiment, plan_studies(experiment) if quick == every else [], listener)
    sampler, most = _memory.sampler(experiment, listener), precision.cap if precision else config.games

    def played(games: int, kinds: Sequence[type[Study]]) -> Results:
        config.games, experiment.paces, experiment.unapplied_paces = games, {}, {}
        if precision:
            precision.cap = games
        asked = [planned(kind, experiment) for kind in kinds]
        for study in asked if games < most else ():
            study.games = min(study.games, games)
        return play(sampler, asked, precision, in_detail=False)

    for games in _early_rounds(sampler, most):
        yield Round(played(games, quick), False, False)
        if config.games < games:  # it is as precise as was asked
            break
    yield Round(played(most, quick), True, quick == every)
    if quick != every:  # even to plan a study can take seconds
        check_own_game(experiment, plan_studies(experiment), listener)
        yield Round(played(most, every), True, True)
