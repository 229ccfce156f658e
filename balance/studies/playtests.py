"""Real playtests: whether the model agrees with them, and the pace that fits them best."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer

from balance.analysis.doubts import without_time_limit
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment, Seating
from balance.config.sections import Line, ReadAs, Section
from balance.config.studies import OR_A_WORD, ConfigSection
from balance.errors import InputError
from balance.i18n import N_, _, bracketed, ngettext, policy_name, sentences
from balance.kit.options import options_at
from balance.kit.values import Switch
from balance.loading.registry import is_compiled
from balance.play.scenario import Scenario
from balance.play.tallies import MAX_MINUTES
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.limits import pages
from balance.report.charts.scale import Scale
from balance.report.charts.style import BLUE, GREEN, REAL_GAME, Style
from balance.report.numbers import estimate_cell, with_interval
from balance.report.pace import pace_fits
from balance.report.view import View
from balance.results.info import Number, Record
from balance.results.rows import Columns, PaceFit, rows_of
from balance.stats.pace import USUAL_SPREAD, Observed, Pace, fit_pace, tail_chances
from balance.tables.playtests import Playtest

MODEL_GAMES, PYTHON_GAMES, SEARCH_GAMES = 20_000, 2000, 250
GAMES_AT_EACH_PACE = 1000  # where a rule reads the clock
REACH = 5  # the model plays on to this many times the longest playtest, since a real table may be that much quicker
SURPRISE = 0.025
APART = 1 + USUAL_SPREAD  # intervals of two paces that are so far from meeting are not one pace
QUANTILES = {"model_p05": 0.05, "model_median": 0.5, "model_p95": 0.95}


class PlaytestsSpec(Section):
    model_config = ConfigDict(json_schema_extra={OR_A_WORD: True})

    file: Line
    columns: dict[str, object] = Field({}, description="The title of any column that has another in the file.")
    apply: Annotated[bool, ReadAs(Switch())] = Field(
        True, description="Where the playtests refute the model's pace, use the pace that fits them."
    )


def _only_a_file(value: object) -> object:
    return value if isinstance(value, Mapping) else {"file": value}


def _in_short(spec: PlaytestsSpec | None) -> object:
    if spec is None:
        return ""
    return spec.file if spec.apply and not spec.columns else spec.model_dump(exclude_defaults=True)


class PlaytestsInfo(Record):
    horizon: Number


@dataclass(frozen=True, kw_only=True)
class PlaytestRow:
    variant: str
    players: int
    model_p05: float
    model_p95: float


class Playtests(Study):
    name = "playtests"
    tables = ("playtest_games", "pace_fit")
    section = ConfigSection(
        Annotated[PlaytestsSpec | None, BeforeValidator(_only_a_file), PlainSerializer(_in_short)],
        "A table of games that people really played.",
    )
    place = 70

    def __init__(self, experiment: Experiment, spec: PlaytestsSpec) -> None:
        super().__init__(experiment)
        self.groups: dict[tuple[str, int], list[Playtest]] = {}
        self.apply, playtests = spec.apply, experiment.log(spec.file, spec.columns).playtests
        for playtest in playtests:
            self.groups.setdefault((playtest.variant, playtest.players), []).append(playtest)
        self.rounding = 0.5 if all(playtest.minutes % 1 == 0 for playtest in playtests) else 0.05
        longest = max(playtest.minutes for playtest in playtests)
        self.horizon = min(MAX_MINUTES, max(experiment.config.horizon, REACH * longest))
        self.scenarios = {
            policy: [self._scenario(group[0], table) for group in self.groups.values()]
            for policy, table in {table.policy: table for table in experiment.tables}.items()
        }
        searches = any(scenarios[0].searches for scenarios in self.scenarios.values())
        most = SEARCH_GAMES if searches else MODEL_GAMES if is_compiled(experiment.game) else PYTHON_GAMES
        # Neither --games nor precision has a say, so that a replay finds the same pace as the run.
        games = min(most, experiment.games_as_written)
        self.plan(len(self.groups) * len(self.scenarios), games)
        self._warn_of_time_limits()

    def _warn_of_time_limits(self) -> None:
        for (variant, players), group in self.groups.items():
            limit = options_at(self.experiment.variants[variant].options, players).get("time_limit")
            if limit and any(playtest.finished and playtest.minutes >= limit for playtest in group):
                warning = _(
                    "A playtest of “{variant}” is marked as finished, at or after its time limit. If the limit stopped it, mark it as not finished.",
                    variant=variant,
                )
                self.experiment.warnings.append(warning)

    def _scenario(self, playtest: Playtest, table: Seating) -> Scenario:
        """Without any time limit: a playtest that one stopped is censored, like any other that was stopped."""
        if len(set(table.seats)) > 1 and playtest.players != table.players:
            raise playtest.row.error(
                "players",
                ngettext(
                    "The config's seats are for {players} player.",
                    "The config's seats are for {players} players.",
                    table.players,
                    players=table.players,
                ),
            )
        seats = table.seats if playtest.players == table.players else table.seats[:1] * playtest.players
        try:
            scenario = self.experiment.scenario(self.experiment.variants[playtest.variant].options, Seating(seats))
        except InputError as error:
            raise playtest.row.error("players", error.placed) from None
        return replace(without_time_limit(scenario), horizon=self.horizon)

    def run(self, sampler: Sampler) -> Finding:
        """It sets the experiment's paces, so it runs before all else."""
        rows, fits, paces = [], [], {}
        for policy, scenarios in self.scenarios.items():
            samples = list(zip(self.groups.values(), sampler.samples(scenarios, self.games), strict=True))
            observed = [self._observed(sampler, group, sample) for group, sample in samples]
            fit = fit_pace(observed)
            own = [
                row
                for (group, sample), each in zip(samples, observed, strict=True)
                for row in _rows(group, sample, each, policy, fit.games)
            ]
            surprises, pace = sum(bool(row["surprising"]) for row in own), Pace.of(fit)
            misfits = _misfits(dict(zip(self.groups, observed, strict=True)), pace, fit.games)
            agrees = fit.low <= 1 <= fit.high and not surprises and not misfits
            applied = self.apply and not agrees
            fits.append(
                {"policy": policy, **columns_of(fit, "pace_scale"), "surprising": surprises, "agrees": agrees}
                | {"applied": applied, "one_pace_fits": not misfits}
            )
            rows += own
            paces[policy] = pace if applied else Pace()
            for variant, table in self.experiment.cases():
                other = misfits.get((variant.name, table.players), None if applied else pace)
                if other and not agrees and table.policy == policy:
                    self.experiment.unapplied_paces[variant.name, table] = other
        self.experiment.paces = paces if any(fit["applied"] for fit in fits) else {}
        return Finding(
            {"playtest_games": pd.DataFrame(rows), "pace_fit": pd.DataFrame(fits)}, PlaytestsInfo(horizon=self.horizon)
        )

    def _observed(self, sampler: Sampler, group: list[Playtest], sample: Sample) -> Observed:
        minutes, finished = np.array([each.minutes for each in group]), np.array([each.finished for each in group])
        observed = Observed(sample.tally["finished_seconds"], sample.games, minutes, finished, self.rounding)

        def played_at(pace: float) -> Observed:
            settings = {**sample.scenario.settings, "pace_scale": sample.scenario.pace_scale * pace}
            (there,) = sampler.samples(
                [replace(sample.scenario, settings=settings)], min(self.games, GAMES_AT_EACH_PACE)
            )
            return observed._replace(by_second=there.tally["finished_seconds"], games=there.games)

        return observed._replace(played_at=played_at) if sample.scenario.reads_the_clock else observed


