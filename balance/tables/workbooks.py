"""Reads xlsx, xls and ods workbooks into pages.

Each has its own library, since none that reads all three tells of formats, errors and formulas without values.
"""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

from pydantic import TypeAdapter

from balance.errors import InputError
from balance.i18n import _
from balance.tables.durations import UNITS, clock
from balance.tables.pages import MAX_COLUMNS, MAX_ROWS, UNCALCULATED, Merge, Numeral, Page

MAX_UNZIPPED_BYTES = 5_000_000
MAX_CELLS = 2 * MAX_ROWS * MAX_COLUMNS
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Strict Open XML is xlsx under other namespaces, which openpyxl does not know.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/")


def workbook_pages(content: bytes) -> list[Page]:
    try:
        if content.startswith(OLE):
            return list(_xls(content))
        with ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise _too_large()
            with warnings.catch_warnings(action="ignore"):  # of features that would be lost in saving
                return list(_ods(content) if "content.xml" in archive.namelist() else _xlsx(archive))
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in too many ways to list
        raise InputError(
            _("The workbook cannot be read. It may be damaged or have a password. Save it as xlsx or CSV.")
        ) from None


def _too_large() -> InputError:
    return InputError(
        _("Unpacked, the workbook is larger than the limit of {size} kB.", size=MAX_UNZIPPED_BYTES // 1000)
    )


def _text(value: object, style: str) -> str:
    """A cell's value, with the meaning that its number format gives it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        unit = "".join(quoted or escaped for quoted, escaped in re.findall(r'"([^"]*)"|\\(.)', style.split(";")[0]))
        return Numeral(value, UNITS.get(unit) or "")
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second, microseconds=value.microsecond)
    if isinstance(value, timedelta):
        return clock(value.total_seconds(), shows_seconds="s" in style.lower())
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value or "")


def _xlsx(archive: ZipFile) -> Iterator[Page]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    with ZipFile(content := io.BytesIO(), "w") as usual:
        for name in archive.namelist():
            usual.writestr(name, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", archive.read(name)))
        asks_to_calculate = any(b'fullCalcOnLoad="1"' in usual.read(name) for name in usual.namelist())
    values = load_workbook(content, read_only=True, data_only=True, keep_links=False)
    for sheet in load_workbook(content, keep_links=False).worksheets:
        page, formulas = Page(sheet.title, hidden=sheet.sheet_state != "visible"), []
        page.hidden_lines = {line for line, row in sheet.row_dimensions.items() if row.hidden}
        page.merges = [Merge(it.min_row, it.max_row, it.min_col - 1, it.max_col - 1) for it in sheet.merged_cells]
        values[sheet.title].reset_dimensions()  # some programs state them wrongly
        for cell in (cell for row in values[sheet.title].rows for cell in row if hasattr(cell, "row")):
            text = unescape(cell.value) if cell.data_type == "s" and cell.value else cell.value
            page.put(cell.row, cell.column - 1, _text(text, cell.number_format))
            if sheet.cell(cell.row, cell.column).data_type == "f":
                formulas.append(cell)
        # Some programs save 0 for every formula, and ask the spreadsheet to work them out.
        all_zero = asks_to_calculate and all(cell.value == 0 for cell in formulas)
        for cell in formulas:
            if all_zero or (cell.value is None and cell.data_type != "str"):
                page.put(cell.row, cell.column - 1, UNCALCULATED)
        yield page


def _xls(content: bytes) -> Iterator[Page]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        page = Page(sheet.name, hidden=bool(sheet.visibility))
        page.hidden_lines = {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden}
        page.merges = [Merge(top + 1, bottom, left, right - 1) for top, bottom, left, right in sheet.merged_cells]
        for line, row in enumerate(sheet.get_rows(), start=1):
            for column, cell in enumerate(row):
                value, style = cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
                if cell.ctype == xlrd.XL_CELL_DATE:
                    is_date = value >= 1 and "[h" not in style.lower()
                    value = xlrd.xldate_as_datetime(value, book.datemode) if is_date else timedelta(days=value)
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    value = xlrd.error_text_from_code[value]
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    value = bool(value)
                page.put(line, column, _text(value, style))
        book.unload_sheet(sheet.name)
        yield page


def _ods(content: bytes) -> Iterator[Page]:
    """Rows and cells are stored with how often they repeat, and the empty ones are not written out."""
    from odfdo import Document

    document, cells_left = Document(io.BytesIO(content)), MAX_CELLS
    for number, table in enumerate(document.body.tables):
        page, line = Page(table.name, hidden=not document.get_table_displayed(number)), 1
        for row in table.get_elements("descendant::table:table-row"):
            column, height = 0, row.repeated or 1
            for cell in row.children:
                text, width = _ods_text(cell), cell.repeated or 1
                lines = range(line, line + min(height, MAX_ROWS + 1) if text else line)
                columns = range(column, column + min(width, MAX_COLUMNS + 1))
                if (cells_left := cells_left - len(lines) * len(columns) * (1 + len(text) // 100)) < 0:
                    raise _too_large()
                for place in ((down, across) for down in lines for across in columns):
                    page.put(*place, text)
                if row.get_attribute("table:visibility") in ("collapse", "filter"):
                    page.hidden_lines.update(lines)
                spans = [int(cell.get_attribute(f"table:number-{way}-spanned") or 1) for way in ("rows", "columns")]
                if spans != [1, 1]:
                    page.merges += [Merge(top, top + spans[0] - 1, column, column + spans[1] - 1) for top in lines]
                column += width
            line += height
        yield page


def _ods_text(cell: Any) -> str:
    shown = "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    if cell.get_attribute("table:formula") and not cell.type and not cell.children:
        return UNCALCULATED
    if cell.type in (None, "string") or shown.startswith(("#", "Err:")):
        return shown
    if cell.type in ("float", "percentage", "currency"):
        return _text(float(cell.value), '"{}"'.format(shown.lstrip("0123456789., ")))
    if cell.type == "time":  # odfdo drops the decimal point of seconds
        length = TypeAdapter(timedelta).validate_python(cell.get_attribute("office:time-value"))
        return _text(length, "h:mm" if re.fullmatch(r"0+:\d\d", shown) else "h:mm:ss")
    return _text(cell.value, "")
