"""Finds things in a run's results, and names them for the reader."""

from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from balance.i18n import _, listed, retold
from balance.results import Results, are_met
from balance.shell import command_line

CAVEAT_MARK = "†"


class Seating(NamedTuple):
    players: int
    policy: str

    def __str__(self) -> str:
        return _("{players} players, {policy}", players=self.players, policy=self.policy)


class View:
    def __init__(self, results: Results) -> None:
        self.results, self.about = results, results.about
        self.variants: list[str] = list(self.about["variants"])
        self.baseline: str = self.about["baseline"]
        self.tables = [Seating(table["players"], table["policy"]) for table in self.about["tables"]]
        self._groups: dict[str, dict[Any, pd.DataFrame]] = {}

    @cached_property
    def lead(self) -> Seating:
        """The table that the opening sentences speak of."""
        return Seating(**self.about["usual_table"])

    @property
    def cases(self) -> list[tuple[str, Seating]]:
        return [(variant, table) for variant in self.variants for table in self.tables]

    @cached_property
    def _estimates(self) -> dict[tuple[Any, ...], Any]:
        return {
            (name, row.variant, row.players, row.policy, row.metric): row
            for name in ("summary", "comparison")
            for row in self.results[name].itertuples()
        }

    def varying(self, table: Seating) -> dict[str, Any]:
        """Of its players and its policy, those that differ between the run's tables."""
        return {
            name: value
            for name, value in table._asdict().items()
            if len({getattr(other, name) for other in self.tables}) > 1
        }

    def value(self, variant: str, table: Seating, metric: str) -> Any:
        return self._estimates.get(("summary", variant, *table, metric))

    def change(self, variant: str, table: Seating, metric: str) -> Any:
        return self._estimates.get(("comparison", variant, *table, metric))

    def rows(self, name: str, variant: str, table: Seating) -> pd.DataFrame:
        """One scenario's part of a table."""
        whole = self.results[name]
        if name not in self._groups:
            self._groups[name] = dict(iter(whole.groupby(["variant", "players", "policy"], sort=False)))
        return self._groups[name].get((variant, *table), whole.iloc[:0])

    def at(self, name: str, table: Seating) -> pd.DataFrame:
        whole = self.results[name]
        return whole[(whole["players"] == table.players) & (whole["policy"] == table.policy)]

    def study(self, name: str) -> dict[str, Any]:
        return dict(self.about["studies"][name])

    def unit(self, metric: str) -> str:
        return str(self.about["metrics"][metric]["unit"])

    def label(self, metric: str, part: str = "label") -> str:
        declared = self.about["metrics"][metric]
        return _(declared[part], number=declared["number"]) if declared["number"] else _(declared[part])

    def option_label(self, option: str) -> str:
        declared = self.about["options"].get(option)
        return _(declared["label"]) if declared and declared["label"] else option

    def item_name(self, field: str, item: str) -> str:
        return str(retold(self.about["item_names"][f"{field} {item}"]))

    def command(self, name: str, **flags: object) -> str:
        """On this run's config, with its seed."""
        return command_line(name, self.about["config"], **flags, seed=self.about["seed"])

    def name(self, variant: str) -> str:
        """With a mark wherever it stands, if its results rest on something invented."""
        return f"{variant} {CAVEAT_MARK}" if self.about["variants"][variant]["caveat"] else variant

    def quoted(self, variant: str) -> str:
        return _("“{name}”", name=self.name(variant))

    def all_quoted(self, variants: list[str]) -> str:
        return listed(map(self.quoted, variants))

    def caveats(self, variants: list[str] | None = None) -> list[str]:
        stored = (self.about["variants"][variant]["caveat"] for variant in variants or self.variants)
        return list(dict.fromkeys(f"{CAVEAT_MARK} {retold(caveat)}" for caveat in stored if caveat))

    @property
    def title(self) -> str:
        return self.about["title"] or _("{game}: what the rules change", game=_(self.about["game"]["title"]))

    @property
    def games(self) -> int:
        return int(self.value(self.baseline, self.lead, "unfinished_share").games)

    @cached_property
    def goal_metrics(self) -> list[str]:
        """Those that every table has."""
        metrics = self.results["goals"]["metric"].unique() if "goals" in self.results.tables else []
        return [metric for metric in metrics if all(self.value(self.baseline, table, metric) for table in self.tables)]

    @cached_property
    def passing(self) -> list[str]:
        """The variants that meet every goal at every table."""
        if (goals := self.results.tables.get("goals")) is None:
            return self.variants
        return [variant for variant in self.variants if are_met(goals[goals["variant"] == variant])]

    @property
    def key_metric(self) -> str:
        return str([*self.goal_metrics, *self.about["headline"]][0])
