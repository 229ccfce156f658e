"""A variant: a preset and the options changed from it, checked against the game's declarations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeGuard

from balance.config.document import Document, Keys
from balance.errors import InputError, quoted, unknown
from balance.i18n import Text, _, listed
from balance.kit.game import Game
from balance.kit.options import ByPlayers, Options
from balance.kit.sheets import TableFile, TableName, fold
from balance.kit.values import Choice, Value, Whole, Words, as_number
from balance.tables.files import TableFiles

EVERY_VARIANT = "every_variant"


@dataclass(frozen=True)
class Variant:
    name: str
    preset: str
    options: Options  # every option of the game
    given: Mapping[str, Keys]  # those that the config sets, here or in every_variant, and where

    @property
    def own(self) -> list[str]:
        """Those that it sets itself."""
        return [name for name, keys in self.given.items() if keys[0] != EVERY_VARIANT]


def read_value(kind: Value, value: object, keys: Keys, document: Document, files: TableFiles) -> Any:
    """The name of a table's file gives the table."""
    value = document.read(kind, value, keys)
    if not isinstance(value, TableName) or not isinstance(kind, TableFile):
        return value
    key = next(key for key in reversed(document.as_written(keys)) if not str(key).isdecimal())
    with document.placing(keys):
        return files.sheet(replace(value, key=str(key)), kind, document.beside(value.file))


