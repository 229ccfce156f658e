"""The files that the page may change. Every change says which version it was made on, and can be undone."""

import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from balance.config.fence import within
from balance.disk import is_litter, write_whole
from balance.errors import InputError
from balance.i18n import _

EDITABLE = (".yaml", ".yml", ".csv", ".tsv", ".xlsx")
WATCHED = (*EDITABLE, ".xls", ".ods", ".txt", ".xml", ".py")
REPORTS = "reports"
MOST_UNDONE, MOST_WATCHED = 200, 500


class Changed(InputError):
    """Since the page read it."""


class Change(NamedTuple):
    path: Path
    before: bytes
    after: bytes


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Files:
    def __init__(self, config: Path) -> None:
        self.config, self.folder = config.resolve(), config.resolve().parent
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self._writing = threading.Lock()

    def path(self, name: str) -> Path:
        path = within(self.folder, self.folder / name)
        if path.suffix.lower() not in EDITABLE and path != self.config:
            raise InputError(_("The page changes only configs, games without Python, and tables."), file=name)
        return path

    def read(self, name: str) -> bytes:
        return _content(self.path(name))

    def stamp(self) -> str:
        """It changes with any file that the config could name."""
        inner = (path for path in self.folder.glob("[!.]*/*") if path.parent.name != REPORTS)
        paths = [path for each in (self.folder.glob("*"), inner) for path in each if path.suffix.lower() in WATCHED]
        found = (
            (path, path.stat()) for path in sorted(paths)[:MOST_WATCHED] if path.is_file() and not is_litter(path.name)
        )
        return version_of(repr([(path, each.st_mtime_ns, each.st_size) for path, each in found]).encode())

    def change(self, name: str, version: str, changed: Callable[[bytes], bytes]) -> None:
        with self._writing:
            path = self.path(name)
            if version_of(before := _content(path)) != version:
                raise Changed(_("This was changed elsewhere, so your change was not saved."), file=name)
            if (after := changed(before)) != before:
                _write(path, after)
                self.done, self.undone = [*self.done[-MOST_UNDONE:], Change(path, before, after)], []

    def undo(self, is_redo: bool = False) -> None:
        with self._writing:
            source, target = (self.undone, self.done) if is_redo else (self.done, self.undone)
            for path, before, after in source[-1:]:
                if _content(path) != after:
                    source.clear()
                    raise Changed(_("This was changed elsewhere, so it was left as it is."), file=path.name)
                _write(path, before)
                target.append(Change(source.pop().path, after, before))


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _write(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise InputError(_("Nothing can be written here: {reason}.", reason=error.strerror), file=path.name) from None