def _misfits(groups: dict[tuple[str, int], Observed], pace: Pace, playtests: int) -> dict[tuple[str, int], Pace]:
    """The variants and table sizes whose playtests the common pace does not fit, each with its own."""
    own = {case: Pace.of(fit_pace([observed])) if len(groups) > 1 else pace for case, observed in groups.items()}
    highest_low, lowest_high = max(each.low for each in own.values()), min(each.high for each in own.values())
    return {
        case: each
        for case, each in own.items()
        if (not pace.is_bound and tail_chances(groups[case], pace.value).min() < SURPRISE / playtests)
        or (highest_low > APART * lowest_high and not each.low <= pace.value <= each.high)
    }


def _rows(group: list[Playtest], sample: Sample, observed: Observed, policy: str, playtests: int) -> list[Columns]:
    """A playtest is surprising if the model would give one so extreme in under 5% of whole tables like this."""
    model = {name: sample.minutes_quantile(q).value for name, q in QUANTILES.items()}
    return [
        {"variant": each.variant, "players": each.players, "policy": policy, "minutes": float(each.minutes)}
        | {"finished": each.finished, **model, "tail_chance": chance, "surprising": chance < SURPRISE / playtests}
        for each, chance in zip(group, tail_chances(observed).tolist(), strict=True)
    ]


