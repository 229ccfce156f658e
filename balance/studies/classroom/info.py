"""What `classroom` leaves for its report."""

from balance.results.info import Record


class ClassroomInfo(Record):
    games: int = 0
    tables: int
    minutes: int
    set_up: int
    ended: dict[
        str, list[list[int]]
    ] = {}  # for rules that `lengths` lacks: at each table, the games in each MINUTE_STEP
