"""What the report says of `restricted`."""

import math
import re
from functools import partial

from matplotlib.figure import Figure

from balance.i18n import N_, _, bracketed, listed, retold, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.figures.canvas import BLACK, BLUE, VERMILION, Style, panels, text_inches, wrapped
from balance.report.numbers import amount, estimate_cell, estimate_text
from balance.report.view import Seating, View
from balance.results.rows import rows_of
from balance.studies.restricted import info
from balance.studies.restricted.info import NEVER, RANDOM, ChoiceRow, RestrictedInfo

MOST_NAMED, MOST_DRAWN, MOST_VARIANTS, MOST_UNFOLDED = 3, 40, 3, 20
_MEASURED = (info.COSTS, info.GAINS, info.UNCLEAR)
_WAYS = {NEVER: N_("Never, if he can help it"), RANDOM: N_("Left to chance")}
_MARKS: dict[str, Style] = {
    way: {"color": colour, "marker": marker, "linestyle": "", "markersize": 4}
    for way, colour, marker in ((NEVER, VERMILION, "s"), (RANDOM, BLUE, "o"))
}
_WORDS = {
    info.COSTS: N_("this policy needs it"),
    info.GAINS: N_("he is better off without it"),
    info.UNCLEAR: N_("no clear difference"),
    info.NOT_MEASURED: N_("not measured"),
    info.NO_SECOND_CHOICE: N_("no verdict: this policy has no second choice"),
    info.DEAD: N_("dead: possible, but never chosen"),
    info.COMPULSORY: N_("compulsory"),
    info.IMPOSSIBLE: N_("never possible"),
}
_SENTENCES = {
    (NEVER, info.COSTS): N_("Under {variant}, a player loses most by giving up {choices}."),
    (NEVER, info.GAINS): N_("He does better without {choices}."),
    (RANDOM, info.COSTS): N_("Leaving it to chance costs most for {choices}."),
    (RANDOM, info.GAINS): N_("Chance does better than he does for {choices}."),
    (NEVER, info.NO_SECOND_CHOICE): N_(
        "This policy has no second choice for {choices}, so it cannot show the cost of doing without. For that, set policy: search under restricted in the config."
    ),
    (NEVER, info.DEAD): N_("Possible, but never chosen: {choices}."),
    (NEVER, info.COMPULSORY): N_("Compulsory whenever possible: {choices}."),
}


def _rows(view: View, variant: str, metric: str) -> list[ChoiceRow]:
    table = view.results["restricted"]
    return rows_of(table[(table["variant"] == variant) & (table["metric"] == metric)], ChoiceRow)


def _variants(view: View) -> list[str]:
    return list(dict.fromkeys(view.results["restricted"]["variant"]))


def _names(view: View) -> dict[tuple[str, str], str]:
    names = {}
    for key, stored in view.study("restricted", RestrictedInfo).names.items():
        sort, _space, choice = key.partition(" ")
        if sort == "card":
            names[sort, choice] = str(_("plays {card}", card=retold(stored)))
        else:
            names[sort, choice] = re.sub(r"\{\w+\}", "…", _(stored) if isinstance(stored, str) else retold(stored))
    return names


def _unit(view: View) -> str:
    return "count" if view.info.has_payoffs else "share"


def _some(view: View, rows: list[ChoiceRow]) -> str:
    names, texts = _names(view), list[str]()
    for row in sorted(rows, key=lambda row: -abs(row.value))[:MOST_NAMED]:
        name = _("“{name}”", name=names[row.sort, str(row.choice)])
        texts.append(bracketed(name, estimate_text(row, _unit(view), True)) if row.verdict in _MEASURED else name)
    more = len(rows) - len(texts)
    return _("{choices} and {count} more", choices=listed(texts), count=more) if more else listed(texts)


def _finding(view: View, variant: str) -> list[str]:
    found, quoted = list[str](), view.quoted(variant)
    for (way, verdict), sentence in _SENTENCES.items():
        if rows := [row for row in _rows(view, variant, way) if row.verdict == verdict]:
            found.append(_(sentence, variant=quoted, choices=_some(view, rows)))
        elif not found and any(row.verdict == info.NOT_MEASURED for row in _rows(view, variant, RANDOM)):
            found.append(_("Under {variant}, no game had a winner, so no cost could be measured.", variant=quoted))
        elif not found and any(row.verdict == info.NO_SECOND_CHOICE for row in _rows(view, variant, NEVER)):
            found.append(_("Under {variant}, these games cannot tell which choices a player needs.", variant=quoted))
        elif not found:
            found.append(_("Under {variant}, these games show no choice that a player needs.", variant=quoted))
    return found


def headline(view: View) -> list[str]:
    return [view.at_table_of("restricted", _finding(view, _variants(view)[-1])[0])]


