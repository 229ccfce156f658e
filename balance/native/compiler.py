"""Compiles a game. This package subclasses Numba's internals: tests/native says which a release has broken."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from enum import IntEnum
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba import int64, types
from numba.core import caching, compiler, registry, targetconfig
from numba.core.runtime import rtsys
from numba.core.typing import templates

from balance.kit import jit
from balance.native import calling
from balance.native.cache import is_whole, kept_whole
from balance.native.exact import BUILTINS, exact_pipeline
from balance.native.instructions import AS_COMPILED
from balance.native.linking import Aside, Part, Whole
from balance.native.pipeline import pipeline_for
from balance.native.views import register_views

F = TypeVar("F", bound=Callable[..., object])
_EXACT = "__exact__"  # among the globals of a function that must give just what Python gives


class _Arguments(tuple[Any, ...]):
    def __repr__(self) -> str:
        """A state's type is pages long, and Numba writes it out before each pass."""
        return "(...)"


@contextmanager
def _without_collecting() -> Iterator[None]:
    """The compiler makes millions of objects, and the collector would walk them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled and not gc.get_freeze_count():  # this makes them all old at once, without a walk
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


def _compiler(library: type) -> type:
    class Compiler(compiler.Compiler):  # type: ignore[misc]
        def __init__(self, *given: object) -> None:
            while library is Whole and jit.unregistered:  # a build from the cache needs none of them
                _register(*jit.unregistered.pop())
            super().__init__(*given)

        def define_pipelines(self) -> Any:
            is_users = self.state.func_id.func.__globals__.get(_EXACT)
            pipeline = exact_pipeline(self.state, _inner_function) if is_users else pipeline_for(self.state)
            pipeline.finalize()
            return [pipeline]

        def compile_extra(self, function: FunctionType) -> object:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.args = _Arguments(self.state.args)
            if library is not Whole:
                return super().compile_extra(function)
            self.state.library.enable_object_caching()
            with _without_collecting():
                result = super().compile_extra(function)
            # As loading from the cache does. A part needs its own to raise an error with numbers in it.
            for environment in result._find_referenced_environments():
                result.library.codegen.set_env(environment.env_name, environment)
            return result

    return Compiler


_PART = {"pipeline_class": _compiler(Part), "forceinline": False}  # or it is inherited from the caller
_HELPER = {**_PART, "error_model": "numpy", "no_cpython_wrapper": True, "nopython": True, "no_cfunc_wrapper": True}
_OPTIONS: dict[jit.Way, dict[str, object]] = {
    jit.Way.KERNEL: {**_HELPER, "forceinline": True},
    jit.Way.SUBROUTINE: {**_HELPER},
    jit.Way.ASIDE: {**_HELPER, "pipeline_class": _compiler(Aside)},
    jit.Way.CHECKED: {**_HELPER, "boundscheck": True, "error_model": "python"},
}
_ANY_CALLER = compiler.Flags()
_ANY_CALLER.nrt = True


def _overload(function: Any, as_compiled: Callable[..., object], way: jit.Way = jit.Way.KERNEL) -> None:
    """As Numba's `overload`, which would compile it again for each kind of caller, width of number and default left out."""
    usual = templates.make_overload_template(function, as_compiled, _OPTIONS[way], strict=False, inline="never")
    defaults = function.__defaults__ or ()

    class Once(usual):  # type: ignore[misc,valid-type]
        def _get_impl(self, args: Any, named: Any) -> Any:
            if not named and hasattr(function, "compiled_as"):
                args = tuple(int64 if isinstance(each, types.Integer) and each.bitwidth < 64 else each for each in args)
                left_out = function.__code__.co_argcount - len(args)
                if 0 < left_out <= len(defaults) and all(type(each) is int for each in defaults[-left_out:]):
                    args += (int64,) * left_out
            with targetconfig.ConfigStack().enter(_ANY_CALLER):
                return super()._get_impl(args, named)

    templates.infer_global(function, types.Function(Once))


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
        _overload(function, _overriding(function))
        return
    compiled = _with_plain_numbers(function)
    _overload(function, lambda *args, **kwargs: compiled, way)


def _inner_function(function: FunctionType) -> FunctionType:
    _register(function, jit.Way.CHECKED)
    return function


def _enter(states: Any, traces: Any, seed: int, first: int, rows: Any) -> Any:
    return LOOP(states, traces, seed, first, rows)  # type: ignore[name-defined]  # noqa: F821


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, target: Any) -> Any:
        """Numba would first import all that it can compile, which takes longer than a small run's games."""
        rtsys.initialize(target)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target)

    def has_any(self) -> bool:
        with suppress(OSError):
            return bool(self._cache_file._load_index())
        return False


class _EntryPoint(registry.CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: FunctionType, folder: Path | None) -> None:
        options = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True}
        super().__init__(function, {}, options, pipeline_class=_compiler(Whole))
        self.folder = folder
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
        try:
            self._cache: Any = _Cache(function) if folder else self._cache
        finally:
            numba.config.CACHE_DIR = previous

    def compile(self, signature: Any) -> Any:
        with kept_whole(self.folder, self.__name__) if self.folder else nullcontext():
            return super().compile(signature)


def entry_point(loop: F, name: str, cache: Path | None, has_views: bool = False) -> F:
    """Compile a loop for Python to call, with the GIL released.

    Numba cannot cache a closure over functions, so the loop is bound as a global of a function with its own name.
    """
    if has_views:
        register_views(_OPTIONS[jit.Way.KERNEL], _with_plain_numbers)
    function = FunctionType(_enter.__code__, {"LOOP": loop, "__name__": __name__}, name)
    function.__qualname__ = name
    return cast(F, _EntryPoint(function, cache))


def is_ready(entry: Any) -> bool:
    """Compiled, or in the cache. Each installation has its own, and installing again empties it."""
    return bool(
        entry.signatures or (entry.folder and is_whole(entry.folder, entry.__name__) and entry._cache.has_any())
    )


for _function, _as_compiled in (*AS_COMPILED, *calling.AS_COMPILED):
    _overload(_function, _as_compiled)
