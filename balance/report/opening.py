"""What the brief holds, and the full report and the terminal open with."""

from collections.abc import Sequence

from balance.i18n import _, sentences
from balance.report.blocks import Block, Bullets, Heading, Paragraph
from balance.report.chapter import Chapter, headlines
from balance.report.plain_words import other_people
from balance.report.recommendation import Recommendation
from balance.report.sections import at_a_glance, strength, why
from balance.report.sections.answer import answer, focus, how_sure
from balance.report.sections.next_steps import next_steps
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


def other_findings(view: View, chapters: Sequence[Chapter]) -> list[Block]:
    found = [*headlines(view, [each for each in chapters if not each.is_in_opening]), *strength.headline(view)]
    return [Heading(_("What else was found")), Bullets(found)] if found else []
