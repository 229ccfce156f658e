"""What `tune` leaves for its report."""

import math

from pydantic import Field

from balance.results.info import Number, Record, Rulebooks, Skipped, StoredText, TableInfo
from balance.results.played import Played
from balance.results.rows import Estimated


class CandidateInfo(Record):
    candidate: int
    role: str
    changes: str
    distance: Number
    seeds: str
    holds_for: list[str]
    notes: list[StoredText]
    worst_table: TableInfo | None = None  # for the metric to maximise or minimise
    games: list[int] = []  # the numbers played at its tables, from the fewest
    has_fewer_games: bool = False  # than if it had been played in full


class ObjectiveInfo(Record):
    metric: str
    highest: bool  # or else the lowest is sought


class WinnerAt(TableInfo):
    """Its fresh games, as `Played` has them. JSON has no NaN."""

    ended: list[int]
    time_limit: int
    unfinished: int
    feels_the_pace: bool
    estimates: dict[str, list[float | None]]

    @property
    def played(self) -> Played:
        estimates = {
            name: Estimated(*(math.nan if number is None else number for number in numbers))
            for name, numbers in self.estimates.items()
        }
        return Played(self.ended, self.time_limit, self.unfinished, self.feels_the_pace, estimates)


class TuneInfo(Record):
    start: str = Field(validation_alias="from", serialization_alias="from")
    tried: int
    objective: ObjectiveInfo | None = None
    candidates: list[CandidateInfo]
    skipped: list[Skipped]
    variant: str  # the fix as YAML, if there is one
    rulebooks: Rulebooks | None = None  # the winner's, if it changes anything
    winner_at: list[WinnerAt] = []
    finalists_only: list[str] = []  # the policies that the search left out, since they need training

    @property
    def winner(self) -> CandidateInfo | None:
        return next((each for each in self.candidates if each.role == "winner"), None)
