"""What the report says of `sensitivity`."""

import math
from dataclasses import replace

import pandas as pd

from balance.i18n import N_, _, in_words, listed, ngettext, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.changes import option_label
from balance.report.chapter import Chapter
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.scale import Scale
from balance.report.charts.style import BLACK, GUIDE, Style
from balance.report.goals import VERDICTS, goal_text, goals_in
from balance.report.metrics import table_cells, table_header
from balance.report.numbers import estimate_cell, percent
from balance.report.pace import at_refuted_pace
from balance.report.skipped import skipped
from balance.report.view import Seating, View
from balance.results.rows import Estimated
from balance.studies.sensitivity.info import BreakEvenRow, SensitivityInfo, StandingRow
from balance.studies.sensitivity.weakest import guess, objections

MOST_BARS, MOST_PANELS = 8, 6
_DIFFERENCES = {
    "higher": N_("“{metric}” is higher than under {baseline}"),
    "lower": N_("“{metric}” is lower than under {baseline}"),
    "no_clear_difference": N_("“{metric}” is not clearly different from {baseline}"),
}


def _goal(view: View, metric: str) -> str:
    return next(goal_text(view, goal) for goal in goals_in(view.results["goals"]) if goal.metric == metric)


def _conclusion(view: View, row: StandingRow) -> str:
    if row.kind == "difference":
        return _(_DIFFERENCES[row.conclusion], metric=view.label(row.metric), baseline=view.quoted(view.baseline))
    return _("the goal “{goal}”: {verdict}", goal=_goal(view, row.metric), verdict=_(VERDICTS[row.conclusion]))


def _culprits(view: View, row: StandingRow) -> str:
    return listed(option_label(view, each) for each in row.overturned_by.split())


def headline(view: View) -> list[str]:
    rows = [row for row in view.select("sensitivity", StandingRow) if row.worlds]
    study = view.study("sensitivity", SensitivityInfo)
    if not rows:
        return [_("No goal or difference gives a conclusion to put in doubt.")]
    weakest, firm = (
        max(rows, key=lambda row: (row.reversed, bool(row.overturned_by))),
        [row for row in rows if not row.reversed],
    )
    said = [
        ngettext(
            "With every guess drawn anew in {worlds} worlds, {firm} of {count} conclusion is reversed in none of them.",
            "With every guess drawn anew in {worlds} worlds, {firm} of {count} conclusions are reversed in none of them.",
            len(rows),
            worlds=study.worlds,
            firm=len(firm),
            count=len(rows),
        )
    ]
    if weakest.reversed or weakest.overturned_by:
        said.append(
            _(
                "The weakest stands in {share} and is reversed in {reversed}: for {variant} with {table}, {conclusion}.",
                reversed=percent(weakest.reversed),
                share=percent(weakest.stands),
                variant=view.quoted(weakest.variant),
                table=str(Seating(weakest.players, weakest.policy)),
                conclusion=_conclusion(view, weakest),
            )
        )
        said.append(
            _("One guess is enough to overturn it: {names}.", names=_culprits(view, weakest))
            if weakest.overturned_by
            else _("No single guess overturns it.")
        )
    if untold := max(row.untold for row in rows):
        said.append(
            _(
                "In up to {share} of the worlds, {games} games are too few to tell. To settle them, raise games under sensitivity in the config.",
                share=percent(untold),
                games=f"{study.games:,}",
            )
        )
    return [sentences([*said, *at_refuted_pace(view)])]


