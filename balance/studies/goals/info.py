"""What `goals` leaves for its report."""

from balance.results.info import Record, StoredText


class GoalsInfo(Record):
    out_of_reach: list[StoredText] = []
