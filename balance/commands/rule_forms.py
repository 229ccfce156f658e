"""A house rule as the page's form holds it, and as a config has it.

A form has a rule's keys in English. Under each is a text, or a list of rows, and a row has a `name` and an `amount`.
"""

import re
from collections.abc import Mapping
from typing import Any

from balance.errors import InputError
from balance.house_rules.lexicon import points_of
from balance.house_rules.rule import PER_GAME
from balance.house_rules.steps import StepReader, entries_of, merged
from balance.house_rules.vocabulary import CARD_KEYS, EVENT_KEYS, KEYS, LIMIT_KEYS, STEP_KEYS, WHO, WORDS, names_of
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.house import Value
from balance.kit.sheets import Names
from balance.kit.values import Switch

Form = dict[str, Any]
Keys = tuple[str | int, ...]
_IN_ORDER = (
    "text",
    "with",
    "counters",
    "table_counters",
    "card",
    "when",
    "if",
    "optional",
    "limit",
    "set",
    "events",
    "do",
    "seconds",
)
_LISTS = ("with", "counters", "table_counters", "limit", "set", "events", "do")
_SIDES = ("who", "from", "to")


class _TooIntricate(Exception):
    pass


def _typed(value: object) -> str:
    if not isinstance(value, str | int | float) or "\n" in str(value):
        raise _TooIntricate
    return str(value).lower() if isinstance(value, bool) else str(value)


def well_formed(form: Any, needed: tuple[str, ...] = ()) -> Form:
    """It comes from a browser."""
    if not isinstance(form, dict) or not all(key in form for key in needed):
        raise ValueError(form)
    for key, value in form.items():
        if not isinstance(value, list if key in _LISTS else str):
            raise ValueError(key)
        for row in value if key in _LISTS else ():
            well_formed(row, ("name", "count" if key == "events" else "amount"))
    return form


def _entries(given: object, names: Names | None) -> dict[str, Any]:
    return {name: value for name, (value, _keys) in entries_of(given, (), names).items()}


class Forms:
    def __init__(self, game: Game, counters: list[str], in_chinese: bool = False) -> None:
        """`counters` are those of all the rules."""
        self.in_chinese, self.doing = in_chinese, StepReader(game, counters).doing
        self.moments = names_of(point for point in points_of(game) if not isinstance(point, Value))
        values = names_of(point for point in points_of(game) if isinstance(point, Value))
        self.rows = {"set": values, "limit": LIMIT_KEYS, "with": None, "counters": None, "table_counters": None}
        self.fields: dict[Keys, str] = {}  # for each place in the last body, the field that it came from

    def form(self, body: object) -> Form | None:
        """None, if a form could not hold all of it."""
        try:
            return {key: self._read(key, value) for key, value in _entries(body, KEYS).items()}
        except (InputError, _TooIntricate):
            return None

    def _read(self, key: str, value: Any) -> object:
        if key in self.rows:
            value = {PER_GAME: value} if key == "limit" and not isinstance(value, Mapping) else value
            return [{"name": name, "amount": _typed(each)} for name, each in _entries(value, self.rows[key]).items()]
        if key == "do":
            return [self._step(each) for each in (value if isinstance(value, list) else [value])]
        if key == "events":
            if not isinstance(value, Mapping) or "file" in value:
                raise _TooIntricate
            return [self._event(*each) for each in _entries(value, None).items()]
        if key == "card" and isinstance(value, Mapping):
            value = _entries(value, CARD_KEYS)["count"]
        if key == "optional":
            return "true" if Switch().read(value) else ""
        return self.moments.read(_typed(value)) if key == "when" else _typed(value)

    def _step(self, given: object) -> Form:
        entries = _entries({given: True} if isinstance(given, str) else given, merged(STEP_KEYS, self.doing))
        effects = [name for name in entries if name in self.doing.spellings]
        if len(effects) != 1:
            raise _TooIntricate
        amount = _typed(entries.pop(effects[0]))
        step = {"name": effects[0], "amount": "true" if WORDS.get(amount) == "TRUE" else amount}
        for key, word in entries.items():
            step[key] = (key in _SIDES and WHO.get(_typed(word))) or _typed(word)
        return step

    def _event(self, name: str, given: object) -> Form:
        entries = (
            _entries(given, EVENT_KEYS) if isinstance(given, Mapping) else {"count": 1 if given is None else given}
        )
        if "name" in entries:
            raise _TooIntricate
        return {"name": name, "count": "1"} | {key: self._read(key, value) for key, value in entries.items()}

    def body(self, form: Form) -> dict[str, Any]:
        """In the config's language. What is empty is left out."""
        self.fields = {}
        return self._keyed({key: form.get(key) for key in _IN_ORDER}, KEYS, (), "")

    def spelt(self, names: Names | None, name: str) -> str:
        return names.in_chinese(name) if self.in_chinese and names and name in names.spellings else name

    def _keyed(self, given: Form, names: Names, keys: Keys, field: str) -> dict[str, Any]:
        found = {}
        for key, value in given.items():
            if value and key in names.spellings and key != "name":
                self.fields[*keys, (word := self.spelt(names, key))] = field + key
                found[word] = self._written(key, value, (*keys, word), field + key)
        return found

    def _written(self, key: str, value: Any, keys: Keys, field: str) -> object:
        if key == "do":
            steps = [self._written_step(row, (*keys, at), f"{field}.{at}") for at, row in enumerate(value)]
            return steps if steps[1:] else steps[0]
        if key in self.rows or key == "events":
            found: dict[str, object] = {}
            for at, row in enumerate(value):
                name = self.spelt(self.rows.get(key), row["name"].strip())
                if name in found or not name:
                    raise InputError(
                        _("This is listed twice.") if name else _("It must not be empty."), f"{field}.{at}"
                    )
                self.fields[*keys, name] = f"{field}.{at}" + ".amount" * (key == "set")
                found[name] = (
                    self._value(row["amount"])
                    if key in self.rows
                    else self._keyed(row, EVENT_KEYS, (*keys, name), f"{field}.{at}.") or 1
                )
            return found
        if key == "card":
            return {self.spelt(CARD_KEYS, "count"): self._value(value)}
        if key == "when" or key in _SIDES:
            return self.spelt(self.moments if key == "when" else WHO, value)
        return str(value) if key == "text" else self._value(value)

    def _written_step(self, row: Form, keys: Keys, field: str) -> dict[str, Any]:
        effect = self.spelt(self.doing, row["name"])
        self.fields |= {keys: field, (*keys, effect): f"{field}.amount"}
        return {effect: self._value(row["amount"])} | self._keyed(row, STEP_KEYS, keys, f"{field}.")

    def _value(self, typed: str) -> object:
        if (text := typed.strip()) in ("true", "false"):
            return WORDS.in_chinese(text.upper()) if self.in_chinese else text == "true"
        if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
            return int(text)
        return float(text) if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) and repr(float(text)) == text else text
