"""The events of a traced game."""

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.jit import aside, kernel
from balance.kit.records import is_guarded
from balance.kit.state.table import EVENT_WIDTH, MAX_EVENTS, NOBODY, State

_NO_EVENT = N_("emit needs an event's number, a seat from 0, and only whole numbers, of at most two billion.")


@kernel
def emit(state: State, event: int, seat: int, a: int = 0, b: int = 0, c: int = 0) -> None:
    """Log an event, if this game is being traced."""
    if state.traced:
        _log(state, event, seat, a, b, c)


@kernel
def _fits(number: int) -> bool:
    return number == int(number) and -(1 << 31) <= number < 1 << 31


@aside
def _log(state: State, event: int, seat: int, a: int, b: int, c: int) -> None:
    is_event = event >= 0 and NOBODY <= seat < state.players and _fits(a) and _fits(b) and _fits(c)
    if is_guarded(state) and not is_event:
        raise RuleError(_NO_EVENT)
    # The last place is overwritten rather than overrun; a replay refuses a full log.
    at = EVENT_WIDTH * min(state.logged, MAX_EVENTS - 1)
    state.log[at], state.log[at + 1] = event, seat
    state.log[at + 2], state.log[at + 3], state.log[at + 4] = a, b, c
    state.logged = min(state.logged + 1, MAX_EVENTS)


@kernel
def logged_event(state: State, index: int) -> tuple[int, int, int, int, int]:
    at = EVENT_WIDTH * index
    return state.log[at], state.log[at + 1], state.log[at + 2], state.log[at + 3], state.log[at + 4]
