"""Plays a trial's games again in other processes, where Python hashes words differently."""

import os
from collections.abc import Iterator
from contextlib import ExitStack

import joblib
from joblib.externals.loky import ProcessPoolExecutor

from balance.engine.workers import Workers, own_modules_first
from balance.errors import GameError
from balance.i18n import _, in_this_language
from balance.loading.game_file import GameFile
from balance.play.batches import scenario_of
from balance.play.scenario import Scenario
from balance.play.simulator import Simulator

MORE_FOR_HASHES = 7  # two processes order two words alike half of the time


def _results(folder: str, games: list[tuple[bytes, int]]) -> list[list[list[int]]]:
    os.chdir(folder)
    played = (Simulator(scenario_of(payload), compiled=False).play(0, count) for payload, count in games)
    return [[[*map(int, game)] for game in zip(*rows.values(), strict=True)] for rows in played]


def _elsewhere(file: GameFile, *work: object) -> Iterator[list[list[list[int]]]]:
    with Workers(max(2, Workers().count), threads=False).pool() as parallel:  # those that will play the games
        yield from parallel([joblib.delayed(in_this_language(_results))(*work)])
    with ExitStack() as stack, own_modules_first():
        pools = [
            stack.enter_context(ProcessPoolExecutor(1, env={"PYTHONHASHSEED": str(seed + 1)}))
            for seed in range(MORE_FOR_HASHES * file.uses_hash)
        ]
        yield from [future.result() for future in [pool.submit(in_this_language(_results), *work) for pool in pools]]


def check_elsewhere(file: GameFile, trials: list[tuple[Scenario, int]]) -> None:
    work = os.getcwd(), [(scenario.payload, games) for scenario, games in trials]  # noqa: PTH109
    here = _results(*work)
    for there in list(_elsewhere(file, *work)):
        for (scenario, _games), ours, theirs in zip(trials, here, there, strict=True):
            if ours != theirs:
                number = 1 + [one == other for one, other in zip(ours, theirs, strict=True)].index(False)
                problem = _(
                    "The same game goes differently in another process. Do not use hash or id, and take all luck from roll, shuffled and pick."
                )
                raise GameError(problem, None, file.name, None, number, scenario.payload)
