"""A class and its lesson, as a config gives them and a run stores them."""

from collections import Counter

from pydantic import Field

from balance.results.info import Record


class Lesson(Record):
    tables: int
    minutes: int
    set_up: int
    seated: list[int] = Field(default=[])  # the pupils at each table, if more is known than the number of tables

    @property
    def minutes_left(self) -> int:
        return self.minutes - self.set_up

    def mixes(self, sizes: list[int]) -> list[dict[int, int]]:
        """The number of tables of each size. Where that is not known, all may be of any one of `sizes`."""
        return [dict(Counter(self.seated))] if self.seated else [{size: self.tables} for size in dict.fromkeys(sizes)]
