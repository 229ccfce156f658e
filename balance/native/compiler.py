"""Compiles a game. It and native_*.py lean on Numba's internals: tests/native/test_compiler.py says which a release has broken."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding, ir
from numba import int64, types
from numba.core import cgutils, codegen, compiler, targetconfig
from numba.core.runtime import rtsys
from numba.core.typing import templates
from numba.extending import intrinsic, overload

from balance.kit import bits, jit, records, streams, text_codes
from balance.kit.text_codes import FIRST_CODE
from balance.native.cache import is_whole, kept_whole
from balance.native.exact import BUILTINS, exact_pipeline
from balance.native.shortcuts import instead_of, shortcuts
from balance.native.views import register_views

F = TypeVar("F", bound=Callable[..., object])
_EXACT = "__exact__"  # among the globals of a function that must give just what Python gives


class _Part(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A helper's code, left as it is. Numba would optimise it and make machine code of it, with all that it calls."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def add_llvm_module(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def own_code(self) -> Any:
        return super()._get_module_for_linking()

    def _get_module_for_linking(self) -> Any:
        """For a function of Numba's own, such as `list`, which is made into machine code with all that it calls."""
        module = self.own_code().clone()
        _link_callees(self, module)
        return module


def _link_callees(caller: Any, module: Any) -> None:
    callees_first: dict[Any, None] = {}

    def visit(library: Any) -> None:
        for callee in library._linking_libraries if isinstance(library, _Part | _Whole) else ():
            if callee not in callees_first:
                visit(callee)
                callees_first[callee] = None

    visit(caller)
    for library in reversed(callees_first):
        module.link_in(
            library.own_code() if isinstance(library, _Part) else library._get_module_for_linking(), preserve=True
        )


class _Aside(_Part):
    def add_ir_module(self, module: Any) -> None:
        own = next(function for function in module.functions if not function.is_declaration)
        own.attributes.add("noinline")
        own.attributes.add("cold")
        super().add_ir_module(module)


class _Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The entry point's code, with every part linked in and optimised once."""

    def finalize(self) -> None:
        own = {function.name for function in self._final_module.functions if not function.is_declaration}
        _link_callees(self, self._final_module)
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in own and function.name.startswith("_ZN"):
                function.linkage = "internal"  # or two games from the cache could call each other's
        self._linking_libraries: list[Any] = []
        self._untangle_loops()
        super().finalize()

    def _untangle_loops(self) -> None:
        """Numba tests twice whether a range goes on. Unless the two are joined first, LLVM may never count the loop."""
        passes = binding.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_jump_threading_pass()
        passes.run(self._final_module, self._codegen._pass_builder())


def _compiler(library: type) -> type:
    class Compiler(compiler.Compiler):  # type: ignore[misc]
        def __init__(self, *given: object) -> None:
            while library is _Whole and jit.unregistered:  # a build from the cache needs none of them
                _register(*jit.unregistered.pop())
            super().__init__(*given)

        def define_pipelines(self) -> Any:
            is_users = self.state.func_id.func.__globals__.get(_EXACT)
            return [exact_pipeline(self.state, _inner_function)] if is_users else super().define_pipelines()

        def compile_extra(self, function: FunctionType) -> object:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            if library is not _Whole:
                return super().compile_extra(function)
            self.state.library.enable_object_caching()
            with shortcuts():
                return super().compile_extra(function)

    return Compiler


