"""Luck against skill: each policy in one seat against a table of the next weaker one, and what the deal decides.

Where all win or lose together, or one plays alone, whole tables of each policy are compared.
"""

import math
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NamedTuple

import pandas as pd
from pydantic import Field

from balance.analysis.one_seat import Comparison, against_fair_share, compared, in_each_seat
from balance.analysis.rematches import agreement
from balance.analysis.sample import Sample, columns_of, is_cooperative, metric_rows
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study, optional
from balance.config.experiment import Experiment, Seating
from balance.config.sections import OneOrMore, PolicySpec
from balance.config.studies import StudySpec
from balance.config.variants import Variant
from balance.i18n import N_, _, bracketed, listed, ngettext, sentences
from balance.kit.game import SEARCH
from balance.play.scenario import REMATCH, Scenario, Seat
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.limits import drawn_variants, left_out
from balance.report.charts.scale import SHARES
from balance.report.charts.style import BLACK, BOUND, TICK, Style, nth_style
from balance.report.numbers import estimate_cell, percent, with_interval
from balance.report.view import View
from balance.report.winning import why_no_winners
from balance.results.info import Record
from balance.results.rows import Columns, Estimated, MetricRow
from balance.stats.estimate import Estimate, difference, kappa, mean_of, not_known, ratio, within_0_and_1

SEARCH_GAMES = 250  # in each seat, unless the study sets its own games: search plays only some tens of games a second
SEATS, TEAMS, TABLES = "seats", "teams", "tables"  # what is compared


class SkillSpec(StudySpec):
    policies: OneOrMore[PolicySpec] = Field([], description="The ladder, weakest first.")


class SkillInfo(Record):
    ladder: list[str]


@dataclass(frozen=True, kw_only=True)
class StepRow(Estimated):
    variant: str
    games: int
    policy: str
    against: str
    fair_share: float
    played: int
    compares: str = SEATS
    step: str = ""

    @property
    def is_up(self) -> bool:
        return self.step == "up" if self.step else self.low > self.fair_share

    @property
    def is_down(self) -> bool:
        return self.step == "down" if self.step else self.high < self.fair_share


@dataclass(frozen=True, kw_only=True)
class RankRow(Estimated):
    variant: str
    rank: int


class Step(NamedTuple):
    comparison: Comparison  # of the stronger policy with the weaker
    played: int


