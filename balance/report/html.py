"""Writes blocks as one HTML file that needs no other."""

from collections.abc import Sequence

from balance.i18n import _
from balance.report.blocks import Block
from balance.report.links import Link
from balance.report.templating import filled_in

Article = tuple[str, Sequence[Block]]  # with its title


def page(
    title: str,
    articles: Sequence[Article],
    links: Sequence[Link] = (),
    sheets: bool = False,
    brief_points: float = 0,
) -> bytes:
    """Each article starts a new page in print. A brief has its size of type."""
    words = {
        "detail": _("The detail"),
        "open": _("Open all"),
        "close": _("Close all"),
        "unprinted": _("Folded parts are printed as their headings alone. To print one, open it in report.html first."),
    }
    return filled_in(
        "page.html.jinja",
        title=title,
        articles=articles,
        links=links,
        sheets=sheets,
        brief_points=brief_points,
        words=words,
    )
