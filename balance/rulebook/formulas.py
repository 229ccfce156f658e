"""A formula as a person would say it, in the present language."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from balance.house_rules.formula import Call, Name, Node, Number, call, function_of, is_comparison, plain_number
from balance.house_rules.names import Range
from balance.house_rules.table_facts import SQUARE, PartFact
from balance.house_rules.types import is_test, truth
from balance.i18n import N_, _, bracketed, listed
from balance.kit.house import Fact, Things
from balance.rulebook.components import called, is_dice
from balance.rulebook.names import Nouns, in_quotes, narrowed
from balance.rulebook.people import EACH, EVERY, SOME, THAT, filled
from balance.rulebook.phrases import literal, words_of
from balance.rulebook.squares import IS_ON, is_about_squares

_NEGATED = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_TESTS = {"=": operator.eq, "<>": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_COMPARED = {
    "=": N_("{a} is {b}"),
    "<>": N_("{a} is not {b}"),
    "<": N_("{a} is less than {b}"),
    "<=": N_("{a} is at most {b}"),
    ">": N_("{a} is more than {b}"),
    ">=": N_("{a} is at least {b}"),
}
_COUNTS = {
    "=": N_("exactly {n}"),
    "<": N_("fewer than {n}"),
    "<=": N_("at most {n}"),
    ">": N_("more than {n}"),
    ">=": N_("at least {n}"),
}
_AMONG_RIVALS = {
    ("<", "MIN"): N_("{a} is lower than every rival's"),
    ("<=", "MIN"): N_("{a} is no higher than any rival's"),
    (">", "MAX"): N_("{a} is higher than every rival's"),
    (">=", "MAX"): N_("{a} is no lower than any rival's"),
}
_AMONG_ALL = dict.fromkeys((("=", "MIN"), ("<=", "MIN")), N_("{a} is the lowest at the table, or tied for it"))
_AMONG_ALL |= dict.fromkeys((("=", "MAX"), (">=", "MAX")), N_("{a} is the highest at the table, or tied for it"))
_OF_TWO = {
    "+": N_("{a} plus {b}"),
    "SUM": N_("{a} plus {b}"),
    "-": N_("{a} minus {b}"),
    "*": N_("{a} times {b}"),
    "/": N_("{a} divided by {b}"),
    "MOD": N_("the remainder when {a} is divided by {b}"),
    "MIN": N_("the lower of {a} and {b}"),
    "MAX": N_("the higher of {a} and {b}"),
}
_OF_ONE = {
    "ABS": N_("{a}, without its sign"),
    "ROUND": N_("{a}, rounded to the nearest"),
    "ROUNDUP": N_("{a}, rounded up"),
    "ROUNDDOWN": N_("{a}, rounded down"),
    "DIE": N_("a new die roll (1 to {a})"),
}
_OF_SEVERAL = {"MIN": N_("take the lowest"), "MAX": N_("take the highest"), "SUM": N_("all added up")}


def terms(node: Node, sign: str = "+") -> Iterator[tuple[str, Node]]:
    """Of a sum, each with its sign."""
    if isinstance(node, Call) and function_of(node) in ("+", "-") and plain_number(node) is None:
        yield from terms(node.arguments[0], sign)
        yield from terms(node.arguments[1], "+" if function_of(node) == sign else "-")
    else:
        yield sign, node


class Speaker(Nouns):
    def _is_yes_or_no(self, node: Node) -> bool:
        if column := self.column(node):
            return column.is_yes_or_no
        fact, is_value = self.find(node).fact, self.is_usual(node) and getattr(self.point, "yes_or_no", False)
        return (
            is_test(node)
            or is_value
            or bool(fact and (fact.meaning.startswith("Whether ") or self._is_named_test(fact)))
        )

    def _is_named_test(self, fact: Fact) -> bool:
        """A formula that a game's file has named, and that rules may also set."""
        return not fact.is_called and any(each.yes_or_no and each.name == fact.name for each in self.game.hooks.values)

    # Numbers and names

    def amount(self, node: Node, things: Things | None = None) -> str:
        """`things` are what it may be the name of."""
        node = self.branch_taken(node)
        if (number := self.types.constant(node)) is not None:
            return f"{100 * number:g}%" if isinstance(node, Number) and node.is_percent else f"{number:.10g}"
        if self._is_yes_or_no(node):
            return self.amount(call("IF", node, 1.0, 0.0))
        if isinstance(node, Call) and function_of(node):
            return self._function(function_of(node), node.arguments, things)
        if self.is_usual(node):
            return _("the usual one") if things else _("the usual number")
        return self.noun(node, things)

    def operand(self, node: Node, loose: Sequence[str] = ()) -> str:
        """In brackets, if its words could run into those around it."""
        node = self.branch_taken(node)
        words, function = self.amount(node), "IF" if self._is_yes_or_no(node) else function_of(node)
        is_whole = function in ("", "DIE", *loose) or self.types.constant(node) is not None
        return words if is_whole else _("({words})", words=words)

    def _function(self, name: str, given: Sequence[Node], things: Things | None) -> str:
        first, last = given[0], given[-1]
        if name == "IF":
            then, test = self.amount(given[1], things), self.test(first)
            return _("{a} if {test}, or else {b}", a=then, test=test, b=self.amount([*given, 0.0][2], things))
        if name == "COUNT":
            return self._count(call("AND", *given) if given[1:] else first)
        if name == "CHOOSE":
            choices = (f"{at} → {self.amount(each, things)}" for at, each in enumerate(given[1:], start=1))
            return _("set by {a} ({choices})", a=self.operand(first), choices=listed(choices))
        if name in _OF_ONE:
            words = _(_OF_ONE[name], a=self.operand(first, ("*", "/")))
            has_places = given[1:] and self.types.constant(last) != 0
            return bracketed(words, _("decimal places: {a}", a=self.amount(last))) if has_places else words
        if name in ("*", "/") and (scaled := self._scaled(name, first, last)):
            return scaled
        if name == "-" and self.types.constant(first) == 0:
            return _("minus {a}", a=self.operand(last))
        loose = ("*", "/") if name in ("+", "-") else ()
        each = [
            self._of_several(name, node)
            if name in _OF_SEVERAL and self.ranges(node)
            else self.operand(node, (*loose, "+", "-") if loose and not at else loose)
            for at, node in enumerate(given)
        ]
        return reduce(lambda a, b: _(_OF_TWO[name], a=a, b=b), each)

    def _scaled(self, sign: str, left: Node, right: Node) -> str:
        if sign == "*" and self.types.constant(left) is not None:
            left, right = right, left
        if (sign, by := self.types.constant(right)) in (("/", 2), ("*", 0.5)):
            return _("half of {a}", a=self.operand(left))
        if sign == "*" and isinstance(right, Number) and right.is_percent:
            return _("{share} of {a}", share=self.amount(right), a=self.operand(left))
        return _("twice {a}", a=self.operand(left)) if (sign, by) == ("*", 2) else ""

    def _of_several(self, name: str, node: Node) -> str:
        with self.going_through(self.ranges(node), EACH):
            return bracketed(self.amount(node), _(_OF_SEVERAL[name]))

    def _count(self, test: Node) -> str:
        ranges = self.ranges(test, ("AND", "OR"))
        return self.those_that(_("the number of {all}", all=listed(map(self.all_of, ranges))), ranges, test)

    def those_that(self, those: str, ranges: Sequence[Range], test: Node) -> str:
        """The players, cards or dice for which it holds."""
        with self.going_through(ranges, THAT, pins=True):
            words = self.test(test)
        return narrowed(those, self.that_of(ranges[0]), words, test)

    # Tests

    def test(self, node: Node, holds: bool = True) -> str:
        """A clause. Without `holds`, it says the opposite."""
        node = self.branch_taken(node)
        function, given = function_of(node), node.arguments if isinstance(node, Call) else ()
        if (fixed := self.settled(node)) is not None:
            return (
                _("the settings allow it (as they do)") if fixed == holds else _("the settings allow it (they do not)")
            )
        if function == "NOT":
            return self.test(given[0], not holds)
        if function in ("AND", "OR"):
            open_ones = [each for each in given if self.settled(each) is None]
            return self._logic(open_ones, (function == "AND") == holds, holds)
        if function == "IF" and is_test(node):
            either = call("OR", call("AND", *given[:2]), call("AND", call("NOT", given[0]), [*given, 0.0][2]))
            return self.test(either, holds)
        if function == "CHANCE":
            share = self.types.constant(given[0])
            chance = self.operand(given[0]) if share is None else f"{100 * share:.3g}%"
            if share is not None and self.game.outline and isinstance(given[0], Name):  # it stands for something
                chance = bracketed(chance, in_quotes(str(given[0])))
            words = N_("a chance of {chance} comes up") if holds else N_("a chance of {chance} does not come up")
            return _(words, chance=chance)
        if is_comparison(node):
            return self._comparison(function if holds else _NEGATED[function], *given)
        if self._is_yes_or_no(node) and not function:
            return self._yes_or_no(node, holds)
        if function == "CHOOSE":
            each = (call("AND", call("=", given[0], float(at)), one) for at, one in enumerate(given[1:], start=1))
            return self.test(call("OR", *each), holds)
        return self._comparison("<>" if holds else "=", node, 0.0)

    def settled(self, node: Node) -> bool | None:
        """Of a test that is the same in every game."""
        function, given = function_of(node), node.arguments if isinstance(node, Call) else ()
        if function in _TESTS:
            left, right = map(self._fixed_number, given)
            if left is None or right is None:
                return None
            if function in ("=", "<>") and any(truth(each) is not None for each in given):  # any count but 0 is TRUE
                left, right = bool(left), bool(right)
            return bool(_TESTS[function](left, right))
        if function in ("AND", "OR", "NOT"):
            each, decisive = {self.settled(part) for part in given}, function != "AND"
            found = decisive if decisive in each else None if None in each else not decisive
            return found if found is None else found != (function == "NOT")
        if (taken := self.branch_taken(node)) is not node:
            return self.settled(taken)
        return truth(node) if (number := self.types.constant(node)) is None else bool(number)

    def _fixed_number(self, node: Node) -> float | None:
        return self.settled(node) if is_test(node) else self.types.constant(node)

    def branch_taken(self, node: Node) -> Node:
        """Of an IF whose test is the same in every game. Anything else stays as it is."""
        if (
            isinstance(node, Call)
            and function_of(node) == "IF"
            and (holds := self.settled(node.arguments[0])) is not None
        ):
            return self.branch_taken([*node.arguments, 0.0][1 if holds else 2])
        return node

    def _logic(self, given: Iterable[Node], needs_all: bool, holds: bool) -> str:
        def clause(node: Node) -> str:
            ranges = [] if self.is_pinned else self.ranges(node)
            with self.going_through(ranges, EVERY if needs_all else SOME, self.is_pinned):
                words, inner = self.test(node, holds), node
            while isinstance(inner, Call) and function_of(inner) == "NOT":
                inner = inner.arguments[0]
            is_mixed = isinstance(inner, Call) and function_of(inner) in ("AND", "OR", "IF") and inner.arguments[1:]
            return _("({words})", words=words) if is_mixed else words

        words = N_("{test} and {another}") if needs_all else N_("{test} or {another}")
        return reduce(lambda test, another: _(words, test=test, another=another), map(clause, given))

    def _yes_or_no(self, node: Node, holds: bool) -> str:
        if not (fact := self.find(node).fact):
            return _("the usual rules allow it") if holds else _("the usual rules forbid it")
        if column := self.column(node):
            marked = N_("{thing} is marked “{column}”") if holds else N_("{thing} is not marked “{column}”")
            return _(marked, thing=self.thing(node), column=column.title)
        words = words_of(self.game, fact).removeprefix("whether ")
        if self._is_named_test(fact):
            return _(N_("{name} holds") if holds else N_("{name} does not hold"), name=self.said(node, words))
        if not holds and (none := self.phrase(node).none):
            return self.said(node, _(none))
        return self.said(node, words) if holds else _("it is not so that {test}", test=self.said(node, words))

    def _comparison(self, sign: str, left: Node, right: Node) -> str:
        if self.is_given(left) and not self.is_given(right):
            sign, left, right = _MIRRORED.get(sign, sign), right, left
        number = self.types.constant(right) if truth(right) is None else truth(right)
        if self._is_yes_or_no(left) and sign in ("=", "<>") and number in (0, 1):
            return self.test(left, (sign == "=") == bool(number))
        if self.game.outline and (words := self._on_the_table(sign, left, right)):
            return words
        if number is not None and (words := self._counted(sign, left, number) or self._multiple(sign, left, number)):
            return words
        for whose, sentences in (("rivals", _AMONG_RIVALS), ("everyone", _AMONG_ALL)):
            if isinstance(right, Call) and (among := sentences.get((sign, function_of(right)))):
                mine, others = self.find(left), [self.find(each) for each in right.arguments]
                if mine.name and mine.whose == "me" and others == [mine._replace(whose=whose)]:
                    return _(among, a=self.amount(left))
        things = self.things_of(left) or (None if self.column(left) else self.things_of(right))
        return _(_COMPARED[sign], a=self.amount(left, things), b=self.amount(right, things))

    def _on_the_table(self, sign: str, left: Node, right: Node) -> str:
        """What two cards or squares share, where a piece is, or what dice show."""
        found, other = self.find(left), self.find(right)
        column, theirs = self.column(left), self.column(right)
        if column and theirs and column.title == theirs.title and sign in ("=", "<>"):
            words = (
                N_("{a} has the same “{column}” as {b}") if sign == "=" else N_("{a} has another “{column}” than {b}")
            )
            return _(words, a=self.thing(left), column=column.title, b=self.thing(right))
        if found.rest or not isinstance(found.fact, PartFact):
            return ""
        if found.name == SQUARE and is_about_squares(self.game, SQUARE) and self.is_given(right):
            return self.said(left, _(IS_ON[sign], square=literal(self.square(right))))
        if not is_dice(part := found.fact.part) or sign not in ("=", "<>"):
            return ""
        if part.length == 1 and self.is_given(right):
            words = N_("{die} shows {face}") if sign == "=" else N_("{die} does not show {face}")
            return self.said(left, _(words, die=called(self.game, part), face=literal(self.amount(right))), "")
        if other._replace(arguments=found.arguments) == found and {*found.arguments, *other.arguments} == {
            1,
            part.length,
        }:
            words = N_("{dice} show the same") if sign == "=" else N_("{dice} do not all show the same")
            return filled(self.people.about(_(words, dice=called(self.game, part)), found.whose))
        return ""

    def _counted(self, sign: str, node: Node, number: float) -> str:
        phrase = self.phrase(node)
        if phrase.none and (sign, number) in (("=", 0), ("<=", 0), ("<", 1)):
            return self.said(node, _(phrase.none))
        if phrase.none and (sign, number) in (("<>", 0), (">", 0)):
            sign, number = ">=", 1
        if not phrase.counted or sign not in _COUNTS:
            return ""
        return self.said(node, _(phrase.counted(number)), _(_COUNTS[sign], n=f"{number:.10g}"))

    def _multiple(self, sign: str, node: Node, left_over: float) -> str:
        if not (isinstance(node, Call) and function_of(node) == "MOD" and sign in ("=", "<>")):
            return ""
        whole, by = node.arguments
        if self.types.constant(by) == 2 and left_over in (0, 1):
            is_even = (sign == "=") != bool(left_over)
            return _(N_("{a} is even") if is_even else N_("{a} is odd"), a=self.operand(whole))
        words = N_("{a} is a multiple of {b}") if sign == "=" else N_("{a} is not a multiple of {b}")
        return "" if left_over else _(words, a=self.operand(whole), b=self.operand(by))
