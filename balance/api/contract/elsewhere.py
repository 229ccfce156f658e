"""Plays a trial's games again in other processes, where Python orders a set of strings differently."""

import os
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import cache

from joblib.externals.loky import ProcessPoolExecutor

from balance.engine.workers import die_with_parent
from balance.errors import GameError
from balance.games.batches import Sitting, scenario_of
from balance.games.game_file import GameFile
from balance.games.scenario import Scenario
from balance.i18n import _

MORE_FOR_SETS = 7  # two processes order a set of two alike half of the time


def _results(folder: str, games: list[tuple[bytes, int]]) -> list[list[list[int]]]:
    os.chdir(folder)
    played = (Sitting(scenario_of(payload), compiled=False).play(0, count) for payload, count in games)
    return [[[*map(int, game)] for game in zip(*rows.values(), strict=True)] for rows in played]


def _process(hash_seed: int) -> Executor:
    pool: Executor = ProcessPoolExecutor(1, initializer=die_with_parent, env={"PYTHONHASHSEED": str(hash_seed)})
    return pool


@cache
def _second_process() -> Executor:
    return _process(1 + (os.environ.get("PYTHONHASHSEED") == "1"))


def check_elsewhere(file: GameFile, trials: list[tuple[Scenario, int]]) -> None:
    work = os.getcwd(), [(scenario.payload, games) for scenario, games in trials]  # noqa: PTH109
    with ExitStack() as stack:
        more = range(3, 3 + MORE_FOR_SETS) if file.uses_sets else ()
        pools = [_second_process(), *(stack.enter_context(_process(seed)) for seed in more)]
        futures, here = [pool.submit(_results, *work) for pool in pools], _results(*work)
        for future in futures:
            for (scenario, _games), ours, theirs in zip(trials, here, future.result(), strict=True):
                if ours != theirs:
                    number = 1 + [one == other for one, other in zip(ours, theirs, strict=True)].index(False)
                    problem = _(
                        "The same game goes differently in another process. A set of strings has no fixed order: use sorted(...) or a list. Take all luck from roll, shuffled and pick."
                    )
                    raise GameError(problem, None, file.name, None, number, scenario.payload)
