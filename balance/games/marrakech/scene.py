"""The picture of a game: the market, the rugs, Assam, and what each player has."""

from collections.abc import Iterator

from balance.games.marrakech.board import SIDE
from balance.games.marrakech.narration import LETTERS, score_shown
from balance.games.marrakech.state import COLOURS, MarrakechState
from balance.kit.bits import has, members_of
from balance.kit.board import Square
from balance.kit.game import Settings
from balance.kit.jit import kernel
from balance.kit.scene import FACINGS, Grid, Panel, Shape, Tile, Token
from balance.kit.words import _


def backdrop(settings: Settings) -> list[Shape]:
    return [Grid(SIDE, SIDE)]


def squares(settings: Settings) -> list[Square]:
    cells = (divmod(cell, SIDE) for cell in range(SIDE * SIDE))
    return [Square(cell, f"({x},{y})", at=(x, y)) for cell, (y, x) in enumerate(cells)]


@kernel
def square(game: MarrakechState, seat: int) -> int:
    """Assam is everyone's piece."""
    return game.pose // len(FACINGS)


def _rugs(game: MarrakechState) -> Iterator[Tile]:
    """A rug that is whole is one tile. With two players, a seat's second colour is striped."""
    second_halves = game.whole_across << 1 | game.whole_down << SIDE
    for colour in range(COLOURS):
        for cell in members_of(game.colour[colour] & ~second_halves):
            y, x = divmod(cell, SIDE)
            width, height = 1 + has(game.whole_across, cell), 1 + has(game.whole_down, cell)
            yield Tile(x, y, width, height, colour % game.players, LETTERS[colour], striped=colour >= game.players)


def scene(game: MarrakechState) -> Iterator[Shape]:
    for seat in range(game.players):
        player = game.player[seat]
        yield Panel(_("Coins"), [player.coins], seat)
        yield Panel(_("Score"), [score_shown(game, seat)], seat)
        yield Panel(_("Rugs left"), [player.rugs_left], seat)
        yield Panel(_("Colour"), list(LETTERS[seat::2] if game.players == 2 else LETTERS[seat]), seat)
        if game.rules.uses_cards:
            yield Panel(_("Cards in hand"), player.hand[: player.held], seat, look="cards", named="card")
    for seat in range(game.players):
        if (rugs := game.player[seat].rugs_to_lay) != 1:
            yield Panel(_("Rugs to lay"), [rugs], seat)
    cell, facing = divmod(game.pose, len(FACINGS))
    yield Token((cell % SIDE, cell // SIDE), text=_("Assam"), facing=FACINGS[facing])
    yield from _rugs(game)