class Skill(Study):
    name = "skill"
    tables = ("skill", "skill_ranking", "skill_deal")
    section = optional(
        SkillSpec, "How much does good play matter?", for_game=lambda game: {"properties": {"policies": game.seats}}
    )
    place = 50

    def __init__(self, experiment: Experiment, spec: SkillSpec) -> None:
        super().__init__(experiment)
        keys, game = (self.name, "policies"), experiment.game
        usual = dict.fromkeys(["random", game.default_policy, list(game.scripted)[-1]])
        self.ladder = [experiment.seat(policy, (*keys, at)) for at, policy in enumerate(spec.policies)]
        self.ladder = self.ladder or [Seat(name) for name in ([*usual] if len(usual) > 1 else [*usual, SEARCH])]
        if len(set(self.ladder)) < max(2, len(self.ladder)):
            raise self.error(_("List two or more different policies, the weakest first."), "policies")
        self.sizes = list(dict.fromkeys(table.players for table in experiment.tables))
        size = len(experiment.variants) * sum(players * (len(self.ladder) - 1) + 1 for players in self.sizes)
        self.plan(size, spec.games)
        self.search_games = spec.games or min(self.games, SEARCH_GAMES)

    def _games_with(self, *seats: Seat) -> int:
        return self.search_games if any(seat.policy == SEARCH for seat in seats) else self.games

    def workload(self) -> list[tuple[Scenario, int]]:
        return [
            (
                self.experiment.scenario(variant.options, Seating((stronger, *[weaker] * (players - 1)))),
                players * self._games_with(stronger, weaker),
            )
            for variant in self.experiment.variants.values()
            for players in self.sizes
            for weaker, stronger in pairwise(self.ladder)
        ]

    def run(self, sampler: Sampler) -> Finding:
        rungs, ranking, deals = [], [], []
        for players in self.sizes:
            edges: dict[str, dict[str, Estimate]] = {SEATS: {}, TEAMS: {}, TABLES: {}}
            for variant in self.experiment.variants.values():
                where: Columns = {"variant": variant.name, "players": players}
                compares, steps = self._steps(sampler, variant, players)
                for (weaker, stronger), (step, played) in zip(pairwise(self.ladder), steps, strict=True):
                    pair = {"policy": str(stronger), "against": str(weaker)}
                    more = {"fair_share": step.usual.value, "played": played, "compares": compares, "step": step.step}
                    rungs.append(where | pair | columns_of(step.result) | more)
                # Only among seats is a fair share the same in every variant.
                edges[compares][variant.name] = mean_of(
                    [step.result if compares == SEATS else step.gain for step, _played in steps]
                )
                deals += [where | row for row in self._deal(sampler, variant, players, compares)]
            ranking += [row | {"compares": kind} for kind, alike in edges.items() for row in _ranked(alike, players)]
        tables = {"skill": rungs, "skill_ranking": ranking, "skill_deal": deals}
        return Finding(
            {name: pd.DataFrame(rows) for name, rows in tables.items()}, SkillInfo(ladder=list(map(str, self.ladder)))
        )

    def _steps(self, sampler: Sampler, variant: Variant, players: int) -> tuple[str, list[Step]]:
        def play(tables: list[Seating], games: int) -> list[Sample]:
            return list(sampler.samples([self.experiment.scenario(variant.options, each) for each in tables], games))

        pairs = {pair: self._games_with(*pair) for pair in pairwise(self.ladder)}
        sides = self.experiment.scenario(variant.options, Seating((self.ladder[0],) * players)).sides
        mixed = [play(in_each_seat(one, others, players, sides), games) for (others, one), games in pairs.items()]
        if not any(sample.is_contested for samples in mixed for sample in samples):
            whole = [play([Seating((seat,) * players) for seat in pair], games) for pair, games in pairs.items()]
            if len(sides) == 1 or is_cooperative([sample for samples in (*mixed, *whole) for sample in samples]):
                return TABLES, [Step(_table_against_table(*samples), samples[1].games) for samples in whole]
        steps = [Step(against_fair_share(samples, sides), sum(each.games for each in samples)) for samples in mixed]
        return SEATS if len(sides) == players else TEAMS, steps

    def _deal(self, sampler: Sampler, variant: Variant, players: int, compares: str) -> list[Columns]:
        """Each deal is played twice by equal players, with other luck after it."""
        seat = next((seat for seat in reversed(self.ladder) if seat.policy != SEARCH), self.ladder[0])
        scenario = replace(self.experiment.scenario(variant.options, Seating((seat,) * players)), mode=REMATCH)
        (sample,) = sampler.samples([scenario], self._games_with(seat))
        same, at_most, pairs, *outcomes = agreement(sample, as_one=compares == TABLES)
        repeats = {
            "same_winner": within_0_and_1(ratio(same, at_most, int(pairs.sum()))),
            "decided_by_deal": kappa(same, at_most, pairs, *outcomes),
        }
        return metric_rows(
            {"policy": str(seat)}, repeats if sample.names_winners else dict.fromkeys(repeats, not_known())
        )


def _table_against_table(weaker: Sample, stronger: Sample) -> Comparison:
    return compared(stronger.estimate("table_win_share"), weaker.estimate("table_win_share"))


def _ranked(edges: dict[str, Estimate], players: int) -> list[Columns]:
    """By the stronger policy's mean edge. A variant that cannot be told from the one above shares its rank."""
    order = sorted(edges, key=lambda name: -edges[name].value if edges[name].games else 1)
    rows: list[Columns] = []
    for at, name in enumerate(order):
        is_level = at > 0 and edges[name].games and not difference(edges[order[at - 1]], edges[name]).low > 0
        rank = rows[-1]["rank"] if is_level else at + 1
        rows.append({"variant": name, "players": players, "rank": rank} | columns_of(edges[name]))
    return rows


# What the report says.

