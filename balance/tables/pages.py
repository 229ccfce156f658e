"""A page of cells, which is what every kind of table file becomes, and the reading of text files into pages."""

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from balance.cells import uninert
from balance.errors import InputError
from balance.i18n import Text, _
from balance.kit.values import as_number, tidy

MAX_ROWS, MAX_COLUMNS = 5000, 100
UNCALCULATED = "=?"  # stands for a formula that was saved without its value
_DELIMITERS = ",;\t，|"
_END = "\ufffe"


class Numeral(str):
    """A cell that a workbook holds as a number, so that its point is a decimal point. Its format may show a unit."""

    unit: str

    def __new__(cls, value: float, unit: str) -> "Numeral":
        numeral = super().__new__(cls, f"{value:.15g}")
        numeral.unit = unit
        return numeral


class Merge(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int


@dataclass
class Page:
    name: str = ""
    hidden: bool = False
    rows: dict[int, dict[int, str]] = field(default_factory=dict)  # the cells that hold something, by line and column
    hidden_lines: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    delimiter: str = ","
    too_wide: bool = False
    fault: InputError | None = None  # it matters only if the page is used
    notes: list[Text] = field(default_factory=list)

    def put(self, line: int, column: int, text: str) -> None:
        if not (text := text if isinstance(text, Numeral) else tidy(text)):
            return
        if column >= MAX_COLUMNS:
            self.too_wide = True
        elif line in self.rows or len(self.rows) < MAX_ROWS:
            self.rows.setdefault(line, {})[column] = text
        elif not self.fault:
            self.fault = InputError(_("The table has more than the limit of {most} rows.", most=MAX_ROWS))

    def unmerge(self, below: int, across: Collection[int]) -> list[int]:
        """A merged cell counts for each row beside it, and for each of these columns. Gives the lines that changed."""
        lines, changed = sorted(self.rows), set[int]()
        for top, bottom, left, right in self.merges:
            if top > below and (text := self.rows.get(top, {}).get(left)):
                columns = [left, *(at for at in across if left < at <= right)]
                for line in lines[bisect_right(lines, top - 1) : bisect_right(lines, bottom)]:
                    self.rows[line].update(dict.fromkeys(columns, text))
                    changed |= {line} if line > top or columns[1:] else set()
        return sorted(changed)


def uncalculated() -> Text:
    return _("A formula was saved without its value. Open the file in a spreadsheet program and save it again.")


def text_pages(text: str) -> Iterator[Page]:
    """The text as each delimiter would have it."""
    for delimiter in [mark for mark in _DELIMITERS if mark in text] or [","]:
        reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
        page, line = Page(delimiter=delimiter), 1
        try:
            for cells in reader:
                if any(_swallows_rows(cell, delimiter, len(cells)) for cell in cells if "\n" in cell):
                    raise csv.Error
                for column, cell in enumerate(cells):
                    page.put(line, column, uninert(cell.removesuffix(_END)))
                line = reader.line_num + 1
        except csv.Error:
            page.fault = InputError(_("A quotation mark is not closed, or a cell is far too long."), line=line)
        yield page


def _swallows_rows(cell: str, delimiter: str, width: int) -> bool:
    """An open quote runs to the end of the file, or to the next quote, whereas a note's lines do not look like rows."""
    later = [line.split(delimiter) for line in cell.removesuffix(_END).split("\n")[1:] if line.strip()]
    return any(
        cell.endswith(_END) or (len(parts) >= max(2, width - 1) and (len(parts) > 3 or any(map(as_number, parts))))
        for parts in later
    )


def line_ranges(lines: list[int]) -> str:
    """Such as 2–4, 9."""
    present = set(lines)
    starts, ends = (sorted(line for line in present if line + step not in present) for step in (-1, 1))
    ranges = [str(start) if start == end else f"{start}–{end}" for start, end in zip(starts, ends, strict=True)]
    return _(", ").join(ranges if len(ranges) <= 30 else [*ranges[:29], "…", ranges[-1]])


def is_error(cell: str) -> bool:
    return bool(re.fullmatch(r"#(N/A|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!|NAME\?|#{2,})|Err:\d{3}", cell))
