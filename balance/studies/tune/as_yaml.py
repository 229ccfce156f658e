"""The winner, as a part of a config."""

import json
import re

from balance.config.variants import EVERY_VARIANT, Variant
from balance.kit.options import ByPlayers, Options
from balance.sampling.about import plain


def as_yaml(name: str, start: Variant, changes: Options, shared: Variant) -> str:
    own = {"preset": start.preset} | {key: start.options[key] for key in start.own} | dict(changes)
    stated = {key: shared.options[key] for key in shared.given}
    return (f"{EVERY_VARIANT}: {_mapping(stated)}\n" if stated else "") + f"variants:\n  {name}: {_mapping(own)}"


def _mapping(options: Options) -> str:
    return "{" + ", ".join(f"{_key(name)}: {_value(value)}" for name, value in options.items()) + "}"


def _key(name: str) -> str:
    return name if re.fullmatch(r"\w[\w.]*", name) else json.dumps(name, ensure_ascii=False)


def _value(value: object) -> str:
    if isinstance(value, ByPlayers):
        return _mapping({str(size): each for size, each in value.items()})
    return json.dumps(plain(value), ensure_ascii=False)
