"""Where compiled games are kept. Numba notices edits only to a function's own file, so the names are ours."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

from balance.disk import cache_folder, discard, write_whole
from balance.version import ENGINE, digest_of_modules

KEPT_RELEASES, KEPT_FILES = 4, 200
_IN_USE_SECONDS, _LONGEST_WAIT = 3600, 120
_SEAL = hashlib.sha256().digest_size


@cache
def cache_directory(compiler: str) -> Path | None:
    """A writable one for exactly this kit and this compiler."""
    try:
        directory = cache_folder() / f"{digest_of_modules(*ENGINE)}-{compiler}"
        directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
        os.utime(directory)
    except (OSError, RuntimeError):
        return None
    with suppress(OSError):  # another run may be pruning too
        prune(list(directory.parent.iterdir()), KEPT_RELEASES)
        prune(list(directory.rglob("*.nb[ci]")), KEPT_FILES)
        prune(list(directory.glob("*.lock")), 0)
    return directory


def prune(paths: list[Path], kept: int) -> None:
    """Drop the oldest, but none that another run may still be filling."""
    for old in sorted(paths, key=lambda path: -path.stat().st_mtime)[kept:]:
        if time.time() - old.stat().st_mtime > _IN_USE_SECONDS:
            shutil.rmtree(old, ignore_errors=True) if old.is_dir() else old.unlink()


@contextmanager
def one_at_a_time(lock: Path) -> Iterator[None]:
    """So that of several workers that need the same build, one compiles it and the others load it."""
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):  # with no lock, or after too long, each compiles its own
            stack.enter_context(FileLock(lock, timeout=_LONGEST_WAIT))
        yield


def _unsealed(directory: Path, name: str) -> list[Path]:
    """A build's files are pickles, whose readers ignore what follows them. So each ends with its own digest."""
    found = []
    for path in directory.rglob(f"*.{name}-*.nb[ci]"):
        with suppress(OSError):
            content = path.read_bytes()
            found += [path] * (hashlib.sha256(content[:-_SEAL]).digest() != content[-_SEAL:])
    return found


def is_whole(directory: Path, name: str) -> bool:
    return not _unsealed(directory, name)


@contextmanager
def kept_whole(directory: Path, name: str) -> Iterator[None]:
    """Round the loading or compiling of a build. A damaged one is dropped first, since it could crash or play wrongly."""
    with one_at_a_time(directory / f"{name}.lock"):
        for path in _unsealed(directory, name):
            discard(path)
        yield
        for path in _unsealed(directory, name):
            with suppress(OSError):
                content = path.read_bytes()
                write_whole(path, content + hashlib.sha256(content).digest())
