"""Finds what each name in a formula stands for, and writes the instructions that read it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from balance.errors import InputError, quoted, unknown
from balance.house_rules.assembly import Table
from balance.house_rules.formula import Call, Name, Node, function_of, not_in_digits
from balance.house_rules.hints import borrowed_word, unknown_function
from balance.house_rules.running.common import OfUsual
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Coded, Kind, Scope, Worked, Writing, number_for
from balance.house_rules.vocabulary import (
    FOLDING,
    FUNCTIONS,
    NEIGHBOURS,
    NUMBER_WORD,
    SEVERAL,
    WHOSE,
    WORDS,
    called,
    names_of,
    spelt_like,
)
from balance.i18n import _, listed, ngettext
from balance.kit.house import LARGEST, Detail, Fact, Moment, Things, Value
from balance.kit.options import Options
from balance.kit.sheets import Names, fold, word_code, yes_or_no
from balance.kit.values import as_number

Range = tuple[str, ...]  # rivals or everyone; or whose it is, and a fact with several things in it


class Asked(NamedTuple):
    """Of a fact: what follows its name, and how far a range over it has come."""

    rest: tuple[str, ...]
    arguments: Sequence[Node]
    reached: int | None
    expected: Kind


def _unread(state: object, seat: int) -> float:
    raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenFact(Fact):
    """One that the program works out itself. In the scope that `write` gets, "me" is whomever it is about."""

    read: Callable[..., float] = _unread
    write: Callable[["Naming", Asked], Worked]
    spans: Callable[[tuple[str, ...]], bool] = lambda rest: False  # whether it is then a range
    size: Callable[["Naming"], int] = lambda naming: 0  # of that

    is_called: ClassVar[bool] = False


def ranges_in(facts: Sequence[Fact], node: Node, through: Sequence[str] = ()) -> Iterator[Range]:
    """Other than inside a function that goes through them itself."""
    if isinstance(node, Call) and function_of(node) in FOLDING and function_of(node) not in through:
        return
    if isinstance(name := node.name if isinstance(node, Call) else node, Name) and name.parts[1:]:
        whose = WHOSE.get(name.parts[0]) or ""
        first, *rest = name.parts[bool(whose) :]
        if whose in SEVERAL:
            yield (whose,)
        spanning = [fact for fact in facts if isinstance(fact, WrittenFact) and rest and fact.spans(tuple(rest))]
        if found := names_of(spanning).get(first):
            yield whose, found
    for argument in node.arguments if isinstance(node, Call) else ():
        yield from ranges_in(facts, argument, through)


class Naming(ABC):
    def __init__(self, scope: Scope) -> None:
        self.scope, self.code, self.writing, self.point = scope, scope.code, scope.writing, scope.point

    @abstractmethod
    def work(self, node: Node, expected: Kind) -> Worked: ...

    @abstractmethod
    def test(self, node: Node) -> int: ...

    def within(self, **changes: object) -> Self:
        return type(self)(replace(self.scope, **changes))  # type: ignore[arg-type]

    def number(self, node: Node) -> int:
        return self.of_kind(node, None)

    def of_kind(self, node: Node, kind: Kind) -> int:
        worked = self.work(node, kind)
        if worked.kind is not kind and not (isinstance(kind, Coded) and isinstance(worked.kind, Coded)):
            raise _wrong_kind(kind or worked.kind, wants_name=kind is not None)
        if kind and worked.kind and worked.kind is not kind and not kind.folded.keys() & worked.kind.folded.keys():
            one, other = (listed(filter(None, each.spellings)) for each in (kind, worked.kind))
            raise InputError(
                _("These can never be the same. One is among {one}, and the other among {other}.", one=one, other=other)
            )
        return worked.cell

    def names(self, things: Things | None) -> Kind:
        return self.writing.once(things, lambda: things.names(self.writing.options)) if things else None

    def quotation(self, text: str, expected: Kind) -> Worked:
        if expected:
            name = text if text in expected.spellings else expected.read(text or " ")  # a cell may be empty
            return Worked(self.code.constant(number_for(expected, name)), expected)
        if word := WORDS.get(text):
            return Worked(self.code.constant(word == "TRUE"))
        if (number := self.writing.named_number(text)) is not None:
            return Worked(self.code.constant(number))
        if known := self.known(own=True).get(text):
            raise InputError(_("Write {name}, with no quotes or spaces.", name=known))
        raise InputError(_("Here belongs a number, not the name {name}.", name=quoted(text)))

    @property
    def _is_impersonal(self) -> bool:
        return getattr(self.point, "impersonal", False)

    def _facts(self, own: bool) -> list[Fact]:
        """`own` is for a name with no player before it."""
        facts = (fact for fact in self.writing.lexicon.facts if fact.is_fixed or not self._is_impersonal)
        return [*(fact for fact in facts if not isinstance(fact, Detail)), *(self.point.knows if own else ())]

    def _written(self, own: bool) -> list[str]:
        """The names that rules have given. They come before the game's."""
        numbers = [*self.scope.numbers, *self.scope.own_numbers] if own else []
        return [*(() if self._is_impersonal else self.writing.counters), *numbers]

    def known(self, own: bool) -> Names:
        def gathered() -> Names:
            value = [self.point] if own and isinstance(self.point, Value) and self.scope.usual is not None else []
            decks = [rule.name for rule in self.writing.declared if rule.events and own and not self._is_impersonal]
            declared = names_of([*self._facts(own), *value]).spellings
            spellings = dict.fromkeys(decks, ()) | {name: words[1:] for name, words in declared.items()}
            return Names(spellings | dict.fromkeys(self._written(own), ()))

        scope = self.scope
        return self.writing.once(
            ("known", own, self.point, scope.rule, scope.usual is None, *scope.own_numbers), gathered
        )

    def name(self, name: Name, expected: Kind, arguments: Sequence[Node] | None = None) -> Worked:
        parts, whose = name.parts, ""
        if WHOSE.get(parts[0]) and not (len(parts) == 1 and self.known(own=True).get(parts[0])):
            whose, parts = WHOSE.read(parts[0]), parts[1:]
            if not parts:
                raise InputError(_("Name a fact after it, as in {name}.seat.", name=whose))
        about = self.about(whose)
        known = self.known(own=not whose)
        if not (found := known.get(parts[0])):
            if len(name.parts) == 1 and (other := self._other_word(parts[0], expected, arguments)):
                return other
            self._check_no_try_at_a_draw(parts[0], expected)
            raise self._unknown(parts[0], known, expected) if arguments is None else self._unknown_function(parts)
        is_value = not whose and self.scope.usual is not None and found == self.point.name  # a fact may share it
        facts = () if is_value or found in self._written(not whose) else self._facts(not whose)
        fact = fact_named(facts, found, bool(arguments))
        if isinstance(fact, WrittenFact) and expected and not arguments and _is_one_of(expected, name, self.writing):
            return self.quotation(str(name), expected)
        if fact and not (fact.of_table or isinstance(fact, Detail)):
            about.needs_a_player(parts[0])
        if isinstance(fact, WrittenFact):
            reached = self.scope.reached.get((whose, found))
            if reached is None and fact.spans(parts[1:]):
                raise _several(str(name))
            return fact.write(about, Asked(parts[1:], arguments or (), reached, expected))
        if bool(arguments) != bool(fact and (fact.argument or fact.takes)):
            if fact and fact.takes[1:]:
                raise wrong_count(found, 0)
            if arguments and (borrowed := borrowed_word(parts[0])):  # ROLL(6)
                raise borrowed
            problem = _("{name} needs one name in quotes, in brackets after it.", name=found)
            raise InputError(_("{name} takes nothing in brackets.", name=found) if arguments else problem)
        things = fact.things if fact else getattr(self.point, "things", None) if is_value else None
        if len(parts) > 1 + bool(things):
            raise InputError(_("{name} has no columns.", name=".".join(parts[:-1])))
        if not (fact or is_value):
            return about._own(found, parts[0])
        cell = self._read(fact, about.scope.me, arguments or ()) if fact else self.scope.usual or 0
        return self.column(things, parts[1], cell) if things and parts[1:] else Worked(cell, self.names(things))

    def _own(self, name: str, typed: str) -> Worked:
        """A rule's number, a counter, or the event card that was turned last."""
        scope, writing = self.scope, self.writing
        if name in scope.own_numbers:
            return Worked(scope.own_numbers[name])
        if scope.rule and name in scope.rule.numbers:
            return Worked(writing.number(f"{scope.rule.name}.{name}"))
        if name not in writing.counters:
            events = next(rule.events for rule in writing.declared if rule.name == name)
            return Worked(self.code.load(writing.last_event(name)), Coded({event.name: () for event in events}))
        if writing.counters[name].of_table:
            return Worked(self.code.load(writing.counter(name)))
        self.needs_a_player(typed)
        return Worked(self.code.load(writing.counter(name), scope.me))

    def is_of_one_player(self, name: Name) -> bool:
        """With no player before it, it is a fact or a counter that each player has for himself."""
        if WHOSE.get(name.parts[0]) or not (found := self.known(own=True).get(name.parts[0])):
            return False
        if found in self._written(own=True):
            return found in self.writing.counters and not self.writing.counters[found].of_table
        fact = fact_named(self._facts(own=True), found, has_brackets=False)
        return bool(fact and not (fact.of_table or isinstance(fact, Detail)))

    def needs_a_player(self, typed: str) -> None:
        if not self.scope.has_me:
            each, everyone = (spelt_like(typed, WHOSE, whose) for whose in ("each", "everyone"))
            problem = _(
                "At {moment} no player is concerned, so say whose {name} it is: {each} beside who, or {everyone}.",
                moment=called(self.point),
                name=typed,
                each=f"{each}.{typed}",
                everyone=f"{spelt_like(typed, FUNCTIONS, 'MAX')}({everyone}.{typed})",
            )
            raise InputError(problem)

    def about(self, whose: str) -> Self:
        return self.within(me=self.seat_of(whose), has_me=True) if whose else self

    def seat_of(self, whose: str) -> int:
        scope, code = self.scope, self.code
        if whose == "me":
            self.needs_me(whose)
            return scope.me
        if whose == "rival":
            if scope.rival is None and scope.has_me and isinstance(self.point, Moment):
                problem = _(
                    "There is no rival at {name}. Beside an effect, pick rivals with lines such as {who} and {where}.",
                    name=called(self.point),
                    who=_('"who: rivals"'),
                    where=_('"where: each.seat > 2"'),
                )
                raise InputError(problem)
            if scope.rival is None:
                raise InputError(_("There is no rival at {name}.", name=called(self.point)))
            code.jump_on(Op.JUMP_IF_LESS, scope.rival, code.constant(0), scope.no_rival)
            return scope.rival
        if whose in NEIGHBOURS:
            self.needs_me(whose)
            seat = scope.call(NEIGHBOURS[whose], scope.me)
            code.jump_on(Op.JUMP_IF_EQUAL, seat, scope.me, scope.no_rival)
            return seat
        if (reached := scope.each if whose == "each" else scope.reached.get((whose,))) is not None:
            return reached
        if whose == "each":
            raise InputError(_("each is the player whom an effect hits, so it belongs in an effect's formula."))
        raise _several(whose)

    def needs_me(self, word: str) -> None:
        if not self.scope.has_me:
            problem = _(
                "At {moment} no player is concerned, so {word} means nobody. Use everyone, leader, last or random.",
                moment=called(self.point),
                word=word,
            )
            raise InputError(problem)

    def _other_word(self, word: str, expected: Kind, arguments: Sequence[Node] | None) -> Worked | None:
        for things in filter(None, (fact.things for fact in self.writing.lexicon.facts)):
            if fold(word) in map(fold, things.at_random) and not arguments and (kind := self.names(things)):
                size = len(kind.spellings)
                drawn = self.code.result(Op.MULTIPLY, self.scope.luck(), self.code.constant(size))
                return Worked(self.code.whole(drawn, 0, size - 1), kind)
        is_name = (expected or WORDS).get(word) or (not expected and self.writing.named_number(word) is not None)
        return self.quotation(word, expected) if is_name and not arguments else None

    def _check_no_try_at_a_draw(self, word: str, expected: Kind) -> None:
        for things in (fact.things for fact in self.writing.lexicon.facts if fact.things and expected):
            for name in things.at_random if self.names(things) is expected and len(fold(word)) > 1 else ():
                if fold(name).startswith(fold(word)):
                    raise InputError(_("For one drawn by lot, write {name}().", name=name))

    def _unknown_function(self, parts: Sequence[str]) -> InputError:
        facts, word = self.writing.lexicon.facts, ".".join(parts)
        drawn = [fact.things.at_random for fact in facts if fact.things and fact.things.at_random]
        own = names_of(fact for fact in facts if fact.argument or fact.takes or fact.name.isupper())
        lists = (FUNCTIONS, own, Names({a: b for a, *b in drawn}))
        return unknown_function(word, (spelt_like(word, names, name) for names in lists for name in names.spellings))

    def _unknown(self, word: str, known: Names, expected: Kind) -> InputError:
        if not expected and NUMBER_WORD.fullmatch(word):
            return not_in_digits(word)
        if function := FUNCTIONS.get(word):
            name = spelt_like(word, FUNCTIONS, function)
            return InputError(_("{name} needs its values in brackets after it, as in DIE(6).", name=name))
        if not expected and (borrowed := borrowed_word(word)):
            return borrowed
        same_script = [
            spelt_like(word, names, name)
            for names in (known, *([expected] if expected else []))
            for name in names.spellings
            if name and not name.startswith("rules_file_")
        ]
        return InputError(unknown(word, same_script))

    def _read(self, fact: Fact, seat: int, arguments: Sequence[Node]) -> int:
        self.writing.facts_read.add(fact.name)
        if fact.reads_values and self.scope.is_inner:
            raise InputError(_("{name} depends on this very rule, so it cannot be used here.", name=fact.name))
        if fact.counts:
            return self._count(fact, seat, arguments)
        given = [self.scope.usual or 0] if isinstance(fact, OfUsual) else self._arguments(fact, arguments)
        if isinstance(fact, Detail) and fact.is_as_given:
            return self.code.copy(self.scope.detail)
        return self.scope.call(fact, self.scope.detail if isinstance(fact, Detail) else seat, *given)

    def _count(self, fact: Fact, seat: int, arguments: Sequence[Node]) -> int:
        code, (things,) = self.code, fact.takes
        assert things
        if arguments[2:]:
            raise wrong_count(fact.name, len(arguments))
        names, (what, *column) = self.names(things) or Names({}), arguments
        if isinstance(what, str) or (
            isinstance(what, Name) and not (what.parts[1:] or self.known(True).get(str(what)))
        ):
            meant = things_meant(things, self.writing.options, str(what), *map(str, column))
            table, wanted = code.column(("meant", *meant), lambda: meant), code.constant(1)
        elif column:
            raise wrong_count(fact.name, len(arguments))
        elif isinstance(what, Name) and what.parts[1:] and not WHOSE.get(what.parts[-2]):  # as in province.region
            wanted, table = self.work(what, None).cell, self._column(things, what.parts[-1])[0]
        else:
            return self.scope.call(fact, seat, self.of_kind(what, names))
        total = code.variable(0)
        with code.counting(code.constant(len(names.spellings))) as (thing, onward):
            code.jump_on(Op.JUMP_UNLESS_EQUAL, code.look_up(table, thing), wanted, onward)
            code.put(Op.ADD, total, total, self.scope.call(fact, seat, thing))
        return total

    def _arguments(self, fact: Fact, arguments: Sequence[Node]) -> list[int]:
        if fact.argument:
            if len(arguments) != 1 or not isinstance(arguments[0], str | Name):
                raise InputError(_("{name} needs one name in quotes, in brackets after it.", name=fact.name))
            return [self.code.constant(fact.argument(self.writing.options, str(arguments[0])))]
        if len(arguments) != len(fact.takes):
            raise wrong_count(fact.name, len(arguments))
        return [
            self.of_kind(node, self.names(things)) if things else self.code.whole(self.number(node), -LARGEST, LARGEST)
            for node, things in zip(arguments, fact.takes, strict=True)
        ]

    def _column(self, things: Things, word: str) -> tuple[Table, Kind]:
        """A row that is none of the things has empty cells."""
        columns = self.writing.once(("columns", things), lambda: things.columns(self.writing.options))
        title = _titles(things, columns).read(word)
        values, kind = self.writing.once(("column", things, title), lambda: as_numbers(columns[title]))
        return self.code.column((things, title), lambda: [*values, 0]), kind

    def column(self, things: Things, word: str, row: int) -> Worked:
        table, kind = self._column(things, word)
        return Worked(self.code.look_up(table, row), kind)


