"""What is done in the form, as changes for `editing`. They are tried first, and given only if the config stays valid."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from balance.chinese import chinese_name
from balance.commands.editing import Change, edited
from balance.commands.form import Json, box_of, every_rule_set, fits_a_field, things_named
from balance.commands.loading import opened
from balance.config.classroom import CLASSROOM, ClassroomSpec, lesson_of
from balance.config.document import RULES, Keys, parse
from balance.config.experiment import Experiment
from balance.config.in_english import NAME_A_VARIANT, meant, words_in
from balance.config.variants import EVERY_VARIANT, Variant
from balance.errors import InputError, quoted, unknown
from balance.i18n import _, labelled, language
from balance.kit.values import Choice, Value, Words, as_number, tidy
from balance.progress import Listener
from balance.studies import plan_studies

NAME = Words(60)


def form_changes(config: Path, listener: Listener, text: str, act: str, variant: str, values: Json) -> Json:
    """Either the `changes` and the `variant` to show next, or why it is `refused`, and at which `field` if that is known."""
    with opened(parse(text, config), language(), listener) as experiment:
        sets = every_rule_set(experiment)
        wish = _Wish(
            experiment, parse(text).data, sets[Choice(*sets).read(variant) if variant not in sets else variant]
        )
        try:
            changes = [*getattr(wish, Choice(*_Wish.ACTS).read(act))(dict(values))]
            with opened(parse(edited(text, changes, experiment.game), config), language(), listener) as changed:
                if (fault := _fault_of_studies(changed)) and not _fault_of_studies(experiment):
                    raise fault
        except InputError as error:
            return _refusal(error, config, values)
        return {"changes": changes, "variant": wish.shown}


def _fault_of_studies(experiment: Experiment) -> InputError | None:
    try:
        plan_studies(experiment)
    except InputError as error:
        return error
    return None


def _refusal(error: InputError, config: Path, values: Json) -> Json:
    """The place is said only if it is not the field."""
    if error.file and Path(error.file) != config:
        return {"refused": str(error)}
    key = re.sub(r"\[\d+]$", "", error.key or "")
    for name in (*values, CLASSROOM):
        if any(f".{key}".endswith(f".{each}") for each in (name, chinese_name(name))) or meant(key, [name]) == name:
            return {"refused": str(error.problem), "field": name}
    return {"refused": str(labelled(key, error.problem) if key else error.problem)}


def _put(keys: Keys, value: object) -> Change:
    return {"keys": keys, "value": value}


def _drop(keys: Keys) -> Change:
    return {"keys": keys, "remove": True}


def _number(typed: object) -> object:
    number = as_number(typed)
    return typed if number is None else int(number) if number.is_integer() else number


def _as_typed(kind: Value, typed: object) -> object:
    """A list needs no brackets."""
    if not isinstance(typed, str):
        return typed
    if not (words := tidy(typed).replace("、", ",")):
        return None
    if "'array'" not in str(kind.schema()):
        return meant(typed.strip(), words_in(kind.schema()))
    if not re.search(r"[,\[]", words):
        return [words] if kind.schema().get("type") == "array" else meant(words, words_in(kind.schema()))
    try:
        items = parse(f"[{words.replace(',', ', ')}]").data
    except InputError:
        raise kind.refuse(typed) from None
    return items[0] if len(items) == 1 and isinstance(items[0], list) else items


def _naming(data: Any, name: str, keys: Keys = ()) -> Iterator[Keys]:
    """The places at which the baseline or a study names this variant."""
    for key, each in data.items() if isinstance(data, Mapping) else enumerate(data) if isinstance(data, list) else ():
        place = (*keys, key)
        if each == name and next(word for word in reversed(place) if isinstance(word, str)) in NAME_A_VARIANT:
            yield place
        elif place[0] not in ("variants", RULES, EVERY_VARIANT):
            yield from _naming(each, name, place)


class _Wish:
    """Each of the `ACTS` takes the fields' values by their names."""

    ACTS = ("lesson", "option", "back", "preset", "baseline", "add", "copy", "rename", "remove")

    def __init__(self, experiment: Experiment, as_written: Any, variant: Variant) -> None:
        self.experiment, self.game, self.document = experiment, experiment.game, experiment.document
        self.as_written, self.variant, self.shown = as_written, variant, variant.name
        key = next((key for key in experiment.config.variants if NAME.read(key) == variant.name), variant.name)
        self.keys: Keys = (EVERY_VARIANT,) if variant.name == EVERY_VARIANT else ("variants", key)

    def _spelt(self, value: object) -> object:
        """One of the product's words, in the config's language."""
        if "game" in self.as_written or not isinstance(value, str | bool):
            return value
        return chinese_name(value if isinstance(value, str) else str(value).lower())

    def _at(self, keys: Keys) -> Any:
        found = self.document.data
        for key in keys:
            found = found.get(key) if isinstance(found, Mapping) else None
        return found

    def lesson(self, values: Json) -> Iterator[Change]:
        own = {name: _number(values.pop(name)) for name in ClassroomSpec.model_fields if name in values}
        whole = {name: each for name, each in ((self._at((CLASSROOM,)) or {}) | own).items() if each != ""}
        if whole and "minutes" not in whole:
            raise InputError(_("Give the minutes of the lesson too."), CLASSROOM)
        for name, value in own.items():
            yield _drop((CLASSROOM, name) if whole else (CLASSROOM,)) if value == "" else _put((CLASSROOM, name), value)
        seated: list[int] = []
        with suppress(InputError, ValidationError):  # these are told when the whole is tried
            seated = sorted({*lesson_of(ClassroomSpec.model_validate(whole), self.game, self.document).seated})
        if (players := self.experiment.config.players) and not {*seated} <= {*players}:
            values.setdefault("players", sorted({*seated, *players}))
        for name, given in values.items():
            if name not in ("players", "policy") or not isinstance(given, list):
                raise InputError(unknown(name, ["players", "policy"]))
            if not given:
                raise InputError(_("Tick at least one."), name)
            ticked = [self._spelt(_number(each)) for each in given]
            yield _drop((name,)) if ticked == seated else _put((name,), ticked if ticked[1:] else ticked[0])

    def option(self, values: Json) -> Iterator[Change]:
        for name, typed in values.items():
            kind = self._kind(name)
            value, things = kind.read(_as_typed(kind, typed)), things_named(self.experiment, self.variant, name)
            if (thing := things.get(str(value))) and thing == things.get(str(self._inherited(name))):
                value = self._inherited(name)  # in another spelling
            yield from self._set(name, value)

    def back(self, values: Json) -> Iterator[Change]:
        for name in values:
            kind, box = self._kind(name), box_of(self.experiment, self.variant)[name]
            yield from self._set(name, box if fits_a_field(kind, box) else self._inherited(name))

    def _kind(self, name: str) -> Value:
        if name not in self.game.all_options:
            raise InputError(unknown(name, self.game.all_options))
        if not fits_a_field(kind := self.game.all_options[name].value, self.variant.options[name]):
            raise InputError(_("This cannot be changed from here, so nothing was changed. Change it in the text."))
        return kind

    def _inherited(self, name: str) -> object:
        shared = self.experiment.every_variant
        is_shared = self.variant is not shared and name in shared.given
        return (shared.options if is_shared else self.game.preset(self.variant.preset))[name]

    def _set(self, name: str, value: object) -> Iterator[Change]:
        """What it would have anyway is not written."""
        kind, (group, _dot, part) = self.game.all_options[name].value, name.rpartition(".")
        has_group = isinstance(parts := self._at((*self.keys, group)), Mapping) and all(
            as_number(key) is None for key in parts
        )
        place = (*self.keys, group, part) if has_group else (*self.keys, name)
        if (given := self.variant.given.get(name, ()))[: len(self.keys)] == self.keys:
            place = given
        numbers = self._at(place) if isinstance(self._at(place), Mapping) else {}
        if value != self._inherited(name):
            value = kind.unset_word if value is None else value
            is_a_word = isinstance(value, bool) or value in [*words_in(kind.schema())]
            yield _put(place, self._spelt(value) if is_a_word else value)
        elif place[:-1] != self.keys and [*self._at(place[:-1])] == [place[-1]]:  # the last of its group
            yield _put(place[:-1], self._spelt(True)) if group in self.game.all_options else _drop(place[:-1])
        else:
            yield _drop(place)
        for number, each in numbers.items():  # a rule's, which stood in place of its switch
            yield _put((*self.keys, f"{name}.{number}"), each)

    def preset(self, values: Json) -> Iterator[Change]:
        yield _put((*self.keys, "preset"), self._spelt(values.get("preset")))

    def baseline(self, values: Json) -> Iterator[Change]:
        is_first = self.shown == next(iter(self.experiment.variants))
        yield _drop(("baseline",)) if is_first else _put(("baseline",), self.shown)

    def _new(self, name: str, given: object) -> Change:
        names = (f"{name[:55].strip()} {number}" if number > 1 else name for number in count(1))
        self.shown = str(next(each for each in names if each not in self.experiment.variants))
        return _put(("variants", self.shown), given)

    def add(self, values: Json) -> Iterator[Change]:
        yield self._new(_("new rules"), {self._spelt("preset"): self._spelt(self.experiment.every_variant.preset)})

    def copy(self, values: Json) -> Iterator[Change]:
        given = self.as_written.get(self.document.as_written(["variants"])[0], {}).get(self.keys[-1])
        yield self._new(self.shown, self._spelt(self.variant.preset) if given is None else given)

    def rename(self, values: Json) -> Iterator[Change]:
        self.shown = NAME.read(values.get("name"))
        if self.shown != self.variant.name and self.shown in self.experiment.variants:
            raise InputError(_("The name {name} is already taken.", name=quoted(self.shown)))
        yield {"keys": self.keys, "rename": self.shown}
        yield from (_put(place, self.shown) for place in _naming(self.document.data, self.variant.name))

    def remove(self, values: Json) -> Iterator[Change]:
        yield _drop(self.keys)
        if self.shown == self.experiment.baseline:
            yield _drop(("baseline",))
