"""The `search` policy, for any game: Monte Carlo look-ahead that leaves the scripted move only on good evidence.

Sequential halving (Karnin, Koren and Somekh 2013) picks one challenger, which then meets the scripted move in new
worlds, since the luck that made it the pick would flatter it. A world is a copy in which the hidden cards are dealt
again and all luck to come is new. Every move meets the same worlds, so that their difference is not drowned in luck.
"""

from math import sqrt

from balance.kit.bits import count, has, only
from balance.kit.chance import pick, seed_streams
from balance.kit.game import OfSeat
from balance.kit.jit import kernel, subroutine
from balance.kit.records import copy_into
from balance.kit.state import NEVER, PLAYING, UNFINISHED, State, with_partners
from balance.kit.streams import mix
from balance.simulation.deciding import Decider, Dispatch, policy_now
from balance.simulation.functions import RuleFunctions

DEFAULT_BUDGET = 400  # playouts for one decision
MOST_CANDIDATES = 12
PLAYOUT_MOVES = 150  # a longer playout uses up more of the budget
SURE_WORLDS = 256  # a move that wins at once in so many is a certain win
SHARING_WORLDS = 32  # a certain shared win is taken if the scripted move does no better in so many
NO_WINNER = 0.5  # what that is worth, as a part of a win shared by all
CLEAR_LEAD = 16  # in `standing`, a margin that is worth half a win; none is worth a whole one
# A challenger must be ahead by EVIDENCE / worlds standard errors: the fewer the worlds, the more a false alarm costs.
EVIDENCE, FEWEST_ERRORS, MOST_ERRORS = 100, 0.75, 2.5
MARGIN_ERRORS = 0.5  # how many of them may come from margins, and not from wins


def ending_worth(functions: RuleFunctions, no_winner: float = NO_WINNER) -> OfSeat[tuple[float, float]]:
    outcome, standing = functions.winners, functions.standing
    payoff, has_payoff = functions.payoff or kernel(lambda state, seat: 0.0), bool(functions.payoff)

    @subroutine
    def worth_of(end: State, seat: int) -> tuple[float, float]:
        """The result or the payoff of his side, and that with its margin added."""
        side, paid, ours, theirs = with_partners(end, only(seat)), 0.0, -NEVER, -NEVER
        for other in range(end.players):
            if has(side, other):
                paid, ours = paid + payoff(end, other), max(ours, standing(end, other))
            else:
                theirs = max(theirs, standing(end, other))
        if has_payoff:
            return paid, paid
        winners = outcome(end)
        result = _result(end, winners, side, no_winner)
        return result, result + _margin(end, winners, side, ours - theirs)

    return worth_of


