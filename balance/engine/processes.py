"""Other Python processes, each on pipes of its own, so that either side sees at once when the other has ended.

The pools of joblib and multiprocessing share one pipe, and wait for ever if a worker is killed halfway through a result.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, cast

import cloudpickle

from balance.errors import BalanceError
from balance.i18n import _

# With the run's own path: a new process would take a game called `numbers.py` for Python's module.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from balance.engine.processes import serve; serve()"
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


class Process:
    def __init__(self, quiet: bool = False, **environment: str) -> None:
        self.popen = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env=os.environ | _ONE_THREAD | environment,
            start_new_session=True,  # Ctrl-C is for the run to answer
        )

    def send(self, task: Callable[[], object]) -> None:
        with suppress(OSError):  # it has ended, which `receive` reports
            _send(task, cast(IO[bytes], self.popen.stdin))

    def receive(self) -> Any:
        """What the next task gave or raised there."""
        try:
            answer = pickle.load(cast(IO[bytes], self.popen.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            raise BalanceError(
                _("A worker process was killed, perhaps for lack of memory. The games played so far are kept.")
            ) from None
        if isinstance(result := pickle.loads(answer), BaseException):
            raise result
        return result

    def close(self) -> None:
        with suppress(OSError), self.popen:  # which closes its pipes, and waits for it
            self.popen.kill()


_idle: list[Process] = []  # kept, since their imports take longer than a small run


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()


def _idle_or_new() -> Process:
    with suppress(IndexError):
        while (process := _idle.pop()).popen.poll() is not None:
            process.close()
        return process
    return Process()


@contextmanager
def borrowed(count: int) -> Iterator[list[Process]]:
    """After a failure they may still be at work, and are ended."""
    processes = [_idle_or_new() for _each in range(count)]
    try:
        yield processes
    except BaseException:
        for process in processes:
            process.close()
        raise
    _idle.extend(processes)


def _send(value: object, pipe: IO[bytes]) -> None:
    """Pickled twice, so that a message that is cut short differs from one that cannot be understood."""
    pickle.dump(cloudpickle.dumps(value), pipe)
    pipe.flush()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions
    # A game's own input and print must not reach the pipes.
    from_run, to_run = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, tasks = sys.stderr, SimpleQueue[bytes]()

    def listen() -> None:
        """Even during a task, or a run that is killed would leave its workers behind."""
        try:
            while True:
                tasks.put(pickle.load(from_run))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            result = pickle.loads(tasks.get())()
        except BaseException as error:
            if not isinstance(result := error, BalanceError):
                error.add_note(traceback.format_exc())
        with suppress(OSError):  # the run has ended
            _send(result, to_run)
