"""Stops a function of a user's game that does not return."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType

from balance.loading.game_file import GameFile, frames_from

PATIENCE, LOADING_PATIENCE = 20, 120  # seconds, unless the file sets PATIENCE
_TICK = 0.25  # ticks are counted, so that a computer's sleep is not


class Overdue(BaseException):
    """Not an Exception, which the game's own code might catch."""


@dataclass
class Watch:
    file: GameFile
    frames: list[FrameType] = field(default_factory=list)  # the calls that have lasted, outermost first
    seconds: float = 0
    line: tuple[str, int] | None = None  # where it was stopped

    def is_overdue(self, innermost: FrameType | None) -> bool:
        frames = [frame for frame in frames_from(innermost) if frame.f_code.co_filename in self.file.sources][::-1]
        lasted = [frame for frame, before in zip(frames, self.frames, strict=False) if frame is before]
        self.frames, self.seconds = (lasted, self.seconds + _TICK) if lasted else (frames, 0)
        usual = LOADING_PATIENCE if lasted and lasted[0].f_code.co_name == "<module>" else PATIENCE
        patience = getattr(self.file.module, "PATIENCE", None)
        if not lasted or self.seconds < (patience if isinstance(patience, int | float) else usual):
            return False
        self.line = lasted[-1].f_code.co_filename, lasted[-1].f_lineno
        return True


_watches: dict[int, Watch] = {}
_lock, _started = threading.Lock(), threading.Event()


@contextmanager
def watched(file: GameFile) -> Iterator[Watch]:
    thread = threading.get_ident()
    with _lock:
        outer, _watches[thread] = _watches.get(thread), Watch(file)
        if not _started.is_set():
            _started.set()
            threading.Thread(target=_keep_watch, daemon=True).start()
    try:
        yield _watches[thread]
    finally:
        with _lock:
            _watches.pop(thread) if outer is None else _watches.update({thread: outer})


def _keep_watch() -> None:
    while True:
        time.sleep(_TICK)
        with _lock:
            for thread, watch in _watches.items():
                if watch.is_overdue(sys._current_frames().get(thread)):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Overdue))
