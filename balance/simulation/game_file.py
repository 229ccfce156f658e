"""A user's game file, the files beside it that it imports, and all that it reads."""

import ast
import base64
import builtins
import hashlib
import itertools
import linecache
import math
import os
import re
import reprlib
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from balance.errors import RuleError
from balance.i18n import N_
from balance.version import source_digest

MOST_LAPS = 20_000_000  # of one while loop in compiled code, which nothing else could stop
CARRIED_BYTES = 2_000_000
_ENDLESS = N_("This loop never ends.")
_INSTALLED = tuple(
    os.path.join(os.path.abspath(folder), "")  # noqa: PTH100, PTH118
    for folder in (Path(os.__file__).parent, Path(__file__).parents[1], "/proc", "/sys", "/dev")
)

_INDIRECT = ("getattr", "vars", "__dict__", "get", "items")
_BRIEF = reprlib.Repr()
_BRIEF.maxlist = _BRIEF.maxdict = _BRIEF.maxset = 300
_BRIEF.maxlevel, _BRIEF.maxother = 3, 300

_running = threading.local()
_by_package: dict[str, "GameFile"] = {}
_numbers = itertools.count()


def digest_of(path: Path) -> int:
    """0 for a file that is not there."""
    with suppress(OSError):
        if path.is_dir():
            return _digest("/".join(sorted(os.listdir(path))).encode(errors="replace"))  # noqa: PTH208
        return _digest(path.read_bytes()) if path.is_file() else 0
    return 0


def _digest(content: bytes) -> int:
    return int.from_bytes(hashlib.sha256(content).digest()[:7])


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value if isinstance(value, np.ndarray) else getattr(value, "__qualname__", None) or repr(value)


