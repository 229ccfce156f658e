"""The Game protocol: all that the rest of the product knows about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from balance.errors import RuleError
from balance.i18n import N_, Text
from balance.kit.board import Square
from balance.kit.chance import pick
from balance.kit.house import Hooks
from balance.kit.jit import kernel
from balance.kit.metrics import (
    COMMON_METRICS,
    HAND,
    HAND_LABEL,
    STANDING,
    Breakdown,
    Gauge,
    Histogram,
    Metric,
    ending_metric,
    payoff_metric,
    team_metric,
)
from balance.kit.moves import Ending, Move, unpack
from balance.kit.options import PACE_SCALE, Option, Options
from balance.kit.parameters import Parameter, parameters_of, with_parameters
from balance.kit.records import OfSeat, OfState, OwnState, fields
from balance.kit.rulebook import Rulebook
from balance.kit.scene import Shape
from balance.kit.state import MAX_PARAMETERS, MAX_PLAYERS, State
from balance.kit.teams import TEAMS

SEARCH, LEARNED = "search", "learned"
USUAL_PLAYERS = 4

_NO_MOVES = N_("moves must give a list of one or more whole numbers, not {value}.")

UsesCard = Callable[[OwnState, int, int], bool]  # of the state, a move and a kind of card
Settings = Mapping[str, Any]  # resolved options: plain data that JSON can hold


@dataclass(frozen=True)
class Policy:
    name: str
    choose: Callable[..., int]  # of the state, and of any parameters
    meaning: str = ""
    is_checked: bool = True  # that its move is legal
    parameters: Sequence[Parameter] = ()  # in place of its function's


@dataclass(frozen=True)
class Event:
    """An event's number is its place in `Game.events`. The sentence may use {seat} and each field.

    A field named `rival` is a seat. An event with no sentence is not told, but is in a replay's JSON.
    """

    name: str
    sentence: str
    fields: tuple[str, ...] = ()


class Name(NamedTuple):
    """What a number in an event stands for."""

    code: object  # for other programs
    words: str  # for people


class Component(NamedTuple):
    """One line of what is in the box."""

    name: Text
    copies: int
    detail: Text | str = ""  # what tells it from others of that name


@kernel
def _seat_whose_turn(state: State) -> int:
    return state.seat


@kernel
def _nothing_hidden(state: State, seat: int) -> None:
    pass


@kernel
def _level(state: State, seat: int) -> int:
    return 0


def _any_move(moves: OfState[Sequence[int]]) -> OfState[int]:
    @kernel
    def any_move(state: State) -> int:
        legal = moves(state)
        if len(legal) == 0:
            raise RuleError(_NO_MOVES, 0, "[]")
        return legal[pick(state, len(legal))]

    return any_move


@kernel
def _kind_of(state: State, move: int) -> int:
    return unpack(move)[0]


@kernel
def _no_measures(state: State) -> tuple[int]:
    return (0,)  # compiled code cannot index an empty tuple


@kernel
def _nothing(state: State) -> None:
    pass


def copy_settings(state: object, settings: Settings, layout: type) -> None:
    """Put each setting into the field of the same name, with `_` for a dot."""
    for name, value in settings.items():
        if (attribute := name.replace(".", "_")) in fields(layout) and name != "time_limit":
            setattr(state, attribute, value)


@dataclass(frozen=True, kw_only=True)
class Shortcuts:
    """What could be told from the list of all moves, where a game has a quicker way."""

    allows: OfSeat[bool] | None = None  # whether a move is legal
    has_choice: OfState[bool] | None = None  # whether there are two moves
    kinds_offered: OfState[int] | None = None  # the set of the moves' kinds


@dataclass(frozen=True, kw_only=True)
class Review:
    """Measures that are too slow for every game, and are taken of the traced ones."""

    watch: OfState[None] = _nothing  # sees their events
    measures: Sequence[str] = ()
    measure: OfState[tuple[int, ...]] = _no_measures
    squares: bool = False  # whether the visits to the board's are among them


@dataclass(frozen=True, kw_only=True)
class About:
    """What a game that ships says of itself, beside its rules. None of it changes the play."""

    sources: str = ""  # where the rules come from, and how the options cite that
    assumptions: Sequence[tuple[str, str]] = ()  # (status, sentence) for guesses that are not options
    starter: Sequence[str] = ()  # the presets in a new config; by default, the first two
    answer: str = ""  # a sentence on one variant with metrics as placeholders; by default, one on its length
    components: Callable[[Settings], list[Component]] = lambda settings: []
    sheet_words: Callable[[Settings], Mapping[str, object]] = lambda settings: {}  # for the options' instructions
    beyond_box: Callable[[Settings, int], list[Text]] = lambda settings, players: []
    caveat: Callable[[Settings], Text | None] = lambda settings: None  # marks every result of the variant
    named_settings: Callable[[Settings], Settings] = dict  # as another program should get them
    final_standing: OfSeat[Any] | None = None  # what ranks the seats once it is over, if not `standing`


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """Rules make no choices, and policies change no state but their own random stream."""

    name: str
    title: str = ""
    rules_version: int = 1  # raise it with any change that alters a result
    players: range = range(2, 7)
    compiled: bool | None = None  # by default, a game of components is, if it can be
    guarded: bool = True  # every move of every game is checked

    declared: "Game | None" = None  # as its author wrote it, if the kit has completed it
    outline: str = ""  # of a game without Python, which the one build for those plays

    # Chinese names, for configs and reports: of options, their words, presets, metrics, policies and parameters.
    chinese: Mapping[str, str] = field(default_factory=dict)

    # The rules.
    state: type[State]
    set_up: OfState[None] = _nothing
    moves: OfState[Any]  # gives a list; a game of components may yield them
    apply: OfSeat[None]
    begin_turn: OfState[None] | None = None  # what happens before a turn's first move, once it is sure whose it is
    outcome: OfState[list[int]] | None = None  # the winners, as a list; by default, by `standing`
    winners: OfState[int] | None = None  # in its place, as a set of bits
    table_wins: OfState[bool] | None = None  # or this, if all win or lose together
    payoff: OfSeat[float] | None = None  # what a seat plays for, if not only the win
    endings: Sequence[Ending] = ()
    simultaneous: bool | OfState[bool] = False  # whether all now choose in secret
    reveal: OfState[None] | None = None  # once all their choices have been applied
    otherwise: int | None = None  # the one move of a seat that has no other, in a game of components
    move_kinds: Sequence[Move] = ()
    kind_of: OfSeat[int] = _kind_of  # of a move that is about to be made, if it was not made by its kind
    shortcuts: Shortcuts = field(default_factory=Shortcuts)
    to_move: OfState[int] = _seat_whose_turn
    redeal: OfSeat[None] = _nothing_hidden  # shuffle what the seat to move cannot see
    standing: OfSeat[int] = _level  # how well a seat is doing; more is better
    features: OfSeat[tuple[float, ...]] | None = None  # what `learned` knows a seat's position by
    policies: Sequence[Policy] = ()  # weakest first

    # Options.
    options: Sequence[Option] = ()
    presets: Mapping[str, Options] = field(default_factory=lambda: {"standard": {}})  # the first is the box's rules
    resolve: Callable[[Options, int], Settings] = lambda options, players: dict(options)
    prepare: Callable[[OwnState, Settings], None] | None = None  # by default, `copy_settings`
    rulebook: Rulebook | Callable[[Settings], Rulebook] = field(default_factory=Rulebook)  # the rules in words
    about: About = field(default_factory=About)

    # For each of these groups, the option for any name in it, such as `count.dragon`.
    option_groups: Mapping[str, Callable[[str], Option]] = field(default_factory=dict)
    # The kinds of card, in the order of `State.kit_times_card_drawn`, `kit_times_card_played` and `kit_card_to_lend`.
    cards: Callable[[Settings], list[Component]] | None = None
    uses_card: UsesCard | None = None  # whether a move that is about to be made plays that kind of card

    squares: Callable[[Settings], Sequence[Square]] = lambda settings: ()  # of its board
    square: OfSeat[int] | None = None  # the place among them of a seat's piece

    hooks: Hooks = field(default_factory=Hooks)  # for house rules

    # What is measured. `measure` sees every game's end.
    measures: Sequence[str] = ()
    measure: OfState[tuple[int, ...]] = _no_measures
    review: Review = field(default_factory=Review)
    metrics: Sequence[Metric] = ()
    figures: Sequence[Histogram | Breakdown] = ()
    headline: Sequence[str] = ("finished_within_30", "minutes_median", "minutes_p90", "turns_median", "seat_gap")

    # Why a game goes as it does, from the first games.
    hand: OfSeat[Sequence[int]] | None = None  # a seat's cards, each as its place in `cards`
    gauges: Sequence[Gauge] = ()
    payments: Sequence[str] = ()  # the events in which the seat pays: their first fields are `rival` and the amount

    # Replays.
    events: Sequence[Event] = ()
    name_of: Callable[[Settings, str, int], Name] = lambda settings, field, number: Name(number, str(number))
    picture: OfState[Sequence[str]] = lambda state: []  # shown after each turn
    scene: OfState[Iterable[Shape]] | None = None  # drawn after each turn, on a page
    backdrop: Callable[[Settings], Iterable[Shape]] | None = None  # the part of the scene that never changes

    @cached_property
    def all_options(self) -> dict[str, Option]:
        options = {option.name: option for option in (*self.options, PACE_SCALE)}
        return options | {TEAMS.name: options.get(TEAMS.name, TEAMS)}

    @cached_property
    def all_metrics(self) -> dict[str, Metric]:
        supplied = [
            *(team_metric(team + 1) for team in range(MAX_PLAYERS)),
            *(payoff_metric(seat + 1) for seat in range(MAX_PLAYERS if self.payoff else 0)),
            *(ending_metric(ending.name, ending.words) for ending in self.endings),
        ]
        return {metric.name: metric for metric in (*COMMON_METRICS, *supplied, *self.metrics)}

    @cached_property
    def all_gauges(self) -> list[Gauge]:
        """The size of the hand comes first. A game that has nothing else to show has its standing."""
        gauges = {gauge.name: gauge for gauge in self.gauges if gauge.is_drawn}
        if hand := self.hand:
            gauges = {HAND: Gauge(HAND, HAND_LABEL, kernel(lambda state, seat: len(hand(state, seat))))} | gauges
        if gauges or self.payments or self.standing is _level:
            return list(gauges.values())
        return [Gauge(STANDING, N_("Mean standing"), self.standing)]

    @cached_property
    def parameters(self) -> list[Parameter]:
        """Of all its policies, in the order of `State.kit_seat_parameters`."""
        policies = (self.declared or self).policies
        each = (policy.parameters or parameters_of(policy.name, policy.choose) for policy in policies)
        return [parameter for parameters in each for parameter in parameters][:MAX_PARAMETERS]

    def _given_parameters(self, policy: Policy) -> Policy:
        slots = {slot: each for slot, each in enumerate(self.parameters) if each.policy == policy.name}
        return (
            replace(policy, choose=with_parameters(policy.choose, slots, self.to_move))
            if slots and not self.declared
            else policy
        )

    @cached_property
    def scripted(self) -> dict[str, Policy]:
        """`random` comes first, and is supplied if the game has none of its own."""
        own = {policy.name: self._given_parameters(policy) for policy in self.policies}
        random = own.get("random") or Policy("random", _any_move(self.moves), N_("Picks any legal move."), False)
        return {"random": random} | own

    @cached_property
    def all_policies(self) -> dict[str, str]:
        """Each with its meaning, in the order of their numbers."""
        search = N_("Tries its moves in many imagined games, with the hidden cards dealt again for each.")
        if self.redeal is _nothing_hidden:
            search = N_(
                "Tries its moves in many imagined games. It sees everything, even cards that a player could not."
            )
        learned = N_("Trained for each rule set by playing against itself. It sees only what its seat sees.")
        meanings = {name: policy.meaning for name, policy in self.scripted.items()} | {SEARCH: search}
        return meanings | {LEARNED: meanings.get(LEARNED, learned)}

    @property
    def names_winners(self) -> bool:
        """With neither `standing` nor `outcome`, nothing is known of who wins."""
        return bool(self.outcome or self.winners or self.table_wins or self.payoff) or self.standing is not _level

    @property
    def names_winner_alone(self) -> bool:
        """A player alone always has the highest standing, which does not say that he won."""
        return bool(self.outcome or self.table_wins)

    @property
    def default_policy(self) -> str:
        return "greedy" if "greedy" in self.scripted else list(self.scripted)[-1]

    @property
    def box_preset(self) -> str:
        return next(iter(self.presets))

    @property
    def usual_players(self) -> int:
        return min(max(USUAL_PLAYERS, self.players[0]), self.players[-1])

    def put_settings(self, state: State, settings: Settings) -> None:
        if self.prepare:
            self.prepare(state, settings)
        else:
            copy_settings(state, settings, self.state)

    def preset(self, name: str) -> dict[str, Any]:
        return {option.name: option.default for option in self.all_options.values()} | dict(self.presets[name])
