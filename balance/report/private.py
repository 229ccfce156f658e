"""Pages are passed on, so they name none of the folders that lead to the user's files."""

import re
from typing import Any

_FOLDERS = re.compile(r"(?:[A-Za-z]:|\.\.|~)?[/\\].*?([^/\\]+\.\w{2,5})")


def without_folders(about: Any) -> Any:
    """A value that is a file's path from the root, or from above, becomes its name."""
    if isinstance(about, dict):
        return {key: without_folders(value) for key, value in about.items()}
    if isinstance(about, list):
        return [without_folders(value) for value in about]
    return found[1] if isinstance(about, str) and (found := _FOLDERS.fullmatch(about)) else about
