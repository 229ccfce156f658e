"""Writes blocks as one HTML file that needs no other."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from jinja2 import Template

from balance.i18n import _, language
from balance.report.blocks import Block
from balance.report.charts.drawing import Point
from balance.report.fonts import with_font
from balance.report.links import Link
from balance.report.templating import templates

Article = tuple[str, Sequence[Block]]  # with its title


def _path(points: Sequence[Point]) -> str:
    """For SVG, in a square of 1,000. A long line's points that fall together are written once."""
    return "M" + " ".join(text for text, _same in groupby(f"{1000 * x:.0f} {1000 * (1 - y):.0f}" for x, y in points))


@cache
def _template() -> Template:
    environment = templates(trim=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # so that the font gets a script's words too
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "path": _path,
    }
    return environment.get_template("page.html.jinja")


def page(
    title: str,
    articles: Sequence[Article],
    links: Sequence[Link] = (),
    sheets: bool = False,
    brief_points: float = 0,
) -> bytes:
    """Each article starts a new page in print. A brief has its size of type."""
    return with_font(
        _template().render(
            title=title,
            articles=articles,
            links=links,
            sheets=sheets,
            language=language(),
            brief_points=brief_points,
            words={
                "detail": _("The detail"),
                "open": _("Open all"),
                "close": _("Close all"),
                "unprinted": _(
                    "Folded parts are printed as their headings alone. To print one, open it in report.html first."
                ),
            },
        )
    )