def section(view: View) -> list[Block]:
    study = view.study("sensitivity", SensitivityInfo)
    method = _(
        "A world is one draw of every guess from its plausible range, with {games} games of each variant. A conclusion stands where that world's interval gives the same verdict; the worlds in which it neither stands nor is reversed are too close to call. The ranges are themselves judgements, and an option that the config sets is not varied. Only the pace is multiplied, unless it is stated for every variant.",
        games=f"{study.games:,}",
    )
    rows: list[list[Cell | str]] = [
        [
            view.name(row.variant),
            *table_cells(view, Seating(row.players, row.policy)),
            _conclusion(view, row),
            estimate_cell(Estimated(row.stands, row.low, row.high), "share"),
            estimate_cell(Estimated(row.reversed), "share"),
            _culprits(view, row) or "—",
        ]
        for row in view.select("sensitivity", StandingRow)
    ]
    header = [
        _("Variant"),
        *table_header(view),
        _("Conclusion"),
        _("Stands in"),
        _("Reversed in"),
        _("Overturned by one guess"),
    ]
    ranges = [
        [
            option_label(view, name),
            _(" or ").join(map(in_words, span.values))
            if span.values
            else _("{low} to {high}", low=span.low, high=span.high)
            if span.low
            else _("drawn at random"),
        ]
        for name, span in study.ranges.items()
    ]
    title = _("How far each guess alone moves the results ({table})", table=str(view.lead))
    moving = _moving(view)
    return [
        Heading(_("What if the guesses are wrong?")),
        Paragraph(headline(view)[0]),
        *([Grid(header, rows)] if rows else []),
        Paragraph(method, quiet=True),
        Picture("tornado", _tornado(view, title, moving))
        if moving
        else Paragraph(_("No guess alone moves these metrics.")),
        *_break_even(view),
        Grid([_("Assumption"), _("Range")], ranges, folded=_("The plausible ranges")),
        *skipped(view, study.skipped),
    ]


def _break_even(view: View) -> list[Block]:
    rows: list[list[Cell | str]] = [
        [
            view.name(row.variant),
            *table_cells(view, Seating(row.players, row.policy)),
            _goal(view, row.metric),
            estimate_cell(Estimated(row.pace_scale, row.low, row.high), "count"),
            _("below this") if row.holds == "below" else _("above this"),
        ]
        for row in view.select("break_even", BreakEvenRow)
    ]
    header = [_("Variant"), *table_header(view), _("Goal"), _("Break-even pace"), _("The goal holds")]
    text = _(
        "The pace at which each goal about minutes breaks even. A pace of 2 is a table that takes twice as long as assumed over everything."
    )
    blocks: list[Block] = [Paragraph(text), Grid(header, rows)] if rows else []
    if view.goal_metrics and (clocked := [variant for variant in view.variants if view.reads_the_clock(variant)]):
        why = _(
            "No break-even pace is given for {variants}: a house rule reads the clock, so another pace gives other games.",
            variants=view.all_quoted(clocked),
        )
        blocks.append(Paragraph(why))
    return blocks


def _moving(view: View) -> list[tuple[str, str, float, pd.DataFrame]]:
    """For each variant and metric that some guess moves: its value as assumed, and each guess's least and greatest."""
    found = []
    for (variant, metric), rows in view.at("tornado", view.lead).groupby(["variant", "metric"], sort=False):
        centre = float(rows["as_assumed"].iloc[0])
        if math.isnan(centre):  # a bound, which most guesses leave where it is
            centre = float(rows["low"][rows["value"].isna()].median())
        ends = rows["value"].fillna(rows["low"]).groupby(rows["assumption"], sort=False).agg(["min", "max"])
        ends = ends.assign(min=ends["min"].clip(upper=centre), max=ends["max"].clip(lower=centre))
        widths = (ends["max"] - ends["min"]).sort_values(ascending=False, kind="stable")
        if not math.isnan(centre) and widths.iloc[0] > 0:
            found.append((str(variant), str(metric), centre, ends.loc[widths.index[widths > 0][:MOST_BARS]]))
    return found[:MOST_PANELS]


def _tornado(view: View, title: str, moving: list[tuple[str, str, float, pd.DataFrame]]) -> Bars:
    notes = [
        _(
            "The line is the result as assumed. Each bar spans one guess's plausible range; at most the {count} widest are shown.",
            count=MOST_BARS,
        ),
        *view.caveats(),
    ]
    panels = []
    for variant, metric, centre, ends in moving:
        style, spans = Style(view.style(variant).colour), zip(ends["min"], ends["max"], strict=True)
        panels.append(
            BarPanel(
                f"{view.name(variant)} · {view.label(metric)}",
                [option_label(view, each) for each in ends.index],
                [Entry(at, style, most, start=least) for at, (least, most) in enumerate(spans)],
                Scale(is_share=view.unit(metric) == "share"),
                [(centre, replace(GUIDE, colour=BLACK))],
            )
        )
    return Bars(
        title, panels, shares_scale=False, x_label=_("The metric named above each panel"), columns=2, notes=notes
    )


CHAPTER = Chapter(headline, section, is_in_opening=True, guess=guess, objections=objections)
