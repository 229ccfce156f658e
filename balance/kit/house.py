"""The points at which a game takes house rules: its values, moments, facts and effects.

With no rule on, each call here compiles to nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import ClassVar, TypeVar

from balance.i18n import N_
from balance.kit.bits import all_below, has
from balance.kit.jit import kernel, never, overridable
from balance.kit.options import Options
from balance.kit.records import OfSeat, OfState, OwnState
from balance.kit.rulebook import Part, Phrases
from balance.kit.sheets import Names
from balance.kit.state import NOBODY, State, next_seat

CARD_NAMES = "card_names"  # an option that a game is given: the names of the cards that house rules add
LARGEST = 1_000_000  # of a whole number that a rule sets
Number = TypeVar("Number", int, float)


@dataclass(frozen=True, eq=False)
class Things:
    """What has names, such as provinces. Each is its place among the names, from 0."""

    names: Callable[[Options], Names]
    columns: Callable[[Options], Mapping[str, Sequence[str]]] = lambda options: {}  # each with a cell for each thing
    titles: Names = field(default_factory=lambda: Names({}))  # other names for the columns
    at_random: tuple[str, ...] = ()  # the names of a function that gives any of them


@dataclass(frozen=True, eq=False)
class Fact:
    """`read(state, seat)`. With an `argument`, which turns a name in quotes into a number, `read` is given that too."""

    name: str
    meaning: str
    read: Callable[..., float]
    chinese: str = ""
    things: Things | None = None
    argument: Callable[[Options, str], int] | None = None
    reads_values: bool = False  # it is worked out from an `inner` value, whose formulas therefore cannot use it
    of_table: bool = False  # it is the same for every seat, and so is known where no player is concerned
    takes: Sequence[Things | None] = ()  # in place of an `argument`, up to two formulas: each a thing, or a number
    counts: bool = False  # it takes one thing, and is added up over all that a name or a word of their columns means
    is_fixed: bool = False  # nothing in a game changes it, so an `impersonal` value knows it too

    is_called: ClassVar[bool] = True  # or else it is written into the program


@kernel
def _itself(state: State, detail: int) -> int:
    return detail


@dataclass(frozen=True, eq=False)
class Detail(Fact):
    """What one value or moment also knows: `read(state, detail)`, of the number that the game gave with it."""

    read: Callable[..., float] = _itself

    @property
    def is_as_given(self) -> bool:
        return self.read is _itself


@dataclass(frozen=True, eq=False)
class Effect:
    """`act(state, seat, rival, amount)`. With `choices`, he is asked for each of the amount, and `act` gets his answer."""

    name: str
    meaning: str
    act: Callable[[OwnState, int, int, int], None]
    chinese: str = ""
    least: int = 0
    is_switch: bool = False  # it takes `true`
    with_rival: bool = False
    things: Things | None = None  # it takes one of these, or `any` to ask him once
    choices: OfSeat[list[int]] | None = None
    choose: Callable[[OwnState, int, bool], int] | None = None  # for scripted players; the last is false for `random`
    most: OfSeat[int] | None = None  # how often he can be asked
    kinds: Callable[[Options, str], int] | None = None  # it takes `of`, which this turns into what `kinds_meant` gives
    of_table: bool = False  # it hits no player
    is_mutual: bool = False  # the rival does the same to him, and both are asked before either acts

    is_called: ClassVar[bool] = True


class Point(ModuleType):
    """Compiled code can call the functions of a module, and so of this."""

    is_called: ClassVar[bool] = True

    def __init__(self, name: str, meaning: str, chinese: str, knows: Sequence[Detail], rival: bool) -> None:
        super().__init__(name)
        self.name, self.meaning, self.chinese, self.knows, self.rival = name, meaning, chinese, knows, rival


class Value(Point):
    """A number that rules may change: `of(state, seat, usual, rival, detail)` gives what they make of it.

    `foreseen` is for a policy that looks ahead. If it is `weighed` many times in one decision, `in_force(state, seat)` is
    the set of rules that may now change it. Given that as the detail, `foreseen` does not test the same conditions again.

    A `steady` value may be asked for again and again, so its luck is drawn once a turn. An `impersonal` one knows only its
    details, and is read by `Hooks.tabulate`.
    """

    def __init__(
        self,
        name: str,
        meaning: str,
        chinese: str = "",
        *,
        knows: Sequence[Detail] = (),
        rival: bool = False,
        least: int = 0,
        most: int = LARGEST,
        fractional: bool = False,
        yes_or_no: bool = False,
        things: Things | None = None,
        steady: bool = False,
        impersonal: bool = False,
        inner: bool = False,
        weighed: bool = False,
        part: Part = "turn",
    ) -> None:
        super().__init__(name, meaning, chinese, knows, rival)
        self.part, self.fractional = part, fractional  # of the rule sheet; and whether it is not rounded down
        self.least, self.most, self.yes_or_no, self.things = least, most, yes_or_no, things
        self.steady, self.impersonal, self.inner = steady or yes_or_no or impersonal, impersonal, inner

        def usual(state: State, seat: int, usual: Number, rival: int = NOBODY, detail: int = 0) -> Number:
            return usual

        self.of, self.foreseen = overridable(usual), overridable(usual)
        self.is_changed: Callable[[State], bool] = overridable(never)
        self.weighed = weighed
        self.in_force: Callable[[State, int], int] = overridable(lambda state, seat: 0)


class Moment(Point):
    """The rules for `happens(state, seat, rival, detail)` act at `next_turn`, or else once `apply` has returned.

    One that `can_be_cancelled` comes before what it stands for: the game `waits_for_rules`, and then asks `is_cancelled`.
    One that `may_prolong` the game keeps `Hooks.is_over` from being heeded until its rules have acted.
    """

    def __init__(
        self,
        name: str,
        meaning: str,
        chinese: str = "",
        *,
        knows: Sequence[Detail] = (),
        rival: bool = False,
        of_table: bool = False,
        can_be_cancelled: bool = False,
        may_prolong: bool = False,
    ) -> None:
        super().__init__(name, meaning, chinese, knows, rival)
        self.of_table, self.can_be_cancelled, self.may_prolong = of_table, can_be_cancelled, may_prolong
        self.has_rules: Callable[[State], bool] = overridable(never)

        def happens(state: State, seat: int, rival: int = NOBODY, detail: int = 0) -> None:
            pass

        self.happens = overridable(happens)


class Offer(Point):
    """Rules that a player takes as a move. They are numbered from 0 up to `count(state)`."""

    def __init__(self, name: str, meaning: str, chinese: str = "", *, rival: bool = False, inner: bool = False) -> None:
        super().__init__(name, meaning, chinese, (), rival)
        self.inner = inner
        self.count: Callable[[State], int] = overridable(lambda state: 0)
        self.allows: Callable[[State, int, int, int], bool] = overridable(lambda state, number, seat, rival: False)
        self.take: Callable[[State, int, int, int], None] = overridable(lambda state, number, seat, rival: None)


@overridable
def waits_for_rules(state: State) -> bool:
    """If so, return from `apply`: once they have acted, `Hooks.carry_on` is called."""
    return False


@overridable
def seat_after(state: State, seats: int, seat: int) -> int:
    """The next of these seats in the order of play, which a rule may have reversed."""
    return next_seat(seats, seat)


@overridable
def aim_at(state: State, seat: int) -> None:
    """Call when a player aims a move at this seat, whom `MAY_TARGET` has allowed."""


@overridable
def kinds_meant(state: State) -> int:
    """Of the effect under way. With no `of`, every bit is set."""
    return -1


is_cancelled = overridable(never)  # by a rule, since this was last asked
is_last_round = overridable(never)  # a rule has said that the game ends when this round does
is_ended_by_rule = overridable(never)  # by `end_game`
MAY_TARGET = Value(
    "may_target", N_("Whether he may aim at the rival"), "可以指定", rival=True, yes_or_no=True, inner=True
)


def among(seats: OfState[int]) -> OfSeat[bool]:
    """For `Hooks.is_in`, from the set of such seats, which rules can then read at once."""
    holds = kernel(lambda state, seat: has(seats(state), seat))
    vars(holds)["seats"] = kernel(seats)
    return holds


_always = among(lambda state: all_below(state.players))


@kernel
def _never(state: State) -> bool:
    return False


@kernel
def _nothing(state: State) -> None:
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class Hooks:
    """All that house rules know of a game. With none given, they still have what every game has."""

    values: Sequence[Value] = ()
    moments: Sequence[Moment | Offer] = ()
    facts: Sequence[Fact] = ()
    effects: Sequence[Effect] = ()
    cards: Offer | None = None  # plays new cards, whose counts and names are the options `new_cards` and `card_names`
    most_cards: int = 8
    holds_card: Callable[[OwnState, int, int], bool] | None = None  # of a seat and a new card, to play it out of turn
    spend_card: Callable[[OwnState, int, int], None] | None = None
    phrases: Phrases = field(default_factory=Phrases)

    is_in: OfSeat[bool] = _always
    # A game that has this says only who has turns left. The rules pass the turn, and end the game when nobody has.
    has_turns: OfSeat[bool] | None = None
    is_over: OfState[bool] = _never  # at once, so that no more rules act
    after_rule: OfState[None] = _nothing  # such as putting out whoever has no cards
    carry_on: OfState[None] = _nothing
    tabulate: OfState[None] = _nothing  # before the first game, to work the impersonal values into tables
    begin_turn: Callable[[OwnState, bool], None] | None = None  # it is told whether the turn is one that it skips
    is_skipping: OfState[bool] = _never

    # Of the build that plays games without Python.
    functions: Sequence[Callable[..., object]] = ()  # that their programs call by name
    best_answer: OfSeat[int] | None = None  # given a policy's number, the place of its choice among those listed
    standing_reads_values: bool = False
    takes_new_cards: bool = False

    @property
    def facts_to_show(self) -> list[Fact]:
        """Those that have a name for people, and need only a state and a seat."""
        named = (fact for fact in self.facts if fact.is_called and not fact.name.startswith("rules_file_"))
        return [fact for fact in named if not (fact.argument or fact.takes or fact.reads_values)]
