"""The workers of a Dask cluster."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from distributed import Client

from balance.engine.workers import Submit, Workers
from balance.errors import BalanceError, InputError, quoted
from balance.i18n import _
from balance.version import release

PATIENCE = 5  # seconds, for a scheduler to answer or a worker to come back
_LOOK_EVERY = 0.5


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        super().__init__(threads=False)
        parts = re.fullmatch(r"(?:(?:tcp|tls|ws|wss)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})", address)
        if not parts or int(parts[1]) > 65535:
            raise InputError(
                _("It must be an address such as tcp://host:8786, not {value}.", value=quoted(address)), "--scheduler"
            )
        self.address = address
        self._looked = self._last_worker_seen = time.monotonic()

    def __enter__(self) -> Self:
        for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)  # each failure gets a message of our own
        try:
            self.client = Client(self.address, timeout=PATIENCE, set_as_default=False)
        except Exception as error:
            problem = _("No Dask scheduler answers at {address}: {reason}", address=self.address, reason=str(error))
            raise BalanceError(problem) from None
        try:
            self._last_worker_seen = time.monotonic()
            while not self.jobs:
                time.sleep(0.1)
                self.check()
            self._refuse_other_versions()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error: object) -> None:
        with suppress(Exception):
            self.client.close(timeout=2)

    def _refuse_other_versions(self) -> None:
        def release_there() -> str:  # defined here, so that it travels whole to a worker that lacks balance
            try:
                from balance.version import release

                return release()
            except ImportError:
                return "-"

        with self._explained():
            found = self.client.run(release_there)
        for worker, theirs in found.items():
            if theirs != release():
                problem = _(
                    "The worker at {worker} has balance {theirs}, and this is {ours}. Install the same version on every machine.",
                    worker=worker,
                    theirs=theirs,
                    ours=release(),
                )
                raise BalanceError(problem)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BalanceError:
            raise
        except Exception as error:
            is_cut_off = isinstance(error, ConnectionError) or (isinstance(error, OSError) and not error.errno)
            if self.client.status != "running" or is_cut_off or "scheduler-connection-lost" in str(error):
                raise BalanceError(
                    _("The scheduler at {address} was lost. The games played so far are kept.", address=self.address)
                ) from None
            problem = _(
                "The cluster at {address} failed: {reason}. The games played so far are kept.",
                address=self.address,
                reason=f"{type(error).__name__} {error}".partition("\n")[0].strip(" ."),
            )
            raise BalanceError(problem) from None

    @contextmanager
    def pool(self) -> Iterator[Submit]:
        with self._explained():
            yield self.client.get_executor(pure=False).submit

    def check(self) -> None:
        if time.monotonic() - self._looked < _LOOK_EVERY and self.jobs:
            return
        with self._explained():
            if self.client.status != "running":
                raise ConnectionError(self.client.status)
            threads = sum(self.client.nthreads(callback_timeout=PATIENCE).values())
        self._looked = time.monotonic()
        if threads:
            self.jobs, self._last_worker_seen = threads, self._looked
        elif self._looked - self._last_worker_seen > PATIENCE:
            problem = _(
                "The scheduler at {address} has no workers. Start one; the games played so far are kept.",
                address=self.address,
            )
            raise BalanceError(problem)
