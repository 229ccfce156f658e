"""Cuts what is asked for into batches, has them played, and keeps their tallies."""

import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from typing import NamedTuple

from balance.engine.cache import TallyCache
from balance.engine.tally import Tally, add
from balance.engine.workers import Workers
from balance.errors import BalanceError
from balance.i18n import _, in_this_language
from balance.progress import Listener
from balance.version import release

FIRST_BATCH = 10
UNTIMED_BATCH = 5_000  # a scenario may be far slower than the last one of its kind
LARGEST_BATCH = 50_000
BATCH_SECONDS = 0.1
# Batches for each worker: under way, so that none waits for its next; and sent but not yet taken, which bounds memory.
UNDER_WAY, WINDOW_BATCHES, STREAM_WINDOW_BATCHES = 2, 200, 3
WAIT_SECONDS = 0.1  # at a time, so that Ctrl-C is heard and a lost cluster is seen
PIECE_SECONDS = 1.0

Player = Callable[[bytes, int, int], Tally]


class Request(NamedTuple):
    """The first so many games of a scenario."""

    key: str
    payload: bytes
    games: int
    kind: Hashable = None  # requests of one kind take about as long a game
    divisible: bool = True


class Batch(NamedTuple):
    request: Request
    games: range
    is_last: bool  # of its gap


Gaps = list[tuple[Request, range]]


def _timed(play: Player, ours: str, payload: bytes, first: int, count: int) -> tuple[Tally, float]:
    """Each batch checks the release, since a worker may join a cluster at any time."""
    if release() != ours:
        raise BalanceError(
            _(
                "A worker has balance {theirs}, and this is {ours}. Install the same version on every machine.",
                theirs=release(),
                ours=ours,
            )
        )
    began = time.perf_counter()
    return play(payload, first, count), time.perf_counter() - began


class Runner:
    def __init__(self, play: Player, workers: Workers, pieces: TallyCache, listener: Listener) -> None:
        self.play, self.workers, self.pieces, self.listener = play, workers, pieces, listener
        self.games_played = 0
        self._asked: dict[str, int] = {}
        self._played_to_keep = 0
        self._batch_size: dict[Hashable, int] = {}

    @property
    def games_reused(self) -> int:
        return max(0, sum(self._asked.values()) - self._played_to_keep)

    def missing(self, request: Request) -> list[range]:
        return self.pieces.cover(request.key, request.games, request.divisible)[1]

    def tally(self, request: Request) -> Tally:
        return self.pieces.total(request.key, request.games, request.divisible)

    def run(self, requests: Iterable[Request]) -> None:
        """Play what is not yet kept. Batches are added up, and kept as a piece every so often."""
        distinct = {(request.key, request.games): request for request in requests}.values()
        gaps = [(request, gap) for request in distinct for gap in self.missing(request)]
        for request in distinct:
            self._asked[request.key] = max(self._asked.get(request.key, 0), request.games * request.divisible)
        self._played_to_keep += _counted(gaps)
        piece: Tally = {}
        for batch, tally in self._played(gaps, WINDOW_BATCHES):
            if not piece:
                start, began = batch.games.start, time.monotonic()
            add(piece, tally)
            if batch.is_last or time.monotonic() - began > PIECE_SECONDS:
                self.pieces.keep(batch.request.key, range(start, batch.games.stop), piece)
                piece = {}

    def stream(self, request: Request) -> Iterator[tuple[Batch, Tally]]:
        """Each batch's arrays. Nothing is kept."""
        return self._played([(request, range(request.games))], STREAM_WINDOW_BATCHES)

    def warm_up(self, request: Request) -> None:
        """Play one game, and keep nothing. It is on another thread, so that Ctrl-C is heard even while compiling."""
        with Workers(1).pool() as submit:
            game = submit(partial(in_this_language(self.play), request.payload, 0, 1))
            while not wait([game], WAIT_SECONDS).done:
                self.workers.check()
        game.result()

    def _played(self, gaps: Gaps, window: int) -> Iterator[tuple[Batch, Tally]]:
        """In order. Work that is under way is dropped if the caller stops."""
        if not gaps:
            return
        self.listener.planned(_counted(gaps))
        batches, play = self._batches(gaps), partial(in_this_language(_timed), self.play, release())
        sent: deque[tuple[Batch, Future[tuple[Tally, float]]]] = deque()
        under_way: set[Future[tuple[Tally, float]]] = set()
        with self.workers.pool() as submit:
            while True:
                count = self.workers.count
                room = min(UNDER_WAY * count - len(under_way), window * count - len(sent))
                for batch in islice(batches, max(0, room)):
                    under_way.add(
                        future := submit(partial(play, batch.request.payload, batch.games.start, len(batch.games)))
                    )
                    sent.append((batch, future))
                if not sent:
                    return
                under_way = wait(under_way, WAIT_SECONDS, FIRST_COMPLETED).not_done
                self.workers.check()
                while sent and sent[0][1] not in under_way:
                    batch, future = sent.popleft()
                    tally, seconds = future.result()
                    yield batch, tally
                    self._learn(batch, seconds)

    def _learn(self, batch: Batch, seconds: float) -> None:
        if batch.request.divisible:
            size = max(1, min(LARGEST_BATCH, int(len(batch.games) * BATCH_SECONDS / max(seconds, 1e-6))))
            self._batch_size[batch.request.key] = size
            self._batch_size[batch.request.kind] = min(size, UNTIMED_BATCH)
            self.games_played += len(batch.games)
        self.listener.played(len(batch.games) * batch.request.divisible)  # always, since a listener may stop the run

    def _batches(self, gaps: Gaps) -> Iterator[Batch]:
        """The last ones are smaller, so that no core waits long for another."""
        left = sum(len(gap) for _request, gap in gaps)
        for request, gap in gaps:
            first = gap.start
            while first < gap.stop:
                size = self._batch_size.get(request.key) or self._batch_size.get(request.kind, FIRST_BATCH)
                size = min(size, max(1 + size // 8, -(-left // self.workers.count)))
                stop = min(first + size, gap.stop) if request.divisible else gap.stop
                yield Batch(request, range(first, stop), stop == gap.stop)
                first, left = stop, left - (stop - first)


def _counted(gaps: Gaps) -> int:
    """Watched games are played twice, and counted once."""
    return sum(len(gap) for request, gap in gaps if request.divisible)
