"""What a config may reach when it is opened through the page: its own folder, and Python only once that is trusted."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from balance.errors import InputError
from balance.i18n import _


class Fence(NamedTuple):
    folder: Path
    trusted: Collection[tuple[str, str]]  # Python files: the path from the folder, and the digest of the text


class NotTrusted(InputError):
    """Its `file` has yet to be allowed to run, with the text that it has now."""

    digest = ""


_fence: ContextVar[Fence | None] = ContextVar("fence", default=None)


@contextmanager
def fenced(fence: Fence) -> Iterator[None]:
    token = _fence.set(fence)
    try:
        yield
    finally:
        _fence.reset(token)


def within(folder: Path, path: Path) -> Path:
    """With links followed."""
    if not (found := path.resolve()).is_relative_to(folder):
        raise InputError(
            _("The page reaches only the files in the config's folder. Move this one there."), file=path.name
        )
    return found


def reachable(path: Path) -> Path:
    if fence := _fence.get():
        within(fence.folder, path)
    return path


def check_trusted(path: Path, source: str) -> None:
    """`source` is the very text that will be run."""
    if fence := _fence.get():
        name = within(fence.folder, path).relative_to(fence.folder).as_posix()
        if (name, digest := hashlib.sha256(source.encode()).hexdigest()) not in fence.trusted:
            error = NotTrusted(
                _("This is Python code, which can do anything on this computer. Run it only if you trust it."),
                file=name,
            )
            error.digest = digest
            raise error
