"""Makes machine code of a program of rules, with LLVM alone, so that an edit to a rule never waits for Numba."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding

from balance.house_rules.running.instructions import ARGUMENTS, FIELDS, HAIR, Instructions, Line, Op

_ARITHMETIC: dict[int, str] = {Op.ADD: "fadd", Op.SUBTRACT: "fsub", Op.MULTIPLY: "fmul", Op.DIVIDE: "fdiv"}
_JUMPS: dict[int, str] = {Op.JUMP_IF_EQUAL: "oeq", Op.JUMP_IF_LESS: "olt", Op.JUMP_UNLESS_EQUAL: "une"}
_TYPES = {"int64": "i64", "uint8": "i8", "float64": "double"}
MOST_TAKEN = 4  # numbers, by each of the game's functions

# It is called as Numba calls its own functions, so that a fault in one of the game's passes through.
_FRAME = """
declare double @llvm.floor.f64(double)
declare double @llvm.fabs.f64(double)
declare i64 @llvm.cttz.i64(i64, i1)
declare i64 @llvm.umin.i64(i64, i64)
define i32 @run(ptr %result, ptr %fault, ptr %state, i64 %first, double %a0, double %a1, double %a2, double %a3) nounwind {{
  %entry = alloca i64
  %status = alloca i32
  %given = alloca double
  store i64 %first, ptr %entry
{body}
failed:
  %failure = load i32, ptr %status
  ret i32 %failure
}}
"""

_making = threading.Lock()


class Field(NamedTuple):
    offset: int
    kind: str
    length: int


def _field(layout: Any, *path: str) -> Field:
    offset = 0
    for name in path:
        layout, offset = layout.fields[name][0], offset + layout.fields[name][1]
    return Field(offset, layout.base.name, int(np.prod(layout.shape)))


class _Emitter:
    def __init__(self, instructions: Instructions, fields: dict[str, Field]) -> None:
        self.instructions, self.fields = instructions, fields
        self.text: list[str] = []

    def value(self, instruction: str) -> str:
        self.text.append(f"%v{len(self.text)} = {instruction}")
        return f"%v{len(self.text) - 1}"

    def read(self, register: int) -> str:
        if register < 0:
            return _double(self.instructions.constants[register])
        return self.value(f"load double, ptr %r{register}")

    def whole(self, number: str) -> str:
        return self.value(f"freeze i64 {self.value(f'fptosi double {number} to i64')}")

    def place(self, name: str, row: str = "", first: int = 0, length: int = 0) -> str:
        field = self.fields[name]
        table = self.value(f"getelementptr i8, ptr %state, i64 {field.offset + 8 * first}")
        if not row:
            return table
        row = self.value(f"call i64 @llvm.umin.i64(i64 {self.whole(row)}, i64 {(length or field.length) - 1})")
        return self.value(f"getelementptr {_TYPES[field.kind]}, ptr {table}, i64 {row}")

    def either(self, test: str, then: str, otherwise: str) -> str:
        return self.value(f"select i1 {self.value(f'fcmp {test}')}, double {then}, double {otherwise}")

    def worked_out(self, line: Line, a: str = "", b: str = "", c: str = "") -> str:
        value, hair = self.value, _double(HAIR)
        match line.op:
            case Op.MOVE:
                return a
            case Op.MOD:
                times = value(f"call double @llvm.floor.f64(double {value(f'fdiv double {a}, {b}')})")
                return value(f"fsub double {a}, {value(f'fmul double {b}, {times}')}")
            case Op.MIN | Op.MAX:
                return self.either(f"{'olt' if line.op == Op.MIN else 'ogt'} double {b}, {a}", b, a)
            case Op.EQUAL:
                gap = value(f"call double @llvm.fabs.f64(double {value(f'fsub double {a}, {b}')})")
                return self.either(f"olt double {gap}, {hair}", "1.0", "0.0")
            case Op.LESS:
                return self.either(f"olt double {a}, {value(f'fsub double {b}, {hair}')}", "1.0", "0.0")
            case Op.WHOLE:
                raised = value(f"fadd double {self.either(f'olt double {c}, {a}', c, a)}, {hair}")
                return self.either(f"ogt double {a}, {b}", value(f"call double @llvm.floor.f64(double {raised})"), b)
            case Op.HAS:
                shifted = value(f"lshr i64 {self.whole(a)}, {value(f'and i64 {self.whole(b)}, 63')}")
                return value(f"sitofp i64 {value(f'and i64 {shifted}, 1')} to double")
            case Op.NEXT:
                later = value(f"and i64 {self.whole(a)}, {value(f'shl i64 -1, {self.whole(b)}')}")
                return value(f"sitofp i64 {value(f'call i64 @llvm.cttz.i64(i64 {later}, i1 false)')} to double")
            case Op.LOAD | Op.LOOK_UP:
                table = "memory" if line.op == Op.LOAD else "data"
                return value(f"load double, ptr {self.place(table, a, line.number, line.length)}")
            case Op.READ:
                kind = _TYPES[self.fields[name := FIELDS[line.number]].kind]
                held = value(f"load {kind}, ptr {self.place(name, a)}")
                return (
                    held if kind == "double" else value(f"{'ui' if kind == 'i8' else 'si'}tofp {kind} {held} to double")
                )
        return value(f"{_ARITHMETIC[line.op]} double {a}, {b}")

    def call(self, line: Line, given: list[str]) -> str:
        numbers = "".join(f", i64 {each}" for each in [*map(self.whole, given), *["undef"] * MOST_TAKEN][:MOST_TAKEN])
        function = self.value(f"load ptr, ptr {self.value(f'getelementptr ptr, ptr %functions, i64 {line.number}')}")
        status = self.value(f"call i32 {function}(ptr %given, ptr %fault, ptr %state{numbers})")
        is_sound, onward = self.value(f"icmp eq i32 {status}, 0"), f"c{len(self.text)}"
        self.text += [
            f"store i32 {status}, ptr %status",
            f"br i1 {is_sound}, label %{onward}, label %failed",
            f"{onward}:",
        ]
        return self.value("load double, ptr %given")

    def line(self, line: Line, place: int) -> Iterator[str]:
        given = [self.read(register) for register in line.reads]
        if line.op == Op.STORE:
            yield f"store double {given[1]}, ptr {self.place('memory', given[0], line.number, line.length)}"
        elif line.op == Op.JUMP:
            yield f"br label %l{line.number}"
        elif test := _JUMPS.get(line.op):
            holds = self.value(f"fcmp {test} double {given[0]}, {given[1]}")
            yield f"br i1 {holds}, label %l{line.number}, label %l{place + 1}"
        elif line.op == Op.GO_TO_ENTRY:
            yield f"store i64 {self.whole(given[0])}, ptr %entry\nbr label %enter"
        elif line.op == Op.STOP:
            yield f"store double {given[0]}, ptr %result\nret i32 0"
        else:
            found = self.call(line, given) if line.op == Op.CALL else self.worked_out(line, *given)
            yield f"store double {found}, ptr %r{line.to}"

    def module(self) -> str:
        lines, starts, _constants, registers = self.instructions
        self.text += [f"%r{register} = alloca double" for register in range(registers)]
        self.text += [f"store double %a{register}, ptr %r{register}" for register in ARGUMENTS]
        self.text += [f"%functions = load ptr, ptr {self.place('calls')}", "br label %enter", "enter:"]
        cases = " ".join(f"i64 {entry}, label %l{place}" for entry, place in enumerate(starts, start=1))
        self.text.append(f"switch i64 {self.value('load i64, ptr %entry')}, label %l{len(lines)} [{cases}]")
        targets = {*starts, *(line.number for line in lines if Op.JUMP <= line.op <= Op.JUMP_UNLESS_EQUAL), len(lines)}
        has_ended = True
        for place, line in enumerate([*lines, Line(Op.STOP, 0, (0,))]):
            if has_ended or place in targets:
                self.text += [*([] if has_ended else [f"br label %l{place}"]), f"l{place}:"]
            if line.op != Op.NOTE:
                self.text += [*self.line(line, place)]
            has_ended = line.op >= Op.JUMP
        return _FRAME.format(body="\n".join(self.text))


def _double(number: float) -> str:
    return f"0x{np.float64(number).view(np.uint64):016X}"


@cache
def _engine(instructions: Instructions, fields: tuple[tuple[str, Field], ...]) -> Any:
    """It is kept for good, since states hold the address of its code."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_default_triple().create_target_machine(
        binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten(), opt=1, jit=True
    )
    module = binding.parse_assembly(_Emitter(instructions, dict(fields)).module(), binding.create_context())
    passes = binding.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=1)))
    engine = binding.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine


def machine_code(instructions: Instructions, layout: np.dtype[np.void]) -> int:
    """Its address, for states of this layout."""
    fields = {name: _field(layout, name) for name in FIELDS if name in (layout.names or ())}
    fields |= {name: _field(layout, "house_rules", name) for name in ("memory", "calls")}
    fields["data"] = _field(layout, "house_code", "tables")
    with _making:
        return int(_engine(instructions, tuple(fields.items())).get_function_address("run"))
