"""The passes that compile one function: Numba's own, without the work that does nothing for a game."""

import inspect
from functools import cache
from typing import Any

from numba import types
from numba.core import compiler, compiler_machinery, ir, ir_utils, lowering, typed_passes, untyped_passes
from numba.core.datamodel import default_manager

from balance.kit import jit

# For array expressions, parallel loops, `literally`, and inlining that is not left to LLVM.
_IDLE = (
    typed_passes.NopythonRewrites,
    typed_passes.DumpParforDiagnostics,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.InlineInlinables,
)


def _named(function: Any, variable: Any) -> object:
    """What a variable is known to hold before any type is."""
    made = ir_utils.guard(ir_utils.get_definition, function, variable)
    if getattr(made, "op", "") == "getattr" and inspect.ismodule(module := _named(function, made.value)):
        return getattr(module, made.attr, None)
    return made.value if isinstance(made, ir.Global | ir.FreeVar) else made


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _NeverSo(compiler_machinery.FunctionPass):  # type: ignore[misc]
    """Such as `has_rules(state)` in a build with no house rules. What depends on it is then not compiled at all."""

    _name = "never_so"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        function = state.func_ir
        for statement in (each for block in function.blocks.values() for each in block.find_insts(ir.Assign)):
            if getattr(call := statement.value, "op", "") == "call" and len(call.args) == 1:
                called, given = _named(function, call.func), _named(function, call.args[0])
                marks = getattr(state.args[given.index], "fields", None) if isinstance(given, ir.Arg) else None
                if marks and inspect.isfunction(called) and jit.version_for(called, marks) is jit.never:
                    statement.value = ir.Const(False, statement.loc)
                    definitions = function._definitions[statement.target.name]
                    definitions[definitions.index(call)] = statement.value
        return True


@cache
def _owns_memory(kind: Any) -> bool:
    """A state's arrays are only windows on it."""
    return not isinstance(kind, types.NestedArray) and default_manager[kind].contains_nrt_meminfo()


class Lower(lowering.Lower):  # type: ignore[misc]
    """It counts no references to what owns no memory."""

    def incref(self, kind: Any, value: Any) -> None:
        if _owns_memory(kind):
            super().incref(kind, value)

    def decref(self, kind: Any, value: Any) -> None:
        if _owns_memory(kind):
            super().decref(kind, value)

    def delvar(self, name: str) -> None:
        if _owns_memory(self.typeof(name)):
            super().delvar(name)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name, lowering_class = "lean_lowering", Lower


def pipeline_for(state: Any, lowering_pass: type = _Lowering) -> Any:
    """It has yet to be finalized."""
    pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(state)
    pipeline.passes = [
        (lowering_pass if each is typed_passes.NativeLowering else each, text)
        for each, text in pipeline.passes
        if each not in _IDLE
    ]
    pipeline.add_pass_after(_NeverSo, untyped_passes.InlineClosureLikes)
    return pipeline
