"""A formula as a person would say it, in the present language."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from balance.errors import InputError
from balance.house_rules.formula import Call, Name, Node, Number, call, function_of, is_comparison, plain_number
from balance.house_rules.lexicon import facts_of
from balance.house_rules.names import ranges_in
from balance.house_rules.rule import Rule
from balance.house_rules.types import Types, is_test, truth
from balance.house_rules.vocabulary import WHOSE, names_of
from balance.i18n import N_, _, bracketed, language, listed
from balance.kit.game import Game
from balance.kit.house import Detail, Fact, Point, Things, Value
from balance.kit.options import Options
from balance.kit.rulebook import Phrase
from balance.kit.sheets import Names, fold, is_yes_or_no
from balance.kit.values import as_number
from balance.rulebook.phrases import phrase_of, words_of

_PRONOUN = re.compile(r"(?i)\b(?:he|him|(his))\b|(?<!其)他(?!們)")
_NEGATED = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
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
_OF_RIVALS = {"MIN": N_("take the lowest"), "MAX": N_("take the highest"), "SUM": N_("all added up")}


class Column(NamedTuple):
    title: str
    cells: dict[str, str]  # by the name of each thing

    @property
    def is_yes_or_no(self) -> bool:
        return all(_is_yes_or_no(cell or "0") for cell in self.cells.values())

    @property
    def is_text(self) -> bool:
        return not self.is_yes_or_no and any(as_number(cell or "0") is None for cell in self.cells.values())


def _is_yes_or_no(cell: str) -> bool:
    try:
        return is_yes_or_no(cell)
    except InputError:
        return False


def filled(words: str, **values: object) -> str:
    """Words that are translated already."""
    return re.sub("  +", " ", _(words, **{"count": "", **values}))


def terms(node: Node, sign: str = "+") -> Iterator[tuple[str, Node]]:
    """Of a sum, each with its sign."""
    if isinstance(node, Call) and function_of(node) in ("+", "-") and plain_number(node) is None:
        yield from terms(node.arguments[0], sign)
        yield from terms(node.arguments[1], "+" if function_of(node) == sign else "-")
    else:
        yield sign, node


class Speaker:
    """Says one rule's formulas. Ask in the order of the sentence: "a player" is "he" from then on."""

    def __init__(self, game: Game, rule: Rule, options: Options) -> None:
        self.game, self.options = game, options
        self.types = Types({name: options[f"{rule.name}.{name}"] for name in rule.numbers})
        self.point: Point | None = rule.when or next(iter(rule.sets), None)
        self.people: dict[str, str] = {"me": _("a player")}  # what each is called next; nothing leaves the pronoun
        self.columns: dict[str, Column] = {}  # those that it has spoken of

    def about(self, words: str, whose: str = "me") -> str:
        name = self.rival if whose == "rival" else self.people.get(whose, "")
        if name == _("a player") and name in words:
            name = self.people[whose] = ""
        if not (found := _PRONOUN.search(words)):
            return bracketed(words, _("for {who}", who=name)) if name and whose != "me" else words
        if whose == "rivals":
            self.people[whose] = _("that rival")
        elif name == _("a player"):
            self.people[whose] = ""
        name = name and (_("{who}'s", who=name) if found[1] else name)
        return words[: found.start()] + (name or found[0]) + words[found.end() :]

    @property
    def rival(self) -> str:
        return _((self.point and phrase_of(self.game, self.point).rival) or N_("the rival"))

    def is_usual(self, node: Node) -> bool:
        """Whether it is the value that is being set."""
        return isinstance(self.point, Value) and isinstance(node, Name) and bool(names_of([self.point]).get(str(node)))

    def _fact(self, node: Node) -> tuple[str, Fact | None, tuple[str, ...]]:
        """Whose it is, the fact if it is one, and its name with any column."""
        name = node.name if isinstance(node, Call) else node
        if not isinstance(name, Name) or function_of(node) or self.is_usual(node):
            return "me", None, ()
        whose = WHOSE.get(name.parts[0]) if name.parts[1:] else None
        parts = name.parts[bool(whose) :]
        own = [fact for fact in facts_of(self.game) if not isinstance(fact, Detail)]
        facts = [*own, *(self.point.knows if self.point else ())]
        found = names_of(facts).get(parts[0])
        return whose or "me", next((fact for fact in facts if fact.name == found), None), parts

    def _said(self, node: Node, words: str, count: str = "") -> str:
        given = node.arguments if isinstance(node, Call) else ()
        kind = self.game.hooks.phrases.kind(str(given[0])) if given else ""
        words = words if "{kind}" in words or not kind else bracketed(words, "{kind}")
        return filled(self.about(words, self._fact(node)[0]), kind=kind, count=count)

    def _phrase(self, node: Node) -> Phrase:
        _whose, fact, parts = self._fact(node)
        return phrase_of(self.game, fact) if fact and not parts[1:] else Phrase()

    def _column(self, node: Node) -> Column | None:
        _whose, fact, parts = self._fact(node)
        if not (fact and (things := fact.things) and parts[1:]):
            return None
        columns, names = things.columns(self.options), things.names(self.options)
        titles = Names({title: things.titles.spellings.get(title, ()) for title in columns})
        title = titles.read(parts[1])
        cells = {_named(names, name): cell for name, cell in zip(names.spellings, columns[title], strict=True)}
        return self.columns.setdefault(title, Column(title if language() == "en" else titles.in_chinese(title), cells))

    def _is_yes_or_no(self, node: Node) -> bool:
        if column := self._column(node):
            return column.is_yes_or_no
        fact, is_value = self._fact(node)[1], self.is_usual(node) and getattr(self.point, "yes_or_no", False)
        return is_test(node) or is_value or bool(fact and fact.meaning.startswith("Whether "))

    # Numbers and names

    def amount(self, node: Node, things: Things | None = None) -> str:
        """`things` are what it may be the name of."""
        whose, fact, parts = self._fact(node)
        if (number := self.types.constant(node)) is not None:
            return f"{100 * number:g}%" if isinstance(node, Number) and node.is_percent else f"{number:.10g}"
        if self._is_yes_or_no(node):
            return f"{truth(node):d}" if truth(node) is not None else self.amount(call("IF", node, 1.0, 0.0))
        if isinstance(node, Call) and function_of(node):
            return self._function(function_of(node), node.arguments, things)
        if self.is_usual(node):
            return _("the usual one") if things else _("the usual number")
        if fact:
            noun, column = self._said(node, words_of(self.game, fact)), self._column(node)
            return _("the “{column}” of {thing}", column=column.title, thing=noun) if column else noun
        word = parts[0] if parts else str(node)
        if any(fold(word) in map(fold, each.things.at_random) for each in facts_of(self.game) if each.things):
            return _("one drawn by lot")
        if things and (name := (names := things.names(self.options)).get(word)):
            return _named(names, name)
        return _("“{name}”", name=word) if isinstance(node, str) else self.counter(word, whose)

    def counter(self, name: str, whose: str = "me") -> str:
        return filled(self.about(_("his count of “{name}”"), whose), name=name.replace("_", " "))

    def operand(self, node: Node, loose: Sequence[str] = ()) -> str:
        """In brackets, if its words could run into those around it."""
        words, function = self.amount(node), "IF" if self._is_yes_or_no(node) else function_of(node)
        is_whole = function in ("", "DIE", *loose) or self.types.constant(node) is not None
        return words if is_whole else _("({words})", words=words)

    def _function(self, name: str, given: Sequence[Node], things: Things | None) -> str:
        first, last = given[0], given[-1]
        if name == "IF":
            then, test = self.amount(given[1], things), self.test(first)
            return _("{a} if {test}, or else {b}", a=then, test=test, b=self.amount([*given, 0.0][2], things))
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
            self._of_rivals(name, node)
            if name in _OF_RIVALS and any(ranges_in((), node))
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

    def _of_rivals(self, name: str, node: Node) -> str:
        self.people["rivals"] = _("each rival")
        return bracketed(self.amount(node), _(_OF_RIVALS[name]))

    # Tests

    def test(self, node: Node, holds: bool = True) -> str:
        """A clause. Without `holds`, it says the opposite."""
        function, given = function_of(node), node.arguments if isinstance(node, Call) else ()
        if (fixed := self.settled(node)) is not None:
            return _("this rule is in use") if fixed == holds else _("this rule is not in use")
        if function == "NOT":
            return self.test(given[0], not holds)
        if function in ("AND", "OR"):
            return self._logic(given, (function == "AND") == holds, holds)
        if function == "IF" and is_test(node):
            either = call("OR", call("AND", *given[:2]), call("AND", call("NOT", given[0]), [*given, 0.0][2]))
            return self.test(either, holds)
        if function == "CHANCE":
            share = self.types.constant(given[0])
            chance = self.operand(given[0]) if share is None else f"{100 * share:.3g}%"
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
        return truth(node) if (number := self.types.constant(node)) is None else bool(number)

    def _logic(self, given: Iterable[Node], needs_all: bool, holds: bool) -> str:
        def clause(node: Node) -> str:
            if any(ranges_in((), node)):
                self.people["rivals"] = _("every rival") if needs_all else _("some rival")
            words, inner = self.test(node, holds), node
            while isinstance(inner, Call) and function_of(inner) == "NOT":
                inner = inner.arguments[0]
            is_mixed = isinstance(inner, Call) and function_of(inner) in ("AND", "OR", "IF") and inner.arguments[1:]
            return _("({words})", words=words) if is_mixed else words

        words = N_("{test} and {another}") if needs_all else N_("{test} or {another}")
        return reduce(lambda test, another: _(words, test=test, another=another), map(clause, given))

    def _yes_or_no(self, node: Node, holds: bool) -> str:
        if not (fact := self._fact(node)[1]):
            return _("the usual rules allow it") if holds else _("the usual rules forbid it")
        words = words_of(self.game, fact).removeprefix("whether ")
        if column := self._column(node):
            marked = N_("{thing} is marked “{column}”") if holds else N_("{thing} is not marked “{column}”")
            return _(marked, thing=self._said(node, words), column=column.title)
        if not holds and (none := self._phrase(node).none):
            return self._said(node, _(none))
        return self._said(node, words) if holds else _("it is not so that {test}", test=self._said(node, words))

    def _comparison(self, sign: str, left: Node, right: Node) -> str:
        if self._is_given(left) and not self._is_given(right):
            sign, left, right = _MIRRORED.get(sign, sign), right, left
        number = self.types.constant(right) if truth(right) is None else truth(right)
        if self._is_yes_or_no(left) and sign in ("=", "<>") and number in (0, 1):
            return self.test(left, (sign == "=") == bool(number))
        if number is not None and (words := self._counted(sign, left, number) or self._multiple(sign, left, number)):
            return words
        if isinstance(right, Call) and (among := _AMONG_RIVALS.get((sign, function_of(right)))):
            others = [self._fact(each) for each in right.arguments if isinstance(each, Name)]
            whose, fact, parts = self._fact(left)
            if (
                isinstance(left, Name)
                and whose == "me"
                and [*right.arguments[1:], *others] == [("rivals", fact, parts)]
            ):
                return _(among, a=self.amount(left))
        fact, column = self._fact(left)[1], self._column(left)
        if column and column.is_text and isinstance(right, Name) and self._is_given(right):
            right = str(right)
        things = fact.things if fact and not column else getattr(self.point, "things", None)
        return _(_COMPARED[sign], a=self.amount(left, things), b=self.amount(right, things))

    def _is_given(self, node: Node) -> bool:
        """A number, or what may be the name of a thing."""
        is_word = isinstance(node, Name) and not (self._fact(node)[1] or self.is_usual(node) or node.parts[1:])
        return isinstance(node, str) or is_word or self.types.constant(node) is not None

    def _counted(self, sign: str, node: Node, number: float) -> str:
        phrase = self._phrase(node)
        if phrase.none and (sign, number) in (("=", 0), ("<=", 0), ("<", 1)):
            return self._said(node, _(phrase.none))
        if phrase.none and (sign, number) in (("<>", 0), (">", 0)):
            sign, number = ">=", 1
        if not phrase.counted or sign not in _COUNTS:
            return ""
        return self._said(node, _(phrase.counted(number)), _(_COUNTS[sign], n=f"{number:.10g}"))

    def _multiple(self, sign: str, node: Node, left_over: float) -> str:
        if not (isinstance(node, Call) and function_of(node) == "MOD" and sign in ("=", "<>")):
            return ""
        whole, by = node.arguments
        if self.types.constant(by) == 2 and left_over in (0, 1):
            is_even = (sign == "=") != bool(left_over)
            return _(N_("{a} is even") if is_even else N_("{a} is odd"), a=self.operand(whole))
        words = N_("{a} is a multiple of {b}") if sign == "=" else N_("{a} is not a multiple of {b}")
        return "" if left_over else _(words, a=self.operand(whole), b=self.operand(by))


def _named(names: Names, name: str) -> str:
    spelt = name if language() == "en" else names.in_chinese(name)
    return spelt.replace("_", " ").title() if spelt.islower() else spelt
