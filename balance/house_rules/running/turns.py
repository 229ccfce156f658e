"""When house rules act in a turn. Whose turn it is, and whether the game is over, they leave to `kit.state.turns`.

`next_turn` lets them act before it passes the turn, so that what the game does next is for the right seat. That is *put
off* until `apply` has returned if a player must be asked, or if the game ends and passes its turns in another way.
"""

from enum import IntEnum
from typing import Any

from balance.errors import RuleError
from balance.house_rules.running.common import INSTEAD_OF_TURN, TURN_END, TURN_START, can_give_up_turns, seats_where
from balance.house_rules.running.events import Told, tell
from balance.house_rules.running.layout import LAPS, RuledState
from balance.house_rules.running.own_order import (
    check_not_begun,
    choice_made,
    note_belongings,
    note_turns_begun,
    rely_on_order,
)
from balance.house_rules.running.rounds import between_rounds, note_idle_turn, round_is_seen_out, waits_for_round
from balance.house_rules.running.watching import Note, show
from balance.i18n import N_
from balance.kit.bits import all_below, lowest, only, rest, without
from balance.kit.game import Game
from balance.kit.house import Moment
from balance.kit.jit import kernel, override, seldom, subroutine
from balance.kit.records import OfSeat, OfState
from balance.kit.state import FINISHED, NOBODY, PLAYING, end_turn, next_player, pass_time, turns
from balance.kit.tabletop.together import all_choose_now
from balance.kit.visits import visit_counter

_EXTRA_FOR_ALL = N_(
    "A house rule changed the order of play while everyone was choosing at once. Keep it to other turns with if."
)


class Stage(IntEnum):
    BEFORE_TURN = 0
    STARTING = 1  # the rules of `turn_start` act
    IN_TURN = 2
    ENDING = 3  # those of the last move's moments do
    PASSING = 4  # those of `turn_end` do


def _for_each(moment: Moment) -> OfState[None]:
    @kernel
    def happens_to_all(state: RuledState) -> None:
        seats = state.house_rules.movers if moment.has_rules(state) else 0
        while seats:
            moment.happens(state, lowest(seats))
            seats = rest(seats)

    return happens_to_all


_start_turns, _end_turns = _for_each(TURN_START), _for_each(TURN_END)


