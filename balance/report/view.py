"""Finds things in a run's results, and names them for the reader."""

import math
from collections.abc import Hashable, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

import pandas as pd

from balance.i18n import N_, _, labelled, listed, ngettext, policy_name, retold
from balance.kit.metrics import CLASS_FINISHES, SHARE
from balance.report.charts.style import Style, nth_style
from balance.report.private import without_folders
from balance.results import Results
from balance.results.info import MetricInfo, Record, RunInfo, value_at
from balance.results.lesson import Lesson
from balance.results.rows import GoalRow, MetricRow, Row, rows_of
from balance.rulebook.format_1 import migrated
from balance.shell import command_line

CAVEAT_MARK = "†"
Info = TypeVar("Info", bound=Record)
_OF_THE_CLASS = MetricInfo(
    label=N_("Every table is over in time"),
    meaning=N_("The share of lessons in which every table of the class is over before the bell."),
    unit=SHARE,
    watched=False,
    number=None,
)


class Seating(NamedTuple):
    players: int
    policy: str

    def __str__(self) -> str:
        return ngettext(
            "{players} player, {policy}",
            "{players} players, {policy}",
            self.players,
            players=self.players,
            policy=policy_name(self.policy),
        )


def _having(table: pd.DataFrame, where: Mapping[str, object]) -> pd.DataFrame:
    for column, value in where.items():
        table = table[table[column] == value]
    return table


