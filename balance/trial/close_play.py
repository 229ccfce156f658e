"""A few games of one scenario, played in plain Python with every step checked."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Integral, Real
from types import FrameType
from typing import Any

import joblib
import numpy as np

from balance.errors import GameError
from balance.i18n import Text, _
from balance.kit.records import Lifetime, copy_into, lasting, reset
from balance.kit.state import ENDINGS, PLAYING, State, end_turn, logged_event
from balance.kit.streams import mix
from balance.loading.functions import functions_of
from balance.loading.registry import file_of, source_of
from balance.play.binding import decider_for
from balance.play.layout import new_states
from balance.play.loops import begin
from balance.play.scenario import Scenario

MOST_GAMES = 30
CLOSELY_WATCHED_MOVES = 40
MOVES_IN_NO_TIME = 20_000
_LUCK = ("dice_stream", "shuffle_stream")
_setting_profile = threading.Lock()  # Python 3.11 refuses while another thread is in the midst of setting its own


def snapshot(state: State, but: tuple[str, ...] = ()) -> str:
    left_out = {
        "choice_stream",
        "copies_so_far",
        "house_rules",
        "house_rule_stream",
        *lasting(type(state), Lifetime.FIXED),
        *but,
    }
    return str(joblib.hash({name: _in_short(value) for name, value in vars(state).items() if name not in left_out}))


def _in_short(value: object) -> object:
    """joblib would walk a list of numbers one by one, in Python."""
    return repr(value).encode() if type(value) is list and set(map(type, value)) <= {int, bool, float} else value


@contextmanager
def _noting_turn_ends() -> Iterator[list[object]]:
    """What `end_turn` is given as `game_over`, each time that it is called."""
    ends: list[object] = []

    def note(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code is end_turn.__code__:
            ends.append(frame.f_locals["game_over"])

    previous = sys.getprofile()
    with _setting_profile:
        sys.setprofile(note)
    try:
        yield ends
    finally:
        with _setting_profile:  # cProfile's can be put back only by its own method
            getattr(previous, "enable", partial(sys.setprofile, previous))()


class Trial:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.game, self.number = scenario, scenario.played, 0
        self.movers: set[int] = set()
        self.most_turns = self.games = 0
        self.was_redealt = False
        self.peekers: set[str] = set()  # policies whose choice changed with what they cannot see

    def require(self, holds: object, problem: Text, function: object) -> None:
        if not holds:
            code, file = getattr(getattr(function, "__wrapped__", function), "__code__", None), source_of(self.game)
            is_his = code and file and code.co_filename in file.sources
            name, line = (code.co_filename, code.co_firstlineno) if code and is_his else (file_of(self.game), None)
            raise GameError(problem, None, name, line, self.number, self.scenario.payload)

    def run(self, seconds: float, least: int = 1) -> None:
        states, stop = new_states(self.scenario, compiled=False, traced=True), time.monotonic() + seconds
        for index in range(MOST_GAMES):
            after_others = self.play(states, index, closely=index < least)
            alone = self.play(new_states(self.scenario, compiled=False, traced=True), index, closely=False)
            problem = _(
                "The same game, played twice, went differently. Take all luck from roll, shuffled and pick, and keep everything that changes in the state."
            )
            self.require(after_others == alone, problem, self.game.set_up)
            self.games += 1
            if self.games >= least and time.monotonic() > stop:
                break

    def play(self, states: Sequence[State], index: int, closely: bool) -> list[object]:
        game, (state, spare, fresh), decide = self.game, states, decider_for(self.scenario)
        self.number, story, clock, moves_since = index + 1, list[int](), 0, 0
        with self.scenario.blaming(state):
            reset(state, fresh)
            begin(state, self.scenario.seed, index)
            game.set_up(state)
            known = set(vars(state))
            while state.ending == PLAYING:
                is_close = closely and len(story) < CLOSELY_WATCHED_MOVES
                before, choice_stream = snapshot(state) if is_close else "", state.choice_stream
                story.append(move := self.checked_move(state, spare, decide))
                if is_close:
                    self.check_closely(state, spare, before, choice_stream, move)
                state.logged = 0
                turns = state.turns
                with _noting_turn_ends() as ends:
                    game.apply(state, move)
                self.require(
                    state.turns - turns <= len(ends) or not ends, _("Leave state.turns to end_turn."), game.apply
                )
                self.require(
                    not any(map(callable, ends)), _("game_over is a function here. Call it, with (state)."), game.apply
                )
                if stray := set(vars(state)) - known:
                    self.require(False, _("The state has no field {name}.", name=min(stray)), game.apply)
                declared = all(0 <= logged_event(state, at)[0] < len(game.events) for at in range(state.logged))
                self.require(declared, _("emit was given an event that is not in the game's events."), game.apply)
                clock, moves_since = max(clock, state.clock), 0 if state.clock > clock else moves_since + 1
                if moves_since > MOVES_IN_NO_TIME or (
                    state.clock > 2 * state.horizon and len(story) - state.turns > MOVES_IN_NO_TIME
                ):
                    self.require(
                        False,
                        _("The game neither ends nor reaches the horizon. Each turn must call pass_time and end_turn."),
                        game.apply,
                    )
            self.most_turns = max(self.most_turns, state.turns)
            return [story, state.turns, state.clock, *self.checked_ending(state)]

    def checked_move(self, state: State, spare: State, decide: Callable[..., int]) -> int:
        game = self.game
        seat, legal = game.to_move(state), game.moves(state)
        self.require(
            seat in range(state.players),
            _("The seat to move is {seat}, but seats run from 0 to {last}.", seat=repr(seat), last=state.players - 1),
            game.apply,
        )
        are_moves = isinstance(legal, list) and legal and all(isinstance(move, Integral) for move in legal)
        self.require(
            are_moves,
            _("moves must give a list of one or more whole numbers, not {value}.", value=f"{legal!r:.60}"),
            game.moves,
        )
        self.movers.add(seat)
        move, policy = decide(state, spare), game.scripted[self.scenario.seats[seat].policy]
        self.require(
            move in legal,
            _("The policy {policy} chose {move}, which is not among the moves.", policy=policy.name, move=repr(move)),
            policy.choose,
        )
        self.require(
            isinstance(game.standing(state, seat), Integral), _("standing must give a whole number."), game.standing
        )
        return int(move)

    def check_closely(self, state: State, spare: State, before: str, choice_stream: int, move: int) -> None:
        game, seat = self.game, self.game.to_move(state)
        policy = game.scripted[self.scenario.seats[seat].policy]
        problem = _("Choosing a move changed the state. Only apply may do that; a policy takes its own luck from pick.")
        self.require(snapshot(state) == before, problem, policy.choose)

        def choice_in(imagined: State) -> int:
            imagined.choice_stream = choice_stream
            return decider_for(self.scenario)(imagined, imagined)

        copy_into(spare, state)
        spare.traced = False
        is_steady = choice_in(spare) == move  # if not, playing the game twice will show it
        spare.dice_stream, spare.shuffle_stream = mix(state.dice_stream, 1), mix(state.shuffle_stream, 1)
        problem = _(
            "The policy {policy} sees rolls or draws before they are made. To try a move, use copy.deepcopy(state), which has luck of its own.",
            policy=policy.name,
        )
        self.require(not is_steady or choice_in(spare) == move, problem, policy.choose)
        as_dealt = snapshot(spare, but=_LUCK)
        game.redeal(spare, seat)
        self.was_redealt |= snapshot(spare, but=_LUCK) != as_dealt
        self.require(
            sorted(game.moves(spare)) == sorted(game.moves(state)),
            _("redeal changed the moves of the seat that is to move."),
            game.redeal,
        )
        if is_steady and choice_in(spare) != move:
            self.peekers.add(policy.name)
        self.require(not isinstance(game.picture(state), str), _("picture must give a list of lines."), game.picture)

    def checked_ending(self, state: State) -> list[object]:
        game = self.game
        self.require(state.ending in ENDINGS, _("Leave state.ending to end_turn."), game.apply)
        self.require(state.clock > 0, _("The game took no time. Each turn must call pass_time."), game.apply)
        winners = game.outcome(state) if game.outcome else []
        are_seats = isinstance(winners, list) and all(
            seat in range(state.players) and not isinstance(seat, bool | np.bool_) for seat in winners
        )
        problem = _(
            "outcome must give a list of the winners' seats, from 0 to {last}, not {value}.",
            last=state.players - 1,
            value=f"{winners!r:.60}",
        )
        self.require(are_seats, problem, game.outcome)
        measured: Any = game.measure(state) if game.measures else ()
        are_counts = isinstance(measured, tuple) and all(
            isinstance(value, Real) and value % 1 == 0 for value in measured
        )
        problem = _(
            "measure must give a tuple with a whole number for each of the measures, not {value}.",
            value=f"{measured!r:.60}",
        )
        self.require(are_counts and len(measured) == len(game.measures), problem, game.measure)
        return [functions_of(game).winners(state), measured]
