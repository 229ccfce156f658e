"""Writes blocks as one HTML file that needs no other."""

import base64
from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from balance.i18n import _, language
from balance.report.blocks import Block
from balance.report.fonts import with_font

Article = tuple[str, Sequence[Block]]  # with its title


@cache
def _template() -> Template:
    loader = PackageLoader("balance.report")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # so that the font gets a script's words too
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "base64": lambda png: base64.b64encode(png).decode(),
    }
    return environment.get_template("page.html.jinja")


def page(
    title: str, articles: Sequence[Article], pictures: Mapping[str, bytes] | None = None, sheets: bool = False
) -> bytes:
    """Each article starts a new page in print. `pictures` has the PNG of each figure."""
    return with_font(
        _template().render(
            title=title,
            articles=articles,
            pictures=pictures,
            sheets=sheets,
            language=language(),
            contents=_("Contents"),
        )
    )
