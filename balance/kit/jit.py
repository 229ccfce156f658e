"""Compilation with Numba, and its disk cache."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from balance.version import source_digest

F = TypeVar("F", bound=Callable[..., Any])

KEPT_CACHES = 4
_IN_USE_SECONDS = 3600
_HELPER = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Let compiled code call this function, inlined. Called from Python, it stays plain Python."""
    return cast(F, register_jitable(forceinline=True, **_HELPER)(function))


def subroutine(function: F) -> F:
    """A kernel that is large or seldom run, so that the compiler need not copy it into every caller."""
    return cast(F, register_jitable(**_HELPER)(function))


def checked(function: F) -> F:
    """A subroutine that raises as Python does on a bad index or a division by zero."""
    return cast(F, register_jitable(boundscheck=True)(function))


def inline(function: F) -> F:
    """A kernel that only calls others. It is pasted in before compilation, which saves optimising them again."""
    # Marked as `njit(inline="always")` would be. Otherwise Numba also compiles it alone, with all that it calls.
    vars(function).update(targetoptions={"inline": "always"}, py_func=function)
    return kernel(function)


def _enter(states: Any, traces: Any, seed: int, first: int, rows: Any) -> Any:
    return LOOP(states, traces, seed, first, rows)  # type: ignore[name-defined]  # noqa: F821


def entry_point(loop: F, name: str, cached: bool) -> F:
    """Compile a loop for Python to call, with the GIL released.

    Numba cannot cache a closure over functions, so the loop is bound as a global of a function with its own name.
    """
    function = FunctionType(_enter.__code__, {"LOOP": loop, "__name__": __name__}, name)
    function.__qualname__ = name
    directory = cache_directory() if cached else None
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(directory or "")
    try:
        return cast(F, numba.njit(cache=directory is not None, nogil=True, no_cfunc_wrapper=True)(function))
    finally:
        numba.config.CACHE_DIR = previous


def is_cached(name: str) -> bool:
    directory = cache_directory()
    return directory is not None and any(directory.rglob(f"*.{name}-*.nbc"))


@cache
def cache_directory() -> Path | None:
    """A writable directory for exactly this source, since Numba notices edits only to a function's own file."""
    try:
        home = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        checked = "-checked" if numba.config.BOUNDSCHECK else ""
        directory = Path(
            home, "rules-balance", f"{source_digest()}-{numba.__version__}-O{int(numba.config.OPT)}{checked}"
        )
        directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
        os.utime(directory)
        prune(directory.parent)
    except (OSError, RuntimeError):
        return None
    return directory


def prune(root: Path) -> None:
    """Drop the caches of old sources, but none that another run may still be filling."""
    newest_first = sorted(root.iterdir(), key=lambda path: -path.stat().st_mtime)
    for old in newest_first[KEPT_CACHES:]:
        if time.time() - old.stat().st_mtime > _IN_USE_SECONDS:
            shutil.rmtree(old, ignore_errors=True)
