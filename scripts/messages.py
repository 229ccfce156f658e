"""Brings each gettext catalogue up to date with the source. A new message is added with an empty translation."""

import io
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

import balance
from balance.games import BUILT_IN
from balance.i18n import translations

PACKAGE = Path(balance.__file__).parent
PAGE = PACKAGE / "workbench" / "page"
FILE = "zh_Hant.po"
HEADER = r"""# Traditional Chinese. The translation is model-made.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"

"""
MARKERS = {"_": None, "N_": None, "ngettext": (1, 2), "N_ngettext": (1, 2)}

Message = str | tuple[str, ...]  # or its forms for one and for many


def messages_by_catalogue() -> dict[Path, dict[str, Message]]:
    """Each under every form of it. A game's messages are in its own folder, unless the core has them too."""
    folders = [PACKAGE / "games" / name for name in BUILT_IN]
    found: dict[Path, dict[str, Message]] = {PACKAGE: {}} | {folder: {} for folder in folders}
    for source in sorted(PACKAGE.rglob("[!.]*.py"), key=Path.as_posix):
        home = next((folder for folder in folders if folder in source.parents), PACKAGE)
        with redirect_stderr(io.StringIO()):  # Babel warns of f-strings among a message's values
            for _line, message, *_notes in extract_from_file("python", source, MARKERS):
                found[home] |= dict.fromkeys(forms(message), message)
    of_the_page = {
        message: message
        for source in PAGE.rglob("[!.]*.js")
        if "vendor" not in source.parts
        for _line, message, *_notes in extract_from_file(
            "javascript", source, MARKERS, options={"parse_template_string": True}
        )
    }
    return {PAGE.with_name(FILE): of_the_page} | {
        folder / FILE: {
            form: message for form, message in messages.items() if folder == PACKAGE or form not in found[PACKAGE]
        }
        for folder, messages in found.items()
    }


def forms(message: Message) -> tuple[str, ...]:
    return (message,) if isinstance(message, str) else message


def main() -> None:
    known = {message: text for path in PACKAGE.rglob(FILE) for message, text in translations(path).items() if text}
    for path, messages in messages_by_catalogue().items():
        catalogue, missing = Catalog("zh_Hant"), 0
        for message in sorted(set(messages.values()), key=forms):  # so that moving code changes no catalogue
            text = known.get(forms(message)[-1], "")
            catalogue.add(message, text if isinstance(message, str) else (text,)).flags.clear()
            missing += not text
        with path.open("wb") as file:
            file.write(HEADER.encode())
            write_po(file, catalogue, width=0, omit_header=True)
        print(f"{path.relative_to(PACKAGE.parent)}: {missing} to translate")


if __name__ == "__main__":
    main()
