"""A house rule, as a user wrote it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, runtime_checkable

from balance.errors import InputError
from balance.house_rules.formula import Formula
from balance.house_rules.vocabulary import SEVERAL
from balance.i18n import Text
from balance.kit.house import Effect, Moment, Offer, Value

Keys = tuple[Any, ...]  # a place in the config; or an `Origin`, and a place in that


@runtime_checkable
class Origin(Protocol):
    """A game's file, or a cell of a table."""

    def error(self, keys: Sequence[str | int], problem: Text) -> InputError: ...


class MisWritten(InputError):
    """With its place among the keys, from which the line is found."""

    def __init__(self, problem: Text, keys: Keys) -> None:
        super().__init__(problem)
        self.keys = keys

    def located(self, config: Origin) -> InputError:
        if self.keys and isinstance(origin := self.keys[0], Origin):
            return origin.error(self.keys[1:], self.problem)
        return config.error(self.keys, self.problem)


@contextmanager
def at(keys: Keys) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        is_placed = isinstance(error, MisWritten) or error.line
        raise (error if is_placed else MisWritten(error.problem, keys)) from None


class Placed(NamedTuple):
    formula: Formula
    keys: Keys


class Place(NamedTuple):
    """Where cards or coins come from, or go. What it leaves out is the effect's usual."""

    player: str = ""
    part: str = ""


class Step(NamedTuple):
    """One effect, or one change to a counter."""

    effect: Effect | str
    amount: Placed
    who: str = "me"  # of a transfer, whom it is from
    until: Placed | None = None
    to: str | None = None  # only a transfer has one
    where: Placed | None = None
    of: Placed | None = None
    source: Place = Place()
    target: Place = Place()
    ending: str = ""  # the name of a way in which the game ends

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.who, self.to, self.source.player, self.target.player))))

    @property
    def each(self) -> str:
        """Whom `each` stands for: the side that is several, or else the one that the rule singles out."""
        other = self.to or self.source.player or self.target.player
        is_singled_out = self.who == "me" and other != "rival"
        return other if other and (other in SEVERAL or is_singled_out) else self.who


class Choice(NamedTuple):
    """One of the things that `choose` offers. It is offered once for each card, rival and amount that it names."""

    name: str
    keys: Keys
    steps: "Steps" = ()
    words: str = ""  # after "Player 1", with each of its details in braces
    condition: Placed | None = None
    card: Place | None = None
    rival: bool = False
    amount: tuple[Placed, Placed] | None = None


class Block(NamedTuple):
    """Steps, or a choice among some, which are done if, for whom and as often as it says."""

    keys: Keys
    steps: "Steps" = ()
    choices: Sequence[Choice] = ()
    condition: Placed | None = None
    who: str = "me"  # each of them is "me" inside
    rival: str = ""  # each of them is the rival inside
    where: Placed | None = None
    repeat: Placed | None = None
    until: Placed | None = None
    otherwise: "Steps" = ()  # if the condition fails; or, with none, if the one step or choice comes to nothing


Steps = Sequence[Step | Block]


def parts_of(steps: Steps) -> Iterator[Step | Block | Choice]:
    """However deep they lie."""
    for step in steps:
        yield step
        if isinstance(step, Block):
            yield from parts_of(step.steps)
            for choice in step.choices:
                yield choice
                yield from parts_of(choice.steps)
            yield from parts_of(step.otherwise)


def effects_in(steps: Steps) -> list[Step]:
    return [part for part in parts_of(steps) if isinstance(part, Step)]


def players_in(steps: Steps) -> set[str]:
    """The words by which they name players."""
    blocks = (part for part in parts_of(steps) if isinstance(part, Block))
    return {who for step in effects_in(steps) for who in step.sides} | {
        who for block in blocks for who in (block.who, block.rival) if who
    }


def formulas_in(steps: Steps) -> Iterator[Placed]:
    for part in parts_of(steps):
        held = [*part, *(part.amount or () if isinstance(part, Choice) else ())]
        yield from (each for each in held if isinstance(each, Placed))


class EventCard(NamedTuple):
    name: str
    copies: int
    text: str = ""
    steps: Steps = ()


class Counter(NamedTuple):
    first: int
    of_table: bool = False


PER_GAME, PER_ROUND, PER_TURN, TABLE = "per_game", "per_round", "per_turn", "table"


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    keys: Keys
    text: str = ""
    numbers: Mapping[str, float] = field(default_factory=dict)
    sets: Mapping[Value, Placed] = field(default_factory=dict)
    when: Moment | Offer | None = None
    condition: Placed | None = None
    steps: Steps = ()
    limits: Mapping[str, Placed] = field(default_factory=dict)
    optional: bool = False
    seconds: Placed | None = None
    counters: Mapping[str, Counter] = field(default_factory=dict)
    cards: int | None = None
    events: Sequence[EventCard] = ()
    all_counters: Mapping[str, Counter] = field(default_factory=dict)  # that it can name: any rule's
    all_decks: Sequence[str] = ()  # and the rules that have events
    is_the_games_own: bool = False  # and so is on unless a variant turns it off
    probe: Placed | None = None  # to learn why it never acts, it is counted whenever this holds

    @property
    def all_steps(self) -> Steps:
        return [*(step for event in self.events for step in event.steps), *self.steps]

    @property
    def effects(self) -> list[Step]:
        return effects_in(self.all_steps)

    @property
    def changes_components(self) -> bool:
        effects = (step.effect for step in self.effects)
        return any(each not in self.all_counters if isinstance(each, str) else not each.is_called for each in effects)

    @property
    def counts(self) -> dict[str, int]:
        """Of its cards. Each is an option, as its numbers are."""
        return {event.name: event.copies for event in self.events} | (
            {} if self.cards is None else {"count": self.cards}
        )

    def formulas(self) -> Iterator[Placed]:
        own = (*self.sets.values(), self.condition, *self.limits.values(), self.seconds)
        return filter(None, (*own, *formulas_in(self.all_steps)))
