"""Finds the table in a file as people save it, and says what it leaves out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from balance.errors import InputError, quoted
from balance.i18n import N_, Text, _, bracketed, labelled, listed
from balance.kit.sheets import Header, Row, Sheet, TableFile, TableName, fold
from balance.tables.bgg import plays_page
from balance.tables.headers import TOTALS, Table
from balance.tables.numbers import Notation
from balance.tables.pages import (
    MAX_COLUMNS,
    UNCALCULATED,
    Numeral,
    Page,
    is_error,
    line_ranges,
    text_pages,
    uncalculated,
)
from balance.tables.text import decode, read_bytes
from balance.tables.workbooks import OLE, ZIP, workbook_pages

MAX_BYTES = 1_000_000
_LONGEST_CELL = 3000


def read_sheet(path: Path, layout: TableFile, name: TableName | None = None) -> Sheet:
    content, file, name = read_bytes(path, MAX_BYTES), str(path), name or TableName(path.name)
    with _placed_in(file):
        tables = _tables(content, layout, name)
        if not (complete := [table for table in tables if not table.missing]):
            raise max(tables, key=Table.likelihood, default=Table(Page(), layout, name)).no_header()
    wanted = [table for table in complete if not table.page.hidden] or complete
    parts = [_read(table, bracketed(file, table.page.name) if len(wanted) > 1 else file) for table in wanted]
    used = _belonging_together(parts, layout, file)
    if not used:
        problem = _("The table has no rows under its header. Add one, or take the file out of the config.")
        raise InputError(problem, file=file, line=wanted[0].line)
    names = [part.headers[0].sheet for part in used]
    notes = [note if len(used) == 1 else labelled(part.headers[0].sheet, note) for part in used for note in part.notes]
    if len(used) > 1:
        notes.append(_("These sheets are read as one table: {sheets}.", sheets=listed(map(quoted, names))))
    if others := [table.page for table in tables if table.page.name not in names]:
        sheets = listed(
            bracketed(quoted(page.name), _("hidden")) if page.hidden else quoted(page.name) for page in others
        )
        notes.append(_("These sheets are not read: {sheets}.", sheets=sheets))
    return Sheet(
        file,
        tuple(row for part in used for row in part.rows),
        name,
        unread=tuple(dict.fromkeys(title for part in used for title in part.unread)),
        headers=tuple(part.headers[0] for part in used),
        notes=tuple(notes),
    )


def left_out(reasons: dict[str, list[int]]) -> Iterator[Text]:
    for reason, lines in reasons.items():
        yield _("Lines left out ({reason}): {lines}.", reason=_(reason), lines=line_ranges(lines))


@contextmanager
def _placed_in(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.problem, file=file, line=error.line or None) from None


def _tables(content: bytes, layout: TableFile, name: TableName) -> list[Table]:
    if content.startswith((ZIP, OLE)):
        return [Table.on(page, layout, name) for page in workbook_pages(content) if page.rows]
    text = decode(content, name.file)
    pages = [plays_page(text)] if re.match(r"\s*<(\?xml|plays\b)", text) else text_pages(text)
    return [max((Table.on(page, layout, name) for page in pages), key=Table.likelihood)]


def _belonging_together(parts: list[Sheet], layout: TableFile, file: str) -> list[Sheet]:
    """Sheets with different rows are one table. One that has fewer columns and the same names is a summary."""

    def width(part: Sheet) -> int:
        return len(part.headers[0].titles.keys() & layout.columns.spellings)

    def shares(one: Sheet, other: Sheet, key: tuple[str, ...]) -> bool:
        first, second = ({tuple(fold(row.cells[name]) for name in key) for row in part.rows} for part in (one, other))
        return bool(first & second)

    used: list[Sheet] = []
    for part in sorted((part for part in parts if part.rows), key=width, reverse=True):
        if any(width(part) < width(other) and shares(part, other, layout.key[:1]) for other in used):
            continue
        if rival := next((other for other in used if shares(part, other, layout.key)), None):
            problem = _(
                "The sheets {first} and {second} both have such a table. Hide or delete the one that is not meant.",
                first=quoted(rival.headers[0].sheet),
                second=quoted(part.headers[0].sheet),
            )
            raise InputError(problem, file=file)
        used.append(part)
    return [part for part in parts if part in used]


def _read(table: Table, file: str) -> Sheet:
    page, layout, columns = table.page, table.layout, table.columns
    table.take_units_from_below()
    with _placed_in(file):
        if page.fault:
            raise page.fault
        table.check()
    merged = page.unmerge(table.line, [at for at in table.titles if columns.get(at) not in layout.key])
    titles = {column: table.titles[at] for at, column in columns.items()}
    kept, reasons = {}, defaultdict(list)
    for line, cells in sorted(page.rows.items()):
        if reason := _why_left_out(line, cells, table):
            reasons[reason].append(line)
        elif line != table.line:
            kept[line] = cells
    numeric = {at for at, column in columns.items() if column not in (*layout.verbatim, *layout.asides)}
    numeric |= {*table.grid, *(at for at, title in table.unread.items() if layout.also_reads(title))}
    notation = Notation((cells.get(at, "") for cells in kept.values() for at in numeric), page.delimiter)
    blank = Row(file, 0, dict.fromkeys(layout.all_columns, ""), titles, sheet=page.name)
    rows: list[Row] = []
    for line, cells in kept.items():
        _refuse_a_longer_row(cells, table, replace(blank, line=line))
        try:
            plain = {}
            for at in table.titles:
                text = _sound(cells.get(at, ""), at, table)
                plain[at] = notation.plain(text) if at in numeric else text
        except InputError as error:
            raise InputError(error.problem, table.titles[at], file, line) from None
        rows += _rows_of(plain, table, replace(blank, line=line))
    notes = [*page.notes, *left_out(reasons), *_notes(table, kept, merged), *table.notes()]
    across = {table.across: listed(table.titles[at] for at in table.grid)} if table.grid else {}
    header = Header(page.name, table.line, titles | across, len(kept))
    unread = tuple(title for title in table.unread.values() if not layout.also_reads(title))
    return Sheet(file, tuple(rows), unread=unread, headers=(header,), notes=tuple(notes))


def _rows_of(cells: dict[int, str], table: Table, blank: Row) -> Iterator[Row]:
    """One, or in a grid one for each count."""
    values = {**blank.cells, **{column: cells[at] for at, column in table.columns.items()}}
    row = replace(blank, cells=values, others={title: cells[at] for at, title in table.unread.items()})
    if not table.grid:
        yield row
    for at in (at for at in table.grid if cells[at].strip("0-–—/")):
        titles = {**row.titles, **dict.fromkeys((table.across, "count"), table.titles[at])}
        yield replace(row, cells={**values, table.across: table.titles[at], "count": cells[at]}, titles=titles)


def _why_left_out(line: int, cells: dict[int, str], table: Table) -> str:
    if line <= table.line:
        return N_("above the header") if line < table.line else ""
    layout, columns, first = table.layout, table.columns, cells[min(cells)]
    is_named = any(layout.is_a_name(cells.get(at, "")) for at in columns if columns[at] in layout.key[:1])
    # Where no column is needed, the user's own make a row too.
    own = [at for at, title in table.unread.items() if layout.also_reads(title) and not layout.needs_columns]
    if all(fold(cells.get(at, "")) == fold(table.titles[at]) for at in (*columns, *own)) or (
        all(at in cells and not cells[at][0].isdigit() for at in columns)
        and len(columns) > len(own)
        and columns.items() <= table.meanings(cells).items()
    ):
        return N_("the header again")
    if first.startswith("# ") or (first.startswith("#") and len({*cells.values()}) == 1 and not is_error(first)):
        return "" if is_named and min(cells) in columns else N_("a comment")
    if TOTALS.get(first.rstrip(":")) and not is_named:
        return N_("a total or an average")
    telling = table.grid or [at for at, column in columns.items() if column not in layout.asides]
    return "" if any(at in cells for at in (*telling, *own)) else N_("nothing in the columns that are read")


def _refuse_a_longer_row(cells: dict[int, str], table: Table, row: Row) -> None:
    if (last := max(cells)) == max(table.titles) + 1 and cells[last].isdecimal() and not table.page.name:
        problem = _(
            "The row has more cells than the header, ending in {value}. Is there a comma inside a number?",
            value=quoted(cells[last]),
        )
        raise InputError(problem, file=row.file, line=row.line)


def _sound(cell: str, at: int, table: Table) -> str:
    """The unit in a number's format matters only in a column that may have several."""
    column, layout = table.columns.get(at, ""), table.layout
    if column in layout.asides or not (column or at in table.grid or layout.also_reads(table.titles[at])):
        return cell
    if len(cell) > _LONGEST_CELL:
        raise InputError(_("The cell is longer than the limit of {most} characters.", most=_LONGEST_CELL))
    if cell == UNCALCULATED:
        raise InputError(uncalculated())
    if is_error(cell):
        raise InputError(_("The cell holds the spreadsheet error {value}.", value=quoted(cell)))
    return f"{cell} {cell.unit}" if isinstance(cell, Numeral) and layout.unit(column, cell.unit) else cell


def _notes(table: Table, kept: dict[int, dict[int, str]], merged: list[int]) -> Iterator[Text]:
    page = table.page
    if page.hidden:
        yield _("The table is read from the hidden sheet {sheet}.", sheet=quoted(page.name))
    if hidden := list(page.hidden_lines & kept.keys()):
        yield _("These lines are hidden or filtered out, but are read: {lines}.", lines=line_ranges(hidden))
    if merged := [line for line in merged if line in kept]:
        yield _(
            "In these lines, a merged cell counts for each cell that it covers: {lines}.", lines=line_ranges(merged)
        )
    if untitled := [at + 1 for cells in kept.values() for at in cells if at not in table.titles]:
        yield _("These columns have no title, and are not read: {columns}.", columns=line_ranges(untitled))
    if page.too_wide:
        yield _("Columns after the first {most} are not read.", most=MAX_COLUMNS)
