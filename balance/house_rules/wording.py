"""A rule in words, for rule sheets and replays."""

import re
from collections.abc import Iterator

from balance.house_rules.reading import PLACEHOLDER
from balance.house_rules.rule import Placed, Rule, Step
from balance.house_rules.vocabulary import CARD_KEYS, WORDS
from balance.i18n import N_, Text, _, bracketed, in_either_language, labelled, speaking, written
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


def _with_amount(meaning: str, amount: str) -> Text:
    """The amount stands in place of the meaning's "so many", or else after it."""
    if "so many" not in meaning:
        return bracketed(_(meaning), amount)
    number = amount if re.fullmatch(r"-?[\w.]+(\([^()]*\))?", amount) else f"({amount})"
    plural = r"so many( \w+)s\b" if amount == "1" else "so many()"
    english = re.sub(plural if re.search(plural, meaning) else "so many()", lambda found: number + found[1], meaning)
    with speaking("zh-Hant"):
        chinese = _(meaning).replace(_("so many"), f" {number} ")
    return in_either_language(english, english if chinese == meaning else chinese)


def _sentences(rule: Rule, numbers: dict[str, str]) -> Iterator[Text]:
    def filled(placed: Placed) -> str:
        return re.sub(r'"[^"]*"|\w+', lambda word: numbers.get(fold(word[0]), word[0]), placed.formula.written)

    def told(step: Step) -> Text:
        if isinstance(step.effect, str):
            text = _("{name} becomes {formula}.", name=step.effect, formula=filled(step.amount))
        else:
            amount = filled(step.amount)
            text = _(step.effect.meaning)
            if not step.effect.is_switch:
                text = _with_amount(step.effect.meaning, amount)
            elif WORDS.get(amount) != "TRUE":
                text = labelled(_("If {formula}", formula=amount), text)
            if (
                step.effect.with_rival
                and step.who != "me"
                and (step.who == "rival" or not getattr(rule.when, "rival", False))
            ):
                text = _("{effect} The rival here is the player who set off the rule.", effect=text)
        text = labelled(_("For {who}", who=_(_WHO[step.who])), text) if step.who in _WHO else text
        return _("{effect} Repeat until {formula}.", effect=text, formula=filled(step.until)) if step.until else text

    for name, first in rule.counters.items():
        yield _("Each player keeps a count, {name}, from {first}.", name=name, first=first)
    condition = _("If {formula}", formula=filled(rule.condition)) if rule.condition else None
    for value, placed in rule.sets.items():
        text = _("{name} becomes {formula}.", name=bracketed(value.name, _(value.meaning)), formula=filled(placed))
        yield labelled(condition, text) if condition else text
    if rule.when:
        moment = _(rule.when.meaning)
        if rule.condition:
            moment = _("{moment}, if {formula}", moment=moment, formula=filled(rule.condition))
        yield _("{moment}:", moment=moment)
        yield from map(told, rule.steps)
        if not rule.steps:
            yield (
                _("It takes {seconds} seconds.", seconds=filled(rule.seconds))
                if rule.seconds
                else _("Nothing happens.")
            )
    if rule.optional:
        yield _("The player may decline.")
    if rule.limit:
        yield _("Times for each player in a game: at most {most}.", most=filled(rule.limit))
