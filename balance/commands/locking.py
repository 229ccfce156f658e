"""Having an output folder to oneself."""

import errno
import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from balance.disk import HeldOpen, write_whole
from balance.errors import BalanceError, InputError
from balance.i18n import _
from balance.progress import Listener
from balance.report.folder import Folder
from balance.results.stored import FORMAT, refuse_newer
from balance.version import FORMAT_VERSION

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


@contextmanager
def _locked(folder: Folder, listener: Listener) -> Iterator[None]:
    """Always by the system's own lock: a marker file would outlast a run that is killed."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder.store / "lock", timeout=0, fallback_to_soft=False))
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            name = hashlib.sha256(os.fsencode(os.path.normcase(folder.path.resolve()))).hexdigest()[:16]
            stack.enter_context(FileLock(Path(tempfile.gettempdir(), f"rules-balance-{name}.lock"), timeout=0))
            listener.note(
                _(
                    "This drive has no file locks. Let nobody else run into {path} until this run ends.",
                    path=str(folder.path),
                )
            )
        yield


@contextmanager
def open_folder(path: Path, listener: Listener | None = None) -> Iterator[Folder]:
    """This process has the folder to itself. The system frees the lock however the process ends."""
    refuse_newer(path)
    listener = listener or Listener()
    folder = Folder(path, listener.warn)
    folder.claim()
    try:
        with _locked(folder, listener):
            with suppress(HeldOpen):  # then it is there already, and is not a newer one
                write_whole(path / FORMAT, json.dumps({"format_version": FORMAT_VERSION}).encode())
            with folder.scratch_space():
                yield folder
    except Timeout:
        problem = _("Another run is using this folder. Wait for it, or give balance run another with --out.")
        raise InputError(problem, file=str(path)) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        problem = _(
            "{path} cannot be written: {reason}. The last report is untouched, and the same command goes on from here.",
            path=str(error.filename or path),
            reason=error.strerror,
        )
        raise BalanceError(problem) from None
