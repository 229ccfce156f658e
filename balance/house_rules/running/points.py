"""What a game's values, moments and offers do when rules are on."""

from collections.abc import Callable

from balance.errors import RuleError
from balance.house_rules.running.common import all_points
from balance.house_rules.running.functions import functions_called, note_target
from balance.house_rules.running.layout import ENTRIES_OF_A_POINT, MOST_QUEUED, RuledState
from balance.house_rules.running.machine import FUNCTIONS, run
from balance.i18n import N_
from balance.kit import house
from balance.kit.bits import only
from balance.kit.game import Game
from balance.kit.house import Moment, Offer, Value
from balance.kit.jit import kernel, override, seldom
from balance.kit.records import OfSeat
from balance.kit.state import NOBODY, has_rules
from balance.kit.state.turns import one_step

_TOO_MANY = N_("One move has more than the limit of {most} moments.")


@kernel
def enqueue(state: RuledState, head: int, seat: int, rival: int, detail: int) -> None:
    rules = state.house_rules
    if seldom(head != 0):
        if rules.queued == MOST_QUEUED:
            raise RuleError(_TOO_MANY, 0, MOST_QUEUED)
        queued = rules.queue[rules.queued]
        queued.head, queued.seat, queued.rival, queued.detail = head, seat, rival, detail
        rules.queued, rules.untaken = rules.queued + 1, rules.untaken | only(rules.queued)


def _bind_value(value: Value, at: int, is_in: OfSeat[bool], mark: str) -> None:
    number = float if value.fractional else int

    def from_entry(at: int) -> Callable[..., float]:
        def changed(state: RuledState, seat: int, usual: float, rival: int = NOBODY, detail: int = 0) -> float:
            entry = state.house_code.entries[at]
            if not seldom(entry != 0) or (seat != NOBODY and not is_in(state, seat)):
                return number(usual)
            return number(run(state, entry, seat, rival, detail, number(usual)))

        return changed

    def in_force(state: RuledState, seat: int) -> int:
        entry = state.house_code.entries[at + 2]
        return int(run(state, entry, seat, NOBODY, 0, 0)) if entry != 0 and is_in(state, seat) else 0

    override(value.in_force, mark, in_force)
    override(value.of, mark, from_entry(at))
    override(value.foreseen, mark, from_entry(at + 1))
    override(value.is_changed, mark, lambda state: seldom(state.house_code.entries[at] != 0))


def _bind_moment(moment: Moment, at: int, mark: str) -> None:
    may_prolong = moment.may_prolong

    def happens(state: RuledState, seat: int, rival: int = NOBODY, detail: int = 0) -> None:
        enqueue(state, state.house_code.entries[at], seat, rival, detail)
        if may_prolong and state.house_code.entries[at]:
            state.house_rules.end_is_open = True

    override(moment.happens, mark, happens)
    override(moment.has_rules, mark, lambda state: seldom(state.house_code.entries[at] != 0))


def _bind_offer(offer: Offer, at: int, is_in: OfSeat[bool], mark: str) -> None:
    def allows(state: RuledState, number: int, seat: int, rival: int) -> bool:
        entry = state.house_code.offers[state.house_code.entries[at] + 2 * number]
        return is_in(state, seat) and run(state, entry, seat, rival, 0, 0) != 0

    def take(state: RuledState, number: int, seat: int, rival: int) -> None:
        code = state.house_code
        enqueue(state, code.offers[code.entries[at] + 2 * number + 1], seat, rival, 0)

    override(offer.count, mark, lambda state: state.house_code.entries[at + 1])
    override(offer.allows, mark, allows)
    override(offer.take, mark, take)


def _wait(state: RuledState) -> bool:
    state.house_rules.waiting = True
    return True


def _seat_after(state: RuledState, seats: int, seat: int) -> int:
    return one_step(state, seat, state.kit_order.is_reversed, ~seats)


def _is_cancelled(state: RuledState) -> bool:
    was, state.house_rules.is_cancelled = state.house_rules.is_cancelled, False
    return was


def bind_points(game: Game, mark: str) -> None:
    """For the states that have this mark."""
    FUNCTIONS[mark] = list(functions_called(game).values())
    for number, point in enumerate(all_points(game)):
        at = ENTRIES_OF_A_POINT * number
        if isinstance(point, Value):
            _bind_value(point, at, game.hooks.is_in, mark)
        elif isinstance(point, Offer):
            _bind_offer(point, at, game.hooks.is_in, mark)
        elif isinstance(point, Moment):
            _bind_moment(point, at, mark)
    override(has_rules, mark, lambda state: True)
    override(house.waits_for_rules, mark, _wait)
    override(house.seat_after, mark, _seat_after)
    override(house.is_cancelled, mark, _is_cancelled)
    override(house.is_last_round, mark, lambda state: state.house_rules.is_last_round)
    override(house.is_ended_by_rule, mark, lambda state: state.house_rules.has_ended)
    override(house.kinds_meant, mark, lambda state: state.house_rules.kinds)
    override(house.aim_at, mark, lambda state, seat: note_target(state, seat))
