"""The rules of the moments that have happened act, until none is left or a player must answer.

A moment that one move brings to several players is theirs at once. For each rule, it is first settled for whom it holds,
and they then act in an order drawn by lot, so that no seat is favoured and a dead heat is shared.
"""

from balance.house_rules.running.common import seats_where
from balance.house_rules.running.functions import luck_below
from balance.house_rules.running.layout import RuledState
from balance.house_rules.running.machine import run
from balance.kit.bits import count, has, lowest, nth, only, only_if, rest, without
from balance.kit.game import Game
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfState
from balance.kit.state import FINISHED, NOBODY


@kernel
def go_on_at(state: RuledState, entry: int, a: int, b: int, c: int) -> None:
    rules = state.house_rules
    rules.entry, rules.given[0], rules.given[1], rules.given[2] = entry, a, b, c


@kernel
def _take_moment(state: RuledState, is_in_no_order: bool) -> None:
    """The first that waits, with the same moment of each other player. After sealed moves, none came first."""
    rules, waiting, seats = state.house_rules, state.house_rules.untaken, 0
    rules.head, rules.taken = rules.queue[lowest(waiting)].head, 0
    if rest(waiting) == 0:
        rules.taken, rules.untaken = waiting, 0
        return
    for at in range(rules.queued if is_in_no_order else 0):
        rules.head = min(rules.head, rules.queue[at].head) if has(waiting, at) else rules.head
    for at in range(rules.queued):
        if has(waiting, at) and rules.queue[at].head == rules.head and not has(seats, rules.queue[at].seat & 15):
            rules.taken, seats = rules.taken | only(at), seats | only(rules.queue[at].seat & 15)
    rules.untaken = waiting & ~rules.taken


@kernel
def _take_player(state: RuledState) -> None:
    """One of those for whom the rule holds."""
    rules, holds = state.house_rules, state.house_rules.holds
    at = nth(holds, luck_below(state, count(holds))) if rest(holds) else lowest(holds)
    rules.holds, queued = without(holds, at), rules.queue[at]
    go_on_at(state, rules.body, queued.seat, queued.rival, queued.detail)


def moments_of(game: Game) -> OfState[None]:
    is_in, would_be_over, after_rule = game.hooks.is_in, game.hooks.is_over, game.hooks.after_rule
    is_over: OfState[bool] = kernel(lambda state: not state.house_rules.end_is_open and would_be_over(state))
    still_in, is_sealed = seats_where(is_in), bool(game.simultaneous)

    @kernel
    def try_rule(state: RuledState) -> None:
        """Settle for whom it holds, and move on to the next."""
        rules, heads, untried = state.house_rules, state.house_code.heads, state.house_rules.taken
        first = 3 * (rules.head & 63)  # the mask spares compiled code a test for a negative index
        condition = heads[first]
        while untried:
            at, untried = lowest(untried), rest(untried)
            queued = rules.queue[at]
            if queued.seat == NOBODY or is_in(state, queued.seat):
                holds = condition == 0 or run(state, condition, queued.seat, queued.rival, queued.detail, 0) != 0
                rules.holds |= only_if(holds, at)
        rules.body, rules.head = heads[first + 1], heads[first + 2]
        if rules.holds:
            rules.were_in = still_in(state)

    @kernel
    def close_rule(state: RuledState) -> None:
        rules = state.house_rules
        after_rule(state)
        rules.put_out |= rules.were_in & ~still_in(state)
        rules.has_acted, rules.is_over = False, rules.winners != 0 or rules.has_ended or is_over(state)

    @subroutine
    def let_rules_act(state: RuledState) -> None:
        rules = state.house_rules
        while True:
            if not (rules.entry | rules.holds | rules.has_acted):
                if not (rules.head or rules.untaken) or rules.is_over or state.ending == FINISHED or is_over(state):
                    break
                if rules.head == 0:
                    _take_moment(state, is_sealed)
                try_rule(state)
            if rules.holds and not rules.entry:
                _take_player(state)
            if rules.entry:
                rules.entry = int(run(state, rules.entry, rules.given[0], rules.given[1], rules.given[2], 0))
                if rules.entry:  # a player must answer
                    return
            if rules.has_acted and not rules.holds:
                close_rule(state)
        rules.head = rules.untaken = rules.queued = 0
        if rules.end_is_open:
            rules.end_is_open, rules.is_over = False, rules.is_over or would_be_over(state)

    return let_rules_act
