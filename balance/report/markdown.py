"""Writes blocks as Markdown."""

import re
from collections.abc import Iterable

from balance.i18n import bracketed
from balance.report.blocks import (
    Block,
    Bullets,
    Cell,
    Chart,
    Code,
    Grid,
    Heading,
    Paragraph,
    Picture,
)

# Marks anywhere; an underscore at the edge of a word; what starts a link; and what starts a list.
_MARKUP = re.compile(r"[\\`*\[\]<>|#&~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+](?= )")


def escaped(text: str) -> str:
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _cell(cell: Cell) -> str:
    if cell.link:
        return f"[{escaped(cell.text)}]({cell.link})" + (f" ({escaped(cell.detail)})" if cell.detail else "")
    return escaped(bracketed(cell.text, cell.detail) if cell.detail else cell.text)


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case Paragraph(text, link=link):
            return escaped(text) + (f" [{escaped(link[0])}]({link[1]})" if link else "")
        case Bullets(items):
            return "\n".join(f"- {escaped(item)}" for item in items)
        case Code(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}\n{text}\n{fence}"
        case Grid(header, _, folded):
            rows = [map(escaped, header), ["---"] * len(header), *(map(_cell, row) for row in block.cells)]
            return (f"{escaped(folded)}\n\n" if folded else "") + "\n".join(f"| {' | '.join(row)} |" for row in rows)
        case Picture(name, chart):
            return f"![{escaped(chart.title)}](figures/{name}.png)"
        case Chart(_, _, as_text):
            return as_markdown(as_text).rstrip()
        case _:  # only pages have the others
            return ""


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks))) + "\n"


def markdown(title: str, blocks: Iterable[Block]) -> str:
    return as_markdown([Heading(title, 1), *blocks])
