"""Spares Numba's compiler the work that does nothing for a game, while one of ours is compiled. That halves the wait."""

import gc
import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from types import BuiltinFunctionType
from typing import Any

from numba import types
from numba.core import base, compiler_machinery, ir, ir_utils, lowering, postproc, targetconfig, transforms
from numba.core.datamodel import default_manager
from numba.core.errors import new_error_context  # type: ignore[attr-defined]

from balance.kit import jit

# For array expressions, parallel loops, `literally`, and inlining that is not left to LLVM.
IDLE_PASSES = {"nopython_rewrites", "dump_parfor_diagnostics", "find_literally", "inline_inlinables"}
BEFORE_PRUNING = "rewrite_semantic_constants"

Shortcut = Callable[..., Any]  # it is given the usual method, and then its arguments
SHORTCUTS: dict[tuple[type, str], Shortcut] = {}

_NO_VARIABLES = {ir.Loc, ir.Const, ir.Global, ir.FreeVar, ir.Arg, str, int, type(None), BuiltinFunctionType}
_PLAIN = (types.Number, types.Boolean, types.Array)
_signatures: dict[tuple[Any, ...], Any] = {}
_sizes: dict[str, int] = {}


def instead_of(owner: type, *names: str) -> Callable[[Shortcut], None]:
    return lambda shortcut: SHORTCUTS.update({(owner, name): shortcut for name in names})


@instead_of(compiler_machinery.PassManager, "_runPass")
def _run_pass(_usual: Any, manager: Any, _index: int, step: Any, state: Any) -> None:
    """Without timing it, or describing it to listeners."""
    if step.name() in IDLE_PASSES:
        return
    if step.name() == BEFORE_PRUNING:
        _settle_what_is_never_so(state.func_ir, state.args)
    step.analysis = manager._analysis
    with new_error_context("Pass {name}", name=step.name()):
        step.run_initialization(state)
        step.run_pass(state)
        step.run_finalizer(state)


def _named(function: Any, variable: Any) -> object:
    """What a variable is known to hold before any type is."""
    made = ir_utils.guard(ir_utils.get_definition, function, variable)
    if getattr(made, "op", "") == "getattr" and inspect.ismodule(module := _named(function, made.value)):
        return getattr(module, made.attr, None)
    return made.value if isinstance(made, ir.Global | ir.FreeVar) else made


def _settle_what_is_never_so(function: Any, arguments: Any) -> None:
    """Such as `has_rules(state)` in a build with no house rules. What depends on it is then not compiled at all."""
    for statement in (each for block in function.blocks.values() for each in block.find_insts(ir.Assign)):
        if getattr(call := statement.value, "op", "") == "call" and len(call.args) == 1:
            called, given = _named(function, call.func), _named(function, call.args[0])
            marks = getattr(arguments[given.index], "fields", None) if isinstance(given, ir.Arg) else None
            if marks and inspect.isfunction(called) and jit.version_for(called, marks) is jit.never:
                statement.value = ir.Const(False, statement.loc)
                definitions = function._definitions[statement.target.name]
                definitions[definitions.index(call)] = statement.value


@instead_of(postproc.PostProcessor, "run")
def _post_process(usual: Any, processor: Any, emit_dels: bool = False, extend_lifetimes: bool = False) -> None:
    """Which variables are live is worked out when it is read, and not after each pass."""
    function = processor.func_ir
    if emit_dels or function.is_generator:
        usual(processor, emit_dels, extend_lifetimes)
    else:
        function.blocks = transforms.canonicalize_cfg(function.blocks)
        function.variable_lifetime, function.generator_info = postproc.VariableLifetime(function.blocks), None


@instead_of(ir.Inst, "_rec_list_vars")
def _variables_in(usual: Any, statement: Any, value: Any) -> Any:
    """Without a call for each name and place that a statement holds."""
    if type(value) is not dict:
        return usual(statement, value)
    found = []
    for each in value.values():
        if type(each) is ir.Var:
            found.append(each)
        elif type(each) not in _NO_VARIABLES:
            found += usual(statement, each)
    return found


@instead_of(types.Record, "__repr__")
def _in_short(_usual: Any, _record: Any) -> str:
    """A state's is pages long, and is written out for each call that might fail."""
    return "Record"


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {name: option.default for name, option in kind.options.items()}


@instead_of(targetconfig.TargetConfig, "values")
def _options(_usual: Any, flags: Any) -> Any:
    return _defaults(flags.__class__) | flags._values


@instead_of(types.functions.BaseFunction, "get_call_type")
def _looked_up_once(usual: Any, function: Any, context: Any, args: Any, named: Any) -> Any:
    """For `a + b`, Numba would try some dozens of meanings each time."""
    is_operator = getattr(function.typing_key, "__module__", "") == "_operator" or function.typing_key in (bool, range)
    if named or not is_operator or not all(isinstance(each, _PLAIN) for each in args):
        return usual(function, context, args, named)
    if (key := (function, *args)) not in _signatures:
        _signatures[key] = usual(function, context, args, named)
    return _signatures[key]


@instead_of(base.BaseContext, "get_abi_sizeof")
def _size(usual: Any, context: Any, kind: Any) -> int:
    if (text := str(kind)) not in _sizes:
        _sizes[text] = usual(context, kind)
    return _sizes[text]


@cache
def _owns_memory(kind: Any) -> bool:
    """A state's arrays are only windows on it."""
    return not isinstance(kind, types.NestedArray) and default_manager[kind].contains_nrt_meminfo()


@instead_of(lowering.Lower, "incref", "decref")
def _count_reference(usual: Any, lower: Any, kind: Any, value: Any) -> None:
    if _owns_memory(kind):
        usual(lower, kind, value)


@instead_of(lowering.Lower, "delvar")
def _delete(usual: Any, lower: Any, name: str) -> None:
    if _owns_memory(lower.typeof(name)):
        usual(lower, name)


def _as_method(shortcut: Shortcut, usual: Any) -> Any:
    return lambda *given, **named: shortcut(usual, *given, **named)


def _collect_again() -> None:
    if not gc.get_freeze_count():  # this makes them all old at once, without a walk
        gc.freeze()
        gc.unfreeze()
    gc.enable()


@contextmanager
def shortcuts() -> Iterator[None]:
    """Numba compiles one function at a time, so nobody else's code is compiled in this way."""
    with ExitStack() as undo:
        for (owner, name), shortcut in SHORTCUTS.items():
            undo.callback(setattr, owner, name, usual := getattr(owner, name))
            setattr(owner, name, _as_method(shortcut, usual))
        if gc.isenabled():
            gc.disable()  # the compiler makes millions of objects, and the collector would walk them again and again
            undo.callback(_collect_again)
        yield
