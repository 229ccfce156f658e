"""The small machine that works out formulas."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from balance.errors import HouseRuleError
from balance.house_rules.running.layout import WIDTH, Fault, Op, RuledState
from balance.house_rules.running.watching import show
from balance.kit.jit import kernel, subroutine
from balance.kit.state import emit
from balance.kit.streams import STEP, below, mix

HAIR = 1e-9  # so that 0.1 * 3 is 0.3, as in a spreadsheet
ACTED, CHANGED, SKIPPED, PASSED = range(4)  # events, after the game's own
_RESOLUTION = 1 << 52

T = TypeVar("T")
Numbered = Callable[[RuledState, int, int, int, int], T]  # a state, which function, and its three arguments
Machine = Callable[[RuledState, int, int], int]


def by_number(functions: Sequence[Callable[..., T]], first: int = 0) -> Numbered[T]:
    """Tests on the number, since a function passed as an argument defeats the disk cache."""
    if len(functions) == 1:
        only = functions[0]
        return kernel(lambda state, number, a, b, c: only(state, a, b, c))
    half = len(functions) // 2
    middle, lower, upper = first + half, by_number(functions[:half], first), by_number(functions[half:], first + half)
    return kernel(
        lambda state, number, a, b, c: (
            lower(state, number, a, b, c) if number < middle else upper(state, number, a, b, c)
        )
    )


@kernel
def luck_below(state: RuledState, limit: int) -> int:
    state.house_rule_stream += STEP
    return below(state.house_rule_stream, limit)


def machine(fact: Numbered[float]) -> Machine:
    @subroutine
    def run(state: RuledState, place: int, detail: int) -> int:
        """Give the place of the instruction at which it stops."""
        code, memory = state.house_code.instructions, state.house_rules.memory
        while True:
            op = code[place]
            if op >= Op.END:
                return place
            to, a, b, c = code[place + 1], code[place + 2], code[place + 3], code[place + 4]
            place += WIDTH
            if op == Op.MOVE:
                memory[to] = memory[a]
            elif op == Op.ADD:
                memory[to] = memory[a] + memory[b]
            elif op == Op.SUBTRACT:
                memory[to] = memory[a] - memory[b]
            elif op == Op.MULTIPLY:
                memory[to] = memory[a] * memory[b]
            elif op == Op.DIVIDE or op == Op.MOD:
                if memory[b] == 0:
                    raise HouseRuleError(Fault.ZERO, int(c))
                memory[to] = memory[a] / memory[b] if op == Op.DIVIDE else memory[a] % memory[b]
            elif op == Op.MIN:
                memory[to] = min(memory[a], memory[b])
            elif op == Op.MAX:
                memory[to] = max(memory[a], memory[b])
            elif op == Op.EQUAL:
                memory[to] = 1.0 if abs(memory[a] - memory[b]) < HAIR else 0.0
            elif op == Op.LESS:
                memory[to] = 1.0 if memory[a] < memory[b] - HAIR else 0.0
            elif op == Op.WHOLE:
                memory[to] = float(math.floor(min(memory[a], memory[c]) + HAIR)) if memory[a] > memory[b] else memory[b]
            elif op == Op.POWER_OF_TEN:
                memory[to] = 10.0 ** memory[a]
            elif op == Op.LOAD:
                memory[to] = memory[a + int(memory[b])]
            elif op == Op.STORE:
                memory[to + int(memory[b])] = memory[a]
            elif op == Op.JUMP_IF_EQUAL:
                place = to if memory[a] == memory[b] else place
            elif op == Op.JUMP_IF_LESS:
                place = to if memory[a] < memory[b] else place
            elif op == Op.JUMP_UNLESS_EQUAL:
                place = to if memory[a] != memory[b] else place
            elif op == Op.FACT:
                memory[to] = fact(state, c, int(memory[a]), detail, int(memory[b]))
            elif op == Op.LUCK:
                steady = below(mix(mix(state.house_rules.turn_luck, b), int(memory[a])), _RESOLUTION)
                memory[to] = (steady if b else luck_below(state, _RESOLUTION)) / _RESOLUTION
            elif op == Op.ACT:
                memory[to] += 1
                show(state, place - WIDTH, detail)
                event = state.house_code.first_event + (ACTED if b == c else CHANGED)
                emit(state, event, max(0, int(memory[a])), int(to), int(memory[b]), int(memory[c]))
            else:
                raise HouseRuleError(int(a), int(c))

    return run
