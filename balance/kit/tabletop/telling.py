"""What a replay says and shows of the components."""

from collections.abc import Iterator

from balance.i18n import N_, _, labelled, listed
from balance.kit.game import Event, Game, Name, Settings
from balance.kit.scene import Panel
from balance.kit.sheets import word_code
from balance.kit.tabletop.card_tables import CARD_ROWS, NAME
from balance.kit.tabletop.components import Board, NumberPart, Part, PilePart, Tabletop
from balance.kit.tabletop.storage import LARGEST, UNROLLED, Sight

EVENTS = (
    Event("card_moved", N_("{from_pile} → {to_pile}: {card}"), ("from_pile", "to_pile", "card")),
    Event("pile_shuffled", N_("Shuffled: {the_pile}"), ("the_pile",)),
    Event("number_changed", N_("{the_number}: {was} → {is_now}"), ("the_number", "was", "is_now")),
    Event("die_rolled", N_("Player {seat} rolls: {the_dice} {shows}"), ("the_dice", "shows")),
)
_PILE_FIELDS, _NUMBER_FIELDS = ("from_pile", "to_pile", "the_pile"), ("the_number", "the_dice")
_SEAT_WORDS = ("player", "seat", "rival", "opponent", "victim")


def _label(part: Part[object], seat: int) -> str:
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
            label = _label(part, seat)  # a sum of texts could not be told in another language
            return Name(part.name + f"[{seat}]" * part.for_each + index, label + index if index else label)
    return None


def _cards_in(state: Tabletop, pile: int) -> list[str]:
    first = pile * state.kit_room
    return [vars(state)["kit_card_names"][card] for card in state.kit_cards[first : first + state.kit_size[pile]]]


def _pile(state: Tabletop, part: PilePart[object], pile: int) -> str:
    names = _cards_in(state, pile)
    if not names:
        return "—"
    if part.seen_by == Sight.NO_ONE:
        return _("{cards} face down", cards=len(names))
    return (
        listed(names)
        if part.is_spread or len(names) == 1
        else _("{card} on top of {cards}", card=names[-1], cards=len(names) - 1)
    )


def _numbers(state: Tabletop, part: Part[object], first: int) -> list[int | str]:
    """Without the dice that were put aside."""
    words = {word_code(word): word for word in getattr(part, "words", ())}
    held = (number for number in state.kit_number[first : first + part.length] if number != UNROLLED)
    return [words.get(number, "—") if words else number for number in held]


def picture_of(state: Tabletop) -> Iterator[str]:
    for part in state.kit_parts.values():
        seats = range(state.players if part.for_each else 1)
        if isinstance(part, PilePart):
            for seat in seats:
                piles = (_pile(state, part, part.first + seat + place) for place in range(part.length))
                yield "| " + labelled(_label(part, seat), " / ".join(piles))
        else:
            rows = (_numbers(state, part, part.first + seat * part.length) for seat in seats)
            label = _(part.label or part.name.replace("_", " "))
            yield "| " + labelled(label, " / ".join(" ".join(map(str, row)) or "—" for row in rows))


def panels_of(state: Tabletop) -> Iterator[Panel]:
    for part in state.kit_parts.values():
        label = _(part.label or part.name.replace("_", " "))
        for seat in range(state.players) if part.for_each else [None]:
            first = part.first + (seat or 0) * part.length
            if isinstance(part, NumberPart):
                has_ends = part.length == 1 and not part.faces and part.high < LARGEST and not isinstance(part, Board)
                span = (part.low if part.low > -LARGEST else min(0, part.start), part.high) if has_ends else None
                look = "dice" if part.faces and not part.words else "text"
                yield Panel(label, _numbers(state, part, first), seat, look, span=span)
            elif isinstance(part, PilePart):
                for place in range(part.length):
                    title = _("{label}[{place}]", label=label, place=place) if part.length > 1 else label
                    names = _cards_in(state, first + place)
                    if names and (part.seen_by == Sight.NO_ONE or not part.is_spread):
                        yield Panel(title, [_pile(state, part, first + place)], seat, "stack")
                    else:
                        yield Panel(title, names, seat, "cards")
