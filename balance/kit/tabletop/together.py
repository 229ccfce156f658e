"""Simultaneous choices. Each is kept aside, and none is applied until all are made, so none can be seen."""

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.bits import has, only
from balance.kit.game import Game
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfSeat, OfState
from balance.kit.state import NOBODY, PLAYING, end_turn, next_player, next_turn
from balance.kit.state.turns import beside
from balance.kit.tabletop.storage import Storage

_TOO_SOON = N_("In a simultaneous choice, apply only carries out one seat's move. End the turn or the game in reveal.")


def all_choose_now(game: Game) -> OfState[bool]:
    always = game.simultaneous is True
    return game.simultaneous if callable(game.simultaneous) else kernel(lambda state: always)


def applied_together(game: Game, apply: OfSeat[None]) -> OfSeat[None]:
    """Each choice counts as a turn, and together they take as long as the slowest."""
    is_in, reveal, is_together = game.hooks.is_in, game.reveal or kernel(lambda state: None), all_choose_now(game)

    @kernel
    def first_still_in(state: Storage) -> int:
        """If the first to choose has dropped out, the one who does so in his place."""
        seat = next_player(state, state.seat)
        for steps in range(state.players if is_together(state) else 0):
            if is_in(state, seat):
                return seat if steps else NOBODY
            seat = next_player(state, seat)
        return NOBODY

    @subroutine
    def apply_all(state: Storage) -> None:
        began, latest, turns = state.clock, state.clock, state.turns
        for step in range(state.players):
            seat = (state.kit_first_chooser + step) % state.players
            if has(state.kit_have_chosen, seat):
                state.seat, state.clock = seat, began
                apply(state, state.kit_choice[seat])
                latest = max(latest, state.clock)
                if state.turns != turns:
                    raise RuleError(_TOO_SOON)
        state.seat = beside(state, state.kit_first_chooser, not state.kit_order.is_reversed)
        state.kit_order.together, state.kit_order.ends_round = state.kit_have_chosen, True
        state.clock, state.kit_have_chosen, state.kit_is_choosing = latest, 0, False
        reveal(state)
        if state.turns == turns and state.ending == PLAYING:
            next_turn(state, first_still_in(state))

    @subroutine
    def choose_or_apply(state: Storage, move: int) -> None:
        if not state.kit_is_choosing:
            if not is_together(state):
                apply(state, move)
                return
            state.kit_is_choosing, state.kit_first_chooser = True, state.seat
        state.kit_choice[state.seat] = move
        state.kit_have_chosen |= only(state.seat)
        for step in range(1, state.players):
            seat = (state.seat + step) % state.players
            if is_in(state, seat) and not has(state.kit_have_chosen, seat):
                end_turn(state, False)
                state.seat = seat
                return
        apply_all(state)

    return choose_or_apply
