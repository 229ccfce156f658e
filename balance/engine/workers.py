"""Where batches are played."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from queue import SimpleQueue
from typing import Any, Self

import joblib

from balance.engine.processes import Process, borrowed

Submit = Callable[[Callable[[], object]], Future[Any]]

_cores: Callable[[], int] = cache(joblib.cpu_count)  # which reads files, and is asked for each batch


@dataclass
class Workers:
    """This machine's cores: threads for code that releases the GIL, and processes for the rest."""

    jobs: int | None = None
    threads: bool = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None: ...

    @property
    def count(self) -> int:
        return self.jobs or _cores()

    @contextmanager
    def pool(self) -> Iterator[Submit]:
        threads, free = ThreadPoolExecutor(self.count), SimpleQueue[Process]()

        def hand_over(task: Callable[[], object]) -> object:
            process = free.get()
            try:
                process.send(task)
                return process.receive()
            finally:
                free.put(process)

        with borrowed(0 if self.threads or self.count == 1 else self.count) as processes:
            for process in processes:
                free.put(process)
            try:
                yield (lambda task: threads.submit(hand_over, task)) if processes else threads.submit
            finally:
                threads.shutdown(wait=False, cancel_futures=True)

    def check(self) -> None:
        """Raise an error if the batches under way can never come back."""
