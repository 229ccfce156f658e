"""Where batches are played."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import joblib


@dataclass
class Workers:
    """This machine's cores: threads for code that releases the GIL, and processes for the rest."""

    jobs: int | None = None
    threads: bool = True

    @contextmanager
    def pool(self) -> Iterator[joblib.Parallel]:
        backend = "threading" if self.threads else "loky"
        with joblib.Parallel(self.jobs or -1, backend, return_as="generator", batch_size=1) as parallel:
            yield parallel

    def check(self) -> None:
        """Raise an error if the batches under way can never come back."""
