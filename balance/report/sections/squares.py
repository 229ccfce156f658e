"""Where on the board turns end."""

from collections import Counter
from dataclasses import dataclass

from balance.i18n import _, bracketed, retold, sentences
from balance.report.blocks import Block, Heading, Paragraph, Picture
from balance.report.charts.board import BACK, ONWARD, Boards, Field
from balance.report.charts.limits import at_most, drawn_variants, left_out
from balance.report.numbers import with_interval
from balance.report.one_seat import first_few
from balance.report.view import View
from balance.results.rows import Estimated

MOST_BOARDS, MOST_NAMED = 3, 5


@dataclass(frozen=True, kw_only=True)
class SquareRow(Estimated):
    square: int


def _rows(view: View, variant: str) -> list[SquareRow]:
    return view.select("squares", SquareRow, variant=variant, **view.lead._asdict())


def _finding(view: View, variant: str) -> str:
    rows, names = _rows(view, variant), [retold(square.name) for square in view.info.boards[variant]]
    namesakes, named = Counter(names), {}
    for row, name in zip(rows, names, strict=True):
        number = _("square {number}", number=row.square)
        named[row.square] = name if name and namesakes[name] == 1 else bracketed(number, name) if name else number

    if not (visited := sorted((row for row in rows if row.value > 0), key=lambda row: row.value)):
        return ""
    least, most = visited[0], visited[-1]
    found = _(
        "Under {variant}, the most visited is {most}, where {most_share} of all turns end. The least visited is {least}, with {least_share}.",
        variant=view.quoted(variant),
        most=named[most.square],
        most_share=with_interval(most, "share"),
        least=named[least.square],
        least_share=with_interval(least, "share"),
    )
    # Both margins are doubled, since these are the extremes of many.
    if not 2 * most.low - most.value > 2 * least.high - least.value:
        found = _("Under {variant}, no square is clearly visited more than another.", variant=view.quoted(variant))
    never = first_few([named[row.square] for row in rows if row.value == 0], MOST_NAMED)
    return sentences([found, _("No turn ended on {squares}.", squares=never)]) if never else found


def _fields(view: View, variant: str) -> list[Field]:
    return [
        Field(
            complex(*square.at),
            retold(square.name) or str(row.square),
            row.value,
            f"{100 * row.value:.1f}%" if row.value > 0 else "",
            square.links,
            square.leads_to,
        )
        for row, square in zip(_rows(view, variant), view.info.boards[variant], strict=True)
    ]


def section(view: View) -> list[Block]:
    if not (variants := [variant for variant in drawn_variants(view) if variant in view.info.boards]):
        return []
    variants, title = at_most(MOST_BOARDS, variants, [view.baseline]), _("Where turns end")
    blocks: list[Block] = [Heading(title, 3)]
    blocks += [Paragraph(text) for variant in variants if (text := _finding(view, variant))]
    if any(figure.shape == "board" for figure in view.info.figures):  # the game draws its own
        return blocks
    panels = [(view.name(variant), _fields(view, variant)) for variant in variants]
    ways = {
        field.leads_to > place
        for _name, fields in panels
        for place, field in enumerate(fields)
        if field.leads_to is not None
    }
    chart = Boards(
        bracketed(title, str(view.lead)),
        panels,
        x_label=_("Share of all turns that end with the mover's piece on the square"),
        legend=[(_("leads on"), ONWARD) if is_onward else (_("leads back"), BACK) for is_onward in sorted(ways)],
        notes=[*left_out(view, "squares.csv", len(variants)), *view.caveats(variants)],
        columns=1,
    )
    return [*blocks, Picture("squares", chart)]
