"""Numbers as a reader wants them."""

import math
from collections.abc import Mapping
from decimal import Decimal

from balance.i18n import _, bracketed, listed, ngettext, spelt, written
from balance.report.blocks import Cell
from balance.results.rows import Estimated


def plain_number(number: float) -> str:
    """About three figures, and never a 0 for what is not 0."""
    size = abs(number)
    if 0 < size < 0.01:
        return f"{Decimal(f'{number:.1g}'):f}" if size >= 1e-12 else "0"  # less is the arithmetic's own rounding
    text = f"{number:,.{0 if size >= 100 else 1 if size >= 3 else 2}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float) -> str:
    if -0.0005 < share <= 0:
        return "0%"
    if 0 < share < 0.0005:
        return _("under 0.1%")
    if 0.9995 <= share < 1:
        return _("over 99.9%")
    return "100%" if share == 1 else f"{share:.1%}".replace("-", "−")


def amount(number: float, unit: str, change: bool = False, bare: bool = False) -> str:
    """A `change` has a sign, and in a share it is in percentage points. A `bare` one has no word for its unit."""
    if unit == "share" and not change:
        return percent(number)
    text = f"{100 * abs(number):.1f}" if unit == "share" else plain_number(abs(number))
    sign = "−" if number < 0 else "+" if change else ""
    text = sign + text if text.strip("0.") else "0"
    if bare or unit == "count":
        return text
    return (
        ngettext("{number} point", "{number} points", text, number=text)
        if unit == "share"
        else _("{number} min", number=text)
    )


def estimate_text(row: Estimated, unit: str, change: bool = False) -> str:
    """A row has `value`, `low` and `high`. Where there is no value, it reads as the bounds that are known."""
    if not math.isnan(row.value):
        return amount(row.value, unit, change)
    low, high = (None if math.isnan(end) else amount(end, unit, change) for end in (row.low, row.high))
    if low and high:
        return _("between {low} and {high}", low=low, high=high)
    if change and (row.low > 0 or row.high < 0):
        size = amount(abs(row.low if low else row.high), unit)
        return _("over {amount} more", amount=size) if low else _("over {amount} less", amount=size)
    if low:
        return _("more than {low}", low=low)
    return _("less than {high}", high=high) if high else _("not known")


def interval_text(row: Estimated, unit: str, change: bool = False) -> str:
    if math.isnan(row.value):
        return ""
    low, high = ("?" if math.isnan(end) else amount(end, unit, change, bare=True) for end in (row.low, row.high))
    return "" if low == high else _("{low} to {high}", low=low, high=high)


def with_interval(row: Estimated, unit: str, change: bool = False) -> str:
    text, interval = estimate_text(row, unit, change), interval_text(row, unit, change)
    return bracketed(text, interval) if interval else text


def estimate_cell(row: Estimated, unit: str, change: bool = False) -> Cell:
    number = next((number for number in (row.value, row.low, row.high) if not math.isnan(number)), 0.0)
    return Cell(estimate_text(row, unit, change), interval_text(row, unit, change), number)


def settings(options: Mapping[str, object]) -> str:
    return listed(f"{spelt(name)}: {written(value)}" for name, value in options.items())
