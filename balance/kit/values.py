"""The kinds of value that a config may hold: how each is read, explained and given to an editor."""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from balance.errors import InputError, quoted, unknown
from balance.i18n import Text, _

Schema = dict[str, object]  # JSON Schema, for an editor

_YES = {"true", "yes", "on", "y", "是", "有"}
_NO = {"false", "no", "off", "n", "否", "無", "无"}
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, '’])\d{3}(\1\d{3})*(\.\d*)?")


def tidy(text: str) -> str:
    """Full-width letters and digits become plain, and stray or invisible spaces go."""
    return re.sub("[\u200b-\u200d\u2060\ufeff]", "", unicodedata.normalize("NFKC", text)).strip()


def as_number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if isinstance(value, str):
        value = re.sub("^[−–]", "-", tidy(value))
        value = value.replace(grouped[1], "") if (grouped := _GROUPED.fullmatch(value)) else value
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


class Value(ABC):
    @property
    def unset_word(self) -> str:
        """How a config says that there is no value."""
        return "none"

    @abstractmethod
    def read(self, value: object) -> Any:
        """The value in its one standard form, or an InputError."""

    @abstractmethod
    def allowed(self) -> Text: ...

    @abstractmethod
    def schema(self) -> Schema: ...

    def refuse(self, value: object) -> InputError:
        if value is None or value == "":
            return InputError(_("The value is missing. It must be {allowed}.", allowed=self.allowed()))
        return InputError(_("It must be {allowed}, not {value}.", allowed=self.allowed(), value=quoted(value)))


@dataclass(frozen=True)
class Switch(Value):
    def read(self, value: object) -> bool:
        word = tidy(str(value)).lower()
        if word not in _YES | _NO:
            raise self.refuse(value)
        return word in _YES

    def allowed(self) -> Text:
        return _("true or false")

    def schema(self) -> Schema:
        return {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no", "on", "off"]}]}


@dataclass(frozen=True)
class Number(Value):
    low: float
    high: float

    def read(self, value: object) -> float:
        number = as_number(value)
        if number is None or not self.low <= number <= self.high:
            raise self.refuse(value)
        return int(number) if number.is_integer() else number

    def allowed(self) -> Text:
        return _("a number from {low} to {high}", low=f"{self.low:,}", high=f"{self.high:,}")

    def schema(self) -> Schema:
        return {"type": "number", "minimum": self.low, "maximum": self.high}


class Amount(Number):
    """A number, or a share written as 90%."""

    def read(self, value: object) -> float:
        if isinstance(value, str) and value.endswith(("%", "％")):
            if (number := as_number(value[:-1])) is None or not self.low <= number / 100 <= self.high:
                raise self.refuse(value)
            return number / 100
        return super().read(value)

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), {"type": "string", "pattern": "^[0-9.]+%$"}]}


@dataclass(frozen=True)
class Whole(Number):
    def read(self, value: object) -> int:
        number = super().read(value)
        if not isinstance(number, int):
            raise self.refuse(value)
        return number

    def allowed(self) -> Text:
        return _("a whole number from {low} to {high}", low=f"{self.low:,}", high=f"{self.high:,}")

    def schema(self) -> Schema:
        whole = super().schema() | {"type": "integer"}
        written_out = {"type": "string", "pattern": "^[0-9][0-9,_e]*$"}
        return {"anyOf": [whole, written_out]} if self.high > 10_000 else whole


class Choice(Value):
    def __init__(self, *names: str) -> None:
        self.names = names

    def read(self, value: object) -> str:
        if not isinstance(value, str):
            raise self.refuse(value)
        for name in self.names:
            if tidy(value).lower() == name.lower():
                return name
        raise InputError(unknown(value, self.names))

    def allowed(self) -> Text:
        return (
            _("one of {names}", names=", ".join(self.names))
            if len(self.names) > 1
            else _("the word {word}", word=self.names[0])
        )

    def schema(self) -> Schema:
        return {"enum": list(self.names)}


@dataclass(frozen=True)
class Words(Value):
    longest: int = 200

    def read(self, value: object) -> str:
        if not isinstance(value, str | int | float) or isinstance(value, bool):
            raise self.refuse(value)
        text = " ".join(str(value).split())
        if not 0 < len(text) <= self.longest or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
            raise self.refuse(ascii(value)[1:-1] if text else value)
        return text

    def allowed(self) -> Text:
        return _("text of at most {longest} printable characters", longest=self.longest)

    def schema(self) -> Schema:
        return {"type": ["string", "number"], "maxLength": self.longest}


@dataclass(frozen=True)
class ListOf(Value):
    item: Value
    longest: int

    def read(self, value: object) -> list[Any]:
        if not isinstance(value, list | tuple) or not 0 < len(value) <= self.longest:
            raise self.refuse(value)
        return [self.item.read(item) for item in value]

    def allowed(self) -> Text:
        return _("a list of 1 to {longest} values, each {item}", longest=self.longest, item=self.item.allowed())

    def schema(self) -> Schema:
        return {"type": "array", "items": self.item.schema(), "minItems": 1, "maxItems": self.longest}


@dataclass(frozen=True)
class Unset(Value):
    """No value, written as `word`."""

    word: str = "none"

    @property
    def unset_word(self) -> str:
        return self.word

    def read(self, value: object) -> None:
        if value is not None and tidy(str(value)).lower() != self.word:
            raise self.refuse(value)

    def allowed(self) -> Text:
        return _("the word {word}", word=self.word)

    def schema(self) -> Schema:
        return {"enum": [self.word, None]}


@dataclass(frozen=True)
class Either(Value):
    first: Value
    second: Value

    @property
    def unset_word(self) -> str:
        return self.second.unset_word

    def read(self, value: object) -> Any:
        for kind in (self.first, self.second):
            try:
                return kind.read(value)
            except InputError:
                continue
        raise self.refuse(value)

    def allowed(self) -> Text:
        return _("{first}, or {second}", first=self.first.allowed(), second=self.second.allowed())

    def schema(self) -> Schema:
        return {"anyOf": [self.first.schema(), self.second.schema()]}
