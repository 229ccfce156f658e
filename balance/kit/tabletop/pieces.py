"""What can be done with the pieces on a board. A square is its number."""

from typing import Annotated, Any

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.board import MAX_LINKS, MAX_SQUARES
from balance.kit.jit import kernel
from balance.kit.records import Ints
from balance.kit.tabletop.numbers import Numbers
from balance.kit.text_codes import Word

BY_NUMBER = MAX_SQUARES + 1  # the length of a list with a place for each square's number
_NO_SQUARE = N_("The board has no square {square}. Its squares are {first} to {last}.")


class Squares:
    first: int
    last: int
    is_loop: bool
    name: Annotated[list[Word], BY_NUMBER]
    leads_to: Annotated[Ints, BY_NUMBER]
    first_link: Annotated[Ints, BY_NUMBER + 1]
    links: Annotated[Ints, MAX_LINKS]


@kernel
def _on_board(squares: Squares, square: int) -> int:
    if not squares.first <= square <= squares.last:
        raise RuleError(_NO_SQUARE, 0, square, squares.first, squares.last)
    return square


class Pieces(Numbers):
    """The square of each seat's piece."""

    state: Any

    def move(self, seat: int, steps: int) -> int:
        """Round a loop, or at most to the end of a track; then to where that square leads. Gives where he stops."""
        squares = self.state.kit_board
        square = self[seat] + steps
        if squares.is_loop:
            square = squares.first + (square - squares.first) % (squares.last + 1 - squares.first)
        square = max(squares.first, min(squares.last, square))
        self[seat] = square
        self[seat] = self.leads_to(square) if steps else square
        return self[seat]

    def last(self) -> int:
        return int(self.state.kit_board.last)

    def name(self, square: int) -> Any:
        return self.state.kit_board.name[_on_board(self.state.kit_board, square)]

    def leads_to(self, square: int) -> int:
        """Itself, if it leads nowhere."""
        return int(self.state.kit_board.leads_to[_on_board(self.state.kit_board, square)])

    def links(self, square: int) -> list[int]:
        squares = self.state.kit_board
        start, end = squares.first_link[_on_board(squares, square)], squares.first_link[square + 1]
        return [squares.links[at] + 0 for at in range(start, end)]
