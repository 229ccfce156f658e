"""Who is told how a run is going."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from balance.results import Results


class Listener:
    """This one ignores it all."""

    def planned(self, games: int) -> None:
        """So many more games will be played."""

    def played(self, games: int) -> None: ...

    def note(self, message: str) -> None: ...

    def first_results(self, results: "Results") -> None:
        """The main table, as soon as it is known."""
