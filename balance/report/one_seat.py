"""In words: what one seat gets, and what it gains by playing otherwise than the rest."""

from balance.i18n import _, bracketed, listed
from balance.report.blocks import Cell
from balance.report.numbers import estimate_cell, estimate_text
from balance.report.view import View
from balance.results.rows import Estimated


def result_unit(view: View) -> str:
    return "count" if view.info.has_payoffs else "share"


def gain_cell(view: View, gain: Estimated) -> Cell:
    return estimate_cell(gain, result_unit(view), change=True)


def gain_text(view: View, gain: Estimated) -> str:
    return estimate_text(gain, result_unit(view), change=True)


def with_gain(view: View, name: str, gain: Estimated) -> str:
    return bracketed(name, gain_text(view, gain))


def first_few(names: list[str], most: int) -> str:
    first, rest = listed(names[:most]), names[most:]
    return _("{names} and {count} more", names=first, count=len(rest)) if rest else first
