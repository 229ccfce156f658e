"""Between a game's own moves: the rules of each moment act, and the turn is passed on."""

from collections.abc import Callable
from enum import IntEnum

from balance.house_rules.running.common import TURN_END, TURN_START, effects_of, neighbour
from balance.house_rules.running.layout import MOMENT_FRAME, RIVAL, WIDTH, Op, RuledState
from balance.house_rules.running.machine import PASSED, SKIPPED, Machine, by_number
from balance.kit.bits import has, without
from balance.kit.game import Game
from balance.kit.house import Effect
from balance.kit.jit import kernel, subroutine
from balance.kit.state import FINISHED, NOBODY, PLAYING, emit, end_turn

OPTIONAL = -1  # a question that is about a whole rule, and not an effect


class Stage(IntEnum):
    BEFORE_TURN = 0
    STARTING = 1
    IN_TURN = 2
    ENDING = 3
    PASSING = 4


def _as_called(effect: Effect) -> Callable[..., float]:
    act = effect.act

    @kernel
    def call(state: RuledState, seat: int, rival: int, amount: int) -> float:
        act(state, seat, rival, amount)
        return 0.0

    return call


def _moments(game: Game, run: Machine) -> Callable[[RuledState], None]:
    is_in, is_over, after_rule = game.hooks.is_in, game.hooks.is_over, game.hooks.after_rule
    effect = by_number([_as_called(each) for each in effects_of(game)])

    @subroutine
    def let_rules_act(state: RuledState) -> None:
        """Until the queue is empty, or a player must answer."""
        rules, code = state.house_rules, state.house_code.instructions
        memory = rules.memory
        while rules.place or (rules.taken < rules.queued and not (rules.winners or is_over(state))):
            if rules.place == 0:
                queued = rules.queue[rules.taken]
                rules.taken += 1
                memory[MOMENT_FRAME], memory[MOMENT_FRAME + RIVAL] = queued.seat, queued.rival
                rules.place, rules.detail = (queued.entry if is_in(state, queued.seat) else 0), queued.detail
            at = run(state, rules.place, rules.detail)
            op, rules.place = code[at], at + WIDTH
            if op == Op.EFFECT:
                seat, rival, amount = int(memory[code[at + 2]]), int(memory[code[at + 3]]), int(memory[code[at + 4]])
                effect(state, code[at + 1], seat, rival, amount)
            elif op == Op.ASK:
                rules.asked, rules.question = (
                    int(memory[code[at + 2]]),
                    (OPTIONAL if code[at + 3] else int(code[at + 1])),
                )
                return
            elif op == Op.AFTER_RULE:
                after_rule(state)
                if rules.winners or is_over(state) or not is_in(state, int(memory[MOMENT_FRAME])):
                    rules.place = 0
            else:
                rules.place = 0
        rules.taken = rules.queued = 0

    return let_rules_act


def _passing(game: Game) -> Callable[[RuledState], None]:
    has_turns, passes_itself = game.hooks.has_turns or game.hooks.is_in, game.hooks.begin_turn is None

    @kernel
    def pass_turn(state: RuledState) -> None:
        """Extra turns come first. A game that chooses its own next player keeps that choice where it can."""
        rules = state.house_rules
        if not rules.is_extra:
            rules.owner = rules.mover
        seat = rules.owner
        for _ in range(state.players if rules.again else 0):
            if has(rules.again, seat):
                rules.again = without(rules.again, seat)
                if has_turns(state, seat):
                    state.seat, rules.is_extra = seat, True
                    return
            seat = neighbour(state, seat)
        is_own_choice = passes_itself and rules.mover == rules.owner and rules.proposed != NOBODY
        is_own_choice = (
            is_own_choice and (rules.direction > 0 or rules.proposed == seat) and has_turns(state, rules.proposed)
        )
        rules.is_extra = False
        if is_own_choice and rules.proposed == seat:
            for other in range(state.players):
                if other != seat and has_turns(state, other):  # else play has gone round to him
                    state.seat = seat
                    return
        for _ in range(state.players):
            seat = neighbour(state, seat)
            rules.round += seat == 0
            if seat == rules.proposed if is_own_choice else has_turns(state, seat):
                break
        state.seat = seat

    return pass_turn


def settler(game: Game, run: Machine) -> Callable[[RuledState, int], None]:
    hooks, let_rules_act, pass_turn = game.hooks, _moments(game, run), _passing(game)
    is_in, is_over, carry_on, is_skipping = hooks.is_in, hooks.is_over, hooks.carry_on, hooks.is_skipping
    begin_turn = hooks.begin_turn or kernel(lambda state, is_skipped: None)

    @subroutine
    def settle(state: RuledState, turns: int) -> None:
        """Go on until someone must choose, or the game ends. `turns` had ended before the game's own code ran."""
        rules = state.house_rules
        while True:
            if state.turns > turns:  # the game has ended the turn, which the rules may have more to do with
                rules.game_over, rules.proposed, rules.stage = state.ending == FINISHED, state.seat, Stage.ENDING
                state.turns, state.ending, state.seat = state.turns - 1, PLAYING, rules.mover
            turns = state.turns
            if rules.queued:
                let_rules_act(state)
                if rules.asked != NOBODY:
                    return
                if rules.winners or is_over(state) or (rules.stage == Stage.STARTING and not is_in(state, state.seat)):
                    rules.stage, rules.waiting = Stage.PASSING, False
            if rules.stage == Stage.IN_TURN:
                if not rules.waiting:
                    return
                rules.waiting = False
                carry_on(state)
                continue
            if rules.stage == Stage.ENDING:
                rules.stage = Stage.PASSING
                if not rules.is_skipped:
                    TURN_END.happens(state, state.seat)
                if rules.queued:
                    continue
            if rules.stage == Stage.PASSING:
                end_turn(state, rules.game_over or rules.winners != 0 or is_over(state))
                if state.ending != PLAYING:
                    return
                pass_turn(state)
                emit(
                    state, state.house_code.first_event + PASSED, state.seat, state.clock // 1000, state.clock % 1000, 0
                )
                turns, rules.stage = state.turns, Stage.BEFORE_TURN
            if rules.stage == Stage.BEFORE_TURN:
                rules.mover, rules.proposed, rules.turn_luck = state.seat, NOBODY, state.house_rule_stream + turns
                rules.is_skipped, rules.stage = is_skipping(state), Stage.STARTING
                if rules.skips[state.seat] > 0:
                    rules.skips[state.seat] -= 1
                    emit(state, state.house_code.first_event + SKIPPED, state.seat, 0, 0, 0)
                    rules.stage = Stage.PASSING
                    continue
                if not rules.is_skipped:
                    TURN_START.happens(state, state.seat)
                if rules.queued:
                    continue
            rules.stage = Stage.IN_TURN
            begin_turn(state, rules.is_skipped)
            return

    return settle
