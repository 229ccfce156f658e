"""From the lines as they were written to instructions: each label gets its place, and registers are kept on the stack."""

from collections.abc import Sequence

from balance.house_rules.assembly import UNUSED, Assembly, Away, Label, Table, Written
from balance.house_rules.running.instructions import Instructions, Line, Op
from balance.house_rules.running.layout import STACK, STACK_ROOM, STACKED, Fault

THE_STACK, STACK_HEIGHT = Table(STACK, STACK_ROOM), Table(STACKED)


def leave(code: Assembly) -> None:
    """Back to where this code was entered from."""
    code.put(Op.GO_TO_ENTRY, UNUSED, code.load(THE_STACK, code.plus(code.load(STACK_HEIGHT), -1)))


def raise_stack(code: Assembly, cells: int, fail: int, blamed: int) -> int:
    """Give its height before. `fail` is the number of that function."""
    height = code.load(STACK_HEIGHT)
    code.store(STACK_HEIGHT, raised := code.plus(height, cells))
    with code.section() as has_room:
        code.jump_on(Op.JUMP_IF_LESS, raised, code.constant(STACK_ROOM), has_room)
        code.put(Op.CALL, UNUSED, code.constant(Fault.ENDLESS), code.constant(blamed), number=fail)
    return height


def _needed_after(lines: Sequence[Written | Away | Label]) -> list[int]:
    """For each line, the set of registers that some later line may read before it is written again."""
    after, at_label, has_grown = [0] * len(lines), dict[object, int](), True
    while has_grown:
        needed, has_grown = 0, False
        for place in reversed(range(len(lines))):
            if isinstance(line := lines[place], Label):
                has_grown |= needed != at_label.get(line, 0)
                at_label[line] = needed
                continue
            after[place] = needed
            if isinstance(line, Away):
                line = line.line
            elif line.op >= Op.JUMP:
                goes_on = Op.JUMP < line.op <= Op.JUMP_UNLESS_EQUAL
                needed = at_label.get(line.number, 0) | (needed if goes_on else 0)
            needed &= ~(1 << line.to)
            for register in line.reads:
                needed |= 1 << register if register >= 0 else 0
    return after


def _go_away(code: Assembly, away: Away, needed: int, fail: int) -> None:
    kept = [register for register in range(UNUSED + 1, needed.bit_length()) if needed >> register & 1]
    saved = [*kept, *([code.constant(away.back)] if away.line.op == Op.GO_TO_ENTRY else [])]
    if saved:
        height = raise_stack(code, len(saved), fail, away.blamed)
        for offset, register in enumerate(saved):
            code.store(Table(STACK + offset, STACK_ROOM - offset), register, height)
    code.lines += [away.line, code.entries[away.back - 1]]
    if saved:
        code.store(STACK_HEIGHT, height := code.plus(code.load(STACK_HEIGHT), -len(saved)))
        for offset, register in enumerate(kept):
            code.put(Op.LOAD, register, height, number=STACK + offset, length=STACK_ROOM - offset)


def finished(code: Assembly, fail: int) -> Instructions:
    written, code.lines = code.lines, []
    needed = _needed_after(written) if any(isinstance(line, Away) for line in written) else [0] * len(written)
    for line, registers in zip(written, needed, strict=True):
        if isinstance(line, Away):
            _go_away(code, line, registers, fail)
        else:
            code.lines.append(line)
    places, kept = dict[object, int](), list[Written]()
    for line in code.lines:
        if isinstance(line, Written):
            kept.append(line)
        else:
            places[line] = len(kept)
    lines = tuple(
        Line(int(op), to, reads, places[number] if isinstance(number, Label) else number, length)
        for op, to, reads, number, length in kept
    )
    return Instructions(
        lines, tuple(places[entry] for entry in code.entries), tuple(code.constants)[::-1], code.registers
    )
