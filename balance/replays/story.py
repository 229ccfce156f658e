"""One game played again exactly as its batch played it, as a story of events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from balance.errors import BalanceError
from balance.house_rules.blocks import SAYS_PLAYER, details_in
from balance.house_rules.running.events import EVENTS, TURN_PASSED
from balance.house_rules.running.layout import FIRST_ANSWER, Question
from balance.house_rules.running.watching import Note, Watcher, watched
from balance.i18n import N_, N_ngettext, _, bracketed, labelled, listed, written
from balance.kit.bits import members_of
from balance.kit.game import Event, Game, Name
from balance.kit.moves import unpack
from balance.kit.state import ENDINGS, MAX_EVENTS, NOBODY, PLAYING, logged_event
from balance.kit.teams import TEAM_SEATS
from balance.loading.functions import functions_of
from balance.loading.registry import is_compiled
from balance.play.agreement import as_python_would
from balance.play.binding import decider_for
from balance.play.layout import lone_state, new_states
from balance.play.loops import MAX_MOVES, begin
from balance.play.scenario import Scenario
from balance.play.simulator import Simulator, stalled
from balance.players.deciding import Decider
from balance.replays.status import counters, news, ranks

REPLAY_FORMAT = 1
_OF_ANY_RULE = {  # a game with no Python has rules of its own, which are no house rules
    "house_rule": N_("For player {seat}, the rule {rule}"),
    "house_rule_set": N_("For player {seat}, the rule {rule} ({before} → {after})"),
    "house_rule_for_all": N_("For the table, the rule {rule}"),
}
MOVE = Event("move", N_("Player {seat} {kind}."), ("kind",))
_ENDINGS: dict[str, Callable[[int], str]] = {
    "out": lambda turns: N_ngettext(
        "The game ends after {turns} turn and {minutes} minutes.",
        "The game ends after {turns} turns and {minutes} minutes.",
        turns,
    ),
    "time_limit": lambda turns: N_ngettext(
        "The time limit ends the game, after {turns} turn and {minutes} minutes.",
        "The time limit ends the game, after {turns} turns and {minutes} minutes.",
        turns,
    ),
    "unfinished": lambda turns: N_ngettext(
        "The game is cut off unfinished, after {turns} turn and {minutes} minutes.",
        "The game is cut off unfinished, after {turns} turns and {minutes} minutes.",
        turns,
    ),
}


@dataclass
class Happening:
    event: Event
    seat: int  # from 1
    names: dict[str, Name]
    numbers: dict[str, int] = field(default_factory=dict)  # that the names stand for


@dataclass
class Turn:
    """Turn 0 is the deal."""

    number: int
    seat: int
    happenings: list[Happening] = field(default_factory=list)
    seconds: float | None = None  # on the clock, once it has ended
    picture: list[Any] = field(default_factory=list)  # as it ended

    def heading(self, began: float) -> str:
        clock = "{}:{:02}".format(*divmod(round(began), 60))
        if not self.number:
            return _("Set-up")
        return _("Turn {turn}, player {seat}, at {clock}", turn=self.number, seat=self.seat, clock=clock)


class Listing(str):
    """A list in words that remembers its items, as a `Text` does its values."""

    items: list[object]


def _listing(items: Iterable[object]) -> Listing:
    text = Listing(listed(kept := list(items)))
    text.items = kept
    return text


class Replay:
    """It plays as it is read, so a game whose code fails is told up to the failure. Games are numbered from 1."""

    def __init__(self, scenario: Scenario, number: int, variant: str, is_warm: bool = False, state: Any = None) -> None:
        """`is_warm` says that the compiled game is at hand. One who makes the moves himself gives a `state`."""
        self.scenario, self.number, self.variant = scenario, number, variant
        self._names: dict[tuple[str, int, bool], Name] = {}
        # One game is quicker played in plain Python than compiled, unless a player looks ahead.
        self._plays_first = scenario.learns or (is_compiled(scenario.game) and (is_warm or scenario.searches))
        self.turn_under_way = 0
        self._spare: Any
        self.state, self._spare, *_others = (
            (state or lone_state(scenario), None)
            if state or self._plays_first
            else new_states(scenario, compiled=False, traced=True)
        )

    def _decider(self) -> Decider:
        if not self._plays_first:
            return decider_for(self.scenario)
        # The rules never draw on the policies' stream, so these moves meet the same luck.
        made = iter(as_python_would(self.scenario, self._moves))

        def decide(state: Any, spare: Any) -> int:
            if self.scenario.program:  # as the policy did, so that a rule that forbids a move is told
                self.scenario.played.moves(state)
            return next(made)

        return decide

    def _moves(self, scenario: Scenario) -> list[int]:
        simulator = Simulator.of(scenario, turns_to_trace=1)
        simulator.play(self.number - 1, 1)
        return simulator.moves

    def _picture(self) -> list[str]:
        return [*self.scenario.played.picture(self.state), *(each.line() for each in news(self.scenario, self.state))]

    def turns(
        self, pictured: bool = True, draw: Callable[[], list[Any]] | None = None, on_rule: Watcher | None = None
    ) -> Iterator[Turn]:
        """Each is pictured as it ends, though the move that ends it may go on to the rules of the next."""
        state, game, decide, turn = self.state, self.scenario.played, self._decider(), Turn(0, 0)
        picture, pictures = (draw or self._picture) if pictured else list, list[list[Any]]()

        def watch(note: int, numbers: Sequence[float]) -> None:
            if note == Note.TURN_PASSES:
                pictures.append(picture())
                self.turn_under_way += 1
            elif on_rule:
                on_rule(note, numbers)

        begin(state, self.scenario.seed, self.number - 1)
        for made in range(MAX_MOVES):
            with self.scenario.blaming(state), watched(state, watch):
                if made:
                    turn.happenings += filter(None, [self.move_in_words(move := decide(state, self._spare))])
                    game.apply(state, move)
                else:
                    game.set_up(state)
                *ended, turn = self.noted(turn)
                for each in ended:
                    each.picture = pictures.pop(0) if pictures else picture()
                self.turn_under_way = turn.number
            yield from ended
            if state.ending != PLAYING:
                return
        raise stalled(self.number)

    @property
    def seconds(self) -> float:
        return float(round(self.state.clock * self.scenario.pace_scale / 1000, 3))

    def _kind_of(self, move: int) -> tuple[str, str]:
        """Its name and words. A game that works out the kinds of its moves tells of them in its own events."""
        game, program = self.scenario.played, self.scenario.program
        if program and (rules := self.state.house_rules).asked != NOBODY and rules.question <= Question.LISTED:
            kind = unpack(move)[0]
            if kind >= FIRST_ANSWER:
                return program.answers[kind - FIRST_ANSWER]
        kind = game.kind_of(self.state, move) if game.move_kinds else NOBODY
        if kind == NOBODY or self.scenario.game.kind_of is not Game.kind_of:
            return "", ""
        made = self.scenario.game.move_kinds[kind]
        return made.name, made.words

    def move_in_words(self, move: int) -> Happening | None:
        """Before it is made."""
        kind, words = self._kind_of(move)
        if not kind:
            return None
        names, said, details = self.details_of(words, move)
        does = Name(kind, _(words, **said))
        return Happening(MOVE, self.scenario.played.to_move(self.state) + 1, {"kind": does, **names}, details)

    def details_of(self, words: str, move: int) -> tuple[dict[str, Name], dict[str, str], dict[str, int]]:
        """Their names, what is put into these words for them, and their numbers."""
        details = dict(zip(dict.fromkeys(details_in(words)), unpack(move)[1:], strict=False))
        names = {
            name: Name(detail, detail) if isinstance(detail, str) else self.name(name, detail)
            for name, detail in details.items()
        }
        said = {name: each.words for name, each in names.items()}
        if "rival" in said and not SAYS_PLAYER.search(words):  # "attacks 3" would read as an amount
            said["rival"] = _("player {seat}", seat=said["rival"])
        return names, said, details

    def noted(self, turn: Turn, copy: Any = None) -> list[Turn]:
        """The turns that the last move ended, and then the one under way."""
        state, game, turns = copy or self.state, self.scenario.played, [turn]
        if state.logged == MAX_EVENTS:
            raise BalanceError(_("A move of this game has more than the limit of {most} events.", most=MAX_EVENTS - 1))
        for index in range(state.logged):
            kind, seat, *numbers = map(int, logged_event(state, index))
            event = game.events[kind]
            if event is TURN_PASSED:
                turn.seconds = round((numbers[0] + numbers[1] / 1000) * self.scenario.pace_scale, 3)
                turns.append(turn := Turn(turn.number + 1, seat + 1))
                continue
            is_ours = kind >= len(self.scenario.game.events)
            names = {
                name: self.name(name, number, is_ours) for name, number in zip(event.fields, numbers, strict=False)
            }
            if is_ours and self.scenario.game.outline and event.name in _OF_ANY_RULE:
                event = replace(event, sentence=_OF_ANY_RULE[event.name])
            turn.happenings.append(Happening(event, seat + 1, names, dict(zip(event.fields, numbers, strict=False))))
        state.logged = 0
        is_between_rounds = state.ending == PLAYING and self.scenario.program and self.scenario.program.has_rounds
        if state.turns >= turn.number and not is_between_rounds:
            turn.seconds = self.seconds
            turns.append(Turn(state.turns + 1, state.seat + 1))
        return turns

    def name(self, field: str, number: int, is_house_rule: bool = False) -> Name:
        if (key := (field, number, is_house_rule)) not in self._names:
            self._names[key] = self._name(*key)
        return self._names[key]

    def _name(self, name: str, number: int, is_house_rule: bool) -> Name:
        if is_house_rule and name == "card" and self.scenario.program:
            return Name(card := self.scenario.program.names[number], _("“{name}”", name=card))
        if is_house_rule and name != "rule":
            return Name(number, str(number))
        if is_house_rule:
            rule, words = self.scenario.house_rules[number]
            return Name(rule, labelled(_("“{name}”", name=rule), words))
        if name == "rival":
            return Name(number + 1, str(number + 1))
        named: Name | str = self.scenario.game.name_of(self.scenario.settings, name, number)
        return Name(named, named) if isinstance(named, str) else named

    @property
    def winners(self) -> list[int]:
        return [seat + 1 for seat in members_of(functions_of(self.scenario.played).winners(self.state))]

    @property
    def ranks(self) -> list[int]:
        return ranks(self.scenario, self.state, self.winners if self.state.ending != PLAYING else ())

    @property
    def is_won_by_a_rule(self) -> bool:
        return bool(self.scenario.program and not self.scenario.game.outline and self.state.house_rules.winners)

    def with_team(self, seat: int, words: str) -> str:
        teams = (number for number, team in enumerate(self.scenario.teams, start=1) if seat in team)
        return next((bracketed(words, _("team {team}", team=team)) for team in teams), words)

    def records(self) -> Iterator[dict[str, Any]]:
        """For other programs. docs/reference/events.md defines them."""
        scenario, game = self.scenario, self.scenario.game
        added = {"extensions": scenario.program and scenario.program.places, TEAM_SEATS: scenario.teams}
        yield {
            "event": "start",
            "format": REPLAY_FORMAT,
            "game": game.name,
            "rules_version": game.rules_version,
            "variant": self.variant,
            "number": self.number,
            "seed": scenario.seed,
            "horizon": scenario.horizon,
            "seats": list(map(str, scenario.seats)),
            "settings": {
                **game.about.named_settings(scenario.settings),
                **{name: each for name, each in added.items() if each},
            },
            "house_rules": [name for name, _words in scenario.house_rules],
        }
        for turn in self.turns(draw=lambda: [counters(scenario, self.state)]):
            for happening in turn.happenings:
                codes = {name: value.code for name, value in happening.names.items()}
                yield {"event": happening.event.name, "turn": turn.number, "seat": happening.seat, **codes}
            if turn.number:
                counted = {"counters": turn.picture[0]} if turn.picture[0] else {}
                yield {"event": "turn_end", "turn": turn.number, "seat": turn.seat, "seconds": turn.seconds, **counted}
        yield {
            "event": "end",
            "ending": ENDINGS[self.state.ending],
            "turns": self.state.turns,
            "seconds": self.seconds,
            "winners": self.winners,
            "ranks": self.ranks,
            **({"won_by_rule": True} if self.is_won_by_a_rule else {}),
            "measures": dict(zip(game.measures, map(int, game.measure(self.state)), strict=False)),
            **(
                {"ended_by": game.endings[named - 1].name}
                if 0 < (named := self.state.kit_named_ending) <= len(game.endings)
                else {}
            ),
            **({"payoffs": self.payoffs} if game.payoff else {}),
        }

    @property
    def payoffs(self) -> list[float]:
        payoff = self.scenario.played.payoff
        return [float(payoff(self.state, seat)) for seat in range(self.state.players)] if payoff else []

    def opening(self) -> str:
        return _(
            "Game {number} of “{variant}”, with seed {seed}. The players, in order: {policies}.",
            number=self.number,
            variant=self.variant,
            seed=self.scenario.seed,
            policies=_listing(self.scenario.seats),
        )

    def lines(self) -> Iterator[str]:
        """For people."""
        yield self.opening()
        for number, team in enumerate(self.scenario.teams, start=1):
            yield _("Team {team}: players {seats}.", team=number, seats=listed(team))
        began = 0.0
        for turn in self.turns():
            yield from ("", turn.heading(began))
            yield from (f"  {line}" for line in (*sentences_of(turn.happenings), *turn.picture))
            began = turn.seconds or 0
        yield from ("", *self.closing())

    def closing(self) -> Iterator[str]:
        message = _ENDINGS[ENDINGS[self.state.ending]](self.state.turns)
        yield _(message, turns=self.state.turns, minutes=f"{self.seconds / 60:.1f}")
        yield from (_(ending.words) for ending in self.scenario.game.endings if ending == self.state.kit_named_ending)
        if self.payoffs:
            yield _("Payoffs, in the order of the seats: {payoffs}.", payoffs=_listing(map(written, self.payoffs)))
        if self.is_won_by_a_rule:
            yield _("A house rule gives the win, whatever the score.")
        yield _("Won by player {seats}.", seats=_listing(self.winners)) if self.winners else _("Nobody has won.")


def sentences_of(happenings: list[Happening]) -> Iterator[str]:
    """Events in a row that differ only in their last field share a sentence."""
    told = (happening for happening in happenings if happening.event.sentence)
    for (event, seat, _same), group in groupby(
        told,
        lambda each: (
            each.event,
            each.seat,
            id(each) if each.event in (*EVENTS, MOVE) else [*each.names.values()][:-1],
        ),
    ):
        alike = list(group)
        words = {name: value.words for name, value in alike[0].names.items()}
        for last in event.fields[-1:]:
            words[last] = _listing(happening.names[last].words for happening in alike)
        yield _(event.sentence, seat=seat, **words)