@kernel
def tell_turn(state: RuledState, is_lost: bool) -> None:
    show(state, Note.TURN_PASSES, ())
    tell(state, Told.PASSED, state.seat, state.clock // 1000, state.clock % 1000)
    if is_lost:
        rely_on_order(state)
        tell(state, Told.SKIPPED, state.seat)


@kernel
def _note_ending(state: RuledState) -> None:
    rules = state.house_rules
    rules.stage, rules.movers = Stage.ENDING, state.kit_order.together or only(rules.mover)


@kernel
def _is_in_turn(state: RuledState) -> bool:
    return state.house_rules.stage == Stage.IN_TURN and state.ending == PLAYING


@kernel
def is_unsettled(state: RuledState) -> bool:
    rules = state.house_rules
    return (rules.queued | rules.entry | rules.waiting) != 0 or state.turns > rules.turns


@kernel
def _put_off(state: RuledState, chosen: int) -> None:
    rules, is_first = state.house_rules, state.turns == state.house_rules.turns
    end_turn(state, False)
    state.seat = chosen if chosen != NOBODY else next_player(state, state.seat)
    rules.is_by_order = is_first and chosen == NOBODY


def _finishing(let_rules_act: OfState[None]) -> OfState[bool]:
    @kernel
    def finish_turn(state: RuledState) -> bool:
        """Give whether all the rules have acted."""
        rules = state.house_rules
        while True:
            if rules.queued or rules.entry:
                let_rules_act(state)
            if rules.asked != NOBODY or rules.stage == Stage.PASSING:
                return rules.asked == NOBODY
            rules.stage = Stage.PASSING
            if not rules.is_skipped:
                _end_turns(state)

    return finish_turn


def _passed_by_the_game(state: RuledState, chosen: int) -> None:
    end_turn(state, False)
    state.seat = chosen if chosen != NOBODY else (state.seat + 1) % state.players


def _passed_after_the_rules(finish_turn: OfState[bool]) -> OfSeat[None]:
    def end_and_pass(state: RuledState, chosen: int) -> None:
        rules = state.house_rules
        if rules.stage == Stage.IN_TURN and not (rules.is_acting or state.turns > rules.turns):
            rules.mover, rules.follower, rules.chosen, rules.is_acting = state.seat, chosen, chosen, True
            _note_ending(state)
            if finish_turn(state):
                rules.stage = Stage.BEFORE_TURN
            rules.is_acting = False
        if rules.stage != Stage.BEFORE_TURN or rules.is_acting:
            _put_off(state, chosen)
        elif state.ending == PLAYING:
            end_turn(state, rules.is_over)
            turns.pass_turn(state, chosen, rules.put_out)

    return end_and_pass


def _putting_off(game: Game, sets_seat: bool) -> tuple[OfState[None], OfState[None]]:
    """To take back the end of a turn while rules act, and to end it again."""
    hooks, only_says_who_plays = game.hooks, game.hooks.has_turns is not None
    have_turns = seats_where(hooks.has_turns or hooks.is_in)

    @kernel
    def note_choice(state: RuledState) -> None:
        rules = state.house_rules
        turns.check_seat(state, state.seat)
        note_turns_begun(state)
        rules.follower, rules.chosen = state.seat, NOBODY if rules.is_by_order else state.seat
        if sets_seat and not (state.kit_order.together or rules.is_given_up):
            rules.chosen = choice_made(state, all_below(state.players) & ~have_turns(state))

    @kernel
    def reopen_turn(state: RuledState) -> None:
        rules = state.house_rules
        if rules.stage < Stage.ENDING:
            _note_ending(state)
        if not only_says_who_plays:
            note_choice(state)
        rules.ending, rules.clock, rules.turns = state.ending, state.clock, state.turns - 1
        state.turns, state.ending, state.seat = rules.turns, PLAYING, rules.mover

    @kernel
    def close_turn(state: RuledState) -> None:
        rules, absent = state.house_rules, all_below(state.players) & ~have_turns(state)
        is_over = rules.is_over or (only_says_who_plays and absent == all_below(state.players))
        if is_over and not rules.is_over and not round_is_seen_out(state):
            return
        rules.stage = Stage.BEFORE_TURN
        if is_over or state.clock != rules.clock:
            end_turn(state, is_over)
        else:
            state.turns, state.ending = state.turns + 1, rules.ending
        if only_says_who_plays:
            turns.pass_turn(state, rules.chosen, absent)
        elif state.ending == PLAYING:
            turns.pass_turn(state, rules.chosen, without(absent, rules.follower) | rules.put_out)
            check_not_begun(state)
        else:
            state.seat = rules.follower

    return reopen_turn, close_turn


def _giving_up(game: Game) -> OfState[None]:
    """A turn that a rule has ended before its first move still takes as long as one."""

    @kernel
    def give_up_turn(state: Any) -> None:
        pass_time(state, state.kit_move_seconds)
        rely_on_order(state)
        _put_off(state, NOBODY)

    return give_up_turn if can_give_up_turns(game) else kernel(lambda state: None)


def settler(game: Game, mark: str, let_rules_act: OfState[None], sets_seat: bool) -> tuple[OfState[None], ...]:
    """`settle`, and `go_straight_on`."""
    hooks, finish_turn = game.hooks, _finishing(let_rules_act)
    carry_on, is_skipping, still_in = hooks.carry_on, hooks.is_skipping, seats_where(hooks.is_in)
    begin_turn = hooks.begin_turn or kernel(lambda state, is_skipped: None)
    (reopen_turn, close_turn), is_together = _putting_off(game, sets_seat), all_choose_now(game)
    is_choosing = kernel(lambda state: state.kit_is_choosing) if game.simultaneous else kernel(lambda state: False)
    override(turns.end_and_pass, mark, _passed_by_the_game if sets_seat else _passed_after_the_rules(finish_turn))
    override(turns.on_turn_given, mark, lambda state, is_lost: tell_turn(state, is_lost))
    override(turns.waits_for_round, mark, lambda state: waits_for_round(state))
    have_turns, give_up_turn = seats_where(hooks.has_turns or hooks.is_in), _giving_up(game)
    between_turns = visit_counter(game).between_turns
    if not hooks.has_turns:
        override(turns.on_turn_ended, mark, lambda state: note_belongings(state, False))

    @kernel
    def start_turn(state: RuledState) -> None:
        rules = state.house_rules
        rules.mover, rules.follower, rules.chosen, rules.turns = state.seat, NOBODY, NOBODY, state.turns
        rules.is_by_order, rules.put_out = False, rules.put_out & ~still_in(state)
        rules.stage, rules.is_skipped = Stage.STARTING, is_skipping(state)
        rules.movers = still_in(state) if is_together(state) else only(state.seat)
        rules.turn_luck, rules.is_given_up, rules.memory[LAPS] = state.house_rule_stream + state.turns, False, 0
        note_idle_turn(state)
        if is_together(state) and state.kit_order.is_extra:
            raise RuleError(_EXTRA_FOR_ALL)
        if not rules.is_skipped:
            _start_turns(state)
            INSTEAD_OF_TURN.happens(state, state.seat)

    @kernel
    def enter_turn(state: RuledState) -> None:
        rules = state.house_rules
        rules.stage, rules.is_acting = Stage.IN_TURN, False
        if seldom(rules.is_given_up):
            give_up_turn(state)
        else:
            begin_turn(state, rules.is_skipped)

    @kernel
    def open_turn(state: RuledState) -> None:
        rules = state.house_rules
        start_turn(state)
        if not seldom(rules.queued | rules.put_out & only(state.seat) != 0):
            enter_turn(state)

    @kernel
    def cut_short(state: RuledState) -> None:
        """A rule has ended the game, or put out the player whose turn was about to begin."""
        rules, absent = state.house_rules, all_below(state.players) & ~still_in(state)
        if is_together(state) and not rules.is_over:
            state.seat = turns.one_step(state, state.seat, False, absent)
            rules.put_out = without(rules.put_out, state.seat)
            return
        rules.stage, rules.waiting = Stage.BEFORE_TURN, False
        end_turn(state, rules.is_over)
        if state.ending == PLAYING:
            rely_on_order(state)
            turns.pass_turn(state, NOBODY, absent)

    @subroutine
    def settle(state: RuledState) -> None:
        """Go on until someone must choose, or the game ends."""
        rules = state.house_rules
        while True:
            if is_choosing(state):
                rules.turns = state.turns
                return
            if state.ending == FINISHED or (state.ending != PLAYING and rules.stage == Stage.BEFORE_TURN):
                rules.asked = NOBODY
                return
            if rules.stage == Stage.BEFORE_TURN:
                between_turns(state)
            elif state.turns > rules.turns:
                reopen_turn(state)
            if rules.asked != NOBODY:
                return
            rules.is_acting = True
            if rules.stage >= Stage.ENDING:
                if finish_turn(state) and state.ending == PLAYING:
                    close_turn(state)
            elif rules.queued or rules.entry:
                let_rules_act(state)
            elif rules.stage == Stage.BEFORE_TURN and waits_for_round(state):
                between_rounds(state, all_below(state.players) & ~have_turns(state))
            elif rules.is_over or (rules.stage == Stage.STARTING and rules.put_out & only(state.seat)):
                cut_short(state)
            elif rules.stage == Stage.BEFORE_TURN:
                open_turn(state)
            elif rules.stage == Stage.STARTING:
                enter_turn(state)
            elif rules.waiting:
                rules.waiting = rules.is_acting = False
                carry_on(state)
            else:
                rules.is_acting = False
                return

    @kernel
    def go_straight_on(state: RuledState) -> None:
        """After a move, the steps that `settle` would take in most turns, without its search for each."""
        rules = state.house_rules
        if rules.waiting and state.turns == rules.turns and _is_in_turn(state):
            if seldom(rules.queued | rules.entry != 0):
                rules.is_acting = True
                let_rules_act(state)
                if rules.entry or rules.is_over or state.turns > rules.turns or state.ending != PLAYING:
                    return
            rules.waiting = rules.is_acting = False
            carry_on(state)
        is_watched = rules.queued | rules.entry | TURN_END.has_rules(state)
        has_ended = state.turns > rules.turns and _is_in_turn(state) and not is_watched
        if has_ended and turns.pass_in_usual_order(state, rules.mover, rules.chosen, have_turns(state)):
            rules.stage = Stage.BEFORE_TURN
            if not waits_for_round(state):
                tell_turn(state, False)
                between_turns(state)
                open_turn(state)

    return settle, go_straight_on if hooks.has_turns and not game.simultaneous else kernel(lambda state: None)
