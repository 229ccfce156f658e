"""What the squares of a game with no Python are called. The words are still to be filled."""

from balance.i18n import N_, _
from balance.kit.game import Game
from balance.kit.options import Options
from balance.kit.sheets import Names
from balance.yaml_games.outline import SQUARE, SQUARES, Outline
from balance.yaml_games.squares import square_columns

ONE_OF_THEM = (N_("each square"), N_("every square"), N_("some square"), N_("that square"))
IS_ON = {
    "=": N_("he is on {square}"),
    "<>": N_("he is not on {square}"),
    ">=": N_("he is on or past {square}"),
    ">": N_("he is past {square}"),
    "<": N_("he is before {square}"),
    "<=": N_("he is on or before {square}"),
}


def is_about_squares(game: Game, name: str) -> bool:
    return bool(game.outline) and name in (SQUARE, SQUARES) and any(fact.name == SQUARES for fact in game.hooks.facts)


def column_of_squares(game: Game, options: Options, word: str) -> tuple[str, list[str]]:
    """Its title and its cells. A counter that lies on the squares has none."""
    board = Outline.from_json(game.outline).board
    columns = square_columns(board, options) if board else {}
    title = Names(dict.fromkeys(columns, ())).get(word) or word
    return title.replace("_", " "), columns.get(title, [])


def numbered(number: object) -> str:
    return _("square {number}", number=number)
