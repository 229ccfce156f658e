"""The `search` policy, for any game: Monte Carlo look-ahead that leaves the scripted move only on good evidence.

A determinization is a copy in which the hidden cards are dealt again and all luck to come is new. Every move meets the
same ones, so that their difference is not drowned in luck. Each is played whole, or as a short rollout: two rounds,
after which the standings are read. `evidence.py` says which moves are worth another, so most decisions use little of
the budget.
"""

from math import sqrt

import numpy as np

from balance.kit.chance import pick, seed_streams
from balance.kit.jit import kernel, subroutine
from balance.kit.records import copy_into
from balance.kit.state import NEVER, PLAYING, State
from balance.kit.streams import mix
from balance.loading.functions import RuleFunctions
from balance.players.deciding import Decider, Dispatch, policy_now
from balance.players.evidence import (
    COLUMNS,
    GAIN_SQUARES,
    GAMES,
    OUT,
    SEEN_ENOUGH,
    Table,
    note,
    weigh_games,
    weigh_short_rollouts,
)
from balance.players.worth import ending_worth, lead_over_rivals

DEFAULT_BUDGET = 400  # the most playouts for one decision
MOST_CANDIDATES, BUDGET_FOR_EACH = 12, 30
PLAYOUT_MOVES = 150  # a longer playout uses up more of the budget
SURE_DETERMINIZATIONS = 256  # a move that wins at once in so many is a certain win
SHARING_DETERMINIZATIONS = 32  # a certain shared win is taken if the scripted move does no better in so many
SHORT_ROUNDS, WHOLE = 2, NEVER
SETTING_OUT, USUAL_MOVES, LONGEST = 8, 30, 4.0  # a playout's length is (its moves + the first) / the second
OPENING_GAMES = 24  # of the challengers, at length 1, before anything is judged
SAME_DETERMINIZATIONS = 16  # moves that end alike in so many are taken to be the same

# The mover's result, that with his margin added, his mean lead in a short rollout and his lead at the end; then
# the moves made in the short rollout, and in all.
Playout = tuple[float, float, float, float, int, int]


