"""The order of the report."""

from collections.abc import Sequence
from dataclasses import replace

from balance.i18n import _
from balance.report.blocks import Block, Contents, Grid, Paragraph
from balance.report.chapter import Chapter
from balance.report.recommendation import Recommendation
from balance.report.sections import (
    answer,
    assumptions,
    house_rules,
    in_a_game,
    length,
    main_table,
    policies,
    variants,
    what_if,
    why,
)
from balance.report.view import View

MOST_UNFOLDED, MOST_ROWS = 100, 500  # of a table


def compose(view: View, chapters: Sequence[Chapter], advice: Recommendation) -> list[Block]:
    blocks = [
        *answer.section(view, chapters, advice),
        Contents(),
        *variants.section(view),
        *length.section(view),
        *what_if.section(view, chapters, advice),
        *why.section(view),
        *main_table.section(view),
        *house_rules.section(view),
        *policies.section(view),
        *(block for chapter in chapters for block in chapter.section(view)),
        *in_a_game.section(view),
    ]
    return [part for block in blocks for part in _bounded(block)]


def closing(view: View, chapters: Sequence[Chapter]) -> list[Block]:
    """What follows the last figure. Only this needs the replays, so they are made while the figures are drawn."""
    seated = [policy for chapter in chapters for policy in chapter.seated(view)]
    blocks = [*in_a_game.examples(view), *assumptions.section(view, seated)]
    return [part for block in blocks for part in _bounded(block)]


def _bounded(block: Block) -> list[Block]:
    if not isinstance(block, Grid) or len(block.rows) <= MOST_UNFOLDED:
        return [block]
    count = f"{len(block.rows):,}"
    if len(block.rows) <= MOST_ROWS:
        return [replace(block, folded=block.folded or _("The whole table: {count} rows", count=count))]
    note = _(
        "These are the first {shown} of {count} rows. The CSV files hold every figure.", shown=MOST_ROWS, count=count
    )
    cut = replace(block, rows=block.rows[:MOST_ROWS], folded=_("The start of the table"))  # and not "Every card"
    return [cut, Paragraph(note, quiet=True)]
