"""What a replay says and shows of the components."""

from collections.abc import Iterator
from typing import Any

from balance.i18n import N_, _, labelled, listed
from balance.kit.game import Event, Game, Name, Settings
from balance.kit.tabletop.card_tables import CARD_ROWS, NAME
from balance.kit.tabletop.components import Part, PilePart, Tabletop
from balance.kit.tabletop.storage import Sight

EVENTS = (
    Event("card_moved", N_("{from_pile} → {to_pile}: {card}"), ("from_pile", "to_pile", "card")),
    Event("pile_shuffled", N_("Shuffled: {the_pile}"), ("the_pile",)),
    Event("number_changed", N_("{the_number}: {was} → {is_now}"), ("the_number", "was", "is_now")),
    Event("die_rolled", N_("Player {seat} rolls: {the_dice} {shows}"), ("the_dice", "shows")),
)
_PILE_FIELDS, _NUMBER_FIELDS = ("from_pile", "to_pile", "the_pile"), ("the_number", "the_dice")
_SEAT_WORDS = ("player", "seat", "rival", "opponent", "victim")


def _label(part: Part[Any], seat: int) -> str:
    label = _(part.label or part.name.replace("_", " "))
    return _("{part} of player {seat}", part=label, seat=seat + 1) if part.for_each else label


def seat_details(game: Game) -> set[str]:
    """The details of its moves that stand for a seat, unless the game names its numbers itself."""
    kinds = game.move_kinds if game.name_of is Game.name_of else ()
    details = (field for kind in kinds for field in getattr(kind, "fields", ()))
    return {field for field in details if field.split("_")[-1] in _SEAT_WORDS and "card" not in field.split("_")}


def name_in(layout: type[Tabletop], settings: Settings, field: str, number: int) -> Name | None:
    cards = settings[CARD_ROWS]
    if "card" in field.split("_") and 0 <= number < len(cards):
        return Name(cards[number][NAME], cards[number][NAME])
    for part in layout.kit_parts.values():
        if field in (_PILE_FIELDS if part.holds_cards else _NUMBER_FIELDS) and 0 <= number - part.first < part.room:
            seat, place = divmod(number - part.first, part.length)
            index = f"[{place}]" if part.length > 1 and field != "the_dice" else ""
            return Name(part.name + f"[{seat}]" * part.for_each + index, _label(part, seat) + index)
    return None


def _pile(state: Tabletop, part: PilePart[Any], pile: int) -> str:
    cards = state.kit_cards[pile * state.kit_room :][: state.kit_size[pile]]
    names = [vars(state)["kit_card_names"][card] for card in cards]
    if not names:
        return "—"
    if part.seen_by == Sight.NO_ONE:
        return _("{cards} face down", cards=len(names))
    return (
        listed(names)
        if part.is_spread or len(names) == 1
        else _("{card} on top of {cards}", card=names[-1], cards=len(names) - 1)
    )


def picture_of(state: Tabletop) -> Iterator[str]:
    for part in state.kit_parts.values():
        seats = range(state.players if part.for_each else 1)
        if isinstance(part, PilePart):
            for seat in seats:
                piles = (_pile(state, part, part.first + seat + place) for place in range(part.length))
                yield "| " + labelled(_label(part, seat), " / ".join(piles))
        else:
            rows = (state.kit_number[part.first + seat * part.length :][: part.length] for seat in seats)
            label = _(part.label or part.name.replace("_", " "))
            yield "| " + labelled(label, " / ".join(" ".join(map(str, row)) for row in rows))
