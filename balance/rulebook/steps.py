"""Steps in words, however deep they lie: as an outline, or in one sentence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from balance.house_rules.formula import Node, function_of
from balance.house_rules.rule import Block, Choice, Step, Steps, effects_in
from balance.house_rules.types import truth
from balance.house_rules.vocabulary import SEVERAL
from balance.i18n import N_, Text, _, bracketed, in_either_language, labelled, sentences, speaking
from balance.rulebook.effects import Effects
from balance.rulebook.formulas import Speaker
from balance.rulebook.names import Context, in_quotes
from balance.rulebook.people import filled

Outline = list[tuple[int, Text]]  # each sentence with its depth, from 0


def outline(context: Context, steps: Steps) -> Outline:
    return outline_in_both(lambda: list(in_lines(Teller(context).steps(steps))))


def as_clause(context: Context, formula: Node, holds: bool = True) -> Text:
    """With no capital and no full stop. Without `holds`, it says the opposite."""
    return in_both(lambda: Speaker(context).test(formula, holds))


def outline_in_both(say: Callable[[], list[tuple[int, str]]]) -> Outline:
    """Each language has its own pronouns and capitals, so the whole is said in each, and both are kept."""
    with speaking("en"):
        english = say()
    with speaking("zh-Hant"):
        chinese = say()
    pairs = zip(english, chinese, strict=True)
    return [(depth, in_either_language(str(one), str(other))) for (depth, one), (_depth, other) in pairs]


def in_both(say: Callable[[], str]) -> Text:
    return outline_in_both(lambda: [(0, say())])[0][1]


class Told(NamedTuple):
    """A clause, and the steps that it leads in."""

    words: str
    under: Sequence["Told"] = ()
    is_a_list: bool = False  # those under it are not done one after another
    is_conditional: bool = False  # so what follows it in one sentence would seem to share its condition
    is_otherwise: bool = False


def stopped(clause: str) -> str:
    sentence = clause[:1].upper() + clause[1:]
    return sentence if sentence.endswith((".", "。")) else _("{clause}.", clause=sentence)


def is_plain(steps: Sequence[Told]) -> bool:
    """Whether one sentence, with no brackets, says them clearly."""
    runs_on = any(one.is_conditional and not other.is_otherwise for one, other in pairwise(steps))
    return not (runs_on or any(step.under for step in steps) or (steps[2:] and steps[-1].is_otherwise))


def in_lines(steps: Sequence[Told], depth: int = 0) -> Iterator[tuple[int, str]]:
    for words, under, *_kind in steps:
        yield depth, labelled(words[:1].upper() + words[1:], "").rstrip() if under else stopped(words)
        yield from in_lines(under, depth + 1)


def in_a_row(steps: Sequence[Told], is_a_list: bool = False, is_inner: bool = False) -> str:
    """Brackets keep together what an outline would indent."""
    whole = ""
    for step, later in zip(steps, [*steps[1:], None], strict=True):
        words = step.words
        if step.under:
            inner = in_a_row(step.under, step.is_a_list, is_inner=bool(is_inner or steps[1:]))
            words = labelled(
                words, _("[{words}]", words=inner) if later or (step.under[1:] and (is_inner or steps[1:])) else inner
            )
        elif later and step.is_conditional and not later.is_otherwise:
            words = _("[{words}]", words=words)
        how = N_("{first}; {second}") if is_a_list or step.is_otherwise else N_("{first}; then {second}")
        whole = _(how, first=whole, second=words) if whole else words
    return whole


def in_sentences(steps: Iterable[Told]) -> str:
    return sentences(stopped(in_a_row([step])) for step in steps)


def _and(one: str, other: str) -> str:
    return _("{one} and {other}", one=one, other=other)


def _led_by(head: str, steps: list[Told], is_otherwise: bool = False) -> Told:
    """One plain step shares the line of what leads it in."""
    steps = steps or [Told(_("nothing happens"))]
    if steps[1:] or steps[0].under or steps[0].is_conditional:
        return Told(head, steps, is_otherwise=is_otherwise)
    return Told(_("{moment}, {effects}", moment=head, effects=steps[0].words), (), False, True, is_otherwise)


class Teller(Effects):
    def steps(self, steps: Steps) -> list[Told]:
        return [
            told for step in steps for told in (self._block(step) if isinstance(step, Block) else [self._one(step)])
        ]

    def _one(self, step: Step) -> Told:
        tree = self.branch_taken(step.amount.formula.tree)
        return Told(self.step(step), is_conditional=function_of(tree) == "IF" or self.is_switched(step))

    def _block(self, block: Block) -> list[Told]:
        if block.condition and (holds := self.settled(block.condition.formula.tree)) is not None:
            return self._for_whom(block) if holds else self.steps(block.otherwise)
        test = block.condition and _("if {test}", test=self.test(block.condition.formula.tree))
        told = self._for_whom(block)
        if test:
            told = [_led_by(test, told)]
        if not block.otherwise:
            return told
        head = _("otherwise") if test else self._if_in_vain(block)
        return [*told, _led_by(head, self.steps(block.otherwise), is_otherwise=True)]

    def _if_in_vain(self, block: Block) -> str:
        is_his = block.who == "me" and all(isinstance(step, Step) and step.who == "me" for step in block.steps)
        if is_his and self.people.has_me and not any(isinstance(step.effect, str) for step in effects_in(block.steps)):
            return filled(self.people.about(_("if he cannot")))
        return _("if that comes to nothing")

    def _for_whom(self, block: Block) -> list[Told]:
        people, heads = self.people, list[str]()
        outer = people.in_full, people.has_me, people.called["rival"]
        if is_another := block.who != "me" or bool(block.where and not block.rival):
            who = self.among(block.who, None if block.rival else block.where)
            heads.append(_(N_("{who} does this, in turn") if block.who in SEVERAL else N_("{who} does this"), who=who))
            people.called["me"], people.in_full, people.has_me = "", _("the player who is doing this"), True
        if block.rival:
            who = self.among(block.rival, block.where)
            heads.append(_(N_("for {who}, in turn") if block.rival in SEVERAL else N_("take {who}"), who=who))
            people.called["rival"] = _("that rival")
        people.is_about_another = False
        heads += filter(None, [self._how_often(block)])
        told = [*self.steps(block.steps), *([self._choose(block.choices)] if block.choices else [])]
        people.in_full, people.has_me, people.called["rival"] = outer
        if is_another:
            people.called["me"] = people.in_full
        return reduce(lambda under, head: [Told(head, under or [Told(_("nothing happens"))])], reversed(heads), told)

    def _how_often(self, block: Block) -> str:
        if not (block.repeat or block.until):
            return ""
        if not block.repeat or truth(block.repeat.formula.tree):
            words = _("do this again and again")
        elif isinstance(times := self.count_of(block.repeat.formula.tree), str):
            words = _("do this as many times as {count}", count=times)
        else:
            words = _("do this once") if times == 1 else _("do this {count} times", count=times)
        if not block.until:
            return words
        return _("{act}, but only for as long as {test}", act=words, test=self.test(block.until.formula.tree, False))

    def _choose(self, choices: Sequence[Choice]) -> Told:
        is_sure = not all(choice.condition for choice in choices)
        several = _("he chooses one of these") if is_sure else _("he chooses one of these, if he can")
        head = filled(self.people.about(several if choices[1:] else _("he does this, if he can")))
        return Told(head, [*map(self._choice, choices)], is_a_list=True)

    def _choice(self, choice: Choice) -> Told:
        people, rival = self.people, self.people.called["rival"]
        people.called["me"], details = "", list[str]()
        if choice.rival:
            details.append(_("a rival"))
            people.called["rival"] = _("that rival")
        if choice.card:
            details.append(_("a card from {pile}", pile=self.place(choice.card)))
        if choice.amount:
            least, most = (self.operand(each.formula.tree) for each in choice.amount)
            details.append(_("a number from {least} to {most}", least=least, most=most))
        terms = [_("he picks {details}", details=reduce(_and, details))] if details else []
        if choice.condition and not self.settled(choice.condition.formula.tree):
            terms.append(_("only if {test}", test=self.test(choice.condition.formula.tree)))
        head = in_quotes(choice.name)
        if terms:
            head = bracketed(head, reduce(lambda one, other: _("{first}; {second}", first=one, second=other), terms))
        steps = self.steps(choice.steps) or [Told(_("nothing happens"))]
        people.called["rival"] = rival
        return Told(head, steps) if steps[1:] or steps[0].under else Told(labelled(head, steps[0].words))
