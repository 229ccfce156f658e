"""Luck against skill."""

import math
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from balance.i18n import _, listed, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.figures.canvas import BLACK, as_percent, marker_style, panels, text_inches, wrapped
from balance.report.numbers import estimate_cell, percent, with_interval
from balance.report.view import View


def _rows(view: View, table: str, players: int) -> list[Any]:
    return [row for row in view.results[table].itertuples() if row.players == players]


def _rung(row: Any) -> str:
    return _("{policy} against {against}", policy=row.policy, against=row.against)


def _steps_disagree(rows: list[Any]) -> bool:
    """Whether one variant is clearly above another at one step, and clearly below it at another."""
    above = {
        (one.variant, other.variant)
        for one in rows
        for other in rows
        if _rung(one) == _rung(other) and one.low > other.high
    }
    return any((other, one) in above for one, other in above)


def headline(view: View) -> list[str]:
    players = view.lead.players
    ranks: dict[int, list[str]] = {}
    for row in _rows(view, "skill_ranking", players):
        if not math.isnan(row.value):
            share = _("{value} under {variant}", value=percent(row.value), variant=view.quoted(row.variant))
            ranks.setdefault(row.rank, []).append(share)
    if not ranks:
        return [_("No game had a winner.")]
    order = [
        alike[0] if len(alike) == 1 else _("{items} (too close to tell apart)", items=listed(alike))
        for alike in ranks.values()
    ]
    said = [
        _(
            "With {players} players a fair share of the wins is {fair}. From where play matters most to where it matters least, the better player wins on average {ranking}.",
            players=players,
            fair=percent(1 / players),
            ranking=_("; then ").join(order),
        )
    ]
    if _steps_disagree(_rows(view, "skill", players)):
        said.append(_("The order is not the same at every step of the ladder, so it depends on who plays."))
    if few := list(dict.fromkeys(row.variant for row in _rows(view, "skill", players) if row.games < row.played / 2)):
        said.append(
            _(
                "Under {variants} most games have no winner, and only those that do are counted.",
                variants=view.all_quoted(few),
            )
        )
    return [sentences(said)]


def section(view: View) -> list[Block]:
    sizes = list(dict.fromkeys(table.players for table in view.tables))
    rungs = list(dict.fromkeys(map(_rung, view.results["skill"].itertuples())))
    rows: list[list[Cell | str]] = [
        [
            view.name(variant),
            Cell(str(players), number=players),
            percent(1 / players),
            *(
                estimate_cell(row, "share")
                for table in ("skill", "skill_deal")
                for row in _rows(view, table, players)
                if row.variant == variant
            ),
        ]
        for players in sizes
        for variant in view.variants
    ]
    header = [_("Variant"), _("Players"), _("Fair share"), *rungs, _("Same winner twice"), _("Decided by the deal")]
    deals = [row for row in _rows(view, "skill_deal", view.lead.players) if row.metric == "decided_by_deal"]
    decided = listed(
        _("{value} under {variant}", value=with_interval(row, "share"), variant=view.quoted(row.variant))
        for row in deals
    )
    method = _(
        "The stronger policy plays each seat in turn against a table of the weaker. For the deal, a table of {policy} players plays each deal twice with other luck after it. The deal decides 0% if the same seat wins both no more often than chance gives, and 100% if it always does.",
        policy=deals[0].policy,
    )
    title = _("How much a better player wins")
    return [
        Heading(_("Luck against skill")),
        Paragraph(sentences([*headline(view), _("The opening deal decides {shares}.", shares=decided)])),
        Picture("skill", title, partial(_ladder, view, title, sizes, rungs)),
        Grid(header, rows),
        *(Paragraph(text, quiet=True) for text in (method, *view.caveats())),
    ]


def _ladder(view: View, title: str, sizes: list[int], rungs: list[str]) -> Figure:
    names, columns = [wrapped(view.name(variant), 2.6) for variant in view.variants], min(2, len(sizes))
    marks: list[dict[str, Any]] = [marker_style(at) | {"linestyle": "", "markersize": 6} for at in range(len(rungs))]
    fair: dict[str, Any] = {"color": BLACK, "linestyle": ":"}
    figure, all_axes = panels(
        title,
        [_("{players} players", players=players) for players in sizes],
        (_("Share of wins of the stronger player, with 95% intervals"), ""),
        columns=columns,
        height=(0.25 + 0.12 * len(rungs)) * len(names) + 0.3,
        left=0.4 + text_inches(names),
        gap=0.4,
        legend=[*zip(rungs, marks, strict=True), (_("Fair share"), fair)],
        notes=view.caveats(),
    )
    places = np.arange(len(names))
    for number, (axes, players) in enumerate(zip(all_axes, sizes, strict=True)):
        for at, rung in enumerate(rungs):
            value, low, high = np.array(
                [(row.value, row.low, row.high) for row in _rows(view, "skill", players) if _rung(row) == rung]
            ).T
            heights = places + 0.6 * ((at + 0.5) / len(rungs) - 0.5)
            axes.hlines(heights, 1 / players, value, color=marks[at]["color"], alpha=0.25, linewidth=5)
            axes.errorbar(value, heights, xerr=np.maximum(0, [value - low, high - value]), **marks[at])
        axes.axvline(1 / players, **fair)
        axes.set_yticks(places, names if number % columns == 0 else [""] * len(names))
        axes.set(xlim=(0, 1.02), ylim=(len(names) - 0.5, -0.5))
        axes.grid(axis="x")
        as_percent(axes.xaxis)
    return figure
