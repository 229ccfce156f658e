"""What `playtests` leaves for its report."""

from dataclasses import dataclass

from balance.results.info import Number, Record


class PlaytestsInfo(Record):
    horizon: Number


@dataclass(frozen=True, kw_only=True)
class PlaytestRow:
    variant: str
    players: int
    model_p05: float
    model_p95: float
