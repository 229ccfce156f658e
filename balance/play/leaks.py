"""Finds what a user's game carries from one game to the next outside its state, in any batch."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from balance.errors import GameError
from balance.i18n import _
from balance.loading.game_file import GameFile
from balance.loading.registry import run_game_file
from balance.play.scenario import Scenario
from balance.play.tallies import Rows

REPLAYED = 30


@dataclass
class _Known:
    variables: int = 0
    changes: int = 0


_known: dict[GameFile, _Known] = {}


def check_for_leaks(
    scenario: Scenario, file: GameFile, first: int, rows: Rows, play: Callable[[Scenario, int, int], Rows]
) -> None:
    """A variable of the file that changes may be only a cache. So the last games are played by a new copy of it.

    If the change came in one of those very games, the new copy repeats it. So this copy plays them again too.
    """
    variables = file.variables()
    known = _known.setdefault(file, _Known(variables))
    if variables == known.variables:
        return
    known.variables, known.changes = variables, known.changes + 1
    if known.changes.bit_count() > 1:  # ever more seldom, since the file may be slow to load
        return
    played = np.array([*rows.values()])
    count = min(REPLAYED, played.shape[1])
    start = first + played.shape[1] - count
    anew = replace(scenario, game=run_game_file(GameFile(file.name, file.source, file.folder, file.extends)))
    for copy in (anew, scenario):
        again = np.array([*play(copy, start, count).values()])
        if (differing := np.flatnonzero((again != played[:, -count:]).any(axis=0))).size:
            problem = _(
                "Game {number} depends on the games before it. Keep everything that changes in the state, not in a variable of the file.",
                number=start + int(differing[0]) + 1,
            )
            raise GameError(problem, None, file.name, None)
