"""`balance init`: a short config, with the game's tables ready to edit."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pandas as pd

from balance import examples
from balance.chinese import naming
from balance.commands.chinese_names import in_chinese
from balance.commands.game_schema import game_schema
from balance.commands.launchers import launcher
from balance.commands.loading import flag
from balance.config.document import RULES_IN_CHINESE
from balance.config.games import YAML, built_in_game, game_alone, is_a_file
from balance.config.variants import EVERY_VARIANT
from balance.errors import InputError, quoted
from balance.examples import EVERY_EXAMPLE, EXAMPLES, WITHOUT_PYTHON, Example
from balance.house_rules.lexicon import effects_of
from balance.house_rules.running.common import TURN_END
from balance.house_rules.vocabulary import FUNCTIONS, KEYS, names_of
from balance.i18n import _, language, spelt, written
from balance.kit.game import Game
from balance.kit.options import PACE_SCALE, Option, Options
from balance.kit.sheets import Names, Sheet, TableFile
from balance.kit.values import Choice
from balance.loading.registry import load_game
from balance.report.csv_files import csv_bytes
from balance.studies import config_schema
from balance.tables.playtests import COLUMNS as PLAYTEST_COLUMNS

CONFIG, PLAYTESTS = "config.yaml", "playtests.csv"
SCHEMA, GAME_SCHEMA = "balance.schema.json", "game.schema.json"
SETS = 8  # of the starter's class, which fills each with the usual number of players


def start(
    game: Game, named: str, folder: Path, more: dict[str, bytes] | None = None, example: Example | None = None
) -> list[Path]:
    """Write every file or none. `named` is what the config calls the game."""
    tables = {
        file_for(option): table_of(option) for option in _table_options(game) if isinstance(option.default, Sheet)
    }
    with naming(game.chinese):
        lines = list(_config_lines(game, named, example))
    to_click, script = launcher(CONFIG)
    files = {
        CONFIG: "\n".join([*(lines if language() == "en" else in_chinese(lines, game)), ""]).encode(),
        **(more or {}),
        **tables,
        PLAYTESTS: empty_playtests(),
        SCHEMA: _json(config_schema([game])),
        **({GAME_SCHEMA: _json(game_schema(game))} if game.outline else {}),
        to_click: script,
    }
    for name in files:
        if os.path.lexists(folder / name):
            raise InputError(
                _("This is already there, and init overwrites nothing. Name another folder."), file=str(folder / name)
            )
    written_so_far: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with (folder / name).open("xb") as file:
                written_so_far.append(folder / name)
                file.write(content)
        with suppress(OSError):  # some drives have no modes
            (folder / to_click).chmod(0o755)
    except OSError as error:
        for path in written_so_far:
            path.unlink()
        raise InputError(_("Nothing can be written here: {reason}.", reason=error.strerror), file=str(folder)) from None
    return written_so_far


def start_game(name: str | None, folder: Path, note: Callable[[str], None]) -> list[Path]:
    """Of a built-in game, or of a user's file, which stays where it is."""
    if not (name and is_a_file(name)):
        return start(game := built_in_game(name), game.name, folder)
    path = Path(name).resolve()
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, folder.resolve()))
    return start(game_alone(name, note), path.as_posix(), folder)


def start_new_game(name: str, folder: Path | None, like: str | None = None, title: str = "") -> list[Path]:
    """By default, in a new folder of its name."""
    name, usual = (
        (name.rpartition(".")[0], "snakes") if name.lower().endswith(YAML) else (name.removesuffix(".py"), "pig")
    )
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        raise InputError(
            _("A game's name has only letters, digits, - and _, not {value}.", value=quoted(name)), "--new-game"
        )
    like = flag("like", Choice(*EVERY_EXAMPLE), like) or usual
    if like in WITHOUT_PYTHON:
        return _start_without_python(name, folder or Path(name), like, title or name)
    original = Path(examples.__file__).with_name(f"{like}.py")
    source = original.read_text("utf-8").replace(f'name="{original.stem}"', f'name="{name}"')
    table = f"{name}_cards.csv" if f"{name}.csv".lower() == PLAYTESTS else f"{name}.csv"
    source = source.replace(f'"{original.stem}.csv"', f'"{table}"')
    files = {f"{name}.py": source.encode()}
    if (cards := original.with_suffix(".csv")).is_file():
        files[table] = cards.read_bytes()
    return start(load_game(f"{name}.py", source), f"{name}.py", folder or Path(name), files, EXAMPLES[like])


