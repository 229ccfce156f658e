"""Turns an exception in a user's own game into a message with his file, his line and the game that shows it."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba.core.errors import NumbaError

from balance.errors import BalanceError, GameError
from balance.i18n import _, labelled


@contextmanager
def blaming(file: str | None, state: Any = None, scenario: bytes = b"") -> Iterator[None]:
    """With no file the game is a built-in one, whose faults stay tracebacks."""
    try:
        yield
    except BalanceError:
        raise
    except (Exception, SystemExit) as error:
        if file is None:
            raise
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename == file:
            lines, text = [error.lineno], error.msg
        elif isinstance(error, NumbaError):
            lines, text = _compiler_complaint(text, file)
        problem = labelled(type(error).__name__, text)
        number = int(state.number) if state is not None and not isinstance(error, NumbaError) else 0
        raise GameError(problem, None, file, lines[-1] if lines else None, number, scenario) from error


def _compiler_complaint(text: str, file: str) -> tuple[list[int | None], str]:
    """Numba's message nests a report for each caller, and the innermost comes first."""
    place = re.search(rf'File "[^"]*{re.escape(file)}", line (\d+)', text)
    causes = re.findall(r"Failed in nopython mode pipeline.*\n\s*(.+)", text[: place.start()] if place else text)
    if "reflected list" in text or "Untyped global name" in text:
        causes.append(
            _(
                "Compiled code can use a constant only if it is a number or a tuple, and call only this file and the kit."
            )
        )
    return [int(place[1])] if place else [], re.sub(r"\x1b\[\d*m", "", causes[-1] if causes else text[:300])
