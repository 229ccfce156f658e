"""Turns a config's Chinese keys and words into the English ones that all else reads. The document remembers them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args, get_origin

from balance.chinese import chinese_name, naming, spellings
from balance.config.document import Document, Keys
from balance.config.sections import SEAT_GROUPS, SeatSpec, Section
from balance.errors import quoted, unknown
from balance.i18n import Text, _
from balance.kit.game import Game
from balance.kit.metrics import CLASS_FINISHES
from balance.kit.sheets import TABLE_KEYS, TableFile, fold
from balance.kit.values import Choice

NAME_A_VARIANT = ("baseline", "from", "to", "variant", "variants")


def meant(word: Any, among: Iterable[str], prefix: str = "") -> Any:
    """The one of these names that a word stands for, or else the word. A name that is spelt so itself comes first."""
    names = list(among)
    if not isinstance(word, str) or word.isascii() or word in names:
        return word
    typed = fold(word)
    return next((name for name in names if typed in map(fold, spellings(prefix + name))), word)


def words_in(schema: object) -> Iterator[str]:
    """Those that a kind of value allows, by its JSON Schema."""
    if isinstance(schema, Mapping):
        yield from (word for word in schema.get("enum", ()) if isinstance(word, str))
    for part in schema.values() if isinstance(schema, Mapping) else schema if isinstance(schema, list) else ():
        yield from words_in(part)


def section_in(shape: object) -> type[Section] | None:
    if get_origin(shape) is None and isinstance(shape, type) and issubclass(shape, Section):
        return shape
    return next(filter(None, map(section_in, get_args(shape))), None)


def in_english(document: Document, model: type[Section], game: Game | None = None) -> Document:
    """Without the game, only the keys that every config has. With it, also its options, metrics and policies."""
    result = replace(document, written=dict(document.written))
    reader = _WithGame(result, game) if game else _Reader(result)
    with naming(game.chinese if game else {}):
        result.data = reader.section(document.data, (), model)
    return result


def _each(data: Any, keys: Keys, read: Callable[[Any, Keys], Any]) -> Any:
    if isinstance(data, list | tuple):
        return [read(item, (*keys, at)) for at, item in enumerate(data)]
    return read(data, keys)


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document

    def word(self, word: Any, keys: Keys, among: Iterable[str], prefix: str = "") -> Any:
        """A wrong English word is left for whoever reads it. A wrong Chinese one is answered here, in Chinese."""
        name = meant(word, names := list(among), prefix)
        if isinstance(name, str) and name not in names and re.search("[\u4e00-\u9fff]", name):
            known = ([*spellings(prefix + each), each][0] for each in names)
            raise self.document.error(keys, unknown(word, dict.fromkeys(known)))
        return name

    def mapping(
        self, data: Any, keys: Keys, key_of: Callable[[Any, Keys], Any], value_of: Callable[[Any, Any, Keys], Any]
    ) -> Any:
        if not isinstance(data, Mapping):
            return data
        words: dict[Any, Any] = {}
        for word in data:
            if (key := key_of(word, (*keys, word))) in words:
                problem = _("{word} and {other} are one key. Keep one.", word=quoted(word), other=quoted(words[key]))
                raise self.document.error((*keys, word), problem)
            words[key] = word
        for key, word in words.items():
            if key != word:
                self.document.remember(keys, key, word)
        return {key: value_of(key, data[word], (*keys, key)) for key, word in words.items()}

    def section(self, data: Any, keys: Keys, model: type[Section]) -> Any:
        shapes = {field.alias or name: field.annotation for name, field in model.model_fields.items()}

        def key_of(word: Any, place: Keys) -> Any:
            is_open = model is SeatSpec or not keys  # to a policy's parameters, or to the check for stray options
            return meant(word, shapes) if is_open else self.word(word, place, shapes)

        def value_of(key: Any, value: Any, place: Keys) -> Any:
            if not (inner := section_in(shapes.get(key))):
                return self.value(key, value, place)
            if get_origin(shapes[key]) is dict:
                value = self.value(key, value, place)
                return self.mapping(value, place, _as_it_is, lambda _key, each, at: self.section(each, at, inner))
            return _each(value, place, lambda each, at: self.section(each, at, inner))

        return self.mapping(data, keys, key_of, value_of)

    def value(self, key: Any, value: Any, keys: Keys) -> Any:
        return value


def _as_it_is(word: Any, keys: Keys) -> Any:
    return word


class _WithGame(_Reader):
    def __init__(self, document: Document, game: Game) -> None:
        super().__init__(document)
        self.game = game
        self.parameters = [*(each.name for each in game.parameters), "mistake_rate", "budget"]
        self.has_variants = "variants" in document.data

    def section(self, data: Any, keys: Keys, model: type[Section]) -> Any:
        if model is not SeatSpec:
            return super().section(data, keys, model)
        if not isinstance(data, Mapping):
            return self.word(data, keys, self.game.all_policies)
        return self.mapping(
            data,
            keys,
            lambda word, place: self.word(word, place, ["name", *self.parameters]),
            lambda key, value, place: self.word(value, place, self.game.all_policies) if key == "name" else value,
        )

    def value(self, key: Any, value: Any, keys: Keys) -> Any:
        if key in ("metric", "maximise", "minimise"):
            return self.metric(value, keys)
        if key in ("goals", "precision"):
            also = ["max_games" if key == "precision" else CLASS_FINISHES]
            return self.mapping(value, keys, lambda word, at: self.metric(word, at, also), lambda _key, each, _at: each)
        if key in ("vary", "every_variant"):
            return self.options(value, keys)
        if keys == ("variants",):
            return self.mapping(value, keys, _as_it_is, self.variant)
        if key == "groups":
            return self.mapping(value, keys, _as_it_is, lambda _name, group, at: _each(group, at, self.option))
        if key in NAME_A_VARIANT and not self.has_variants:  # the variants are then the presets
            return _each(value, keys, lambda word, at: self.word(word, at, self.game.presets))
        return value

    def metric(self, word: Any, keys: Keys, also: Iterable[str] = ()) -> Any:
        if not isinstance(word, str) or word.isascii():
            return word
        families = [re.sub(r"(?<=_seat_)\d+$|(?<=_team_)\d+$", "N", name) for name in self.game.all_metrics]
        number = re.search(r"[0-9]+", fold(word))
        numbered = [re.sub("_[NM]$", f"_{number[0]}", name) for name in families if number]
        return self.word(word, keys, dict.fromkeys([*(numbered or families), *also]))

    def variant(self, name: Any, given: Any, keys: Keys) -> Any:
        if isinstance(given, Mapping):
            return self.options(given, keys)
        preset = self.word(name if given is None else given, keys, self.game.presets)
        return given if given is None and preset == name else preset

    def option(self, word: Any, keys: Keys, prefix: str = "") -> Any:
        """Part by part. A rule's name may itself have a dot."""
        within = [name.removeprefix(prefix) for name in self.game.all_options if name.startswith(prefix)]
        if not isinstance(word, str) or word.isascii() or word in within:
            return word
        if prefix[:-1] in SEAT_GROUPS and not within:
            return self.word(word, keys, self.parameters)
        if prefix[:-1] in self.game.option_groups:  # a card's own name
            return word
        first, dot, rest = word.partition(".")
        names = [name.partition(".")[0] for name in within]
        if not prefix:
            names = ["preset", *names, *self.game.option_groups]
            names += SEAT_GROUPS if meant(first, SEAT_GROUPS) in SEAT_GROUPS else ()
        first = self.word(first, keys, dict.fromkeys(names), prefix)
        return first + dot + (self.option(rest, keys, f"{prefix}{first}.") if dot else "")

    def options(self, data: Any, keys: Keys, prefix: str = "") -> Any:
        def value_of(key: Any, value: Any, place: Keys) -> Any:
            name = f"{prefix}{key}"
            if name == "preset":
                return self.word(value, place, self.game.presets)
            is_group = any(other.startswith(f"{name}.") for other in self.game.all_options)
            if name in self.game.all_options and not is_group:
                return self.setting(value, place, name)
            return self.options(value, place, f"{name}.") if is_group or name in SEAT_GROUPS else value

        return self.mapping(data, keys, lambda word, place: self.option(word, place, prefix), value_of)

    def setting(self, value: Any, keys: Keys, option: str) -> Any:
        """One value, a list of those to try, or one for each number of players."""
        kind = self.game.all_options[option].value
        if (
            isinstance(kind, TableFile)
            and isinstance(value, Mapping)
            and not any(str(key).isdecimal() for key in value)
        ):
            return self.mapping(
                value, keys, lambda word, at: self.word(word, at, TABLE_KEYS), lambda _key, each, _at: each
            )
        if isinstance(value, Mapping):
            return {size: self.setting(each, (*keys, str(size)), option) for size, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.setting(each, (*keys, at), option) for at, each in enumerate(value)]
        if not isinstance(value, str) or value.isascii():
            return value
        return self.word(value, keys, kind.names) if type(kind) is Choice else meant(value, words_in(kind.schema()))


def with_option_as_written(warning: Text, document: Document, game: Game) -> Text:
    with naming(game.chinese):
        chinese = chinese_name(str(warning.values.get("option", "")))
    is_written = any(chinese.rpartition(".")[2] == word.rpartition(".")[2] for word in document.written.values())
    return _(warning.message, **warning.values | {"option": chinese}) if is_written else warning
