"""The output folder. A report replaces the last one whole, and nothing that the product did not write is touched."""

import json
import os
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from balance.disk import write_whole
from balance.errors import InputError
from balance.i18n import _
from balance.results.stored import STORE

FORM = "playtests-form.xlsx"  # ours only while it is blank
_BLANK_FORM = f"{STORE}/blank-form.xlsx"
_LEDGER, _STAGE = "written.json", "stage"
_ALWAYS_WRITTEN = (
    "brief.html",
    "report.md",
    "report.html",
    "rule-sheets.html",
    "manifest.json",
    "summary.csv",
    "comparison.csv",
    "lengths.csv",
    "examples.csv",
)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, _frame: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
        if heard:
            signal.raise_signal(signal.SIGINT)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.store = path, path / STORE
        self._ledger, self.scratch = self.store / _LEDGER, self.store / _STAGE

    def claim(self) -> None:
        """Before any game is played, make sure that a report can go here."""
        try:
            self.refuse_foreign(_ALWAYS_WRITTEN)
            if (
                self.store.exists()
                and not self._ledger.exists()
                and not self.written()
                and any(not entry.name.startswith(_LEDGER) for entry in self.store.iterdir())
            ):
                self.refuse_foreign([STORE])
            self.store.mkdir(parents=True, exist_ok=True)
            if not self._ledger.exists():
                self._record(self.written())
            if not os.access(self.path, os.W_OK):
                raise PermissionError(13, os.strerror(13))
        except OSError as error:
            raise InputError(
                _("The report cannot be written here: {reason}.", reason=error.strerror), file=str(self.path)
            ) from None

    def written(self) -> set[str]:
        """The files here that are the product's. The manifest lists them too, in case the store was deleted."""
        names: set[str] = set()
        for path in (self._ledger, self.path / "manifest.json"):
            with suppress(OSError, ValueError, KeyError, TypeError):
                names |= set(json.loads(path.read_bytes())["balance_files"])
        if not self._form_is_blank():
            names.discard(FORM)
        inside = (name for name in names if isinstance(name, str) and not set(name) & set("\\:"))
        return {
            name for name in inside if not PurePosixPath(name).is_absolute() and ".." not in PurePosixPath(name).parts
        }

    def _form_is_blank(self) -> bool:
        with suppress(OSError):
            return (self.path / FORM).read_bytes() == (self.path / _BLANK_FORM).read_bytes()
        return False

    def refuse_foreign(self, names: Iterable[str]) -> None:
        ours = self.written()
        for name in names:
            if name not in ours and not name.startswith(f"{STORE}/") and os.path.lexists(self.path / name):
                problem = _(
                    "balance did not write this, and will not overwrite it. Move it, or choose another folder with --out."
                )
                raise InputError(problem, file=str(self.path / name))

    def _record(self, names: set[str]) -> None:
        write_whole(self._ledger, json.dumps({"balance_files": sorted(names)}, indent=1).encode())

    @contextmanager
    def scratch_space(self) -> Iterator[None]:
        """What cannot be cleared away, such as a file that another program holds open, is left for the next run."""
        for left in self.store.glob(f"{_STAGE}*"):
            shutil.rmtree(left, ignore_errors=True)
        names = (f"{_STAGE}-{number}" if number else _STAGE for number in count())
        self.scratch = next(self.store / name for name in names if not os.path.lexists(self.store / name))
        self.scratch.mkdir()
        try:
            yield
        finally:
            shutil.rmtree(self.scratch, ignore_errors=True)

    def publish(self, files: Mapping[str, bytes | Path], keep_others: bool = False) -> None:
        """Everything is written aside first, so that a full disk or a failure leaves the last report as it was.

        A file that is given as a path is moved from the scratch space.
        """
        if FORM in files:
            files = {**files, _BLANK_FORM: files[FORM]}
            if os.path.lexists(self.path / FORM) and FORM not in self.written():
                files = {name: content for name, content in files.items() if name != FORM}
        self.refuse_foreign(files)
        before = self.written()
        for name, content in files.items():
            (staged := self.scratch / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            content.replace(staged) if isinstance(content, Path) else staged.write_bytes(content)
        self._record(before | set(files))
        with _uninterrupted():
            self._swap(self.scratch, sorted(before & set(files) if keep_others else before), list(files))
            self._record(before | set(files) if keep_others else set(files))

    def _swap(self, stage: Path, old: list[str], new: list[str]) -> None:
        """If one move fails, as when Excel holds a file open on Windows, the others are undone."""
        moves = [(self.path / name, stage / "old" / name) for name in old if (self.path / name).is_file()]
        moves += [(stage / "new" / name, self.path / name) for name in new]
        done = []
        try:
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.replace(target)
                done.append((source, target))
        except OSError:
            for source, target in reversed(done):
                target.replace(source)
            raise
