"""What a user's game depends on beside its source: its constants, and the world outside its files."""

import ast
import dataclasses
import os
import re
import site
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

import numpy as np

PACKAGE = "balance_game_"  # and a number, for the modules of each game
INSTALLED = tuple(
    os.path.join(os.path.abspath(str(folder)), "")  # noqa: PTH100, PTH118
    for folder in (
        *(Path(module.__file__ or "").parent for module in (os, np)),
        Path(__file__).parents[1],
        *(folder for folder in (*site.getsitepackages(), site.getusersitepackages()) if folder.endswith("-packages")),
        *("/proc", "/sys", "/dev"),
    )
)
# Python does not tell what these find. Where a game names one, none of its games is reused.
_LOOKS_AROUND = re.compile(r"l?exists|is_?(file|dir|link|symlink)|l?stat|access|get(size|[amc]time|env)|environ")


def constants_in(spaces: list[Any]) -> Iterator[object]:
    """All that compiled code could take from them, however deep it lies."""
    left, seen = list(spaces), dict[int, tuple[int, object]]()
    while left:
        value = left.pop()
        if isinstance(value, int | float | str | bytes | range | np.generic):
            yield repr(value)
        elif isinstance(value, np.ndarray):
            yield value
        elif id(value) in seen:
            yield seen[id(value)][0]
        else:
            seen[id(value)] = len(seen), value
            left += (parts := _parts(value))
            yield re.sub(rf"{PACKAGE}\d+", "", f"{getattr(value, '__name__', type(value).__name__)} of {len(parts)}")


def _parts(value: Any) -> list[object]:
    if isinstance(value, list | tuple | set | frozenset):
        return [*value]
    if isinstance(value, dict):
        return [each for item in value.items() if not str(item[0]).startswith("__") for each in item]
    if isinstance(value, FunctionType):
        if "overrides" in vars(value):  # the kit's own, which grow with each build
            return []
        return [*(value.__defaults__ or ()), *(value.__closure__ or ())]
    if isinstance(value, CellType):
        with suppress(ValueError):  # it is empty
            return [value.cell_contents]
    if dataclasses.is_dataclass(type(value)):
        return [getattr(value, field.name, None) for field in dataclasses.fields(value)]
    return _parts(dict(vars(value))) if hasattr(value, "__dict__") and not is_installed(value) else []


def is_installed(value: object) -> bool:
    """A module, or a class or object of one. A bare namespace holds only what the game put in it."""
    module = value if isinstance(value, ModuleType) else sys.modules.get(getattr(value, "__module__", "types"))
    if module is None or module.__name__.startswith(PACKAGE):
        return False
    if not isinstance(value, ModuleType | type) and module.__name__ == "types":
        return False
    place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), None)
    return not place or module.__name__.partition(".")[0] in sys.stdlib_module_names or place.startswith(INSTALLED)


def looks_around(tree: ast.Module) -> bool:
    """A field of the state may be called `access`, so a name counts only if it is imported, called or one of `os`."""
    for node in ast.walk(tree):
        used = node.func if isinstance(node, ast.Call) else node
        is_of_os = isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("os", "os.path", "Path")
        if isinstance(node, ast.Call | ast.alias) or is_of_os:
            names = (getattr(used, field, "") for field in ("id", "attr", "name"))
            if any(map(_LOOKS_AROUND.fullmatch, names)):
                return True
    return False
