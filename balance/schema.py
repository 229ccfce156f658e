"""A JSON Schema for configs, from the config's model and the games' declarations, for editors to complete and check."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from balance.chinese import chinese_name, naming, spellings
from balance.config.document import RULES
from balance.config.games import YAML
from balance.config.model import with_sections
from balance.config.studies import OR_A_WORD, ConfigSection, GameShapes, Schema
from balance.config.variants import EVERY_VARIANT
from balance.games import BUILT_IN
from balance.house_rules.lexicon import effects_of, points_of
from balance.house_rules.table_effects import part_names
from balance.house_rules.vocabulary import (
    BLOCK_KEYS,
    CARD_KEYS,
    CHOICE_KEYS,
    EVENT_KEYS,
    KEYS,
    LIMIT_KEYS,
    STEP_KEYS,
    WHO,
    all_spellings,
    names_of,
)
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.house import Effect, Point, Value
from balance.kit.sheets import Names
from balance.kit.tabletop.components import NumberPart
from balance.loading.registry import file_of, find_game


def schema_with(games: Sequence[Game], sections: Mapping[str, ConfigSection]) -> Schema:
    schema = with_sections(sections).model_json_schema()
    for section in (schema, *schema["$defs"].values()):
        section["additionalProperties"] = (
            {"type": ["number", "boolean"]} if section.get("additionalProperties") else False
        )
        section["properties"] = {name: _as_people_write(shape) for name, shape in section["properties"].items()}
    for name, shape in schema["$defs"].items():
        if shape.pop(OR_A_WORD, name == "SeatSpec"):
            schema["$defs"][name] = {"anyOf": [{"type": "string"}, shape]}
    schema["properties"]["game"] = {
        "description": schema["properties"]["game"]["description"],
        "anyOf": [{"enum": list(BUILT_IN)}, {"type": "string", "pattern": r"\.(py|ya?ml)$"}],
    }
    schema["properties"][EVERY_VARIANT]["type"] = ["object", "null"]  # as when all its lines are comments
    by_game, kinds_of_steps = [], {}
    for at, game in enumerate(games):
        with naming(game.chinese):
            is_it = {"properties": {"game": {"enum": _names_in_a_config(game)}}}
            kinds_of_steps[f"steps_{at}"] = steps_schema(game, steps := {"$ref": f"#/$defs/steps_{at}"})
            by_game.append(_with_chinese({"if": is_it, "then": _for(game, sections, steps)}, f"#/allOf/{at}"))
    with naming({name: find_game(name).chinese[name] for name in BUILT_IN}):
        schema = _with_chinese(schema)
    whole = {"title": "balance", "allOf": [*by_game, *schema["allOf"]], "$defs": schema["$defs"] | kinds_of_steps}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, **whole}


def _names_in_a_config(game: Game) -> list[str]:
    return [game.name + suffix for suffix in YAML] if game.outline else [file_of(game) or game.name]


def _as_people_write(shape: Schema) -> Schema:
    """One value may stand for a list of one. A default that only means "not given" is not offered."""
    shape = {key: value for key, value in shape.items() if key != "title" and (key != "default" or value)}
    if isinstance(values := shape.get("additionalProperties"), dict):
        shape["additionalProperties"] = _as_people_write(values)
    if shape.get("type") != "array":
        return shape
    return {"description": shape.pop("description", ""), "anyOf": [shape["items"], shape]}


def _mapping(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _or_by_players(game: Game, shape: Schema) -> Schema:
    sizes = {"pattern": f"^({'|'.join(map(str, game.players))})$"}
    return {"anyOf": [shape, {"type": "object", "propertyNames": sizes, "additionalProperties": shape}]}


def _with_groups(options: Schema) -> Schema:
    """`pace.play` may also be written as `pace: {play: …}`."""
    groups: dict[str, Schema] = {}
    for name, shape in options.items():
        group, dot, part = name.partition(".")
        if dot:
            groups.setdefault(group, {})[part] = shape
    return options | {group: _mapping(parts) for group, parts in groups.items()}


def _spelt(names: Names, shapes: Mapping[str, Schema]) -> Schema:
    return {word: shapes[name] for name, words in names.spellings.items() for word in words}


def _one_of(names: Names) -> Schema:
    return {"enum": all_spellings(names)}


_FORMULA: Schema = {"type": ["string", "number", "boolean"]}
_WORD: Schema = {"type": "string"}


def _formulas(declared: Sequence[Point | Effect]) -> Schema:
    return _spelt(names_of(declared), {each.name: _FORMULA | {"description": _(each.meaning)} for each in declared})


def steps_schema(game: Game, steps: Schema) -> Schema:
    """What stands under `do`. It holds more of the same, to which `steps` refers."""
    player: Schema = {"anyOf": [_one_of(WHO), _WORD]}  # or a pile
    beside = dict.fromkeys(STEP_KEYS.spellings, _FORMULA) | {"who": _one_of(WHO), "from": player, "to": player}
    numbers = part_names(game, NumberPart)
    does = _spelt(numbers, dict.fromkeys(numbers.spellings, _FORMULA)) | _formulas(effects_of(game))
    own = {"text": _WORD, "if": _FORMULA, "card": _WORD, "rival": _FORMULA}
    own |= {"amount": {"type": "array", "items": _FORMULA, "minItems": 2, "maxItems": 2}}
    within = {"do": steps, "otherwise": steps}
    of_choice = _spelt(CHOICE_KEYS, own) | {word: steps for key in within for word in BLOCK_KEYS.spellings[key]}
    choice = {"if": {"type": ["object", "null"]}, "then": {"properties": of_choice}, "else": steps}
    around = {"if": _FORMULA, "repeat": _FORMULA, "rival": _one_of(WHO), **within}
    around |= {"choose": {"type": "object", "additionalProperties": choice}}
    step = _mapping(_spelt(STEP_KEYS, beside) | _spelt(BLOCK_KEYS, around) | does)
    step["additionalProperties"] = _FORMULA  # a counter
    return {"anyOf": [step, _WORD, {"type": "array", "items": steps}]}


def rule_schema(game: Game, steps: Schema) -> Schema:
    moments = [each for each in points_of(game) if not isinstance(each, Value) and each is not game.hooks.cards]
    numbers: Schema = {"type": "object", "additionalProperties": {"type": ["number", "string"]}}
    count: Schema = {"type": ["integer", "string"], "minimum": 0}
    event = _mapping(_spelt(EVENT_KEYS, {"name": _WORD, "count": count, "text": _WORD, "do": steps}))
    events = {"type": "object", "additionalProperties": {"anyOf": [event, count, {"type": "null"}]}}
    shapes: dict[str, Schema] = {
        **dict.fromkeys(("if", "seconds"), _FORMULA),
        **dict.fromkeys(("with", "counters", "table_counters"), numbers),
        "limit": {"anyOf": [_FORMULA, _mapping(_spelt(LIMIT_KEYS, dict.fromkeys(LIMIT_KEYS.spellings, _FORMULA)))]},
        "events": {"anyOf": [events, _WORD, {"type": "object", "required": ["file"]}]},
        "text": _WORD,
        "set": _mapping(_formulas([each for each in points_of(game) if isinstance(each, Value)])),
        "when": _one_of(names_of(moments)),
        "do": steps,
        "optional": {"type": ["boolean", "string"]},
        "card": {"anyOf": [_mapping(_spelt(CARD_KEYS, {"count": count})), count]},
    }
    return _mapping(_spelt(KEYS, shapes))


def _for(game: Game, sections: Mapping[str, ConfigSection], steps: Schema) -> Schema:
    """A schema cannot know the names of a config's rules, so where it has any, every name passes for an option."""
    rules = {"additionalProperties": rule_schema(game, steps)}
    return {
        "properties": {RULES: rules},
        "if": {"anyOf": [{"required": [key]} for key in (RULES, "rules_file")]},
        "then": _with_options(game, sections, has_rules=True),
        "else": _with_options(game, sections, has_rules=False),
    }


