"""Cuts what is asked for into batches, has them played, and keeps their tallies."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

import joblib

from balance.engine.pieces import Pieces
from balance.engine.tally import Tally, add
from balance.engine.workers import Workers

FIRST_BATCH = 10
UNTIMED_BATCH = 5_000  # a scenario may be far slower than the last one of its kind
LARGEST_BATCH = 50_000
BATCH_SECONDS = 0.1
WINDOW_SECONDS, WINDOW_BATCHES = 2.0, 400  # joblib applies no back-pressure
PIECE_SECONDS = 2.0

Player = Callable[[bytes, int, int], Tally]


class Request(NamedTuple):
    """The first so many games of a scenario."""

    key: str
    payload: bytes
    games: int
    kind: Hashable = None  # requests of one kind take about as long a game
    divisible: bool = True


class Progress:
    """Told how a run is going. This one ignores it."""

    def planned(self, games: int) -> None: ...

    def played(self, games: int) -> None: ...

    def note(self, message: str) -> None: ...


def _timed(play: Player, payload: bytes, first: int, count: int) -> tuple[Tally, float]:
    began = time.perf_counter()
    return play(payload, first, count), time.perf_counter() - began


class Runner:
    def __init__(self, play: Player, workers: Workers, pieces: Pieces, progress: Progress) -> None:
        self.play, self.workers, self.pieces, self.progress = play, workers, pieces, progress
        self.games_played = 0
        self._batch_size: dict[Hashable, int] = {}

    def missing(self, request: Request) -> list[range]:
        return self.pieces.cover(request.key, request.games, request.divisible)[1]

    def tally(self, request: Request) -> Tally:
        return self.pieces.total(request.key, request.games, request.divisible)

    def run(self, requests: Iterable[Request]) -> None:
        """Play what is not yet kept. The work is on another thread, so that Ctrl-C is heard even while compiling."""
        distinct = {(request.key, request.games): request for request in requests}.values()
        gaps = [(request, gap) for request in distinct for gap in self.missing(request)]
        if not gaps:
            return
        self.progress.planned(sum(len(gap) for request, gap in gaps if request.divisible))
        stop, done = threading.Event(), threading.Event()
        failures: list[BaseException] = []

        def work() -> None:
            try:
                self._play_gaps(gaps, stop)
            except BaseException as error:
                failures.append(error)
            done.set()

        threading.Thread(target=work, daemon=True).start()
        try:
            while not done.wait(0.1):
                self.workers.check()
        finally:
            stop.set()
        if failures:
            raise failures[0]

    def _play_gaps(self, gaps: list[tuple[Request, range]], stop: threading.Event) -> None:
        batches = self._batches(gaps)
        piece: Tally = {}
        piece_start, piece_began = 0, 0.0
        left = sum(len(gap) for _, gap in gaps)
        with self.workers.pool() as parallel:
            while left and not stop.is_set():
                sent: list[tuple[Request, range, range]] = []
                for number, (tally, seconds) in enumerate(parallel(self._window(batches, sent, stop))):
                    request, gap, batch = sent[number]
                    if not piece:
                        piece_start, piece_began = batch.start, time.monotonic()
                    add(piece, tally)
                    left -= len(batch)
                    if stop.is_set():
                        continue
                    if batch.stop == gap.stop or time.monotonic() - piece_began > PIECE_SECONDS:
                        self.pieces.keep(request.key, range(piece_start, batch.stop), piece)
                        piece = {}
                    if request.divisible:
                        self._learn(request, len(batch), seconds)

    def _learn(self, request: Request, games: int, seconds: float) -> None:
        size = max(1, min(LARGEST_BATCH, int(games * BATCH_SECONDS / max(seconds, 1e-6))))
        self._batch_size[request.key] = size
        self._batch_size[request.kind] = min(size, UNTIMED_BATCH)
        self.games_played += games
        self.progress.played(games)

    def _batches(self, gaps: list[tuple[Request, range]]) -> Iterator[tuple[Request, range, range]]:
        for request, gap in gaps:
            first = gap.start
            while first < gap.stop:
                size = self._batch_size.get(request.key) or self._batch_size.get(request.kind, FIRST_BATCH)
                batch = range(first, min(first + size, gap.stop) if request.divisible else gap.stop)
                yield request, gap, batch
                first = batch.stop

    def _window(
        self,
        batches: Iterator[tuple[Request, range, range]],
        sent: list[tuple[Request, range, range]],
        stop: threading.Event,
    ) -> Iterator[Any]:
        closes = time.monotonic() + WINDOW_SECONDS
        for request, gap, batch in batches:
            sent.append((request, gap, batch))
            yield joblib.delayed(_timed)(self.play, request.payload, batch.start, len(batch))
            if stop.is_set() or len(sent) >= WINDOW_BATCHES or time.monotonic() > closes:
                return
