"""How often the leader loses, when the game is decided, and how long a beaten player plays on."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import StudyAtOneTable, optional
from balance.config.experiment import Experiment
from balance.config.studies import AtOneTable
from balance.i18n import N_, _, bracketed, sentences
from balance.kit.game import Game
from balance.play.batches import TRACED_GAMES
from balance.play.scenario import STANDINGS
from balance.play.tallies import BLOCKS
from balance.play.tracing import TENTHS
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.kinds import LinePanel, Lines, Series
from balance.report.charts.limits import left_out
from balance.report.charts.scale import SHARES, Scale
from balance.report.charts.style import BLUE, CIRCLE, SOLID, SQUARE, VERMILION, Style
from balance.report.numbers import estimate_cell, estimate_text, percent
from balance.report.view import View
from balance.results.rows import MetricRow
from balance.stats.estimate import Estimate, Numbers, not_known, ratio, share, share_bounds, within_0_and_1

LEADER_LOSES, DECIDED_BY, DECIDED_AT = "leader_loses", "decided_by", "decided_at"
BEATEN, BEATEN_MINUTES, BEATEN_BUT_WON = "beaten_share", "beaten_minutes", "beaten_but_won"
HOPELESS = 0.05
Flags = NDArray[np.bool]
Found = dict[tuple[str, int], Estimate]  # by metric and tenth
KEYS = [
    *((metric, tenth) for metric in (LEADER_LOSES, DECIDED_BY) for tenth in range(1, TENTHS)),
    *((metric, 0) for metric in (DECIDED_AT, BEATEN, BEATEN_MINUTES, BEATEN_BUT_WON)),
]


@dataclass(frozen=True, kw_only=True)
class ChanceRow(MetricRow):
    tenth: int  # 0 for the whole game
    played: int


class Chances(StudyAtOneTable):
    name = "chances"
    tables = ("chances",)
    section = optional(AtOneTable, "When is the game decided, and how long must a beaten player play on?")
    place = 54

    def __init__(self, experiment: Experiment, spec: AtOneTable) -> None:
        super().__init__(experiment, spec.policy)
        self.size, self.games = len(self.scenarios), min(TRACED_GAMES, spec.games or experiment.config.games)

    def run(self, sampler: Sampler) -> Finding:
        rows = []
        for variant, sample in zip(self.scenarios, self.samples(sampler, STANDINGS), strict=True):
            found = _found(sample)
            for metric, tenth in KEYS:
                figures = columns_of(found.get((metric, tenth), not_known()))
                rows.append(self.where(variant, metric=metric, tenth=tenth, **figures, played=sample.games))
        return Finding({self.name: pd.DataFrame(rows)})


def _found(sample: Sample) -> Found:
    scenario, sides = sample.scenario, sample.scenario.sides
    counted = sample.tally["each.winners"] != 0
    winners, clock, standings = (sample.tally[f"each.{name}"][counted] for name in ("winners", "clock", "standings"))
    won = np.stack([winners & sum(1 << seat for seat in side) != 0 for side in sides], axis=1)
    if scenario.game.standing is Game.standing or len(won) < 2 or won.all():
        return {}
    of_sides = np.stack([standings[:, 1:-1, side].max(axis=2) for side in sides], axis=2)
    return measured(of_sides, won, (clock[:, -1:] - clock[:, 1:-1]) * scenario.pace_scale / 60_000)


def measured(standings: Numbers, won: Flags, minutes_left: Numbers) -> Found:
    """The axes are game, tenth (1 to 9) and side; `won` lacks the tenth, and `minutes_left` the side."""
    ordered = np.sort(standings, axis=2)
    best, second = ordered[:, :, -1:], ordered[:, :, -2:-1]
    leads = standings - np.where(standings == best, second, best)
    found: Found = {}
    chances = np.empty((3, *leads.shape))
    for at in range(TENTHS - 1):
        is_leader = leads[:, at] > 0
        found[LEADER_LOSES, at + 1] = share(_blocks(is_leader & ~won), _blocks(is_leader))
        for half in (0, 1):
            other = slice(1 - half, None, 2)
            chances[:, half::2, at] = _chances(leads[other, at].ravel(), won[other].ravel(), leads[half::2, at])
    likeliest, *at_bounds = (_judged(each, won, minutes_left) for each in chances)
    for key, estimate in likeliest.items():
        spanned = [estimate, *(each[key] for each in at_bounds if not math.isnan(each[key].value))]
        low, high = min(each.low for each in spanned), max(each.high for each in spanned)
        found[key] = not_known() if math.isnan(estimate.value) else Estimate(estimate.value, low, high, len(won))
    return found


def _chances(leads: Numbers, won: Flags, asked: Numbers) -> Numbers:
    """For each lead asked about: its chance, which never falls as the lead grows, and that chance's two bounds."""
    from scipy.optimize import isotonic_regression  # slow to import, and few runs need it

    seen, which, counts = np.unique(leads, return_inverse=True, return_counts=True)
    fitted = isotonic_regression(np.bincount(which, won) / counts, weights=counts).x
    levels, level = np.unique(fitted, return_inverse=True)
    trials = np.bincount(level, counts)
    low, high = np.array([share_bounds(round(p * n), int(n)) for p, n in zip(levels, trials, strict=True)]).T
    low, high = np.maximum.accumulate(low), np.minimum.accumulate(high[::-1])[::-1]
    return np.array([np.interp(asked, seen, each[level]) for each in (levels, low, high)])


