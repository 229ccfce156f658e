"""Files on real drives: whole despite a crash, held open by other programs, among litter, and in the cache."""

import errno
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

PARTIAL = ".partial"
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds; OneDrive and virus scanners soon let go


class HeldOpen(PermissionError):
    """Windows moves no file that another program has open."""


def is_litter(name: str) -> bool:
    """What macOS, Windows and office programs leave beside people's files, such as `._game.py`."""
    return name.startswith(("._", "~$", ".~lock.")) or name.lower() in (".ds_store", "desktop.ini", "thumbs.db")


def without_litter(paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if not is_litter(path.name)]


def move(source: Path, target: Path, pauses: Iterable[float] | None = None) -> None:
    """It tries again after each pause. Moves that share an iterator of pauses share one wait."""
    waits = iter(PAUSES if pauses is None else pauses)
    while True:
        try:
            source.replace(target)
            return
        except OSError as error:
            if not isinstance(error, PermissionError) and error.errno != errno.EBUSY:
                raise
            if (pause := next(waits, None)) is None:
                raise HeldOpen(error.errno, error.strerror, error.filename) from error
            time.sleep(pause)


def discard(path: Path) -> None:
    """One that is held open is left for a later run."""
    with suppress(OSError):
        path.unlink()


def write_whole(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, never a part."""
    partial = path.with_name(path.name + PARTIAL)
    try:
        partial.write_bytes(content)
        move(partial, path)
    finally:
        discard(partial)


def cache_folder() -> Path:
    home = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(home, "rules-balance")
