"""The pages' templates, compiled once and kept on disk: compiling them takes longer than filling them in."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from balance.disk import cache_folder
from balance.i18n import language
from balance.report.charts.drawing import Point
from balance.report.fonts import with_font
from balance.version import VERSION


class _Kept(jinja2.FileSystemBytecodeCache):
    """A folder that cannot be written, or a damaged file, only costs the time to compile."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def _path(points: Sequence[Point]) -> str:
    """For SVG, in a square of 1,000. A long line's points that fall together are written once."""
    return "M" + " ".join(text for text, _same in groupby(f"{1000 * x:.0f} {1000 * (1 - y):.0f}" for x, y in points))


def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("balance.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Not as ASCII, so that the font gets a script's words too.
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {"kind": lambda block: type(block).__name__, "path": _path}
    with suppress(RuntimeError):  # no home folder
        # Jinja notices a change to a template, but not to what compiles it.
        environment.bytecode_cache = _Kept(str(cache_folder() / "templates"), f"{VERSION}-{jinja2.__version__}-%s")
    return environment


_shared_templates = cache(templates)


def fragment(template: str, **values: object) -> str:
    return _shared_templates().get_template(template).render(language=language(), **values)


def filled_in(template: str, **values: object) -> bytes:
    return with_font(fragment(template, **values))
