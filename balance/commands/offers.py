"""What `balance open` offers when it is given no config."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from balance import examples
from balance.chinese import chinese_name
from balance.commands.starting import start_game, start_new_game
from balance.config.document import config_text
from balance.config.fence import within
from balance.config.games import YAML, built_in_game
from balance.disk import is_litter
from balance.errors import InputError, quoted, unknown
from balance.examples import EVERY_EXAMPLE, EXAMPLES, WITHOUT_PYTHON
from balance.games import BUILT_IN
from balance.i18n import _, language

MOST_LOOKED_AT = 200


def offers(folder: Path) -> dict[str, Any]:
    usual = _("my-class")
    names = (f"{usual}-{number}".removesuffix("-1") for number in count(1))
    return {
        "configs": list(configs_in(folder)),
        "built_in": {name: str(_(built_in_game(name).title)) for name in BUILT_IN},
        "examples": {name: _title(name) for name in WITHOUT_PYTHON},
        "in_python": {name: _title(name) for name in EXAMPLES},
        "place": str(folder),
        "folder": next(name for name in names if not os.path.lexists(folder / name)),
    }


def configs_in(folder: Path) -> Iterator[str]:
    """And in the folders directly inside it."""
    paths = (path for path in chain(folder.glob("*"), folder.glob("[!.]*/*")) if path.suffix.lower() in YAML)
    for path in sorted(islice(paths, MOST_LOOKED_AT)):
        with suppress(InputError):
            text = "" if is_litter(path.name) else config_text(within(folder, path))
            if re.search(rf"^(game|{chinese_name('game')})\s*:", text, re.MULTILINE):
                yield path.relative_to(folder).as_posix()


def _title(example: str) -> str:
    home = Path(examples.__file__).parent
    if example in EXAMPLES:
        return re.split("[.,]", (home / f"{example}.py").read_text("utf-8").lstrip('"'))[0]
    text = (home / ("" if language() == "en" else "zh_Hant") / f"{example}.yaml").read_text("utf-8")
    return text.split("\n")[0].partition(":")[2].strip()


def begin(folder: Path, game: str, name: str) -> Path:
    """The config of a new folder of this name."""
    if not re.fullmatch(r"\w([\w .()&'-]{0,58}[\w)])?", name):
        raise InputError(
            _("A folder's name has only letters, digits, spaces, - and _, not {value}.", value=quoted(name))
        )
    if game not in (known := [*BUILT_IN, *EVERY_EXAMPLE]):
        raise InputError(unknown(game, known))
    home = within(folder, folder / name)
    if game in BUILT_IN:
        return start_game(game, home, print)[0]
    return start_new_game(f"my_{game}", home, game, _title(game))[0]
