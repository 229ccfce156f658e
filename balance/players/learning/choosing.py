"""How `learned` chooses: it tries each move once in a determinization, and its network scores what it sees there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from balance.kit.chance import pick, seed_streams
from balance.kit.game import Game
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfSeat, copy_into
from balance.kit.state import NEVER, PLAYING, are_partners, focal_seat
from balance.kit.streams import mix
from balance.loading.functions import RuleFunctions
from balance.players.deciding import Decider, Dispatch, dispatcher, policy_now
from balance.players.learning.features import features_of
from balance.players.learning.network import (
    ABOUT_MOVE,
    FIRST_SORT,
    IS_LUCKY,
    IS_USUAL,
    LEAD_GAINED,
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
LUCKY_TRIES = 3
DRAW = 0.9  # of a win shared by all. At a half it gambles on its rivals' mistakes.
WORK_OF_A_TRY, WORK_OF_IMAGINING = 6, 12  # in moves of a script

States = Sequence[LearningState]


class Learner(NamedTuple):
    describe: Callable[[LearningState, States], tuple[int, int]]  # gives the number of candidates, and of features
    choose: Callable[[LearningState, States], int]
    by_script: Dispatch
    worth_of: OfSeat[tuple[float, float]]


def learner(game: Game, functions: RuleFunctions) -> Learner:
    """Unless the game offers features, it knows a move that takes luck only by its sort and by the lead that it gains."""
    to_move, moves, apply, redeal = functions.to_move, functions.moves, functions.apply, functions.redeal
    scripted, dispatch = len(functions.policies), dispatcher(functions.policies)
    standing, strongest, features, sees_luck = functions.standing, scripted - 1, features_of(game), bool(game.features)
    worth_of = ending_worth(functions, NO_WINNER if game.table_wins or game.players[0] == 1 else DRAW)
    sort_of = functions.kind_of or kernel(lambda state, move: move)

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
    def list_candidates(state: LearningState) -> int:
        """The usual move comes first. Of too many others, it takes some that the scripts would make, and then any."""
        legal, found = moves(state), 1
        is_whole = scripted == 1 and len(legal) <= MOST_CANDIDATES  # a random first would only be noise
        state.candidate[0] = legal[0] if len(legal) == 1 or is_whole else scripted_move(state, strongest)
        proposals = MOST_CANDIDATES if len(legal) > MOST_CANDIDATES else 0
        for attempt in range(proposals + min(len(legal), 2 * MOST_CANDIDATES)):
            if attempt < proposals:
                move = scripted_move(state, attempt % scripted)
            else:
                move = legal[pick(state, len(legal)) if proposals else attempt]
            is_new = found < MOST_CANDIDATES
            for place in range(found):
                is_new = is_new and state.candidate[place] != move
            if is_new:
                state.candidate[found], found = move, found + 1
        return found

    @subroutine
    def threats_in(trial: LearningState, reply: LearningState, seat: int) -> float:
        """1 if the next player can beat him at once. A script would know that, so it is asked only where there is none."""
        if trial.ending != PLAYING or to_move(trial) == seat:
            return 0.0
        for move in moves(trial)[:MOST_CANDIDATES]:
            copy_into(reply, trial)
            apply(reply, move)
            if reply.ending != PLAYING and worth_of(reply, seat)[0] <= 0:
                return 1.0
        return 0.0

    @subroutine
    def describe(state: LearningState, states: States) -> tuple[int, int]:
        candidates, seat, imagined, trial = list_candidates(state), to_move(state), states[IMAGINED], states[TRIAL]
        if candidates == 1:
            return 1, 0
        key, inputs = pick(state, 1 << 62), state.move_inputs
        copy_into(imagined, state)
        imagined.traced, imagined.kit_squares_counted = False, 0
        seed_streams(imagined, key)
        redeal(imagined, seat)
        now, lead = features(imagined, seat), lead_of(imagined, seat)
        known = min(len(now), MOST_FEATURES)
        for feature in range(known):
            state.features_now[feature] = now[feature]
        state.work_done += WORK_OF_IMAGINING
        for place in range(candidates):
            move, first, tries = state.candidate[place], place * MOST_INPUTS, 0
            for at in range(ABOUT_MOVE + known):
                inputs[first + at] = 0.0
            is_lucky = False
            while tries < (LUCKY_TRIES if is_lucky else 1):
                copy_into(trial, imagined)
                seed_streams(trial, mix(key, tries))
                streams, tries = (trial.shuffle_stream, trial.dice_stream), tries + 1
                apply(trial, move)
                is_lucky = is_lucky or streams != (trial.shuffle_stream, trial.dice_stream)
                inputs[first + LEAD_GAINED] += lead_of(trial, seat) - lead
                inputs[first + RESULT] += (
                    worth_of(trial, seat)[0] - 1 / state.players if trial.ending != PLAYING else 0.0
                )
                if scripted == 1 and not is_lucky:
                    inputs[first + THREATS] = threats_in(trial, states[REPLY], seat)
                if sees_luck or not is_lucky:
                    after = features(trial, seat)
                    for feature in range(known):
                        inputs[first + ABOUT_MOVE + feature] += after[feature] - now[feature]
            for at in range(ABOUT_MOVE + known if is_lucky else 0):
                inputs[first + at] /= tries
            inputs[first + IS_USUAL], inputs[first + IS_LUCKY] = 1.0 * (place == 0 and scripted > 1), 1.0 * is_lucky
            inputs[first + FIRST_SORT + sort_of(state, move) % SORTS] = 1.0
            state.work_done += WORK_OF_A_TRY * tries
        return candidates, known

    @subroutine
    def choose(state: LearningState, states: States) -> int:
        network = int(state.is_contest and to_move(state) != focal_seat(state))
        state.work_done += 1
        if not state.has_network[network]:
            return scripted_move(state, strongest)
        candidates, known = describe(state, states)
        return state.candidate[best_candidate(state, network, candidates, known) if candidates > 1 else 0]

    return Learner(describe, choose, scripted_move, worth_of)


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
