"""`balance init`: a commented config, with the game's tables ready to edit."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pandas as pd

from balance import examples
from balance.chinese import naming
from balance.commands.chinese_names import in_chinese
from balance.commands.loading import flag
from balance.config.document import RULES_IN_CHINESE
from balance.config.games import built_in_game, python_game
from balance.config.variants import EVERY_VARIANT
from balance.errors import InputError, quoted
from balance.examples import EXAMPLES, Example
from balance.house_rules.running.common import TURN_END, effects_of
from balance.house_rules.vocabulary import FUNCTIONS, KEYS, names_of
from balance.i18n import _, language, written
from balance.kit.game import Game
from balance.kit.options import PACE_SCALE, Option, Options
from balance.kit.sheets import Names, Sheet, TableFile
from balance.kit.values import Choice
from balance.loading.registry import load_game
from balance.report.csv_files import csv_bytes
from balance.studies import config_schema
from balance.tables.playtests import COLUMNS as PLAYTEST_COLUMNS

CONFIG, SCHEMA, PLAYTESTS = "config.yaml", "balance.schema.json", "playtests.csv"


def start(
    game: Game, named: str, folder: Path, more: dict[str, bytes] | None = None, example: Example | None = None
) -> list[Path]:
    """Write every file or none. `named` is what the config calls the game."""
    tables = {_file_for(option): _table(option) for option in game.options if isinstance(option.default, Sheet)}
    with naming(game.chinese):
        lines = list(_config_lines(game, named, example))
    files = {
        CONFIG: "\n".join([*(lines if language() == "en" else in_chinese(lines, game)), ""]).encode(),
        **(more or {}),
        **tables,
        PLAYTESTS: csv_bytes(pd.DataFrame(columns=_header(PLAYTEST_COLUMNS))),
        SCHEMA: json.dumps(config_schema([game]), ensure_ascii=False, indent=1).encode(),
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
    except OSError as error:
        for path in written_so_far:
            path.unlink()
        raise InputError(_("Nothing can be written here: {reason}.", reason=error.strerror), file=str(folder)) from None
    return written_so_far


def start_game(name: str | None, folder: Path, note: Callable[[str], None]) -> list[Path]:
    """Of a built-in game, or of a user's file, which stays where it is."""
    if not (name and name.lower().endswith(".py")):
        return start(game := built_in_game(name), game.name, folder)
    path = Path(name).resolve()
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, folder.resolve()))
    return start(python_game(Path(name), note), path.as_posix(), folder)


def start_new_game(name: str, folder: Path, like: str | None = None) -> list[Path]:
    name = name.removesuffix(".py")
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        raise InputError(
            _("A game's name has only letters, digits, - and _, not {value}.", value=quoted(name)), "--new-game"
        )
    like = flag("like", Choice(*EXAMPLES), like) or "pig"
    original = Path(examples.__file__).with_name(f"{like}.py")
    source = original.read_text("utf-8").replace(f'name="{original.stem}"', f'name="{name}"')
    source = source.replace(f'"{original.stem}.csv"', f'"{(table := _table_of(name))}"')
    files = {f"{name}.py": source.encode()}
    if (cards := original.with_suffix(".csv")).is_file():
        files[table] = cards.read_bytes()
    return start(load_game(f"{name}.py", source), f"{name}.py", folder, files, EXAMPLES[like])


def _table_of(game: str) -> str:
    return f"{game}_cards.csv" if f"{game}.csv".lower() == PLAYTESTS else f"{game}.csv"


def _file_for(option: Option) -> str:
    return option.name.removesuffix("_file") + ".csv"


def _header(columns: Names) -> list[str]:
    return [name if language() == "en" else columns.in_chinese(name) for name in columns.spellings]


def _table(option: Option) -> bytes:
    layout, sheet = option.value, option.default
    assert isinstance(layout, TableFile) and isinstance(sheet, Sheet)
    names = list(layout.columns.spellings)
    rows = [
        [row.cells[name] if language() == "en" else layout.cell_in_chinese(name, row.cells[name]) for name in names]
        for row in sheet.rows
    ]
    return csv_bytes(pd.DataFrame(rows, columns=_header(layout.columns)))


def _line(setting: str, comment: str, indent: str = "") -> str:
    return f"{indent + setting:<34} # {comment}"


def _house_rule(game: Game, name: str) -> Iterator[str]:
    """One that every game takes."""

    def word(names: Names, english: str) -> str:
        return english if language() == "en" else names.in_chinese(english)

    face = _("lucky_face")
    yield _line(
        "house_rules:" if language() == "en" else f"{RULES_IN_CHINESE}:",
        _("rules of your own; balance rules lists what they can read and do"),
    )
    yield _line(f"{name}:", _("it is off unless a variant turns it on"), "  ")
    text = _("After your turn, roll a die. On {number} or more, play again.", number=f"{{{face}}}")
    yield f"    {word(KEYS, 'text')}: {text}"
    yield f"    {word(KEYS, 'with')}:"
    yield f"      {face}: 6"
    yield f"    {word(KEYS, 'when')}: {word(names_of([TURN_END]), TURN_END.name)}"
    yield f"    {word(KEYS, 'if')}: {word(FUNCTIONS, 'DIE')}(6) >= {face}"
    yield f"    {word(KEYS, 'do')}:"
    yield f"      {word(names_of(effects_of(game)), 'play_again')}: true"


