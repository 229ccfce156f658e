"""Reads a config's YAML into plain data, and remembers the line of every key.

It is built from the parser's events, so that tags run nothing and every limit is checked before memory is spent.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from balance.chinese import chinese_name
from balance.config.fence import NotTrusted, reachable
from balance.config.typing_slips import cut_name, slip_in_line, slip_in_rule, slip_in_scalar, unquoted_text
from balance.errors import InputError, quoted
from balance.i18n import Text, _
from balance.kit.values import Value
from balance.tables.text import read_text

MAX_BYTES = 100_000
MAX_DEPTH = 30
MAX_VALUES = 10_000  # with aliases written out

RULES = "house_rules"
RULES_IN_CHINESE = chinese_name(RULES)

Keys = tuple[str | int, ...]


@dataclass
class Document:
    data: Any
    path: Path | None = None
    lines: dict[Keys, int] = field(default_factory=dict)
    written: dict[Keys, str] = field(default_factory=dict)  # the keys that were in Chinese, by `_place`

    def remember(self, above: Keys, key: str, word: str) -> None:
        self.written[_place(self.as_written(above), key)] = word

    def as_written(self, keys: Sequence[str | int]) -> Keys:
        found: Keys = ()
        for key in keys:
            found = (*found, self.written.get(_place(found, key), key))
        return found

    def error(self, keys: Sequence[str | int], problem: Text) -> InputError:
        """Placed at these keys, or at the nearest above them that the file has."""
        keys = self.as_written(keys)
        above = (tuple(keys[:length]) for length in range(len(keys), 0, -1))
        line = next((self.lines[place] for place in above if place in self.lines), None)
        name = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys).removeprefix(".")
        return InputError(problem, name[:200] or None, str(self.path) if self.path else None, line)

    def read(self, kind: Value, value: object, keys: Keys) -> Any:
        with self.placing(keys):
            return kind.read(value)

    @contextmanager
    def placing(self, keys: Keys) -> Iterator[None]:
        """An error that has no line of its own, in another file, is placed at these keys."""
        try:
            yield
        except InputError as error:
            if error.line or isinstance(error, NotTrusted):
                raise
            raise self.error(keys, error.placed) from None

    def beside(self, name: str) -> Path:
        """Paths are relative to the config. One written on Windows works elsewhere too."""
        return reachable((self.path.parent if self.path else Path()) / name.replace("\\", "/"))


Source = str | PathLike[str] | Mapping[str, Any] | Document


def _place(above: Keys, key: str | int) -> Keys:
    """One section may stand for a list of one, so a list's first item is at the list's own place."""
    return (*(each for each in above if each != 0), key)


def config_text(path: Path) -> str:
    return read_text(path, MAX_BYTES)


def read_document(source: Source) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, Mapping):
        return Document(dict(source))
    return parse(config_text(Path(source)), Path(source))


def parse(text: str, path: Path | None = None, is_a_game: bool = False) -> Document:
    """A game's file is rules throughout."""
    document = Document(None, path)
    try:
        document.data = _Builder(text, document, is_a_game).build()
    except (YAMLError, AssertionError) as error:  # the parser asserts on a %YAML version that it does not know
        raise _syntax_error(text, error, str(path)) from None
    return document


def _syntax_error(text: str, error: Exception, file: str) -> InputError:
    lines = text.split("\n")
    marks = [mark for name in ("context_mark", "problem_mark") if (mark := getattr(error, name, None))]
    numbers = [mark.line + 1 for mark in marks] or [text[: getattr(error, "position", 0)].count("\n") + 1]
    for number in range(max(1, min(numbers) - 1), min(max(numbers), len(lines)) + 1):
        if problem := unquoted_text(lines[number - 1]) or slip_in_line(lines[number - 1]):
            return InputError(problem, file=file, line=number)
    if re.search("block end|mapping values are not allowed", str(getattr(error, "problem", ""))) and _is_out_of_line(
        lines[: numbers[-1]]
    ):
        problem = _(
            "This line does not line up with the one above. Add or remove spaces, so that their first letters do."
        )
        return InputError(problem, file=file, line=numbers[-1])
    unclosed = re.search("flow|quoted|simple key", getattr(error, "context", None) or "")
    problem = _(
        "This is not valid YAML ({reason}). Check the indentation, that brackets and quotes are closed, and that text with a colon is in quotes.",
        reason=getattr(error, "problem", None) or getattr(error, "reason", "%YAML"),
    )
    return InputError(problem, file=file, line=numbers[0 if unclosed else -1])


