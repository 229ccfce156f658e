"""The winner, as a part of a config."""

import json
import re
from itertools import count

from balance.analysis.study import plain
from balance.chinese import chinese_name, naming
from balance.config.experiment import Experiment
from balance.config.variants import EVERY_VARIANT, Variant
from balance.kit.options import ByPlayers, Options
from balance.kit.sheets import Sheet


def unused_name(name: str, experiment: Experiment) -> str:
    """An earlier winner may have been pasted in already."""
    names = (f"{name} {number}" if number > 1 else f"{name}" for number in count(1))
    return next(each for each in names if each not in experiment.variants)


def as_yaml(name: str, start: Variant, changes: Options, experiment: Experiment) -> str:
    """With keys in the config's own language. The last line is the winner."""
    document, shared = experiment.document, experiment.every_variant
    in_chinese = any(document.as_written([key]) != (key,) for key in ("variants", "game"))

    def word(english: str) -> str:
        with naming(experiment.game.chinese):
            chinese = chinese_name(english)
        is_taken = chinese.partition(".")[0] in experiment.game.all_options  # by a rule of the user's
        return chinese if in_chinese and not is_taken else english

    def section(key: str) -> str:
        return str(document.as_written([key])[0]) if key in document.data else word(key)

    own = {"preset": word(start.preset)} | {key: start.options[key] for key in start.own} | dict(changes)
    stated = {word(key): shared.options[key] for key in shared.given}
    lines = [f"{section(EVERY_VARIANT)}: {_mapping(stated)}"] if stated else []
    winner = _mapping({word(key): value for key, value in own.items()})
    return "\n".join([*lines, f"{section('variants')}:", f"  {name}: {winner}"])


def _mapping(options: Options) -> str:
    return "{" + ", ".join(f"{_key(name)}: {_value(value)}" for name, value in options.items()) + "}"


def _key(name: str) -> str:
    return name if re.fullmatch(r"\w[\w.]*", name) else json.dumps(name, ensure_ascii=False)


def _value(value: object) -> str:
    if isinstance(value, ByPlayers):
        return _mapping({str(size): each for size, each in value.items()})
    if isinstance(value, Sheet) and value.name.columns:
        return value.name.written()
    return json.dumps(plain(value), ensure_ascii=False)