def _judged(chances: Numbers, won: Flags, minutes_left: Numbers) -> Found:
    games = len(won)
    every, decided = _blocks(np.ones(games)), _from_then_on(chances > 1 - HOPELESS).sum(axis=2) > 0
    hopeless = _from_then_on(chances < HOPELESS)
    beaten = hopeless[:, -1]
    minutes = (hopeless * minutes_left[:, :, None]).max(axis=1)
    return {(DECIDED_BY, at + 1): share(_blocks(decided[:, at]), every) for at in range(TENTHS - 1)} | {
        (DECIDED_AT, 0): within_0_and_1(ratio(_blocks(TENTHS - decided.sum(axis=1)), TENTHS * every, games)),
        (BEATEN, 0): within_0_and_1(ratio(_blocks(beaten), every * won.shape[1], games)),
        (BEATEN_MINUTES, 0): ratio(_blocks(minutes), _blocks(beaten), games),
        (BEATEN_BUT_WON, 0): within_0_and_1(ratio(_blocks(beaten & won), _blocks(beaten), games)),
    }


def _from_then_on(holds: Flags) -> Flags:
    return np.logical_and.accumulate(holds[:, ::-1], axis=1)[:, ::-1]


def _blocks(values: Numbers | Flags) -> Numbers:
    """The sides of a game stay in one block, since their fates are linked."""
    return np.bincount(np.arange(len(values)) % BLOCKS, values.reshape(len(values), -1).sum(axis=1))


# What the report says.

MOST_VARIANTS, HALF_WAY = 6, 5
_COLUMNS = {
    (LEADER_LOSES, HALF_WAY): (N_("The half-way leader loses"), "share"),
    (DECIDED_AT, 0): (N_("Part played when decided"), "share"),
    (BEATEN, 0): (N_("Players beaten before the end"), "share"),
    (BEATEN_MINUTES, 0): (N_("Time left for a beaten player"), "minutes"),
}


def _rows(view: View, variant: str) -> dict[tuple[str, int], ChanceRow]:
    """Those that were measured."""
    rows = view.select("chances", ChanceRow, variant=variant)
    return {(row.metric, row.tenth): row for row in rows if not math.isnan(row.value)}


def _finding(view: View, variant: str) -> str:
    rows, quoted = _rows(view, variant), view.quoted(variant)
    if not (decided := rows.get((DECIDED_AT, 0))):
        return _(
            "Under {variant}, the chances through a game cannot be told. That needs a standing, and games that one side wins and another loses.",
            variant=quoted,
        )
    said = [
        _(
            "Under {variant}, a game is decided on average when {part} of it has been played.",
            variant=quoted,
            part=percent(decided.value),
        )
    ]
    if leader := rows.get((LEADER_LOSES, HALF_WAY)):
        said.append(_("The leader at half-way loses {share} of the time.", share=percent(leader.value)))
    if wait := rows.get((BEATEN_MINUTES, 0)):
        said.append(
            _(
                "{share} of players are beaten before the end, on average with {time} still to go.",
                share=percent(rows[BEATEN, 0].value),
                time=estimate_text(wait, "minutes"),
            )
        )
    if decided.games < decided.played:
        said.append(
            _(
                "This counts only the {games} of {played} games that ended with a winner.",
                games=f"{decided.games:,}",
                played=f"{decided.played:,}",
            )
        )
    return sentences(said)


def headline(view: View) -> list[str]:
    return [view.at_table_of("chances", _finding(view, view.variants[-1]))]


def section(view: View) -> list[Block]:
    title = _("When the game is decided")
    method = _(
        "A player's chance is how often others won from as far ahead or behind, at the same tenth of other games at a table of {table}. A game is decided once one player's chance stays over 95%, or else at its end. A player is beaten once his chance stays under 5%. A team counts as one player, with its best standing.",
        table=str(view.lead),
    )
    found = {variant: rows for variant in view.variants if (rows := _rows(view, variant))}
    told = dict.fromkeys(
        [view.baseline, *view.variants[:MOST_VARIANTS], *(each for each in view.variants if each not in found)]
    )
    blocks: list[Block] = [Heading(title), *(Paragraph(_finding(view, variant)) for variant in told)]
    if not found:
        return blocks
    cells: list[list[Cell | str]] = [
        [
            view.name(variant),
            *(
                estimate_cell(rows[key], unit) if key in rows else Cell("—", number=0)
                for key, (_words, unit) in _COLUMNS.items()
            ),
        ]
        for variant, rows in found.items()
    ]
    return [
        *blocks,
        Picture("chances", _chart(view, title, list(found)[:MOST_VARIANTS])),
        Grid([_("Variant"), *(_(words) for words, _unit in _COLUMNS.values())], cells),
        *(Paragraph(text, quiet=True) for text in (method, *view.caveats())),
    ]


def _chart(view: View, title: str, variants: list[str]) -> Lines:
    curves = {
        LEADER_LOSES: (_("The leader goes on to lose"), Style(VERMILION, SQUARE, SOLID)),
        DECIDED_BY: (_("Already decided"), Style(BLUE, CIRCLE, SOLID)),
    }
    panels = []
    for variant in variants:
        series = []
        for metric, (_words, style) in curves.items():
            if rows := [row for row in _rows(view, variant).values() if row.metric == metric]:
                part, value, low, high = zip(
                    *((row.tenth / 10, row.value, row.low, row.high) for row in rows), strict=True
                )
                series.append(Series(style, part, value, low, high))
        panels.append(LinePanel(view.name(variant), series, Scale(0, 1, is_share=True)))
    return Lines(
        title,
        panels,
        SHARES,
        x_label=_("Part of the game played"),
        y_label=bracketed(_("Games"), _("with 95% intervals")),
        legend=list(curves.values()),
        notes=[*view.caveats(variants), *left_out(view, "chances.csv", len(variants))],
    )


CHAPTER = Chapter(headline, section)
