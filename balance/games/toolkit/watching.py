"""Play a game slowly, with its events on, to learn how it feels and to keep its moves for a replay."""

from collections.abc import Callable
from typing import Annotated, Any

from balance.games.toolkit.bits import has
from balance.games.toolkit.jit import glue, kernel
from balance.games.toolkit.loops import COLUMNS, MAX_MOVES, Decider, Steps, begin, write_result, write_values
from balance.games.toolkit.records import Ints
from balance.games.toolkit.state import MAX_PLAYERS, NOBODY, PLAYING, State

FEEL = ("lead_changes", "led_at_half", "won_from_behind", "turns_with_choice", "longest_wait")
_FIRST_FEEL, _FIRST_REVIEW = len(COLUMNS), len(COLUMNS) + len(FEEL)


class Feel:
    turns_left: int  # to watch, over all games
    leader: int
    lead_changes: int
    had_choice: bool  # in the turn under way
    turns_with_choice: int
    longest_wait: int
    last_choice_clock: Annotated[Ints, MAX_PLAYERS]


@kernel
def _start(feel: Feel) -> None:
    feel.leader = NOBODY
    feel.had_choice = False
    feel.lead_changes = feel.turns_with_choice = feel.longest_wait = 0
    for seat in range(MAX_PLAYERS):
        feel.last_choice_clock[seat] = 0


@kernel
def _note_decision(feel: Feel, state: State, seat: int, has_choice: bool) -> None:
    """A wait is read whenever the player is asked, so one who is out of the game is not waiting for a choice."""
    feel.longest_wait = max(feel.longest_wait, state.clock - feel.last_choice_clock[seat])
    if has_choice and seat == state.seat:
        feel.had_choice = True


@kernel
def _note_turn(feel: Feel, sole_leader: int) -> None:
    if sole_leader != NOBODY:  # a tie keeps the last leader
        feel.lead_changes += feel.leader != NOBODY and feel.leader != sole_leader
        feel.leader = sole_leader
    feel.turns_with_choice += feel.had_choice
    feel.had_choice = False


def watch_loop(steps: Steps, decide: Decider) -> Callable[..., Any]:
    set_up, to_move, moves, apply, _, outcome, standing, _, watch, review = steps

    @kernel
    def sole_leader(state: State) -> int:
        leader, best = 0, standing(state, 0)
        for seat in range(1, state.players):
            value = standing(state, seat)
            if value >= best:
                leader, best = (seat if value > best else NOBODY), value
        return leader

    @glue
    def watch_games(states: Any, seed: int, first: int, rows: Any, feels: Any) -> Any:
        """Fill columns of `rows` until the turns are spent. Give the number of games, and the last one's moves."""
        state, spare, feel = states[0], states[1], feels[0]
        made, leaders = [0], [0]
        games = 0
        while games < rows.shape[1] and feel.turns_left > 0:
            begin(state, seed, first + games)
            _start(feel)
            made.clear()
            leaders.clear()
            leaders.append(NOBODY)
            set_up(state)
            watch(state)
            while state.ending == PLAYING and len(made) < MAX_MOVES:
                seat, has_choice = to_move(state), len(moves(state)) > 1
                _note_decision(feel, state, seat, has_choice)
                made.append(decide(state, spare))
                state.logged = 0
                apply(state, made[-1])
                watch(state)
                if has_choice:
                    feel.last_choice_clock[seat] = state.clock
                while len(leaders) <= state.turns:
                    _note_turn(feel, sole_leader(state))
                    leaders.append(feel.leader)
            winners, half_way = outcome(state), leaders[state.turns // 2]
            led = int(winners != 0 and half_way != NOBODY)
            behind = int(led == 1 and not has(winners, half_way))
            write_result(state, winners, rows, games)
            felt = (feel.lead_changes, led, behind, feel.turns_with_choice, feel.longest_wait)
            write_values(felt, rows, _FIRST_FEEL, games)
            write_values(review(state), rows, _FIRST_REVIEW, games)
            feel.turns_left -= state.turns
            games += 1
        return games, made

    return watch_games
