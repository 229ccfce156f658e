"""The text that a config would have with a rule changed, added, renamed or removed. Nothing here writes a file."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict

from balance.chinese import chinese_name
from balance.commands.editing import Change, cannot_be_changed, edited
from balance.commands.loading import opened
from balance.commands.rule_forms import Form, Forms, well_formed
from balance.config.document import RULES, Document, Keys, config_text, parse
from balance.config.experiment import Experiment
from balance.config.in_english import meant
from balance.errors import InputError
from balance.house_rules.reading import RESERVED
from balance.house_rules.vocabulary import KEYS
from balance.i18n import _, language
from balance.progress import Listener

_COUNTERS = ("counters", "table_counters")
# The line with a rule's name, on which the whole rule may stand.
_HEAD = re.compile(r"""(?P<name>(?P<indent> +)(".*?"|'.*?'|[^{]+?) *:( +&\S+)?)( +(?P<inline>[{*].*)| +#.*| *)""")


class Draft(BaseModel):
    """A rule as she has it on the page: in the form, or as the YAML under its name."""

    model_config = ConfigDict(extra="forbid", strict=True)
    name: str
    was: str = ""  # its name in the config, unless it is new
    form: Annotated[Form, AfterValidator(well_formed)] | None = None
    source: str = ""
    base: str = ""  # the variant that it builds on
    adds_variant: bool = False


def loaded(document: Document) -> Experiment:
    with opened(document, language(), Listener()) as experiment:
        return experiment


def written_key(document: Document, key: str) -> str:
    words = document.data if isinstance(document.data, dict) else ()
    return next((word for word in words if meant(word, [key]) == key), key)


def section(document: Document, key: str) -> Any:
    return document.data.get(written_key(document, key)) if isinstance(document.data, dict) else None


def game_only(document: Document) -> Experiment:
    """A mistake elsewhere must not hide the words by which it can be mended."""
    keys = [written_key(document, key) for key in ("game", "rules_file")]
    data = {key: document.data[key] for key in keys if isinstance(document.data, dict) and key in document.data}
    return loaded(Document(data, document.path, document.lines))


class Rewriter:
    def __init__(self, config: Path) -> None:
        self.path, self.text = config, config_text(config)
        self.document = parse(self.text, config)
        self.rules = rules if isinstance(rules := section(self.document, RULES), dict) else {}
        self.fault: InputError | None = None
        try:
            self.experiment = loaded(self.document)
        except InputError as error:
            self.fault, self.experiment = error, game_only(self.document)
        bodies = (body for body in self.rules.values() if isinstance(body, dict))
        groups = (each for body in bodies for key, each in body.items() if KEYS.get(key) in _COUNTERS)
        self.counters = [name for group in groups if isinstance(group, dict) for name in group]
        in_chinese = written_key(self.document, "game") != "game"
        self.forms = Forms(self.experiment.extended_game, self.counters, in_chinese)

    def edited(self, text: str, *changes: Change) -> str:
        return edited(text, changes, self.experiment.game)

    def load(self, text: str) -> Experiment:
        return loaded(parse(text, self.path))

    def _in_block(self, text: str, name: str) -> tuple[list[str], int, int, str]:
        """The text's lines, the range of those under the rule's name, and their margin."""
        document = parse(text)
        lines, start = text.split("\n"), document.lines.get((written_key(document, RULES), name), 1)
        if not (head := _HEAD.fullmatch(lines[start - 1])):
            raise cannot_be_changed()
        indent, end = head["indent"], start
        if head["inline"]:
            lines[start - 1 : start] = head["name"], f"{indent}  {head['inline']}"
        for at in (at for at in range(start, len(lines)) if lines[at].strip()):
            if lines[at].startswith(f"{indent} "):
                end = at + 1
            elif not lines[at].lstrip().startswith("#"):
                break
        margins = (found[1] for line in lines[start:end] if (found := re.match(r"( *)[^ #]", line)))
        return lines, start, end, min(margins, default=f"{indent}  ")

    def source(self, text: str, name: str) -> str:
        lines, start, end, margin = self._in_block(text, name)
        return "\n".join(line.removeprefix(margin) for line in lines[start:end])

    def with_draft(self, draft: Draft) -> tuple[str, int]:
        """Under the name that it had, if any. With the number of the lines above its source."""
        taken = {*self.rules, *RESERVED, *(name.split(".")[0] for name in self.experiment.game.all_options)}
        if draft.name in taken and draft.name != draft.was:
            raise InputError(_("An option or a rule already has this name. Choose another."), "name")
        name = draft.was if draft.was in self.rules else draft.name
        if draft.form is not None:
            return self.edited(self.text, *self._changes(name, draft.form)), 0
        stand_in: Change = {"keys": [RULES, name], "value": {"when": name, "do": {"if": name}}}
        lines, start, end, margin = self._in_block(
            self.text if name in self.rules else self.edited(self.text, stand_in), name
        )
        lines[start:end] = textwrap.indent(draft.source.rstrip(), margin).split("\n")
        return "\n".join(lines), start

    def _changes(self, name: str, form: Form) -> Iterator[Change]:
        """Only of the keys that she changed, so that the others stay as she wrote them."""
        before = self.forms.form(self.rules.get(name))
        old, new = self.forms.body(before or {}), self.forms.body(form)
        if before is None:
            yield {"keys": [RULES, name], "value": new}
            return
        for word in (word for word in new | old if old.get(word) != new.get(word)):
            yield {"keys": [RULES, name, KEYS.get(word)]} | ({"value": new[word]} if word in new else {"remove": True})

    def _mentions(self, data: object, name: str, keys: Keys = ()) -> Iterator[Keys]:
        """Where a variant or a study turns the rule on or off, or sets its numbers."""
        parts = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
        for key, each in parts:
            is_option = keys not in ((), (written_key(self.document, "variants"),))
            if is_option and (key == name or str(key).startswith(f"{name}.")) and key not in self.rules.keys() - {name}:
                yield *keys, key
            elif keys or key != written_key(self.document, RULES):
                yield from self._mentions(each, name, (*keys, key))

    def _if_valid(self, text: str, *changes: Change) -> str:
        """A study or a playtest may need a variant by its name."""
        with suppress(InputError):
            if changes and self.load(changed := self.edited(text, *changes)):
                return changed
        return text

    def renamed(self, text: str, was: str, name: str) -> str:
        """A variant that is named after the rule goes on being so."""
        mentions = [*self._mentions(self.document.data, was)]
        changes = ({"keys": keys, "rename": name + str(keys[-1]).removeprefix(was)} for keys in mentions)
        text = self.edited(text, {"keys": [RULES, was], "rename": name}, *changes)
        has_variant = any(keys[1:2] == (was,) and keys[2:] for keys in mentions)
        return self._if_valid(text, *[{"keys": ["variants", was], "rename": name}] * has_variant)

    def without(self, name: str) -> str:
        """A variant that was there only for this rule goes with it."""
        mentions = [*self._mentions(self.document.data, name)]
        own = [RULES, name] if len(self.rules) > 1 else [RULES]
        text = self.edited(self.text, *({"keys": keys, "remove": True} for keys in (own, *mentions)))
        if self.fault:
            return text
        after = self.load(text)
        had_it = [each for each, variant in self.experiment.variants.items() if variant.options[name]]
        kept = [variant.options for each, variant in after.variants.items() if each not in had_it]
        idle = (each for each in had_it if after.variants[each].options in kept and each != after.baseline)
        return self._if_valid(text, *({"keys": ["variants", each], "remove": True} for each in idle))

    def with_variant(self, text: str, rule: str, base: str) -> tuple[str, str]:
        """And the variant's name."""
        variants = self.experiment.variants
        base = base if base in variants else self.experiment.baseline
        name = next(
            each
            for at in range(1, len(variants) + 2)
            if (each := f"{rule[:56]} {at}" if at > 1 else rule) not in variants
        )
        given, in_chinese = (section(parse(text), "variants") or {}).get(base), self.forms.in_chinese
        if not isinstance(given, dict):
            given = {chinese_name("preset") if in_chinese else "preset": given or base}
        value = given | {rule: chinese_name("true") if in_chinese else True}
        return self.edited(text, {"keys": ["variants", name], "value": value}), name
