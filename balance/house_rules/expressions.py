"""Checks a formula's names and kinds, and writes the instructions that work it out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from balance.errors import InputError, quoted, unknown
from balance.house_rules.assembly import Assembly, Label
from balance.house_rules.formula import Call, Name, Node, function_of, is_comparison, names_in, not_in_digits, shown
from balance.house_rules.hints import borrowed_word, expanded, one_value, unknown_function, write_in_full
from balance.house_rules.running.common import facts_of
from balance.house_rules.running.layout import NUMBER, RIVAL, Fault, Op
from balance.house_rules.types import Types, check_number, is_test, truth
from balance.house_rules.vocabulary import FUNCTIONS, NUMBER_WORD, WHOSE, WORDS, names_of, spelt_like, takes
from balance.i18n import _, ngettext
from balance.kit.game import Game
from balance.kit.house import Detail, Fact, Point, Things, Value
from balance.kit.options import Options
from balance.kit.sheets import Names, fold, yes_or_no
from balance.kit.state import MAX_PLAYERS
from balance.kit.values import as_number

HUGE = 1e15
_ARITHMETIC = {"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "/": Op.DIVIDE, "MOD": Op.MOD}
_FOLDED = {"SUM": Op.ADD, "MIN": Op.MIN, "MAX": Op.MAX, "AND": Op.MIN, "OR": Op.MAX}
_FROM_ONE = ("seat", "team", "players", "round")

Kind = Names | None  # what a number stands for: one of these names, by its place, or just itself


class Worked(NamedTuple):
    cell: int
    kind: Kind = None


@dataclass(frozen=True)
class Scope:
    """One rule's formulas, at one value or moment."""

    code: Assembly
    game: Game
    options: Options
    rule: int
    numbers: Mapping[str, float]
    counters: Mapping[str, int]
    point: Point
    frame: int
    no_rival: Label  # where to go if a formula asks about a rival, and this time there is none
    is_inner: bool = False
    is_steady: bool = False
    each: int | None = None
    rivals: int | None = None  # the cell of the seat that a range has reached

    @property
    def types(self) -> Types:
        return Types(self.numbers, names_of(fact for fact in facts_of(self.game) if fact.name in _FROM_ONE))

    def test(self, node: Node) -> int:
        """It holds unless it is 0."""
        cell = self.number(node)
        self.types.check_test(node)
        return cell

    def one_or_zero(self, cell: int) -> int:
        return self._not(self._not(cell))

    def number(self, node: Node) -> int:
        return self.of_kind(node, None)

    def of_kind(self, node: Node, kind: Kind) -> int:
        worked = self.work(node, kind)
        if worked.kind is not kind:
            raise _wrong_kind(kind or worked.kind, wants_name=kind is not None)
        return worked.cell

    def work(self, node: Node, expected: Kind) -> Worked:
        if isinstance(node, float):
            return Worked(self.code.constant(node))
        if isinstance(node, str):
            return self._quotation(node, expected)
        if isinstance(node, Name):
            return self._name(node, expected)
        if len(node.name.parts) == 2 and WHOSE.get(node.name.parts[0]) == "each" and _is_luck(self.game, node.name):
            self.seat_of("each")  # each.DIE(6) is DIE(6), in a formula that is worked out for each
            return self.work(Call(Name(node.name.parts[1:]), node.arguments), expected)
        word = str(node.name)
        if word in _ARITHMETIC and len(word) == 1:
            left, right = map(self.number, node.arguments)
            return Worked(self.code.result(_ARITHMETIC[word], left, right, self.rule))
        if word[0] in "<>=":
            self.types.check_comparison(node)
            return Worked(self._comparison(word, *node.arguments))
        if function := FUNCTIONS.get(word):
            if function == "DIE" and not _has_sides(node.arguments):
                raise InputError(_("DIE takes the number of sides. For a roll from 1 to 6, write DIE(6)."))
            if not takes(function, len(node.arguments)):
                raise InputError(
                    ngettext(
                        "{name} cannot take {count} value.",
                        "{name} cannot take {count} values.",
                        len(node.arguments),
                        name=function,
                        count=len(node.arguments),
                    )
                )
            if function in _FOLDED:
                self._check_folded(function, node)
            return self._function(function, node.arguments, expected)
        return self._name(node.name, expected, node.arguments)

    def common(self, name: str, seat: int, argument: float = 0, cell: int | None = None) -> int:
        """A fact by its own name. Its argument is a number, or is in a cell."""
        fact = next(fact for fact in facts_of(self.game) if fact.name == name)
        return self._read(fact, seat, self.code.constant(argument) if cell is None else cell)

    def counter(self, name: str) -> int:
        return self.code.table([self.counters[name]] * MAX_PLAYERS, ("counter", name))

    def luck(self) -> int:
        if getattr(self.point, "impersonal", False):
            raise InputError(_("{name} is fixed for the whole game, so it cannot use luck.", name=self.point.name))
        return self.code.result(Op.LUCK, self.frame, self.code.place if self.is_steady else 0)

    def names(self, things: Things | None) -> Kind:
        return self.code.kinds.setdefault(things, things.names(self.options)) if things else None

    @contextmanager
    def each_seat(self, with_me: bool) -> Iterator[int]:
        """The code inside runs for each player still in, or each rival, in the order of play from the one concerned."""
        code, top, onward = self.code, Label(), Label()
        seat = code.result(Op.MOVE, self.frame)
        if with_me:
            code.jump_unless(self.common(" is in", seat), onward)
        else:
            code.jump(onward)
        code.mark(top)
        yield seat
        code.mark(onward)
        code.put(Op.MOVE, seat, self.common(" next in" if with_me else " next rival", seat, cell=self.frame))
        code.put(Op.JUMP_UNLESS_EQUAL, top, seat, self.frame)

    # Names

    def _quotation(self, text: str, expected: Kind) -> Worked:
        if expected:
            name = text if text in expected.spellings else expected.read(text or " ")  # a cell may be empty
            return Worked(self.code.constant(list(expected.spellings).index(name)), expected)
        if word := WORDS.get(text):
            return Worked(self.code.constant(word == "TRUE"))
        if known := self._known(own=True).get(text):
            raise InputError(_("Write {name}, with no quotes or spaces.", name=known))
        raise InputError(_("Here belongs a number, not the name {name}.", name=quoted(text)))

    def _facts(self, own: bool) -> list[Fact]:
        """`own` is for a name with no player before it."""
        is_personal = not getattr(self.point, "impersonal", False)
        personal = [fact for fact in facts_of(self.game) if not isinstance(fact, Detail) and is_personal]
        return [*personal, *(self.point.knows if own else ())]

    def _known(self, own: bool) -> Names:
        value = [self.point] if own and isinstance(self.point, Value) else []
        counters = () if getattr(self.point, "impersonal", False) else self.counters
        written = dict.fromkeys((*counters, *(self.numbers if own else ())), ())
        return Names(
            {name: words[1:] for name, words in names_of([*self._facts(own), *value]).spellings.items()} | written
        )

    def _name(self, name: Name, expected: Kind, arguments: Sequence[Node] | None = None) -> Worked:
        parts, seat = name.parts, self.frame
        if whose := WHOSE.get(parts[0]):
            seat, parts = self.seat_of(whose, bare=len(parts) == 1), parts[1:]
        known = self._known(own=not whose)
        found = known.get(parts[0])
        if not found and len(name.parts) == 1 and (other := self._other_word(parts[0], expected, arguments)):
            return other
        if not found:
            self._check_no_try_at_a_draw(parts[0], expected)
            if arguments is not None:
                raise self._unknown_function(".".join(parts))
            raise self._unknown(parts[0], known, expected)
        is_value = not whose and isinstance(self.point, Value) and found == self.point.name  # a fact may share it
        fact = None if is_value else next((fact for fact in self._facts(not whose) if fact.name == found), None)
        if bool(arguments) != bool(fact and fact.argument):
            if arguments and (borrowed := borrowed_word(parts[0])):  # ROLL(6)
                raise borrowed
            problem = _("{name} needs one name in quotes, in brackets after it.", name=found)
            raise InputError(_("{name} takes nothing in brackets.", name=found) if arguments else problem)
        things = fact.things if fact else getattr(self.point, "things", None) if is_value else None
        if fact:
            cell = self._read(fact, seat, self.code.constant(self._argument(fact, arguments or ())))
        elif found in self.counters:
            cell = self.code.result(Op.LOAD, self.counter(found), seat)
        else:
            cell = self.code.constant(self.numbers[found]) if found in self.numbers else self.frame + NUMBER
        if len(parts) > 1 + bool(things):
            raise InputError(_("{name} has no columns.", name=".".join(parts[:-1])))
        return self._column(things, parts[1], cell) if things and parts[1:] else Worked(cell, self.names(things))

    def _other_word(self, word: str, expected: Kind, arguments: Sequence[Node] | None) -> Worked | None:
        for things in filter(None, (getattr(each, "things", None) for each in facts_of(self.game))):
            if fold(word) in map(fold, things.at_random) and not arguments and (kind := self.names(things)):
                size = len(kind.spellings)
                drawn = self.code.result(Op.MULTIPLY, self.luck(), self.code.constant(size))
                return Worked(self.code.whole(drawn, 0, size - 1), kind)
        is_name = (expected or WORDS).get(word) is not None
        return self._quotation(word, expected) if is_name and not arguments else None

    def _check_no_try_at_a_draw(self, word: str, expected: Kind) -> None:
        for things in (fact.things for fact in facts_of(self.game) if fact.things and expected):
            for name in things.at_random if self.names(things) is expected and len(fold(word)) > 1 else ():
                if fold(name).startswith(fold(word)):
                    raise InputError(_("For one drawn by lot, write {name}().", name=name))

    def _unknown_function(self, word: str) -> InputError:
        facts = facts_of(self.game)
        drawn = [fact.things.at_random for fact in facts if fact.things and fact.things.at_random]
        lists = (FUNCTIONS, names_of(fact for fact in facts if fact.argument), Names({a: b for a, *b in drawn}))
        return unknown_function(word, (spelt_like(word, names, name) for names in lists for name in names.spellings))

    def _unknown(self, word: str, known: Names, expected: Kind) -> InputError:
        if not expected and NUMBER_WORD.fullmatch(word):
            return not_in_digits(word)
        if function := FUNCTIONS.get(word):
            name = spelt_like(word, FUNCTIONS, function)
            return InputError(_("{name} needs its values in brackets after it, as in DIE(6).", name=name))
        if not expected and (borrowed := borrowed_word(word)):
            return borrowed
        lists = [known, *([expected] if expected else [])]
        same_script = [
            spelt_like(word, names, name)
            for names in lists
            for name in names.spellings
            if not name.startswith("rules_file_")
        ]
        return InputError(unknown(word, same_script))

    def seat_of(self, whose: str, bare: bool = False) -> int:
        if bare:
            raise InputError(_("Name a fact after it, as in {name}.seat.", name=whose))
        if whose == "rival":
            if not self.point.rival:
                raise InputError(_("There is no rival at {name}.", name=self.point.name))
            self.code.put(Op.JUMP_IF_LESS, self.no_rival, self.frame + RIVAL, self.code.constant(0))
            return self.frame + RIVAL
        if (seat := self.each if whose == "each" else self.rivals) is not None:
            return seat
        if whose == "each":
            raise InputError(_("each is the player whom an effect hits, so it belongs in an effect's formula."))
        raise InputError(_("rivals are several players. Put it inside MIN, MAX, SUM, AND or OR."))

    def _argument(self, fact: Fact, arguments: Sequence[Node]) -> int:
        if not fact.argument:
            return 0
        if len(arguments) != 1 or not isinstance(arguments[0], str | Name):
            raise InputError(_("{name} needs one name in quotes, in brackets after it.", name=fact.name))
        return fact.argument(self.options, str(arguments[0]))

    def _read(self, fact: Fact, seat: int, argument: int) -> int:
        facts = facts_of(self.game)
        self.code.facts_read.add(fact.name)
        if not fact.reads_values:
            return self.code.result(Op.FACT, seat, argument, facts.index(fact))
        if self.is_inner:
            raise InputError(_("{name} depends on this very rule, so it cannot be used here.", name=fact.name))
        number = [each for each in facts if each.reads_values].index(fact)
        return self.code.result(Op.DEEP_FACT, seat, argument, number)

    def _column(self, things: Things, word: str, row: int) -> Worked:
        columns = things.columns(self.options)
        title = Names({title: things.titles.spellings.get(title, ()) for title in columns}).read(word)
        cells, kind = columns[title], None
        for reader in (_as_yes_or_no, as_number):
            if None not in (values := [reader(cell or "0") for cell in cells]):
                break
        else:
            spellings = {fold(cell): cell for cell in reversed(cells)}
            kind = self.code.kinds.setdefault((things, title), Names(dict.fromkeys(sorted(spellings.values()), ())))
            values = [list(kind.spellings).index(spellings[fold(cell)]) for cell in cells]
        return Worked(
            self.code.result(Op.LOAD, self.code.table([value or 0 for value in values], (things, title)), row), kind
        )

    # Operators and functions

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
        return self._not(holds) if len(sign) == 2 else holds

    def _vagueness(self, node: Node) -> int:
        """A quotation is surely the name of something, and a word that is not known may be."""
        is_strange = isinstance(node, Name) and len(node.parts) == 1 and not self._known(True).get(str(node))
        return 2 if isinstance(node, str) else int(is_strange)

    def _not(self, cell: int) -> int:
        return self.code.result(Op.EQUAL, cell, self.code.constant(0))

    def _function(self, name: str, given: Sequence[Node], expected: Kind) -> Worked:
        code = self.code
        if name in ("IF", "CHOOSE"):
            return self._branches(name, given, expected)
        if name in _FOLDED:
            return Worked(self._folded(name, given))
        if name == "NOT":
            return Worked(self._not(self.test(given[0])))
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
            return Worked(code.result(Op.MOD, first, self.number(given[1]), self.rule))
        if name == "CHANCE":
            if max(self.types.constant(given[0]) or 0, self.types.least(given[0])) > 1:
                raise InputError(_("A chance is from 0 to 1. For 30%, write 30% or 0.3."))
            return Worked(code.result(Op.LESS, self.luck(), first))
        if name == "DIE":
            faces = code.whole(first, 0, HUGE)
            code.jump_if(faces, sound := Label())
            code.put(Op.FAIL, 0, Fault.DIE, 0, self.rule)
            code.mark(sound)
            below = code.whole(code.result(Op.MULTIPLY, self.luck(), faces), 0, HUGE)
            return Worked(code.result(Op.MIN, code.result(Op.ADD, below, code.constant(1)), faces))
        size = code.result(Op.MAX, first, self._minus(first))
        return Worked(size if name == "ABS" else self._rounded(name, first, size, given[1:]))

    def _minus(self, cell: int) -> int:
        return self.code.result(Op.SUBTRACT, self.code.constant(0), cell)

    def _rounded(self, name: str, number: int, size: int, digits: Sequence[Node]) -> int:
        """As in a spreadsheet, up is away from 0."""
        code = self.code
        scale = code.result(Op.POWER_OF_TEN, code.whole(self.number(digits[0]), -9, 9)) if digits else code.constant(1)
        size = code.result(Op.MULTIPLY, size, scale)
        if name == "ROUNDUP":
            size = self._minus(code.whole(self._minus(size), -HUGE, 0))
        else:
            size = code.whole(code.result(Op.ADD, size, code.constant(0.5 * (name == "ROUND"))), 0, HUGE)
        size, done = code.result(Op.DIVIDE, size, scale, self.rule), Label()
        code.put(Op.JUMP_IF_LESS, done, code.constant(0), number)
        code.put(Op.SUBTRACT, size, code.constant(0), size)
        code.mark(done)
        return size

    def _branches(self, name: str, given: Sequence[Node], expected: Kind) -> Worked:
        """Only the branch that is taken is worked out."""
        code, done = self.code, Label()
        if name == "CHOOSE":
            check_number(given[0])
        test, result, kind = (self.test if name == "IF" else self.number)(given[0]), code.cell(), expected
        branches = [*given[1:], 0.0][:2] if name == "IF" else given[1:]
        chosen = code.whole(test, 0, HUGE) if name == "CHOOSE" else test
        for number, branch in enumerate(branches, start=1):
            later = Label()
            if name == "CHOOSE":
                code.put(Op.JUMP_UNLESS_EQUAL, later, chosen, code.constant(number))
            elif number == 1:
                code.jump_unless(chosen, later)
            cell, kind = self.work(branch, kind) if number == 1 else (self.of_kind(branch, kind), kind)
            code.put(Op.MOVE, result, cell)
            code.jump(done)
            code.mark(later)
        if name == "CHOOSE":
            code.put(Op.FAIL, 0, Fault.CHOOSE, 0, self.rule)
        code.mark(done)
        return Worked(result, kind)

    def _check_folded(self, name: str, node: Call) -> None:
        first, *others = node.arguments
        if name in ("AND", "OR"):
            self._check_written_in_full(name, node)
        elif not others and not ranges(first):
            word = [part for each in names_in(first)[:1] for part in each.parts if not WHOSE.get(part)][:1]
            is_personal = bool(word and self._known(own=False).get(word[0]))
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

    def _folded(self, name: str, given: Sequence[Node]) -> int:
        code, op, is_logic = self.code, _FOLDED[name], name in ("AND", "OR")
        are_ranges = [ranges(node) for node in given]
        if len(given) > 1 and not any(are_ranges) and not is_logic:
            total = self.number(given[0])
            for node in given[1:]:
                total = code.result(op, total, self.number(node))
            return total
        start = code.constant({"MIN": HUGE, "MAX": -HUGE, "AND": 1}.get(name, 0))
        total, done = code.result(Op.MOVE, start), Label()

        def take(scope: Scope, node: Node) -> None:
            code.put(op, total, total, self.one_or_zero(scope.test(node)) if is_logic else scope.number(node))

        for node, is_range in zip(given, are_ranges, strict=True):
            if is_range:
                with self.each_seat(with_me=False) as seat:
                    take(replace(self, rivals=seat), node)
            else:
                take(self, node)
            if is_logic:  # settled already, so the rest is not worked out
                code.put(Op.JUMP_UNLESS_EQUAL, done, total, start)
        if name in ("MIN", "MAX"):  # of no rivals
            code.put(Op.JUMP_UNLESS_EQUAL, done, total, start)
            code.put(Op.MOVE, total, code.constant(0))
        code.mark(done)
        return total