def _file_name(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d][\w/-]*\.\w+", name) else json.dumps(name, ensure_ascii=False)


def _is_of_the_box(game: Game, option: Option) -> bool:
    """The tables that init writes and the pace, unless a preset has its own."""
    is_said_once = isinstance(option.default, Sheet) or option is PACE_SCALE or option.name.startswith("pace.")
    return is_said_once and not any(option.name in preset for preset in game.presets.values())


def _option_line(game: Game, option: Option, options: Options, named: str, indent: str) -> str:
    value = option.in_effect(options) if option.in_effect else options[option.name]
    if isinstance(option.value, TableFile) and isinstance(value, str | Mapping):  # beside the game's file
        table = option.value.read(value)
        table = replace(table, file=(Path(named).parent / table.file).as_posix())
        return _line(
            f"{option.name}: {table if table.columns else _file_name(table.file)}",
            _("edit it in Excel for every variant, or name a changed copy here to compare the two"),
            indent,
        )
    if isinstance(option.default, Sheet):
        return _line(f"{option.name}: {_file_for(option)}", _("edit it in Excel, and save it as CSV or xlsx"), indent)
    text = option.value.unset_word if value is None else written(value)
    is_one_of_many = sum(other.meaning == option.meaning for other in game.options) > 1
    meaning = option.label if is_one_of_many and option.label else option.meaning
    return _line(f"# {option.name}: {text}", _(meaning), indent)


def _config_lines(game: Game, named: str, example: Example | None) -> Iterator[str]:
    presets = game.about.starter or list(game.presets)[:2]
    yield f"# yaml-language-server: $schema={SCHEMA}"
    yield "# " + _("Edit this file, then: balance check config.yaml, and: balance run config.yaml")
    yield "# " + _("What follows a # is a comment. Remove the # and the space after it to use a line.")
    yield "title: " + json.dumps(
        _("{game}: what the rules change", game=_(game.title or game.name)), ensure_ascii=False
    )
    yield f"game: {named if named.isidentifier() else json.dumps(named, ensure_ascii=False)}"
    yield _line(f"language: {language()}", _("en, or zh-Hant for Traditional Chinese"))
    yield _line(f"games: {20_000 if game.compiled else 2000}", _("for each variant at each table"))
    how_they_play = _("how they play: {policies}", policies=", ".join(game.all_policies))
    if example and example.seats:
        yield _line(f"seats: {example.seats}", how_they_play)
    else:
        players = example.players if example else game.usual_players
        yield _line(f"players: {players}", _("or a list, such as [3, 4]") if game.players[1:] else _("the only number"))
        yield _line(f"policy: {game.default_policy}", how_they_play)
    yield ""
    rule = _("lucky turn")
    if has_rule := not game.simultaneous and (example is None or example.allows_extra_turns):
        yield from _house_rule(game, rule)
        yield ""
    options = game.preset(presets[-1])
    listed = sorted(game.all_options.values(), key=lambda option: not isinstance(option.value, TableFile))
    yield _line(f"{EVERY_VARIANT}:", _("your own box and pace, under every variant below"))
    yield from (_option_line(game, each, options, named, "  ") for each in listed if _is_of_the_box(game, each))
    yield ""
    yield _line("variants:", _("the rule sets to compare; the first is the baseline"))
    yield from (f"  {_(preset)}: {{preset: {preset}}}" for preset in presets)
    yield "  " + _("my rules") + ":"
    yield _line(f"preset: {presets[-1]}", _("it starts from these rules; balance rules explains every option"), "    ")
    yield from (_option_line(game, each, options, named, "    ") for each in listed if not _is_of_the_box(game, each))
    if has_rule:
        yield "  " + _("with my house rule") + f": {{preset: {presets[-1]}, {rule}: true}}"
    yield ""
    yield "# " + _("Studies. Each adds a part to the report.")
    if example:
        yield _line("sweeps:", _("How does a metric move with one option?"))
        yield f"  - vary: {{{example.vary}}}"
        yield f"    metric: {example.metric}"
    yield _line("# goals: {over_within_30: {min: 0.9}}", _("nine games in ten are over within 30 minutes"))
    changed = _(presets[-1]) if presets[1:] else _("my rules")
    yield _line(
        f"# attribution: {{from: {_(presets[0])}, to: {changed}, metric: {game.headline[0]}, games: 2000}}",
        _("Which rule did it?"),
    )
    yield _line("# sensitivity: {worlds: 50, games: 500}", _("What if the guesses are wrong?"))
    yield _line("# classroom: {tables: 5, minutes: 40, set_up: 8}", _("Will every table be over before the bell?"))
    yield _line(
        f"# playtests: {PLAYTESTS}",
        _("first add a row for each real game: its variant, players, minutes, and yes or no"),
    )
