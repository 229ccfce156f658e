"""Board Game Geek's XML of logged plays, as a page with a line for each play."""

from xml.etree.ElementTree import ParseError, fromstring

from balance.errors import InputError
from balance.i18n import _, ngettext
from balance.tables.pages import Page

_TITLES = ("play id", "game name", "date", "quantity", "length", "incomplete", "players", "comments")


def plays_page(text: str) -> Page:
    try:
        if "<!ENTITY" in text:  # no log declares any, and a small file that does can grow without bound
            raise ParseError
        root = fromstring(text.strip())
    except ParseError:
        raise InputError(_("The XML cannot be read. Download it again.")) from None
    if root.tag != "plays":
        raise InputError(_("This XML is not a list of plays from Board Game Geek. Save the table as xlsx or CSV."))
    page, plays, starts = Page(), root.findall("play"), text.replace("<play\n", "<play \n").split("<play ")
    rows = [
        (
            play.get("id", ""),
            "".join(item.get("name", "") for item in play.iterfind("item")),
            *(play.get(name, "") for name in ("date", "quantity", "length", "incomplete")),
            str(len(play.findall("players/player")) or ""),
            play.findtext("comments", ""),
        )
        for play in plays
    ]
    line, true_line = 0, 1
    for at, cells in enumerate([_TITLES, *rows]):
        true_line += "".join(starts[at - 1 : at]).count("\n") if at else 0
        line = max(line + 1, true_line)
        for column, cell in enumerate(cells):
            page.put(line, column, cell)
    if (total := root.get("total", "")).isdecimal() and float(total) > len(plays):
        page.notes.append(
            ngettext(
                "The file holds {count} of the {total} play that was logged.",
                "The file holds {count} of the {total} plays that were logged.",
                total,
                count=len(plays),
                total=total,
            )
        )
    return page