MOST_STEPS = 6  # that are told in sentences
_STEPS = {
    SEATS: N_("Under {variant}, {policy} wins {value} against {against}, where {fair} would be fair."),
    TEAMS: N_("Under {variant}, a team of {policy} wins {value} against {against}, where {fair} would be fair."),
    TABLES: N_("Under {variant}, a table of {policy} wins {value} of games, and a table of {against} wins {fair}."),
}
_RANKED = N_(
    "With {players} players a fair share of the wins is {fair}. From where play matters most to where it matters least, the better player wins on average {ranking}."
)
_UNRANKED = N_(
    "With {players} players a fair share of the wins is {fair}. The better player wins on average {ranking}."
)


def _rung(row: StepRow) -> str:
    return _("{policy} against {against}", policy=row.policy, against=row.against)


def _steps_disagree(rows: list[StepRow]) -> bool:
    """Whether one variant is clearly above another at one step, and clearly below it at another."""
    above = {
        (one.variant, other.variant)
        for one in rows
        for other in rows
        if _rung(one) == _rung(other) and one.low > other.high
    }
    return any((other, one) in above for one, other in above)


def _step(view: View, row: StepRow) -> str:
    names = {"variant": view.quoted(row.variant), "policy": row.policy, "against": row.against}
    said = _(_STEPS[row.compares], value=with_interval(row, "share"), fair=percent(row.fair_share), **names)
    if row.is_up:
        return said
    return sentences([said, _("That is a step down the ladder.") if row.is_down else _("That is no clear gain.")])


def _ranking(view: View, rows: list[RankRow]) -> list[str]:
    ranks: dict[int, list[str]] = {}
    for row in rows:
        share = _("{value} under {variant}", value=percent(row.value), variant=view.quoted(row.variant))
        ranks.setdefault(row.rank, []).append(share)
    order = [
        alike[0] if len(alike) == 1 else _("{items} (too close to tell apart)", items=listed(alike))
        for alike in ranks.values()
    ]
    said = _(
        _RANKED if len(rows) > 1 else _UNRANKED,
        players=view.lead.players,
        fair=percent(1 / view.lead.players),
        ranking=_("; then ").join(order),
    )
    return [said] if order else []


def headline(view: View) -> list[str]:
    """An average would hide a step that is not clearly up, so such a variant is told step by step, as whole tables are."""
    players = view.lead.players
    every = view.select("skill", StepRow, players=players)
    steps = [row for row in every if not math.isnan(row.value)]
    one_by_one = {row.variant for row in steps if row.compares != SEATS or not row.is_up}
    averaged = [
        row
        for row in view.select("skill_ranking", RankRow, players=players)
        if not math.isnan(row.value) and row.variant not in one_by_one
    ]
    said = _ranking(view, averaged)
    told = [row for row in steps if row.variant in one_by_one]
    said += [_step(view, row) for row in told if len(told) <= MOST_STEPS or row.is_down]
    if len(told) > MOST_STEPS:
        if unclear := list(dict.fromkeys(row.variant for row in told if not row.is_up and not row.is_down)):
            said.append(_("Under {variants}, some step is no clear gain.", variants=view.all_quoted(unclear)))
        said.append(_("The table under “Luck against skill” has every step."))
    if not said:
        return [why_no_winners(view, players) or _("No game had a winner.")]
    if _steps_disagree([row for row in steps if row.compares == SEATS]):
        said.append(_("The order is not the same at every step of the ladder, so it depends on who plays."))
    if few := view.all_quoted(list(dict.fromkeys(row.variant for row in every if row.games < row.played / 2))):
        said.append(_("Under {variants} most games have no winner, and only those that do are counted.", variants=few))
    if view.info.has_payoffs:
        said.append(_("This compares wins, not payoffs: a policy may win less often and still gain more."))
    return [sentences(said)]


def _cell(row: StepRow) -> Cell:
    cell = estimate_cell(row, "share")
    if row.compares == TABLES:
        text = _("from {fair} to {value}", value=cell.text, fair=percent(row.fair_share))
        cell = Cell(text, cell.detail, cell.number)
    return Cell(bracketed(cell.text, _("a step down")), cell.detail, cell.number, "missed") if row.is_down else cell


def _decided(view: View, deals: list[MetricRow]) -> list[str]:
    shares = listed(
        _("{value} under {variant}", value=with_interval(row, "share"), variant=view.quoted(row.variant))
        for row in deals
        if not math.isnan(row.value)
    )
    said: list[str] = [_("The opening deal decides {shares}.", shares=shares)] if shares else []
    if untold := view.all_quoted([row.variant for row in deals if math.isnan(row.value)]):
        said.append(_("Under {variants}, how much the opening deal decides cannot be told.", variants=untold))
    return said


