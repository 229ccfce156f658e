"""How long a game took, however it was typed or formatted."""

import re

from balance.errors import InputError, quoted
from balance.i18n import N_, _
from balance.kit.sheets import Names, fold
from balance.kit.values import Number, as_number
from balance.play.tallies import MAX_MINUTES

UNITS = Names(
    {
        N_("hours"): ["hour", "hrs", "hr", "h", "小時", "時", "個小時", "鐘頭", "個鐘頭", "個鐘", "小時數", "時數"],
        N_("minutes"): ["minute", "mins", "min", "mn", "m", "分鐘", "分", "分鐘數"],
        N_("seconds"): ["second", "secs", "sec", "s", "秒", "秒鐘", "秒數"],
        "h:mm": ["hh:mm", "h:m", "h:min", "hours:minutes", "時:分", "小時:分鐘", "小時:分"],
        "m:ss": ["mm:ss", "m:s", "min:sec", "min:s", "minutes:seconds", "分:秒", "分鐘:秒"],
        "h:mm:ss": ["hh:mm:ss", "h:m:s", "時:分:秒"],
    }
)
SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
_LENGTH = Number(0.1, MAX_MINUTES)
_DOUBTFUL_HOURS = 3  # a spreadsheet turns a typed 22:30 into 22:30:00
_IN_HOURS = ("hours", "h:mm", "h:mm:ss")
_NUMBER = r"\d+(?:[.,]\d+)?|\.\d+"
_ROUGHLY = re.compile(r"^(?:大?[約约]|大概|[~～〜≈]|about|around|roughly|approx(?:imately|\.)?|ca?\.)\s*|左右$")
_DIGITS = dict(zip("一二三四五六七八九兩两", [*range(1, 10), 2, 2], strict=True))


def clock(seconds: float, shows_seconds: bool) -> str:
    """A spreadsheet takes a typed 2:45 for hours and minutes, whichever was meant, so it is given back as typed."""
    minutes, rest = divmod(round(seconds, 3), 60)
    typed = f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
    return f"{typed}:{rest:06.3f}".removesuffix(".000") if rest or (shows_seconds and minutes < 60) else typed


def unit_in(title: str) -> str | None:
    """The unit that a title has in its brackets, or else ends with, or else mentions in its brackets."""
    name, aside, *_rest = [*re.split(r"[(\[【]", re.sub("(?<=[a-z])(?=[A-Z])", " ", title[:200]), maxsplit=1), ""]
    words, aside_words = (re.findall(r"[^\W\d_]+(?::[^\W\d_]+)*", part) for part in (name, aside))
    endings = [name[at:] for at in range(len(name) - 2)] + [end for end in (name[-2:], name[-1:]) if not end.isascii()]
    candidates = [
        re.sub(r"^in |^單位:|^单位:|[)\]】]", "", aside),
        *words[-1:],
        *(ending for ending in endings if fold(ending) != "时" and fold(ending) not in ("h", "s", "m")),
        *(word for word in aside_words if len(word) > 1),
    ]
    return next(filter(None, map(UNITS.get, candidates)), None)


def minutes_in(cell: str, unit: str | None) -> float:
    """A bare number is in the column's `unit`, or else in minutes."""
    text = _in_digits(_ROUGHLY.sub("", cell.lower()))
    if parts := re.fullmatch(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)", text):
        seconds = _clock_seconds(cell, parts, unit)
    elif re.fullmatch(_NUMBER, text) or as_number(text) is not None:
        if unit and ":" in unit and not re.fullmatch(r"\d+" if unit == "m:ss" else r"[1-9]\d+", text):
            raise _unclear(cell)  # 1.30 or 2 could be hours
        seconds = _amount(text, SECONDS.get(unit or "", 60))
    else:
        seconds = _spelled_seconds(cell, text)
    try:
        return _LENGTH.read(round(seconds / 60, 9))
    except InputError:
        raise _LENGTH.refuse(cell) from None


def _unclear(cell: str) -> InputError:
    return InputError(
        _("It must be a number of minutes, or a time such as 1 h 5 min or 1:05:00, not {value}.", value=quoted(cell))
    )


def _in_digits(text: str) -> str:
    def number(words: re.Match[str]) -> str:
        tens, ten, ones = words[0].rpartition("十")
        return str((10 * _DIGITS.get(tens, 1) if ten else 0) + _DIGITS.get(ones, 0))

    digit = f"[{''.join(_DIGITS)}]"
    text = re.sub(rf"(?<![十\d]|{digit})(?:{digit}?十{digit}?|{digit})(?![十\d]|{digit})", number, text)
    text = re.sub(r"(\d+)[個个]半", r"\1.5", text)
    text = re.sub(r"(\d+)(小時|小时|分)半", r"\1.5\2", text)
    text = re.sub(r"′′|''|\"|”", "s", re.sub(r"^半", "0.5", text))
    return re.sub(r"^pt(?=\d)|\band\b|零|,(?= )", "", re.sub("['′’]", "m", text)).strip()


def _clock_seconds(cell: str, parts: re.Match[str], unit: str | None) -> float:
    middle, last = int(parts[2]), float(parts[3].replace(",", "."))
    if parts[1]:
        hours = int(parts[1])
        if middle > 59:
            raise _unclear(cell)
        is_padded = len(parts[1]) > 1  # as by the spreadsheet
        if last or not hours or unit in _IN_HOURS or not (unit == "m:ss" or is_padded or hours >= _DOUBTFUL_HOURS):
            return 3600 * hours + 60 * middle + last
        if unit == "m:ss" and (is_padded or hours >= _DOUBTFUL_HOURS):
            return 60 * hours + middle
    elif unit in (*_IN_HOURS, "m:ss"):
        return (60 * middle + last) * (1 if unit == "m:ss" else 60)
    raise InputError(
        _(
            'It must be a number or have units, since {value} could be hours and minutes, or minutes and seconds. Write it like "22 min 30 s", or end the column\'s title with (h:mm) or (m:ss).',
            value=quoted(cell),
        )
    )


def _amount(number: str, seconds: int) -> float:
    """1,250 is a thousand and more, or one and a quarter: whichever can be a game's length."""
    readings = {value * seconds for value in map(as_number, (number, number.replace(",", "."))) if value is not None}
    possible = [reading for reading in readings if _LENGTH.low <= reading / 60 <= _LENGTH.high]
    if len(possible) > 1:
        raise InputError(
            _("The comma in {value} could mark thousands or decimals. Write it without a comma.", value=quoted(number))
        )
    return max(possible or readings, default=0)


def _spelled_seconds(cell: str, text: str) -> float:
    """Such as 22 min 30 s. In 1h05, the last number is in the next smaller unit."""
    if not text:
        raise _LENGTH.refuse(cell)
    before, *pieces = re.split(f"({_NUMBER})", text)
    total, previous = 0.0, 60 * 3600
    for number, word in zip(pieces[::2], pieces[1::2], strict=True):
        is_bare = not word.strip()
        size = previous // 60 if is_bare and total else SECONDS.get(UNITS.get(word) or "", 0)
        if not 0 < size < previous or "-" in word:
            raise _unclear(cell)
        total, previous = total + _amount(number, size), size
    if before:
        raise _unclear(cell)
    return total
