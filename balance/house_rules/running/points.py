"""What a game's values, moments and offers do when rules are on."""

from collections.abc import Callable
from typing import NamedTuple

from balance.errors import RuleError
from balance.house_rules.running.common import as_called, facts_of, points_of
from balance.house_rules.running.layout import (
    INNER_FRAME,
    MOST_QUEUED,
    NUMBER,
    RIVAL,
    VALUE_FRAME,
    WIDTH,
    Op,
    RuledState,
)
from balance.house_rules.running.machine import Machine, by_number, machine
from balance.i18n import N_
from balance.kit import house
from balance.kit.bits import only
from balance.kit.game import Game
from balance.kit.house import Moment, Offer, Value
from balance.kit.jit import kernel, override, subroutine
from balance.kit.state import NOBODY, has_rules
from balance.kit.state.turns import one_step

_TOO_MANY = N_("One move has more than the limit of {most} moments.")
Worker = Callable[[RuledState, int, int, int, int, int], int]


@kernel
def enqueue(state: RuledState, entry: int, seat: int, rival: int, detail: int) -> None:
    rules = state.house_rules
    if entry:
        if rules.queued == MOST_QUEUED:
            raise RuleError(_TOO_MANY, 0, MOST_QUEUED)
        queued = rules.queue[rules.queued]
        queued.entry, queued.seat, queued.rival, queued.detail = entry, seat, rival, detail
        rules.queued, rules.untaken = rules.queued + 1, rules.untaken | only(rules.queued)


class Machines(NamedTuple):
    inner: Machine  # it cannot read the facts that are worked out from values, which would be a circle
    outer: Machine


def _machines(game: Game) -> Machines:
    facts, unknown = facts_of(game), kernel(lambda state, seat, detail, argument: 0.0)
    inner = machine(by_number([unknown if fact.reads_values else as_called(fact) for fact in facts]))
    if not (deep := [as_called(fact) for fact in facts if fact.reads_values]):
        return Machines(inner, inner)
    deep_fact = by_number(deep)

    @subroutine
    def outer(state: RuledState, place: int, detail: int) -> int:
        code, memory = state.house_code.instructions, state.house_rules.memory
        place = inner(state, place, detail)
        while code[place] == Op.DEEP_FACT:
            seat, argument = int(memory[code[place + 2]]), int(memory[code[place + 3]])
            memory[code[place + 1]] = deep_fact(state, code[place + 4], seat, detail, argument)
            place = inner(state, place + WIDTH, detail)
        return place

    return Machines(inner, outer)


def _worker(run: Machine, frame: int, is_in: Callable[[RuledState, int], bool]) -> Worker:
    @kernel
    def work_out(state: RuledState, entry: int, seat: int, usual: int, rival: int, detail: int) -> int:
        if entry == 0 or (seat != NOBODY and not is_in(state, seat)):
            return usual
        memory = state.house_rules.memory
        memory[frame], memory[frame + RIVAL], memory[frame + NUMBER] = seat, rival, usual
        run(state, entry, detail)
        return int(memory[frame + NUMBER])

    return work_out


def _bind_value(value: Value, at: int, work_out: Worker, mark: str) -> None:
    def from_entry(entry: int) -> Callable[..., int]:
        def changed(state: RuledState, seat: int, usual: int, rival: int = NOBODY, detail: int = 0) -> int:
            return work_out(state, state.house_code.entries[entry], seat, int(usual), rival, detail)

        return changed

    override(value.of, mark, from_entry(at))
    override(value.foreseen, mark, from_entry(at + 1))
    override(value.is_changed, mark, lambda state: state.house_code.entries[at] != 0)


def _bind_moment(moment: Moment, at: int, mark: str) -> None:
    def happens(state: RuledState, seat: int, rival: int = NOBODY, detail: int = 0) -> None:
        enqueue(state, state.house_code.entries[at], seat, rival, detail)

    override(moment.happens, mark, happens)


def _bind_offer(offer: Offer, at: int, work_out: Worker, mark: str) -> None:
    def allows(state: RuledState, number: int, seat: int, rival: int) -> bool:
        code = state.house_code
        return work_out(state, code.offers[code.entries[at] + 2 * number], seat, 0, rival, 0) != 0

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


def bind_points(game: Game, mark: str) -> Machine:
    """For the states that have this mark. Give the machine that runs the moments."""
    machines, is_in = _machines(game), game.hooks.is_in
    inner, outer = _worker(machines.inner, INNER_FRAME, is_in), _worker(machines.outer, VALUE_FRAME, is_in)
    for number, point in enumerate(points_of(game)):
        if isinstance(point, Value):
            _bind_value(point, 2 * number, inner if point.inner else outer, mark)
        elif isinstance(point, Offer):
            _bind_offer(point, 2 * number, inner if point.inner else outer, mark)
        elif isinstance(point, Moment):
            _bind_moment(point, 2 * number, mark)
    override(has_rules, mark, lambda state: True)
    override(house.waits_for_rules, mark, _wait)
    override(house.seat_after, mark, _seat_after)
    return machines.outer
