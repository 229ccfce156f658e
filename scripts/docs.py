"""Writes the docs' tables from the product's declarations, between `<!-- name -->` and `<!-- end -->`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from string import ascii_letters
from typing import Any

from typer.main import get_command

from balance.chinese import chinese_name, naming
from balance.cli.commands import app
from balance.commands import reference, rule_words
from balance.commands.chinese_names import common_names, names_grid, own_names
from balance.commands.rule_offers import cookbook_parts
from balance.config.games import game_alone
from balance.examples import EXAMPLES, WITHOUT_PYTHON, crazy_eights, pig
from balance.games import BUILT_IN
from balance.house_rules.vocabulary import KEYS, STEP_KEYS, WHO
from balance.i18n import _, speaking
from balance.kit.game import Game
from balance.kit.house import Hooks
from balance.kit.metrics import COMMON_METRICS, payoff_metric, team_metric
from balance.loading.registry import find_game
from balance.report.blocks import Block, Grid, Heading
from balance.report.markdown import as_markdown
from balance.studies import config_schema
from balance.yaml_games import keys

ROOT = Path(__file__).parents[1]
_OUTER_BARS = re.compile(r"^\| |( +\|)+$", re.MULTILINE)
_NUMBERED = [replace(metric, name=f"{metric.name[:-1]}N") for metric in (team_metric(1), payoff_metric(1))]


def with_part(text: str, name: str, content: str) -> str:
    return re.sub(
        rf"(<!-- {name} -->\n).*?(<!-- end -->)", lambda found: found[1] + content + found[2], text, flags=re.DOTALL
    )


def _both(name: str) -> str:
    """The name in English, and then in Chinese if it has one."""
    return " ".join(dict.fromkeys([name, chinese_name(name)]))


def _with_chinese(grid: Grid) -> Grid:
    rows = [[", ".join(map(_both, str(names).split(", "))), *rest] for names, *rest in grid.rows]
    return Grid(grid.header, rows)


def _commands() -> Iterator[Block]:
    group: Any = get_command(app)
    usages = []
    takers: dict[tuple[str, str], list[str]] = {}
    for name, command in group.commands.items():
        arguments = [each.metavar for each in command.params if each.param_type_name == "argument"]
        usages.append([" ".join(["balance", name, *arguments]), command.help])
        for each in command.params:
            if each.param_type_name == "option" and each.name != "lang":
                flag = " ".join(filter(None, [each.opts[0], each.metavar]))
                takers.setdefault(
                    (flag, each.help.format(examples=", ".join(WITHOUT_PYTHON), in_python=", ".join(EXAMPLES))), []
                ).append(name)
    yield Grid(["Command", "Meaning"], usages)
    yield Heading("Flags", 2)
    yield Grid(["Flag", "For", "Meaning"], [[flag, ", ".join(names), text] for (flag, text), names in takers.items()])


def _keys_of(section: dict[str, Any]) -> dict[str, Any]:
    """In English. A section that may also be a single word has its keys in its last form."""
    keys = section.get("anyOf", [section])[-1]["properties"]
    return {key: shape for key, shape in keys.items() if key.isascii()}


def _config_keys() -> Iterator[Block]:
    schema = config_schema([])
    rows = []
    places: dict[tuple[str, str], list[str]] = {}
    for key, shape in _keys_of(schema).items():
        sections = dict.fromkeys(re.findall(r"#/\$defs/(\w+)", str(shape)))
        inner = {name: each for section in sections for name, each in _keys_of(schema["$defs"][section]).items()}
        rows.append([_both(key), _explained(shape), ", ".join(map(_both, inner))])
        for name, each in inner.items():
            if "default" in _explained(each):  # the guides explain the others
                places.setdefault((name, _explained(each)), []).append(key)
    yield Grid(["Key", "Meaning", "Keys under it"], rows)
    yield Heading("Defaults of the keys under them", 2)
    yield Grid(["Key", "Meaning", "Under"], [[*row, ", ".join(keys)] for row, keys in sorted(places.items())])


def _explained(shape: dict[str, Any]) -> str:
    default = str(shape.get("default", "")).lower()
    return f"{shape.get('description', '')} {default and f'By default, {default}.'}".strip()


_SHORTER = {
    r"a whole number from (\S+) to ": r"\1–",
    r"a number from |one of |the word |true or false|a CSV, .*": "",
}


def _option_row(row: Sequence[object]) -> list[str]:
    """The allowed values follow the default. A switch needs none, and a file's columns have their own page."""
    name, meaning, default, allowed, status = map(str, row)
    for long, short in _SHORTER.items():
        allowed = re.sub(long, short, allowed)
    status = re.sub(r"^stated \((.*)\)$|; otherwise stated", r"\1", status)
    return [name, meaning, f"{default} ({allowed})" if allowed else default, status]


def _options(games: Sequence[Game]) -> Iterator[tuple[str, Sequence[Block]]]:
    """An option that is alike in all the games is listed once."""
    grids = []
    for game in games:
        with naming(game.chinese):
            grids.append(_with_chinese(reference.options_grid(game)))
    common = [row for row in grids[0].rows if all(row in grid.rows for grid in grids)]
    tables = {
        game.name: [row for row in grid.rows if row not in common] for game, grid in zip(games, grids, strict=True)
    }
    for name, rows in {"common": common, **tables}.items():
        yield f"{name} options", [Grid(["Option", "Meaning", "Default", "Source"], list(map(_option_row, rows)))]


