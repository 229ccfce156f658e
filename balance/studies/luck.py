"""Each source of chance is held in turn, and changed in turn (Goodman and others 2025)."""

import math
from dataclasses import dataclass

import pandas as pd

from balance.analysis.rematches import agreement
from balance.analysis.sample import Sample, is_cooperative, metric_rows
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import StudyAtOneTable, optional
from balance.config.experiment import Experiment
from balance.config.studies import AtOneTable
from balance.i18n import N_, _, bracketed, listed, sentences
from balance.play.rematches import SOURCES
from balance.play.scenario import REMATCH_BY_SOURCE
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.limits import left_out
from balance.report.charts.scale import SHARES
from balance.report.charts.style import BLUE, CIRCLE, SQUARE, VERMILION, Style
from balance.report.numbers import estimate_cell, percent
from balance.report.view import View
from balance.results.rows import MetricRow
from balance.stats.estimate import Estimate, kappa, not_known, share

DECIDES, CHANGES = "decides", "changes_winner"
MEASURED, UNUSED, NOT_MEASURED = "measured", "unused", "not_measured"
PLAYINGS = 1 + 2 * len(SOURCES)


@dataclass(frozen=True, kw_only=True)
class LuckRow(MetricRow):
    source: str
    verdict: str


class Luck(StudyAtOneTable):
    name = "luck"
    tables = ("luck",)
    section = optional(AtOneTable, "How much of the result does each source of chance decide?")
    place = 52

    def __init__(self, experiment: Experiment, spec: AtOneTable) -> None:
        super().__init__(experiment, spec.policy)
        self.size, self.games = PLAYINGS * len(self.scenarios), spec.games or experiment.config.games

    def playings(self, variant: str) -> int:
        return PLAYINGS

    def run(self, sampler: Sampler) -> Finding:
        rematches, rows = self.samples(sampler, REMATCH_BY_SOURCE), []
        usuals = sampler.samples(list(self.scenarios.values()))
        for variant, sample, usual in zip(self.scenarios, rematches, usuals, strict=True):
            as_one = bool(usual.scenario.game.table_wins) or len(usual.scenario.sides) == 1
            for source in SOURCES:
                verdict, decides, changes = _of_source(sample, source, as_one or is_cooperative([usual]))
                where = self.where(variant, source=source)
                rows += metric_rows(where, {DECIDES: decides, CHANGES: changes}, verdict=verdict)
        return Finding({self.name: pd.DataFrame(rows)})


def _of_source(sample: Sample, source: str, as_one: bool) -> tuple[str, Estimate, Estimate]:
    own = {name.removeprefix(f"{source}."): sums for name, sums in sample.tally.items() if name.startswith(source)}
    held = Sample(sample.scenario, own)
    decides = kappa(*agreement(held, as_one))
    changes = share(held.blocks("other_winners"), held.blocks("sum.games"))
    if not sample.names_winners or math.isnan(decides.value):
        return NOT_MEASURED, not_known(), not_known()
    if not own["other_game"].any():
        return UNUSED, not_known(sample.games), changes
    return MEASURED, decides, changes


# What the report says.

MOST_VARIANTS = 6
_SOURCES = {
    "deal": N_("the opening deal"),
    "draws": N_("later draws"),
    "dice": N_("the dice"),
    "lots": N_("the players' own random choices"),
}
_METRICS = {DECIDES: N_("Decides by itself"), CHANGES: N_("Changing it alone changes the winner")}


def _rows(view: View, variant: str, metric: str) -> list[LuckRow]:
    return view.select("luck", LuckRow, variant=variant, metric=metric)


def _finding(view: View, variant: str) -> str:
    rows, quoted = _rows(view, variant, DECIDES), view.quoted(variant)
    if all(row.verdict == NOT_MEASURED for row in rows):
        return _("Under {variant}, too few games name a winner to tell what luck decides.", variant=quoted)
    used = sorted((row for row in rows if row.verdict == MEASURED), key=lambda row: -row.value)
    if not used:
        return _("Under {variant}, no source of chance changed any game.", variant=quoted)
    shares = listed(bracketed(_(_SOURCES[row.source]), percent(row.value)) for row in used)
    said = [
        _(
            "Under {variant}, each source of chance alone decides this much of the result: {shares}.",
            variant=quoted,
            shares=shares,
        )
    ]
    if len(used) > 1 and (rest := 1 - sum(row.value for row in used)) >= 0.01:
        said.append(_("The other {share} is decided by these sources acting together.", share=percent(rest)))
    if unused := [_(_SOURCES[row.source]) for row in rows if row.verdict == UNUSED]:
        said.append(_("Unused: {sources}.", sources=listed(unused)))
    return sentences(said)


def headline(view: View) -> list[str]:
    not_skill = _("This tells which chance decides between equal players, and not how much skill gains.")
    return [view.at_table_of("luck", sentences([_finding(view, view.variants[-1]), not_skill]))]


def _cell(row: LuckRow) -> Cell:
    if row.verdict == MEASURED:
        return estimate_cell(row, "share")
    return Cell(_("unused") if row.verdict == UNUSED else _("not measured"), number=0)


def section(view: View) -> list[Block]:
    title = _("What each source of chance decides")
    method = _(
        "A table of {table} plays each game again with only one source kept the same. It decides 0% if the same seat wins no more often than chance gives, and 100% if it always does. What is left of 100% comes from sources acting together. A source is unused if changing it changed no game's result, length or measures. Face-down piles are shuffled again after the set-up, but what it stacked stays stacked.",
        table=str(view.lead),
    )
    rows: list[list[Cell | str]] = [
        [view.name(variant), _(_SOURCES[pair[0].source]), *map(_cell, pair)]
        for variant in view.variants
        for pair in zip(*(_rows(view, variant, metric) for metric in _METRICS), strict=True)
    ]
    drawn = [each for each in view.variants if any(row.verdict == MEASURED for row in _rows(view, each, DECIDES))]
    return [
        Heading(title),
        *(Paragraph(_finding(view, each)) for each in dict.fromkeys([view.baseline, *view.variants[:MOST_VARIANTS]])),
        *([Picture("luck", _chart(view, title, drawn[:MOST_VARIANTS]))] if drawn else []),
        Grid([_("Variant"), _("Source of chance"), *(_(words) for words in _METRICS.values())], rows),
        *(Paragraph(text, quiet=True) for text in (method, *view.caveats())),
    ]


def _chart(view: View, title: str, variants: list[str]) -> Bars:
    marks, panels = {DECIDES: Style(BLUE, CIRCLE), CHANGES: Style(VERMILION, SQUARE)}, []
    for variant in variants:
        entries = []
        for lane, (metric, mark) in enumerate(marks.items()):
            for at, row in enumerate(_rows(view, variant, metric)):
                if row.verdict == MEASURED:
                    entries.append(Entry(at, mark, row.value, row.low, row.high, lane=(lane, len(marks))))
                elif metric == DECIDES:
                    entries.append(Entry(at, mark, text=_cell(row).text))
        panels.append(BarPanel(view.name(variant), [_(words) for words in _SOURCES.values()], entries, SHARES))
    axis = bracketed(_("Share of the result, or of games"), _("with 95% intervals"))
    legend = [(_(_METRICS[metric]), mark) for metric, mark in marks.items()]
    notes = [*view.caveats(variants), *left_out(view, "luck.csv", len(variants))]
    return Bars(title, panels, x_label=axis, columns=2, legend=legend, notes=notes)


CHAPTER = Chapter(headline, section)
