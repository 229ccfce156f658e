"""What is known at one place in a program as it is written: the game, the rule, and who is concerned."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from balance.errors import InputError
from balance.house_rules.assembly import Assembly, Label, Table
from balance.house_rules.rule import Counter, Keys, Origin, Rule, Step
from balance.house_rules.running.functions import functions_called
from balance.house_rules.running.instructions import NO_MEMBER, Answer, Op
from balance.house_rules.running.layout import FIRST_ANSWER, LAPS, MOST_LAPS, MOST_RULES, Fault
from balance.i18n import Text, _
from balance.kit.game import Game
from balance.kit.house import CARD_NAMES, Effect, Fact, Point
from balance.kit.options import Options
from balance.kit.sheets import Names, word_code
from balance.kit.state import MAX_PLAYERS

T = TypeVar("T")


class Coded(Names):
    """Words that each have a number of their own, so that any two can be compared."""


Kind = Names | None  # what a number stands for: one of these names, or just itself


def number_for(kind: Names, name: str) -> int:
    return word_code(name) if isinstance(kind, Coded) else list(kind.spellings).index(name)


class Worked(NamedTuple):
    cell: int  # a register
    kind: Kind = None


class Held(NamedTuple):
    """The registers of a card, and of the pile that it lies in."""

    card: int
    pile: int


class Lexicon(NamedTuple):
    """All that rules may name in a game."""

    points: Sequence[Point]
    facts: Sequence[Fact]
    effects: Sequence[Effect]


@dataclass(eq=False)
class Writing:
    """One program. A game without Python overrides what happens round the effects."""

    game: Game
    lexicon: Lexicon
    options: Options
    rules: Sequence[Rule]  # that are on
    declared: Sequence[Rule]
    code: Assembly = field(default_factory=Assembly)
    facts_read: set[str] = field(default_factory=set)
    names: dict[str, int] = field(default_factory=dict)
    answers: dict[Answer, int] = field(default_factory=dict)
    made: dict[Hashable, object] = field(default_factory=dict)

    @cached_property
    def counters(self) -> dict[str, Counter]:
        return {name: counter for rule in self.declared for name, counter in rule.counters.items()}

    @cached_property
    def functions(self) -> dict[Hashable, int]:
        return {key: number for number, key in enumerate(functions_called(self.game))}

    def once(self, name: Hashable, make: Callable[[], T]) -> T:
        if name not in self.made:
            self.made[name] = make()
        return self.made[name]  # type: ignore[return-value]

    def call(self, function: Hashable, *given: int) -> int:
        return self.code.result(Op.CALL, *given, number=self.functions[function])

    def counter(self, name: str) -> Table:
        first, of_table = self.counters[name]
        return self.code.cells(("counter", name), [first] * (1 if of_table else MAX_PLAYERS))

    def number(self, option: str) -> int:
        return self.code.look_up(self.code.column(("option", option), lambda: [self.options[option]]))

    def last_event(self, rule: str) -> Table:
        return self.code.cells(("event", rule), [0])

    def name(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names))

    def blame(self, keys: Keys) -> int:
        """The number by which a fault names this place in a game's file or table."""
        error = keys[0].error(keys[1:], Text()) if isinstance(keys[0], Origin) else InputError(Text())
        return MOST_RULES + self.name("\n".join(str(part or "") for part in (error.key, error.file, error.line)))

    def kind_of_answer(self, name: str, words: str) -> int:
        """A kind of move, if the game has one of this name."""
        own = (kind for kind in self.game.move_kinds if self.game.hooks.functions and kind.name == name)
        for kind in (kind for kind in own if kind.words == words):
            return int(kind)
        if len(self.answers) == 256 - FIRST_ANSWER:
            raise InputError(_("The rules offer more than {most} kinds of choice.", most=len(self.answers)))
        return self.answers.setdefault(Answer(name, words), FIRST_ANSWER + len(self.answers))

    def named_number(self, word: str) -> int | None:
        """Such as that of a square."""
        return None

    def after_effect(self, scope: "Scope", step: Step) -> None:
        """One that the game's code has carried out."""

    def writes_itself(self, scope: "Scope", step: Step) -> bool:
        """Whether it has written this step, as several plainer ones."""
        return False

    def allows(self, scope: "Scope", choice: str, usual: int) -> int:
        """Whether a choice of this name may be made."""
        return usual

    def before(self, scope: "Scope", moment: str, if_cancelled: Label) -> None:
        """Something that rules may act on, and cancel, is about to happen."""

    def after(self, scope: "Scope", moment: str) -> None:
        """It has happened."""

    def card_acts(self, scope: "Scope") -> None:
        """The card concerned has been played or turned up."""

    def refill(self, scope: "Scope", part: str, seat: int | None) -> None:
        """This pile is empty, and a card is wanted from it."""

    def discards_of(self, pile: str) -> str:
        """Where its cards go when they are turned up, if not to the usual pile."""
        return ""

    def note_pile(self, scope: "Scope", kind: int, pile: int) -> None:
        """The cards of this kind of answer are from this pile."""

    @contextmanager
    def acting(self, scope: "Scope") -> Iterator[None]:
        """Round a rule that acts at a moment which the game's code calls."""
        yield

    def own_entry(self, point: Point, is_real: bool = True) -> int:
        """For a value, it stands in place of the rules. At a moment, it comes before them."""
        return 0

    def finish(self) -> None:
        """Write whatever has been put off."""

    def holds_new_card(self, scope: "Scope", rule: Rule) -> int:
        return self.call("holds_card", scope.me, self._new_card(rule))

    def spend_new_card(self, scope: "Scope", rule: Rule) -> None:
        self.call("spend_card", scope.me, self._new_card(rule))

    def _new_card(self, rule: Rule) -> int:
        return self.code.constant(list(self.options[CARD_NAMES]).index(rule.name))