def search_decider(functions: RuleFunctions, dispatch: Dispatch, scripted: int) -> Decider:
    """`search` is policy number `scripted`, and plays out with the last, and strongest, of those before it."""
    to_move, moves, apply, redeal = functions.to_move, functions.moves, functions.apply, functions.redeal
    worth_of, has_payoff, strongest = ending_worth(functions), bool(functions.payoff), scripted - 1

    @subroutine
    def scripted_move(state: State, policy: int) -> int:
        return dispatch(state, policy)

    @subroutine
    def play_out(move: int, state: State, spare: State, world: int, most_moves: int) -> tuple[float, float, int]:
        """The mover's result or payoff, that with his margin added, and the cost in moves. A game left unended is worth 0."""
        seat = to_move(state)
        copy_into(spare, state)
        spare.traced = False
        seed_streams(spare, world)
        redeal(spare, seat)
        made, turns = 1, spare.turns
        while True:
            apply(spare, move)
            if spare.ending != PLAYING:
                break
            if made >= most_moves:
                return 0.0, 0.0, made + 1
            if spare.turns != turns:  # each turn has its own luck, however much the turns before it used
                turns = spare.turns
                seed_streams(spare, mix(world, -turns))
            move, made = scripted_move(spare, strongest), made + 1
        result, worth = worth_of(spare, seat)
        return result, worth, max(made, PLAYOUT_MOVES)

    @subroutine
    def certain_share(move: int, state: State, spare: State, key: int) -> float:
        """The share of the win that the move takes at once in every world."""
        share = 1.0
        for world in range(SURE_WORLDS):
            share = min(share, play_out(move, state, spare, mix(key, world), 1)[0])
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
            for world in range(SHARING_WORLDS):
                if play_out(usual, state, spare, mix(key, world), SHARING_WORLDS * PLAYOUT_MOVES)[0] > share:
                    return -1
        return best

    @subroutine
    def challengers_among(legal: list[int], usual: int, state: State, most: int) -> list[int]:
        """What each policy might do instead of the usual move, then any."""
        found = [usual]
        for attempt in range(3 * most + len(legal)):
            if len(found) == min(most, len(legal)):
                break
            is_proposal = attempt < 3 * most and len(legal) > most
            move = scripted_move(state, strongest - attempt % scripted) if is_proposal else legal[attempt % len(legal)]
            if move not in found:
                found.append(move)
        found.pop(0)
        return found

    @subroutine
    def halve(challengers: list[int], state: State, spare: State, key: int, allowed: int) -> int:
        """Leave only the best of the challengers, and give the moves that it cost."""
        totals = [0.0 for _ in challengers]
        spent, world, stage, stages = 0, 0, 0, 1
        while 1 << stages < len(challengers):
            stages += 1
        while len(challengers) > 1:
            stage += 1
            while spent + len(challengers) * PLAYOUT_MOVES <= allowed * stage // stages:
                world += 1
                for place in range(len(challengers)):
                    _, worth, cost = play_out(challengers[place], state, spare, mix(key, world), allowed - spent)
                    totals[place] += worth
                    spent += cost
            for _drop in range(len(challengers) // 2):
                _drop_worst(challengers, totals)
        return spent

    @subroutine
    def is_better(challenger: int, usual: int, state: State, spare: State, key: int, left: int, evidence: int) -> bool:
        """A paired test. Each error counts one more world, in which all that is at stake is lost."""
        worlds, stake, wins, win_squares, gain, gain_squares = 0, 0.0, 0.0, 0.0, 0.0, 0.0
        while left >= 2 * PLAYOUT_MOVES:
            world = mix(key, worlds)
            result, worth, cost = play_out(challenger, state, spare, world, left // 2)
            usual_result, usual_worth, usual_cost = play_out(usual, state, spare, world, left // 2)
            if max(cost, usual_cost) > left // 2:  # cut short, and so no evidence
                break
            won, gained = result - usual_result, worth - usual_worth
            worlds, left = worlds + 1, left - cost - usual_cost
            stake = max(stake, abs(won) if has_payoff else max(result, usual_result))
            wins, win_squares = wins + won, win_squares + won * won
            gain, gain_squares = gain + gained, gain_squares + gained * gained
        errors = min(MOST_ERRORS, max(FEWEST_ERRORS, evidence / max(1, worlds)))
        wins_more = wins > (errors - MARGIN_ERRORS) * sqrt(win_squares + stake * stake)
        return wins_more and gain > errors * sqrt(gain_squares + stake * stake)

    @subroutine
    def look_ahead(state: State, spare: State) -> int:
        legal, budget = moves(state), state.budget[to_move(state)]
        if len(legal) == 1:
            return legal[0]
        usual, key, allowed = scripted_move(state, strongest), pick(state, 1 << 62), budget * PLAYOUT_MOVES
        place = -1 if has_payoff else certain_win(legal, usual, state, spare, mix(key, 0))
        if place >= 0:
            return legal[place]
        challengers = challengers_among(legal, usual, state, min(MOST_CANDIDATES, 2 + budget // 40))
        if len(challengers) == 0:  # one move, listed more than once
            return usual
        evidence = EVIDENCE if len(challengers) > 1 else 2 * EVIDENCE  # a lone challenger has beaten nobody yet
        left = allowed - halve(challengers, state, spare, mix(key, 1), allowed // 3)
        return challengers[0] if is_better(challengers[0], usual, state, spare, mix(key, 2), left, evidence) else usual

    @kernel
    def decide(state: State, spare: State, states: object = None) -> int:
        policy = policy_now(state, to_move(state))
        return look_ahead(state, spare) if policy == scripted else scripted_move(state, policy)

    return decide


@kernel
def _result(end: State, winners: int, side: int, no_winner: float) -> float:
    """The share that these seats take of the win. No winner is better than a loss, and worse than a win by the whole table."""
    if winners == 0:
        return 0.0 if end.ending == UNFINISHED else no_winner / end.players
    return count(winners & side) / count(winners)


@kernel
def _margin(end: State, winners: int, side: int, lead: int) -> float:
    """A lead adds only to a win over every rival, and a lag takes only from a loss."""
    counts = lead < 0 if not winners & side else lead > 0 and winners == side
    return lead / (abs(lead) + CLEAR_LEAD) if counts and winners != 0 and end.players > count(side) else 0.0


@subroutine
def _drop_worst(challengers: list[int], totals: list[float]) -> None:
    worst = 0
    for place in range(1, len(challengers)):
        if totals[place] <= totals[worst]:
            worst = place
    challengers.pop(worst)
    totals.pop(worst)
