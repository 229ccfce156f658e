"""A house rule in words, and the fine print that people need to play it as it is simulated."""

import re
from collections.abc import Iterator, Sequence

from balance.house_rules.expressions import has_luck
from balance.house_rules.formula import Call, Name, Node, reads_each, shown
from balance.house_rules.reading import PLACEHOLDER
from balance.house_rules.rule import Placed, Rule, Step
from balance.house_rules.vocabulary import CARD_KEYS, FUNCTIONS, SEVERAL, WORDS
from balance.i18n import N_, Text, _, bracketed, in_either_language, labelled, ngettext, speaking, written
from balance.kit.game import Game
from balance.kit.options import Options
from balance.kit.rulebook import Line
from balance.kit.sheets import fold

_WHO = {
    "rival": N_("the rival"),
    "next": N_("the next player"),
    "rivals": N_("each rival"),
    "everyone": N_("each player"),
    "leader": N_("the leader"),
    "last": N_("the player who is last"),
}
# Whom a transfer is to, where the words above would be taken for someone else.
_FROM_HIM = {"me": N_("himself"), "everyone": N_("each other player")}
_FROM_ANOTHER = {
    "me": N_("the player who set off the rule"),
    "rival": N_("the rival of the player who set off the rule"),
    "next": N_("the player after the one who set off the rule"),
    "rivals": N_("each rival of the player who set off the rule"),
}


def _numbers(rule: Rule, options: Options) -> dict[str, str]:
    numbers = {fold(name): written(options[f"{rule.name}.{name}"]) for name in rule.numbers}
    if rule.cards is not None:
        numbers |= dict.fromkeys(CARD_KEYS.folded, written(options[f"{rule.name}.count"]))
    return numbers


def in_words(game: Game, rule: Rule, options: Options) -> Text:
    """The user's own text, or else what it does."""
    text = PLACEHOLDER.sub(lambda found: _numbers(rule, options)[fold(found[1])], rule.text)
    return in_either_language(text, text) if text else what_it_does(game, rule, options)


def condition_in_words(game: Game, rule: Rule, condition: Node, options: Options) -> Text:
    """A rule's `if`, or a part of it, as a clause with no capital and no full stop."""
    return in_either_language(shown(condition), shown(condition))


def what_it_does(game: Game, rule: Rule, options: Options) -> Text:
    """Never from its text. `options` are those of one table."""
    first, *others = _sentences(game, rule, _numbers(rule, options))
    for sentence in others:
        first = _("{first} {second}", first=first, second=sentence)
    return first


def _in_both(meaning: str) -> tuple[str, str]:
    with speaking("zh-Hant"):
        return meaning, _(meaning)


def _with_sides(step: Step, meaning: str) -> tuple[str, str] | None:
    """A transfer's players stand in place of the meaning's "He" and "the rival", where it has those words."""
    english, chinese = _in_both(meaning)
    sides = (_WHO.get(step.who, "he"), _receiver(step))
    if not (found := re.fullmatch(r"He( .*)the rival\b(.*)", english)):
        return None
    english = sides[0].capitalize() + found[1] + sides[1] + found[2]
    if chinese == meaning:
        return english, english
    if not (found := re.fullmatch("他(.*)對手(.*)", chinese)):
        return None
    giver, receiver = (_in_both(side)[1] for side in sides)
    return english, ("他" if step.who == "me" else giver) + found[1] + receiver + found[2]


def _receiver(step: Step) -> str:
    return (_WHO | (_FROM_HIM if step.who == "me" else _FROM_ANOTHER))[step.to or "rival"]


def _with_amount(english: str, chinese: str, amount: str) -> Text:
    """The amount stands in place of the meaning's "so many", or else after it."""
    if "so many" not in english:
        return bracketed(in_either_language(english, chinese), amount)
    number = amount if re.fullmatch(r"-?[\w.]+(\([^()]*\))?", amount) else f"({amount})"
    plural = r"so many( \w+)s\b" if amount == "1" else "so many()"
    filled = re.sub(plural if re.search(plural, english) else "so many()", lambda found: number + found[1], english)
    so_many = _in_both(N_("so many"))[1]
    return in_either_language(filled, filled if chinese == english else chinese.replace(so_many, f" {number} "))


