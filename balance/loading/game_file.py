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
import secrets
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, reduce
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from balance.errors import RuleError, name_is_taken
from balance.i18n import N_
from balance.loading.dependence import INSTALLED, PACKAGE, constants_in, is_installed, looks_around
from balance.loading.sorted_sets import SET_BUILTINS, SetsInOrder
from balance.version import source_digest

MOST_LAPS = 20_000_000  # of one while loop in compiled code, which nothing else could stop
LONGEST_TUPLE = 30  # Python builds a longer one as a list, which Numba cannot follow through a branch
CARRIED_BYTES = 2_000_000
_ENDLESS = N_("This loop never ends.")
_BRANCHING = (ast.IfExp, ast.BoolOp, ast.Compare)
_IMPORTER = "<frozen importlib"
_FROM_HERE = "./"  # before the name of a file that was opened from the working folder, wherever that is
_READING = ("open", "sqlite3.connect")
_SEARCHING = ("os.listdir", "os.scandir", "glob.glob", "pathlib.Path.glob", "pathlib.Path.rglob")
_ASKING = ("subprocess.Popen", "os.system", "socket.connect")
_HEARD = frozenset((*_READING, *_SEARCHING, *_ASKING))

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
        return int.from_bytes(hashlib.sha256(path.read_bytes()).digest()[:7]) if path.is_file() else 0
    return 0


class GameFile:
    """Its modules are in a package of their own, so that two games may each have a `cards.py`."""

    def __init__(self, name: str, source: str, folder: Path, extends: str = "") -> None:
        _listen()
        self.extends = extends  # the built-in game, if this is a rules file
        self.name, self.source, self.folder = name, source, folder.absolute()
        self.read: dict[str, int] = {}  # each file's digest, by its path from the folder if it is in there
        self.sources: dict[str, str] = {}  # of its modules, by the file names that their code has
        self.codes: dict[str, CodeType] = {}
        self.stays_plain = False  # it was to be compiled if it could be, and it cannot
        self.is_in_doubt = False  # it may depend on more than `read`, so it is loaded and played anew for each run
        self.loading = secrets.token_hex(8)  # tells a worker that this is another run
        self.modules: list[ModuleType] = []
        self.module = ModuleType(f"{PACKAGE}{next(_numbers)}")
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
            __builtins__=vars(builtins) | SET_BUILTINS | {"__import__": self._import},
            _most_laps=math.inf,
            _Endless=RuleError,
        )
        self.codes[name] = compile(self.tree_of(name), name, "exec", dont_inherit=True)
        self.is_in_doubt |= looks_around(ast.parse(source))
        exec(self.codes[name], vars(module))

    def tree_of(self, name: str) -> ast.Module:
        tree: ast.Module = ast.parse(self.sources[name], name)
        for rewriting in (_LapCounter, _StableSort, _ShortTuples, SetsInOrder):
            rewriting().visit(tree)
        return tree

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        first, package = name.partition(".")[0], self.module.__name__
        place = None if level or name.startswith("balance.") else self._place_of([first], True)
        if place is None or str(place) == (globals or {}).get("__file__"):  # no file means itself
            found = builtins.__import__(name, globals, locals, fromlist, level)
            self.is_in_doubt |= not level and not is_installed(found)
            return found
        if first in (*sys.stdlib_module_names, "balance"):
            if place.is_dir() and not (place / "__init__.py").is_file():  # to Python too, that is only a folder
                return builtins.__import__(name, globals, locals, fromlist)
            raise name_is_taken(place.name)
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

    def _note(self, given: str) -> None:
        path = Path(os.path.abspath(given))  # noqa: PTH100
        if not Path(given).is_absolute():
            name = _FROM_HERE + Path(given).as_posix()
        else:
            name = (path.relative_to(self.folder) if path.is_relative_to(self.folder) else path).as_posix()
        if name not in self.read:
            self.read[name] = 0  # first, since taking the digest opens the file too
            self.read[name] = self.digest_now(name)

    def digest_now(self, name: str) -> int:
        return digest_of(Path(name) if name.startswith(_FROM_HERE) else self.folder / name)

    @property
    def is_stale(self) -> bool:
        return any(self.digest_now(name) != digest for name, digest in list(self.read.items()))

    def fingerprint(self) -> str:
        """Compiled code freezes its constants, wherever they came from."""
        import joblib

        constants = [*constants_in(self.modules)]
        return str(joblib.hash([self.extends, self.sources, sorted(self.read.items()), constants, source_digest()]))

    def _nodes(self) -> Iterator[ast.AST]:
        return (node for source in self.sources.values() for node in ast.walk(ast.parse(source)))

    @property
    def uses_sets(self) -> bool:
        return any(
            isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") == "set" for node in self._nodes()
        )

    @property
    def uses_hash(self) -> bool:
        return any(getattr(node, "id", "") == "hash" for node in self._nodes())

    def mentions(self, field: str, option: str) -> bool:
        """Whether its code may read this field, or this option other than where it is declared."""
        if any(re.search(r"\bbalance\.games\.", source) for source in self.sources.values()):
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
        paths = {name: self.folder / name for name in list(self.read) if not name.startswith(_FROM_HERE)}
        files = {name: path for name, path in paths.items() if path.is_file() and not Path(name).is_absolute()}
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
    if event not in _HEARD:
        return
    file: GameFile | None = getattr(_running, "file", None)
    is_written = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if file is None or is_written:
        return
    callers = [frame.f_code for frame in frames_from(sys._getframe(1))]
    own = next((at for at, caller in enumerate(callers) if caller.co_filename in file.sources), None)
    if own is None or GameFile._place_of.__code__ in callers[:own]:
        return
    if event not in _READING:  # a library that looks round while it is imported is no concern of the game's
        file.is_in_doubt |= not any(caller.co_filename.startswith(_IMPORTER) for caller in callers[:own])
    elif isinstance(arguments[0], str | bytes | os.PathLike):
        name = os.path.abspath(given := os.fsdecode(arguments[0]))  # noqa: PTH100
        is_beside = name.startswith(str(file.folder)) and str(file.folder).startswith(INSTALLED)
        if name.startswith(INSTALLED) and not is_beside:
            return
        if callers[0].co_filename.startswith(_IMPORTER):  # a module that is neither installed nor a helper
            file.is_in_doubt = True
        else:
            file._note(given)