class GameFile:
    """Its modules are in a package of their own, so that two games may each have a `cards.py`."""

    def __init__(self, name: str, source: str, folder: Path, extends: str = "") -> None:
        self.extends = extends  # the built-in game, if this is a rules file
        self.name, self.source, self.folder = name, source, folder.absolute()
        self.read: dict[str, int] = {}  # each file's digest, by its path from the folder if it is in there
        self.sources: dict[str, str] = {}  # of its modules, by the file names that their code has
        self.codes: dict[str, CodeType] = {}
        self.stays_plain = False  # it was to be compiled if it could be, and it cannot
        self.modules: list[ModuleType] = []
        self.module = ModuleType(f"balance_game_{next(_numbers)}")
        self.module.__path__ = []
        sys.modules[self.module.__name__], _by_package[self.module.__name__] = self.module, self

    def run(self) -> None:
        self._execute(self.module, self.name, self.source)

    def limit_loops(self) -> None:
        for module in self.modules:
            vars(module)["_most_laps"] = MOST_LAPS

    def _execute(self, module: ModuleType, name: str, source: str) -> None:
        self.sources[name] = source
        self.modules.append(module)
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        vars(module).update(
            __file__=str(self.folder / name),
            __builtins__=vars(builtins) | {"__import__": self._import},
            _most_laps=math.inf,
            _Endless=RuleError,
        )
        self.codes[name] = compile(self.tree_of(name), name, "exec", dont_inherit=True)
        exec(self.codes[name], vars(module))

    def tree_of(self, name: str) -> ast.Module:
        tree: ast.Module = _LapCounter().visit(ast.parse(self.sources[name], name))
        return tree

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        name = re.sub(r"^balance\.games\.(declare|toolkit)\b", "balance.kit", name)  # where version 1.0 had the kit
        first, package = name.partition(".")[0], self.module.__name__
        if level or first in (*sys.stdlib_module_names, "balance") or not self._place_of([first], True):
            return builtins.__import__(name, globals, locals, fromlist, level)
        found = builtins.__import__(f"{package}.{name}", globals, locals, fromlist)
        return found if fromlist else sys.modules[f"{package}.{first}"]

    def _place_of(self, parts: Sequence[str], with_code: bool = False) -> Path | None:
        path = self.folder.joinpath(*parts)
        if (file := path.with_name(f"{path.name}.py")).is_file():
            return file
        return path if path.is_dir() and (not with_code or any(path.glob("[!.]*.py"))) else None

    def create_module(self, spec: ModuleSpec) -> None: ...

    def exec_module(self, module: ModuleType) -> None:
        path = self._place_of(module.__name__.split(".")[1:])
        if path and (file := path / "__init__.py" if path.is_dir() else path).is_file():
            self._execute(module, file.relative_to(self.folder).as_posix(), decode_source(file.read_bytes()))

    @contextmanager
    def noting_reads(self) -> Iterator[None]:
        previous, _running.file = getattr(_running, "file", None), self
        try:
            yield
        finally:
            _running.file = previous

    def _note(self, path: Path) -> None:
        name = (path.relative_to(self.folder) if self.folder in path.parents else path).as_posix()
        if name not in self.read and path != self.folder:
            self.read[name] = 0  # first, since taking the digest opens the file too
            self.read[name] = digest_of(path)

    @property
    def is_stale(self) -> bool:
        return any(digest_of(self.folder / name) != digest for name, digest in list(self.read.items()))

    def fingerprint(self) -> str:
        """Compiled code freezes its constants, wherever they came from."""
        import joblib

        constants = [
            (name, value)
            for module in self.modules
            for name, value in vars(module).items()
            if isinstance(value, int | float | str | tuple | np.ndarray) and not name.startswith("__")
        ]
        return str(
            joblib.hash([self.extends, self.sources, sorted(self.read.items()), _plain(constants), source_digest()])
        )

    def _nodes(self) -> Iterator[ast.AST]:
        return (node for source in self.sources.values() for node in ast.walk(ast.parse(source)))

    @property
    def uses_sets(self) -> bool:
        return any(
            isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in ("set", "frozenset", "hash")
            for node in self._nodes()
        )

    def mentions(self, field: str, option: str) -> bool:
        """Whether its code may read this field, or this option other than where it is declared."""
        if any(re.search(r"\bbalance\.games\.(?!declare|toolkit)", source) for source in self.sources.values()):
            return True  # its rules are a built-in game's
        for node in self._nodes():
            is_field = isinstance(node, ast.Attribute) and node.attr == field and isinstance(node.ctx, ast.Load)
            is_changed = isinstance(node, ast.AugAssign) and getattr(node.target, "attr", "") == field
            is_key = isinstance(node, ast.Subscript) and getattr(node.slice, "value", "") == option
            is_indirect = getattr(node, "id", getattr(node, "attr", "")) in _INDIRECT
            if is_field or is_changed or is_key or is_indirect:
                return True
        return False

    def variables(self) -> int:
        """A cheap fingerprint of what its modules and their classes hold."""
        spaces = [vars(module) for module in self.modules]
        held = [value for space in spaces for name, value in list(space.items()) if not name.startswith("__")]
        inside = [
            vars(each)
            for each in held
            if getattr(each, "__module__", "").startswith(self.module.__name__) and hasattr(each, "__dict__")
        ]
        return hash(_BRIEF.repr([*held, *(list(space.values()) for space in inside)]))

    def carried(self) -> dict[str, str]:
        """The files in its folder that it is known to read, for a worker that has no shared disk."""
        paths = {name: self.folder / name for name in list(self.read) if not Path(name).is_absolute()}
        files = {name: path for name, path in paths.items() if path.is_file()}
        if sum(path.stat().st_size for path in files.values()) > CARRIED_BYTES:
            return {}
        return {name: base64.b64encode(path.read_bytes()).decode() for name, path in files.items()}


class _Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, *parts = name.split(".")
        file: Any = _by_package.get(package)
        place = file and file._place_of(parts)
        return ModuleSpec(name, file, is_package=place.is_dir()) if place else None


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    """A file counts if the game's own code is what asked for it."""
    if event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
        return
    file: GameFile | None = getattr(_running, "file", None)
    is_written = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if file is None or is_written or not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    name = os.path.abspath(os.fsdecode(arguments[0]))  # noqa: PTH100
    if name.startswith(_INSTALLED) or "-packages" in name:
        return
    callers = (frame.f_code.co_filename for frame in frames_from(sys._getframe()))
    if any(caller in file.sources for caller in callers):
        path = Path(name)
        is_compiled = path.parent.name == "__pycache__"
        file._note(path.parents[1] / f"{path.name.partition('.')[0]}.py" if is_compiled else path)


def frames_from(frame: Any) -> Iterator[Any]:
    while frame:
        yield frame
        frame = frame.f_back


class _LapCounter(ast.NodeTransformer):
    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        self.generic_visit(loop)
        laps = f"_laps_{loop.lineno}"
        code = f"{laps} = 0\n{laps} += 1\nif {laps} > _most_laps: raise _Endless({_ENDLESS!r}, {loop.lineno})"
        start, *count = (added := ast.parse(code)).body
        for node in ast.walk(added):
            ast.copy_location(node, loop)
        loop.body[:0] = count
        return [start, loop]


sys.meta_path.append(_Finder)
sys.addaudithook(_hear)
