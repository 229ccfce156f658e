"""A second process that makes a run's figures and playtest form, and imports what it needs while the games are played.

The run waits a moment at most: what it has not handed over in time, for whatever reason, the run makes itself.
"""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import TYPE_CHECKING

from balance.engine.processes import Process

if TYPE_CHECKING:
    from balance.report.files import Aside, Done, Jobs

_FEW = 10  # jobs, which it does sooner than the run could import matplotlib and help
_PATIENCE = 1.0  # seconds

_early: list[Process] = []


def is_worth_a_process(cores: int) -> bool:
    """Most of the gain is in the import, which a program pays only once."""
    return cores > 1 and "matplotlib" not in sys.modules and os.environ.get("BALANCE_DRAW_ASIDE") != "0"


@contextmanager
def started_early(wanted: bool) -> Iterator[None]:
    """For a run that is about to begin. Its own imports leave the other cores idle."""
    with ExitStack() as stack:
        if wanted and (process := _started(stack)):
            _early.append(process)
            stack.callback(_early.clear)
        yield


@contextmanager
def drawing_aside(wanted: bool) -> Iterator["Aside"]:
    """Gives a function to call once, with the jobs. They are done first to last."""
    with ExitStack() as stack:
        process = stack.enter_context(closing(_early.pop())) if _early else _started(stack) if wanted else None

        def begin(jobs: "Jobs") -> Callable[[], "Done"]:
            if not process:
                return dict
            done: dict[str, dict[str, bytes]] = {}
            (thread := threading.Thread(target=_exchange, args=(process, jobs, done), daemon=True)).start()

            def collect() -> "Done":
                thread.join(_PATIENCE if len(jobs) - len(done) <= _FEW else 0)
                return done

            return collect

        yield begin


def _started(stack: ExitStack) -> Process | None:
    if sys.executable and not getattr(sys, "frozen", False):
        with suppress(OSError):
            (process := stack.enter_context(closing(Process(quiet=True)))).send(_get_ready)
            return process
    return None


def _exchange(process: Process, jobs: "Jobs", done: dict[str, dict[str, bytes]]) -> None:
    with suppress(Exception):
        for job in jobs.values():
            process.send(job)
        process.receive()  # of getting ready
        for name in jobs:
            done[name] = process.receive()


def _get_ready() -> None:
    """A first file of each kind imports the libraries and opens the fonts."""
    gc.set_threshold(500_000, 4, 10)
    from balance.report.charts.kinds import BarPanel, Bars
    from balance.report.plots import render
    from balance.report.workbook import workbook

    render(Bars("A", [BarPanel("", [""], [])]))
    workbook([])
    gc.freeze()
