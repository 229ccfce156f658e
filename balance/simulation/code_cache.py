"""Where compiled games are kept. Numba notices edits only to a function's own file, so the names are ours."""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from balance.version import digest_of_packages

KEPT_RELEASES, KEPT_FILES = 4, 200
_IN_USE_SECONDS = 3600


@cache
def cache_directory(compiler: str) -> Path | None:
    """A writable one for exactly this kit and this compiler."""
    try:
        home = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        directory = Path(
            home, "rules-balance", f"{digest_of_packages('kit', 'house_rules/running', 'simulation')}-{compiler}"
        )
        directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
        os.utime(directory)
    except (OSError, RuntimeError):
        return None
    with suppress(OSError):  # another run may be pruning too
        prune(list(directory.parent.iterdir()), KEPT_RELEASES)
        prune(list(directory.rglob("*.nb[ci]")), KEPT_FILES)
    return directory


def prune(paths: list[Path], kept: int) -> None:
    """Drop the oldest, but none that another run may still be filling."""
    for old in sorted(paths, key=lambda path: -path.stat().st_mtime)[kept:]:
        if time.time() - old.stat().st_mtime > _IN_USE_SECONDS:
            shutil.rmtree(old, ignore_errors=True) if old.is_dir() else old.unlink()
