"""What the report says of `cards`."""

import math
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from balance.i18n import N_, _, bracketed, listed, retold, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.figures.canvas import BLACK, BLUE, GREY, VERMILION, Style, panels, text_inches, wrapped
from balance.report.numbers import estimate_cell, estimate_text
from balance.report.sections.winning import why_no_winners
from balance.report.view import View
from balance.results.rows import rows_of
from balance.studies.cards.info import DRAWN, HELPS, HURTS, NOT_MEASURED, PLAYED, UNCLEAR, WORTH, CardRow, CardsInfo

MOST_NAMED, MOST_DRAWN, MOST_VARIANTS, MOST_UNFOLDED = 4, 30, 6, 20
_DASH = Cell("—", number=0)
_WORDS = {HELPS: N_("clearly helps"), HURTS: N_("clearly hurts"), UNCLEAR: N_("no clear difference")}
_MARKS: dict[str, Style] = {
    verdict: {"color": colour, "marker": marker, "linestyle": "", "markersize": 5}
    for verdict, colour, marker in ((HELPS, BLUE, "^"), (HURTS, VERMILION, "v"), (UNCLEAR, GREY, "o"))
}


def _rows(view: View, variant: str, metric: str) -> list[CardRow]:
    rows = view.rows("cards", variant, view.lead) if len(view.results["cards"]) else None
    return [] if rows is None else rows_of(rows[rows["metric"] == metric], CardRow)


def _measured(view: View, variant: str) -> list[CardRow]:
    """The best first."""
    rows = (row for row in _rows(view, variant, WORTH) if row.verdict != NOT_MEASURED)
    return sorted(rows, key=lambda row: -row.value)


def _names(view: View) -> dict[str, str]:
    return {card: retold(name) for card, name in view.study("cards", CardsInfo).names.items()}


def _unit(view: View) -> str:
    return "count" if view.info.has_payoffs else "share"


def _some(texts: list[str]) -> str:
    named = listed(texts[:MOST_NAMED])
    return _("{cards} and {count} more", cards=named, count=len(texts) - MOST_NAMED) if texts[MOST_NAMED:] else named


def _finding(view: View, variant: str) -> str:
    rows, names, quoted = _measured(view, variant), _names(view), view.quoted(variant)
    if not rows:
        return _("Under {variant}, no card's worth could be measured.", variant=quoted)
    helping, hurting = (
        _some(
            [bracketed(names[row.card], estimate_text(row, _unit(view), True)) for row in order if row.verdict == kind]
        )
        for kind, order in ((HELPS, rows), (HURTS, rows[::-1]))
    )
    if not (helping or hurting):
        return _(
            "Under {variant}, these games show no card to be better or worse to hold than another. More games may.",
            variant=quoted,
        )
    if helping and hurting:
        return _(
            "Under {variant}, it clearly helps to get {good}, and clearly hurts to get {bad}.",
            variant=quoted,
            good=helping,
            bad=hurting,
        )
    if helping:
        return _("Under {variant}, it clearly helps to get {good}.", variant=quoted, good=helping)
    return _("Under {variant}, it clearly hurts to get {bad}.", variant=quoted, bad=hurting)


def headline(view: View) -> list[str]:
    return [_finding(view, view.baseline)] if _measured(view, view.baseline) else []


def _grid(view: View) -> Grid:
    names, rows = _names(view), list[list[Cell | str]]()
    for variant in view.variants:
        for drawn, played, worth in zip(*(_rows(view, variant, each) for each in (DRAWN, PLAYED, WORTH)), strict=True):
            is_known = worth.verdict != NOT_MEASURED
            rows.append(
                [
                    view.name(variant),
                    names[worth.card],
                    Cell(str(worth.copies), number=worth.copies),
                    *(estimate_cell(row, "count") if row.copies else _DASH for row in (drawn, played)),
                    estimate_cell(worth, _unit(view), True) if is_known else _DASH,
                    _(_WORDS[worth.verdict]) if is_known else _("not measured"),
                ]
            )
    header = [
        _("Variant"),
        _("Card"),
        _("Copies"),
        _("Drawn in a game"),
        _("Played in a game"),
        _("Worth"),
        _("Verdict"),
    ]
    return Grid(header, rows, _("Every card") if len(rows) > MOST_UNFOLDED else "")