def _start_without_python(name: str, folder: Path, like: str, title: str) -> list[Path]:
    home, example = Path(examples.__file__).parent, WITHOUT_PYTHON[like]
    if language() != "en":
        home, example = home / "zh_Hant", example._replace(vary=re.sub("^[^:]+", example.chinese, example.vary))
    stem = f"{name}_game" if name.lower() in (Path(CONFIG).stem, Path(PLAYTESTS).stem) else name
    first, rest = (home / f"{like}.yaml").read_text("utf-8").split("\n", 1)
    lines = [
        f"# yaml-language-server: $schema={GAME_SCHEMA}",
        f"{first.partition(':')[0]}: {json.dumps(title, ensure_ascii=False)}",
        rest.replace(like, stem),  # in the names of its tables
    ]
    files = {f"{stem}.yaml": "\n".join(lines).encode()}
    files |= {  # marked, or Excel would misread the Chinese
        table.name.replace(like, stem): table.read_text("utf-8").encode("utf-8-sig")
        for table in sorted(home.glob(f"{like}*.csv"))
    }
    game = replace(game_alone(str(home / f"{like}.yaml"), print), name=stem, title=title)
    return start(game, f"{stem}.yaml", folder, files, example)


def _json(schema: object) -> bytes:
    return json.dumps(schema, ensure_ascii=False, indent=1).encode()


def _table_options(game: Game) -> Iterable[Option]:
    """A game's YAML file names its tables itself."""
    return () if game.outline else game.all_options.values()


def file_for(option: Option) -> str:
    return option.name.removesuffix("_file") + ".csv"


def _word(names: Names, english: str) -> str:
    return english if language() == "en" else names.in_chinese(english)


def _csv(columns: Names, rows: list[list[str]]) -> bytes:
    return csv_bytes(pd.DataFrame(rows, columns=[_word(columns, name) for name in columns.spellings]))


def empty_playtests() -> bytes:
    return _csv(PLAYTEST_COLUMNS, [])


def table_of(option: Option) -> bytes:
    layout, sheet = option.value, option.default
    assert isinstance(layout, TableFile) and isinstance(sheet, Sheet)
    names = list(layout.columns.spellings)
    rows = [
        [row.cells[name] if language() == "en" else layout.cell_in_chinese(name, row.cells[name]) for name in names]
        for row in sheet.rows
    ]
    return _csv(layout.columns, rows)


def _line(setting: str, comment: str, indent: str = "") -> str:
    return f"{indent + setting:<34} # {comment}"


def _house_rule(game: Game, name: str) -> Iterator[str]:
    """One that every game of turns takes: on a 6, play again."""
    yield "house_rules:" if language() == "en" else f"{RULES_IN_CHINESE}:"
    yield _line(f"{name}:", _("your rule; balance rules lists what it can read and do"), "  ")
    yield f"    {_word(KEYS, 'when')}: {_word(names_of([TURN_END]), TURN_END.name)}"
    yield f"    {_word(KEYS, 'if')}: {_word(FUNCTIONS, 'DIE')}(6) = 6"
    yield f"    {_word(KEYS, 'do')}:"
    yield f"      {_word(names_of(effects_of(game)), 'play_again')}: {spelt('true')}"


def _file_name(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d][\w/-]*\.\w+", name) else json.dumps(name, ensure_ascii=False)


