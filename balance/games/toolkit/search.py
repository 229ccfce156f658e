"""The `search` policy, for any game: Monte Carlo look-ahead by sequential halving (Karnin, Koren and Somekh 2013).

Each playout starts from a copy in which the hidden cards are dealt again and all luck to come is new.
Every candidate meets the same deals, so that their difference is not drowned in luck.
"""

from typing import Any

from balance.games.toolkit.bits import count, has
from balance.games.toolkit.chance import mix, pick, seed_streams
from balance.games.toolkit.deciding import Decider, Dispatch, policy_now
from balance.games.toolkit.jit import glue, subroutine
from balance.games.toolkit.records import copy_into
from balance.games.toolkit.state import PLAYING, State
from balance.games.toolkit.steps import Steps

DEFAULT_BUDGET = 400  # playouts for one decision
MOST_CANDIDATES = 12
PLAYOUT_MOVES = 150  # a longer playout is judged by how it stands
CLEAR_LEAD = 4  # in `standing`, a lead that is worth half of the most that a lead can be
TRUST = 0.35  # another move must beat the scripted one by this over the root of the playouts: about one standard error


def search_decider(steps: Steps, dispatch: Dispatch, scripted: int) -> Decider:
    """`search` is policy number `scripted`, and plays out with the last, and strongest, of those before it."""
    to_move, moves, apply, redeal = steps.to_move, steps.moves, steps.apply, steps.redeal
    outcome, standing, strongest = steps.outcome, steps.standing, scripted - 1

    @subroutine
    def scripted_move(state: State, policy: int) -> int:
        return dispatch(state, policy)

    @subroutine
    def worth_of(move: int, state: State, spare: State, key: int) -> float:
        seat = to_move(state)
        copy_into(spare, state)
        spare.watched = False
        seed_streams(spare, key)
        redeal(spare, seat)
        for _ in range(PLAYOUT_MOVES):
            apply(spare, move)
            if spare.ending != PLAYING:
                break
            move = scripted_move(spare, strongest)
        winners = 0 if spare.ending == PLAYING else outcome(spare)
        lead = 1 << 40
        for rival in range(spare.players):
            if rival != seat:
                lead = min(lead, standing(spare, seat) - standing(spare, rival))
        return has(winners, seat) / max(1, count(winners)) + lead / (abs(lead) + CLEAR_LEAD)

    @subroutine
    def candidates_among(legal: list[int], state: State, most: int) -> list[int]:
        """The strongest policy's move first, then what each policy might do, then any."""
        candidates = [scripted_move(state, strongest)]
        for attempt in range(3 * most + len(legal)):
            if len(candidates) == min(most, len(legal)):
                break
            is_proposal = attempt < 3 * most and len(legal) > most
            move = scripted_move(state, strongest - attempt % scripted) if is_proposal else legal[attempt % len(legal)]
            if move not in candidates:
                candidates.append(move)
        return candidates

    @subroutine
    def look_ahead(state: State, spare: State) -> int:
        legal, budget = moves(state), state.budget[to_move(state)]
        if len(legal) == 1:
            return legal[0]
        candidates = candidates_among(legal, state, min(MOST_CANDIDATES, 2 + budget // 40))
        totals = [0.0 for _ in candidates]
        key, playouts, rounds = pick(state, 1 << 62), 0, 1
        while 1 << rounds < len(candidates):
            rounds += 1
        while len(candidates) > 1:
            more = max(1, budget // (rounds * len(candidates)))
            for place in range(len(candidates)):
                for world in range(playouts, playouts + more):
                    totals[place] += worth_of(candidates[place], state, spare, mix(key, world))
            playouts += more
            for _ in range(max(1, len(candidates) // 2)):
                _drop_worst(candidates, totals, playouts)
        return candidates[0]

    @glue
    def decide(state: Any, spare: Any) -> int:
        policy = policy_now(state, to_move(state))
        return look_ahead(state, spare) if policy == scripted else scripted_move(state, policy)

    return decide


@subroutine
def _drop_worst(candidates: list[int], totals: list[float], playouts: int) -> None:
    """The scripted move stays until it has one rival left."""
    worst = 1
    for place in range(2, len(candidates)):
        if totals[place] <= totals[worst]:
            worst = place
    if len(candidates) == 2 and totals[1] > totals[0] + TRUST * playouts**0.5:
        worst = 0
    candidates.pop(worst)
    totals.pop(worst)
