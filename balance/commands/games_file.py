"""`--keep-games`: one row for each game, written as the batches come, so that memory does not grow."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from balance.analysis.sampler import Sampler, request_for
from balance.engine.tally import Tally
from balance.errors import missing_extra
from balance.kit.bits import members_of
from balance.kit.metrics import PAYOFF_UNIT
from balance.kit.state import ENDINGS
from balance.play.scenario import ROWS, Scenario
from balance.report.csv_files import csv_text

FORMATS = ("csv", "parquet")

Writer = Callable[[pd.DataFrame], None]


class GamesFile:
    def __init__(self, kind: str) -> None:
        if kind == "parquet" and not find_spec("pyarrow"):
            raise missing_extra("parquet", "--keep-games")
        self.name, self._writer = f"games.{kind}", _parquet_writer if kind == "parquet" else _csv_writer

    def write(self, sampler: Sampler, folder: Path) -> Path:
        """The store has only tallies, so the games are played once more."""
        seats = max(table.players for table in sampler.experiment.tables)
        with self._writer(folder / self.name) as write:
            for variant, table in sampler.experiment.cases():
                scenario = replace(sampler.experiment.scenario(variant.options, table), mode=ROWS)
                where = {"variant": variant.name, **table.columns}
                sampler.runner.stream(
                    request_for(sampler.ready(scenario), sampler.games),
                    partial(_write_batch, write, where, seats, scenario),
                )
        return folder / self.name


def _write_batch(
    write: Writer, where: dict[str, Any], seats: int, scenario: Scenario, games: range, rows: Tally
) -> None:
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
    write(pd.DataFrame(where | columns | {name: rows[name] for name in scenario.game.measures}))


@contextmanager
def _csv_writer(path: Path) -> Iterator[Writer]:
    with path.open("wb") as file:

        def write(table: pd.DataFrame) -> None:
            is_first = file.tell() == 0
            file.write(codecs.BOM_UTF8 * is_first + csv_text(table, header=is_first).encode())

        yield write


@contextmanager
def _parquet_writer(path: Path) -> Iterator[Writer]:
    import pyarrow as pa
    from pyarrow import parquet

    with path.open("wb") as file, ExitStack() as stack:
        writers: list[Any] = []

        def write(table: pd.DataFrame) -> None:
            rows = pa.Table.from_pandas(table, preserve_index=False)
            if not writers:
                writers.append(stack.enter_context(parquet.ParquetWriter(file, rows.schema)))
            writers[0].write_table(rows)

        yield write