def _change_cell(view: View, row: ChoiceRow) -> Cell:
    if row.verdict == info.NO_SECOND_CHOICE and not math.isnan(row.low):
        most = amount(row.low, _unit(view), change=True)
        return Cell(_("at worst {change}", change=most), number=row.low)
    return estimate_cell(row, _unit(view), True) if row.verdict in _MEASURED else Cell("—", number=0)


def _grid(view: View) -> Grid:
    names, rows = _names(view), list[list[Cell | str]]()
    for variant in _variants(view):
        metrics = (info.OPEN, info.CHOSEN, info.FORCED, NEVER, RANDOM)
        for *counts, never, chance in zip(*(_rows(view, variant, each) for each in metrics), strict=True):
            changes = [_change_cell(view, row) for row in (never, chance)]
            times = [Cell(f"{row.value:.2f}", number=row.value) for row in counts]
            name = names[never.sort, str(never.choice)]
            rows.append([view.name(variant), name, *times, *changes, _(_WORDS[never.verdict])])
    counted = [_("Times open to him"), _("Times chosen"), _("Times forced")]
    header = [_("Variant"), _("Move"), *counted, *(_(words) for words in _WAYS.values()), _("Verdict")]
    return Grid(header, rows, _("Every choice") if len(rows) > MOST_UNFOLDED else "")


def section(view: View) -> list[Block]:
    about, variants, title = view.study("restricted", RestrictedInfo), _variants(view), _("Which choices matter")
    first = _rows(view, variants[0], NEVER)[0]
    notes = [
        _(
            "For each choice, {games} deals are played freely at a table of {table}, and again with one player restricted. He still makes a move that is the only kind possible. Times are for one player in one free game.",
            games=f"{about.games:,}",
            table=str(Seating(first.players, first.policy)),
        ),
        _(
            "A script does not plan for its restriction: if it keeps asking for a barred move, it gets an allowed one by lot. A cost that those lots could explain gets no verdict. A dead choice may be one that only this policy overlooks."
        ),
        *([_("Single cards were not restricted.")] if about.cards_left_out else []),
    ]
    drawn = [
        each for each in variants if any(row.verdict in _MEASURED for way in _WAYS for row in _rows(view, each, way))
    ]
    return [
        Heading(title),
        *(Paragraph(sentences(_finding(view, variant))) for variant in variants),
        *([Picture("restricted", title, partial(_figure, view, title, drawn))] if drawn else []),
        _grid(view),
        *(Paragraph(text, quiet=True) for text in (sentences(notes), *view.caveats(variants))),
    ]


def _figure(view: View, title: str, every_variant: list[str]) -> Figure:
    variants = every_variant[:MOST_VARIANTS]
    shown = [row for each in variants for way in _WAYS for row in _rows(view, each, way) if row.verdict in _MEASURED]
    largest = dict.fromkeys((row.sort, str(row.choice)) for row in sorted(shown, key=lambda row: -abs(row.value)))
    choices, notes, names = list(largest)[:MOST_DRAWN], view.caveats(variants), _names(view)
    if len(choices) < len(largest) or variants != every_variant:
        notes.append(_("Not all are drawn. The table has every choice of every variant."))
    labels, scale = [wrapped(names[choice], 2.4, 1) for choice in choices], 1 if view.info.has_payoffs else 100
    measure = _("Change in his payoff") if view.info.has_payoffs else _("Change in the chance of winning, in points")
    figure, all_axes = panels(
        title,
        [view.name(variant) for variant in variants],
        (bracketed(measure, _("with 95% intervals")), ""),
        columns=len(variants),
        height=0.22 * len(choices) + 0.4,
        left=0.4 + text_inches(labels),
        gap=0.3,
        legend=[(_(_WAYS[way]), mark) for way, mark in _MARKS.items()],
        notes=notes,
    )
    for row in shown:
        if (choice := (row.sort, str(row.choice))) in choices:
            axes, mark = all_axes[variants.index(row.variant)], _MARKS[row.metric]
            place = choices.index(choice) + (-0.17 if row.metric == NEVER else 0.17)
            axes.plot([scale * row.low, scale * row.high], [place, place], color=mark["color"])
            axes.plot(scale * row.value, place, **mark)
    for number, axes in enumerate(all_axes):
        axes.axvline(0, color=BLACK, linewidth=0.8)
        axes.set_yticks(range(len(choices)), [""] * len(choices) if number else labels)
        axes.set_ylim(len(choices) - 0.4, -0.6)
        axes.locator_params(axis="x", nbins=6)
        axes.grid()
    ends = [end for axes in all_axes for end in axes.get_xlim()]
    for axes in all_axes:
        axes.set_xlim(min(ends), max(ends))
    return figure


CHAPTER = Chapter(headline, section)
