"""Plays millions of board games to show what a house rule changes."""

from importlib import import_module
from typing import TYPE_CHECKING

from balance.errors import BalanceError, InputError
from balance.version import VERSION as __version__

if TYPE_CHECKING:
    from balance.api.redrawing import redraw
    from balance.api.replaying import replay
    from balance.api.running import run
    from balance.results import Results
    from balance.results.stored import load_results

__all__ = ["BalanceError", "InputError", "Results", "__version__", "load_results", "redraw", "replay", "run"]

_HOMES = {
    "run": "api.running",
    "replay": "api.replaying",
    "load_results": "results.stored",
    "redraw": "api.redrawing",
    "Results": "results",
}


def __getattr__(name: str) -> object:
    """The rest is imported when first used, so that `balance --help` is quick."""
    if name not in _HOMES:
        raise AttributeError(f"module 'balance' has no attribute {name!r}")
    return getattr(import_module(f"balance.{_HOMES[name]}"), name)
