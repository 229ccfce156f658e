"""Changes keys of a config, or of a game's file, and keeps the rest of its text.

A change is `{keys, value}`, `{keys, remove: true}` or `{keys, rename}`. Keys are in English; a number is a place in a
list, and the one after the last adds to it. A value is written as it is given.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from balance.chinese import chinese_name, naming
from balance.commands import splicing
from balance.config.document import RULES, Document, Keys, parse
from balance.config.games import named_game, with_rules
from balance.config.in_english import meant
from balance.config.variants import EVERY_VARIANT
from balance.errors import BalanceError, InputError, quoted
from balance.house_rules.vocabulary import KEYS
from balance.i18n import _
from balance.kit.game import Game
from balance.progress import Listener
from balance.tables.files import TableFiles

Change = Mapping[str, Any]
_ABSENT: Any = object()


def edited(text: str, changes: Sequence[Change], game: Game | None = None, is_a_game: bool = False) -> str:
    """Without the game, a Chinese config's names of that game's own options are not found."""
    if not isinstance(changes, list | tuple) or not all(map(_is_a_change, changes)):
        raise cannot_be_changed()
    draft = _Draft(text, game, is_a_game)
    for change in changes:
        rules = draft.at(draft.as_written((RULES,)))
        own = {name: name for name in rules} if isinstance(rules, dict) else {}
        with naming({**(game.chinese if game else {}), **own}):
            draft.apply(change)
    return draft.text


def edited_file(config: Path, listener: Listener, file: str, text: str, changes: Sequence[Change]) -> str:
    """`text` is the config's, or that of a game's `file`."""
    if Path(file) != Path(config.name):
        return edited(text, changes, is_a_game=True)
    game, draft = None, _Draft(text, None, False)
    needs_the_game = not text.isascii() or "variants" not in draft.data
    if needs_the_game and isinstance(name := draft.at(draft.as_written(("game",))), str):
        with suppress(BalanceError):  # the change may be what mends it
            game = with_rules(*named_game(name, Document(None, config).beside(name), listener.note, TableFiles()))
    return edited(text, changes, game)


def _is_a_change(change: object) -> bool:
    if not isinstance(change, Mapping) or not isinstance(keys := change.get("keys"), list | tuple) or not keys:
        return False
    says_what = "value" in change or change.get("remove") is True or isinstance(change.get("rename"), str)
    return says_what and len(change) == 2 and all(type(key) in (str, int) for key in keys)


def cannot_be_changed() -> InputError:
    return InputError(_("This cannot be changed from here, so nothing was changed. Change it in the text."))


def _as_read(value: Any) -> Any:
    """A copy in which nothing is shared. A number that a config reads as text, such as 1e-07, is text."""
    return json.loads(
        json.dumps(value),
        parse_float=lambda number: number if "e" in number else float(number),
        parse_int=lambda number: int(number) if len(number.lstrip("-")) <= 18 else number,
        parse_constant=str,
    )


class _Draft:
    def __init__(self, text: str, game: Game | None, is_a_game: bool) -> None:
        self.text, self.game, self.is_a_game = text, game, is_a_game
        self.data = _as_read(parse(text, is_a_game=is_a_game).data)
        if not isinstance(self.data, dict):
            raise cannot_be_changed()
        self.is_chinese = any(meant(key, ["game"]) == "game" != key for key in self.data)

    def at(self, keys: Keys) -> Any:
        found = self.data
        for key in keys:
            parts = dict(enumerate(found)) if isinstance(found, list) else found if isinstance(found, dict) else {}
            found = parts.get(key, _ABSENT)
        return found

    def as_written(self, keys: Keys) -> Keys:
        """Or as they are to be written."""
        written: Keys = ()
        for depth, key in enumerate(keys):
            parent = self.at(written)
            words = list(parent) if isinstance(parent, dict) else []
            key = str(key) if isinstance(parent, dict) else key
            is_her_own = depth == 1 and keys[0] in ("variants", RULES)
            if isinstance(key, str) and key not in words and not is_her_own:
                key = self._spelling(keys[:depth], key, words)
            written = (*written, key)
        return written

    def _spelling(self, above: Keys, key: str, words: list[str]) -> str:
        if self.is_a_game or above[:1] == (RULES,):
            is_spelt = self.is_chinese and key in KEYS.spellings and len(above) == 2
            found = (word for word in words if key in (KEYS.get(word), meant(word, [key])))
            return next(found, KEYS.in_chinese(key) if is_spelt else key)
        groups = above[2:] if above[:1] == ("variants",) else above[1:] if above[:1] == (EVERY_VARIANT,) else ()
        prefix, parts = "".join(f"{group}." for group in groups), key.split(".")
        for word in words:
            typed = word.split(".")
            if len(typed) == len(parts) and all(
                meant(each, [part], prefix + "".join(f"{before}." for before in parts[:at])) == part
                for at, (each, part) in enumerate(zip(typed, parts, strict=True))
            ):
                return word
        return ".".join(chinese_name(prefix + key).split(".")[-len(parts) :]) if self.is_chinese else key

    def apply(self, change: Change) -> None:
        keys: Keys = tuple(change["keys"])
        if keys[0] == "variants" and len(keys) > 1:
            self._write_out(keys, change)
        keys = self.as_written(keys)
        if "value" in change:
            self.set(keys, _as_read(change["value"]))
        elif "rename" in change:
            self.rename(keys, change["rename"])
        elif self.at(keys) is not _ABSENT:
            self.remove(keys)

    def _write_out(self, keys: Keys, change: Change) -> None:
        """No variants are short for every preset, and `house:` and `mine: house` are short for a preset alone."""
        variants, baseline = self.as_written(("variants",)), self.as_written(("baseline",))
        if self.at(variants) is _ABSENT and self.game:
            self.set(variants, {preset: {"preset": preset} for preset in self.game.presets})
            if self.at(baseline) is not _ABSENT:
                self.set(baseline, meant(self.at(baseline), self.game.presets))
        given = self.at(place := (*variants, str(keys[1])))
        if given is None and "rename" in change and len(keys) == 2:
            self.set(place, place[-1])
        elif len(keys) > 2 and "value" in change and not (given is _ABSENT or isinstance(given, dict)):
            self.set(place, {self.as_written((*keys[:2], "preset"))[-1]: place[-1] if given is None else given})

    def set(self, keys: Keys, value: Any) -> None:
        old, parent, key = self.at(keys), self.at(keys[:-1]), keys[-1]
        if old is _ABSENT and (parent is _ABSENT or parent is None or parent is True) and key in (0, str(key)):
            self.set(keys[:-1], [value] if key == 0 else {key: value})
        elif old is _ABSENT and isinstance(parent, dict):
            parent[key] = value
            self._become(splicing.added(self.text, keys, value))
        elif old is _ABSENT and isinstance(parent, list) and key == len(parent):
            parent.append(value)
            self._become(splicing.added(self.text, keys, value))
        elif old is _ABSENT:
            raise cannot_be_changed()
        elif json.dumps(old) != json.dumps(value) and not self._set_part_by_part(keys, old, value):
            parent[key] = value
            self._become(splicing.replaced(self.text, keys, value))

    def _set_part_by_part(self, keys: Keys, old: Any, new: Any) -> bool:
        """So that the comments inside it stay. Not if the order changes."""
        if isinstance(old, list) and isinstance(new, list):
            old, new = dict(enumerate(old)), dict(enumerate(new))
        elif not (isinstance(old, dict) and isinstance(new, dict)):
            return False
        kept = [key for key in old if key in new]
        if not kept or kept != list(new)[: len(kept)]:
            return False
        for key in [key for key in reversed(old) if key not in new]:
            self.remove((*keys, key))
        for key, each in new.items():
            self.set((*keys, key), each)
        return True

    def remove(self, keys: Keys) -> None:
        del self.at(keys[:-1])[keys[-1]]
        self._become(splicing.removed(self.text, keys))

    def rename(self, keys: Keys, name: str) -> None:
        if not isinstance(parent := self.at(keys[:-1]), dict) or keys[-1] not in parent:
            raise cannot_be_changed()
        if name != keys[-1] and name in parent:
            raise InputError(_("The name {name} is already taken.", name=quoted(name)))
        entries = [(name if key == keys[-1] else key, parent.pop(key)) for key in list(parent)]
        parent.update(entries)
        self._become(splicing.renamed(self.text, keys, name))

    def _become(self, text: str) -> None:
        """Only if it holds exactly what is meant."""
        with suppress(InputError):
            if json.dumps(parse(text, is_a_game=self.is_a_game).data) == json.dumps(self.data):
                self.text = text
                return
        raise cannot_be_changed()