def _table_lines(game: Game, options: Options, named: str) -> Iterator[str]:
    """The game's spreadsheets, unless a preset has its own."""
    for option in _table_options(game):
        value = option.in_effect(options) if option.in_effect else options[option.name]
        if any(option.name in preset for preset in game.presets.values()):
            continue
        if isinstance(option.value, TableFile) and isinstance(value, str | Mapping):  # beside the game's file
            table = option.value.read(value)
            table = replace(table, file=(Path(named).parent / table.file).as_posix())
            file = str(table) if table.columns else _file_name(table.file)
        elif isinstance(option.default, Sheet):
            file = file_for(option)
        else:
            continue
        yield _line(f"{option.name}: {file}", _("edit it in Excel, and save it as CSV or xlsx"), "  ")


def _class_lines(players: int) -> Iterator[str]:
    yield _line("classroom:", _("your class; the goal is that every table is over in time, in nine lessons of ten"))
    yield f"  pupils: {SETS * players}"
    yield _line(f"sets: {SETS}", _("copies of the game"), "  ")
    yield _line("minutes: 40", _("the length of the lesson"), "  ")
    yield _line("set_up: 5", _("minutes in which nobody plays"), "  ")


def _config_lines(game: Game, named: str, example: Example | None) -> Iterator[str]:
    presets, rule, mine = game.about.starter or list(game.presets)[:2], _("my rule"), _("with my rule")
    yield f"# yaml-language-server: $schema={SCHEMA}"
    yield "# " + _("Edit this file, then: balance run config.yaml")
    yield "title: " + json.dumps(_("Does {game} fit our lesson?", game=_(game.title or game.name)), ensure_ascii=False)
    yield f"game: {named if named.isidentifier() else json.dumps(named, ensure_ascii=False)}"
    yield _line(f"language: {language()}", _("en, or zh-Hant for Traditional Chinese"))
    yield _line(f"games: {20_000 if game.compiled else 2000}", _("for each variant at each table"))
    if example and example.seats:
        yield _line(f"seats: {example.seats}", _("how they play: {policies}", policies=", ".join(game.all_policies)))
    yield ""
    yield from _class_lines(example.players if example else game.usual_players)
    yield ""
    if has_house_rule := not (game.simultaneous or (example and example.rule)):
        yield from _house_rule(game, rule)
        yield ""
    yield _line("variants:", _("the rule sets to compare; the first is the baseline"))
    yield from (f"  {_(preset)}: {{preset: {preset}}}" for preset in presets)
    if has_house_rule:
        yield f"  {mine}: {{preset: {presets[-1]}, {rule}: {spelt('true')}}}"
    else:
        yield f"  {mine}:"
        yield f"    preset: {presets[-1]}"
        setting = example.rule if example else _first_setting(game, game.preset(presets[-1]))
        yield _line(setting, _("your rule: change this; balance rules lists every option"), "    ")
    yield ""
    yield _line(f"{EVERY_VARIANT}:", _("your own box and pace"))
    yield from _table_lines(game, game.preset(presets[-1]), named)
    if not any(PACE_SCALE.name in preset for preset in game.presets.values()):
        yield _line(f"# {PACE_SCALE.name}: 1", _("2 if your pupils take twice as long as assumed"), "  ")
    yield _line(
        f"# playtests: {PLAYTESTS}",
        _("first add a row for each real game: its variant, players, minutes, and yes or no"),
    )
    if example:
        yield ""
        yield _line("sweeps:", _("How does a metric move with one option?"))
        yield f"  - vary: {{{example.vary}}}"
        yield f"    metric: {example.metric}"
    if example and example.has_guesses:
        yield ""
        yield _line("sensitivity: {worlds: 100}", _("Does the answer hold if the guesses are wrong?"))


def _first_setting(game: Game, options: Options) -> str:
    """The game's first option that is a number or a switch, as it stands."""
    name = next(each.name for each in (*game.options, PACE_SCALE) if isinstance(options[each.name], int | float))
    return f"{name}: {written(options[name])}"
