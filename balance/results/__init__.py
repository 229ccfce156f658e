"""What a run found: tables, and enough about the experiment to write its report without the game."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from balance.results.info import RunInfo
from balance.results.recording import KeptReplay

MINUTE_STEP = 0.25  # lengths are rounded up to this
TIMES_ACTED, SHARE_ACTED = "times_per_game", "share_of_games"  # of a house rule
SHARE_CHOSEN = "share_chosen"  # of a kind of move, when another was possible
UNCLEAR = "unclear"  # the verdict on a gain whose interval holds 0
SCRIPTS_ALONE, AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED = "script_among_scripts", "among_scripts", "script_among_learned"
MET, CLOSE, UNDECIDABLE, MISSED, SKIPPED = BEST_FIRST = ("met", "too_close", "undecidable", "missed", "skipped")


def worst(verdicts: Iterable[str]) -> str:
    return max(filter(None, verdicts), key=BEST_FIRST.index, default=MET)


def flagged(rows: pd.DataFrame, column: str) -> bool:
    """Whether any verdict is `refuted`, or `cut_off`. Runs stored in format 1 may lack these columns."""
    return column in rows and bool(rows[column].any())


@dataclass
class Results:
    """Each table is a DataFrame with the columns of the CSV file of the same name."""

    tables: dict[str, pd.DataFrame]
    about: dict[str, Any]  # `info` as plain data, for programs
    out: Path | None = None  # where the report was written
    replays: list[KeptReplay] = field(default_factory=list, repr=False)  # for the report's pages

    @property
    def info(self) -> RunInfo:
        return RunInfo.model_validate(self.about)

    @property
    def goals_met(self) -> bool:
        """Whether every variant meets every goal at every table, no playtests refute that, and each house rule acted.

        The default goals do not count, nor does that of a class of which only the number of tables is given.
        """
        if (acts := self.tables.get("house_rules")) is not None:
            own = acts[acts["variant"].isin(list(self.about["variants"]))]
            if (own.groupby(["variant", "rule"])["value"].max() == 0).any():
                return False
        if (goals := self.tables.get("goals")) is None:
            return True
        asked = goals[~goals["metric"].isin(self.about["studies"].get("goals", {}).get("advisory", []))]
        return worst(asked["verdict"]) == MET and not flagged(asked, "refuted")

    def __getattr__(self, name: str) -> pd.DataFrame:
        """A table, such as `summary` or `attribution`."""
        if name not in self.__dict__.get("tables", ()):
            raise AttributeError(f"this run has no table {name!r}")
        return self.tables[name]

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.tables[name]