def section(view: View) -> list[Block]:
    sizes = list(dict.fromkeys(table.players for table in view.tables))
    rungs = list(dict.fromkeys(map(_rung, view.select("skill", StepRow))))
    if all(why_no_winners(view, players) for players in sizes):
        return []
    kinds = {row.compares == TABLES for row in view.select("skill", StepRow)}
    rows: list[list[Cell | str]] = []
    for players, variant in product(sizes, view.variants):
        steps = view.select("skill", StepRow, players=players, variant=variant)
        repeats = view.select("skill_deal", MetricRow, players=players, variant=variant)
        fair = ["—" if steps[0].compares == TABLES else percent(steps[0].fair_share)] if False in kinds else []
        cells = [*map(_cell, steps), *(estimate_cell(row, "share") for row in repeats)]
        rows.append([view.name(variant), Cell(str(players), number=players), *fair, *cells])
    same = _("Same result twice") if True in kinds else _("Same winner twice")
    fair = [_("Fair share")] if False in kinds else []
    header = [_("Variant"), _("Players"), *fair, *rungs, same, _("Decided by the deal")]
    deals = view.select("skill_deal", MetricRow, players=view.lead.players, metric="decided_by_deal")
    method = _(
        "The stronger policy plays each seat in turn against a table of the weaker. For the deal, a table of {policy} players plays each deal twice with other luck after it. The deal decides 0% if the same seat wins both no more often than chance gives, and 100% if it always does.",
        policy=deals[0].policy,
    )
    for_tables = _(
        "Where all win or lose together, or one plays alone, a whole table of each policy is compared with a whole table of the one before. For the deal, a table of {policy} players plays each deal twice with other luck after it. The deal decides 0% if the two results agree no more often than chance gives, and 100% if they always do.",
        policy=deals[0].policy,
    )
    methods = [for_tables if of_tables else method for of_tables in sorted(kinds)]
    if any(view.teams_at_each_table()):
        methods.append(_("Where there are teams, the stronger policy plays each whole team in turn."))
    title = _("How much a better player wins")
    return [
        Heading(_("Luck against skill")),
        Paragraph(sentences([*headline(view), *_decided(view, deals)])),
        Picture("skill", _ladder(view, title, sizes, rungs, kinds)),
        Grid(header, rows),
        *(Paragraph(text, quiet=True) for text in (*methods, *view.caveats())),
    ]


def _ladder(view: View, title: str, sizes: list[int], rungs: list[str], kinds: set[bool]) -> Bars:
    variants, marks = drawn_variants(view), [replace(nth_style(at), line=None) for at in range(len(rungs))]
    axis = _("Share of wins of the stronger player, with 95% intervals")
    if True in kinds:
        axis = _(
            "Share of wins of the stronger policy, with 95% intervals. A table's bar starts at the weaker policy's."
        )
    panels = []
    for players in sizes:
        rows = [row for row in view.select("skill", StepRow, players=players) if row.variant in variants]
        is_even, entries = all(row.compares == SEATS for row in rows), []
        for row in rows:
            at, rung = variants.index(row.variant), rungs.index(_rung(row))
            lane = (rung, len(rungs))
            entries.append(Entry(at, marks[rung], row.value, row.low, row.high, start=row.fair_share, lane=lane))
            if not is_even and row.compares != TABLES:
                entries.append(Entry(at, Style(BLACK, TICK), row.fair_share))
        size = ngettext("{players} player", "{players} players", players, players=players)
        guides = [(1 / players, BOUND)] if is_even else []
        panels.append(BarPanel(size, [*map(view.name, variants)], entries, SHARES, guides))
    fair = BOUND if any(panel.guides for panel in panels) else Style(BLACK, TICK)
    return Bars(
        title,
        panels,
        x_label=axis,
        columns=2,
        legend=[*zip(rungs, marks, strict=True), *([(_("Fair share"), fair)] if False in kinds else [])],
        notes=[*left_out(view, "skill.csv", len(variants)), *view.caveats()],
    )


CHAPTER = Chapter(headline, section, seated=lambda view: view.study("skill", SkillInfo).ladder)
