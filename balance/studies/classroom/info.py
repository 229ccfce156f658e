"""What `classroom` leaves for its report."""

from balance.results.info import Record


class ClassroomInfo(Record):
    games: int = 0
    tables: int
    minutes: int
    set_up: int
