"""What rules add to the events of a game."""

from enum import IntEnum

from balance.house_rules.running.layout import RuledState
from balance.i18n import N_
from balance.kit.game import Event
from balance.kit.jit import kernel
from balance.kit.state import emit


class Told(IntEnum):
    """They follow the game's own."""

    ACTED = 0
    CHANGED = 1
    SKIPPED = 2
    PASSED = 3
    ACTED_FOR_ALL = 4
    TURNED = 5


TURN_PASSED = Event("turn_passed", "")  # rules may end several turns in one move, and begin the next
EVENTS = (
    Event("house_rule", N_("For player {seat}, the house rule {rule}"), ("rule",)),
    Event(
        "house_rule_set",
        N_("For player {seat}, the house rule {rule} ({before} → {after})"),
        ("rule", "before", "after"),
    ),
    Event("house_rule_skipped", N_("Player {seat} loses this turn.")),
    TURN_PASSED,
    Event("house_rule_for_all", N_("For the table, the house rule {rule}"), ("rule",)),
    Event("event_card", N_("The event card is {card}."), ("card",)),
)


@kernel
def tell(state: RuledState, told: int, seat: int, a: int = 0, b: int = 0, c: int = 0) -> None:
    emit(state, state.house_code.first_event + told, seat, a, b, c)
