"""The files that the page may change. Every change says which version it was made on, and can be undone."""

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from balance.commands.saving import Changed, Saving, changed_elsewhere, version_of
from balance.config.fence import within
from balance.disk import PARTIAL, HeldOpen, discard, is_litter, write_whole
from balance.errors import InputError
from balance.i18n import _
from balance.tables.sheets import MAX_BYTES
from balance.tables.text import read_bytes

EDITABLE = (".yaml", ".yml", ".csv", ".tsv", ".xlsx")
WATCHED = (*EDITABLE, ".xls", ".ods", ".txt", ".xml", ".py")
REPORTS = "reports"
MOST_UNDONE, MOST_WATCHED = 200, 500


class Change(NamedTuple):
    path: Path
    before: bytes | None  # if there was no such file
    after: bytes | None


class Files:
    def __init__(self, config: Path) -> None:
        self.config, self.folder = config.resolve(), config.resolve().parent
        self.done: list[list[Change]] = []
        self.undone: list[list[Change]] = []
        self._writing = threading.RLock()

    def path(self, name: str) -> Path:
        if "\0" in name:
            raise InputError(_("There is no such file."))
        path = within(self.folder, self.folder / name)
        if path.suffix.lower() not in EDITABLE and path != self.config:
            raise InputError(_("The page changes only configs, games without Python, and tables."), file=name)
        return path

    def read(self, name: str) -> bytes:
        return _content(self.path(name)) or b""

    def stamp(self) -> str:
        """It changes with any file that the config could name."""
        inner = (path for path in self.folder.glob("[!.]*/*") if path.parent.name != REPORTS)
        paths = [path for each in (self.folder.glob("*"), inner) for path in each if path.suffix.lower() in WATCHED]
        found = []
        for path in sorted(path for path in paths if not is_litter(path.name))[:MOST_WATCHED]:
            with suppress(OSError):  # Excel takes a file away while it saves it
                found.append((path, (facts := path.stat()).st_mtime_ns, facts.st_size, facts.st_ino))
        return version_of(repr(found).encode())

    def change(self, name: str, version: str, changed: Callable[[bytes], bytes]) -> None:
        with self._writing:
            if version_of(before := self.read(name)) != version:
                raise changed_elsewhere(name)
            self.save([Saving(name, version, changed(before))])

    def save(self, savings: Iterable[Saving]) -> None:
        """All or none, as one step to undo."""
        with self._writing:
            step = []
            for name, version, after in savings:
                if version_of((before := _content(path := self.path(name))) or b"") != version:
                    raise changed_elsewhere(name)
                step += [Change(path, before, after)] if after != before else []
            if step:
                _make(step)
                self.done, self.undone = [*self.done[-MOST_UNDONE:], step], []

    def undo(self, is_redo: bool = False) -> None:
        with self._writing:
            source, target = (self.undone, self.done) if is_redo else (self.done, self.undone)
            if not source:
                return
            for path, _before, after in source[-1]:
                if _content(within(self.folder, path)) != after:
                    source.clear()
                    raise Changed(_("This was changed elsewhere, so it was left as it is."), file=path.name)
            _make(step := [Change(path, after, before) for path, before, after in reversed(source[-1])])
            source.pop()
            target.append(step)


def _content(path: Path) -> bytes | None:
    return read_bytes(path, MAX_BYTES) if os.path.lexists(path) else None


def _make(step: list[Change]) -> None:
    for done, change in enumerate(step):
        try:
            _write(change.path, change.after)
        except OSError as error:
            for path, before, _after in step[:done]:
                _write(path, before)
            problem = _("Nothing can be written here: {reason}.", reason=error.strerror)
            if isinstance(error, HeldOpen):
                problem = _("Another program, such as Excel, has this file open. Close it there, and try again.")
            raise InputError(problem, file=change.path.name) from None


def _write(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink()
    else:
        discard(path.with_name(path.name + PARTIAL))  # it could be a link to anywhere
        write_whole(path, content)