def _is_luck(game: Game, name: Name) -> bool:
    draws = {fold(word) for fact in facts_of(game) if fact.things for word in fact.things.at_random}
    return FUNCTIONS.get(name.parts[-1]) in ("DIE", "CHANCE") or fold(name.parts[-1]) in draws


def has_luck(game: Game, node: Node) -> bool:
    return any(_is_luck(game, name) for name in names_in(node))


def _has_sides(given: Sequence[Node]) -> bool:
    sides = Types({}).constant(given[0]) if len(given) == 1 else 0
    return sides is None or sides >= 1


def ranges(node: Node) -> bool:
    """Whether it speaks of `rivals`, other than inside a function that ranges over them itself."""
    if isinstance(node, Call) and FUNCTIONS.get(str(node.name)) in _FOLDED:
        return False
    if isinstance(node, Call) and any(map(ranges, node.arguments)):
        return True
    return any(WHOSE.get(name.parts[0]) == "rivals" for name in names_in(node)[:1])


def _as_yes_or_no(cell: str) -> float | None:
    try:
        return yes_or_no(cell)
    except InputError:
        return None


def _wrong_kind(names: Kind, wants_name: bool) -> InputError:
    example = quoted(next(iter(names.spellings))) if names else ""
    if wants_name:
        return InputError(_("Here belongs a name, such as {example}.", example=example))
    return InputError(_("Here belongs a number. A name can only be compared, as in: = {example}.", example=example))
