"""A game that sets `seat` itself, and not by `next_turn`. Its choice is kept; where a rule needs more, the run stops."""

from collections.abc import Sequence
from contextlib import suppress

from balance.errors import RuleError
from balance.house_rules.running.layout import RuledState
from balance.i18n import N_
from balance.kit.bits import only
from balance.kit.jit import kernel, only_in_python, subroutine
from balance.kit.state import MAX_PLAYERS, NOBODY, State, reverse_order
from balance.kit.state.turns import one_step

_NO_ORDER = N_(
    "A house rule needs the order of play, but this game sets the seat itself, and not always one place on. Pass the turn with next_turn(t), or next_turn(t, seat) to choose who is next, and give the order with reverse_order(t) or set_order(t, seats)."
)
_BEGUN = N_(
    "A house rule gave the turn to another player, after this game had begun it for player {seat}. Move what starts a turn into a function of its own, and give it as Game(begin_turn=...)."
)


@kernel
def rely_on_order(state: RuledState) -> None:
    state.house_rules.order_was_needed = True
    if state.house_rules.order_is_unknown:
        raise RuleError(_NO_ORDER)


@subroutine
def choice_made(state: RuledState, out: int) -> int:
    """The seat that the game chose, or nobody if that is one step on, the way that it has always gone."""
    rules, mover, chosen = state.house_rules, state.house_rules.mover, state.house_rules.follower
    passed_over = out & ~only(chosen)
    forwards, backwards = one_step(state, mover, False, passed_over), one_step(state, mover, True, passed_over)
    if chosen == mover or rules.order_is_unknown:
        return chosen
    if rules.direction == 0 and forwards != backwards:
        rules.direction = -1 if chosen == backwards and not rules.order_was_needed else 1
        if rules.direction < 0:
            reverse_order(state)
    if chosen == (backwards if rules.direction < 0 else forwards):
        return NOBODY
    rules.order_is_unknown = True
    if rules.order_was_needed:
        raise RuleError(_NO_ORDER)
    return chosen


def _of_seat(value: object, seat: int, players: int) -> object:
    with suppress(TypeError, LookupError):
        if not isinstance(value, str) and len(value) in (players, MAX_PLAYERS):  # type: ignore[arg-type]
            own = value[seat]  # type: ignore[index]
            return [*own] if isinstance(own, Sequence) or hasattr(own, "length") else getattr(own, "__dict__", own)
    return None


def belongings(state: State, seat: int) -> int:
    """A digest of his part of all that the game keeps for each seat."""
    names = {*vars(state), *getattr(state, "kit_parts", ())}
    own = (getattr(state, name) for name in sorted(names) if not name.startswith(("kit_", "house_")))
    return hash(repr([_of_seat(value, seat, state.players) for value in own]))


@only_in_python
def note_belongings(state: RuledState, is_between_rounds: bool) -> None:
    is_by_the_game = state.house_rules.stage and not state.house_rules.is_acting
    if state.house_code.changes_order and (is_by_the_game or is_between_rounds):
        state.house_rules.belongings[: state.players] = [belongings(state, seat) for seat in range(state.players)]


@only_in_python
def note_turns_begun(state: RuledState) -> None:
    """Whose things the game has touched since it ended the turn."""
    if state.house_code.changes_order:
        before = state.house_rules.belongings
        state.house_rules.begun = sum(only(at) for at in range(state.players) if belongings(state, at) != before[at])


@kernel
def check_not_begun(state: RuledState) -> None:
    rules = state.house_rules
    if rules.begun and rules.begun & only(rules.follower) and not rules.begun & only(state.seat):
        raise RuleError(_BEGUN, 0, rules.follower + 1)
