"""A rule in words, for rule sheets and replays."""

import re
from collections.abc import Iterator

from balance.house_rules.reading import PLACEHOLDER
from balance.house_rules.rule import Placed, Rule, Step
from balance.house_rules.vocabulary import CARD_KEYS
from balance.i18n import N_, Text, _, in_either_language, labelled, written
from balance.kit.options import Options
from balance.kit.sheets import fold

_WHO = {
    "rival": N_("the rival"),
    "next": N_("the next player"),
    "rivals": N_("each rival"),
    "everyone": N_("each player"),
    "leader": N_("the leader"),
    "last": N_("the player who is last"),
}


def in_words(rule: Rule, options: Options) -> Text:
    numbers = {fold(name): written(options[f"{rule.name}.{name}"]) for name in rule.numbers}
    if rule.cards is not None:
        numbers |= dict.fromkeys(CARD_KEYS.folded, written(options[f"{rule.name}.count"]))
    if rule.text:
        text = PLACEHOLDER.sub(lambda found: numbers[fold(found[1])], rule.text)
        return in_either_language(text, text)
    first, *others = _sentences(rule, numbers)
    for sentence in others:
        first = _("{first} {second}", first=first, second=sentence)
    return first


def _sentences(rule: Rule, numbers: dict[str, str]) -> Iterator[Text]:
    def filled(placed: Placed) -> str:
        return re.sub(r"\w+", lambda word: numbers.get(fold(word[0]), word[0]), placed.formula.written)

    def told(step: Step) -> Text:
        if isinstance(step.effect, str):
            text = _("{name} becomes {formula}.", name=step.effect, formula=filled(step.amount))
        else:
            amount = filled(step.amount)
            is_plain = step.effect.is_switch and amount.upper() == "TRUE"
            text = (
                _(step.effect.meaning)
                if is_plain
                else _("{meaning} ({amount})", meaning=_(step.effect.meaning), amount=amount)
            )
        text = labelled(_("For {who}", who=_(_WHO[step.who])), text) if step.who in _WHO else text
        return _("{effect} Repeat until {formula}.", effect=text, formula=filled(step.until)) if step.until else text

    for name, first in rule.counters.items():
        yield _("Each player keeps a count, {name}, from {first}.", name=name, first=first)
    if rule.condition:
        yield _("Only if {formula}.", formula=filled(rule.condition))
    for value, placed in rule.sets.items():
        yield _(
            "{meaning}: {name} becomes {formula}.", meaning=_(value.meaning), name=value.name, formula=filled(placed)
        )
    if rule.when:
        yield _("{moment}:", moment=_(rule.when.meaning))
        yield from map(told, rule.steps) if rule.steps else [_("Nothing happens.")]
    if rule.optional:
        yield _("The player may decline.")
    if rule.limit:
        yield _("Times for each player in a game: at most {most}.", most=filled(rule.limit))
