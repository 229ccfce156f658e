"""Tallies of ranges of games, kept so that no game is played twice."""

from itertools import pairwise

from balance.engine.tally import Tally, add, pack, unpack


class TallyCache:
    """Kept in memory, packed, since a study may have thousands."""

    def __init__(self) -> None:
        self._packed: dict[str, dict[range, bytes]] = {}

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(len(packed) for pieces in self._packed.values() for packed in pieces.values())

    def ranges(self, key: str) -> list[range]:
        return list(self._packed.get(key, ()))

    def read(self, key: str, games: range) -> bytes:
        return self._packed[key][games]

    def write(self, key: str, games: range, packed: bytes) -> None:
        self._packed.setdefault(key, {})[games] = packed

    def keep(self, key: str, games: range, tally: Tally) -> None:
        self.write(key, games, pack(tally, label_of(key, games)))

    def cover(self, key: str, games: int, divisible: bool) -> tuple[list[range], list[range]]:
        """The pieces that make up the first so many games, and the gaps between them."""
        usable = [piece for piece in self.ranges(key) if piece.stop <= games and (divisible or len(piece) == games)]
        # For each place that pieces and gaps can lead to: the fewest games to play, and the way there.
        best: dict[int, tuple[int, int, bool]] = {0: (0, 0, False)}
        stops = sorted({0, games, *(piece.start for piece in usable), *(piece.stop for piece in usable)})
        starts: dict[int, list[int]] = {}
        for piece in usable:
            starts.setdefault(piece.stop, []).append(piece.start)
        for before, stop in pairwise(stops):
            by_piece = [(best[start][0], start, False) for start in starts.get(stop, ())]
            best[stop] = min([*by_piece, (best[before][0] + stop - before, before, True)])
        kept: list[range] = []
        gaps: list[range] = []
        while games:
            _, start, is_gap = best[games]
            (gaps if is_gap else kept).insert(0, range(start, games))
            games = start
        return kept, gaps

    def total(self, key: str, games: int, divisible: bool) -> Tally:
        total: Tally = {}
        for piece in self.cover(key, games, divisible)[0]:
            add(total, unpack(self.read(key, piece)))
        return total


def label_of(key: str, games: range) -> str:
    return f"{key}-{games.start}-{games.stop}"
