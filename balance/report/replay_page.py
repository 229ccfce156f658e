"""A recording as one page that steps through the game."""

from collections.abc import Sequence

from balance.i18n import _, listed
from balance.report.links import Link
from balance.report.templating import filled_in
from balance.results.recording import Recording, StoredWords

SIGNATURE = '<meta name="generator" content="balance replay">'


def retold(kept: list[StoredWords]) -> list[str]:
    texts: list[object] = []
    for words in kept:
        if isinstance(words, dict):
            texts.append(_(words["message"], **{name: texts[place] for name, place in words["values"].items()}))
        else:
            texts.append(listed(texts[place] for place in words) if isinstance(words, list) else words)
    return list(map(str, texts))


def replay_page(recording: Recording, command: str = "", links: Sequence[Link] = ()) -> bytes:
    """`command` makes the page of the whole game, where this is only its start."""
    texts = retold(recording["texts"])
    words = {
        "first": _("To the start"),
        "back": _("Turn before"),
        "play": _("Play"),
        "pause": _("Pause"),
        "next": _("Next turn"),
        "last": _("To the end"),
        "slider": _("Turn shown"),
        "board": _("The board after this turn"),
        "rank": _("Rank {rank}", rank="#"),
        "help": _("The arrow keys step through the game. What is new in this turn is underlined."),
        "no_script": _("This page needs JavaScript."),
        "whole": _("For the whole game, run:"),
    }
    return filled_in(
        "replay.html.jinja",
        signature=SIGNATURE,
        title=texts[recording["title"]],
        about=texts[recording["about"]],
        closing=[texts[place] for place in recording["closing"]],
        command="" if recording["is_whole"] else command,
        words=words,
        links=links,
        data={**recording, "texts": texts, "words": words},
    )
