"""What the page's editor needs: the YAML files of a config, the words that complete them, and the game read back."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.chinese import naming
from balance.commands.game_as_read import game_as_read
from balance.commands.game_schema import game_schema
from balance.commands.rule_drafts import game_only, loaded, section
from balance.commands.rule_offers import words_of
from balance.config.document import read_document
from balance.config.experiment import Experiment
from balance.config.games import YAML, built_in_game
from balance.errors import InputError
from balance.games import BUILT_IN
from balance.kit.house import Hooks
from balance.progress import Listener
from balance.report.blocks import Block, Bullets, Heading, Paragraph, Rules
from balance.studies import config_schema

Json = dict[str, Any]


def completions(experiment: Experiment | None, is_a_game: bool) -> Json:
    """With no experiment, as when the game's file has a mistake, only what every game has."""
    game = experiment.game if experiment else replace(built_in_game(next(iter(BUILT_IN))), hooks=Hooks())
    schema = game_schema(game) if is_a_game else config_schema([game] if experiment else [])
    return {"schema": schema, "words": words_of(experiment.extended_game if experiment else game)}


def _lines(block: Block) -> list[Json]:
    if isinstance(block, Heading | Paragraph):
        return [{"text": str(block.text), "is_heading": isinstance(block, Heading)}]
    if isinstance(block, Bullets):
        return [{"text": str(item)} for item in block.items]
    found: list[Json] = []
    for rule in block.rules if isinstance(block, Rules) else ():
        found.append({"label": str(rule.label), "text": str(rule.text)})
        found += [{"text": str(text), "depth": depth + 1} for depth, text in rule.outline]
    return found


def texts(config: Path, listener: Listener, is_a_game: bool = False) -> Json:
    """`is_a_game` says which of the two files she has before her."""
    document, experiment = read_document(config), None
    game = section(document, "game")
    for load in (loaded, game_only):
        with suppress(InputError):
            experiment = experiment or load(document)
    with naming(experiment.game.chinese if experiment else {}):
        blocks = [*game_as_read(experiment)] if experiment and is_a_game else []
    return {
        "game_file": game.replace("\\", "/") if isinstance(game, str) and game.lower().endswith(YAML) else None,
        "completions": completions(experiment, bool(is_a_game)),
        "is_whole": experiment is not None,
        "read_back": [line for block in blocks for line in _lines(block)],
    }
