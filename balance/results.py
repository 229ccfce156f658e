"""What a run found: tables, and enough about the experiment to write its report without the game."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd


@dataclass
class Results:
    """Each table is a DataFrame with the columns of the CSV file of the same name."""

    tables: dict[str, pd.DataFrame]
    about: dict[str, Any]
    out: Path | None = None  # where the report was written

    @property
    def summary(self) -> pd.DataFrame:
        return self.tables["summary"]

    @property
    def comparison(self) -> pd.DataFrame:
        return self.tables["comparison"]

    @property
    def lengths(self) -> pd.DataFrame:
        return self.tables["lengths"]

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.tables[name]
