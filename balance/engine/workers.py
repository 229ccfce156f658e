"""Where batches are played."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

import joblib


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
        return self.jobs or int(joblib.cpu_count())

    @contextmanager
    def pool(self) -> Iterator[joblib.Parallel]:
        backend = "threading" if self.threads else "loky"
        with joblib.Parallel(self.count, backend, return_as="generator", batch_size=1) as parallel:
            yield parallel

    def check(self) -> None:
        """Raise an error if the batches under way can never come back."""
