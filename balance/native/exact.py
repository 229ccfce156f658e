"""Compiles a user's function so that it gives what Python gives, or raises, or is not compiled at all."""

import operator
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any

from numba import float64, int64, types
from numba.core import compiler_machinery, errors, ir, typed_passes, untyped_passes
from numba.core.imputils import impl_ret_borrowed
from numba.extending import intrinsic

from balance.errors import BeyondCompiled
from balance.i18n import N_, _
from balance.kit.jit import checked, subroutine
from balance.native.pipeline import Lower, pipeline_for

_TOO_LARGE = N_("Compiled, a whole number must stay below 2⁶³.")
_NEGATIVE_POWER = N_("Compiled, a whole number has no negative power. Write 2.0 ** -n for 2 ** -n.")
_NEARLY_TOO_LARGE = 9.2e18
_OVERFLOWING = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_IN_ANY_ORDER = (len, bool, set, min, max)


def _power(builder: Any, base: Any, exponent: Any) -> Any:
    return builder.call(builder.module.declare_intrinsic("llvm.pow", [base.type]), [base, exponent])


class _Lower(Lower):
    def _as(self, kind: Any, variable: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _raise_if(self, condition: Any, message: str = _TOO_LARGE) -> None:
        with self.builder.if_then(condition, likely=False):
            self.return_exception(BeyondCompiled, (message, self.loc.line), self.loc)

    def _raise_if_large(self, number: Any) -> None:
        size = self.builder.call(self.builder.module.declare_intrinsic("llvm.fabs", [number.type]), [number])
        self._raise_if(self.builder.fcmp_unordered(">", size, number.type(_NEARLY_TOO_LARGE)))

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        builder, result = self.builder, self.fndesc.calltypes[expr].return_type
        if result == float64 and op is operator.pow:  # Numba would multiply again and again, which rounds otherwise
            power = _power(builder, self._as(float64, expr.lhs), self._as(float64, expr.rhs))
            return self.context.cast(builder, power, float64, resty)
        if result == int64:
            left, right = self._as(int64, expr.lhs), self._as(int64, expr.rhs)
            if op in _OVERFLOWING:
                worked = getattr(builder, f"{_OVERFLOWING[op]}_with_overflow")(left, right)
                self._raise_if(builder.extract_value(worked, 1))
            elif op is operator.pow:
                self._raise_if(builder.icmp_signed("<", right, right.type(0)), _NEGATIVE_POWER)
                self._raise_if_large(_power(builder, self._as(float64, expr.lhs), self._as(float64, expr.rhs)))
            elif op in (operator.lshift, operator.rshift):
                self._raise_if(builder.icmp_unsigned(">", right, right.type(63)))
                if op is operator.lshift:
                    self._raise_if(builder.icmp_signed("!=", builder.ashr(builder.shl(left, right), right), left))
        return super().lower_binop(resty, expr, op)

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if self._goes_through_a_set(expr):
            problem = _("Compiled, a set has another order. Go through it with sorted(...).")
            raise errors.TypingError(problem, loc=self.loc)
        if expr.op == "call" and resty == int64 and [self.typeof(each.name) for each in expr.args] == [float64]:
            self._raise_if_large(self._as(float64, expr.args[0]))  # as for `int` and `round`
        return super().lower_expr(resty, expr)

    def _goes_through_a_set(self, expr: Any) -> bool:
        def is_set(variable: Any) -> bool:
            return isinstance(self.typeof(variable.name), types.Set)

        if expr.op in ("getiter", "exhaust_iter") or (expr.op == "getattr" and expr.attr == "pop"):
            return is_set(expr.value)
        if expr.op != "call" or not any(map(is_set, expr.args)):
            return False
        called = self.typeof(expr.func.name)
        function = getattr(called, "typing_key", None)
        is_ours = hasattr(function, "compiled_as") or called == self.context.typing_context.resolve_value_type(
            _IN_ORDER
        )
        is_method = isinstance(getattr(called, "this", None), types.Set)
        return not (is_ours or is_method or function in _IN_ANY_ORDER)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name, lowering_class = "exact_lowering", _Lower


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _InnerFunctions(compiler_machinery.FunctionPass):  # type: ignore[misc]
    """One that is handed over, as a key is, would be compiled in Numba's usual way."""

    _name = "exact_inner_functions"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for statement in (each for block in state.func_ir.blocks.values() for each in block.find_insts(ir.Assign)):
            inner = getattr(statement.value.value, "py_func", None) if isinstance(statement.value, ir.Global) else None
            if inner and inner.__globals__ is state.func_id.func.__globals__:
                statement.value.value = state.compile_exactly(inner)
        state.typingctx.refresh()
        return True


def exact_pipeline(state: Any, compile_exactly: Callable[[FunctionType], FunctionType]) -> Any:
    state.compile_exactly = compile_exactly
    pipeline = pipeline_for(state, _Lowering)
    pipeline.add_pass_after(_InnerFunctions, untyped_passes.MakeFunctionToJitFunction)
    return pipeline


def _sorted(items: Iterable[Any], key: Any = None, reverse: bool = False) -> list[Any]:
    """Numba's sort does not keep ties in their order. Sorting the places with the keys does."""
    found = list(items)
    if key is None:
        found.sort(reverse=reverse)
        return found
    way = -1 if reverse else 1
    places = [(key(found[at]), way * at) for at in range(len(found))]
    places.sort(reverse=reverse)
    return [found[way * at] for _key, at in places]


def _sum(items: Iterable[Any], start: Any = 0) -> Any:
    for item in items:
        start += item
    return start


def _pow(base: Any, exponent: Any) -> Any:
    return base**exponent


def _in_order(typing: Any, items: Any) -> Any:
    if isinstance(items, types.Set):
        return types.List(items.dtype)(items), lambda context, builder, signature, args: context.compile_internal(
            builder, lambda members: sorted(members), signature, args
        )
    return items(items), lambda context, builder, signature, args: impl_ret_borrowed(context, builder, items, args[0])


_IN_ORDER = intrinsic(_in_order)
BUILTINS: dict[str, object] = {"sorted": subroutine(_sorted), "sum": checked(_sum), "pow": checked(_pow)}
BUILTINS |= {"set": set, "frozenset": frozenset, "_set": set, "_in_order": _IN_ORDER}
