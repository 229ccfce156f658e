"""A second process that draws a run's figures, and imports what it needs for that while the games are played.

The run never waits for it: what it has not handed over in time, for whatever reason, the run draws itself.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from balance.report.files import Charts, Drawn

Process = subprocess.Popen[bytes]

# Not multiprocessing, which would run a user's script again.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from balance.commands.drawing import serve; serve()"

_early: list[Process] = []


def is_worth_a_process(cores: int) -> bool:
    """Most of the gain is in the import, which a program pays only once."""
    return cores > 1 and "matplotlib.figure" not in sys.modules and os.environ.get("BALANCE_DRAW_ASIDE") != "0"


@contextmanager
def started_early(wanted: bool) -> Iterator[None]:
    """For a run that is about to begin. Its own imports leave the other cores idle."""
    _early.extend(filter(None, [_started() if wanted else None]))
    try:
        yield
    finally:
        while _early:
            _end(_early.pop())


@contextmanager
def drawing_aside(wanted: bool) -> Iterator[Callable[["Charts"], "Drawn"]]:
    """Gives a function to call once, with the charts. Its mapping fills as the figures arrive, first to last."""
    if not (process := _early.pop() if _early else _started() if wanted else None):
        yield lambda _charts: {}
        return
    assert process.stdin and process.stdout
    to_it, from_it = process.stdin, process.stdout
    threads: list[threading.Thread] = []

    def begin(charts: "Charts") -> "Drawn":
        drawn: dict[str, dict[str, bytes]] = {}
        with suppress(Exception):
            order = pickle.dumps(charts)
            (thread := threading.Thread(target=_exchange, args=(order, to_it, from_it, drawn), daemon=True)).start()
            threads.append(thread)
        return drawn

    try:
        yield begin
    finally:
        _end(process, threads)


def _end(process: Process, threads: Sequence[threading.Thread] = ()) -> None:
    process.kill()
    for thread in threads:
        thread.join()
    with suppress(OSError), process:  # which closes its pipes, and waits for it
        pass


def _started() -> Process | None:
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    try:
        return subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
    except OSError:
        return None


def _exchange(order: bytes, to_it: IO[bytes], from_it: IO[bytes], drawn: dict[str, dict[str, bytes]]) -> None:
    with suppress(Exception):  # the end of its output, whole or not
        to_it.write(order)
        to_it.close()
        while True:
            drawn.update(pickle.load(from_it))


def serve() -> None:
    """If the run dies, its pipes close, and that ends this too."""
    gc.set_threshold(100_000, 20, 10)
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    from balance.report.plots import render

    gc.freeze()
    for name, chart in pickle.load(sys.stdin.buffer).items():
        pickle.dump({name: render(chart)}, output)
        output.flush()
