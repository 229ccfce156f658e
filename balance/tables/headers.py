"""Finds a table's header. A column is known by its title or by the user's word, and where neither tells, we ask."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from balance.errors import InputError, quoted, unknown
from balance.i18n import Text, _, bracketed, labelled, listed, sentences
from balance.kit.sheets import Names, TableFile, TableName, fold
from balance.kit.values import as_number
from balance.tables.pages import UNCALCULATED, Page, uncalculated

TOTALS = Names(
    {"total": ["totals", "grand total", "subtotal", "sum", "average", "小計", "平均", "合計", "總計", "總數", "總和"]}
)
_HEADER_WITHIN, _SAMPLE = 50, 200
_ASIDE = re.compile(r"\s*[(\[【](.*)[)\]】]$", re.DOTALL)
_PLAIN_ASIDES = Names({"": ["張", "人", "步", "yes/no", "y/n", "是/否", "cards", "steps", "optional"]})


@dataclass
class Table:
    page: Page
    layout: TableFile
    name: TableName
    line: int = 0  # of the header

    def __post_init__(self) -> None:
        self.titles = dict(sorted(self.page.rows.get(self.line, {}).items()))
        self.columns = self.meanings(self.titles)
        self.grid: list[int] = []
        self.across, self.grid = self._as_grid()

    @classmethod
    def on(cls, page: Page, layout: TableFile, name: TableName) -> "Table":
        tables = [cls(page, layout, name, line) for line in sorted(page.rows)[:_HEADER_WITHIN]]
        return max(tables, key=cls.likelihood, default=cls(page, layout, name))

    def likelihood(self) -> tuple[bool, int, int]:
        """Where no title is known, the header is the row with the most words."""
        words = 0 if self.found else sum(as_number(title) is None for title in self.titles.values())
        return not self.missing, len(self.found), words

    def meanings(self, titles: dict[int, str]) -> dict[int, str]:
        """The user's word comes first, then a column's own titles, then the usual ones."""
        layout, given = self.layout, self.name.columns
        said = {fold(title): column for column, title in given.items() if title}
        found = {at: said[fold(title)] for at, title in titles.items() if fold(title) in said}
        for names in (layout.columns, layout.usual):
            taken = {*given, *found.values()}
            for at, title in titles.items():
                column = next(filter(None, map(names.get, _spellings(title))), "")
                column = unit if (unit := layout.unit(column, title)) in layout.usual.spellings else column
                if column and column not in taken:
                    found.setdefault(at, column)
        return dict(sorted(found.items()))

    def _as_grid(self) -> tuple[str, list[int]]:
        """The column whose values stand across the header, each above its counts, and where they stand."""
        for across, (names, down) in self.layout.grids.items():
            known = [at for at, title in self.unread.items() if names().get(title)]
            has_side = down in self.columns.values() or (len(known) > 1 and known[0] > 0)
            if known and has_side and not {across, "count"} & {*self.columns.values(), *self.name.columns}:
                if down not in self.columns.values():  # the corner may be empty, or name both
                    self.columns[known[0] - 1] = down
                    self.titles.setdefault(known[0] - 1, down)
                # A title above numbers that is not known is taken too, to be refused as a slip.
                counted = [at for at in self.unread if any(map(as_number, self._cells(at))) and at > min(self.columns)]
                return across, [at for at in sorted({*known, *counted}) if not TOTALS.get(self.titles[at])]
        return "", []

    def _cells(self, at: int) -> list[str]:
        return [cells[at] for line, cells in self.page.rows.items() if line > self.line and at in cells][:_SAMPLE]

    @property
    def unread(self) -> dict[int, str]:
        return {at: title for at, title in self.titles.items() if at not in self.columns and at not in self.grid}

    @property
    def found(self) -> set[str]:
        found = {*self.columns.values(), *((self.across, "count") if self.grid else ())}
        return found | {column for other, column in self.layout.stand_ins.items() if other in found}

    @property
    def missing(self) -> list[str]:
        """One known title among others is more likely a word in a note than a header."""
        layout, given, found = self.layout, self.name.columns, self.found
        is_header = len(found) > 1 or (found and (given or len(self.titles) == 1))
        needed = [column for column in layout.columns.spellings if not (is_header and column in layout.optional)]
        needed += [column for column, title in given.items() if title]
        return [column for column in dict.fromkeys(needed) if column not in found]

    def no_header(self) -> InputError:
        if self.page.fault:
            return self.page.fault
        if UNCALCULATED in self.titles.values():
            return InputError(uncalculated(), line=self.line)
        for column in self.missing:
            if title := self.name.columns.get(column):
                return InputError(labelled(column, unknown(title, self.titles.values())), line=self.line)
        names = (
            column if (chinese := self.layout.columns.in_chinese(column)) == column else bracketed(column, chinese)
            for column in [column for column in self.missing if column not in self.layout.optional] or self.missing
        )
        problem = _("No header row was found with these columns: {columns}.", columns=listed(names))
        asked = [
            column for column in self.missing if column in self.layout.could_be or column not in self.layout.optional
        ]
        question = self._question({column: self._could_be(column) for column in asked})
        return InputError(
            _("{problem}\n{question}", problem=problem, question=question) if question else problem, line=self.line
        )

    def check(self) -> None:
        """Refuses to choose between two titles, or to do without a column that may be there under another."""
        for column in self.columns.values():
            if len(alike := [self.titles[at] for at in self.columns if self.columns[at] == column]) > 1:
                problem = _(
                    "The columns {columns} mean the same. Rename all but one.", columns=listed(map(quoted, alike))
                )
                if len(set(map(fold, alike))) > 1:
                    problem = _(
                        "{problem} Or choose one in the config: {line}",
                        problem=problem,
                        line=self.layout.line(self.name, {column: alike[0]}),
                    )
                raise InputError(problem, line=self.line)
        lacking = [column for column in self.layout.could_be if column not in {*self.found, *self.name.columns}]
        if question := self._question({column: self._could_be(column) for column in lacking}):
            raise InputError(question, line=self.line)

    def _could_be(self, column: str) -> list[str]:
        """The unread titles that stand above mostly such cells as the column has."""
        first = {fold(cell) for at in list(self.columns)[:1] for cell in self._cells(at)}

        def fits(cell: str) -> bool:
            with suppress(InputError):
                return column not in self.layout.could_be or self.layout.could_be[column](cell, first)
            return False

        unread = {title: self._cells(at) for at, title in self.unread.items() if not self.layout.also_reads(title)}
        return [title for title, cells in unread.items() if 2 * sum(map(fits, cells)) > len(cells)]

    def _question(self, candidates: dict[str, list[str]]) -> Text | None:
        chosen: dict[str, str] = {}
        for column, titles in sorted(candidates.items(), key=lambda pair: len(pair[1])):
            if free := [title for title in titles if title not in chosen.values()]:
                chosen[column] = free[0]
        if not chosen:
            return None
        asked = [
            _(
                "Is {titles} the column {column}?",
                titles=_(" or ").join(map(quoted, candidates[column][:5])),
                column=quoted(self.layout.spelt(column)),
            )
            for column in chosen
        ]
        question = _(
            "{asked} If so, say it in the config: {line}",
            asked=sentences(asked),
            line=self.layout.line(self.name, chosen),
        )
        if turned := {
            self.layout.opposites[column]: title for column, title in chosen.items() if column in self.layout.opposites
        }:
            others = {column: title for column, title in chosen.items() if column not in self.layout.opposites}
            line = self.layout.line(self.name, others | turned)
            question = _("{question}\nIf a yes there means the opposite: {line}", question=question, line=line)
        if optional := [
            column for column in chosen if column in self.layout.optional or column not in self.layout.columns.spellings
        ]:
            without = self.layout.line(self.name, {**chosen, **dict.fromkeys(optional, "")})
            question = _("{question}\nIf the table has no such column: {line}", question=question, line=without)
        return question

    def take_units_from_below(self) -> None:
        """A header may have a second row, of units."""
        below = self.page.rows.get(self.line + 1, {})
        cells = {at: below[at] for at in self.columns if below.get(at, self.titles[at]) != self.titles[at]}
        if any(self.layout.unit(self.columns[at], cell) for at, cell in cells.items()) and not re.search(
            r"\d|[半一二兩两三四五六七八九十]", "".join(below.values())
        ):
            self.titles.update({at: f"{self.titles[at]} ({cell.strip('()[]')})" for at, cell in cells.items()})
            del self.page.rows[self.line + 1]

    def notes(self) -> Iterator[Text]:
        layout = self.layout
        for at, column in self.columns.items():
            aside = _ASIDE.search(title := self.titles[at][:200])
            is_known = column in self.name.columns or any(map(layout.meaning, _spellings(title)[:2]))
            if aside and not is_known and _PLAIN_ASIDES.get(aside[1]) is None and not layout.unit(column, title):
                yield _(
                    "The column {title} is read as {name}, whatever its brackets say.", title=quoted(title), name=column
                )


def _spellings(title: str) -> list[str]:
    """A title as it stands, without its marks, and without what it has in brackets."""
    return [title, re.sub(r"[\[\]【】/,*?#]|:$", "", title), _ASIDE.sub("", title[:200])]
