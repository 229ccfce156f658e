"""A JSON Schema for configs, from the config's model and the games' declarations, for editors to complete and check."""

from collections.abc import Mapping, Sequence

from balance.config.model import with_sections
from balance.config.studies import OR_A_WORD, ConfigSection, GameShapes, Schema
from balance.games import BUILT_IN
from balance.i18n import _
from balance.kit.game import Game
from balance.simulation.registry import file_of


def schema_with(games: Sequence[Game], sections: Mapping[str, ConfigSection]) -> Schema:
    schema = with_sections(sections).model_json_schema()
    for section in (schema, *schema["$defs"].values()):
        section["additionalProperties"] = False
        section["properties"] = {name: _as_people_write(shape) for name, shape in section["properties"].items()}
    for name, shape in schema["$defs"].items():
        if shape.pop(OR_A_WORD, name == "SeatSpec"):
            schema["$defs"][name] = {"anyOf": [{"type": "string"}, shape]}
    schema["properties"]["game"] = {
        "description": schema["properties"]["game"]["description"],
        "anyOf": [{"enum": list(BUILT_IN)}, {"type": "string", "pattern": r"\.py$"}],
    }
    by_game = [
        {"if": {"properties": {"game": {"const": file_of(game) or game.name}}}, "then": _for(game, sections)}
        for game in games
    ]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "balance", "allOf": by_game}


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


def _with_groups(options: Schema) -> Schema:
    """`pace.play` may also be written as `pace: {play: …}`."""
    groups: dict[str, Schema] = {}
    for name, shape in options.items():
        group, dot, part = name.partition(".")
        if dot:
            groups.setdefault(group, {})[part] = shape
    return options | {group: _mapping(parts) for group, parts in groups.items()}


def _for(game: Game, sections: Mapping[str, ConfigSection]) -> Schema:
    options = {
        name: {"description": _(option.meaning), **option.value.schema()} for name, option in game.all_options.items()
    }
    preset, policy = {"enum": list(game.presets)}, {"enum": list(game.all_policies)}
    variant = {"anyOf": [_mapping({"preset": preset, **_with_groups(options)}), preset, {"type": "null"}]}
    lists = {name: {"type": "array", "items": option.value.schema()} for name, option in game.all_options.items()}
    varied = {"properties": {"vary": _mapping(_with_groups(lists))}}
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
            "variants": {"additionalProperties": variant},
            **{name: each.for_game(GameShapes(varied, seats)) for name, each in sections.items() if each.for_game},
        }
    }
