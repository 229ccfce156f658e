"""`--keep-games`: one row for each game, written as the batches come, so that memory does not grow."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from balance.analysis.sampler import Sampler
from balance.engine.tally import Tally
from balance.errors import missing_extra
from balance.kit.bits import members_of
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import ENDINGS
from balance.play.scenario import ROWS, Scenario
from balance.report.csv_files import csv_bytes, csv_text

FORMATS = ("csv", "parquet")


class GamesFile:
    def __init__(self, kind: str) -> None:
        if kind == "parquet" and not find_spec("pyarrow"):
            raise missing_extra("parquet", "--keep-games")
        self.name, self._write = f"games.{kind}", _write_parquet if kind == "parquet" else _write_csv

    def write(self, sampler: Sampler, folder: Path) -> Path:
        with (folder / self.name).open("wb") as file, closing(_batches(sampler)) as tables:
            self._write(tables, file)
        return folder / self.name


def _batches(sampler: Sampler) -> Generator[pd.DataFrame, None, None]:
    """The store has only tallies, so the games are played once more."""
    seats = max(table.players for table in sampler.experiment.tables)
    for variant, table in sampler.experiment.cases():
        scenario = replace(sampler.experiment.scenario(variant.options, table), mode=ROWS)
        _played, (request,) = sampler.requests([scenario], sampler.games)
        for batch, rows in sampler.runner.stream(request):
            yield pd.DataFrame({"variant": variant.name} | table.columns | _columns(scenario, seats, batch.games, rows))


def _columns(scenario: Scenario, seats: int, games: range, rows: Tally) -> dict[str, Any]:
    def in_words(codes: Any, word: Callable[[int], str]) -> Any:
        distinct, places = np.unique(codes, return_inverse=True)
        return np.array([word(code) for code in distinct.tolist()], object)[places]

    columns = {
        "game": np.arange(games.start + 1, games.stop + 1),
        "ending": in_words(rows["ending"], ENDINGS.__getitem__),
        "turns": rows["turns"],
        "seconds": np.rint(rows["clock"] * scenario.pace_scale) / 1000,
        "winners": in_words(rows["winners"], lambda seats: " ".join(str(seat + 1) for seat in members_of(seats))),
    }
    if endings := scenario.game.endings:
        named = sum(int(ending) * rows[f"ending.{ending.name}"] for ending in endings)
        columns["named_ending"] = in_words(named, lambda code: next((end.name for end in endings if end == code), ""))
    for seat in range(1, seats + 1) if scenario.game.payoff else ():  # every table has the largest one's columns
        columns[f"payoff_seat_{seat}"] = rows.get(f"payoff.{seat}", np.nan) / PAYOFF_UNIT
    return columns | {name: rows[name] for name in scenario.game.measures}


def _write_csv(tables: Iterator[pd.DataFrame], file: IO[bytes]) -> None:
    file.write(csv_bytes(next(tables)))
    file.writelines(csv_text(table, header=False).encode() for table in tables)


def _write_parquet(tables: Iterator[pd.DataFrame], file: IO[bytes]) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    parts = (pa.Table.from_pandas(table, preserve_index=False) for table in tables)
    with parquet.ParquetWriter(file, (first := next(parts)).schema) as writer:
        for part in chain([first], parts):
            writer.write_table(part)
