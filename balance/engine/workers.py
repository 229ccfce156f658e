"""Where batches are played."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, Self

import joblib

from balance.engine.joblib_patch import notice_killed_worker
from balance.errors import BalanceError
from balance.i18n import _

# joblib has one set of processes, and kills them when a batch fails. So runs in several threads take turns.
_processes = threading.Lock()
_SAFE_PATH = "PYTHONSAFEPATH"
_DROPPED_TASKS = r"\d+ tasks (have been successfully executed|which were still being processed)"

Task = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]  # as joblib.delayed makes it
Pool = Callable[[Iterable[Task]], Iterator[Any]]  # it takes tasks as workers come free, and gives results in order


def _wait_for_end_of(parent: int) -> None:
    if sys.platform == "win32":  # where an orphan keeps its parent's id
        import _winapi

        with suppress(OSError):  # it has ended already
            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.5)


def _die_with(parent: int) -> None:
    """Or a run that is killed leaves its workers behind."""

    def watch() -> None:
        _wait_for_end_of(parent)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def own_modules_first() -> Iterator[None]:
    """A new process would look in the working folder first, and take a game called `numbers.py` for Python's module."""
    if os.environ.get(_SAFE_PATH):
        yield
        return
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        os.environ.pop(_SAFE_PATH, None)


@dataclass
class Workers:
    """This machine's cores: threads for code that releases the GIL, and processes for the rest."""

    jobs: int | None = None
    threads: bool = True
    _playing: joblib.Parallel | None = field(default=None, init=False, repr=False, compare=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None: ...

    @property
    def count(self) -> int:
        return self.jobs or int(joblib.cpu_count())

    @contextmanager
    def pool(self) -> Iterator[Pool]:
        ways = (
            {"backend": "threading"}
            if self.threads
            else {"backend": "loky", "initializer": _die_with, "initargs": (os.getpid(),)}
        )
        is_here = self.threads or self.count == 1
        turn, safely = (nullcontext(), nullcontext()) if is_here else (_processes, own_modules_first())
        warnings.filterwarnings("ignore", _DROPPED_TASKS)  # when a run fails, they are dropped on purpose
        try:
            with turn, safely, joblib.Parallel(self.count, return_as="generator", batch_size=1, **ways) as parallel:
                self._playing = None if self.threads else parallel
                try:
                    yield parallel
                finally:
                    self._playing = None
        except BrokenProcessPool:
            raise BalanceError(
                _("A worker process was killed, perhaps for lack of memory. The games played so far are kept.")
            ) from None

    def check(self) -> None:
        """Raise an error if the batches under way can never come back."""
        if parallel := self._playing:
            notice_killed_worker(parallel)  # the pool then raises it
