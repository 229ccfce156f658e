"""The `search` policy, for any game: Monte Carlo look-ahead that leaves the scripted move only on good evidence.

A determinization is a copy in which the hidden cards are dealt again and all luck to come is new. Every move meets the
same ones, so that their difference is not drowned in luck. `evidence.py` says which moves are worth another.
"""

import numpy as np

from balance.kit.chance import pick, seed_streams
from balance.kit.jit import kernel, subroutine
from balance.kit.records import copy_into
from balance.kit.state import PLAYING, State
from balance.kit.streams import mix
from balance.loading.functions import RuleFunctions
from balance.players.deciding import Decider, Dispatch, policy_now
from balance.players.evidence import COLUMNS, GAMES, OPENING_GAMES, OUT, Table, note, weigh
from balance.players.worth import ending_worth, lead_over_rivals

DEFAULT_BUDGET = 400  # the most playouts for one decision
MOST_CANDIDATES, BUDGET_FOR_EACH = 12, 30
PLAYOUT_MOVES = 48  # a longer playout uses up more of the budget
SURE_DETERMINIZATIONS = 256  # a move that wins at once in so many is a certain win
SHARING_DETERMINIZATIONS = 32  # a certain shared win is taken if the scripted move does no better in so many
LONGEST_SHARING = 5000  # moves

# The mover's result; that with his margin; his mean lead after each round; the moves.
Playout = tuple[float, float, float, int]


def search_decider(functions: RuleFunctions, dispatch: Dispatch, scripted: int) -> Decider:
    """`search` is policy number `scripted`, and plays out with the last, and strongest, of those before it."""
    to_move, moves, apply, redeal = functions.to_move, functions.moves, functions.apply, functions.redeal
    worth_of, lead_of = ending_worth(functions), lead_over_rivals(functions)
    has_payoff, strongest = bool(functions.payoff), scripted - 1

    @subroutine
    def scripted_move(state: State, policy: int) -> int:
        return dispatch(state, policy)

    @subroutine
    def play_out(move: int, state: State, spare: State, determinization: int, most_moves: int) -> Playout:
        """A game left unended is worth 0, and counts one move more than it was allowed."""
        seat = to_move(state)
        copy_into(spare, state)
        spare.traced, spare.kit_squares_counted = False, 0
        seed_streams(spare, determinization)
        redeal(spare, seat)
        made, turns, rounds, leads = 1, spare.turns, 1, 0.0
        while True:
            apply(spare, move)
            if spare.ending != PLAYING:
                result, worth = worth_of(spare, seat)
                return result, worth, (leads + lead_of(spare, seat)) / rounds, made
            if made >= most_moves:
                return 0.0, 0.0, 0.0, made + 1
            if spare.turns != turns:  # each turn has its own luck, however much the turns before it used
                turns = spare.turns
                seed_streams(spare, determinization + turns)
                if turns - state.turns >= rounds * state.players:
                    rounds, leads = rounds + 1, leads + lead_of(spare, seat)
            move, made = scripted_move(spare, strongest), made + 1

    @subroutine
    def certain_share(move: int, state: State, spare: State, key: int) -> float:
        """The share of the win that the move takes at once in every determinization."""
        share = 1.0
        for determinization in range(SURE_DETERMINIZATIONS):
            share = min(share, play_out(move, state, spare, mix(key, determinization), 1)[0])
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
            for determinization in range(SHARING_DETERMINIZATIONS):
                if play_out(usual, state, spare, mix(key, determinization), LONGEST_SHARING)[0] > share:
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
    def try_each(candidates: list[int], table: Table, state: State, spare: State, key: int, left: int) -> int:
        """In one determinization. Give the moves left of the budget."""
        usual = (0.0, 0.0, 0.0, 0)
        for row in range(len(candidates)):
            if table[row, OUT] == 0 and left >= PLAYOUT_MOVES:
                this = play_out(candidates[row], state, spare, key, left)
                left -= max(this[3], PLAYOUT_MOVES)
                if row == 0:
                    usual = this
                elif left >= 0:  # or it was cut short, and is no evidence
                    note(table, row, this[0] - usual[0], this[1] - usual[1], this[2] - usual[2])
        return left

    @subroutine
    def race(candidates: list[int], state: State, spare: State, key: int, budget: int) -> int:
        """The place of the best."""
        table, left = np.zeros((len(candidates), COLUMNS)), budget * PLAYOUT_MOVES
        played, best, racing = 0, 0, len(table) - 1
        while racing and left >= (racing + 1) * PLAYOUT_MOVES:
            left, played = try_each(candidates, table, state, spare, mix(key, played), left), played + 1
            if table[-1, GAMES] > 0 and (played >= OPENING_GAMES or left < (racing + 1) * PLAYOUT_MOVES):
                best, racing = weigh(table, max(1.0, DEFAULT_BUDGET / budget))  # a small budget invites false alarms
        return best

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