@dataclass(frozen=True)
class Scope:
    writing: Writing
    point: Point
    me: int  # at a moment of the table, the seat whose turn is next
    no_rival: Label  # where to go if a formula asks about a rival, and this time there is none
    stop: Label  # where to go when the game or the turn has ended
    rule: Rule | None = None  # or else it is the game's own text
    blamed: int = 0
    has_me: bool = True
    rival: int | None = None
    detail: int = 0
    usual: int | None = None  # of the value that is being set
    is_inner: bool = False
    is_steady: bool = False
    is_real: bool = True  # and not only foreseen
    may_ask: bool = True
    must_ask: bool = False  # this is the first step of a turn, which has a move even if there is nothing to choose
    looker: int | None = None  # in a policy, the seat that is choosing
    concerned: int = 0  # the seat that the rule acts for, whoever "me" has become
    each: int | None = None
    reached: Mapping[tuple[str, ...], int] = field(default_factory=dict)  # by each range that is being gone through
    pins_ranges: bool = False  # AND and OR do not go through them anew
    ranges_deep: int = 0
    card: Held | None = None
    drawn: Held | None = None
    amount: int | None = None  # that was chosen
    choice: Worked | None = None  # the square or the word that a policy weighs
    own_numbers: Mapping[str, int] = field(default_factory=dict)  # registers, by name
    acted: int | None = None  # whether the rule has
    did: int | None = None  # whether the step has, for its `otherwise`
    expanding: tuple[str, ...] = ()  # the game's named formulas

    @property
    def code(self) -> Assembly:
        return self.writing.code

    @property
    def game(self) -> Game:
        return self.writing.game

    @property
    def numbers(self) -> dict[str, float]:
        rule = self.rule
        return {name: self.writing.options[f"{rule.name}.{name}"] for name in rule.numbers} if rule else {}

    def call(self, function: Hashable, *given: int) -> int:
        return self.writing.call(function, *given)

    def fact(self, name: str) -> int:
        """One that every game has."""
        return self.call(next(fact for fact in self.writing.lexicon.facts if fact.name == name), self.me)

    def fail_unless(self, holds: int, fault: Fault) -> None:
        with self.code.section() as sound:
            self.code.jump_if(holds, sound)
            self.call("fail", self.code.constant(fault), self.code.constant(self.blamed))

    def lap(self) -> None:
        """Once round a loop whose end is not sure."""
        code = self.code
        code.store(Table(LAPS), laps := code.plus(code.load(Table(LAPS)), 1))
        self.fail_unless(code.result(Op.LESS, laps, code.constant(MOST_LAPS)), Fault.ENDLESS)

    def luck(self) -> int:
        if getattr(self.point, "impersonal", False):
            raise InputError(_("{name} is fixed for the whole game, so it cannot use luck.", name=self.point.name))
        if not self.rule:
            return self.call("luck_of_the_game") if self.is_real else self._own_luck()
        draws = self.writing.once(("draws", self.rule), list[int])
        draws.append(MOST_RULES * (len(draws) + 1) + self.blamed)
        return self.call("luck", self.me, self.code.constant(draws[-1] if self.is_steady else 0))

    def _own_luck(self) -> int:
        """A policy's, which must leave the dice as they are."""
        steps = self.code.constant(1 << 30)
        return self.code.result(Op.DIVIDE, self.call("own_choice", steps), steps)

    @contextmanager
    def in_turn(self, with_me: bool) -> Iterator[tuple[int, Label]]:
        """The code inside runs for each player still in, or each rival, in the order of play from the one concerned."""
        code, top = self.code, Label()
        seat = code.copy(self.me)
        with code.section() as onward:
            if with_me:
                code.jump_unless(self.call("is_still_in", seat), onward)
            else:
                code.jump(onward)
            code.mark(top)
            yield seat, onward
        code.put(Op.MOVE, seat, self.call("next_in" if with_me else "next_rival", seat, self.me))
        code.jump_on(Op.JUMP_UNLESS_EQUAL, seat, self.me, top)

    @contextmanager
    def among(self, seats: int) -> Iterator[tuple[int, Label]]:
        """For each of this set, by seat, which is quicker."""
        code, top, test = self.code, Label(), Label()
        seat = code.variable(-1)
        code.jump(test)
        code.mark(top)
        yield seat, test
        code.mark(test)
        code.put(Op.NEXT, seat, seats, code.plus(seat, 1))
        code.jump_on(Op.JUMP_IF_LESS, seat, code.constant(NO_MEMBER), top)
