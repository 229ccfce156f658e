"""The pages' templates, compiled once and kept on disk: compiling them takes longer than filling them in."""

import hashlib
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from balance.disk import cache_folder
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


def templates(trim: bool = False) -> jinja2.Environment:
    """With `trim`, a line that holds only a tag leaves nothing in the page."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("balance.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=trim,
        lstrip_blocks=trim,
    )
    # Jinja notices a change to a template, but not to what compiles it.
    compiler = hashlib.sha256(f"{VERSION} {jinja2.__version__} {trim}".encode()).hexdigest()[:8]
    with suppress(RuntimeError):  # no home folder
        environment.bytecode_cache = _Kept(str(cache_folder() / "templates"), f"{compiler}-%s")
    return environment
