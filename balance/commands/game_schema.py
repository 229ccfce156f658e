"""A JSON Schema for a game's own YAML file, for editors to complete and check."""

from collections.abc import Mapping

from balance.config.studies import Schema
from balance.house_rules.vocabulary import all_spellings
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.sheets import Names
from balance.schema import rule_schema, steps_schema
from balance.yaml_games import keys
from balance.yaml_games.components import BOARD_ENDS, SIGHTS, SQUARES_FILE
from balance.yaml_games.keys import KeyGroup

_FORMULA: Schema = {"type": ["string", "number", "boolean"]}
_LIST: Schema = {"type": "array", "items": _FORMULA}
_STEPS: Schema = {"$ref": "#/$defs/steps"}


def _either(*shapes: Schema) -> Schema:
    return {"anyOf": list(shapes)}


def _named(shape: Schema) -> Schema:
    return {"type": "object", "additionalProperties": shape}


def _word_among(names: Names) -> Schema:
    return {"enum": all_spellings(names)}


def _section(group: KeyGroup, shapes: Mapping[str, Schema] = {}) -> Schema:
    """A key with no shape of its own takes a number, a word or a formula."""
    properties = {
        word: {"description": _(meaning), **shapes.get(key, _FORMULA)}
        for key, meaning in group.meanings.items()
        for word in group.names.spellings[key]
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def game_schema(game: Game) -> Schema:
    """The effects and moments that it offers are this game's."""
    rule, table, sight = rule_schema(game, _STEPS), SQUARES_FILE.schema(), _word_among(SIGHTS)
    pile = _section(keys.PILE, {"cards": table, "seen_by": sight})
    dice = _section(keys.DICE, {"faces": _either(_FORMULA, _LIST), "seen_by": sight})
    counters = _named(_either(_FORMULA, _LIST, _section(keys.COUNTER)))
    board = {"table": table, "past_the_end": _word_among(BOARD_ENDS), "each_lap": _STEPS, "each_landing": _STEPS}
    shapes = {
        "players": _either(_FORMULA, _LIST),
        "with": _named(_either(_FORMULA, _section(keys.GUESS))),
        "cards": table,
        "piles": _named(_either({"type": ["string", "null"]}, pile)),
        "dice": _named(_either(_FORMULA, _LIST, dice)),
        **dict.fromkeys(("counters", "table_counters", "square_counters"), counters),
        "board": _section(keys.BOARD, board),
        "actions": _named(_STEPS),
        **dict.fromkeys(("set_up", "turn", "end"), _STEPS),
        "rules": _named(rule),
        "policies": _named(_named(_either(_FORMULA, _named(_FORMULA)))),
        "measures": _named(_FORMULA),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": {"steps": steps_schema(game, _STEPS)},
        **_section(keys.GAME, shapes),
        **_either(*({"required": [word]} for word in keys.GAME.names.spellings["turn"])),
    }
