"""What the report says of `playtests`."""

import math
from functools import partial

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from balance.i18n import _, policy_name, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.figures.canvas import BLUE, GREEN, as_log, pages, panels, text_inches, wrapped
from balance.report.figures.histograms import PLAYTEST_MARKS, playtest_legend
from balance.report.numbers import estimate_cell, with_interval
from balance.report.sections.pace import pace_fits
from balance.report.view import View
from balance.results.rows import PaceFit, rows_of
from balance.studies.playtests.info import PlaytestRow, PlaytestsInfo

MOST_ROWS = 16


def _fits(view: View) -> dict[str, PaceFit]:
    return {fit.policy: fit for fit in pace_fits(view)}


def headline(view: View) -> list[str]:
    """Where they do not agree, the top of the report says so."""
    return [_told(view)] if all(fit.agrees for fit in _fits(view).values()) else []


def _told(view: View) -> str:
    fit = _fits(view)[view.lead.policy]
    names = {"count": fit.games, "policy": fit.policy}
    if fit.agrees:
        said = [
            _("As it stands, the model of {policy} players agrees with the real playtests ({count} in all).", **names)
        ]
    else:
        said = [
            _(
                "As it stands, the model of {policy} players does not agree with the real playtests ({count} in all).",
                **names,
            )
        ]
    if fit.surprising:
        said.append(_("It would hardly ever give {count} of them.", count=fit.surprising))
    if view.results["playtest_games"]["finished"].any():
        said.append(
            _("They say nothing of the pace, since the model's games are much alike at any.")
            if math.isnan(fit.low) and math.isnan(fit.high)
            else _(
                "They fit best if games take {pace} times as long as the model says.",
                pace=with_interval(fit.pace, "count"),
            )
        )
    elif math.isnan(fit.low):
        said.append(
            _(
                "All were stopped before their end, and the model allows that at any pace, so they set no bound on pace_scale."
            )
        )
    else:
        said.append(
            _(
                "All were stopped before their end, so they give only a bound: games take {pace} times as long as the model says.",
                pace=with_interval(fit.pace, "count"),
            )
        )
    return sentences(said)


def section(view: View) -> list[Block]:
    rows: list[list[Cell | str]] = [
        [policy_name(policy), _("yes") if fit.agrees else _("no"), estimate_cell(fit.pace, "count")]
        for policy, fit in _fits(view).items()
    ]
    method = _(
        "The model agrees if the interval of the fitted pace holds 1 and no playtest is far outside its games. A playtest that was stopped counts as lasting at least that long. The fit allows for tables that differ in pace."
    )
    table, title = view.results["playtest_games"], _("Real playtests against the model")
    groups = [
        rows for _case, rows in table[table["policy"] == view.lead.policy].groupby(["variant", "players"], sort=False)
    ]
    return [
        Heading(_("Real playtests")),
        Paragraph(_told(view)),
        *(
            Picture(name, title, partial(_figure, view, title, list(some)))
            for name, some in pages("playtests", groups, MOST_ROWS)
        ),
        Grid([_("Policy"), _("Agrees as it stands"), _("Factor on pace_scale")], rows),
        Paragraph(method, quiet=True),
    ]


def _figure(view: View, title: str, groups: list[pd.DataFrame]) -> Figure:
    firsts = [rows_of(rows, PlaytestRow)[0] for rows in groups]
    names = [
        wrapped(view.name(row.variant), 2.4, 1) + "\n" + _("{players} players", players=row.players) for row in firsts
    ]
    fitted, horizon = _fits(view)[view.lead.policy].pace_scale, view.study("playtests", PlaytestsInfo).horizon
    bands = [
        (_("The model as it stands"), BLUE, 1.0),
        *([] if math.isnan(fitted) else [(_("At the fitted pace"), GREEN, fitted)]),
    ]
    is_clocked = any(view.reads_the_clock(row.variant) for row in firsts)
    figure, (axes,) = panels(
        title,
        [""],
        (_("{axis} (log scale)", axis=_("Minutes")), ""),
        height=0.6 * len(groups) + 0.3,
        left=0.4 + text_inches(names),
        legend=[*((label, Patch(color=colour)) for label, colour, _pace in bands), *playtest_legend()],
        notes=[
            _("A band holds the middle nine tenths of the model's games. One that reaches the right edge goes on."),
            *([_("Rules that read the clock have no band at the fitted pace.")] if is_clocked and bands[1:] else []),
            *view.caveats(),
        ],
    )
    known = pd.concat(groups)[["minutes", "model_p05", "model_p95"]]
    paces = [pace for _label, _colour, pace in bands]
    low, high = known.min().min() * min(paces) / 1.5, known.max().max() * max(paces) * 1.5
    for place, (rows, first) in enumerate(zip(groups, firsts, strict=True)):
        start, end = (
            otherwise if math.isnan(at) else at
            for at, otherwise in ((first.model_p05, horizon), (first.model_p95, 100 * high))
        )
        for at, (_label, colour, pace) in enumerate(bands[:1] if view.reads_the_clock(first.variant) else bands):
            axes.hlines(place + 0.2 * at, start * pace, end * pace, color=colour, linewidth=7, capstyle="round")
        for finished, style in PLAYTEST_MARKS.items():
            minutes = rows["minutes"][rows["finished"] == finished]
            axes.plot(minutes, [place - 0.22] * len(minutes), **style)
    as_log(axes, low, high)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(low, high), ylim=(len(names) - 0.5, -0.5))
    axes.grid(axis="x")
    return figure


CHAPTER = Chapter(headline, section)
