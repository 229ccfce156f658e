"""The game that a user names, built in or in his own file, and what his config's house rules add to it."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from balance.chinese import naming
from balance.config.document import Document, config_text, parse
from balance.config.fence import check_trusted
from balance.config.in_english import meant
from balance.config.model import Config
from balance.config.variants import EVERY_VARIANT, read_value
from balance.errors import InputError
from balance.games import BUILT_IN
from balance.house_rules.book import RuleBook, rule_of
from balance.house_rules.reading import RESERVED, read_rules
from balance.house_rules.rule import Keys, MisWritten
from balance.i18n import _, spelt
from balance.kit.game import Game
from balance.kit.sheets import Sheet, TableFile
from balance.kit.values import Choice
from balance.loading.registry import find_game, load_game, source_of, stand_in
from balance.tables.files import TableFiles
from balance.tables.text import read_text
from balance.yaml_games.reading import read_game

YAML = (".yaml", ".yml")


def built_in_name(word: Any) -> Any:
    """The English for one that is given in Chinese."""
    if not isinstance(word, str) or word.isascii() or is_a_file(word):
        return word
    with naming({name: find_game(name).chinese[name] for name in BUILT_IN}):
        return meant(word, BUILT_IN)


def built_in_game(name: str | None) -> Game:
    return find_game(Choice(*BUILT_IN).read(built_in_name(name)))


def is_a_file(name: str) -> bool:
    return name.lower().endswith((".py", *YAML))


def named_game(name: str, path: Path, note: Callable[[str], None], files: TableFiles) -> tuple[Game, RuleBook]:
    """With the rules of its own that variants can turn off."""
    if name.lower().endswith(YAML):
        return yaml_game(path, files)
    return python_game(path, note) if is_a_file(name) else built_in_game(name), RuleBook()


def game_alone(name: str, note: Callable[[str], None]) -> Game:
    """With no config."""
    return with_rules(*named_game(name, Path(name), note, TableFiles()))


def yaml_game(path: Path, files: TableFiles) -> tuple[Game, RuleBook]:
    document = parse(text := config_text(path), path, is_a_game=True)
    files.digests[path.name] = hashlib.sha256(text.encode()).hexdigest()
    read_table, peek = (partial(_table_beside, document, each) for each in (files, TableFiles()))
    with placed_in(document):
        loaded = read_game(document.data, document, path.stem, read_table, peek)
    files.warnings.extend(loaded.warnings)
    return loaded.game, loaded.book


def _table_beside(document: Document, files: TableFiles, layout: TableFile, given: object, keys: Keys) -> Sheet:
    """A game may come from a stranger, so it names no file outside its own folder."""
    keys = keys[1:]
    file, folder = document.read(layout, given, keys).file, document.beside("").resolve()
    if not document.beside(file).resolve().is_relative_to(folder):
        raise document.error(keys, _("A game's tables lie in the folder of its file. Move this one there."))
    sheet: Sheet = read_value(layout, given, keys, document, files)
    return sheet


def python_game(path: Path, note: Callable[[str], None], extends: str = "") -> Game:
    source = read_text(path)
    check_trusted(path, source)
    note(_("Running the Python code in {file}. Use only game files that you trust.", file=str(path)))
    return load_game(path.name, source, path.parent, extends)


@contextmanager
def placed_in(document: Document) -> Iterator[None]:
    try:
        yield
    except MisWritten as error:
        raise error.located(document) from None


def with_rules_file(game: Game, config: Config, document: Document, note: Callable[[str], None]) -> Game:
    if not config.rules_file:
        return game
    if source_of(game) or game.name not in BUILT_IN:
        raise document.error(
            ["rules_file"], _("A rules file extends a built-in game. Put these rules in your game's own file.")
        )
    with document.placing(("rules_file",)):
        return python_game(document.beside(config.rules_file), note, extends=game.name)


def rule_book(game: Game, own: RuleBook, config: Config, document: Document, files: TableFiles) -> RuleBook:
    file = source_of(game)
    taken = {*RESERVED, *(name.split(".")[0] for name in game.all_options)}
    with placed_in(document):
        in_python = [
            rule_of(game, each, at) for at, each in enumerate(file.module.RULES if file and file.extends else ())
        ]
        for rule in in_python:
            if rule.name in taken:
                raise MisWritten(_("An option or a rule already has this name. Choose another."), rule.keys)
            taken.add(rule.name)
        read_table = partial(read_value, document=document, files=files)
        written = read_rules(game, config.house_rules, ("house_rules",), taken, own.rules, read_table)
        return replace(own, rules=[*own.rules, *in_python, *written], in_python=in_python)


def with_rules(game: Game, book: RuleBook) -> Game:
    """As studies and reports see it. A scenario is played by the game itself."""
    if not book.rules:
        return game
    chinese = {**game.chinese, **{rule.name: rule.name for rule in book.rules}}
    return stand_in(replace(game, options=[*game.options, *book.options()], chinese=chinese), game)


def with_own_tables(game: Game, document: Document, files: TableFiles) -> Game:
    """A game names its own tables by their place beside its file, and they are read as a config's are."""
    file = source_of(game)
    tables = {option.name: option.value for option in game.options if isinstance(option.value, TableFile)}
    if not (file and game.declared and tables):
        return game

    shared = document.data.get(EVERY_VARIANT) or {}
    under = str(document.as_written([EVERY_VARIANT])[0]) if shared else spelt(EVERY_VARIANT)

    def read(name: str, value: object) -> object:
        if name not in tables or not isinstance(value, str | Mapping):
            return value
        table = replace(tables[name].read(value), key=name, under=under)
        path, stated = file.folder / table.file, shared.get(name)
        # The config's word on the same file stands, and its own file does in place of one that cannot be read.
        with_columns = stated.get("file") if isinstance(stated, Mapping) else None
        if not with_columns or document.beside(str(with_columns)).resolve() != path.resolve():
            try:
                return files.sheet(table, tables[name], path)
            except InputError:
                if not (with_columns or isinstance(stated, str)):
                    raise
        return read_value(tables[name], stated, (EVERY_VARIANT, name), document, files)

    options = [replace(option, default=read(option.name, option.default)) for option in game.options]
    presets = {key: {name: read(name, each) for name, each in preset.items()} for key, preset in game.presets.items()}
    return stand_in(replace(game, options=options, presets=presets), game)
