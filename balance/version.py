"""Which release this is, and exactly which source."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

VERSION = "1.0.0"
FORMAT_VERSION = 2  # of a stored run
ENGINE = ("balance.play.batches", "balance.kit")  # what plays any game, and what a user's game is made of

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r"^ *from (balance[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


@cache
def source_digest() -> str:
    """A fingerprint of all the code that plays games, the same under any line endings."""
    return digest_of_modules(*ENGINE, "balance.games")


@cache
def digest_of_modules(*names: str) -> str:
    """Of these modules and packages, and of all of ours that they import."""
    sources = sources_of(names)
    return hashlib.sha256("".join(sources[name] for name in sorted(sources)).encode()).hexdigest()[:16]


def sources_of(names: Iterable[str]) -> dict[str, str]:
    """A module that is not there is an error, so that no move leaves a key behind."""
    sources, waiting = dict[str, str](), [module for name in names for module in _modules_in(name)]
    while waiting:
        if (name := waiting.pop()) in sources or name == "balance":
            continue
        sources[name] = _file_of(name).read_text("utf-8")
        waiting.append(name.rpartition(".")[0])
        for module, imported in _IMPORT.findall(sources[name]):
            waiting.append(module)
            if _file_of(module).name == "__init__.py":
                inner = (f"{module}.{each}" for each in re.findall(r"\w+", imported))
                waiting += [each for each in inner if _file_of(each).exists()]
    return sources


def _modules_in(name: str) -> list[str]:
    files = _file_of(name).parent.rglob("[!._]*.py") if _file_of(name).name == "__init__.py" else ()
    return [name, *(".".join(("balance", *file.relative_to(_PACKAGE).with_suffix("").parts)) for file in files)]


def _file_of(module: str) -> Path:
    path = _PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def release() -> str:
    """Two machines play the same games if this is the same on both."""
    return f"{VERSION} ({source_digest()})"
