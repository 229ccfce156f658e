"""What the engine relies on in a user's own game, tried on a few games in plain Python before any are counted."""

import time
from numbers import Integral
from typing import Any

import joblib
import numpy as np

from balance.config.experiment import Experiment
from balance.errors import GameError
from balance.games.batches import Sitting
from balance.games.binding import decider_for
from balance.games.declare.game import SEARCH
from balance.games.layout import new_states
from balance.games.registry import file_of
from balance.games.replay import Replay
from balance.games.scenario import Scenario
from balance.games.toolkit.loops import begin
from balance.games.toolkit.records import copy_into
from balance.games.toolkit.state import ENDINGS, EVENT_WIDTH, PLAYING, logged_event
from balance.i18n import Text, _
from balance.studies.about import describe

MOST_GAMES, ENOUGH_SECONDS = 30, 1.0
CLOSELY_WATCHED_MOVES = 100
MOVES_IN_NO_TIME = 20_000


def check_own_game(experiment: Experiment) -> int:
    """Raise a GameError, or give the number of games tried. Built-in games have tests instead."""
    if not file_of(experiment.game):
        return 0
    tried, cases, strongest = 0, experiment.cases(), list(experiment.game.scripted)[-1]
    for variant, table in cases:
        # Search is ours, and only makes the game's own moves.
        seats = tuple(
            seat._replace(policy=strongest, budget=0) if seat.policy == SEARCH else seat for seat in table.seats
        )
        trial = _Trial(experiment.scenario(variant.options, table._replace(seats=seats)))
        tried += trial.run(ENOUGH_SECONDS / len(cases))
    with trial.scenario.blaming():  # all that only a report or a replay would call
        describe(experiment)
        list(Replay(trial.scenario, 1, "").lines())
    return tried


def _snapshot(state: Any) -> str:
    kept = {name: value for name, value in vars(state).items() if name not in ("log", "choice_stream")}
    return str(joblib.hash(kept))


class _Trial:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.game, self.number = scenario, scenario.game, 0

    def require(self, holds: object, problem: Text, function: Any) -> None:
        if not holds:
            code, file = getattr(function, "__code__", None), file_of(self.game)
            line = code.co_firstlineno if code and code.co_filename == file else None
            raise GameError(problem, None, file, line, self.number, self.scenario.payload)

    def run(self, seconds: float) -> int:
        states, stop = new_states(self.scenario, compiled=False, watched=True), time.monotonic() + seconds
        for index in range(MOST_GAMES):
            after_others = self.play(states, index)
            alone = self.play(new_states(self.scenario, compiled=False, watched=True), index)
            problem = _(
                "The same game, played twice, went differently. Take all luck from roll, shuffled and pick, keep everything in the state, and reset all of it in set_up."
            )
            self.require(after_others == alone, problem, self.game.set_up)
            if index >= 2 and time.monotonic() > stop:
                break
        return index + 1

    def play(self, states: Any, index: int) -> list[Any]:
        game, (state, spare), decide = self.game, states, decider_for(self.scenario)
        self.number, story, clock, moves_since = index + 1, list[int](), 0, 0
        begin(state, self.scenario.seed, index)
        with self.scenario.blaming(state):
            game.set_up(state)
            known = set(vars(state))
            while state.ending == PLAYING:
                closely = index == 0 and len(story) < CLOSELY_WATCHED_MOVES
                before = _snapshot(state) if closely else ""
                story.append(move := self.checked_move(state, spare, decide))
                if closely:
                    self.check_closely(state, spare, before)
                state.logged = 0
                game.apply(state, move)
                if stray := set(vars(state)) - known:
                    self.require(False, _("The state has no field {name}.", name=min(stray)), game.apply)
                numbers = state.log[: EVENT_WIDTH * state.logged]
                self.require(
                    all(isinstance(number, Integral) for number in numbers),
                    _("emit takes only whole numbers."),
                    game.apply,
                )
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
            return [story, state.turns, state.clock, *self.checked_ending(state)]

    def checked_move(self, state: Any, spare: Any, decide: Any) -> int:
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

    def check_closely(self, state: Any, spare: Any, before: str) -> None:
        game, seat = self.game, self.game.to_move(state)
        problem = _("Choosing a move changed the state. Only apply may do that; a policy takes its own luck from pick.")
        self.require(_snapshot(state) == before, problem, game.scripted[self.scenario.seats[seat].policy].choose)
        copy_into(spare, state)
        game.redeal(spare, seat)
        self.require(
            sorted(game.moves(spare)) == sorted(game.moves(state)),
            _("redeal changed the moves of the seat that is to move."),
            game.redeal,
        )
        self.require(not isinstance(game.picture(state), str), _("picture must give a list of lines."), game.picture)

    def checked_ending(self, state: Any) -> list[Any]:
        game = self.game
        self.require(state.ending in ENDINGS, _("Leave state.ending to end_turn."), game.apply)
        self.require(state.clock > 0, _("The game took no time. Each turn must call pass_time."), game.apply)
        winners = game.outcome(state) if game.outcome else []
        are_seats = isinstance(winners, list) and all(seat in range(state.players) for seat in winners)
        problem = _(
            "outcome must give a list of the winners' seats, from 0 to {last}, not {value}.",
            last=state.players - 1,
            value=f"{winners!r:.60}",
        )
        self.require(are_seats, problem, game.outcome)
        measured: Any = game.measure(state) if game.measures else ()
        are_counts = isinstance(measured, tuple) and all(isinstance(value, Integral) for value in measured)
        problem = _(
            "measure must give a tuple with a whole number for each of the measures, not {value}.",
            value=f"{measured!r:.60}",
        )
        self.require(are_counts and len(measured) == len(game.measures), problem, game.measure)
        values = dict(zip(game.measures, measured, strict=True))
        for metric in (metric for metric in game.metrics if metric.yes_or_no):
            problem = _("The metric {name} is yes_or_no, so its measure must be 0 or 1.", name=metric.name)
            self.require(values.get(metric.total, 0) in (0, 1), problem, game.measure)
        return [game.steps.outcome(state), measured]


def check_compiled_alike(experiment: Experiment) -> None:
    """Compiled, a whole number has 64 bits and a field keeps its declared type, which can change a game."""
    scenario = experiment.scenario(experiment.variants[experiment.baseline].options, experiment.tables[0])
    if scenario.game.compiled and not scenario.searches:
        plain, compiled = (np.array([*Sitting(scenario, way).play(0, MOST_GAMES).values()]) for way in (False, True))
        if (differing := np.flatnonzero((plain != compiled).any(axis=0))).size:
            problem = _(
                "Compiled, the game goes differently. Check that each field of the state has the type of what it holds."
            )
            raise GameError(problem, None, file_of(scenario.game), None, int(differing[0]) + 1, scenario.payload)
