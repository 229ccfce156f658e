"""A second process that draws a run's figures, and imports what it needs for that while the games are played.

The run never waits for it: what it has not handed over in time, for whatever reason, the run draws itself.
"""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from balance.engine.processes import Process

if TYPE_CHECKING:
    from balance.report.charts.kinds import Histogram, Panels
    from balance.report.files import Charts, Drawn

_early: list[Process] = []


def is_worth_a_process(cores: int) -> bool:
    """Most of the gain is in the import, which a program pays only once."""
    return cores > 1 and "matplotlib.figure" not in sys.modules and os.environ.get("BALANCE_DRAW_ASIDE") != "0"


@contextmanager
def started_early(wanted: bool) -> Iterator[None]:
    """For a run that is about to begin. Its own imports leave the other cores idle."""
    with ExitStack() as stack:
        if wanted and (process := _started(stack)):
            _early.append(process)
            stack.callback(_early.clear)
        yield


@contextmanager
def drawing_aside(wanted: bool) -> Iterator[Callable[["Charts"], "Drawn"]]:
    """Gives a function to call once, with the charts. Its mapping fills as the figures arrive, first to last."""
    with ExitStack() as stack:
        process = stack.enter_context(closing(_early.pop())) if _early else _started(stack) if wanted else None

        def begin(charts: "Charts") -> "Drawn":
            drawn: dict[str, dict[str, bytes]] = {}
            if process:
                threading.Thread(target=_exchange, args=(process, charts, drawn), daemon=True).start()
            return drawn

        yield begin


def _started(stack: ExitStack) -> Process | None:
    if sys.executable and not getattr(sys, "frozen", False):
        with suppress(OSError):
            (process := stack.enter_context(closing(Process(quiet=True)))).send(_import_plots)
            return process
    return None


def _exchange(process: Process, charts: "Charts", drawn: dict[str, dict[str, bytes]]) -> None:
    with suppress(Exception):
        for chart in charts.values():
            process.send(partial(_render, chart))
        process.receive()  # of the import
        for name in charts:
            drawn[name] = process.receive()


def _import_plots() -> None:
    gc.set_threshold(100_000, 20, 10)
    import balance.report.plots  # noqa: F401

    gc.freeze()


def _render(chart: "Histogram | Panels") -> dict[str, bytes]:
    from balance.report.plots import render

    return render(chart)
