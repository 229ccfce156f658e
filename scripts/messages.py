"""Brings each gettext catalogue up to date with the source. A new message is added with an empty translation."""

import io
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

import balance
from balance.games import BUILT_IN

PACKAGE = Path(balance.__file__).parent
FILE = "zh_Hant.po"
HEADER = "# Traditional Chinese. The translation is model-made."


def messages_by_catalogue() -> dict[Path, list[str]]:
    """A game's messages are in its own folder, unless the core has them too."""
    folders = [PACKAGE / "games" / name for name in BUILT_IN]
    found: dict[Path, dict[str, None]] = {PACKAGE: {}} | {folder: {} for folder in folders}
    for source in sorted(PACKAGE.rglob("[!.]*.py"), key=Path.as_posix):
        home = next((folder for folder in folders if folder in source.parents), PACKAGE)
        with redirect_stderr(io.StringIO()):  # Babel warns of f-strings among a message's values
            found[home] |= dict.fromkeys(
                entry[1] for entry in extract_from_file("python", source, {"_": None, "N_": None})
            )
    return {
        folder / FILE: [message for message in messages if folder == PACKAGE or message not in found[PACKAGE]]
        for folder, messages in found.items()
    }


def translations(path: Path) -> dict[str, str]:
    with path.open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id}


def main() -> None:
    known = {message: text for path in PACKAGE.rglob(FILE) for message, text in translations(path).items() if text}
    for path, messages in messages_by_catalogue().items():
        catalogue = Catalog()
        for message in sorted(messages):  # so that moving code changes no catalogue
            catalogue.add(message, known.get(message, "")).flags.clear()
        with path.open("wb") as file:
            file.write(f'{HEADER}\nmsgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode())
            write_po(file, catalogue, width=0, omit_header=True)
        print(f"{path.relative_to(PACKAGE.parent)}: {sum(message not in known for message in messages)} to translate")


if __name__ == "__main__":
    main()
