"""Each function's code is left as it is, and the whole is linked and optimised once."""

from types import SimpleNamespace
from typing import Any

from llvmlite import binding
from numba.core import codegen


class Part(codegen.JITCodeLibrary):  # type: ignore[misc]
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
        for callee in library._linking_libraries if isinstance(library, Part | Whole) else ():
            if callee not in callees_first:
                visit(callee)
                callees_first[callee] = None

    visit(caller)
    for library in reversed(callees_first):
        module.link_in(
            library.own_code() if isinstance(library, Part) else library._get_module_for_linking(), preserve=True
        )


class Aside(Part):
    def add_ir_module(self, module: Any) -> None:
        own = next(function for function in module.functions if not function.is_declaration)
        own.attributes.add("noinline")
        own.attributes.add("cold")
        super().add_ir_module(module)


class Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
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
        passes.add_always_inliner_pass()  # or a `seldom` that a kernel returns would be dropped before it met its branch
        passes.run(self._final_module, self._codegen._pass_builder())
