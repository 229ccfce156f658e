"""Reads a table as people save it: CSV, TSV or xlsx, with a title above, empty rows and extra columns."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from balance.config.text import decode, read_bytes
from balance.errors import InputError, quoted
from balance.games.declare.sheets import Row, Sheet, TableFile, fold
from balance.games.declare.values import tidy
from balance.i18n import _, listed

MAX_BYTES = 1_000_000
MAX_UNZIPPED_BYTES = 5_000_000
MAX_ROWS, MAX_COLUMNS = 5000, 100
_HEADER_WITHIN = 50
_DELIMITERS = ",;\t，|"
_TOTALS = {
    fold(word)
    for word in (
        "total",
        "totals",
        "grand total",
        "subtotal",
        "average",
        "小計",
        "小计",
        "平均",
        "sum",
        "合計",
        "合计",
        "總計",
        "总计",
        "總數",
        "总数",
    )
}

Lines = list[tuple[int, list[str]]]  # each row with its line


def read_sheet(path: Path, layout: TableFile) -> Sheet:
    content, file = read_bytes(path, MAX_BYTES), str(path)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(_("This is an old or password-protected Excel file. Save it as xlsx or CSV."), file=file)
    is_workbook = content.startswith(b"PK\x03\x04")
    grids = _workbook_grids(content, file) if is_workbook else _text_grids(content, file, layout)
    found = [(grid, *_find_header(grid, layout)) for grid in grids]
    required = [name for name in layout.columns.spellings if name not in layout.optional]
    complete = [candidate for candidate in found if set(required) <= set(candidate[2])]
    if not complete:
        grid, header, columns = max(found, key=lambda candidate: len(candidate[2]), default=([], 0, []))
        missing = listed(_with_chinese(name, layout) for name in required if name not in columns)
        problem = _("No header row was found with these columns: {columns}.", columns=missing)
        raise InputError(problem, file=file, line=grid[header][0] if any(columns) else None)
    if is_workbook and len(complete) > 1:
        raise InputError(
            _("More than one sheet of the workbook has such a table. Keep only the one that is meant."), file=file
        )
    grid, header, columns = complete[0]
    line, titles = grid[header]
    for name in columns:
        if name and columns.count(name) > 1:
            alike = listed(quoted(title) for title, column in zip(titles, columns, strict=True) if column == name)
            raise InputError(
                _("The columns {columns} mean the same. Rename all but one.", columns=alike), None, file, line
            )
    written = {name: title for name, title in zip(columns, titles, strict=True) if name}
    rows = tuple(replace(row, titles=written) for row in _rows(grid[header + 1 :], columns, layout, file))
    if not rows:
        raise InputError(
            _("The table has no rows under its header. Add one, or take the file out of the config."),
            file=file,
            line=line,
        )
    return Sheet(
        file, rows, unread=tuple(title for name, title in zip(columns, titles, strict=True) if title and not name)
    )


def _with_chinese(name: str, layout: TableFile) -> str:
    chinese = layout.columns.in_chinese(name)
    return name if chinese == name else f"{name} ({chinese})"


def _find_header(grid: Lines, layout: TableFile) -> tuple[int, list[str | None]]:
    """The row that names the most columns, and the column that each of its cells names."""
    named = [
        [layout.columns.get(cell) or layout.columns.get(re.sub(r"\(.*\)$", "", cell)) for cell in cells]
        for _line, cells in grid[:_HEADER_WITHIN]
    ] or [[]]
    best = max(named, key=lambda columns: len(set(columns) - {None}))
    return named.index(best), best if any(best) else []


def _rows(grid: Lines, columns: list[str | None], layout: TableFile, file: str) -> Iterator[Row]:
    for line, cells in grid:
        if any(cells[len(columns) :]) and len(cells) == len(columns) + 1 and re.fullmatch(r"\d+", cells[-1]):
            problem = _(
                "The row has more cells than the header, ending in {value}. Is there a comma inside a number?",
                value=quoted(cells[-1]),
            )
            raise InputError(problem, file=file, line=line)
        values = dict.fromkeys(layout.columns.spellings, "") | {
            name: cell for name, cell in zip(columns, cells, strict=False) if name
        }
        first = next((cell for cell in cells if cell), "")
        is_comment = first.startswith("# ") or (first.startswith("#") and sum(map(bool, cells)) == 1)
        is_header_again = all(layout.columns.get(values[name]) == name for name in columns if name)
        if any(values.values()) and fold(first).rstrip(":") not in _TOTALS and not is_header_again and not is_comment:
            yield Row(file, line, values)


def _cell(cell: object) -> str:
    """A comma before one or two digits is a decimal comma, and a number may have its Chinese measure word."""
    text = "" if cell is None else tidy(str(cell))
    return re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", re.sub(r"^(\d+) ?[張张人步]$", r"\1", text))


def _grid(rows: Iterable[tuple[int, Iterable[object]]], file: str) -> Lines:
    grid: Lines = []
    for line, cells in rows:
        if any(texts := [_cell(cell) for cell in islice(cells, MAX_COLUMNS)]):
            grid.append((line, texts))
        if len(grid) > MAX_ROWS:
            raise InputError(_("The table has more than the limit of {most} rows.", most=MAX_ROWS), file=file)
    return grid


def _text_grids(content: bytes, file: str, layout: TableFile) -> Iterator[Lines]:
    known = {*layout.columns.folded, *layout.vocabulary()}

    def familiar(text: str) -> int:
        return sum(fold(word) in known for word in re.findall(r"[^\x00-\x7f、，]+", text[:50_000]))

    # Where no known name settles it, the Chinese is in notes, or in a name that will be refused as unknown.
    text = decode(content, file, familiar, matters=lambda text: None)
    for delimiter in (mark for mark in _DELIMITERS if mark in text):
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            grid = _grid(((reader.line_num, cells) for cells in reader), file)
        except csv.Error:
            raise InputError(
                _("A quotation mark is not closed, or a cell is far too long."), file=file, line=reader.line_num
            ) from None
        yield grid


def _workbook_grids(content: bytes, file: str) -> list[Lines]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise InputError(
                    _("Unpacked, the workbook is larger than the limit of {size} kB.", size=MAX_UNZIPPED_BYTES // 1000),
                    file=file,
                )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and validation, which are not read
            grids = []
            for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                rows = islice(sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS), 4 * MAX_ROWS)
                grids.append(_grid(enumerate(rows, start=1), file))
            return grids
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in too many ways to list
        raise InputError(_("The workbook cannot be read. Save it again as xlsx or CSV."), file=file) from None