# What the report says.

MOST_ROWS = 16


def _fits(view: View) -> dict[str, PaceFit]:
    return {fit.policy: fit for fit in pace_fits(view)}


def headline(view: View) -> list[str]:
    """Where they do not agree, the top of the report says so."""
    return [_told(view)] if all(fit.agrees for fit in _fits(view).values()) else []


def _told(view: View) -> str:
    fit = _fits(view)[view.lead.policy]
    verdict = (
        N_("As it stands, the model of {policy} players agrees with the real playtests ({count} in all).")
        if fit.agrees
        else N_("As it stands, the model of {policy} players does not agree with the real playtests ({count} in all).")
    )
    surprises = [_("It would hardly ever give {count} of them.", count=fit.surprising)] if fit.surprising else []
    return sentences([_(verdict, count=fit.games, policy=fit.policy), *surprises, _of_the_pace(view, fit)])


def _of_the_pace(view: View, fit: PaceFit) -> str:
    pace = with_interval(fit.pace, "count")
    if view.results["playtest_games"]["finished"].any():
        if math.isnan(fit.low) and math.isnan(fit.high):
            return _("They say nothing of the pace, since the model's games are much alike at any.")
        return _("They fit best if games take {pace} times as long as the model says.", pace=pace)
    if math.isnan(fit.low):
        return _(
            "All were stopped before their end, and the model allows that at any pace, so they set no bound on the pace."
        )
    return _(
        "All were stopped before their end, so they give only a bound: games take {pace} times as long as the model says.",
        pace=pace,
    )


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
        *(Picture(name, _chart(view, title, list(some))) for name, some in pages("playtests", groups, MOST_ROWS)),
        Grid([_("Policy"), _("Agrees as it stands"), _("Factor on the pace")], rows),
        Paragraph(method, quiet=True),
    ]


def _chart(view: View, title: str, groups: list[pd.DataFrame]) -> Bars:
    firsts = [rows_of(rows, PlaytestRow)[0] for rows in groups]
    names = [
        bracketed(
            view.name(row.variant), ngettext("{players} player", "{players} players", row.players, players=row.players)
        )
        for row in firsts
    ]
    fitted, horizon = _fits(view)[view.lead.policy].pace_scale, view.study("playtests", PlaytestsInfo).horizon
    bands = [
        (_("The model as it stands"), BLUE, 1.0),
        *([] if math.isnan(fitted) else [(_("At the fitted pace"), GREEN, fitted)]),
    ]
    is_clocked = any(view.reads_the_clock(row.variant) for row in firsts)
    known = pd.concat(groups)[["minutes", "model_p05", "model_p95"]]
    paces = [pace for _label, _colour, pace in bands]
    low, high = known.min().min() * min(paces) / 1.5, known.max().max() * max(paces) * 1.5
    entries, lanes = [], 1 + len(bands)
    for place, (rows, first) in enumerate(zip(groups, firsts, strict=True)):
        start, end = (
            otherwise if math.isnan(at) else at
            for at, otherwise in ((first.model_p05, horizon), (first.model_p95, 100 * high))
        )
        for at, (_label, colour, pace) in enumerate(bands[:1] if view.reads_the_clock(first.variant) else bands):
            entries.append(Entry(place, Style(colour), end * pace, start=start * pace, lane=(1 + at, lanes)))
        for minutes, finished in zip(rows["minutes"], rows["finished"], strict=True):
            entries.append(Entry(place, REAL_GAME[finished], minutes, lane=(0, lanes)))
    return Bars(
        title,
        [BarPanel("", names, entries, Scale(low, high, is_log=True))],
        x_label=_("{axis} (log scale)", axis=_("Minutes")),
        legend=[
            *((label, Style(colour)) for label, colour, _pace in bands),
            (_("A real game"), REAL_GAME[True]),
            (_("A real game that was stopped"), REAL_GAME[False]),
        ],
        notes=[
            _("A band holds the middle nine tenths of the model's games. One that reaches the right edge goes on."),
            *([_("Rules that read the clock have no band at the fitted pace.")] if is_clocked and bands[1:] else []),
            *view.caveats(),
        ],
    )


CHAPTER = Chapter(headline, section)
