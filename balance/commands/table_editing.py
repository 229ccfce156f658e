"""The tables of a config, to show and to change. One that the config does not yet name is named when it is saved."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from balance.chinese import naming
from balance.commands.editing import edited
from balance.commands.loading import opened
from balance.commands.saving import Saving, changed_elsewhere, version_of
from balance.commands.starting import PLAYTESTS, empty_playtests, file_for, table_of
from balance.config.document import Document, Keys, config_text, parse, read_document
from balance.config.experiment import Experiment
from balance.config.fence import reachable
from balance.config.games import YAML, built_in_game
from balance.config.in_english import meant
from balance.config.variants import EVERY_VARIANT
from balance.errors import InputError, unknown
from balance.i18n import _, language
from balance.kit.game import Game
from balance.kit.sheets import Sheet
from balance.progress import Listener
from balance.tables.grids import EditedRow, grid_of, with_rows
from balance.tables.playtests import COLUMNS
from balance.tables.sheets import MAX_BYTES
from balance.tables.text import decode, encode_like, read_bytes

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".xml")
LOG = ("playtests",)


class Table(NamedTuple):
    file: str
    title: str = ""
    keys: Keys = ()  # at which the config names it, or is to, if that is for us to change
    is_named: bool = True
    first: bytes = b""  # what it holds until it has a file


class _Tables:
    """Found in the text too, since a table with a fault in it keeps the config from loading."""

    def __init__(self, config: Path, listener: Listener) -> None:
        self.document = read_document(config)
        self.game: Game | None = None
        self.experiment: Experiment | None = None
        with suppress(InputError):
            self.game = built_in_game(str(self.said("game")))
        try:
            with opened(config, language(), listener) as self.experiment:
                read = [sheet.file for _layout, sheet in self.experiment.files.sheets.values()]
        except InputError as error:
            read = [error.file] if error.file and error.file.lower().endswith(SUFFIXES) else []
        with naming(self.game.chinese if self.game else {}):
            named = list(self._named())
        self.all: dict[str, Table] = {}
        for table in (*named, *map(Table, read)):
            with suppress(InputError):  # it lies outside the folder
                reachable(Path(table.file))
                file = Path(os.path.relpath(table.file, config.parent)).as_posix()
                self.all.setdefault(file, table._replace(file=file))
        for table in self._unnamed({table.keys for table in named}):
            self.all.setdefault(table.file, table)

    def said(self, key: str) -> Any:
        data = self.document.data if isinstance(self.document.data, dict) else {}
        return next((value for word, value in data.items() if meant(word, [key]) == key), None)

    def _named(self) -> Iterator[Table]:
        options = self.game.all_options if self.game else {}
        for keys, file in _files_in(self.document, self.document.data):
            if meant(keys[0], LOG) in LOG:
                yield Table(file, _("Playtests"), LOG)
            elif option := next((options[name] for key in keys if (name := meant(key, options)) in options), None):
                yield Table(file, _(option.label), (EVERY_VARIANT, option.name))
            else:
                yield Table(file)
        if (name := str(self.said("game"))).lower().endswith(YAML):
            with suppress(InputError):
                game = parse(config_text(path := self.document.beside(name)), path, is_a_game=True)
                yield from (Table(file) for _keys, file in _files_in(game, game.data))

    def _unnamed(self, named: set[Keys]) -> Iterator[Table]:
        for option in self.game.options if self.game else ():
            if isinstance(option.default, Sheet) and (keys := (EVERY_VARIANT, option.name)) not in named:
                yield Table(self._free(file_for(option)), _(option.label), keys, False, table_of(option))
        if not self.said(*LOG):
            yield Table(PLAYTESTS, _("Playtests"), LOG, False, empty_playtests())

    def _free(self, file: str) -> str:
        names = (file.replace(".", f"-{number}.") if number > 1 else file for number in count(1))
        return next(name for name in names if not os.path.lexists(self.document.beside("") / name))

    def on_disk(self, table: Table) -> bytes:
        path = self.document.beside(table.file)
        return read_bytes(path, MAX_BYTES) if table.is_named or path.exists() else b""

    def usual_playtest(self, titles: list[str]) -> list[list[str]]:
        """What each column is likely to hold, the likeliest first."""
        if not (experiment := self.experiment):
            return []
        usual = {
            "variant": list(experiment.variants),
            "players": [str(size) for size in experiment.sizes],
            "finished": [str(_("yes")), str(_("no"))],
        }
        return [usual.get(COLUMNS.get(title) or "", []) for title in titles]


def _files_in(document: Document, value: object, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _files_in(document, each, (*keys, key))
    elif keys and isinstance(value, str) and value.lower().endswith(SUFFIXES):
        with suppress(InputError):
            if (path := document.beside(value)).is_file():
                yield keys, str(path)


def tables(config: Path, listener: Listener, file: str = "") -> dict[str, Any]:
    """All their names, and the cells of this one, or else of the first."""
    found = _Tables(config, listener)
    names = [{"file": table.file, "title": str(table.title)} for table in found.all.values()]
    if not (table := found.all.get(file) or next(iter(found.all.values()), None)):
        return {"tables": names, "shown": None}
    content = b""
    try:
        rows, read_only = grid_of((content := found.on_disk(table)) or table.first, table.file)
    except InputError as error:
        rows, read_only = {}, error.problem
    header = next((line for line, cells in rows.items() if sum(map(bool, cells)) > 1), 1)
    shown = {
        "file": table.file,
        "path": str(found.document.beside(table.file).absolute()) if content else "",
        "version": version_of(content),
        "rows": [{"line": line, "cells": cells} for line, cells in rows.items()],
        "header": header,
        "read_only": str(read_only or ""),
        "is_named": table.is_named,
        "is_playtests": table.keys == LOG,
        "usual": found.usual_playtest(rows.get(header, [])) if table.keys == LOG else [],
    }
    return {"tables": names, "shown": shown}


def saved_table(config: Path, listener: Listener, file: str, version: str, rows: object) -> list[Saving]:
    """Each of `rows` has its `cells`, and the `line` that it had, unless it is new."""
    found, before = _Tables(config, listener), config.read_bytes()
    if not (table := found.all.get(str(file))):
        raise InputError(unknown(file, found.all))
    if version_of(content := found.on_disk(table)) != version:
        raise changed_elsewhere(table.file)
    edits = _checked(rows)
    savings = [Saving(table.file, version, with_rows(content or table.first, table.file, edits))]
    is_used = table.keys != LOG or sum(any(row.cells) for row in edits) > 1
    changes: list[dict[str, Any]] = []
    if is_used and not table.is_named:
        changes = [{"keys": table.keys, "value": table.file}]
    elif not is_used and found.said(*LOG) == PLAYTESTS:  # a log with no games is a fault
        changes = [{"keys": table.keys, "remove": True}]
    if changes:
        text = edited(decode(before, config.name), changes, found.game)
        savings.append(Saving(config.name, version_of(before), encode_like(before, text)))
    return savings


def _checked(rows: Any) -> list[EditedRow]:
    with suppress(TypeError):
        edits = [EditedRow(**row) for row in rows]
        lines = [row.line for row in edits if row.line is not None]
        if lines == sorted({*lines}) and all(isinstance(cell, str) for row in edits for cell in row.cells):
            return edits
    raise InputError(_("This file cannot be edited here. Edit it in Excel."))
