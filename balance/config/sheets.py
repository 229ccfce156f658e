"""Finds the table in a file as people save it, and says what it leaves out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from balance.config.bgg import plays_page
from balance.config.pages import MAX_COLUMNS, UNCALCULATED, Page, is_error, line_ranges, text_pages
from balance.config.text import decode, read_bytes
from balance.config.workbooks import OLE, ZIP, workbook_pages
from balance.errors import InputError, quoted
from balance.i18n import N_, Text, _, bracketed, labelled, listed
from balance.kit.sheets import Header, Names, Row, Sheet, TableFile, fold

MAX_BYTES = 1_000_000
_HEADER_WITHIN, _LONGEST_CELL = 50, 3000
_TOTALS = Names(
    {"total": ["totals", "grand total", "subtotal", "sum", "average", "小計", "平均", "合計", "總計", "總數", "總和"]}
)
_ASIDE = re.compile(r"\s*[(\[【](.*)[)\]】]$", re.DOTALL)
_PLAIN_ASIDES = Names({"": ["張", "人", "步", "yes/no", "y/n", "是/否", "cards", "steps", "optional"]})


@dataclass(frozen=True)
class _Table:
    page: Page
    line: int  # of the header
    columns: dict[int, str]  # what each means

    @property
    def titles(self) -> dict[int, str]:
        return self.page.rows.get(self.line, {})


def read_sheet(path: Path, layout: TableFile) -> Sheet:
    content, file = read_bytes(path, MAX_BYTES), str(path)
    known = frozenset(layout.vocabulary())
    try:
        if content.startswith((ZIP, OLE)):
            tables = [_find_header(page, layout) for page in workbook_pages(content) if page.rows]
        else:
            tables = [_find_header(page, layout) for page in _text_pages(content, file, layout, known)]
            tables = [max(tables, key=lambda table: len(table.columns))]
    except InputError as error:
        raise InputError(error.problem, file=file) from None
    complete = [table for table in tables if not _missing(table, layout)]
    if not complete:
        raise _no_header(max(tables, key=lambda table: len(table.columns), default=_Table(Page(), 0, {})), layout, file)
    wanted = [table for table in complete if not table.page.hidden] or complete
    parts = [
        _read(table, layout, known, bracketed(file, table.page.name) if len(wanted) > 1 else file) for table in wanted
    ]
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
        unread=tuple(dict.fromkeys(title for part in used for title in part.unread)),
        headers=tuple(part.headers[0] for part in used),
        notes=tuple(notes),
    )


def left_out(reasons: dict[str, list[int]]) -> Iterator[Text]:
    for reason, lines in reasons.items():
        yield _("Lines left out ({reason}): {lines}.", reason=_(reason), lines=line_ranges(lines))


def _text_pages(content: bytes, file: str, layout: TableFile, known: frozenset[str]) -> Iterator[Page]:
    words = {*layout.columns.folded, *layout.loosely.folded, *known}

    def familiar(text: str) -> int:
        return sum(fold(word) in words for word in re.findall(r"[^\x00-\x7f、，（）]+", text[:50_000]))

    # Where no known name settles it, the Chinese is in notes, or in a name that will be refused as unknown.
    text = decode(content, file, familiar, matters=lambda text: None)
    if re.match(r"\s*<(\?xml|plays\b)", text):
        return iter([plays_page(text)])
    return text_pages(text, lambda word: fold(word) in known)


def _find_header(page: Page, layout: TableFile) -> _Table:
    """The row that names the most columns, and the column that each of its cells names."""
    tables = [_Table(page, line, _meanings(page.rows[line], layout)) for line in sorted(page.rows)[:_HEADER_WITHIN]]
    return max(
        tables,
        key=lambda table: (not _missing(table, layout), len(set(table.columns.values()))),
        default=_Table(page, 0, {}),
    )


def _spellings(title: str) -> list[str]:
    """A title as it stands, without its marks, and without what it has in brackets."""
    return [title, re.sub(r"[\[\]【】/,*?#]|:$", "", title), _ASIDE.sub("", title[:200])]


@cache
def _in_order(names: Names) -> list[tuple[str, str]]:
    """A word that is listed under two names goes to the first that still lacks a column."""
    return [(fold(word), name) for name, words in names.spellings.items() for word in words if word]


def _meanings(titles: dict[int, str], layout: TableFile) -> dict[int, str]:
    spelled = {at: [fold(word) for word in _spellings(title)] for at, title in titles.items()}
    meanings = {
        at: name
        for at, words in spelled.items()
        if (name := next(filter(None, map(layout.columns.folded.get, words)), ""))
    }
    places = {word: at for at, words in reversed(spelled.items()) for word in words}
    for word, name in _in_order(layout.loosely):
        if word in places and places[word] not in meanings and name not in meanings.values():
            meanings[places[word]] = name
    return dict(sorted(meanings.items()))


def _missing(table: _Table, layout: TableFile) -> list[str]:
    """One known title among others is more likely a word in a note than a header."""
    found = set(table.columns.values())
    optional = layout.optional if len(found) > 1 or len(table.titles) == 1 == len(found) == len(layout.key[:1]) else ()
    return [name for name in layout.columns.spellings if name not in found and name not in optional]


def _uncalculated() -> Text:
    return _("A formula was saved without its value. Open the file in a spreadsheet program and save it again.")


def _no_header(table: _Table, layout: TableFile, file: str) -> InputError:
    if fault := table.page.fault:
        return InputError(fault.problem, file=file, line=fault.line)
    if UNCALCULATED in table.titles.values():
        return InputError(_uncalculated(), file=file, line=table.line)
    missing = listed(
        name if (chinese := layout.columns.in_chinese(name)) == name else f"{name} ({chinese})"
        for name in _missing(table, layout)
    )
    problem = _("No header row was found with these columns: {columns}.", columns=missing)
    return InputError(problem, file=file, line=table.line if table.columns else None)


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


def _read(table: _Table, layout: TableFile, known: frozenset[str], file: str) -> Sheet:
    page, columns = table.page, table.columns
    _take_units_from_below(table, layout)
    if page.fault:
        raise InputError(page.fault.problem, file=file, line=page.fault.line)
    for name in columns.values():
        if len(alike := [quoted(table.titles[at]) for at in columns if columns[at] == name]) > 1:
            problem = _("The columns {columns} mean the same. Rename all but one.", columns=listed(alike))
            raise InputError(problem, file=file, line=table.line)
    titles = {name: table.titles[at] for at, name in columns.items()}
    unread = {at: title for at, title in sorted(table.titles.items()) if at not in columns}
    blank = Row(file, 0, dict.fromkeys([*layout.columns.spellings, *layout.loosely.spellings], ""), titles)
    rows, reasons, untitled = [], defaultdict(list), set[int]()
    for line, cells in sorted(page.rows.items()):
        if line == table.line:
            continue
        values = {name: _plain(cells.get(at, ""), name in layout.verbatim) for at, name in columns.items()}
        others = {title: cells.get(at, "") for at, title in unread.items()}
        row = replace(blank, line=line, cells={**blank.cells, **values}, others=others, sheet=page.name)
        if reason := _why_left_out(row, cells, table, layout, known):
            reasons[reason].append(line)
        else:
            _refuse_broken_cells(row, cells, table, layout)
            rows.append(row)
            untitled |= cells.keys() - table.titles.keys()
    notes = [*page.notes, *left_out(reasons), *_notes(table, layout, {row.line for row in rows}, untitled)]
    header = Header(page.name, table.line, titles, len(rows))
    return Sheet(file, tuple(rows), unread=tuple(unread.values()), headers=(header,), notes=tuple(notes))


def _take_units_from_below(table: _Table, layout: TableFile) -> None:
    """A header may have a second row, of units."""
    below = table.page.rows.get(table.line + 1, {})
    cells = {at: below[at] for at in table.columns if below.get(at, table.titles[at]) != table.titles[at]}
    if any(layout.unit(table.columns[at], cell) for at, cell in cells.items()) and not re.search(
        r"\d|[半一二兩两三四五六七八九十]", "".join(below.values())
    ):
        table.titles.update({at: f"{table.titles[at]} ({cell.strip('()[]')})" for at, cell in cells.items()})
        del table.page.rows[table.line + 1]


def _plain(cell: str, verbatim: bool) -> str:
    """A number may have a decimal comma, where that cannot mark thousands, and a word for what it counts."""
    if verbatim:
        return cell
    cell = re.sub(r"(?i)^[x×]? ?(\d+) ?([張张人步x×p]|players?|cards?|steps?)?$", r"\1", cell)
    return cell if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell) else re.sub(r"^(\d+),(\d+)$", r"\1.\2", cell)


def _why_left_out(row: Row, cells: dict[int, str], table: _Table, layout: TableFile, known: frozenset[str]) -> str:
    first = cells[min(cells)]
    is_named = fold(row.cells[next(iter(layout.columns.spellings))]) in known
    if row.line < table.line:
        return N_("above the header")
    if all(fold(cells.get(at, "")) == fold(table.titles[at]) for at in table.columns) or (
        all(at in cells and not cells[at][0].isdigit() for at in table.columns)
        and table.columns.items() <= _meanings(cells, layout).items()
    ):
        return N_("the header again")
    if first.startswith("# ") or (first.startswith("#") and len(cells) == 1 and not is_error(first)):
        return "" if is_named and min(cells) in table.columns else N_("a comment")
    if _TOTALS.get(first.rstrip(":")) and not is_named:
        return N_("a total or an average")
    telling = [name for name in row.titles if name in layout.columns.spellings or name not in layout.asides]
    return "" if any(row.cells[name] for name in telling) else N_("nothing in the columns that are read")


def _refuse_broken_cells(row: Row, cells: dict[int, str], table: _Table, layout: TableFile) -> None:
    if (last := max(cells)) == max(table.titles) + 1 and cells[last].isdecimal() and not table.page.name:
        problem = _(
            "The row has more cells than the header, ending in {value}. Is there a comma inside a number?",
            value=quoted(cells[last]),
        )
        raise InputError(problem, file=row.file, line=row.line)
    for name in (name for name in row.titles if name not in layout.asides):
        if len(row.cells[name]) > _LONGEST_CELL:
            raise row.error(name, _("The cell is longer than the limit of {most} characters.", most=_LONGEST_CELL))
        if row.cells[name] == UNCALCULATED:
            raise row.error(name, _uncalculated())
        if is_error(row.cells[name]):
            raise row.error(name, _("The cell holds the spreadsheet error {value}.", value=quoted(row.cells[name])))


def _notes(table: _Table, layout: TableFile, lines: set[int], untitled: set[int]) -> Iterator[Text]:
    page = table.page
    if page.hidden:
        yield _("The table is read from the hidden sheet {sheet}.", sheet=quoted(page.name))
    if hidden := list(page.hidden_lines & lines):
        yield _("These lines are hidden or filtered out, but are read: {lines}.", lines=line_ranges(hidden))
    if merged := list(page.merged_lines & lines):
        yield _("These lines repeat a merged cell from above: {lines}.", lines=line_ranges(merged))
    if untitled:
        numbers = line_ranges([at + 1 for at in untitled])
        yield _("These columns have no title, and are not read: {columns}.", columns=numbers)
    if page.too_wide:
        yield _("Columns after the first {most} are not read.", most=MAX_COLUMNS)
    for at, name in table.columns.items():
        aside = _ASIDE.search(title := table.titles[at][:200])
        is_known = any(names.get(word) for names in (layout.columns, layout.loosely) for word in _spellings(title)[:2])
        if aside and not is_known and _PLAIN_ASIDES.get(aside[1]) is None and not layout.unit(name, title):
            yield _("The column {title} is read as {name}, whatever its brackets say.", title=quoted(title), name=name)
