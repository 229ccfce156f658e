"""Tallies on disk, a file for each piece, so that a run that is stopped in any way goes on where it was."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from balance.disk import PARTIAL, HeldOpen, discard, write_whole
from balance.engine.cache import TallyCache, label_of
from balance.engine.tally import Tally, is_whole, unpack
from balance.i18n import _
from balance.progress import Listener
from balance.version import source_digest

_USED = "used.json"
_PIECE = re.compile(r"([0-9a-f]+)-(0|[1-9]\d*)-([1-9]\d*)\.tally")


class StoredTallies(TallyCache):
    """They lie under a digest of the games' source too, so even a change with no new rules version plays afresh."""

    def __init__(self, store: Path, fresh: bool, listener: Listener, is_current: Callable[[Tally], bool]) -> None:
        self._is_current, self._store = is_current, store
        self._used: set[str] = set()
        self._folder, self._fresh, self._listener = store / "tallies" / source_digest(), fresh, listener
        self._folder.mkdir(parents=True, exist_ok=True)
        self._unchecked: dict[str, list[range]] = {}
        self._unwritten: dict[Path, bytes] = {}  # whose files another program held open
        self._whole: dict[str, list[range]] = {}
        for path in self._folder.iterdir():
            if name := _PIECE.fullmatch(path.name):
                self._unchecked.setdefault(name[1], []).append(range(int(name[2]), int(name[3])))
            elif path.name.endswith(f".tally{PARTIAL}"):
                discard(path)

    def _path(self, key: str, games: range) -> Path:
        return self._folder / f"{label_of(key, games)}.tally"

    def ranges(self, key: str) -> list[range]:
        whole = self._whole.setdefault(key, [])
        for games in self._unchecked.pop(key, ()):
            if not self._fresh and self._is_whole(key, games) and self._is_current(unpack(self.read(key, games))):
                whole.append(games)
            else:
                discard(self._path(key, games))
        return whole

    def total(self, key: str, games: int, divisible: bool) -> Tally:
        self._used.update(_name(self._path(key, piece)) for piece in self.cover(key, games, divisible)[0])
        return super().total(key, games, divisible)

    def note_used(self) -> None:
        """Once a run has finished. The list is not worth failing for, but an earlier run's must not stand for it."""
        try:
            write_whole(self._store / _USED, json.dumps(sorted(self._used)).encode())
        except OSError:
            discard(self._store / _USED)

    def _is_whole(self, key: str, games: range) -> bool:
        try:
            whole = is_whole(self.read(key, games), label_of(key, games))
        except OSError:
            whole = False
        if not whole:
            self._listener.note(_("{file} is damaged. Its games are played again.", file=self._path(key, games).name))
        return whole

    def read(self, key: str, games: range) -> bytes:
        path = self._path(key, games)
        return self._unwritten.get(path) or path.read_bytes()

    def write(self, key: str, games: range, packed: bytes) -> None:
        try:
            write_whole(self._path(key, games), packed)
        except HeldOpen:
            self._unwritten[self._path(key, games)] = packed
        self.ranges(key).append(games)


class Freed(NamedTuple):
    files: int
    size: int  # in bytes
    left: int  # files that could not be removed


def _name(piece: Path) -> str:
    return f"{piece.parent.name}/{piece.name}"


def last_used(store: Path) -> set[str] | None:
    with suppress(OSError, ValueError):
        names = json.loads((store / _USED).read_bytes())
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            return set(names)
    return None


def remove_unused(store: Path, used: set[str]) -> Freed:
    """Only files that are named as pieces are, and never through a link."""
    files = size = left = 0
    for folder in [each for each in (store / "tallies").glob("*") if each.is_dir() and not each.is_symlink()]:
        for path in list(folder.iterdir()):
            if _PIECE.fullmatch(path.name.removesuffix(PARTIAL)) and _name(path) not in used:
                try:
                    its_size = path.stat().st_size
                    path.unlink()
                    files, size = files + 1, size + its_size
                except OSError:
                    left += 1
        with suppress(OSError):  # unless it is empty
            folder.rmdir()
    return Freed(files, size, left)
