"""How the command behaves as a process: Ctrl-C, consoles and exit statuses."""

import atexit
import gc
import io
import os
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from balance.errors import BalanceError, InputError
from balance.i18n import _, speaking

if TYPE_CHECKING:
    from balance.config.document import Document

FAILED, BAD_INPUT, GOAL_NOT_MET, INTERRUPTED = 1, 2, 3, 130


def _unbuffered_stderr() -> io.TextIOWrapper:
    """The buffer may be in mid-write, and bytes sent to the descriptor would miss a Windows console's code page."""
    stderr = cast(io.TextIOWrapper, sys.__stderr__)
    return io.TextIOWrapper(
        getattr(stderr.buffer, "raw", stderr.buffer), stderr.encoding, "replace", write_through=True
    )


def exit_on_interrupt() -> None:
    """Leave at once. An exception could be swallowed by an import or the compiler, and would wait for the workers."""

    def leave(_signal: int, _frame: object) -> None:
        with suppress(Exception):
            stream = _unbuffered_stderr()
            stream.write("\n" * stream.isatty() + _("Interrupted. The last report is untouched.") + "\n")
            if rich := sys.modules.get("rich.console"):  # it hid the cursor, and knows each console's way to show it
                rich.Console(file=stream).show_cursor()
        os._exit(INTERRUPTED)

    signal.signal(signal.SIGINT, leave)


def forgive_encodings() -> None:
    """A console that cannot show a character shows a question mark. A file can hold any, whatever the code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
            with suppress(OSError):
                if stat.S_ISREG(os.fstat(stream.fileno()).st_mode) and "PYTHONIOENCODING" not in os.environ:
                    stream.reconfigure(encoding="utf-8", errors="replace")


def arguments() -> list[str]:
    """Left to itself on Windows, Click would expand `*` and `%NAME%` even in a quoted name. Only `~/` is wanted."""
    return [os.path.expanduser(word) if word[:2] in ("~/", "~\\") else word for word in sys.argv[1:]]  # noqa: PTH111


def collect_seldom() -> None:
    """Most objects come from imports and live to the end. Walking them for garbage took a fifth of a small run."""
    gc.set_threshold(500_000, 4, 10)
    atexit.register(gc.freeze)


def start_no_idle_threads() -> None:
    """NumPy and SciPy would each start threads for large matrices, which a run lacks, and they spin as they wait."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def as_a_command(lang: str | None, config: Path | None = None) -> Iterator["Document"]:
    """A command has its config parsed, speaks the language that is asked for, and its errors end as messages."""
    from balance.commands.loading import document_and_language

    try:
        document, language = document_and_language(config or {}, lang)
        with speaking(language):
            yield document
    except BalanceError as error:
        printable = "".join(c if c.isprintable() or c in "\n\u3000" else "?" for c in str(error))
        sys.stdout.flush()
        with speaking(error.language):
            print(_("Error: {problem}", problem=printable), file=sys.stderr)
        raise SystemExit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None