def fact_named(facts: Sequence[Fact], name: str, has_brackets: bool) -> Fact | None:
    """Letter case means nothing, so the brackets tell `visited` from `VISITED("…")`."""
    alike = [fact for fact in reversed(facts) if fact.name.lower() == name.lower()]
    own = next((fact for fact in alike if fact.name == name), None)
    twins = (fact for fact in alike if fact.name != name and bool(fact.argument or fact.takes) == has_brackets)
    return next(twins, own) if own and bool(own.argument or own.takes) != has_brackets else own


def _titles(things: Things, columns: Mapping[str, Sequence[str]]) -> Names:
    return Names({title: things.titles.spellings.get(title, ()) for title in columns})


def things_meant(things: Things, options: Options, word: str, column: str = "") -> list[bool]:
    """By a thing's name, by the title of a column of yes and no, or by a word in a column."""
    names, columns = things.names(options), things.columns(options)
    titles = _titles(things, columns)
    if not column and (name := names.get(word)):
        return [each == name for each in names.spellings]
    found: dict[str, list[bool]] = {}
    known: list[str] = []
    for title in [titles.read(column)] if column else columns:
        marks = [_as_yes_or_no(cell or "0") for cell in columns[title]]
        known += filter(None, columns[title]) if None in marks else [title]
        if None not in marks and titles.get(word) == title:
            found[title] = [*map(bool, marks)]
        elif None in marks and any(meant := [bool(cell) and fold(cell) == fold(word) for cell in columns[title]]):
            found[title] = meant
    if len({*map(tuple, found.values())}) > 1:
        problem = _(
            "{name} is in the columns {columns}. Name one after it, as in {example}.",
            name=quoted(word),
            columns=listed(found),
            example=f'("{word}", "{next(iter(found))}")',
        )
        raise InputError(problem)
    if not found:
        raise InputError(unknown(word, [*dict.fromkeys(known), *(() if column else names.spellings)]))
    return next(iter(found.values()))