_PART = {"pipeline_class": _compiler(_Part), "forceinline": False}  # or it is inherited from the caller
_HELPER = {**_PART, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_OPTIONS: dict[jit.Way, dict[str, object]] = {
    jit.Way.KERNEL: {**_HELPER, "forceinline": True},
    jit.Way.SUBROUTINE: {**_HELPER},
    jit.Way.ASIDE: {**_HELPER, "pipeline_class": _compiler(_Aside)},
    jit.Way.CHECKED: {**_HELPER, "boundscheck": True, "error_model": "python"},
}
_NUMBAS_OWN = {"pipeline_class": _PART["pipeline_class"], "no_cfunc_wrapper": True}
_numbas_own_as_parts: dict[type, dict[Any, Any]] = defaultdict(dict)  # kept from other users of Numba
_ANY_CALLER = compiler.Flags()
_ANY_CALLER.nrt = True


@instead_of(templates._OverloadFunctionTemplate, "_get_impl")
def _compiled_once(usual: Any, template: Any, args: Any, named: Any) -> Any:
    """Or a function is compiled again for each way of its callers, each width of a number and each default left out."""
    if "pipeline_class" not in template._jit_options:
        template._jit_options = template._jit_options | _NUMBAS_OWN
        template._impl_cache = _numbas_own_as_parts[type(template)]
        return usual(template, args, named)
    if not named and hasattr(function := type(template).key, "compiled_as"):  # a view's method is typed twice
        args = tuple(int64 if isinstance(each, types.Integer) and each.bitwidth < 64 else each for each in args)
        left_out, defaults = function.__code__.co_argcount - len(args), function.__defaults__ or ()
        if 0 < left_out <= len(defaults) and all(type(each) is int for each in defaults[-left_out:]):
            args += (int64,) * left_out
    with targetconfig.ConfigStack().enter(_ANY_CALLER):
        return usual(template, args, named)


def settings() -> str:
    """Those that change the machine code."""
    return f"{numba.__version__}-O{int(numba.config.OPT)}{'-checked' if numba.config.BOUNDSCHECK else ''}"


def _with_plain_numbers(function: Any) -> FunctionType:
    """An enum's members become ints, or each function that is given one would be compiled again for its type."""

    def plain(value: object) -> object:
        if isinstance(value, type) and issubclass(value, IntEnum):
            vars(numbers := ModuleType(value.__name__)).update(
                {name: int(each) for name, each in value.__members__.items()}
            )
            return numbers
        return int(value) if isinstance(value, IntEnum) else value

    function = vars(function).get("twin", function)
    names = {name: plain(value) for name, value in function.__globals__.items()}
    # The cache would import a user's module, which another process names otherwise.
    if not str(names.get("__name__")).startswith("balance.") or function in BUILTINS.values():
        names = BUILTINS | names | {"__name__": __name__, _EXACT: True}
    defaults = function.__defaults__ and tuple(map(plain, function.__defaults__))
    return FunctionType(function.__code__, names, function.__name__, defaults, function.__closure__)


def _overriding(function: Callable[..., object]) -> Callable[..., FunctionType]:
    def for_this_state(state: Any, *args: object, **kwargs: object) -> FunctionType:
        return _with_plain_numbers(jit.version_for(function, state.fields))

    return for_this_state


def _register(function: Callable[..., object], way: jit.Way) -> None:
    if way == jit.Way.OVERRIDABLE:
        overload(function, jit_options=_OPTIONS[jit.Way.KERNEL], strict=False)(_overriding(function))
        return
    compiled = _with_plain_numbers(function)
    overload(function, jit_options=_OPTIONS[way], strict=False)(lambda *args, **kwargs: compiled)


def _inner_function(function: FunctionType) -> FunctionType:
    _register(function, jit.Way.CHECKED)
    return function


def _enter(states: Any, traces: Any, seed: int, first: int, rows: Any) -> Any:
    return LOOP(states, traces, seed, first, rows)  # type: ignore[name-defined]  # noqa: F821


def entry_point(loop: F, name: str, cache: Path | None, has_views: bool = False) -> F:
    """Compile a loop for Python to call, with the GIL released.

    Numba cannot cache a closure over functions, so the loop is bound as a global of a function with its own name.
    """
    if has_views:
        register_views(_OPTIONS[jit.Way.KERNEL], _with_plain_numbers)
    function = FunctionType(_enter.__code__, {"LOOP": loop, "__name__": __name__}, name)
    function.__qualname__ = name
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache or "")
    try:
        compile_it = numba.njit(
            cache=cache is not None, nogil=True, pipeline_class=_compiler(_Whole), no_cfunc_wrapper=True
        )
        dispatcher = compile_it(function)
    finally:
        numba.config.CACHE_DIR = previous
    if cache:
        dispatcher._cache.load_overload = partial(_loaded, dispatcher._cache)
        dispatcher.compile = kept_whole(cache, name)(dispatcher.compile)
        dispatcher.is_whole = partial(is_whole, cache, name)
    return cast(F, dispatcher)


