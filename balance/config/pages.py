"""A page of cells, which is what every kind of table file becomes, and the reading of text files into pages."""

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from balance.errors import InputError
from balance.i18n import Text, _
from balance.kit.values import as_number, tidy

MAX_ROWS, MAX_COLUMNS = 5000, 100
UNCALCULATED = "=?"  # stands for a formula that was saved without its value
_DELIMITERS = ",;\t，|"
_END = "\ufffe"


@dataclass
class Page:
    name: str = ""
    hidden: bool = False
    rows: dict[int, dict[int, str]] = field(default_factory=dict)  # the cells that hold something, by line and column
    hidden_lines: set[int] = field(default_factory=set)
    merged_lines: set[int] = field(default_factory=set)
    too_wide: bool = False
    fault: InputError | None = None  # it matters only if the page is used
    notes: list[Text] = field(default_factory=list)

    def put(self, line: int, column: int, text: str) -> None:
        if not (text := tidy(text)):
            return
        if column >= MAX_COLUMNS:
            self.too_wide = True
        elif line in self.rows or len(self.rows) < MAX_ROWS:
            self.rows.setdefault(line, {})[column] = text
        elif not self.fault:
            self.fault = InputError(_("The table has more than the limit of {most} rows.", most=MAX_ROWS))

    def fill_down(self, merges: list[tuple[int, int, int]]) -> None:
        """Each merged cell, as its column and its first and last lines, counts for every row beside it."""
        lines, done = sorted(self.rows), dict[int, int]()
        for column, first, last in sorted(merges):
            if first > done.get(column, 0) and (text := self.rows.get(first, {}).get(column)):
                done[column] = last
                for line in lines[bisect_right(lines, first) : bisect_right(lines, last)]:
                    self.rows[line][column] = text
                    self.merged_lines.add(line)


def parsed_xml(content: bytes | str) -> ElementTree.Element:
    """No table declares entities, and a small file that does can grow without bound."""
    if b"<!ENTITY" in (content.encode() if isinstance(content, str) else content.replace(b"\0", b"")):
        raise ElementTree.ParseError
    return ElementTree.fromstring(content)


def text_pages(text: str, is_known: Callable[[str], bool]) -> Iterator[Page]:
    """The text as each delimiter would have it."""
    for delimiter in [mark for mark in _DELIMITERS if mark in text] or [","]:
        reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
        page, line = Page(), 1
        try:
            for cells in reader:
                if any(_swallows_rows(cell, delimiter, len(cells), is_known) for cell in cells if "\n" in cell):
                    raise csv.Error
                for column, cell in enumerate(cells):
                    page.put(line, column, cell.removesuffix(_END))
                line = reader.line_num + 1
        except csv.Error:
            page.fault = InputError(_("A quotation mark is not closed, or a cell is far too long."), line=line)
        yield page


def _swallows_rows(cell: str, delimiter: str, width: int, is_known: Callable[[str], bool]) -> bool:
    """An open quote runs to the end of the file, or to the next quote, whereas a note's lines do not look like rows."""
    later = [line.split(delimiter) for line in cell.removesuffix(_END).split("\n")[1:] if line.strip()]
    return any(
        cell.endswith(_END)
        or (len(parts) >= max(2, width - 1) and any(is_known(part) or as_number(part) is not None for part in parts))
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
