"""Reads the table of games that people really played."""

import re
from typing import NamedTuple

from balance.config.experiment import Experiment
from balance.errors import InputError, unknown
from balance.games.declare.sheets import Names, Row, TableFile, fold, yes_or_no
from balance.games.declare.values import Number, Whole
from balance.games.tallies import MAX_MINUTES

COLUMNS = Names(
    {
        "variant": ["版本", "規則", "規則版本", "變體", "玩法", "rules"],
        "players": ["人數", "玩家人數", "玩家", "玩家數"],
        "minutes": ["分鐘", "時間", "時間(分鐘)", "用時", "時長", "min"],
        "finished": ["完成", "是否完成", "結束", "是否結束", "玩完", "finished or not", "finished?"],
    }
)
_ENDINGS = Names(
    {"yes": ["finished", "完成", "已完成", "結束"], "no": ["unfinished", "not finished", "stopped", "未完成", "未結束"]}
)


class Playtest(NamedTuple):
    variant: str
    players: int
    minutes: float
    finished: bool
    row: Row


def read_playtests(experiment: Experiment, name: str) -> list[Playtest]:
    variants, sizes = list(experiment.variants), experiment.game.players
    layout = TableFile(COLUMNS, vocabulary=lambda: [*map(fold, variants), *_ENDINGS.folded, "是", "否"])

    def variant(cell: str) -> str:
        alike = [name for name in variants if name == cell] or [name for name in variants if fold(name) == fold(cell)]
        if len(alike) != 1:
            raise InputError(unknown(cell, variants))
        return alike[0]

    return [
        Playtest(
            row.read("variant", variant),
            row.read("players", Whole(sizes[0], sizes[-1]).read),
            row.read(
                "minutes",
                lambda cell: Number(0.1, MAX_MINUTES).read(re.sub(r"\s*(mins?|minutes|分鐘|分钟|分)$", "", cell)),
            ),
            row.read("finished", lambda cell: yes_or_no(_ENDINGS.get(cell) or cell)),
            row,
        )
        for row in experiment.reader.read(layout, name, ("playtests",)).rows
    ]
