"""The events of a game, the names of what they speak of, and the board as text."""

from balance.games.marrakech.board import DIRECTIONS, SIDE
from balance.games.marrakech.rules import final_score, score, tie_break
from balance.games.marrakech.settings import face_in_words, faces_of
from balance.games.marrakech.state import COLOURS, MarrakechState, Told
from balance.kit.bits import has
from balance.kit.game import Event, Name, Settings
from balance.kit.state import FINISHED
from balance.kit.words import N_, _, listed

EVENTS = {
    Told.DREW: Event("drew", N_("Player {seat} draws: {card}."), ("card",)),
    Told.RUG_SHOWN: Event("rug_shown", N_("The next rug of player {seat} has colour {colour}."), ("colour",)),
    Told.ROLLED: Event("rolled", N_("Player {seat} {direction} and rolls {steps}."), ("direction", "steps")),
    Told.PLAYED: Event(
        "played", N_("Player {seat} plays {card}, {direction}, and walks {steps}."), ("card", "direction", "steps")
    ),
    Told.WALKED: Event("walked", N_("Assam stops at {cell}, facing {facing}."), ("cell", "facing")),
    Told.PAID: Event(
        "paid", N_("Player {seat} owes player {rival} a toll of {owed}, and pays {paid}."), ("rival", "paid", "owed")
    ),
    Told.WENT_OUT: Event("went_out", N_("Player {seat} cannot pay in full, and is out.")),
    Told.LAID: Event(
        "laid",
        N_("Player {seat} lays a rug of colour {colour} on {cell} and {other_cell}."),
        ("colour", "cell", "other_cell"),
    ),
    Told.TURNED: Event("turned", N_("For the next player, player {seat} {direction}."), ("direction", "facing")),
    Told.GAINED: Event("gained", N_("From the bank, player {seat} gets: {coins}."), ("coins",)),
    Told.HANDED: Event("handed", N_("Player {seat} hands coins to player {rival}: {coins}."), ("rival", "coins")),
    Told.LOST_RUG: Event("lost_rug", N_("Player {seat} lays no rug, and puts one back in the box.")),
    Told.PAID_BANK: Event(
        "paid_bank",
        N_("Player {seat} pays a toll of {paid}. Player {rival} gets {coins} of it, and the bank the rest."),
        ("rival", "coins", "paid"),
    ),
    Told.LOST_COINS: Event("gained", N_("To the bank, player {seat} pays: {coins}."), ("coins",)),
}

_FACINGS = (N_("north"), N_("east"), N_("south"), N_("west"))
_TURNS = (N_("keeps Assam's facing"), N_("turns Assam right"), N_("turns Assam round"), N_("turns Assam left"))
LETTERS, _ARROWS = "ABCD", "^>v<"


def name_of(settings: Settings, field: str, number: int) -> Name:
    match field:
        case "card":
            face = faces_of(settings)[number]
            return Name(face, _("“{name}”", name=face_in_words(face)))
        case "coins":  # the sentence says which way they go
            return Name(number, str(abs(number)))
        case "colour":
            return Name(LETTERS[number], LETTERS[number])
        case "direction":
            return Name(DIRECTIONS[number], _(_TURNS[number]))
        case "facing":
            return Name(_FACINGS[number], _(_FACINGS[number]))
        case "cell" | "other_cell":
            y, x = divmod(number, SIDE)
            return Name([x, y], f"({x},{y})")
    return Name(number, str(number))


def score_shown(game: MarrakechState, seat: int) -> int | str:
    """At the end, the one that decides."""
    if not has(game.still_in, seat):
        return _("bankrupt")
    return final_score(game, seat) if game.ending == FINISHED else score(game, seat)


def final_standing(game: MarrakechState, seat: int) -> tuple[int, ...]:
    shown = score_shown(game, seat)
    return () if isinstance(shown, str) else (shown, tie_break(game, seat))


def picture(game: MarrakechState) -> list[str]:
    """Each cell is its colour's letter, and Assam's has his arrow too."""

    def cell(number: int) -> str:
        letter = next((LETTERS[colour] for colour in range(COLOURS) if game.colour[colour] >> number & 1), ".")
        return letter + (_ARROWS[game.pose & 3] if game.pose >> 2 == number else " ")

    seats = range(game.players)
    return [
        "   " + "  ".join(map(str, range(SIDE))),
        *(f"{y}  {' '.join(cell(SIDE * y + x) for x in range(SIDE))}".rstrip() for y in range(SIDE)),
        _(
            "Coins: {coins}. Scores: {scores}.",
            coins=listed(game.player[seat].coins for seat in seats),
            scores=listed(score_shown(game, seat) for seat in seats),
        ),
    ]
