"""Runs a user's own code, and turns its faults into messages with his file, his line and the game that shows them."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from balance.errors import BalanceError, GameError, HouseRuleError, RuleError
from balance.i18n import _, labelled
from balance.kit.state import State
from balance.loading.game_file import GameFile
from balance.loading.lowering import UNCOMPILABLE
from balance.loading.watchdog import Overdue, watched

Place = tuple[str, int | None]  # a file and a line


@contextmanager
def blaming(file: GameFile | None, state: State | None = None, scenario: bytes = b"") -> Iterator[None]:
    """With no file the game is a built-in one, whose faults stay tracebacks."""
    if file is None:
        try:
            yield
        except RuleError as error:
            raise GameError(error.problem, None, None, None, _number(state), scenario) from error
        return
    with watched(file) as watch, file.noting_reads():
        try:
            yield
        except (BalanceError, HouseRuleError):
            raise
        except (Exception, SystemExit, Overdue) as error:
            frames = traceback.extract_tb(error.__traceback__)
            places: list[Place] = [(frame.filename, frame.lineno) for frame in frames if frame.filename in file.sources]
            problem, number = labelled(type(error).__name__, str(error)), _number(state)
            if isinstance(error, Overdue) and watch.line:
                places = [watch.line]
                problem = _(
                    "This has not returned after {seconds} seconds. If it is only slow, put PATIENCE = 600 at the top of the file.",
                    seconds=f"{watch.seconds:.0f}",
                )
            elif isinstance(error, RuleError):
                places, problem = places or [(file.name, error.line)], error.problem
            elif isinstance(error, SyntaxError) and error.filename in file.sources:
                places, problem = [(error.filename, error.lineno)], labelled(type(error).__name__, error.msg)
            elif type(error).__module__ == "numba.core.errors":
                places, text = _compiler_complaint(str(error), file)
                problem, number = labelled(type(error).__name__, text), 0
            raise GameError(problem, None, *(places[-1] if places else (file.name, None)), number, scenario) from error


def _number(state: State | None) -> int:
    return 0 if state is None else int(state.number)


def _compiler_complaint(text: str, file: GameFile) -> tuple[list[Place], str]:
    """Numba's message nests a report for each caller, and the innermost comes first."""
    place = re.search(rf'File "[^"]*?({"|".join(map(re.escape, file.sources))})", line (\d+)', text)
    causes = re.findall(r"Failed in nopython mode pipeline.*\n\s*(.+)", text[: place.start()] if place else text)
    if f"Untyped global name '{UNCOMPILABLE}'" in text:
        causes.append(_("This line makes text, or a change or a move that compiled code cannot."))
    elif "reflected list" in text or "Untyped global name" in text:
        causes.append(
            _(
                "Compiled code can use a constant only if it is a number or a tuple, and call only this file and the kit."
            )
        )
    return [(place[1], int(place[2]))] if place else [], re.sub(r"\x1b\[\d*m", "", causes[-1] if causes else text[:300])