def _other_chinese_names(games: Sequence[Game]) -> Grid:
    """Those that have no row in another table."""
    common = common_names()
    rows = [*names_grid({"In a variant": common["Options"], "Policies": common["Policies"]}).rows]
    for game in games:
        own = own_names(game)
        names = [name for name in own["Their values"] + own["Policies"] if name not in common["Policies"]]
        rows += names_grid({f"In {game.name}": names}, game).rows
    return Grid(["Where", "In English and Chinese"], rows)


def _chinese_first(grids: Sequence[Grid]) -> Iterator[Grid]:
    """Rule words for one who writes in Chinese: the English moves to the last column, and out of the meanings."""
    chinese = {str(row[0]).split("(")[0]: str(row[2]).split("、")[0] for grid in grids for row in grid.rows}
    chinese |= {word: names.in_chinese(word) for names in (KEYS, STEP_KEYS, WHO) for word in names.spellings}
    chinese |= {"test": "條件", "port": "港口"}

    def translated(text: str) -> str:
        return re.sub("[A-Za-z_]+", lambda word: chinese.get(word[0], word[0]), text)

    for grid in grids:
        cells = [list(map(str, row)) for row in grid.rows]
        if grid.header[0] == _("Words"):
            rows = [[translated(title), names, english] for title, english, names in cells]
        else:  # by its own row, since a moment and a fact may share an English name
            rows = [
                [names.split("、")[0] + translated(english.lstrip(ascii_letters + "_")), translated(meaning), english]
                for english, meaning, names in cells
            ]
        yield Grid([*grid.header[:2], "英文寫法"], rows)


def _chinese_beside(grid: Grid) -> Grid:
    """Beside the English name, as in the other tables."""
    if grid.header[0] == "Words":
        return grid
    return Grid(grid.header[:2], [[f"{english} {chinese}", meaning] for english, meaning, chinese in grid.rows])


def _rule_words(games: Sequence[Game]) -> dict[str, list[Grid]]:
    common = rule_words.common_words(replace(find_game("china"), hooks=Hooks()), in_any_game=True)
    (facts, effects), with_dice = (rule_words.component_words(each.GAME) for each in (crazy_eights, pig))
    components = [facts, Grid(effects.header, [*effects.rows, *with_dice[0].rows])]
    shared = {"common rule words": common, "component rule words": components, "game file words": _game_file_words()}
    return shared | {f"{game.name} rule words": rule_words.own_words(game) for game in games}


def _game_file_words() -> list[Grid]:
    """Those of an example, without the names that it gives itself."""
    game = game_alone(str(ROOT / "balance" / "examples" / "quiz_race.yaml"), print)
    grids = rule_words.own_words(game)
    return [Grid(grid.header, [row for row in grid.rows if row[0] not in game.all_options]) for grid in grids]


def _game_file_keys() -> Iterator[tuple[str, Sequence[Block]]]:
    for name in ("game", "pile", "dice", "counter", "guess", "board"):
        names, meanings = getattr(keys, name.upper())
        rows = [[f"{key} {names.in_chinese(key)}", meaning] for key, meaning in meanings.items()]
        yield f"{name} keys", [Grid(["Key", "Meaning"], rows)]
        with speaking("zh-Hant"):
            rows = [[names.in_chinese(key), str(_(meaning)), key] for key, meaning in meanings.items()]
        yield f"{name} keys in Chinese", [Grid(["設定項", "意思", "英文寫法"], rows)]


def _parts() -> Iterator[tuple[str, Sequence[Block]]]:
    games = list(map(find_game, BUILT_IN))
    yield "commands", list(_commands())
    yield "config keys", list(_config_keys())
    yield "metrics", [_with_chinese(reference.metrics_grid([*COMMON_METRICS, *_NUMBERED]))]
    for name, grids in _rule_words(games).items():
        yield name, list(map(_chinese_beside, grids))
    with speaking("zh-Hant"):
        in_chinese = {f"{name} in Chinese": list(_chinese_first(grids)) for name, grids in _rule_words(games).items()}
    yield from in_chinese.items()
    yield "chinese names", [_other_chinese_names(games)]
    yield from _options(games)
    yield from _game_file_keys()
    for game in games:
        with naming(game.chinese):
            presets = _with_chinese(reference.presets_grid(game))
            metrics = _with_chinese(reference.metrics_grid(list(game.metrics)))
        yield f"{game.name} presets", [presets]
        yield f"{game.name} metrics", [metrics]


@cache
def _written_parts() -> dict[str, str]:
    return {name: _OUTER_BARS.sub("", as_markdown(blocks)) for name, blocks in _parts()}


def generated(page: Path) -> str:
    text = page.read_text("utf-8")
    for name, content in _written_parts().items():
        text = with_part(text, name, content)
    if page.name == "cookbook.md":
        parts = iter(cookbook_parts("zh-Hant" if page.parent.name == "zh-Hant" else "en"))
        text = re.sub(r"(?m)(^```yaml.*\n)(?:.*\n)*?(?=```)", lambda found: found[1] + next(parts), text)
    return text


if __name__ == "__main__":
    for path in (ROOT / "docs").rglob("[!.]*.md"):
        path.write_text(generated(path), "utf-8")
