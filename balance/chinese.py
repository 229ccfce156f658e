"""Looks words up in the table of Chinese spellings: `chinese.toml`, and a game's own names in `Game.chinese`."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

Group = dict[str, list[str]]  # each word's other spellings


@cache
def spellings_beside(module_file: str) -> dict[str, Group]:
    """The groups of the `chinese.toml` in a module's folder."""
    return tomllib.loads(Path(module_file).with_name("chinese.toml").read_text("utf-8"))


def config_names(module_file: str) -> dict[str, str]:
    """The group `config` of a game's table, as `Game.chinese` takes it: spaces separate spellings."""
    return {name: " ".join(words) for name, words in spellings_beside(module_file)["config"].items()}


SPELLINGS = spellings_beside(__file__)
_IN_EVERY_CONFIG = SPELLINGS["keys"] | SPELLINGS["options"] | SPELLINGS["policies"] | SPELLINGS["metrics"]
_of_the_game: ContextVar[Mapping[str, str]] = ContextVar("names")


@contextmanager
def naming(own: Mapping[str, str]) -> Iterator[None]:
    """With a game's own names too. One that is given as itself, as a user's rule is, is never translated."""
    token = _of_the_game.set(own)
    try:
        yield
    finally:
        _of_the_game.reset(token)


def spellings(name: str) -> list[str]:
    """Of a name, or of the last part of a dotted one. There may be none."""
    own = _of_the_game.get({})
    group, _dot, last = name.rpartition(".")
    if own.get(first := name.partition(".")[0]) == first:
        return []
    if found := own.get(name) or own.get(last):
        return found.split()
    if last in _IN_EVERY_CONFIG:
        return _IN_EVERY_CONFIG[last]
    if not group and (numbered := re.fullmatch(r"(.+_)(\d+)", name)):
        return [word.replace(letter, numbered[2]) for letter in "NM" for word in spellings(numbered[1] + letter)]
    return []


def chinese_name(name: str) -> str:
    """Of any key, option, choice, preset, policy or metric. One that has none stays as it is."""
    parts = name.split(".")
    return ".".join([*spellings(".".join(parts[: at + 1])), part][0] for at, part in enumerate(parts))


def chinese_policy(seating: str) -> str:
    """Of a table as the CSV files name it, such as `greedy+search(budget=50)`, or of a list of those."""

    def seat(found: re.Match[str]) -> str:
        given = (each.partition("=") for each in (found[2] or "").split())
        details = "，".join(f"{chinese_name(name)} {chinese_name(value)}" for name, _is, value in given)
        return chinese_name(found[1]) + (f"〔{details}〕" if details else "") + ("＋" if found[3] else "")

    return re.sub(r"([\w-]+)(?:\((\w+=[^()]*)\))?(\+)?", seat, seating)