@dataclass(frozen=True)
class OptionReader:
    """Reads the options that one config gives for one game."""

    game: Game
    document: Document
    files: TableFiles
    sizes: list[int]  # of the config's tables

    def read(self, kind: Value, value: object, keys: Keys) -> Any:
        return read_value(kind, value, keys, self.document, self.files)

    def option(self, name: str, value: object, keys: Keys) -> Any:
        """One value, or one for each number of players."""
        kind = self.game.all_options[name].value
        if not _is_by_players(value) or kind.schema().get("type") == "object":
            return self.read(kind, value, keys)
        fewest, most = self.game.players[0], self.game.players[-1]
        found: dict[int, Any] = {}
        for key, each in value.items():
            place = (*keys, str(key))
            try:
                size = Whole(fewest, most).read(key)
            except InputError:
                problem = _(
                    "Here belongs a number of players, from {fewest} to {most}, not {given}.",
                    fewest=fewest,
                    most=most,
                    given=quoted(key),
                )
                raise self.document.error(place, problem) from None
            if size in found:
                raise self.document.error(place, _("This is listed twice."))
            found[size] = self.read(kind, each, place)
        values = ByPlayers(sorted(found.items()))
        with self.document.placing(keys):
            for size in self.sizes:
                values.at(size, name)
        if unplayed := [size for size in values if size not in self.sizes]:
            self.files.warn(
                _(
                    "{option} has a value for tables of {sizes}, which are not among the config's players.",
                    option=name,
                    sizes=listed(unplayed),
                )
            )
        return values

    def flattened(
        self, given: Mapping[str, object], keys: Keys, also: tuple[str, ...] = ()
    ) -> dict[str, tuple[object, Keys]]:
        """Each option by its dotted name, with its value as written and its place."""
        found: dict[str, tuple[object, Keys]] = {}
        for name, value, place in self._entries(given, keys, "", also):
            if name in found:
                raise self.document.error(place, _("This option is set twice."))
            found[name] = value, place
        return found

    def _entries(
        self, given: Mapping[str, object], keys: Keys, prefix: str, also: tuple[str, ...] = ()
    ) -> Iterator[tuple[str, object, Keys]]:
        names = [name.removeprefix(prefix) for name in self.game.all_options if name.startswith(prefix)]
        groups = {name.split(".")[0] for name in names if "." in name}
        for key, value in given.items():
            place = (*keys, str(key))
            parts_named = isinstance(value, Mapping) and all(f"{key}.{each}" in names for each in value)
            is_by_players = _is_by_players(value) and not parts_named  # a card may be named 3
            if key in groups and is_by_players and (key not in names or _has_parts(value)):
                part = next(name for name in names if name.startswith(f"{key}."))
                problem = _(
                    "Numbers of players belong under each option, as in {example}.", example=f"{part}: {{3: …, 4: …}}"
                )
                raise self.document.error(place, problem)
            # A house rule, with its numbers.
            if key in names and key in groups and isinstance(value, Mapping) and not is_by_players:
                yield key, [True] if any(isinstance(each, list) for each in value.values()) else True, place
                yield from self._entries(value, place, f"{prefix}{key}.")
            elif key in names:
                yield prefix + key, value, place
            elif key in groups and isinstance(value, Mapping):
                yield from self._entries(value, place, f"{prefix}{key}.")
            elif key in groups:
                parts = ", ".join(name.split(".", 1)[1] for name in names if name.startswith(f"{key}."))
                raise self.document.error(place, _("Here belong keys with their values, such as: {keys}.", keys=parts))
            elif key not in also:
                raise self.document.error(place, self._unknown(str(key), names, also))

    def _unknown(self, key: str, names: list[str], also: tuple[str, ...]) -> Text:
        within = [name for name in names if name.startswith(f"{key.split('.')[0]}.")]
        known = within or [*also, *dict.fromkeys([*(name.split(".")[0] for name in names), *self.game.option_groups])]
        if whole := [name for name in names if "." in name and fold(name.partition(".")[2]) == fold(key)]:
            return _(
                "{name} is not known. Did you mean {nearest}? Allowed: {allowed}.",
                name=quoted(key),
                nearest=_(" or ").join(map(quoted, whole)),
                allowed=listed(known),
            )
        return unknown(key, known)

    def values_to_try(self, vary: Mapping[str, object], keys: Keys) -> dict[str, list[Any]]:
        tries = {}
        for name, (values, place) in self.flattened(vary, keys).items():
            if _is_by_players(values):
                problem = _(
                    "List the values to try. Each may differ by the number of players, as in {example}.",
                    example="[{3: 5, 4: 6}, {3: 7, 4: 8}]",
                )
                raise self.document.error(place, problem)
            if not isinstance(values, list | tuple) or not values:
                raise self.document.error(place, _("It must be a list, such as [a, b]."))
            tries[name] = [self.option(name, value, (*place, at)) for at, value in enumerate(values)]
            if len(set(map(_spelt, tries[name]))) < len(values):
                raise self.document.error(place, _("This is listed twice."))
        if not tries:
            raise self.document.error(keys, _("It must not be empty."))
        return tries

    def variant(self, name: str, given: object, keys: Keys, under: Variant | None = None) -> Variant:
        """Its own options stand over those that are given `under` it, and both over its preset's."""
        under = under or Variant("", self.game.box_preset, {}, {})
        if not isinstance(given, Mapping):  # `house:` and `mine: house` are short for a preset alone
            given = {"preset": name if given is None else given}
        preset = self.read(Choice(*self.game.presets), given.get("preset", under.preset), (*keys, "preset"))
        entries = self.flattened(given, keys, also=("preset",))
        changes = {key: under.options[key] for key in under.given}
        changes |= {key: self.option(key, *entry) for key, entry in entries.items()}
        places = {**under.given, **{key: entry[1] for key, entry in entries.items()}}
        return Variant(name, preset, self.game.preset(preset) | changes, places)


def read_variants(written: Mapping[str, object], shared: Variant, reader: OptionReader) -> dict[str, Variant]:
    """`shared` is `every_variant`."""
    document = reader.document
    variants: dict[str, Variant] = {}
    for key, given in written.items():
        name = document.read(Words(60), key, ("variants", key))
        if name == EVERY_VARIANT:
            raise document.error(["variants", key], _("every_variant is not a variant. Move it out to the margin."))
        if name in variants:
            raise document.error(["variants", key], _("This is listed twice."))
        variants[name] = reader.variant(name, given, ("variants", key), shared)
    return variants


def _is_by_players(value: object) -> TypeGuard[Mapping[object, object]]:
    return isinstance(value, Mapping) and any(as_number(key) is not None for key in value)


def _has_parts(value: object) -> bool:
    return isinstance(value, Mapping) and any(
        as_number(key) is None or isinstance(each, Mapping) for key, each in value.items()
    )


def _spelt(value: object) -> str:
    return str({size: str(each) for size, each in value.items()} if isinstance(value, ByPlayers) else value)
