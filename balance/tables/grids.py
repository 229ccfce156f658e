"""A table's file as rows of cells to edit, and the file again with only those edits made."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from zipfile import ZipFile

from balance.cells import inert, uninert
from balance.errors import InputError
from balance.i18n import Text, _
from balance.tables.pages import Page, text_pages
from balance.tables.text import decode
from balance.tables.workbooks import OLE, ZIP, workbook_pages

MOST_CELLS = 10_000
# All that openpyxl is sure to save as it was, when rows come and go.
_PLAIN_PART = re.compile(
    r".*/|\[Content_Types].xml|.*_rels/.*|docProps/\w+.xml|xl/(workbook|styles|sharedStrings|theme/\w+|worksheets/\w+).xml"
)
_BOUND_TO_CELLS = re.compile(
    rb'<(\w+:)?(f|r|mergeCell|conditionalFormatting|dataValidation|autoFilter|hyperlink|definedName|sheetProtection)[ />]|<(\w+:)?(row|col) [^>]*hidden="(1|true)"|purl\.oclc\.org'
)


class Grid(NamedTuple):
    rows: dict[int, list[str]]  # by the line on which each starts
    read_only: Text | None = None  # why


class EditedRow(NamedTuple):
    line: int | None  # that it had, unless it is new
    cells: list[str]


def grid_of(content: bytes, file: str) -> Grid:
    if content.startswith((ZIP, OLE)):
        pages = workbook_pages(content)
        page = next((page for page in pages if page.rows and not page.hidden), Page())
        lines, width = max(page.rows, default=0), 1 + max(map(max, page.rows.values()), default=0)
        if lines * width > MOST_CELLS:
            return _too_large()
        rows = {line: [str(page.rows.get(line, {}).get(at, "")) for at in range(width)] for line in range(1, lines + 1)}
        if len(pages) > 1 or page.too_wide or not file.lower().endswith(".xlsx") or not _is_plain(content):
            why = _("Saving here could harm this workbook's formulas, formats or other sheets. Edit it in Excel.")
            return Grid(rows, why)
        for cell in (cell for row in _workbook(content).worksheets[0].rows for cell in row):
            if cell.data_type == "s" and cell.column - 1 in page.rows.get(cell.row, {}):
                rows[cell.row][cell.column - 1] = cell.value  # as it was typed, with its full-width marks
        return Grid(rows)
    page = _likeliest(text := decode(content, file))
    if page.fault or not file.lower().endswith((".csv", ".tsv")):
        rows = {line: [cell] for line, cell in enumerate(text.splitlines()[:MOST_CELLS], 1)}
        return Grid(rows, _("This file cannot be edited here. Edit it in Excel."))
    rows = {line: [*map(uninert, cells)] for line, (cells, _text) in _records(text, page.delimiter).items()}
    return _too_large() if len(rows) * max(map(len, rows.values()), default=0) > MOST_CELLS else Grid(rows)


def with_rows(content: bytes, file: str, rows: Sequence[EditedRow]) -> bytes:
    """The rows that are kept stay in their order."""
    grid = grid_of(content, file)
    if grid.read_only:
        raise InputError(grid.read_only, file=file)
    if len(rows) * max((len(row.cells) for row in rows), default=0) > MOST_CELLS:
        raise InputError(_too_large_to_edit(), file=file)
    for line, row in enumerate(rows, 1):
        if re.search(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "".join(row.cells)):
            raise InputError(_("A cell holds an invisible character that cannot be saved."), file=file, line=line)
    return _workbook_with(content, grid, rows) if content.startswith(ZIP) else _text_with(content, file, rows)


def _too_large_to_edit() -> Text:
    return _("The page edits tables of up to {most} cells. Edit this one in Excel.", most=MOST_CELLS)


def _too_large() -> Grid:
    return Grid({}, _too_large_to_edit())


def _likeliest(text: str) -> Page:
    """The delimiter that parts the most rows."""
    return max(text_pages(text), key=lambda page: sum(max(cells) > 0 for cells in page.rows.values()))


def _records(text: str, delimiter: str) -> dict[int, tuple[list[str], str]]:
    """Each row's cells, and its text."""
    lines, found, start = io.StringIO(text).readlines(), {}, 0
    for cells in (reader := csv.reader(lines, delimiter=delimiter, skipinitialspace=True)):
        found[start + 1] = cells, "".join(lines[start : reader.line_num]).removesuffix("\n") + "\n"
        start = reader.line_num
    return found


def _text_with(content: bytes, file: str, rows: Sequence[EditedRow]) -> bytes:
    delimiter = _likeliest(text := decode(content, file)).delimiter
    records, writer = (
        _records(text, delimiter),
        csv.writer(out := io.StringIO(), delimiter=delimiter, lineterminator="\n"),
    )
    for line, cells in rows:
        old, as_written = records.get(line or 0, ([], ""))
        old = old + [""] * (len(cells) - len(old))
        if as_written and [*map(uninert, old)] == cells:
            out.write(as_written)
        else:
            writer.writerow(was if uninert(was) == new else inert(new) for was, new in zip(old, cells, strict=False))
    if out.getvalue().removesuffix("\n") == text.removesuffix("\n"):
        return content
    # Without a byte order mark, Excel would misread Chinese.
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return out.getvalue().replace("\n", "\r\n" if b"\r" in content else "\n").encode(encoding)


def _is_plain(content: bytes) -> bool:
    with ZipFile(io.BytesIO(content)) as archive:
        return all(
            _PLAIN_PART.fullmatch(name) and not _BOUND_TO_CELLS.search(archive.read(name))
            for name in archive.namelist()
        )


def _workbook(content: bytes) -> Any:
    from openpyxl import load_workbook

    return load_workbook(io.BytesIO(content))


def _workbook_with(content: bytes, grid: Grid, rows: Sequence[EditedRow]) -> bytes:
    sheet = (book := _workbook(content)).worksheets[0]
    for gone in sorted(grid.rows.keys() - {row.line for row in rows}, reverse=True):
        sheet.delete_rows(gone)
    for line, row in enumerate(rows, 1):
        if (old := grid.rows.get(row.line or 0)) is None:
            sheet.insert_rows(line)
        for column, text in enumerate(row.cells, 1):
            if text != "".join((old or [])[column - 1 : column]):
                _put(sheet.cell(line, column), text)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _put(cell: Any, text: str) -> None:
    if cell.is_date:  # or 30 would be thirty days
        cell.number_format = "General"
    if re.fullmatch(r"-?(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?", text, re.ASCII):
        cell.value = float(text)
    else:
        cell.value = text or None
        cell.data_type, cell.quotePrefix = "s", inert(text) != text
