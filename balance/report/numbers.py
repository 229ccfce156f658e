"""Numbers as a reader wants them."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING

from balance.i18n import _, bracketed, listed, ngettext, spelt, spelt_value
from balance.report.blocks import Cell

if TYPE_CHECKING:  # so that the process which draws needs no pandas
    from balance.results.rows import Estimated

MOST_DECIMALS = 8


def _decimals(size: float) -> int:
    return 0 if size >= 100 else 1 if size >= 3 else 2


def plain_number(number: float) -> str:
    """About three figures, and never a 0 for what is not 0."""
    size = abs(number)
    if 0 < size < 0.01:
        return f"{Decimal(f'{number:.1g}'):f}" if size >= 1e-12 else "0"  # less is the arithmetic's own rounding
    text = f"{number:,.{_decimals(size)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float) -> str:
    if -0.0005 < share <= 0:
        return "0%"
    if 0 < share < 0.0005:
        return _("under 0.1%")
    if 0.9995 <= share < 1:
        return _("over 99.9%")
    return "100%" if share == 1 else f"{share:.1%}".replace("-", "−")


def _finer(number: float, unit: str, bounds: Sequence[float]) -> str:
    """Its size with more decimals, if the usual ones would round it on to a bound, off one or past one."""
    scale = 100 if unit == "share" else 1
    exact, *ends = (round(scale * each, MOST_DECIMALS) for each in (number, *bounds))

    def is_true(shown: float) -> bool:
        return all((shown < end, shown > end) == (exact < end, exact > end) for end in ends)

    usual = 1 if unit == "share" else _decimals(abs(number))
    needed = next((at for at in range(usual, MOST_DECIMALS) if is_true(round(scale * number, at))), MOST_DECIMALS)
    return "" if needed == usual or math.isnan(number) else f"{abs(scale * number):,.{needed}f}"


def amount(number: float, unit: str, change: bool = False, bare: bool = False, bounds: Sequence[float] = ()) -> str:
    """A `change` has a sign, and in a share it is in percentage points. A `bare` one has no word for its unit.

    It reads on its true side of a goal's `bounds`: against 90%, 89.96% is not 90.0%.
    """
    finer = "" if change else _finer(number, unit, bounds)
    if unit == "share" and not change:
        return f"{'−' * (number < 0)}{finer}%" if finer else percent(number)
    text = finer or (f"{100 * abs(number):.1f}" if unit == "share" else plain_number(abs(number)))
    sign = "−" if number < 0 else "+" if change else ""
    text = sign + text if text.strip("0.") else "0"
    if bare or unit == "count":
        return text
    return (
        ngettext("{number} point", "{number} points", text, number=text)
        if unit == "share"
        else _("{number} min", number=text)
    )


def estimate_text(row: "Estimated", unit: str, change: bool = False) -> str:
    """A row has `value`, `low` and `high`. Where there is no value, it reads as the bounds that are known."""
    text = partial(amount, unit=unit, change=change, bounds=(row.min, row.max))
    if not math.isnan(row.value):
        return text(row.value)
    low, high = (None if math.isnan(end) else text(end) for end in (row.low, row.high))
    if low and high:
        return _("between {low} and {high}", low=low, high=high)
    if change and (row.low > 0 or row.high < 0):
        size = amount(abs(row.low if low else row.high), unit)
        return _("over {amount} more", amount=size) if low else _("over {amount} less", amount=size)
    if low:
        return _("more than {low}", low=low)
    return _("less than {high}", high=high) if high else _("not known")


def interval_text(row: "Estimated", unit: str, change: bool = False) -> str:
    if math.isnan(row.value):
        return ""
    text = partial(amount, unit=unit, change=change, bare=True, bounds=(row.min, row.max))
    low, high = ("?" if math.isnan(end) else text(end) for end in (row.low, row.high))
    return "" if low == high else _("{low} to {high}", low=low, high=high)


def with_interval(row: "Estimated", unit: str, change: bool = False) -> str:
    text, interval = estimate_text(row, unit, change), interval_text(row, unit, change)
    return bracketed(text, interval) if interval else text


def estimate_cell(row: "Estimated", unit: str, change: bool = False) -> Cell:
    number = next((number for number in (row.value, row.low, row.high) if not math.isnan(number)), 0.0)
    return Cell(estimate_text(row, unit, change), interval_text(row, unit, change), number)


def settings(options: Mapping[str, object]) -> str:
    """As they are typed in a config."""
    return listed(f"{spelt(name)}: {spelt_value(value)}" for name, value in options.items())
