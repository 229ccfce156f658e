"""Writes blocks as one HTML file that needs no other."""

import base64
from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Template

from balance.i18n import _, language
from balance.report.blocks import Block
from balance.report.fonts import with_font
from balance.report.templating import templates

Article = tuple[str, Sequence[Block]]  # with its title


@cache
def _template() -> Template:
    environment = templates(trim=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # so that the font gets a script's words too
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "base64": lambda png: base64.b64encode(png).decode(),
    }
    return environment.get_template("page.html.jinja")


def page(
    title: str,
    articles: Sequence[Article],
    pictures: Mapping[str, bytes] | None = None,
    sheets: bool = False,
    brief_points: float = 0,
) -> bytes:
    """Each article starts a new page in print. `pictures` has the PNG of each figure. A brief has its size of type."""
    return with_font(
        _template().render(
            title=title,
            articles=articles,
            pictures=pictures,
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
