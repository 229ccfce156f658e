"""brief.html: the opening alone, on one sheet of A4."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from unicodedata import east_asian_width

from balance.i18n import _, sentences
from balance.report.answer.at_a_glance import one_figure
from balance.report.answer.opening import opening
from balance.report.answer.verdict import focus
from balance.report.blocks import Block, Bullets, Chart, Grid, Heading, Paragraph
from balance.report.chapter import Chapter
from balance.report.charts.histogram import Histogram
from balance.report.charts.kinds import KeyBars
from balance.report.html import page
from balance.report.links import links
from balance.report.pace import fitted_paces, pace_fits
from balance.report.plain_words import a_few
from balance.report.recommendation import Recommendation, Standing
from balance.report.sections.house_rules import idle_rules, wholly_idle
from balance.report.view import View

# In Latin letters. Users' names and rules may be of any length, and the page may not.
LONGEST_TITLE, LONGEST_ITEM, LONGEST_CELL, LONGEST_PARAGRAPH = 160, 260, 110, 1200
# What A4 holds at the largest type. Fuller pages get smaller type.
POINTS, LINES, LETTERS = 10.5, 56, 92


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _clipped(text: str, most: int) -> str:
    if _width(text) <= most:
        return text
    text = text[:most]
    while _width(text) >= most:
        text = text[:-1]
    return f"{text}…"


def _bounded(block: Block) -> Block:
    match block:
        case Paragraph(text):
            return replace(block, text=_clipped(text, LONGEST_PARAGRAPH))
        case Bullets(items):
            return Bullets([_clipped(item, LONGEST_ITEM) for item in items])
        case Grid(header):
            rows = [[replace(cell, text=_clipped(cell.text, LONGEST_CELL)) for cell in row] for row in block.cells]
            return replace(block, header=[_clipped(name, LONGEST_CELL) for name in header], rows=rows)
    return block


def _lines(blocks: Sequence[Block], letters: float) -> Iterator[float]:
    """About how many each takes, with its margins."""
    for block in blocks:
        match block:
            case Heading():
                yield 1.7
            case Paragraph(text):
                yield (1.6 if type(block) is not Paragraph else 1) * math.ceil(_width(text) / letters) + 0.4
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
                    yield 0.3 + max(
                        math.ceil(_width(text) / (share * letters)) for text, share in zip(row, shares, strict=True)
                    )


def _type_size(title: str, blocks: Sequence[Block]) -> float:
    scale = 1.0
    while sum(_lines([Paragraph(title * 2), *blocks], LETTERS / scale)) > LINES / scale:
        scale *= 0.97
    return round(POINTS * scale, 1)


def _warnings(view: View, advice: Recommendation) -> list[Block]:
    rules, said = focus(view, advice), list[str]()
    if refuting := [fit for fit in pace_fits(view) if not fit.agrees]:
        said.append(
            _("Real games did not go at the assumed pace, so the minutes here follow the real ones.")
            if all(fit.applied for fit in refuting)
            else _("Real games did not go at the assumed pace, and the minutes here are not corrected for that.")
        )
    said += fitted_paces(view, [fit for fit in pace_fits(view) if fit.applied or not fit.agrees])
    untested = [each for each in advice.ranked[advice.standing == Standing.UNTESTED :] if each.idle_rules]
    said += wholly_idle(untested)
    partly = (rule for rule in idle_rules(view, rules.variant) if rule not in rules.idle_rules)
    if idle := a_few(_("“{name}”", name=rule) for rule in partly):
        said.append(_("At some tables {rules} never came into play, and so went untested.", rules=idle))
    return [Paragraph(sentences(said))] if said else []


def brief(view: View, chapters: Sequence[Chapter], advice: Recommendation) -> bytes:
    shown = [focus(view, advice), advice.baseline]
    found = [Paragraph(sentences(said)) for chapter in chapters if (said := chapter.in_brief(view, shown))]
    told = opening(view, chapters, advice, [*found, *_warnings(view, advice)], [one_figure(view, advice)])
    closing = Paragraph(_("report.html has the evidence, and rule-sheets.html the rules to play by."), quiet=True)
    title, blocks = _clipped(view.title, LONGEST_TITLE), [*map(_bounded, told), closing]
    return page(title, [(title, blocks)], links(view, "brief.html"), brief_points=_type_size(title, blocks))
