"""How `learned` chooses: it tries each move once in a determinization, and its network scores what it sees there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from balance.house_rules.running.questions import is_in_an_effect
from balance.kit.chance import pick, seed_streams
from balance.kit.game import Game
from balance.kit.jit import kernel, subroutine
from balance.kit.records import Lifetime, OfSeat, copy_into, dtype_of
from balance.kit.state import NEVER, PLAYING, are_partners, focal_seat, has_rules
from balance.kit.streams import STEP, below, mix
from balance.loading.functions import RuleFunctions
from balance.loading.registry import is_compiled
from balance.players.deciding import Decider, Dispatch, dispatcher, policy_now
from balance.players.learning.features import features_of
from balance.players.learning.network import (
    ABOUT_MOVE,
    FIRST_MARK,
    FIRST_SORT,
    IS_LUCKY,
    IS_USUAL,
    LEAD_GAINED,
    MARKS,
    MOST_CANDIDATES,
    MOST_FEATURES,
    MOST_INPUTS,
    RESULT,
    SORTS,
    THREATS,
    LearningState,
    best_candidate,
)
from balance.players.worth import NO_WINNER, ending_worth

IMAGINED, TRIAL, AHEAD, REPLY = 1, 3, 4, 5  # among the states of a loop
LUCKY_TRIES = 6
DRAW = 0.9  # of a win shared by all. At a half it gambles on its rivals' mistakes.
BYTES_COPIED, FEATURES_READ = 4000, 8  # in about the time of a script's move
WORK_OF_A_PLAIN_COPY = 6

States = Sequence[LearningState]


class Learner(NamedTuple):
    describe: Callable[[LearningState, States], tuple[int, int]]  # gives the number of candidates, and of features
    choose: Callable[[LearningState, States], int]
    by_script: Dispatch
    make: OfSeat[None]
    worth_of: OfSeat[tuple[float, float]]


@kernel
def _falling_in(part: int, stream: int) -> int:
    """A stream whose next number falls in that part of its range."""
    while below(stream + STEP, LUCKY_TRIES) != part:
        stream = mix(stream, part)
    return stream


@subroutine
def seed_evenly(state: LearningState, key: int, number: int) -> None:
    """In any six tries in a row, the first die shows each face once. So most of its luck cancels out."""
    part = (below(key, LUCKY_TRIES) + number) % LUCKY_TRIES
    seed_streams(state, mix(key, number))
    state.dice_stream = _falling_in(part, state.dice_stream)
    state.shuffle_stream = _falling_in(part, state.shuffle_stream)
    if has_rules(state):
        state.house_rule_stream = _falling_in(part, state.house_rule_stream)


@kernel
def _luck_of(state: LearningState) -> tuple[int, int, int]:
    return state.dice_stream, state.shuffle_stream, state.house_rule_stream


@kernel
def _player_of(state: LearningState, seat: int) -> int:
    return int(state.kit_is_contest and seat != focal_seat(state))


def _work_of_a_copy(game: Game) -> int:
    if not is_compiled(game):
        return WORK_OF_A_PLAIN_COPY
    layout: type = game.state
    places = dtype_of(layout).fields
    assert places
    return 1 + places[Lifetime.FIXED.name][1] // BYTES_COPIED


def learner(game: Game, functions: RuleFunctions) -> Learner:
    to_move, moves, apply, redeal = functions.to_move, functions.moves, functions.apply, functions.redeal
    scripted, dispatch = len(functions.policies), dispatcher(functions.policies)
    standing, features = functions.standing, features_of(game)
    worth_of = ending_worth(functions, NO_WINNER if game.table_wins or game.players[0] == 1 else DRAW)
    sort_of = functions.kind_of or kernel(lambda state, move: move)
    work_of_a_copy = _work_of_a_copy(game)
    # A game with features of its own says there what a move means. One with no Python has ours.
    has_details = int(not game.features or bool(game.hooks.best_answer))

    @subroutine
    def make(state: LearningState, move: int) -> None:
        apply(state, move)

    @subroutine
    def scripted_move(state: LearningState, policy: int) -> int:
        return dispatch(state, policy)

    @subroutine
    def lead_of(state: LearningState, seat: int) -> int:
        best = -NEVER
        for rival in range(state.players):
            if rival != seat and not are_partners(state, seat, rival):
                best = max(best, standing(state, rival))
        return standing(state, seat) - (0 if best == -NEVER else best)

    @subroutine
    def list_candidates(state: LearningState, script: int) -> int:
        """The usual move comes first. Of too many others, it takes some that the scripts would make, and then any."""
        legal, found = moves(state), 1
        is_whole = script == 0 and len(legal) <= MOST_CANDIDATES  # a random first would only be noise
        state.kit_candidate[0] = legal[0] if len(legal) == 1 or is_whole else scripted_move(state, script)
        proposals = MOST_CANDIDATES if len(legal) > MOST_CANDIDATES else 0
        for attempt in range(proposals + min(len(legal), 2 * MOST_CANDIDATES)):
            if attempt < proposals:
                move = scripted_move(state, attempt % scripted)
            else:
                move = legal[pick(state, len(legal)) if proposals else attempt]
            is_new = found < MOST_CANDIDATES
            for place in range(found):
                is_new = is_new and state.kit_candidate[place] != move
            if is_new:
                state.kit_candidate[found], found = move, found + 1
        return found

    @subroutine
    def threats_in(trial: LearningState, reply: LearningState, seat: int) -> float:
        """1 if the next player can beat him at once. A script would know that, so it is asked only where there is none."""
        if trial.ending != PLAYING or to_move(trial) == seat:
            return 0.0
        for move in moves(trial)[:MOST_CANDIDATES]:
            copy_into(reply, trial)
            make(reply, move)
            if reply.ending != PLAYING and worth_of(reply, seat)[0] <= 0:
                return 1.0
        return 0.0

    @subroutine
    def try_move(state: LearningState, states: States, place: int, key: int, known: int) -> None:
        """Fill its inputs. The script sees a rule's effect through, and answers any luck, whose tries are averaged."""
        seat, imagined, trial, inputs = to_move(state), states[IMAGINED], states[TRIAL], state.kit_move_inputs
        move, first, script = state.kit_candidate[place], place * MOST_INPUTS, state.kit_script[_player_of(state, seat)]
        lead, tries, is_lucky = lead_of(imagined, seat), 0, False
        for at in range(ABOUT_MOVE + known):
            inputs[first + at] = 0.0
        while tries < (LUCKY_TRIES if is_lucky else 1):
            copy_into(trial, imagined)
            seed_evenly(trial, key, tries)
            luck, tries = _luck_of(trial), tries + 1
            make(trial, move)
            while trial.ending == PLAYING and is_in_an_effect(trial):
                make(trial, scripted_move(trial, script))
            is_lucky = is_lucky or luck != _luck_of(trial)
            inputs[first + LEAD_GAINED] += lead_of(trial, seat) - lead
            if trial.ending != PLAYING:
                inputs[first + RESULT] += worth_of(trial, seat)[0] - 1 / state.players
            elif script and is_lucky and to_move(trial) == seat:
                make(trial, scripted_move(trial, script))
            elif not (script or is_lucky):
                inputs[first + THREATS] = threats_in(trial, states[REPLY], seat)
            after = features(trial, seat)
            for feature in range(known):
                inputs[first + ABOUT_MOVE + feature] += after[feature] - state.kit_features_now[feature]
        for at in range(ABOUT_MOVE + known if is_lucky else 0):
            inputs[first + at] /= tries
        inputs[first + IS_USUAL], inputs[first + IS_LUCKY] = 1.0 * (place == 0 and script != 0), 1.0 * is_lucky
        inputs[first + FIRST_SORT + sort_of(state, move) % SORTS] = 1.0
        for mark in range(2 * has_details):
            inputs[first + FIRST_MARK + below(mix(move, mark), MARKS)] = 1.0
        state.kit_work_done += (work_of_a_copy + known // FEATURES_READ) * tries

    @subroutine
    def describe(state: LearningState, states: States) -> tuple[int, int]:
        seat, imagined = to_move(state), states[IMAGINED]
        candidates = list_candidates(state, state.kit_script[_player_of(state, seat)])
        if candidates == 1:
            return 1, 0
        key = pick(state, 1 << 62)
        copy_into(imagined, state)
        imagined.traced, imagined.kit_squares_counted = False, 0
        seed_streams(imagined, key)
        redeal(imagined, seat)
        now = features(imagined, seat)
        known = min(len(now), MOST_FEATURES)
        for feature in range(known):
            state.kit_features_now[feature] = now[feature]
        state.kit_work_done += 2 * work_of_a_copy + known // FEATURES_READ
        for place in range(candidates):
            try_move(state, states, place, key, known)
        return candidates, known

    @subroutine
    def choose(state: LearningState, states: States) -> int:
        player = _player_of(state, to_move(state))
        state.kit_work_done += 1
        if not state.kit_has_network[player]:
            return scripted_move(state, state.kit_script[player])
        candidates, known = describe(state, states)
        return state.kit_candidate[best_candidate(state, player, candidates, known)[0] if candidates > 1 else 0]

    return Learner(describe, choose, scripted_move, make, worth_of)


def learned_decider(functions: RuleFunctions, others: Decider, choose: Callable[..., int], number: int) -> Decider:
    to_move, moves = functions.to_move, functions.moves

    @kernel
    def decide(state: LearningState, spare: LearningState, states: States) -> int:
        if state.policy[to_move(state)] != number:
            return others(state, spare, states)
        if policy_now(state, to_move(state)) == number:
            return choose(state, states)
        legal = moves(state)
        return legal[pick(state, len(legal))]

    return decide
