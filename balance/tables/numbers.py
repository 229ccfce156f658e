"""Numbers as each country writes them. The rest of a table tells whether 2.000 is two or two thousand, or else we ask."""

import re
from collections.abc import Iterable

from balance.errors import InputError, quoted
from balance.i18n import _
from balance.tables.pages import Numeral

_COUNTED = re.compile(r"(?i)[x×]? ?(\d+) ?(?:[張张人步x×p]|players?|cards?|steps?)?")
_DECIMAL = re.compile(r"[-+−–]?\d[\d ']*([.,])\d+")
_EITHER = re.compile(r"[-+−–]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED_BY_POINTS = re.compile(r"[-+−–]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?")


class Notation:
    def __init__(self, cells: Iterable[str], delimiter: str) -> None:
        typed = (cell for cell in cells if not isinstance(cell, Numeral) and not _EITHER.fullmatch(cell))
        self.decimal_marks = {number[1] for number in map(_DECIMAL.fullmatch, typed) if number}
        self.delimiter = delimiter

    def plain(self, cell: str) -> str:
        """With a decimal point, and with no word for what it counts. Any other text stays as it is."""
        if isinstance(cell, Numeral):
            return cell
        if counted := _COUNTED.fullmatch(cell):
            return counted[1]
        if (either := _EITHER.fullmatch(cell)) and self._marks_thousands(either[1], cell):
            return cell.replace(either[1], "")
        if _DECIMAL.fullmatch(cell):
            return cell.replace(",", ".")
        return cell.replace(".", "").replace(",", ".") if _GROUPED_BY_POINTS.fullmatch(cell) else cell

    def _marks_thousands(self, mark: str, cell: str) -> bool:
        if len(self.decimal_marks) == 1:
            return mark not in self.decimal_marks
        # Commas part the cells where decimals have a point. But there 2.500 would be written 2.5.
        if self.delimiter == "," and not self.decimal_marks and (mark == "," or not cell.endswith("0")):
            return mark == ","
        decimal = cell.rstrip("0").rstrip(mark) if cell.endswith("0") else f"{cell}0"
        problem = _(
            "{value} could have thousands or decimals. Write it as {thousands} or as {decimal}.",
            value=quoted(cell),
            thousands=cell.replace(mark, ""),
            decimal=decimal,
        )
        raise InputError(problem)