def _effect(step: Step, amount: str) -> Text:
    effect, with_sides = step.effect, None
    if isinstance(effect, str):
        text = _("{name} becomes {formula}.", name=effect, formula=amount)
    else:
        with_sides = _with_sides(step, effect.meaning) if step.to else None
        words = with_sides or _in_both(effect.meaning)
        text = in_either_language(*words) if effect.is_switch else _with_amount(*words, amount)
        if effect.is_switch and WORDS.get(amount) != "TRUE":
            text = labelled(_("If {formula}", formula=amount), text)
    if with_sides:
        return text
    if step.to and step.sides != ["me", "rival"]:
        text = _("{effect} The rival here is {who}.", effect=text, who=_(_receiver(step)))
    return labelled(_("For {who}", who=_(_WHO[step.who])), text) if step.who in _WHO else text


def _sentences(game: Game, rule: Rule, numbers: dict[str, str]) -> Iterator[Text]:
    def filled(placed: Placed) -> str:
        return re.sub(r'"[^"]*"|\w+', lambda word: numbers.get(fold(word[0]), word[0]), placed.formula.written)

    def told(step: Step) -> Text:
        text, tree = _effect(step, filled(step.amount)), step.amount.formula.tree
        if step.each in SEVERAL and has_luck(game, tree) and not reads_each(tree):
            text = _("{effect} The luck is drawn once, for all of them.", effect=text)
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
                ngettext(
                    "It takes {seconds} second.",
                    "It takes {seconds} seconds.",
                    filled(rule.seconds),
                    seconds=filled(rule.seconds),
                )
                if rule.seconds
                else _("Nothing happens.")
            )
    if rule.optional:
        yield _("The player may decline.")
    if rule.limit:
        yield _("Times for each player in a game: at most {most}.", most=filled(rule.limit))


def fine_print(rules: Sequence[Rule], options: Options) -> Iterator[tuple[str, Line]]:
    """What a rule's own text may not say. Each line comes with its part of the sheet."""
    for rule in rules:
        dice = (die for placed in rule.formulas() for die in _dice(placed.formula.tree))
        for sides in dict.fromkeys(_number(die, rule, options) for die in dice):
            yield "equipment", Line(_die_words(sides, rule))
        if rule.text and rule.limit:  # one without a text is put in words whole
            most = _number(rule.limit.formula.tree, rule, options) or rule.limit.formula.written
            yield "turn", Line(_("Times for each player in a game: at most {most}.", most=most), rule.name)
    if any(getattr(step.effect, "name", "") == "play_again" for rule in rules for step in rule.steps):
        text = _(
            "You get at most one extra turn after a turn, and none after that extra turn. A skip that you owe uses it up."
        )
        yield "turn", Line(text)


def _die_words(sides: str, rule: Rule) -> Text:
    if sides:
        return _("For “{rule}”, a die numbered 1 to {sides}.", rule=rule.name, sides=sides)
    return _("For “{rule}”, dice with as many sides as it asks for.", rule=rule.name)


def _dice(node: Node) -> Iterator[Node]:
    """The number of sides in each roll."""
    if isinstance(node, Call):
        if FUNCTIONS.get(node.name.parts[-1]) == "DIE":
            yield from node.arguments[:1]
        for argument in node.arguments:
            yield from _dice(argument)


def _number(node: Node, rule: Rule, options: Options) -> str:
    """Empty if it is known only in play."""
    if isinstance(node, Name):
        named = (name for name in rule.numbers if fold(name) == fold(str(node)))
        return next((written(options[f"{rule.name}.{name}"]) for name in named), "")
    return written(node) if isinstance(node, int | float) else ""
