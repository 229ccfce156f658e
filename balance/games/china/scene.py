"""The picture of a game: a schematic map, and each player's place and hand."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from balance.games.china import narration
from balance.games.china.cards import Kind
from balance.games.china.narration import name_of
from balance.games.china.packing import card_of, copies_in
from balance.games.china.points import SCORE
from balance.games.china.rules import goes_by_score, neighbours, score, standing
from balance.games.china.settings import places_of
from balance.games.china.state import ChinaState
from balance.kit.bits import has, members_of
from balance.kit.board import Square
from balance.kit.game import Settings
from balance.kit.scene import Link, Panel, Shape, Spot, Token
from balance.kit.sheets import shipped_sheet
from balance.kit.state import NOBODY
from balance.kit.words import Text, _, listed

_POSITIONS = Path(__file__).parent / "data" / "province-positions.csv"


def squares(settings: Settings) -> list[Square]:
    """A province of the user's own has no position, and is put near its neighbours."""
    rows = (row.cells for row in shipped_sheet(_POSITIONS).rows)
    positions = {row["province"]: (float(row["x"]), float(row["y"])) for row in rows}
    places = places_of(settings)
    links = neighbours(places, settings["macau_link"])
    return [
        Square(at + 1, name_of(settings, "province", at).words, (*members_of(links[at]),), at=positions.get(place.name))
        for at, place in enumerate(places)
    ]


def backdrop(settings: Settings) -> Iterator[Shape]:
    provinces = squares(settings)
    yield from (Spot(at, province.name, *province.at or (None, None)) for at, province in enumerate(provinces))
    for at, (province, place) in enumerate(zip(provinces, places_of(settings), strict=True)):
        yield from (Link(other, at, dashed=not has(place.land, other)) for other in province.links if other < at)


@lru_cache(maxsize=64)  # most hands are as they were a turn ago
def _hand(bundles: tuple[int, ...], copies: tuple[int, ...]) -> tuple[int, ...]:
    held = [(province, bundle) for province, bundle in enumerate(bundles) if bundle]
    cards: list[int] = []
    for kind in (kind for kind, count in enumerate(copies) if count):
        if kind > Kind.PLACE:
            cards += [card_of(kind, 0)] * copies[kind]
        else:
            for province, bundle in held:
                cards += [card_of(kind, province)] * copies_in(bundle, kind)
    return tuple(cards)


def ruled_scores(game: ChinaState) -> list[int]:
    """Where a house rule's score decides the game, and the hands do not."""
    decides = SCORE.is_changed(game) and goes_by_score(game) and game.first_out == NOBODY
    return [score(game, seat) for seat in range(game.players if decides else 0)]


def final_standing(game: ChinaState, seat: int) -> int:
    return scores[seat] if (scores := ruled_scores(game)) else standing(game, seat)


def picture(game: ChinaState) -> list[Text]:
    scores = ruled_scores(game)
    return [*narration.picture(game), *([_("Scores: {scores}.", scores=listed(scores))] if scores else [])]


def scene(game: ChinaState) -> Iterator[Shape]:
    yield Panel(_("Draw pile"), [game.pile_size], look="stack")
    yield Panel(_("Discards"), [game.discard_size], look="stack")
    count = _("Cards in hand")
    for seat in range(game.players):
        player = game.player[seat]
        yield Token(player.position, seat)
        yield Panel(count, [player.cards], seat)
        yield Panel("", _hand(tuple(player.bundle), tuple(player.copies)), seat, look="cards", named="card")
    for seat in range(game.players):
        if skips := game.player[seat].skips:
            yield Panel(_("Turns to skip"), [skips], seat)
    yield from (Panel(_("Score"), [points], seat) for seat, points in enumerate(ruled_scores(game)))
    if game.aside_size:
        yield Panel(_("Face up"), game.aside[: game.aside_size], look="cards", named="card")
