"""The order of the report."""

from collections.abc import Callable, Sequence

from balance.i18n import _
from balance.report.blocks import Block, Bullets, Contents, Heading
from balance.report.chapter import Chapter, headlines
from balance.report.figures import breakdowns, curves
from balance.report.sections import (
    answer,
    assumptions,
    feel,
    goals,
    histograms,
    house_rules,
    metrics,
    moves,
    pace,
    policies,
    strength,
    what_if,
)
from balance.report.view import View
from balance.results.info import FigureInfo

_DRAWERS: dict[str, Callable[[View, FigureInfo], Sequence[Block]]] = {
    "histogram": histograms.measure,
    "curve": curves.curve_pictures,
    "bars": breakdowns.pictures,
    "board": breakdowns.pictures,
    "table": breakdowns.tables,
}


def compose(view: View, chapters: Sequence[Chapter]) -> list[Block]:
    happenings = [
        *curves.seat_pictures(view),
        *(block for figure in view.info.figures for block in _DRAWERS[figure.shape](view, figure)),
        *moves.section(view),
    ]
    return [
        *pace.pace_note(view),
        *house_rules.never_acted(view),
        *goals.verdicts(view),
        *answer.answer(view),
        *(
            [Bullets(found)]
            if (found := [*headlines(view, chapters), *policies.headline(view), *strength.headline(view)])
            else []
        ),
        Contents(),
        Heading(_("How long a game takes")),
        *histograms.lengths(view),
        *curves.finished_pictures(view),
        *what_if.section(view, chapters),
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
