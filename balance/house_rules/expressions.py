"""Checks a formula's kinds, and writes the instructions that work out its operators and functions."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from balance.errors import InputError
from balance.house_rules.assembly import Label
from balance.house_rules.formula import Call, Name, Node, function_of, is_comparison, names_in, shown
from balance.house_rules.hints import expanded, one_value, write_in_full
from balance.house_rules.names import Naming, Range, WrittenFact, ranges_in, wrong_count
from balance.house_rules.rule import Placed, at
from balance.house_rules.running.instructions import Op
from balance.house_rules.running.layout import Fault
from balance.house_rules.scope import Coded, Kind, Scope, Worked
from balance.house_rules.types import Types, check_number, is_test, truth
from balance.house_rules.vocabulary import FUNCTIONS, WHOSE, names_of, takes
from balance.i18n import _
from balance.kit.game import Game
from balance.kit.sheets import fold

HUGE, MOST_PLACES, MOST_RANGES = 1e15, 9, 3
_ARITHMETIC = {"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "/": Op.DIVIDE, "MOD": Op.MOD}
_FOLDED = {"SUM": Op.ADD, "COUNT": Op.ADD, "MIN": Op.MIN, "MAX": Op.MAX, "AND": Op.MIN, "OR": Op.MAX}
_FROM_ONE = ("seat", "team", "players", "round")
_LOGIC = ("AND", "OR")


def number(scope: Scope, placed: Placed) -> int:
    return of_kind(scope, placed, None)


def of_kind(scope: Scope, placed: Placed, kind: Kind) -> int:
    with at(placed.keys):
        return Expression(scope).of_kind(placed.formula.tree, kind)


def test(scope: Scope, placed: Placed) -> int:
    with at(placed.keys):
        return Expression(scope).test(placed.formula.tree)


class Expression(Naming):
    @property
    def types(self) -> Types:
        facts = self.writing.lexicon.facts
        from_one = self.writing.once("from one", lambda: names_of(fact for fact in facts if fact.name in _FROM_ONE))
        return Types(self.scope.numbers, from_one)

    def test(self, node: Node) -> int:
        """It holds unless it is 0."""
        cell = self.number(node)
        self.types.check_test(node)
        return cell

    def one_or_zero(self, cell: int) -> int:
        return self.code.is_zero(self.code.is_zero(cell))

    def work(self, node: Node, expected: Kind) -> Worked:
        if isinstance(node, float):
            if isinstance(expected, Coded) and expected.get(word := f"{node:g}"):  # a 3 among faces such as claw
                return self.quotation(word, expected)
            return Worked(self.code.constant(node))
        if isinstance(node, str):
            return self.quotation(node, expected)
        if isinstance(node, Name):
            return self.name(node, expected)
        parts = node.name.parts
        if len(parts) == 2 and WHOSE.get(parts[0]) == "each" and _is_luck(self.scope.game, node.name):
            self.seat_of("each")  # each.DIE(6) is DIE(6), in a formula that is worked out for each
            return self.work(Call(Name(parts[1:]), node.arguments), expected)
        word = str(node.name)
        if word in _ARITHMETIC and len(word) == 1:
            return Worked(self._arithmetic(word, *map(self.number, node.arguments)))
        if word[0] in "<>=":
            self.types.check_comparison(node)
            return Worked(self._comparison(word, *node.arguments))
        if function := FUNCTIONS.get(word):
            if function == "DIE" and not _has_sides(node.arguments):
                raise InputError(_("DIE takes the number of sides. For a roll from 1 to 6, write DIE(6)."))
            if not takes(function, len(node.arguments)):
                raise wrong_count(function, len(node.arguments))
            if function in _FOLDED:
                return Worked(self._folded(function, node))
            return self._function(function, node.arguments, expected)
        return self.name(node.name, expected, node.arguments)

    def _arithmetic(self, sign: str, left: int, right: int) -> int:
        if sign in ("/", "MOD"):
            self.scope.fail_unless(right, Fault.ZERO)
        return self.code.result(_ARITHMETIC[sign], left, right)

    def _comparison(self, sign: str, left: Node, right: Node) -> int:
        code = self.code
        if sign in ("=", "<>"):
            if self._vagueness(left) > self._vagueness(right):
                left, right = right, left  # the other side says what it is the name of
            first = self.work(left, None)
            cell = first.cell
            if not first.kind and self._vagueness(right) and truth(right) is not None:
                self.types.check_test(left)
                cell = self.one_or_zero(cell)  # HOLDS("plane") = TRUE also holds with two planes
            holds = code.result(Op.EQUAL, cell, self.of_kind(right, first.kind))
        else:
            a, b = self.number(left), self.number(right)
            holds = code.result(Op.LESS, *((a, b) if sign in ("<", ">=") else (b, a)))
        return code.is_zero(holds) if len(sign) == 2 else holds

    def _vagueness(self, node: Node) -> int:
        """A quotation is surely the name of something, and a word that is not known may be."""
        is_strange = isinstance(node, Name) and len(node.parts) == 1 and not self.known(True).get(str(node))
        return 2 if isinstance(node, str) else int(is_strange)

    def _function(self, name: str, given: Sequence[Node], expected: Kind) -> Worked:
        code = self.code
        if name in ("IF", "CHOOSE"):
            return self._branches(name, given, expected)
        if name == "NOT":
            return Worked(code.is_zero(self.test(given[0])))
        first = self.number(given[0])
        for node in filter(is_comparison, given if name != "CHANCE" else ()):
            raise InputError(
                _(
                    "{name} takes numbers, and {formula} is yes or no. Is a bracket out of place?",
                    name=name,
                    formula=shown(node),
                )
            )
        if name == "MOD":
            return Worked(self._arithmetic(name, first, self.number(given[1])))
        if name == "CHANCE":
            if max(self.types.constant(given[0]) or 0, self.types.least(given[0])) > 1:
                raise InputError(_("A chance is from 0 to 1. For 30%, write 30% or 0.3."))
            return Worked(code.result(Op.LESS, self.scope.luck(), first))
        if name == "DIE":
            self.scope.fail_unless(faces := code.whole(first, 0, HUGE), Fault.DIE)
            below = code.whole(code.result(Op.MULTIPLY, self.scope.luck(), faces), 0, HUGE)
            return Worked(code.result(Op.MIN, code.plus(below, 1), faces))
        size = code.result(Op.MAX, first, self._minus(first))
        return Worked(size if name == "ABS" else self._rounded(name, first, size, given[1:]))

    def _minus(self, cell: int) -> int:
        return self.code.result(Op.SUBTRACT, self.code.constant(0), cell)

    def _rounded(self, name: str, number: int, size: int, digits: Sequence[Node]) -> int:
        """As in a spreadsheet, up is away from 0."""
        code, scale = self.code, self.code.constant(1)
        if digits:
            powers = code.column("powers", lambda: [10.0**power for power in range(-MOST_PLACES, MOST_PLACES + 1)])
            places = code.whole(self.number(digits[0]), -MOST_PLACES, MOST_PLACES)
            scale = code.look_up(powers, code.plus(places, MOST_PLACES))
        size = code.result(Op.MULTIPLY, size, scale)
        if name == "ROUNDUP":
            size = self._minus(code.whole(self._minus(size), -HUGE, 0))
        else:
            size = code.whole(code.plus(size, 0.5 * (name == "ROUND")), 0, HUGE)
        size = code.result(Op.DIVIDE, size, scale)
        with code.section() as done:
            code.jump_on(Op.JUMP_IF_LESS, code.constant(0), number, done)
            code.put(Op.SUBTRACT, size, code.constant(0), size)
        return size

    def _branches(self, name: str, given: Sequence[Node], expected: Kind) -> Worked:
        """Only the branch that is taken is worked out."""
        code, done = self.code, Label()
        if name == "CHOOSE":
            check_number(given[0])
        test, result, kind = (self.test if name == "IF" else self.number)(given[0]), code.variable(), expected
        branches = [*given[1:], 0.0][:2] if name == "IF" else given[1:]
        chosen = code.whole(test, 0, HUGE) if name == "CHOOSE" else test
        for number, branch in enumerate(branches, start=1):
            with code.section() as later:
                if name == "CHOOSE":
                    code.jump_on(Op.JUMP_UNLESS_EQUAL, chosen, code.constant(number), later)
                elif number == 1:
                    code.jump_unless(chosen, later)
                cell, kind = self.work(branch, kind) if number == 1 else (self.of_kind(branch, kind), kind)
                code.put(Op.MOVE, result, cell)
                code.jump(done)
        if name == "CHOOSE":
            self.scope.fail_unless(code.constant(0), Fault.CHOOSE)
        code.mark(done)
        return Worked(result, kind)

    # Functions of many values

    def _ranges(self, name: str, *nodes: Node) -> list[Range]:
        """COUNT's tests are all about the same player, card or die."""
        if self.scope.pins_ranges and name in _LOGIC:
            return []
        facts, through = self.writing.lexicon.facts, _LOGIC if name == "COUNT" else ()
        return list(dict.fromkeys(each for node in nodes for each in ranges_in(facts, node, through)))

    def _through(self, ranges: Sequence[Range], take: Callable[["Expression"], None], in_order: bool) -> None:
        if not ranges:
            return take(self)
        scope, (whose, *named) = self.scope, ranges[0]
        if scope.ranges_deep == MOST_RANGES:
            raise InputError(_("This is nested deeper than the limit of {most} levels.", most=MOST_RANGES))
        if named:
            fact = next(each for each in self.writing.lexicon.facts if [each.name] == named)
            assert isinstance(fact, WrittenFact)
            loop = self.code.counting(fact.size(self.about(whose)))
        elif whose == "rivals":
            self.needs_me(whose)
            loop = scope.in_turn(with_me=False) if in_order else scope.among(scope.call("rivals", scope.me))
        else:
            loop = scope.among(scope.call("everyone"))
        with loop as (reached, _onward):
            inner = self.within(reached={**scope.reached, ranges[0]: reached}, ranges_deep=scope.ranges_deep + 1)
            return inner._through(ranges[1:], take, in_order)

    def _folded(self, name: str, node: Call) -> int:
        self._check_folded(name, node)
        code, op, given = self.code, _FOLDED[name], node.arguments
        start = code.constant({"MIN": HUGE, "MAX": -HUGE, "AND": 1}.get(name, 0))
        total, done = code.copy(start), Label()
        for each in [Call(Name(("AND",)), given)] if name == "COUNT" else given:

            def take(inner: Expression, each: Node = each) -> None:
                inner = inner.within(pins_ranges=name == "COUNT" or (self.scope.pins_ranges and name in _LOGIC))
                code.put(
                    op, total, total, inner.one_or_zero(inner.test(each)) if name in _LOGIC else inner.number(each)
                )

            self._through(self._ranges(name, each), take, in_order=has_luck(self.scope.game, each))
            if name in _LOGIC:  # settled already, so the rest is not worked out
                code.jump_on(Op.JUMP_UNLESS_EQUAL, total, start, done)
        if name in ("MIN", "MAX"):  # of nothing
            code.jump_on(Op.JUMP_UNLESS_EQUAL, total, start, done)
            code.set(total, 0)
        code.mark(done)
        return total

    def _check_folded(self, name: str, node: Call) -> None:
        first, *others = node.arguments
        if name in _LOGIC:
            self._check_written_in_full(name, node)
        elif name == "COUNT" and not self._ranges(name, *node.arguments):
            raise InputError(_("COUNT counts among several, as in COUNT(rivals.seat > 2) or COUNT(dice.face = 6)."))
        elif not others and not self._ranges(name, first):
            word = [part for each in names_in(first)[:1] for part in each.parts if not WHOSE.get(part)][:1]
            is_personal = bool(word and self.known(own=False).get(word[0]))
            if is_personal or name != "SUM":  # SUM(a + b) is a common habit, and harmless
                raise one_value(node.name, first, is_personal)

    def _check_written_in_full(self, name: str, node: Call) -> None:
        """In OR(seat = 1, 2), the 2 lacks its `seat =`."""
        groups: list[list[Node]] = []  # each a comparison, with what lacks its start
        for each in node.arguments:
            first = groups[-1][0] if groups else None
            if isinstance(first, Call) and is_comparison(first) and self._is_bare(name, first, each):
                groups[-1].append(each)
            else:
                groups.append([each])
        if len(groups) == len(node.arguments):
            return
        mended = [
            expanded(function_of(first), first.arguments[0], Call(node.name, (first.arguments[1], *bare)))
            if bare and isinstance(first, Call)
            else first
            for first, *bare in groups
        ]
        raise write_in_full(Call(node.name, tuple(mended)) if mended[1:] else mended[0])

    def _is_bare(self, function: str, comparison: Call, node: Node) -> bool:
        if is_test(node) or self.types.may_be_a_share(node):
            return False
        if self._vagueness(node):
            with suppress(InputError):
                return bool(self.work(Call(comparison.name, (comparison.arguments[0], node)), None))
            return False
        is_no_switch = function == "OR" and self.types.constant(node) not in (None, 0, 1)
        return isinstance(node, float) or is_no_switch


def _is_luck(game: Game, name: Name) -> bool:
    draws = {fold(word) for fact in game.hooks.facts if fact.things for word in fact.things.at_random}
    return FUNCTIONS.get(name.parts[-1]) in ("DIE", "CHANCE") or fold(name.parts[-1]) in draws


def has_luck(game: Game, node: Node) -> bool:
    return any(_is_luck(game, name) for name in names_in(node))


def _has_sides(given: Sequence[Node]) -> bool:
    sides = Types({}).constant(given[0]) if len(given) == 1 else 0
    return sides is None or sides >= 1