def is_ready(entry: Any) -> bool:
    """Compiled, or in the cache. Each installation has its own, and installing again empties it."""
    with suppress(OSError, AttributeError):  # there may be no cache
        return bool(entry.signatures or (entry.is_whole() and entry._cache._cache_file._load_index()))
    return False


def _loaded(cache: Any, signature: Any, target: Any) -> Any:
    """Numba would first import all that it can compile, which takes longer than a small run's games."""
    rtsys.initialize(target)
    with cache._guard_against_spurious_io_errors():
        return cache._load_overload(signature, target)


def _instruction(result: Any, generate: Callable[..., object], operands: Any = None) -> Any:
    """A function of two arguments, whose code `generate` writes."""
    return intrinsic(lambda typing, a, b: (result(*(operands or (a, b))), generate))


def _select(context: Any, builder: Any, signature: Any, args: Any) -> object:
    if "+bmi2" not in context.codegen().magic_tuple()[2]:
        return context.compile_internal(builder, bits.nth, signature, args)
    word = ir.IntType(64)
    deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), ir.FunctionType(word, [word, word]))
    return builder.cttz(builder.call(deposit, [builder.shl(word(1), args[1]), args[0]]), ir.IntType(1)(0))


def _multiply(context: Any, builder: Any, signature: Any, args: Any) -> object:
    wide, word = ir.IntType(128), ir.IntType(64)
    product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
    halves = [builder.trunc(builder.lshr(product, wide(64)), word), builder.trunc(product, word)]
    return context.make_tuple(builder, signature.return_type, halves)


def _copier(until: records.Lifetime) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> object:
        cgutils.raw_memcpy(builder, args[0], args[1], cgutils.intp_t(signature.args[1].offset(until.name)), 1)
        return context.get_dummy_value()

    return _instruction(types.void, generate)


_WORDS = (int64, int64)
_count = _instruction(int64, lambda context, builder, signature, args: builder.ctpop(args[0]), _WORDS)
_lowest = _instruction(int64, lambda context, builder, signature, args: builder.cttz(args[0], ir.IntType(1)(0)), _WORDS)
_nth, _product = _instruction(int64, _select, _WORDS), _instruction(types.UniTuple(int64, 2), _multiply, _WORDS)
_copy_game, _copy_fresh = _copier(records.Lifetime.FIXED), _copier(records.Lifetime.KEPT)

for _function, _as_compiled in (
    (bits.count, lambda members: lambda members: _count(members, 0)),
    (bits.lowest, lambda members: lambda members: _lowest(members, 0)),
    (bits.nth, lambda members, n: lambda members, n: _nth(members, n)),
    (streams.wide_product, lambda a, b: lambda a, b: _product(a, b)),
    (records.copy_into, lambda target, source: lambda target, source: _copy_game(target, source)),
    (
        records.is_guarded,
        lambda state: (lambda state: False) if records.UNGUARDED in state.fields else lambda state: True,
    ),
    (text_codes.coded, lambda value: lambda value: value),
    (text_codes.decoded, lambda number: lambda number: number),
    (text_codes.is_word, lambda value: lambda value: FIRST_CODE <= value < 2 * FIRST_CODE),
    (
        jit.sequence,
        lambda items: (
            (lambda items: items) if isinstance(items, types.Array | types.List) else lambda items: list(items)
        ),
    ),
    (records.reset, lambda state, fresh: lambda state, fresh: _copy_fresh(state, fresh)),
):
    overload(_function, jit_options=_OPTIONS[jit.Way.KERNEL], strict=False)(_as_compiled)
