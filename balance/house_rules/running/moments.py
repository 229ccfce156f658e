"""The rules of the moments that have happened act, until none is left or a player must answer.

A moment that one move brings to several players is theirs at once. For each rule, it is first settled for whom it holds,
and they then act in an order drawn by lot, so that no seat is favoured and a dead heat is shared.
"""

from collections.abc import Callable

from balance.house_rules.running.common import effects_of, seats_where
from balance.house_rules.running.layout import MOMENT_FRAME, RIVAL, WIDTH, Op, RuledState
from balance.house_rules.running.machine import Machine, by_number, luck_below
from balance.house_rules.running.watching import show
from balance.kit.bits import count, has, lowest, nth, only, only_if, rest, without
from balance.kit.game import Game
from balance.kit.house import Effect
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfState
from balance.kit.state import FINISHED

OPTIONAL = -1  # a question that is about a whole rule, and not an effect


def _as_called(effect: Effect) -> Callable[..., float]:
    act = effect.act

    @kernel
    def call(state: RuledState, seat: int, rival: int, amount: int) -> float:
        act(state, seat, rival, amount)
        return 0.0

    return call


@kernel
def _turn_to(state: RuledState, place_in_queue: int) -> None:
    rules, queued = state.house_rules, state.house_rules.queue[place_in_queue]
    rules.memory[MOMENT_FRAME], rules.memory[MOMENT_FRAME + RIVAL] = queued.seat, queued.rival
    rules.detail = queued.detail


@kernel
def _take_moment(state: RuledState, is_in_no_order: bool) -> None:
    """The first that waits, with the same moment of each other player. After sealed moves, none came first."""
    rules, waiting, seats = state.house_rules, state.house_rules.untaken, 0
    rules.rule, rules.taken = rules.queue[lowest(waiting)].entry, 0
    for at in range(rules.queued if is_in_no_order else 0):
        rules.rule = min(rules.rule, rules.queue[at].entry) if has(waiting, at) else rules.rule
    for at in range(rules.queued):
        if has(waiting, at) and rules.queue[at].entry == rules.rule and not has(seats, rules.queue[at].seat & 15):
            rules.taken, seats = rules.taken | only(at), seats | only(rules.queue[at].seat & 15)
    rules.untaken = waiting & ~rules.taken


def moments_of(game: Game, run: Machine) -> OfState[None]:
    is_in, is_over, after_rule = game.hooks.is_in, game.hooks.is_over, game.hooks.after_rule
    effect, still_in = by_number([_as_called(each) for each in effects_of(game)]), seats_where(is_in)
    is_sealed = bool(game.simultaneous)

    @kernel
    def try_rule(state: RuledState) -> None:
        """Settle for whom it holds, and move on to the next."""
        rules, code, untried = state.house_rules, state.house_code.instructions, state.house_rules.taken
        while untried:
            at, untried = lowest(untried), rest(untried)
            if is_in(state, rules.queue[at].seat):
                _turn_to(state, at)
                stop = run(state, rules.rule + WIDTH, rules.detail)
                rules.holds |= only_if(code[stop] == Op.HOLDS, at)
        rules.rule, rules.body = code[rules.rule + 1], code[rules.rule + 2]
        if rules.holds:
            rules.were_in = still_in(state)

    @kernel
    def act(state: RuledState) -> bool:
        """As far as the next effect. Give whether a player must answer."""
        rules, code, memory = state.house_rules, state.house_code.instructions, state.house_rules.memory
        at = run(state, rules.place, rules.detail)
        op, rules.place = code[at], at + WIDTH
        show(state, at, rules.detail)
        if op == Op.EFFECT:
            seat, rival, amount = int(memory[code[at + 2]]), int(memory[code[at + 3]]), int(memory[code[at + 4]])
            effect(state, code[at + 1], seat, rival, amount)
        elif op == Op.ASK:
            rules.asked, rules.question = int(memory[code[at + 2]]), (OPTIONAL if code[at + 3] else int(code[at + 1]))
        else:
            rules.place, rules.has_acted = 0, rules.has_acted or op == Op.AFTER_RULE
        return bool(op == Op.ASK)

    @kernel
    def close_rule(state: RuledState) -> None:
        rules = state.house_rules
        after_rule(state)
        rules.put_out |= rules.were_in & ~still_in(state)
        rules.has_acted, rules.is_over = False, rules.winners != 0 or is_over(state)

    @subroutine
    def let_rules_act(state: RuledState) -> None:
        rules = state.house_rules
        while True:
            if rules.place:
                if act(state):
                    return
            elif rules.holds:
                at = (
                    nth(rules.holds, luck_below(state, count(rules.holds)))
                    if rest(rules.holds)
                    else lowest(rules.holds)
                )
                rules.holds, rules.place = without(rules.holds, at), rules.body
                _turn_to(state, at)
            elif rules.has_acted:
                close_rule(state)
            elif not (rules.rule or rules.untaken) or rules.is_over or state.ending == FINISHED or is_over(state):
                rules.rule = rules.untaken = rules.queued = 0
                return
            else:
                if rules.rule == 0:
                    _take_moment(state, is_sealed)
                try_rule(state)

    return let_rules_act
