"""What a formula makes of a value or a counter, in words."""

from collections.abc import Callable

from balance.house_rules.formula import Call, Node, call, function_of
from balance.i18n import N_, _, bracketed
from balance.kit.house import LARGEST, Value
from balance.rulebook.formulas import Speaker, terms
from balance.rulebook.people import filled
from balance.rulebook.phrases import is_named_by_author, phrase_of, words_of


def on_condition(test: str, then: str) -> str:
    return _("if {test}, {then}", test=test, then=then) if test else then


class Changes(Speaker):
    def branching(self, node: Node, say: Callable[[Node], str], is_idle: Callable[[Node], bool]) -> str:
        """An IF round the whole formula is told as two cases, without one in which nothing happens."""
        node = self.branch_taken(node)
        if not (isinstance(node, Call) and function_of(node) == "IF"):
            return say(node)
        test, then, otherwise = [*node.arguments, 0.0][:3]
        if is_idle(then) or is_idle(otherwise):
            clause = self.test(test, holds=is_idle(otherwise))
            return on_condition(clause, self.branching(then if is_idle(otherwise) else otherwise, say, is_idle))
        first = on_condition(self.test(test), say(then))
        return _("{first}; otherwise {second}", first=first, second=self.branching(otherwise, say, is_idle))

    def new_value(self, value: Value, node: Node) -> str:
        if value.yes_or_no:
            return self._allowed(value, node)

        def say(branch: Node) -> str:
            noun = filled(self.people.about(words_of(self.game, value), is_noun=True))
            if value.things:
                return _("{a} is {b}", a=noun, b=self.amount(branch, value.things))
            if (number := self.types.constant(branch)) is not None:
                number = min(value.most, max(value.least, number if value.fractional else number // 1))
                is_a_chance = value.fractional and value.most == 1
                return _("{a} is {b}", a=noun, b=f"{100 * number:g}%" if is_a_chance else f"{number:.10g}")
            return self.change(noun, branch, self.is_usual, value.least, value.most, not value.fractional)

        return self.branching(node, say, self.is_usual)

    def change(
        self, noun: str, node: Node, is_itself: Callable[[Node], bool], least: int, most: int, is_whole: bool = True
    ) -> str:
        if (number := self.types.constant(node)) is not None:
            return _("{a} becomes {b}", a=noun, b=min(most, max(least, int(number // 1))))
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
            elif way == "+" and most < LARGEST:
                words = _("{change}, but not above {most}", change=words, most=most)
        else:
            words = _("{a} becomes {b}", a=noun, b=self.amount(node))
        return bracketed(words, _("round the result down")) if is_whole and self.types.may_be_a_share(node) else words

    def _allowed(self, value: Value, node: Node) -> str:
        words, refusal = words_of(self.game, value).removeprefix("whether "), phrase_of(self.game, value).none
        if is_named_by_author(value):
            words = _("{name} holds", name=words)
        if self.settled(node) is False:
            return filled(self.people.about(_(refusal) if refusal else _("it is not so that {test}", test=words)))
        allowed = filled(self.people.about(words))
        given = node.arguments if isinstance(node, Call) and function_of(node) in ("AND", "OR") else ()
        if (others := [each for each in given if not self.is_usual(each)]) and len(others) < len(given):
            how = N_("{allowed} only if {test}") if function_of(node) == "AND" else N_("{allowed} also if {test}")
            test = self.test(call(function_of(node), *others))
            return _(how, allowed=allowed, test=test)
        if self.settled(node):
            return allowed
        return _("{allowed} if, and only if, {test}", allowed=allowed, test=self.test(node))
