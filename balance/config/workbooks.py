"""Reads xlsx, ods and xls workbooks into pages.

The XML is read here because no one library tells all that matters (cell formats, formulas without values, errors,
merged cells and hidden rows) for both kinds of xlsx and for ods, without filling in a huge sparse range.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from balance.config.durations import UNITS, clock
from balance.config.pages import MAX_COLUMNS, MAX_ROWS, UNCALCULATED, Page, parsed_xml
from balance.errors import InputError
from balance.i18n import _

MAX_UNZIPPED_BYTES = 5_000_000
MAX_CELLS = 2 * MAX_ROWS * MAX_COLUMNS
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAY = 86_400
# The formats that a workbook names by number alone, the East Asian ones among them.
_BUILT_IN_FORMATS = dict.fromkeys([*range(14, 18), 22, *range(27, 32), 36, *range(50, 55), 57, 58], "y") | (
    dict.fromkeys([*range(18, 22), *range(32, 36), 45, 46, 47, 55, 56], "h")
)


def workbook_pages(content: bytes) -> list[Page]:
    try:
        if content.startswith(OLE):
            return list(_xls(content))
        with ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise _too_large()
            return list(_ods(archive) if "content.xml" in archive.namelist() else _xlsx(archive))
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


def _number(value: float, style: str) -> str:
    """A number with the meaning that its format gives it: a date, a time, or so many of a unit."""
    codes = re.sub(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^]]*\]|general', "", style.lower())
    if re.search("[yd]", codes) and 1 <= value < 2_000_000:
        return str(datetime(1899, 12, 30) + timedelta(seconds=round(value * _DAY))).removesuffix(" 00:00:00")
    if re.search("[hms]", codes) and value >= 0:
        return clock(value * _DAY)
    unit = "".join(quoted or escaped for quoted, escaped in re.findall(r'"([^"]*)"|\\(.)', style.split(";")[0]))
    return f"{value:.15g} {unit if UNITS.get(unit) else ''}"


def _iso(text: str) -> str:
    if parts := re.fullmatch(r"P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?", text):
        return clock(
            sum(float(part or 0) * size for part, size in zip(parts.groups(), (_DAY, 3600, 60, 1), strict=True))
        )
    if parts := re.fullmatch(r"(?:(?:1899-12-3.|1904-01-01)?T)?(\d\d:[\d:.]+)Z?", text):
        moment = time.fromisoformat(parts[1])
        return clock(3600 * moment.hour + 60 * moment.minute + moment.second + moment.microsecond / 1e6)
    return text


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _xlsx(archive: ZipFile) -> Iterator[Page]:
    """Namespaces are ignored, since they are nearly all that sets Strict Open XML apart."""

    def links(part: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in parsed_xml(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
        }

    main = dict(links("").values())["officeDocument"]
    book, parts = parsed_xml(archive.read(main)), links(main)
    shared, styles = (
        parsed_xml(archive.read(path))
        if (path := dict(parts.values()).get(kind)) in archive.namelist()
        else Element("")
        for kind in ("sharedStrings", "styles")
    )
    strings = [_rich_text(item) for item in shared.iterfind("{*}si")]
    codes = _BUILT_IN_FORMATS | {
        int(code.attrib["numFmtId"]): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/*")
    }
    formats = dict(enumerate(codes.get(int(style.get("numFmtId", 0)), "") for style in styles.iterfind("{*}cellXfs/*")))
    is_stale = any(setting.get("fullCalcOnLoad") in ("1", "true") for setting in book.iterfind("{*}calcPr"))
    for sheet in map(_attributes, book.iterfind("{*}sheets/*")):
        page = Page(sheet["name"], hidden=sheet.get("state", "visible") != "visible")
        _fill(page, parsed_xml(archive.read(parts.pop(sheet["id"])[1])), strings, formats, is_stale)
        yield page


def _rich_text(item: Element) -> str:
    text = "".join(part.text or "" for path in ("{*}t", "{*}r/{*}t") for part in item.iterfind(path))
    return re.sub("_x00([0-7][0-9A-F])_", lambda code: chr(int(code[1], 16)), text)


def _fill(page: Page, sheet: Element, strings: list[str], formats: dict[int, str], is_stale: bool) -> None:
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    # Some programs save 0 for every formula, and ask the spreadsheet to work them out.
    all_zero = is_stale and all(cell.findtext("{*}v") == "0" for cell in sheet.iterfind(".//{*}c[{*}f]"))
    line = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        line, column = int(row.get("r", line + 1)), 0
        if row.get("hidden") in ("1", "true"):
            page.hidden_lines.add(line)
        for cell in row.iterfind("{*}c"):
            column = coordinate_to_tuple(place)[1] if (place := cell.get("r")) else column + 1
            kind, text = cell.get("t", "n"), cell.findtext("{*}v")
            if kind == "inlineStr":
                text = "".join(map(_rich_text, cell.iterfind("{*}is")))
            elif cell.find("{*}f") is not None and (all_zero or text is None or (not text and kind != "str")):
                text = UNCALCULATED
            elif text and kind == "s":
                text = strings[int(text)]
            elif text and kind == "n":
                text = _number(float(text), formats.get(int(cell.get("s", 0)), ""))
            elif text and kind == "b":
                text = "true" if text in ("1", "true") else "false"
            elif text and kind == "d":
                text = _iso(text)
            page.put(line, column - 1, text or "")
    merges = [range_boundaries(merge.attrib["ref"]) for merge in sheet.iterfind("{*}mergeCells/*")]
    page.fill_down([(left - 1, top, bottom) for left, top, _right, bottom in merges if left and top])


def _ods(archive: ZipFile) -> Iterator[Page]:
    document, cells_left = parsed_xml(archive.read("content.xml")), MAX_CELLS
    hidden = {
        _attributes(style)["name"]
        for style in document.iterfind(".//{*}style")
        if any(_attributes(part).get("display") == "false" for part in style.iterfind("{*}table-properties"))
    }
    for table in document.iterfind("{*}body/{*}spreadsheet/{*}table"):
        page = Page(_attributes(table)["name"], hidden=_attributes(table).get("style-name") in hidden)
        first, merges = 1, []
        for row in table.iterfind(".//{*}table-row"):
            times, column = max(1, int(_attributes(row).get("number-rows-repeated", 1))), 0
            for cell in row:
                about, text = _attributes(cell), _ods_text(cell)
                width = max(1, int(about.get("number-columns-repeated", 1)))
                lines = range(first, first + min(times, MAX_ROWS + 1) if text else first)
                columns = range(column, column + min(width, MAX_COLUMNS + 1))
                if (cells_left := cells_left - len(lines) * len(columns) * (1 + len(text) // 100)) < 0:
                    raise _too_large()
                for line in lines:
                    for at in columns:
                        page.put(line, at, text)
                if _attributes(row).get("visibility", "visible") != "visible":
                    page.hidden_lines.update(lines)
                if "number-rows-spanned" in about:
                    merges.append((column, first, first + int(about["number-rows-spanned"]) - 1))
                column += width
            first += times
        page.fill_down(merges)
        yield page


def _ods_text(cell: Element) -> str:
    about = _attributes(cell)
    for space in [*cell.iterfind(".//{*}s"), *cell.iterfind(".//{*}tab"), *cell.iterfind(".//{*}line-break")]:
        space.text = " "
    paragraphs = ["".join(paragraph.itertext()) for paragraph in cell.iterfind("{*}p")]
    shown = "\n".join(paragraphs)
    if cell.tag.endswith("covered-table-cell"):
        return ""
    if about.get("value-type") == "error":
        return shown
    if "value" in about:
        return _number(float(about["value"]), '"{}"'.format(shown.lstrip("0123456789., ")))
    if "time-value" in about:
        return _iso(about["time-value"])
    if "formula" in about and not paragraphs and not any("value" in name for name in about):
        return UNCALCULATED
    return about.get("boolean-value") or about.get("date-value") or about.get("string-value") or shown


def _xls(content: bytes) -> Iterator[Page]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    for number in range(book.nsheets):
        sheet = book.sheet_by_index(number)
        page = Page(sheet.name, hidden=bool(sheet.visibility))
        page.hidden_lines = {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden}
        for at in range(sheet.nrows):
            for column, (kind, value) in enumerate(zip(sheet.row_types(at), sheet.row_values(at), strict=True)):
                if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    key = book.xf_list[sheet.cell_xf_index(at, column)].format_key
                    value = _number(value, _BUILT_IN_FORMATS.get(key) or book.format_map[key].format_str or "")
                elif kind == xlrd.XL_CELL_ERROR:
                    value = xlrd.error_text_from_code[value]
                elif kind == xlrd.XL_CELL_BOOLEAN:
                    value = "true" if value else "false"
                if value:
                    page.put(at + 1, column, value)
        page.fill_down([(left, top + 1, bottom) for top, bottom, left, _right in sheet.merged_cells])
        book.unload_sheet(number)
        yield page
