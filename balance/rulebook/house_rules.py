"""A house rule in words, made from what it does, and the fine print that people need to play it as it is simulated."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from balance.house_rules.expressions import has_luck
from balance.house_rules.formula import Call, Name, Node, call, function_of, names_in, reads_each
from balance.house_rules.lexicon import facts_of
from balance.house_rules.rule import Rule, Step
from balance.house_rules.running.common import PLAY_AGAIN
from balance.house_rules.vocabulary import ANY_WORD, CARD_KEYS, PLACEHOLDER, SEVERAL, names_of
from balance.i18n import (
    N_,
    Text,
    _,
    bracketed,
    in_either_language,
    labelled,
    listed,
    ngettext,
    sentences,
    speaking,
    written,
)
from balance.kit.game import Game
from balance.kit.house import LARGEST, Effect, Offer, Value
from balance.kit.options import Options
from balance.kit.rulebook import Line
from balance.kit.sheets import fold, yes_or_no
from balance.rulebook.formulas import Column, Speaker, filled, terms
from balance.rulebook.phrases import phrase_of, words_of

DURING_PLAY = "during_play"  # the part of a sheet for rules that nobody chooses as his turn

_WHO = {
    "next": N_("the next player"),
    "rivals": N_("each rival"),
    "everyone": N_("each player"),
    "leader": N_("the leader"),
    "last": N_("the player who is last"),
}
# Whom a transfer is to, where the words above would be taken for someone else.
_FROM_ANOTHER = {
    "next": N_("the player after the one who set off the rule"),
    "rivals": N_("each rival of the player who set off the rule"),
}


def in_words(game: Game, rule: Rule, options: Options) -> Text:
    """The user's own text, or else what it does."""
    numbers = {fold(name): written(options[f"{rule.name}.{name}"]) for name in rule.numbers}
    if rule.cards is not None:
        numbers |= dict.fromkeys(CARD_KEYS.folded, written(options[f"{rule.name}.count"]))
    text = PLACEHOLDER.sub(lambda found: numbers[fold(found[1])], rule.text)
    return in_either_language(text, text) if text else as_played(game, rule, options)


def what_it_does(game: Game, rule: Rule, options: Options) -> Text:
    """Never from its text. `options` are those of one table."""
    words = as_played(game, rule, options)
    if rule.cards is None:
        return words
    count = options[f"{rule.name}.count"]
    added = ngettext("The deck gets {count} new card.", "The deck gets {count} of this new card.", count, count=count)
    return _("{first} {second}", first=added, second=words)


def as_played(game: Game, rule: Rule, options: Options) -> Text:
    """The same without the number of a new card, to stand on the card itself."""
    return _in_both(lambda: sentences(map(_capitalized, _Teller(game, rule, options).sentences())))


def condition_in_words(game: Game, rule: Rule, condition: Node, options: Options) -> Text:
    """A rule's `if`, or a part of it, as a clause with no capital and no full stop."""
    return _in_both(lambda: Speaker(game, rule, options).test(condition))


def _in_both(say: Callable[[], str]) -> Text:
    """Each language has its own pronouns and capitals, so the whole is said in each, and both are kept."""
    with speaking("en"):
        english = str(say())
    with speaking("zh-Hant"):
        chinese = str(say())
    return in_either_language(english, chinese)


