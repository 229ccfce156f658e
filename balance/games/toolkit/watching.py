"""What is noted around each move of a watched game, to learn how it feels and to keep its moves for a replay."""

from collections.abc import Callable
from typing import Annotated, Any

from balance.games.toolkit.bits import has
from balance.games.toolkit.jit import glue, kernel, subroutine
from balance.games.toolkit.records import Ints
from balance.games.toolkit.state import MAX_PLAYERS, NOBODY, State
from balance.games.toolkit.steps import Steps

FEEL = ("lead_changes", "led_at_half", "won_from_behind", "turns_with_choice", "longest_wait")


class Feel:
    turns_left: int  # to watch, over all games
    lead_changes: int
    chooser: int  # who has a choice in the move under way, if anyone
    had_choice: bool  # in the turn under way
    turns_with_choice: int
    longest_wait: int
    last_choice_clock: Annotated[Ints, MAX_PLAYERS]


def watcher(steps: Steps) -> tuple[Callable[..., Any], ...]:
    """`leaders` has the leader after each number of turns."""
    to_move, can_choose, standing, watch = steps.to_move, steps.has_choice, steps.standing, steps.watch

    @subroutine
    def after_deal(state: State, feel: Feel, made: list[int], leaders: list[int]) -> None:
        feel.had_choice = False
        feel.lead_changes = feel.turns_with_choice = feel.longest_wait = 0
        for seat in range(MAX_PLAYERS):
            feel.last_choice_clock[seat] = 0
        made.clear()
        leaders.clear()
        leaders.append(NOBODY)
        watch(state)

    @glue
    def before_move(state: State, feel: Feel) -> None:
        """A wait is read whenever the player is asked, so one who is out of the game is not waiting for a choice."""
        seat, has_choice = to_move(state), can_choose(state)
        feel.longest_wait = max(feel.longest_wait, state.clock - feel.last_choice_clock[seat])
        feel.chooser = seat if has_choice else NOBODY
        feel.had_choice |= feel.chooser == state.seat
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

    @subroutine
    def after_move(state: State, feel: Feel, move: int, made: list[int], leaders: list[int]) -> None:
        made.append(move)
        watch(state)
        if feel.chooser != NOBODY:
            feel.last_choice_clock[feel.chooser] = state.clock
        while len(leaders) <= state.turns:
            leaders.append(leader_after(state, leaders[-1]))
            feel.lead_changes += leaders[-2] != NOBODY and leaders[-2] != leaders[-1]
            feel.turns_with_choice += feel.had_choice
            feel.had_choice = False
            feel.turns_left -= 1

    @subroutine
    def how_it_felt(state: State, feel: Feel, winners: int, leaders: list[int]) -> tuple[int, ...]:
        half_way = leaders[state.turns // 2]
        led = int(winners != 0 and half_way != NOBODY)
        behind = int(led == 1 and not has(winners, half_way))
        return feel.lead_changes, led, behind, feel.turns_with_choice, feel.longest_wait

    return after_deal, before_move, after_move, how_it_felt