class View:
    def __init__(self, results: Results) -> None:
        self.results, self.info = results, RunInfo.model_validate(migrated(without_folders(results.about)))
        self.variants = list(self.info.variants)
        self.described = self.info.variants | self.info.found
        self.baseline = self.info.baseline
        self.tables = [Seating(table.players, table.policy) for table in self.info.tables]
        self.goals = self.select("goals", GoalRow)  # of every variant, at every table
        self.each_goal = {row.metric: row for row in self.goals}  # any one row of each goal, for its bounds
        self._groups: dict[str, dict[Hashable, pd.DataFrame]] = {}

    @cached_property
    def with_found(self) -> "View":
        """For the studies that played the rules that another found. The comparison's tables lack those."""
        view = copy(self)
        view.variants = list(self.described)
        return view

    @cached_property
    def lead(self) -> Seating:
        """The table that the opening sentences speak of."""
        return Seating(self.info.usual_table.players, self.info.usual_table.policy)

    @property
    def cases(self) -> list[tuple[str, Seating]]:
        return [(variant, table) for variant in self.variants for table in self.tables]

    @cached_property
    def _estimates(self) -> dict[tuple[str, str, int, str, str], MetricRow]:
        goals = {("summary", goal.metric): goal for goal in self.goals}
        return {
            (name, row.variant, row.players, row.policy, row.metric): (
                replace(row, min=goal.min, max=goal.max) if (goal := goals.get((name, row.metric))) else row
            )
            for name in ("summary", "comparison")
            for row in rows_of(self.results[name], MetricRow)
        }

    def varying(self, table: Seating) -> dict[str, object]:
        """Of its players and its policy, those that differ between the run's tables."""
        return {
            name: value
            for name, value in table._asdict().items()
            if len({getattr(other, name) for other in self.tables}) > 1
        }

    def find(self, variant: str, table: Seating, metric: str, change: bool = False) -> MetricRow | None:
        """For a metric that a table, or a stored run, may lack."""
        return self._estimates.get(("comparison" if change else "summary", variant, *table, metric))

    def value(self, variant: str, table: Seating, metric: str) -> MetricRow:
        return self._estimates["summary", variant, table.players, table.policy, metric]

    def change(self, variant: str, table: Seating, metric: str) -> MetricRow:
        return self._estimates["comparison", variant, table.players, table.policy, metric]

    def rows(self, name: str, variant: str, table: Seating, **where: object) -> pd.DataFrame:
        """One scenario's part of a table, as far as it has these values."""
        whole = self.results[name]
        if name not in self._groups:
            self._groups[name] = dict(iter(whole.groupby(["variant", "players", "policy"], sort=False)))
        return _having(self._groups[name].get((variant, *table), whole.iloc[:0]), where)

    def select(self, name: str, kind: type[Row], **where: object) -> list[Row]:
        """The rows of a table that have these values. A run may lack the table, or have it without columns."""
        table = self.results.tables.get(name)
        return [] if table is None or table.empty else rows_of(_having(table, where), kind)

    def at(self, name: str, table: Seating) -> pd.DataFrame:
        return _having(self.results[name], table._asdict())

    def at_table_of(self, name: str, finding: str) -> str:
        """For a study that is played at one table, and may not hold at another."""
        players, policy = self.results[name][["players", "policy"]].iloc[0]
        return labelled(str(Seating(int(players), policy)), finding)

    def study(self, name: str, kind: type[Info]) -> Info:
        return kind.model_validate(self.info.studies[name])

    def teams(self, variant: str, players: int = 0) -> list[list[int]]:
        """By default, at the usual table."""
        return self.described[variant].teams_at.get(str(players), self.described[variant].teams)

    def time_limit(self, variant: str, players: int) -> float:
        """In minutes, and infinite if there is none."""
        limit = value_at(self.described[variant].options.get("time_limit"), players)
        return limit if limit and isinstance(limit, int | float) else math.inf

    def reads_the_clock(self, variant: str) -> bool:
        """Whether a house rule does. An older run says less, and then any might."""
        about = self.described[variant]
        if about.reads_the_clock is None:
            return bool(about.house_rules) and about.feels_the_pace is not False
        return about.reads_the_clock

    def teams_at_each_table(self) -> list[list[list[int]]]:
        return [self.teams(variant, table.players) for variant, table in self.cases]

    @cached_property
    def lesson(self) -> Lesson | None:
        return self.study("classroom", Lesson) if "classroom" in self.info.studies else None

    @cached_property
    def mixes(self) -> list[dict[int, int]]:
        """That the class may have: the number of tables of each size."""
        return self.lesson.mixes([table.players for table in self.tables]) if self.lesson else []

    @property
    def has_default_goals(self) -> bool:
        return bool(self.info.studies.get("goals", {}).get("defaults"))

    def _declared(self, metric: str) -> MetricInfo:
        return _OF_THE_CLASS if metric == CLASS_FINISHES else self.info.metrics[metric]

    def unit(self, metric: str) -> str:
        return self._declared(metric).unit

    def label(self, metric: str, part: Literal["label", "meaning"] = "label") -> str:
        if metric == "seat_gap" and any(teams := self.teams_at_each_table()):
            if part == "meaning":
                return _("The highest win share minus the lowest: of a team where there are teams, or else of a seat.")
            return _("Gap between teams") if all(teams) else _("Gap between seats or teams")
        declared = self._declared(metric)
        text = declared.label if part == "label" else declared.meaning
        return _(text, number=declared.number) if declared.number else _(text)

    def item_name(self, field: str, item: str) -> str:
        return str(retold(self.info.item_names[f"{field} {item}"]))

    def command(self, name: str, **flags: object) -> str:
        """On this run's config, with its seed."""
        return command_line(name, self.info.config or "", **flags, seed=self.info.seed)

    def name(self, variant: str) -> str:
        """With a mark wherever it stands, if its results rest on something invented."""
        return f"{variant} {CAVEAT_MARK}" if self.described[variant].caveat else variant

    def style(self, variant: str) -> Style:
        """The same in every chart."""
        return nth_style(list(dict.fromkeys([self.baseline, *self.described])).index(variant))

    def quoted(self, variant: str) -> str:
        return _("“{name}”", name=self.name(variant))

    def all_quoted(self, variants: list[str]) -> str:
        return listed(map(self.quoted, variants))

    def caveats(self, variants: list[str] | None = None) -> list[str]:
        stored = (self.described[variant].caveat for variant in variants or self.variants)
        return list(dict.fromkeys(f"{CAVEAT_MARK} {retold(caveat)}" for caveat in stored if caveat))

    @property
    def title(self) -> str:
        return self.info.title or _("{game}: what the rules change", game=_(self.info.game.title))

    @property
    def games(self) -> int:
        return self.value(self.baseline, self.lead, "unfinished_share").games

    @cached_property
    def goal_metrics(self) -> list[str]:
        """Those that the config asks for and every table has. A class's goal is told by one table's part in it."""
        if self.has_default_goals:
            return []
        of_one = {CLASS_FINISHES: f"over_within_{self.lesson.minutes_left}"} if self.lesson else {}
        metrics = dict.fromkeys(of_one.get(metric, metric) for metric in self.each_goal)
        return [metric for metric in metrics if all(self.find(self.baseline, table, metric) for table in self.tables)]

    def goals_of(self, variant: str) -> list[GoalRow]:
        return [row for row in self.goals if row.variant == variant]
