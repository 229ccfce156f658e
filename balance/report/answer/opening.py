"""What the brief holds, and the full report and the terminal open with."""

from collections.abc import Sequence

from balance.i18n import _, sentences
from balance.report.answer import at_a_glance
from balance.report.answer.next_steps import next_steps
from balance.report.answer.verdict import answer, focus, how_sure
from balance.report.blocks import Block, Heading, Paragraph
from balance.report.chapter import Chapter
from balance.report.plain_words import other_people
from balance.report.recommendation import Recommendation
from balance.report.sections import why
from balance.report.view import View


def opening(
    view: View,
    chapters: Sequence[Chapter],
    advice: Recommendation,
    warnings: Sequence[Block],
    figure: Sequence[Block] = (),
    table: Sequence[Block] | None = None,
) -> list[Block]:
    """`table` may stand in for the small one of goals or figures."""
    small_table = at_a_glance.goals if advice.best.goals else at_a_glance.figures
    return [
        *answer(view, advice),
        *warnings,
        *(small_table(view, advice) if table is None else table),
        *figure,
        *why.slow_baseline(view, advice),
        Heading(_("How sure this is")),
        Paragraph(sentences([*how_sure(view, advice), *other_people(view)])),
        *next_steps(view, chapters, focus(view, advice)),
    ]