def _is_one_of(expected: Names, name: Name, writing: Writing) -> bool:
    """What a Python game has named comes before what its components bring."""
    return not (writing.game.hooks.functions or isinstance(expected, Coded)) and bool(expected.get(str(name)))


def as_numbers(cells: Sequence[str]) -> tuple[list[float], Kind]:
    for reader in (_as_yes_or_no, as_number):
        if None not in (values := [reader(cell or "0") for cell in cells]):
            return [value or 0 for value in values], None
    spellings = {fold(cell): cell for cell in reversed(cells)}
    return [*map(word_code, cells)], Coded(dict.fromkeys(sorted(spellings.values()), ()))


def _as_yes_or_no(cell: str) -> float | None:
    try:
        return yes_or_no(cell)
    except InputError:
        return None


def wrong_count(name: str, count: int) -> InputError:
    return InputError(
        ngettext(
            "{name} cannot take {count} value.", "{name} cannot take {count} values.", count, name=name, count=count
        )
    )


def _several(name: str) -> InputError:
    return InputError(_("{name} stands for several. Put it inside MIN, MAX, SUM, COUNT, AND or OR.", name=name))


def _wrong_kind(names: Kind, wants_name: bool) -> InputError:
    example = quoted(next(filter(None, names.spellings), "")) if names else ""
    if wants_name:
        return InputError(_("Here belongs a name, such as {example}.", example=example))
    return InputError(_("Here belongs a number. A name can only be compared, as in: = {example}.", example=example))
