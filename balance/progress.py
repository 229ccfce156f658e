"""Who is told how a run is going."""

import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from balance.results import Results


class Listener:
    """This one ignores all but warnings."""

    def planned(self, games: int) -> None:
        """So many more games will be played."""

    def played(self, games: int) -> None: ...

    def note(self, message: str) -> None: ...

    def warn(self, message: str) -> None:
        """A note that must not go unheard. Where nobody takes notes, it is a Python warning."""
        if type(self).note is Listener.note:
            warnings.warn(message, stacklevel=2)
        self.note(message)

    def first_results(self, results: "Results") -> None:
        """The main table, as soon as it is known."""
