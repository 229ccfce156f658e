"""When rules act between rounds. The first turn of the next is not given until they have."""

from balance.errors import RuleError
from balance.house_rules.running.common import ROUND_END, ROUND_START
from balance.house_rules.running.layout import LAPS, RuledState
from balance.house_rules.running.own_order import check_not_begun, note_belongings, note_turns_begun
from balance.i18n import N_
from balance.kit.bits import has
from balance.kit.jit import kernel, seldom, subroutine
from balance.kit.state import FINISHED, NOBODY, PLAYING, round_of, turns

MOST_IDLE_TURNS = 2000
_NOBODY_MOVES = N_("The rules have passed {most} turns in a row without a move, so this game would never end.")


@kernel
def note_idle_turn(state: RuledState) -> None:
    state.house_rules.idle_turns += 1
    if state.house_rules.idle_turns > MOST_IDLE_TURNS:
        raise RuleError(_NOBODY_MOVES, 0, MOST_IDLE_TURNS)


@kernel
def waits_for_round(state: RuledState) -> bool:
    rules = state.house_rules
    if not seldom(state.house_code.has_rounds) or (rules.round == round_of(state) and rules.turn_is_given):
        return False
    if rules.turn_is_given:
        rules.turn_is_given = False
        note_belongings(state, True)
    return True


@kernel
def round_is_seen_out(state: RuledState) -> bool:
    """If not, its end has now happened."""
    rules = state.house_rules
    if rules.round_is_over or not state.house_code.has_rounds:
        return True
    rules.round_is_over, rules.memory[LAPS] = True, 0
    ROUND_END.happens(state, NOBODY)
    return False


@subroutine
def between_rounds(state: RuledState, absent: int) -> None:
    """One step: the end of the last round, the start of the next, or its first turn."""
    rules = state.house_rules
    if rules.is_over:
        state.ending = FINISHED
    elif rules.round == round_of(state):
        rules.turn_is_given = True
        if has(absent, state.seat):
            state.seat = turns.one_step(state, state.seat, state.kit_order.is_reversed, absent)
        turns.give_turn(state, absent)
        if state.ending == PLAYING and rules.turn_is_given:
            check_not_begun(state)
    elif not rules.round_is_over:
        rules.follower = state.seat
        note_turns_begun(state)
        round_is_seen_out(state)
    elif rules.is_last_round and rules.round:
        rules.has_ended = rules.is_over = True
    else:
        rules.round, rules.round_is_over = round_of(state), False
        note_idle_turn(state)
        ROUND_START.happens(state, NOBODY)