def _why_unmeasured(view: View) -> list[str]:
    if not view.info.has_payoffs and (why := why_no_winners(view, view.lead.players)):
        return [why]
    names = _names(view)
    rows = (row for variant in view.variants for row in _rows(view, variant, WORTH))
    if not (cards := dict.fromkeys(names[row.card] for row in rows if row.copies and row.verdict == NOT_MEASURED)):
        return []
    return [
        _(
            "Worth is measured only where another shuffle could give a player the card, to draw or to take once it is turned up. That never happened for {cards}.",
            cards=_some(list(cards)),
        )
    ]


def section(view: View) -> list[Block]:
    measure = (
        _("Change in the holder's payoff") if view.info.has_payoffs else _("Change in the chance of winning, in points")
    )
    method = _(
        "For each card, {games} deals are played twice: as they fall, and with that card swapped into one player's first draw. If he does not draw such cards, it is turned up instead, and the games count in which he takes it. Its worth is what he gains over the card that he would have had. It holds for a table of {table}: other players may use a card better or worse. “Clearly” allows for the number of cards compared, so it asks more than the 95% intervals shown. For narrower ones, raise games under cards in the config.",
        games=f"{view.study('cards', CardsInfo).games:,}",
        table=str(view.lead),
    )
    title = _("What each card is worth")
    drawn = [variant for variant in view.variants if _measured(view, variant)][:MOST_VARIANTS]
    told = dict.fromkeys([view.baseline, *view.variants[:MOST_VARIANTS]])
    return [
        Heading(title),
        *(Paragraph(_finding(view, variant)) for variant in told),
        *([Paragraph(sentences(why))] if (why := _why_unmeasured(view)) else []),
        *([Picture("cards", title, partial(_figure, view, title, measure, drawn))] if drawn else []),
        _grid(view),
        *(Paragraph(text, quiet=True) for text in (method, *view.caveats())),
    ]


def _figure(view: View, title: str, measure: str, variants: list[str]) -> Figure:
    worths = [{row.card: row for row in _measured(view, variant)} for variant in variants]
    every = {card for each in worths for card in each}
    means = {card: np.mean([each[card].value for each in worths if card in each]) for card in sorted(every)}
    cards, notes = sorted(means, key=lambda card: -means[card]), view.caveats(variants)
    if len(cards) > MOST_DRAWN:
        cards[MOST_DRAWN // 2 : -MOST_DRAWN // 2] = []
        notes.append(
            _("Only the {count} highest and lowest are drawn. The table has every card.", count=MOST_DRAWN // 2)
        )
    if len(variants) == MOST_VARIANTS < len(view.variants):
        notes.append(_("Only the first {count} variants are drawn. The table has them all.", count=MOST_VARIANTS))
    names, columns, scale = _names(view), min(3, len(variants)), 1 if view.info.has_payoffs else 100
    labels = [wrapped(names[card], 2.4, 1) for card in cards]
    figure, all_axes = panels(
        title,
        [view.name(variant) for variant in variants],
        (bracketed(measure, _("with 95% intervals")), ""),
        columns=columns,
        height=0.19 * len(cards) + 0.4,
        left=0.4 + text_inches(labels),
        gap=0.3,
        legend=[(_(_WORDS[verdict]), mark) for verdict, mark in _MARKS.items()],
        notes=notes,
    )
    for number, (axes, worth) in enumerate(zip(all_axes, worths, strict=True)):
        for place, card in enumerate(cards):
            if row := worth.get(card):
                if not math.isnan(row.high - row.low):
                    axes.hlines(place, scale * row.low, scale * row.high, color=_MARKS[row.verdict]["color"])
                axes.plot(scale * row.value, place, **_MARKS[row.verdict])
        axes.axvline(0, color=BLACK, linewidth=0.8)
        axes.set_yticks(range(len(cards)), labels if number % columns == 0 else [""] * len(cards))
        axes.set_ylim(len(cards) - 0.4, -0.6)
        axes.grid()
    ends = [end for axes in all_axes for end in axes.get_xlim()]
    for axes in all_axes:
        axes.set_xlim(min(ends), max(ends))
    return figure


CHAPTER = Chapter(headline, section)
