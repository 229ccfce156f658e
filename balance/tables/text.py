"""Reads a user's file, in whichever encoding it was saved."""

import re
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from balance.disk import without_litter
from balance.errors import InputError, quoted
from balance.i18n import Text, _

MAX_SOURCE_BYTES = 1_000_000

_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "big5hkscs",
    "gb18030",
    "cp1252",
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x0c\x0e-\x1f]")  # as in UTF-16, or in what is not text
_PLAIN_RUN = re.compile(rb"([\t-~]{2})[\t-~]{12,}([\t-~])")  # it tells nothing, and would drown a few Chinese names


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if not path.exists():
            raise InputError(_missing(path), file=str(path))
        if not path.is_file():
            raise InputError(_("This is a folder or a device, not a file."), file=str(path))
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(_("The file cannot be read: {reason}.", reason=reason), file=str(path)) from None
    if len(content) > limit:
        raise InputError(_("The file is larger than the limit of {size} kB.", size=limit // 1000), file=str(path))
    return content


def _missing(path: Path) -> Text:
    beside = (
        [other.name for other in without_litter(islice(path.parent.iterdir(), 1000))] if path.parent.is_dir() else []
    )
    if nearest := get_close_matches(path.name, beside, n=1, cutoff=0.7):
        return _("There is no such file. Did you mean {nearest}?", nearest=quoted(nearest[0]))
    return _("There is no such file.")


def _encoding(content: bytes) -> str | None:
    with suppress(UnicodeError):
        if not _CONTROL.search(content.decode()):
            return "utf-8"
    import chardet  # slow to import and to start

    telling = _PLAIN_RUN.sub(rb"\1 \2", content)
    found = chardet.detect(
        telling, max_bytes=len(content) + 1, compat_names=False, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    return found["encoding"]


def decode(content: bytes, file: str) -> str:
    try:
        text = content.decode(_encoding(content) or "")
    except (LookupError, UnicodeError):
        raise InputError(
            _("This is not a text file in an encoding that is known. Save it as UTF-8."), file=file
        ) from None
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def encode_like(before: bytes, text: str) -> bytes:
    """With the line ends and the byte order mark that the file had. An encoding that lacks characters gives way to UTF-8."""
    marked = (name for name in ("utf-8", "utf-16-le", "utf-16-be") if before.startswith("\ufeff".encode(name)))
    encoding = next(marked, "")
    text = text.replace("\n", "\r\n") if "\r\n".encode(encoding or "utf-8") in before else text
    return ("\ufeff" + text).encode(encoding) if encoding else text.encode()


def read_text(path: Path, limit: int = MAX_SOURCE_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))