def _capitalized(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def _is_in_python(rule: Rule) -> bool:
    return rule.keys == ("rules_file",)


class _Teller(Speaker):
    def __init__(self, game: Game, rule: Rule, options: Options) -> None:
        super().__init__(game, rule, options)
        self.rule = rule

    def sentences(self) -> Iterator[str]:
        rule = self.rule
        if _is_in_python(rule):
            yield _("This rule is written in Python, so only its author can say what it does.")
            return
        for name, (first, _of_table) in rule.counters.items():
            yield _("Each player keeps a count of “{name}”, from {first}.", name=name.replace("_", " "), first=first)
        for value, placed in rule.sets.items():
            self.point, self.people["me"] = value, _("a player")
            condition = self._condition()
            yield _("{clause}.", clause=self._if(condition, self._set(value, placed.formula.tree)))
        if rule.when:
            self.point, self.people["me"] = rule.when, _("a player")
            yield from self._at_its_moment(filled(self.about(words_of(self.game, rule.when))))
        if rule.optional:
            yield _("The player may choose not to use it.")
        for limit in rule.limits.values():
            most = self.amount(limit.formula.tree)
            once = _("This happens at most once a game for each player.")
            yield once if most == "1" else _("This happens at most {most} times a game for each player.", most=most)
        if rule.seconds and (seconds := self.amount(rule.seconds.formula.tree)) != "0":
            yield ngettext("It takes {seconds} second.", "It takes {seconds} seconds.", seconds, seconds=seconds)

    def _condition(self) -> str:
        condition = self.rule.condition
        return self.test(condition.formula.tree) if condition and not self.settled(condition.formula.tree) else ""

    def _if(self, test: str, then: str) -> str:
        return _("if {test}, {then}", test=test, then=then) if test else then

    def _at_its_moment(self, moment: str) -> Iterator[str]:
        steps, is_chosen = self.rule.steps, isinstance(self.point, Offer)
        condition = self._condition()
        effects = [self._step(step) for step in steps] or [_("nothing else happens")]
        whole = reduce(lambda first, second: _("{first}; then {second}", first=first, second=second), effects)
        yield _("{moment}, {effects}.", moment=moment, effects=whole if is_chosen else self._if(condition, whole))
        if is_chosen and condition:
            yield _("This is allowed only if, beforehand, {test}.", test=condition)
        amounts = (step.amount.formula.tree for step in steps if step.each in SEVERAL)
        for is_own in dict.fromkeys(reads_each(tree) for tree in amounts if has_luck(self.game, tree)):
            yield _("Each has his own roll or draw.") if is_own else _("The luck is drawn once, for all of them.")
        if {"leader", "last"} & {side for step in steps for side in step.sides}:
            yield _("If several players tie for that place, draw lots.")

    def _branching(self, node: Node, say: Callable[[Node], str], is_idle: Callable[[Node], bool]) -> str:
        """An IF round the whole formula is told as two cases, without one in which nothing happens."""
        if not (isinstance(node, Call) and function_of(node) == "IF"):
            return say(node)
        test, then, otherwise = [*node.arguments, 0.0][:3]
        if is_idle(then) or is_idle(otherwise):
            clause = self.test(test, holds=is_idle(otherwise))
            return self._if(clause, self._branching(then if is_idle(otherwise) else otherwise, say, is_idle))
        first = self._if(self.test(test), say(then))
        return _("{first}; otherwise {second}", first=first, second=self._branching(otherwise, say, is_idle))

    # Values and counters

    def _set(self, value: Value, node: Node) -> str:
        if value.yes_or_no:
            return self._allowed(value, node)

        def say(branch: Node) -> str:
            noun = filled(self.about(words_of(self.game, value)))
            if value.things:
                return _("{a} is {b}", a=noun, b=self.amount(branch, value.things))
            return self._change(noun, branch, self.is_usual, value.least, value.most)

        return self._branching(node, say, self.is_usual)

    def _change(self, noun: str, node: Node, is_itself: Callable[[Node], bool], least: int, most: int) -> str:
        if (number := self.types.constant(node)) is not None:
            return _("{a} is {b}", a=noun, b=min(most, max(least, int(number // 1))))
        given, parts = node.arguments if isinstance(node, Call) else (), [*terms(node)]
        rest = sorted((part for part in parts if part[0] == "-" or not is_itself(part[1])), key=lambda part: part[0])
        if function_of(node) in ("MIN", "MAX") and len(given) == 2 and any(map(is_itself, given)):
            bound = self.amount(given[is_itself(given[0])])
            words = _(
                N_("{a} is at most {b}") if function_of(node) == "MIN" else N_("{a} is at least {b}"), a=noun, b=bound
            )
        elif rest and len(rest) == len(parts) - 1:
            way, by = rest[0]
            for sign, term in rest[1:]:
                by = call("+" if sign == way else "-", by, term)
            if (number := self.types.constant(by)) is not None and number < 0:
                way, by = "+" if way == "-" else "-", -number
            words = _(
                N_("{a} goes up by {b}") if way == "+" else N_("{a} goes down by {b}"),
                a=noun,
                b=self.operand(by, ("*", "/")),
            )
            if way == "-" and least > -LARGEST:
                words = _("{change}, but not below {least}", change=words, least=least)
        else:
            words = _("{a} becomes {b}", a=noun, b=self.amount(node))
        return bracketed(words, _("round the result down")) if self.types.may_be_a_share(node) else words

    def _allowed(self, value: Value, node: Node) -> str:
        words, refusal = words_of(self.game, value).removeprefix("whether "), phrase_of(self.game, value).none
        if self.settled(node) is False:
            return filled(self.about(_(refusal) if refusal else _("it is not so that {test}", test=words)))
        allowed = filled(self.about(words))
        given = node.arguments if isinstance(node, Call) and function_of(node) in ("AND", "OR") else ()
        if (others := [each for each in given if not self.is_usual(each)]) and len(others) < len(given):
            how = N_("{allowed} only if {test}") if function_of(node) == "AND" else N_("{allowed} also if {test}")
            test = self.test(call(function_of(node), *others))
            return _(how, allowed=allowed, test=test)
        if self.settled(node):
            return allowed
        return _("{allowed} if, and only if, {test}", allowed=allowed, test=self.test(node))

    # Effects

    def _person(self, who: str) -> str:
        return self.rival if who == "rival" else _(_WHO[who])

    def _step(self, step: Step) -> str:
        receiver, effect, tree = self._receiver(step), step.effect, step.amount.formula.tree
        subject = "me" if step.who == "me" else "subject"
        if step.who != "me":  # from here on, "he" would be taken for this other player
            self.people |= {"subject": self._person(step.who), "me": _("the player who set off the rule")}
        self.people["each"] = "" if step.each == step.who else _("the receiver")

        def say(node: Node) -> str:
            if not isinstance(effect, str):
                return self._effect(effect, node, subject, receiver)
            own = (effect,) if step.who == "me" else ("each", effect)

            def is_itself(term: Node) -> bool:
                return isinstance(term, Name) and [*map(fold, term.parts)] == [*map(fold, own)]

            return self._change(self.counter(effect, subject), node, is_itself, -LARGEST, LARGEST)

        if isinstance(effect, str) or effect.things:
            words = self._branching(tree, say, lambda node: node == Name((str(effect),)) and step.who == "me")
        elif effect.is_switch:
            words = self._if("" if self.settled(tree) else self.test(tree), say(tree))
        else:
            words = self._branching(tree, say, lambda node: self.types.constant(node) == 0)
        if not step.until:
            return words
        return _(
            "for as long as {test}, {effect} again and again",
            test=self.test(step.until.formula.tree, False),
            effect=words,
        )

    def _receiver(self, step: Step) -> str:
        if step.to == "me":
            return _("himself") if step.who == "me" else self.people["me"] or _("him")
        if step.to == "everyone":
            return _("each other player")
        if step.who != "me" and step.to in _FROM_ANOTHER:
            return _(_FROM_ANOTHER[step.to])
        return self._person(step.to) if step.to else ""

    def _effect(self, effect: Effect, node: Node, subject: str, receiver: str) -> str:
        phrase, number = phrase_of(self.game, effect), self.types.constant(node)
        count = None if number is None else max(effect.least, int(number // 1))
        if count is not None and (counted := phrase.opposite if count < 0 else phrase.counted):
            return filled(self.about(_(counted(abs(count))), subject), count=abs(count), to=receiver)
        words = words_of(self.game, effect)
        if receiver:
            words, is_named = re.subn(f"the rival|{_('the rival')}", "{to}", words, count=1)
            words = words if is_named else bracketed(words, _("the rival here is {to}"))
        words = self.about(words, subject)
        if effect.is_switch:
            return filled(words, to=receiver)
        if effect.things:
            place = _("another of his choice") if ANY_WORD.get(str(node)) else self.amount(node, effect.things)
            return filled(words if "{count}" in words else labelled(words, "{count}"), count=place, to=receiver)
        amount = self.amount(node) if count is None else str(count)
        if count is None and self.types.may_be_a_share(node):
            amount = _("{a}, rounded down", a=amount)
        return filled(_with_amount(words, count), count=amount, to=receiver)


def _with_amount(words: str, count: int | None) -> str:
    """A meaning has only its plural, so 1 stands after it, where nothing need agree."""
    if not (found := re.search(r"(?:so|this) many|(若干)", words)):
        return bracketed(words, "{count}")
    if count is not None and (count != 1 or found[1]):
        return words.replace(found[0], " {count} ").strip()
    if count is None and not found[1]:
        return words.replace(found[0], "as many") + " as {count}"
    return (
        labelled(words.replace("so many", "this many"), "{count}")
        if count
        else _("{effect}, as many as {count}", effect=words, count="{count}")
    )


def on_the_sheet(game: Game, rule: Rule, options: Options) -> Iterator[tuple[str, Line]]:
    """In each part where it acts. Its text may disagree with it, so that only follows what it does."""
    words = (in_words if _is_in_python(rule) else as_played)(game, rule, options)
    if rule.text and not _is_in_python(rule):
        words = _("{rule} (Its author's summary: “{text}”)", rule=words, text=in_words(game, rule, options))
    copies = None if rule.cards is None else options[f"{rule.name}.count"]
    parts = [DURING_PLAY if value.part == "turn" else value.part for value in rule.sets]
    if isinstance(rule.when, Offer):
        parts.append("turn" if rule.cards is None else "cards")
    elif rule.when:
        parts.append("end" if any(getattr(step.effect, "name", "") == "win" for step in rule.steps) else DURING_PLAY)
    for part in dict.fromkeys(parts or [DURING_PLAY]):
        yield part, Line(words, rule.name, copies if part == "cards" else None)


def fine_print(game: Game, rules: Sequence[Rule], options: Options) -> Iterator[tuple[str, Line]]:
    """What the rules take for granted. Each line comes with its part of the sheet."""
    for rule in rules:
        types = Speaker(game, rule, options).types
        dice = (die for placed in rule.formulas() for die in _dice(placed.formula.tree))
        for sides in dict.fromkeys(map(types.constant, dice)):
            yield "equipment", Line(_die_words(written(sides) if sides else "", rule))
    for title in _columns(game, rules, options):
        yield "equipment", Line(_in_both(lambda: _listing(_columns(game, rules, options)[title])))  # noqa: B023
    steps = [step for rule in rules for step in rule.steps]
    if any(step.effect is PLAY_AGAIN for step in steps):
        text = _(
            "You get at most one extra turn after a turn, and none after that extra turn. A skip that you owe uses it up."
        )
        yield DURING_PLAY, Line(text)
    facts = names_of(facts_of(game))
    names = (name for rule in rules for placed in rule.formulas() for name in names_in(placed.formula.tree))
    used = {facts.get(name.parts[-1]) for name in names} | {side for step in steps for side in step.sides}
    if game.hooks.phrases.standing and used & {"rivals_ahead", "rivals_behind", "leader", "last"}:
        yield DURING_PLAY, Line(_(game.hooks.phrases.standing))
    if any(rule.text and not _is_in_python(rule) for rule in rules):
        yield "notes", Line(_("Where an author's summary differs from the rule before it, play the rule."))


def _columns(game: Game, rules: Sequence[Rule], options: Options) -> dict[str, Column]:
    """Those that the rules read."""
    found: dict[str, Column] = {}
    for rule in rules:
        list((teller := _Teller(game, rule, options)).sentences())
        found |= teller.columns
    return found


def _listing(column: Column) -> str:
    if column.is_yes_or_no:
        marked = listed(name for name, cell in column.cells.items() if yes_or_no(cell or "0"))
        return _("Marked “{column}”: {things}.", column=column.title, things=marked or _("none"))
    groups: dict[str, list[str]] = {}
    for name, cell in column.cells.items():
        groups.setdefault(cell or (_("none") if column.is_text else "0"), []).append(name)
    each = (bracketed(cell, listed(names)) for cell, names in groups.items())
    return _("The “{column}” of each: {things}.", column=column.title, things=listed(each))


def _die_words(sides: str, rule: Rule) -> Text:
    if sides:
        return _("For “{rule}”, a die numbered 1 to {sides}.", rule=rule.name, sides=sides)
    return _("For “{rule}”, dice with as many sides as it asks for.", rule=rule.name)


def _dice(node: Node) -> Iterator[Node]:
    """The number of sides in each roll."""
    if isinstance(node, Call):
        if function_of(node) == "DIE":
            yield from node.arguments[:1]
        for argument in node.arguments:
            yield from _dice(argument)
