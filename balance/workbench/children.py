"""A process that stays warm and answers the page, one thing at a time. The server itself runs no game."""

import multiprocessing
import os
import pkgutil
import signal
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from balance.config.fence import Fence, NotTrusted, fenced
from balance.errors import BalanceError, InputError
from balance.i18n import _, speaking
from balance.progress import Listener

Json = dict[str, Any]
GRACE_SECONDS = 1.0  # for work that is stopped to end by itself


class Request(NamedTuple):
    function: str
    config: Path
    language: str
    fence: Fence
    arguments: Mapping[str, Any]


@dataclass
class Work:
    """As the page sees it."""

    number: int
    name: str
    planned: int = 0
    played: int = 0
    notes: list[str] = field(default_factory=list)
    result: Any = None  # the latest
    results: int = 0
    error: Json | None = None
    is_over: bool = False
    was_stopped: bool = False


def as_json(error: BalanceError) -> Json:
    found: Json = {"message": str(error), "needs_trust": isinstance(error, NotTrusted)}
    if isinstance(error, InputError):
        found |= {"problem": str(error.problem), "key": error.key, "file": error.file, "line": error.line}
    if isinstance(error, NotTrusted):
        found["digest"] = error.digest
    return found


class _Superseded(BaseException):
    """No handler of a game's faults may take it for one."""


class _Telling(Listener):
    def __init__(self, pipe: Connection, number: int, wanted: Any) -> None:
        self.pipe, self.number, self.wanted = pipe, number, wanted

    def tell(self, kind: str, value: object) -> None:
        if self.wanted.value != self.number:
            raise _Superseded
        self.pipe.send((self.number, kind, value))

    def planned(self, games: int) -> None:
        self.tell("planned", games)

    def played(self, games: int) -> None:
        self.tell("played", games)

    def note(self, message: str) -> None:
        self.tell("note", str(message))


def _answer(request: Request, listener: _Telling) -> None:
    with fenced(request.fence), speaking(request.language):
        try:
            listener.planned(0)
            found = pkgutil.resolve_name(request.function)(request.config, listener, **request.arguments)
            for result in found if isinstance(found, Iterator) else [found]:
                listener.tell("result", result)
        except BalanceError as error:
            listener.tell("error", as_json(error))
        except Exception as error:
            traceback.print_exc()
            listener.tell("error", {"message": str(_("balance itself failed: {reason}", reason=repr(error)))})


def _leave_with_the_server() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


def _serve(pipe: Connection, wanted: Any, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    os.chdir(folder)
    import balance.commands.running  # noqa: F401  so that the first answer does not wait for it

    with suppress(EOFError, OSError):
        while True:
            number, request = pipe.recv()
            with suppress(_Superseded):
                _answer(request, _Telling(pipe, number, wanted))
            pipe.send((number, "over", None))


class Child:
    """New work cancels the old. Compiling cannot be cancelled, and is worth finishing; only `stop` ends it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.work = folder, Work(0, "", is_over=True)
        self._changed, self._last_over = threading.Condition(), 0
        self._begin()

    def _begin(self) -> None:
        os.environ["PYTHONSAFEPATH"] = "1"  # or a new Python would import a signal.py that lay in the current folder
        context = multiprocessing.get_context("spawn")
        self._wanted, (self._pipe, theirs) = context.Value("q", 0, lock=False), context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._wanted, self.folder))
        self._process.start()
        theirs.close()
        threading.Thread(target=self._listen, args=(self._pipe,), daemon=True).start()

    def _listen(self, pipe: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._note(*pipe.recv())
        with self._changed:
            if pipe is self._pipe and not self.work.is_over:
                self.work.is_over, self.work.error = True, {"message": str(_("The games stopped without a word."))}
            self._changed.notify_all()

    def _note(self, number: int, kind: str, value: Any) -> None:
        with self._changed:
            work = self.work if self.work.number == number else Work(number, "")
            if kind in ("planned", "played"):
                setattr(work, kind, getattr(work, kind) + value)
            elif kind == "note":
                work.notes = [*(note for note in work.notes if note != value), value]
            elif kind == "result":
                work.result, work.results = value, work.results + 1
            elif kind == "error":
                work.error = value
            else:
                work.is_over, self._last_over = True, number
            self._changed.notify_all()

    def start(self, name: str, request: Request) -> Work:
        with self._changed:
            if not self._process.is_alive():
                self._begin()
            self.work.was_stopped, self.work.is_over = not self.work.is_over, True
            self.work = work = Work(self.work.number + 1, name)
            self._wanted.value, pipe = work.number, self._pipe
            self._changed.notify_all()
        pipe.send((work.number, request))
        return work

    def wait(self, work: Work, seconds: float, results: int | None = None) -> Work:
        """Until it is over, or has more than so many results."""
        with self._changed:
            self._changed.wait_for(lambda: work.is_over or (results is not None and work.results > results), seconds)
        return work

    def stop(self) -> None:
        with self._changed:
            work, self._wanted.value = self.work, 0
            work.was_stopped, work.is_over = work.was_stopped or not work.is_over, True
            has_ended = self._changed.wait_for(lambda: self._last_over >= work.number, GRACE_SECONDS)
            if not has_ended and work is self.work:
                self.close()
                self._begin()
                self._last_over = work.number

    def close(self) -> None:
        self._process.kill()
        self._process.join()
