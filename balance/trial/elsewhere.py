"""Plays a trial's games again in other processes, where Python hashes words differently."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from balance.engine.processes import Process, borrowed
from balance.errors import GameError
from balance.i18n import _, in_this_language
from balance.loading.game_file import GameFile
from balance.play.batches import scenario_of
from balance.play.scenario import Scenario
from balance.play.simulator import Simulator

MORE_FOR_HASHES = 7  # two processes order two words alike half of the time

Rows = list[list[int]]  # one for each game


def _results(folder: str, games: list[tuple[bytes, int]]) -> list[Rows]:
    os.chdir(folder)
    played = (Simulator(scenario_of(payload), compiled=False).play(0, count) for payload, count in games)
    return [[[*map(int, game)] for game in zip(*rows.values(), strict=True)] for rows in played]


def _elsewhere(file: GameFile, play: Callable[[], list[Rows]]) -> list[list[Rows]]:
    with borrowed(1) as usual, ExitStack() as stack:
        seeds = range(1, 1 + MORE_FOR_HASHES * file.uses_hash)
        others = [stack.enter_context(closing(Process(PYTHONHASHSEED=str(seed)))) for seed in seeds]
        for process in (processes := usual + others):
            process.send(play)
        return [process.receive() for process in processes]


def check_elsewhere(file: GameFile, trials: list[tuple[Scenario, int]]) -> None:
    work = [(scenario.payload, games) for scenario, games in trials]
    play = partial(in_this_language(_results), os.getcwd(), work)  # noqa: PTH109
    here = play()
    for there in _elsewhere(file, play):
        for (scenario, _games), ours, theirs in zip(trials, here, there, strict=True):
            if ours != theirs:
                number = 1 + [one == other for one, other in zip(ours, theirs, strict=True)].index(False)
                problem = _(
                    "The same game goes differently in another process. Do not use hash or id, and take all luck from roll, shuffled and pick."
                )
                raise GameError(problem, None, file.name, None, number, scenario.payload)
