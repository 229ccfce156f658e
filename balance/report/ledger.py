"""Which files of an output folder are the product's, and whether the user has edited one since."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from balance.disk import HeldOpen, discard, write_whole
from balance.results.stored import STORE

NAME = "written.json"
_SAME_RUN_SECONDS = 5
Entries = dict[str, list[str]]  # for each file, the digests that it may have if nobody has edited it


def digest_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    return ""


def _is_inside(name: object) -> bool:
    if not isinstance(name, str) or set(name) & set("\\:"):
        return False
    return not PurePosixPath(name).is_absolute() and ".." not in PurePosixPath(name).parts


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / STORE / NAME
        self._spare = self.path.with_name(f"{NAME}.spare")

    def read(self) -> Entries:
        """The manifest lists the files too, in case the store was deleted."""
        entries: Entries = {}
        for path in (self._spare, self.path, self.folder / "manifest.json"):
            with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
                content = json.loads(path.read_bytes())
                for name in filter(_is_inside, content["balance_files"]):
                    if name not in entries:
                        known = content.get("digests", {})
                        entries[name] = list(known[name]) if name in known else self._unless_newer(name, path)
        return entries

    def _unless_newer(self, name: str, listing: Path) -> list[str]:
        """A list without digests vouches for the files that are no newer than itself."""
        with suppress(OSError):
            if (self.folder / name).stat().st_mtime <= listing.stat().st_mtime + _SAME_RUN_SECONDS:
                return [digest_of(self.folder / name)]
        return []

    def write(self, entries: Mapping[str, list[str]]) -> None:
        content = json.dumps({"balance_files": sorted(entries), "digests": entries}, indent=1, sort_keys=True).encode()
        try:
            write_whole(self.path, content)
            discard(self._spare)
        except HeldOpen:
            self._spare.write_bytes(content)

    def edited(self, entries: Entries) -> set[str]:
        outputs = (name for name in entries if not name.startswith(f"{STORE}/"))
        return {name for name in outputs if digest_of(self.folder / name) not in ("", *entries[name])}
