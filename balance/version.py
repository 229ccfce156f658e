"""Which release this is, and exactly which source."""

import hashlib
from functools import cache
from pathlib import Path

VERSION = "1.0.0"
FORMAT_VERSION = 1  # of a stored run


@cache
def source_digest() -> str:
    """A fingerprint of all the code that plays games, the same under any line endings."""
    return digest_of_packages("kit", "house_rules/running", "simulation", "games")


def digest_of_packages(*names: str) -> str:
    files = (file for name in names for file in (Path(__file__).parent / name).rglob("[!.]*.py"))
    sources = [file.read_text("utf-8") for file in sorted(files, key=Path.as_posix)]
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:16]


def release() -> str:
    """Two machines play the same games if this is the same on both."""
    return f"{VERSION} ({source_digest()})"
