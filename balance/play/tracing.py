"""What is noted around each move of a traced game, to learn how it traces and to keep its moves for a replay."""

from collections.abc import Callable
from typing import Annotated, Any

from balance.kit.bits import count, has
from balance.kit.board import MAX_SQUARES
from balance.kit.jit import aside, kernel, subroutine
from balance.kit.moves import MAX_KINDS
from balance.kit.records import Ints
from balance.kit.state import MAX_PLAYERS, NOBODY, State
from balance.loading.functions import RuleFunctions
from balance.play.tallies import BLOCKS
from balance.play.timeline import Timeline, timeline_keeper

TENTHS = 10


class TraceStats:
    counted_seat: int  # from 1, if only its kinds of move are counted
    turns_left: int  # to watch, over all games
    lead_changes: int
    chooser: int  # who has a choice in the move under way, if anyone
    had_choice: bool  # in the turn under way
    turns_with_choice: int
    longest_wait: int
    last_choice_clock: Annotated[Ints, MAX_PLAYERS]
    keeps_standings: bool
    # In the last game, at its start and after each tenth of its turns: the clock, then each seat's standing.
    at_tenths: Annotated[Ints, (TENTHS + 1) * (MAX_PLAYERS + 1)]
    # For each kind of move: how often it was made, could be made beside another kind, and then was.
    kind_made: Annotated[Ints, MAX_KINDS]
    kind_offered: Annotated[Ints, MAX_KINDS]
    kind_preferred: Annotated[Ints, MAX_KINDS]
    timeline: Timeline
    squares: int  # of the board, if the turns that end on each are counted, whether the games are traced or not
    visits: Annotated[Ints, BLOCKS * MAX_SQUARES]  # by block, then by square


def _kind_counter(functions: RuleFunctions) -> Callable[[State, TraceStats, int], None]:
    kinds_offered, kind_of, to_move = functions.kinds_offered, functions.kind_of, functions.to_move
    if kind_of is None:
        return kernel(lambda state, trace, move: None)

    @aside
    def count_kinds(state: State, trace: TraceStats, move: int) -> None:
        made = kind_of(state, move)
        if not 0 <= made < MAX_KINDS or trace.counted_seat not in (0, to_move(state) + 1):
            return
        trace.kind_made[made] += 1
        offered = kinds_offered(state) if trace.chooser != NOBODY else 0
        if count(offered) > 1:
            trace.kind_preferred[made] += 1
            for kind in range(MAX_KINDS):
                trace.kind_offered[kind] += has(offered, kind)

    return count_kinds


def tracer(functions: RuleFunctions) -> tuple[Callable[..., Any], ...]:
    """`leaders` has the leader after each number of turns, and `history` the clock and the standings."""
    to_move, can_choose, standing, watch = functions.to_move, functions.has_choice, functions.standing, functions.watch
    after_turns, read_payments, after_game = timeline_keeper(functions)

    @subroutine
    def note_standings(state: State, history: list[int]) -> None:
        history.append(state.clock)
        for seat in range(state.players):
            history.append(int(standing(state, seat)))

    @aside
    def after_deal(state: State, trace: TraceStats, made: list[int], leaders: list[int], history: list[int]) -> None:
        trace.had_choice = False
        trace.lead_changes = trace.turns_with_choice = trace.longest_wait = 0
        for seat in range(MAX_PLAYERS):
            trace.last_choice_clock[seat] = 0
        made.clear()
        leaders.clear()
        leaders.append(NOBODY)
        if trace.keeps_standings:
            history.clear()
            note_standings(state, history)
        if trace.timeline.is_kept:
            after_turns(state, trace.timeline, 0)
        watch(state)

    @aside
    def before_move(state: State, trace: TraceStats) -> None:
        """A wait is read whenever the player is asked, so one who is out of the game is not waiting for a choice."""
        seat, has_choice = to_move(state), can_choose(state)
        trace.longest_wait = max(trace.longest_wait, state.clock - trace.last_choice_clock[seat])
        trace.chooser = seat if has_choice else NOBODY
        trace.had_choice |= trace.chooser == state.seat
        state.logged = 0

    @kernel
    def leader_after(state: State, last_leader: int) -> int:
        """A tie keeps the last leader."""
        leader, best = 0, standing(state, 0)
        for seat in range(1, state.players):
            value = standing(state, seat)
            if value >= best:
                leader, best = (seat if value > best else last_leader), value
        return leader

    @aside
    def after_move(
        state: State, trace: TraceStats, move: int, made: list[int], leaders: list[int], history: list[int]
    ) -> None:
        made.append(move)
        watch(state)
        if trace.timeline.is_kept:
            read_payments(state, trace.timeline)
        if trace.chooser != NOBODY:
            trace.last_choice_clock[trace.chooser] = state.clock
        while len(leaders) <= state.turns:
            leaders.append(leader_after(state, leaders[-1]))
            trace.lead_changes += leaders[-2] != NOBODY and leaders[-2] != leaders[-1]
            trace.turns_with_choice += trace.had_choice
            trace.had_choice = False
            trace.turns_left -= 1
            if trace.keeps_standings:
                note_standings(state, history)
            if trace.timeline.is_kept:
                after_turns(state, trace.timeline, len(leaders) - 1)

    @aside
    def trace_results(
        state: State, trace: TraceStats, winners: int, leaders: list[int], history: list[int]
    ) -> tuple[int, ...]:
        width = state.players + 1
        for at in range((TENTHS + 1) * width if trace.keeps_standings else 0):
            trace.at_tenths[at] = history[state.turns * (at // width) // TENTHS * width + at % width]
        if trace.timeline.is_kept:
            after_game(state, trace.timeline)
        half_way = leaders[state.turns // 2]
        led = int(winners != 0 and half_way != NOBODY)
        behind = int(led == 1 and not has(winners, half_way))
        return trace.lead_changes, led, behind, trace.turns_with_choice, trace.longest_wait

    return after_deal, before_move, _kind_counter(functions), after_move, trace_results