def search_decider(functions: RuleFunctions, dispatch: Dispatch, scripted: int) -> Decider:
    """`search` is policy number `scripted`, and plays out with the last, and strongest, of those before it."""
    to_move, moves, apply, redeal = functions.to_move, functions.moves, functions.apply, functions.redeal
    worth_of, lead_of = ending_worth(functions), lead_over_rivals(functions)
    has_payoff, strongest = bool(functions.payoff), scripted - 1

    @subroutine
    def scripted_move(state: State, policy: int) -> int:
        return dispatch(state, policy)

    @subroutine
    def play_out(
        move: int, state: State, spare: State, determinization: int, most_moves: int, most_rounds: int
    ) -> Playout:
        """A game left unended is worth 0, and counts one move more than it was allowed."""
        seat = to_move(state)
        copy_into(spare, state)
        spare.traced, spare.kit_squares_counted = False, 0
        seed_streams(spare, determinization)
        redeal(spare, seat)
        made, turns, rounds, lead, early = 1, spare.turns, 0, 0.0, 0
        while True:
            apply(spare, move)
            is_over = spare.ending != PLAYING
            while rounds < SHORT_ROUNDS and (is_over or spare.turns - state.turns >= (rounds + 1) * state.players):
                rounds, lead, early = rounds + 1, lead + lead_of(spare, seat) / SHORT_ROUNDS, made
            if is_over:
                break
            if rounds >= most_rounds or made >= most_moves:
                return 0.0, 0.0, lead, 0.0, early, made + (rounds < most_rounds)
            if spare.turns != turns:  # each turn has its own luck, however much the turns before it used
                turns = spare.turns
                seed_streams(spare, mix(determinization, -turns))
            move, made = scripted_move(spare, strongest), made + 1
        result, worth = worth_of(spare, seat)
        # Only a lead that makes a margin counts: none does in a game for payoffs, alone, or with the whole table.
        return result, worth, lead, (lead_of(spare, seat) if worth != result else 0.0), early, made

    @subroutine
    def certain_share(move: int, state: State, spare: State, key: int) -> float:
        """The share of the win that the move takes at once in every determinization."""
        share = 1.0
        for determinization in range(SURE_DETERMINIZATIONS):
            share = min(share, play_out(move, state, spare, mix(key, determinization), 1, WHOLE)[0])
            if share < 1 / state.players:
                return 0.0
        return share

    @subroutine
    def certain_win(legal: list[int], usual: int, state: State, spare: State, key: int) -> int:
        """The place of a move that wins at once, or -1. A shared win may be the table's, or only a tie."""
        best, share = -1, 0.0
        for place in range(len(legal)):
            found = certain_share(legal[place], state, spare, key)
            if found > share or (found == share > 0 and legal[place] == usual):
                best, share = place, found
        if 0 < share < 1:
            most_moves = SHARING_DETERMINIZATIONS * PLAYOUT_MOVES
            for determinization in range(SHARING_DETERMINIZATIONS):
                if play_out(usual, state, spare, mix(key, determinization), most_moves, WHOLE)[0] > share:
                    return -1
        return best

    @subroutine
    def candidates_among(legal: list[int], usual: int, state: State, most: int) -> list[int]:
        """The usual move, then what each policy might do instead, then any."""
        found = [usual]
        for attempt in range(3 * most + len(legal)):
            if len(found) == min(most, len(legal)):
                break
            is_proposal = attempt < 3 * most and len(legal) > most
            move = scripted_move(state, strongest - attempt % scripted) if is_proposal else legal[attempt % len(legal)]
            if move not in found:
                found.append(move)
        return found

    @subroutine
    def try_each(
        candidates: list[int], table: Table, state: State, spare: State, determinization: int, left: int, rounds: int
    ) -> tuple[int, int, int]:
        """In one determinization. Give the moves left of the budget, and those that the usual move's short rollout and playout took."""
        usual = (0.0, 0.0, 0.0, 0.0, 0, 0)
        for row in range(len(candidates)):
            if table[row, OUT if rounds == WHOLE else SEEN_ENOUGH] == 0 and left >= PLAYOUT_MOVES:
                this = play_out(candidates[row], state, spare, determinization, left, rounds)
                left -= max(this[5], PLAYOUT_MOVES)
                if row == 0:
                    usual = this
                elif left >= 0:  # or it was cut short, and is no evidence
                    won, gain, lead = this[0] - usual[0], this[1] - usual[1], this[2] - usual[2]
                    note(table, row, rounds == WHOLE, won, gain, lead, this[3] - usual[3])
        return left, usual[4], usual[5]

    @subroutine
    def race(candidates: list[int], state: State, spare: State, key: int, budget: int) -> int:
        """The place of the best: a few whole games for all, short rollouts where they help, and whole games for the hopeful."""
        table, haste = np.zeros((len(candidates), COLUMNS)), sqrt(DEFAULT_BUDGET / budget)
        left, racing = budget * PLAYOUT_MOVES, len(table) - 1
        played, early_moves, all_moves, length = 0, 0, 0, 0.0  # the first counts the determinizations played whole
        while (played < 2 or played * racing * length < OPENING_GAMES) and left >= len(table) * PLAYOUT_MOVES:
            left, early, made = try_each(candidates, table, state, spare, mix(key, played), left, WHOLE)
            played, early_moves, all_moves = played + 1, early_moves + early, all_moves + made
            length = min(LONGEST, (all_moves / played + SETTING_OUT) / USUAL_MOVES)
        if table[racing, GAMES] == 0:  # the budget did not reach the last move even once
            return 0

        unsettled, reliance = weigh_short_rollouts(table, haste)
        short_rollouts, saves_time = 0, all_moves >= 2 * early_moves
        while unsettled and saves_time and left - (unsettled + 1) * PLAYOUT_MOVES >= budget * PLAYOUT_MOVES // 2:
            short_rollouts += 1
            left = try_each(candidates, table, state, spare, mix(key, -short_rollouts), left, SHORT_ROUNDS)[0]
            unsettled, reliance = weigh_short_rollouts(table, haste)

        # Without short rollouts, a long game is all the evidence there is.
        length = min(length, 1 + (length - 1) * reliance)
        while True:
            best, racing = weigh_games(table, length, haste)
            are_alike = table[0, GAIN_SQUARES] == 0 and played * haste >= SAME_DETERMINIZATIONS
            if racing == 0 or are_alike or left < (racing + 1) * PLAYOUT_MOVES:
                return best
            left, played = try_each(candidates, table, state, spare, mix(key, played), left, WHOLE)[0], played + 1

    @subroutine
    def look_ahead(state: State, spare: State) -> int:
        legal, budget = moves(state), state.budget[to_move(state)]
        if len(legal) == 1:
            return legal[0]
        usual, key = scripted_move(state, strongest), pick(state, 1 << 62)
        place = -1 if has_payoff else certain_win(legal, usual, state, spare, mix(key, 0))
        if place >= 0:
            return legal[place]
        candidates = candidates_among(legal, usual, state, min(MOST_CANDIDATES, 2 + budget // BUDGET_FOR_EACH))
        if len(candidates) == 1:  # one move, listed more than once
            return usual
        return candidates[race(candidates, state, spare, mix(key, 1), budget)]

    @kernel
    def decide(state: State, spare: State, states: object = None) -> int:
        policy = policy_now(state, to_move(state))
        return look_ahead(state, spare) if policy == scripted else scripted_move(state, policy)

    return decide