@cache
def _listen() -> None:
    """From the first file on, since the hook slows every import and can never be removed."""
    sys.addaudithook(_hear)


def frames_from(frame: FrameType | None) -> Iterator[FrameType]:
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


class _StableSort(ast.NodeTransformer):
    def visit_Expr(self, statement: ast.Expr) -> ast.AST | list[ast.stmt]:
        """Compiled, only `sorted` keeps ties in their order."""
        call = statement.value
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr == "sort"):
            return statement
        if "key" not in (keyword.arg for keyword in call.keywords):
            return statement
        items = f"_sorting_{statement.lineno}"
        added: Any = ast.parse(f"{items} = 0\n{items}[:] = sorted({items})")
        for node in ast.walk(added):
            ast.copy_location(node, statement)
        added.body[0].value, added.body[1].value.keywords = call.func.value, call.keywords
        return list(added.body)


class _ShortTuples(ast.NodeTransformer):
    def visit_Tuple(self, whole: ast.Tuple) -> ast.expr:
        self.generic_visit(whole)
        if len(whole.elts) <= LONGEST_TUPLE or not isinstance(whole.ctx, ast.Load):
            return whole
        if not any(isinstance(node, _BRANCHING) for node in ast.walk(whole)):
            return whole
        starts = range(0, len(whole.elts), LONGEST_TUPLE)
        parts: list[ast.expr] = [ast.Tuple(whole.elts[at : at + LONGEST_TUPLE], ast.Load()) for at in starts]
        added = reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), parts)
        return ast.fix_missing_locations(ast.copy_location(added, whole))


sys.meta_path.append(_Finder)
