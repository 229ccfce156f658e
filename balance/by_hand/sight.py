"""What one seat may know of what has happened."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from balance.by_hand.built_in import built_in
from balance.house_rules.running.events import EVENTS as OF_RULES
from balance.i18n import Text, _, ngettext
from balance.kit.bits import has
from balance.kit.game import Game, Name
from balance.kit.records import copy_into
from balance.kit.tabletop.components import Tabletop
from balance.kit.tabletop.telling import EVENTS, seat_details
from balance.replays.story import MOVE, Happening

CARD_MOVED, _SHUFFLED, NUMBER_CHANGED, DIE_ROLLED = EVENTS
UNKNOWN = Name(None, "?")


def is_card(field: str) -> bool:
    return "card" in field.split("_")


def copy_of(state: Any) -> Any:
    copy_into(copied := object.__new__(type(state)), state)
    copied.logged = 0
    return copied


def hidden_cards(count: int) -> Text:
    return ngettext("{n} hidden card", "{n} hidden cards", count, n=count)


def _without(happening: Happening, fields: Iterable[str]) -> Happening:
    return replace(happening, names=happening.names | dict.fromkeys(fields, UNKNOWN))


def _counted(happenings: Iterable[Happening]) -> Iterator[Happening]:
    """Hidden cards that go the same way are told as their number."""
    for (_event, _seat, names), group in groupby(happenings, lambda each: (each.event, each.seat, each.names)):
        alike = list(group)
        if hidden := [field for field, name in names.items() if is_card(field) and name == UNKNOWN]:
            alike = [replace(alike[0], names=names | dict.fromkeys(hidden, Name(None, hidden_cards(len(alike)))))]
        yield from alike


class Sight:
    def __init__(self, game: Game, state: Any, seat: int, unseen_rules: Collection[str]) -> None:
        """`unseen_rules` are asked about the moves that a player could make, and so would tell what he holds."""
        self.game, self.state, self.seat, self.unseen_rules = game, state, seat, unseen_rules
        self.has_components, self.built_in = isinstance(state, Tabletop), built_in(game)

    def sees_pile(self, pile: int) -> bool:
        return bool(has(self.state.kit_pile[pile].seen_by, self.seat))

    def sees_number(self, cell: int) -> bool:
        return bool(has(self.state.kit_cell[cell].seen_by, self.seat))

    def cards_in_view(self) -> set[int]:
        state, room = self.state, self.state.kit_room
        piles = (pile for pile in range(len(state.kit_size)) if self.sees_pile(pile))
        return {card for pile in piles for card in state.kit_cards[pile * room : pile * room + state.kit_size[pile]]}

    def hands(self, state: Any) -> list[Counter[int]]:
        """Where they are all that a game says of its cards."""
        hand = None if self.has_components or self.built_in else self.game.hand
        return [Counter(hand(state, seat)) for seat in range(state.players)] if hand else []

    def caveat(self) -> Text | None:
        if self.built_in or self.game.outline:
            return None
        if not self.has_components and self.game.redeal is Game.redeal:
            return _("This game does not say what is secret, so you may see more than a player would.")
        own = (self.game.declared or self.game).events
        if any(event.sentence for event in own) and (self.has_secrets() or not self.has_components):
            return _("This game's own sentences do not say who may hear them, so they may give a secret away.")
        return None

    def has_secrets(self) -> bool:
        """Whether any component is hidden from her."""
        parts = self.state.kit_parts.values() if self.has_components else ()
        return any(part.seen_by for part in parts)

    def of_move(self, happenings: list[Happening], hands_before: list[Counter[int]]) -> list[Happening]:
        """All that one move brought about."""
        drawn = [now - before for before, now in zip(hands_before, self.hands(self.state), strict=True)]
        seen = [self._seen(each, drawn) for each in happenings]
        in_the_open = {
            each.numbers["card"] for each in seen if each and each.event is CARD_MOVED and each.names["card"] != UNKNOWN
        }
        return [
            self._move_seen(each, in_the_open) if each.event is MOVE and each.seat != self.seat + 1 else each
            for each in _counted(filter(None, seen))
        ]

    def _seen(self, happening: Happening, drawn: list[Counter[int]]) -> Happening | None:
        event, numbers, is_hers = happening.event, happening.numbers, happening.seat == self.seat + 1
        if event is CARD_MOVED:
            is_seen = self.sees_pile(numbers["from_pile"]) or self.sees_pile(numbers["to_pile"])
            return happening if is_seen else _without(happening, ["card"])
        if event is NUMBER_CHANGED:  # that it changed at all is a secret too
            return happening if self.sees_number(numbers["the_number"]) else None
        if event is DIE_ROLLED:
            return happening if self.sees_number(numbers["the_dice"]) else _without(happening, ["shows"])
        if is_hers or event is MOVE:
            return happening
        if event.name in (each.name for each in OF_RULES):
            return None if "rule" in numbers and happening.names["rule"].code in self.unseen_rules else happening
        if self.built_in:
            is_private = event.name in self.built_in.private and numbers.get("rival") != self.seat
            return _without(happening, ["card"]) if is_private else happening
        gained = drawn[happening.seat - 1] if drawn else ()
        return _without(happening, [field for field, card in numbers.items() if is_card(field) and card in gained])

    def _move_seen(self, move: Happening, in_the_open: Collection[int]) -> Happening:
        """A card is named only if she saw it move. A number may be one that he is putting where she cannot see it."""
        if not self.has_secrets():
            return move
        hides_numbers = any(
            part.seen_by and not (part.holds_cards or part.faces) for part in self.state.kit_parts.values()
        )
        open_details = {"kind", "rival", "target", *seat_details(self.game.declared or self.game)}
        names = dict(move.names)
        for field in names.keys() - open_details:
            if is_card(field) and move.numbers.get(field) not in in_the_open:
                names[field] = Name(None, _("a hidden card"))
            elif hides_numbers and not is_card(field):
                names[field] = UNKNOWN
        kind = names.pop("kind")
        assert isinstance(kind.words, Text)
        does = _(kind.words.message, **{field: name.words for field, name in names.items()})
        return replace(move, names={"kind": Name(kind.code, does), **names})
