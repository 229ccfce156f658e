"""Adds the Chinese spellings to a JSON Schema, so that an editor offers and accepts them."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from balance.chinese import chinese_name, spellings


def with_chinese(schema: Any, pointer: str = "#", group: str = "") -> Any:
    """A Chinese key refers to the English one's shape. `pointer` is where this part stands in the whole."""
    if isinstance(schema, list):
        return [with_chinese(part, f"{pointer}/{at}", group) for at, part in enumerate(schema)]
    if not isinstance(schema, Mapping):
        return schema
    result = {
        key: part if key in ("properties", "default") else with_chinese(part, f"{pointer}/{_escaped(key)}", group)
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
        result[key] = shape if key == "house_rules" else with_chinese(shape, place, f"{key}.")
        first = chinese_name(key.rpartition(".")[0]) + "." if "." in key else ""
        for word in spellings(key if first else group + key) or spellings(key):
            result.setdefault(first + word, {"$ref": place})
    return result


def _escaped(key: str) -> str:
    return quote(key.replace("~", "~0").replace("/", "~1"), safe="$")
