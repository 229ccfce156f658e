"""The tables that one run reads, each once, with all that the user should be told about them."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from balance.errors import quoted
from balance.i18n import Text, _, labelled, listed
from balance.kit.sheets import Names, Sheet, TableFile, TableName, fold
from balance.tables.sheets import MAX_BYTES, read_sheet
from balance.tables.text import read_bytes


class TableFiles:
    def __init__(self, columns_read: Collection[str] = ()) -> None:
        self.columns_read = columns_read  # by house rules
        self.digests: dict[str, str] = {}
        self.warnings: list[Text] = []
        self.notes: dict[str, list[Text]] = defaultdict(list)  # the warnings about each table, by its name
        self.sheets: dict[tuple[Path, Names, str], tuple[TableFile, Sheet]] = {}

    def warn(self, text: Text) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def note(self, name: str, text: Text) -> None:
        if text not in self.notes[name]:
            self.notes[name].append(text)
            self.warnings.append(labelled(name, text))

    def sheet(self, name: TableName, layout: TableFile, path: Path) -> Sheet:
        def also_reads(title: str) -> bool:
            return layout.also_reads(title) or fold(title) in self.columns_read

        if (place := (path.absolute(), layout.columns, str(name.columns))) not in self.sheets:
            sheet = read_sheet(path, replace(layout, also_reads=also_reads), name)
            self.sheets[place] = layout, sheet
            self._warn_about(path, name.file, sheet)
            self.digests[name.file] = hashlib.sha256(read_bytes(path, MAX_BYTES)).hexdigest()
        return self.sheets[place][1]

    def _warn_about(self, path: Path, name: str, sheet: Sheet) -> None:
        if sheet.unread:
            self.warn(
                _(
                    "In {file}, these columns are not read: {columns}.",
                    file=name,
                    columns=listed(map(quoted, sheet.unread)),
                )
            )
        for note in sheet.notes:
            self.note(name, note)
        saved = [other for suffix in (".xlsx", ".ods", ".xls") if (other := path.with_suffix(suffix)).is_file()]
        for workbook in (other for other in saved if other.stat().st_mtime > path.stat().st_mtime):
            self.warnings.append(
                _(
                    "The config reads {file}, but {newer} is newer. To use it, change the name in the config.",
                    file=name,
                    newer=workbook.name,
                )
            )
