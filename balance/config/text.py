"""Reads a user's file, in whichever encoding it was saved."""

import codecs
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from balance.disk import without_litter
from balance.errors import InputError, quoted
from balance.i18n import Text, _

MAX_SOURCE_BYTES = 1_000_000

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_LEGACY = ("cp950", "big5hkscs", "gb18030", "cp1252")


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


def decode(content: bytes, file: str, familiar: Callable[[str], int], matters: Callable[[str], object]) -> str:
    """Big5 and GB18030 each decode the other's files, so the reading with the most `familiar` words is taken.

    A tie is refused unless the readings agree in what `matters`.
    """
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)]
    if not marked and content[:200].count(0) > 1:
        marked = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    readings = _readings(content, marked[:1] or ["utf-8"]) or ([] if marked else _readings(content, list(_LEGACY)))
    if not readings or "\0" in readings[0]:
        raise InputError(_("This is not a text file in an encoding that is known. Save it as UTF-8."), file=file)
    scores = [familiar(text) for text in readings] if len(readings) > 1 else [0]
    best = [text for text, score in zip(readings, scores, strict=True) if score == max(scores)]
    if any(matters(text) != matters(best[0]) for text in best[1:]):
        raise InputError(
            _("It is unclear whether this file is in Big5, GB18030 or another encoding. Save it as UTF-8."), file=file
        )
    return best[0].lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _readings(content: bytes, encodings: list[str]) -> list[str]:
    readings: dict[str, str] = {}
    for encoding in encodings:
        # The two Big5 tables differ in a few marks, and the Hong Kong one is needed only where the other fails.
        if encoding == "big5hkscs" and "cp950" in readings:
            continue
        with suppress(UnicodeError):
            readings[encoding] = content.decode(encoding)
    return list(readings.values())


def python_source(path: Path) -> str:
    return decode(read_bytes(path, MAX_SOURCE_BYTES), str(path), familiar=lambda text: 0, matters=lambda text: text)
