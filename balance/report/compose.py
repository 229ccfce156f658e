"""The order of the report."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from balance.i18n import _
from balance.report.blocks import Block, Contents, Grid, Heading, Paragraph
from balance.report.chapter import Chapter
from balance.report.figures import breakdowns, curves
from balance.report.opening import opening, other_findings
from balance.report.recommendation import Recommendation
from balance.report.sections import (
    assumptions,
    at_a_glance,
    differences,
    feel,
    histograms,
    house_rules,
    metrics,
    moves,
    pace,
    policies,
    strength,
    what_if,
    why,
)
from balance.report.view import View
from balance.results.info import FigureInfo

MOST_ROWS = 100  # of a table
_DRAWERS: dict[str, Callable[[View, FigureInfo], Sequence[Block]]] = {
    "histogram": histograms.measure,
    "curve": curves.curve_pictures,
    "bars": breakdowns.pictures,
    "board": breakdowns.pictures,
    "table": breakdowns.tables,
}


def compose(view: View, chapters: Sequence[Chapter], advice: Recommendation) -> list[Block]:
    happenings = [
        *curves.seat_pictures(view),
        *(block for figure in view.info.figures for block in _DRAWERS[figure.shape](view, figure)),
        *moves.section(view),
    ]
    warnings = [*pace.pace_note(view), *house_rules.never_acted(view)]
    blocks = [
        Heading(_("The answer")),
        *opening(view, chapters, advice, warnings, [at_a_glance.one_figure(view, advice)]),
        *other_findings(view, chapters),
        Contents(),
        *differences.section(view),
        Heading(_("How long a game takes")),
        *histograms.lengths(view),
        *curves.finished_pictures(view),
        *what_if.section(view, chapters, advice),
        *why.section(view),
        *metrics.results(view),
        *house_rules.section(view),
        *policies.section(view),
        *strength.section(view),
        *(block for chapter in chapters for block in chapter.section(view)),
        *([Heading(_("What happens in a game")), *happenings] if happenings else []),
        *feel.feel(view),
        *feel.examples(view),
        *metrics.glossary(view),
        *assumptions.variants(view),
        *assumptions.assumptions(view, [policy for chapter in chapters for policy in chapter.seated(view)]),
        *assumptions.reproduction(view),
    ]
    return [part for block in blocks for part in _bounded(block)]


def _bounded(block: Block) -> list[Block]:
    if not isinstance(block, Grid) or len(block.rows) <= MOST_ROWS:
        return [block]
    note = _(
        "These are the first {shown} of {count} rows. The CSV files hold every figure.",
        shown=MOST_ROWS,
        count=f"{len(block.rows):,}",
    )
    return [replace(block, rows=block.rows[:MOST_ROWS]), Paragraph(note, quiet=True)]