def _is_out_of_line(lines: list[str]) -> bool:
    indents = [
        len(line) - len(line.lstrip(" ")) for line in lines if line.strip() and not line.lstrip().startswith("#")
    ]
    return len(set(indents[-2:])) == 2


def _scalar(event: events.ScalarEvent) -> object:
    text = event.value
    if event.style:  # quoted
        return text
    if text.lower() in ("", "~", "null"):
        return None
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    # A number is one only if it prints back the same, so that a name such as 1.10 stays as it was written.
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) and repr(float(text)) == text else text


class _Builder:
    def __init__(self, text: str, document: Document, is_a_game: bool) -> None:
        self.lines, self.document, self.is_a_game = text.split("\n"), document, is_a_game
        self.events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self.anchors: dict[str, tuple[object, int]] = {}
        self.values = 0
        self.scalars: list[events.ScalarEvent] = []

    def build(self) -> object:
        documents = []
        for event in self.events:
            if isinstance(event, events.DocumentStartEvent):
                if (data := self.value(next(self.events), (), None)) is not None:
                    documents.append(data)
                if len(documents) > 1:
                    raise self.error(event, _('A config is one YAML document. Remove the line "---".'))
        data = documents[0] if documents else None
        if isinstance(data, dict) and isinstance(rules := data.get(RULES, data.get(RULES_IN_CHINESE)), dict):
            names = [name for name in rules if re.search(r",|\s#", name)]
            for event in self.scalars:
                if problem := cut_name(event, self.lines, names):
                    raise self.error(event, problem)
        return data

    def check(
        self, event: events.ScalarEvent, keys: Keys, parent: events.CollectionStartEvent | None, is_key: bool
    ) -> None:
        self.scalars.append(event)
        is_in_rule = (self.is_a_game and keys) or keys[:1] in ((RULES,), (RULES_IN_CHINESE,))
        problem = slip_in_rule(event, parent, self.lines, is_key, keys[-1]) if is_in_rule else None
        if problem := problem or slip_in_scalar(event, parent, self.lines, is_key):
            raise self.error(event, problem, keys)

    def error(self, event: events.Event, problem: Text, keys: Keys = ()) -> InputError:
        error = self.document.error(keys, problem)
        return InputError(problem, error.key, error.file, event.start_mark.line + 1)

    def value(self, event: Any, keys: Keys, parent: events.CollectionStartEvent | None) -> object:
        before = self.values
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(
                    event,
                    _(
                        "The alias {name} is not defined above. Put text that starts with * in quotes.",
                        name=quoted(event.anchor),
                    ),
                )
            value, size = self.anchors[event.anchor]
            self.count(event, size)
            return value
        self.count(event, 1)
        if event.tag:
            raise self.error(event, _("YAML tags are not allowed. Put text that starts with ! in quotes."), keys)
        if len(keys) > MAX_DEPTH:
            raise self.error(event, _("This is nested deeper than the limit of {most} levels.", most=MAX_DEPTH))
        if isinstance(event, events.ScalarEvent):
            self.check(event, keys, parent, is_key=False)
            value = _scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.sequence(event, keys)
        else:
            value = self.mapping(event, keys)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def count(self, event: events.Event, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise self.error(
                event,
                _(
                    "With its aliases written out, the config has more than the limit of {most} values.",
                    most=MAX_VALUES,
                ),
            )

    def sequence(self, start: events.CollectionStartEvent, keys: Keys) -> list[object]:
        items: list[object] = []
        while not isinstance(event := next(self.events), events.SequenceEndEvent):
            self.document.lines[*keys, len(items)] = event.start_mark.line + 1
            items.append(self.value(event, (*keys, len(items)), start))
        return items

    def mapping(self, start: events.CollectionStartEvent, keys: Keys) -> dict[str, object]:
        items: dict[str, object] = {}
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent) or event.tag:
                raise self.error(event, _("A key must be plain text."), keys)
            self.check(event, keys, start, is_key=True)
            key = event.value
            here = (*keys, key)
            if key in items:
                raise self.error(event, _("This key is already on line {line}.", line=self.document.lines[here]), here)
            self.document.lines[here] = event.start_mark.line + 1
            items[key] = self.value(next(self.events), here, start)
        if isinstance(merged := items.get("<<"), dict):
            del items["<<"]
            return merged | items
        return items
