"""brief.html: the opening alone, on one sheet of A4."""

import math
from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from balance.i18n import _
from balance.report.answer.opening import opening
from balance.report.blocks import Block, Bullets, Chart, Code, Grid, Heading, Lead, Paragraph
from balance.report.chapter import Chapter
from balance.report.charts.histogram import Histogram
from balance.report.charts.kinds import KeyBars
from balance.report.html import page
from balance.report.links import links
from balance.report.recommendation import Recommendation
from balance.report.view import View

LONGEST_TITLE = 160  # in Latin letters
# What A4 holds at the largest type. Fuller pages get smaller type.
POINTS, LINES, LETTERS = 10.5, 53, 88
SMALLEST_WITH_CHART = 9  # points; the words matter more


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _clipped(text: str, most: int) -> str:
    if _width(text) <= most:
        return text
    text = text[:most]
    while _width(text) >= most:
        text = text[:-1]
    return f"{text}…"


def _lines(blocks: Sequence[Block], letters: float) -> Iterator[float]:
    """About how many each takes, with its margins."""
    for block in blocks:
        match block:
            case Heading():
                yield 1.7
            case Lead(text):
                yield 1.3 * math.ceil(1.5 * _width(text) / letters) + 1.2
            case Paragraph(text) | Code(text):
                yield math.ceil(_width(text) / letters) + 0.4
            case Bullets(items):
                yield sum(math.ceil(_width(item) / (letters - 5)) for item in items) + 0.4
            case Chart(_, KeyBars(title, bars)):
                yield 1 + math.ceil(_width(title) / letters) + 1.4 * len(bars)
            case Chart(_, Histogram() as histogram):
                yield 4 + 7.3 * len(histogram.rows) + sum(_lines([*map(Paragraph, histogram.notes)], letters))
            case Grid(header):
                texts = [header, *([f"{cell.text} {cell.detail}" for cell in row] for row in block.cells)]
                shares = [0.36, *[0.6 / (len(header) - 1)] * (len(header) - 1)]
                for row in texts:
                    yield 0.6 + max(
                        math.ceil(_width(text) / (share * letters - 3)) for text, share in zip(row, shares, strict=True)
                    )


def _type_size(title: str, blocks: Sequence[Block]) -> float:
    scale = 1.0
    while sum(_lines([Paragraph(title * 2), *blocks], LETTERS / scale)) > LINES / scale:
        scale *= 0.97
    return round(POINTS * scale, 1)


def brief(view: View, chapters: Sequence[Chapter], advice: Recommendation) -> bytes:
    closing = Paragraph(_("report.html has the evidence, and rule-sheets.html the rules to play by."), quiet=True)
    title, blocks = _clipped(view.title, LONGEST_TITLE), [*opening(view, chapters, advice), closing]
    if _type_size(title, blocks) < SMALLEST_WITH_CHART:
        blocks = [block for block in blocks if not isinstance(block, Chart)]
    return page(title, [(title, blocks)], links(view, "brief.html"), brief_points=_type_size(title, blocks))
