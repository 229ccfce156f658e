"""Writes the docs' tables from the games' declarations, between `<!-- name -->` and `<!-- end -->`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from balance.commands import reference, rule_words
from balance.commands.chinese_names import common_names, names_grid, own_names
from balance.games import BUILT_IN
from balance.kit.house import Hooks
from balance.kit.metrics import COMMON_METRICS
from balance.loading.registry import find_game
from balance.report.blocks import Block
from balance.report.markdown import as_markdown

ROOT = Path(__file__).parents[1]


def with_part(text: str, name: str, content: str) -> str:
    return re.sub(
        rf"(<!-- {name} -->\n).*?(<!-- end -->)", lambda found: found[1] + content + found[2], text, flags=re.DOTALL
    )


def _parts() -> Iterator[tuple[str, Sequence[Block]]]:
    yield "metrics", [reference.metrics_grid(list(COMMON_METRICS))]
    yield "common rule words", rule_words.common_words(replace(find_game("china"), hooks=Hooks()))
    yield "chinese names", [names_grid(common_names())]
    for game in map(find_game, BUILT_IN):
        yield f"{game.name} options", [reference.options_grid(game)]
        yield f"{game.name} presets", [reference.presets_grid(game)]
        yield f"{game.name} metrics", [reference.metrics_grid(list(game.metrics))]
        yield f"{game.name} chinese names", [names_grid(own_names(game), game)]
        yield f"{game.name} rule words", rule_words.own_words(game)


def generated(page: Path) -> str:
    text = page.read_text("utf-8")
    for name, blocks in _parts():
        text = with_part(text, name, as_markdown(blocks))
    return text


if __name__ == "__main__":
    for path in (ROOT / "docs").glob("[!.]*.md"):
        path.write_text(generated(path), "utf-8")