def _with_options(game: Game, sections: Mapping[str, ConfigSection], has_rules: bool) -> Schema:
    names = [*game.option_groups, "policy", "seat_N"]
    groups = "|".join([*names, *map(chinese_name, names)])
    groups = re.sub(r"(?<![A-Za-z])N(?=\||$)", "[0-9]+", groups)
    others = {"additionalProperties": has_rules, "patternProperties": {f"^({groups})([.].+)?$": {}}}
    values = {name: _or_by_players(game, option.value.schema()) for name, option in game.all_options.items()}
    options = {name: {"description": _(option.meaning), **values[name]} for name, option in game.all_options.items()}
    preset, policy = {"enum": list(game.presets)}, {"enum": list(game.all_policies)}
    variant = {"anyOf": [_mapping({"preset": preset, **_with_groups(options)}) | others, preset, {"type": "null"}]}
    lists = {name: {"type": "array", "items": shape} for name, shape in values.items()}
    varied = {"properties": {"vary": _mapping(_with_groups(lists)) | others}}
    seat = {"anyOf": [policy, {"type": "object", "properties": {"name": policy}}]}
    seats, size = (
        {"anyOf": [seat, {"type": "array", "items": seat}]},
        {"minimum": game.players[0], "maximum": game.players[-1]},
    )
    return {
        "properties": {
            "players": size | {"items": size},
            "policy": seats,
            "seats": seats,
            EVERY_VARIANT: variant,
            "variants": {"additionalProperties": variant},
            **{name: each.for_game(GameShapes(varied, seats)) for name, each in sections.items() if each.for_game},
        }
    }


def _with_chinese(schema: Any, pointer: str = "#", group: str = "") -> Any:
    """So that an editor offers and accepts Chinese. A Chinese key refers to the English one's shape.

    `pointer` is where this part stands in the whole.
    """
    if isinstance(schema, list):
        return [_with_chinese(part, f"{pointer}/{at}", group) for at, part in enumerate(schema)]
    if not isinstance(schema, Mapping):
        return schema
    result = {
        key: part if key in ("properties", "default") else _with_chinese(part, f"{pointer}/{_escaped(key)}", group)
        for key, part in schema.items()
    }
    if "properties" in schema:
        result["properties"] = _properties(schema["properties"], f"{pointer}/properties", group)
    if words := schema.get("enum"):
        result["enum"] = [*words, *(each for word in words if isinstance(word, str) for each in spellings(word))]
        result["enum"] += [*spellings("true"), *spellings("false")] if "yes" in words else []
    if required := result.pop("required", None):
        either = [{"anyOf": [{"required": [word]} for word in (key, *spellings(key))]} for key in required]
        result["allOf"] = [*result.get("allOf", ()), *either]
    return result


def _properties(shapes: Mapping[str, Any], pointer: str, group: str) -> dict[str, Any]:
    result = {}
    for key, shape in shapes.items():
        place = f"{pointer}/{_escaped(key)}"
        # House rules have their own words, in both languages.
        result[key] = shape if key == "house_rules" else _with_chinese(shape, place, f"{key}.")
        first = chinese_name(key.rpartition(".")[0]) + "." if "." in key else ""
        for word in spellings(key if first else group + key) or spellings(key):
            result.setdefault(first + word, {"$ref": place})
    return result


def _escaped(key: str) -> str:
    return quote(key.replace("~", "~0").replace("/", "~1"), safe="$")
