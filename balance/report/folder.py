"""The output folder. A report replaces the last one whole, and nothing that the user wrote or edited is lost."""

import filecmp
import os
import re
import shutil
import signal
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from balance import disk
from balance.disk import HeldOpen, move, without_litter
from balance.errors import InputError
from balance.i18n import _
from balance.report import ledger
from balance.results.stored import STORE

FORM = "playtests-form.xlsx"  # ours only while it is blank
_BLANK_FORM = f"{STORE}/blank-form.xlsx"
_STAGE = "stage"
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


def _stands_in_for(name: str) -> str:
    """`summary.csv` for `summary (new).csv`, and for itself."""
    return re.sub(r" \(new(?: \d+)?\)(?=\.\w+$)", "", name)


def _same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return filecmp.cmp(one, other, shallow=False)
    return False


class Folder:
    def __init__(self, path: Path, warn: Callable[[str], None] = warnings.warn) -> None:
        self.path, self.store, self.scratch = path, path / STORE, path / STORE / _STAGE
        self._warn, self._ledger = warn, ledger.Ledger(path)

    def claim(self) -> None:
        """Before any game is played, make sure that a report can go here."""
        try:
            self.refuse_foreign(_ALWAYS_WRITTEN)
            if (
                self.store.exists()
                and not self._ledger.path.exists()
                and not self.written()
                and any(not entry.name.startswith(ledger.NAME) for entry in without_litter(self.store.iterdir()))
            ):
                self.refuse_foreign([STORE])
            self.store.mkdir(parents=True, exist_ok=True)
            if not self._ledger.path.exists():
                self._ledger.write(self._ledger.read())
            if not os.access(self.path, os.W_OK):
                raise PermissionError(13, os.strerror(13))
        except OSError as error:
            raise InputError(
                _("The report cannot be written here: {reason}.", reason=error.strerror), file=str(self.path)
            ) from None

    def written(self) -> set[str]:
        """The files here that are the product's."""
        return set(self._ours())

    def _ours(self) -> ledger.Entries:
        return {name: known for name, known in self._ledger.read().items() if name != FORM or self._form_is_blank()}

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
        before, digests = self._ours(), {}
        for name, content in files.items():
            (staged := self.scratch / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            move(content, staged) if isinstance(content, Path) else staged.write_bytes(content)
            digests[name] = [ledger.digest_of(staged)]
        either = before | {name: [*before.get(name, ()), *digests[name]] for name in files}
        self._ledger.write(either)
        old = {name for name in before if not keep_others or _stands_in_for(name) in files}
        edited = self._ledger.edited({name: either[name] for name in old})
        aside = {name: self._free_name(name, "edited") for name in edited if name in files}
        old -= edited - set(aside)
        with _uninterrupted():
            held, places = self._swap(sorted(old), aside, digests, either)
            kept = {name: before[name] for name in before if name not in old or name in held}
            self._ledger.write(kept | {place: digests[name] for name, place in places.items()})
        for name in sorted(edited - set(held)):
            self._warn(
                _(
                    "You have edited {path}, so yours is kept as {other}.",
                    path=str(self.path / name),
                    other=PurePosixPath(aside[name]).name,
                )
                if name in aside
                else _("You have edited {path}, so it is kept. It is not of this run.", path=str(self.path / name))
            )
        for name in held:
            path = str(self.path / name)
            if name not in places:
                self._warn(_("{path} is open in another program, so it is still the last run's.", path=path))
            elif places[name] != name:
                self._warn(
                    _(
                        "{path} is open in another program, so it is still the last run's. The new one is {other}.",
                        path=path,
                        other=PurePosixPath(places[name]).name,
                    )
                )

    def _swap(
        self, old: list[str], aside: Mapping[str, str], new: ledger.Entries, ours: ledger.Entries
    ) -> tuple[list[str], dict[str, str]]:
        """The old files that another program holds, and where each new one is. Any other failure undoes every move."""
        done: list[tuple[Path, Path]] = []
        places: dict[str, str] = {}
        held, pauses = [], iter(disk.PAUSES)

        def shift(source: Path, target: Path, pauses: Iterator[float] | None = None) -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            move(source, target, pauses)
            done.append((source, target))

        try:
            for name in (name for name in old if (self.path / name).is_file()):
                try:
                    shift(
                        self.path / name,
                        self.path / aside[name] if name in aside else self.scratch / "old" / name,
                        pauses,
                    )
                except HeldOpen:
                    held.append(name)
            for name in new:
                staged = self.scratch / "new" / name
                if name not in held:
                    shift(staged, self.path / places.setdefault(name, name))
                elif _same(staged, self.path / name):
                    places[name] = name
                elif name != FORM:  # a second form might be filled in, and the next run would clear it away
                    places[name] = self._free_name(name, "new")
                    self._ledger.write(ours | {place: new[own] for own, place in places.items() if place != own})
                    shift(staged, self.path / places[name])
        except OSError:
            for source, target in reversed(done):
                move(target, source)
            raise
        return held, places

    def _free_name(self, name: str, word: str) -> str:
        path = PurePosixPath(name)
        marks = (f"{word} {number}" if number > 1 else word for number in count(1))
        names = (str(path.with_stem(f"{path.stem} ({mark})")) for mark in marks)
        return next(other for other in names if not os.path.lexists(self.path / other))
