"""Having an output folder to oneself."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from balance.disk import write_whole
from balance.errors import BalanceError, InputError
from balance.i18n import _
from balance.report.folder import Folder
from balance.results.stored import FORMAT, refuse_newer
from balance.version import FORMAT_VERSION


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    """This process has the folder to itself. The system frees the lock however the process ends."""
    refuse_newer(path)
    folder = Folder(path)
    folder.claim()
    try:
        with FileLock(folder.store / "lock", timeout=0):
            write_whole(path / FORMAT, json.dumps({"format_version": FORMAT_VERSION}).encode())
            with folder.scratch_space():
                yield folder
    except Timeout:
        raise InputError(
            _("Another run is using this folder. Wait for it, or choose another with --out."), file=str(path)
        ) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        problem = _(
            "{path} cannot be written: {reason}. The last report is untouched, and the same command goes on from here.",
            path=str(error.filename or path),
            reason=error.strerror,
        )
        raise BalanceError(problem) from None
