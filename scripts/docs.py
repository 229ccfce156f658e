"""Writes the docs' tables from the product's declarations, between `<!-- name -->` and `<!-- end -->`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from typer.main import get_command

from balance.cli.commands import app
from balance.commands import reference, rule_words
from balance.commands.chinese_names import common_names, names_grid, own_names
from balance.examples import EXAMPLES
from balance.games import BUILT_IN
from balance.kit.house import Hooks
from balance.kit.metrics import COMMON_METRICS
from balance.loading.registry import find_game
from balance.report.blocks import Block, Grid, Heading, Paragraph
from balance.report.markdown import as_markdown
from balance.studies import config_schema

ROOT = Path(__file__).parents[1]


def with_part(text: str, name: str, content: str) -> str:
    return re.sub(
        rf"(<!-- {name} -->\n).*?(<!-- end -->)", lambda found: found[1] + content + found[2], text, flags=re.DOTALL
    )


def _commands() -> Iterator[Block]:
    group: Any = get_command(app)
    for name, command in group.commands.items():
        yield Heading(f"balance {name}", 2)
        yield Paragraph(command.help)
        rows = [
            [
                " ".join(filter(None, [each.opts[0] if each.param_type_name == "option" else "", each.metavar])),
                each.help.format(games=", ".join(BUILT_IN), examples=", ".join(EXAMPLES)),
            ]
            for each in command.params
            if each.name != "lang"
        ]
        if rows:
            yield Grid(["Argument or flag", "Meaning"], rows)


def _keys_of(section: dict[str, Any]) -> dict[str, Any]:
    """In English. A section that may also be a single word has its keys in its last form."""
    keys = section.get("anyOf", [section])[-1]["properties"]
    return {key: shape for key, shape in keys.items() if key.isascii()}


def _config_keys() -> Iterator[Block]:
    schema = config_schema([])
    rows = []
    places: dict[tuple[str, str, str], list[str]] = {}
    for key, shape in _keys_of(schema).items():
        sections = dict.fromkeys(re.findall(r"#/\$defs/(\w+)", str(shape)))
        inner = {name: each for section in sections for name, each in _keys_of(schema["$defs"][section]).items()}
        rows.append([key, *_explained(shape), ", ".join(inner)])
        for name, each in inner.items():
            if any(_explained(each)):
                places.setdefault((name, *_explained(each)), []).append(key)
    yield Grid(["Key", "Meaning", "Default", "Keys under it"], rows)
    yield Heading("Keys under other keys", 2)
    yield Grid(
        ["Key", "Meaning", "Default", "Under"], [[*row, ", ".join(keys)] for row, keys in sorted(places.items())]
    )


def _explained(shape: dict[str, Any]) -> tuple[str, str]:
    return shape.get("description", ""), str(shape.get("default", "")).lower()


def _parts() -> Iterator[tuple[str, Sequence[Block]]]:
    yield "commands", list(_commands())
    yield "config keys", list(_config_keys())
    yield "metrics", [reference.metrics_grid(list(COMMON_METRICS))]
    yield "common rule words", rule_words.common_words(replace(find_game("china"), hooks=Hooks()))
    yield "chinese names", [names_grid(common_names())]
    for game in map(find_game, BUILT_IN):
        yield f"{game.name} options", [reference.options_grid(game)]
        yield f"{game.name} presets", [reference.presets_grid(game)]
        yield f"{game.name} metrics", [reference.metrics_grid(list(game.metrics))]
        yield f"{game.name} chinese names", [names_grid(own_names(game), game)]
        yield f"{game.name} rule words", rule_words.own_words(game)


@cache
def _written_parts() -> dict[str, str]:
    return {name: as_markdown(blocks) for name, blocks in _parts()}


def generated(page: Path) -> str:
    text = page.read_text("utf-8")
    for name, content in _written_parts().items():
        text = with_part(text, name, content)
    return text


if __name__ == "__main__":
    for path in (ROOT / "docs" / "reference").glob("[!.]*.md"):
        path.write_text(generated(path), "utf-8")
