"""The order of the report."""

from balance.i18n import _
from balance.report import studies
from balance.report.blocks import Block, Bullets, Heading
from balance.report.figures import curves, histograms
from balance.report.sections import answer, assumptions, metrics
from balance.report.studies import goals
from balance.report.view import View

_DRAWERS = {"histogram": histograms.measure_pictures, "curve": curves.curve_pictures}


def compose(view: View) -> list[Block]:
    return [
        *goals.verdicts(view),
        *answer.answer(view),
        *([Bullets(found)] if (found := studies.headlines(view)) else []),
        *metrics.results(view),
        *studies.sections(view),
        Heading(_("Figures")),
        *histograms.length_pictures(view),
        *curves.finished_pictures(view),
        *curves.seat_pictures(view),
        *(block for figure in view.about["figures"] for block in _DRAWERS[figure["shape"]](view, figure)),
        *metrics.glossary(view),
        *assumptions.variants(view),
        *assumptions.assumptions(view),
        *assumptions.reproduction(view),
    ]
