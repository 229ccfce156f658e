"""How a deck differs from the box's, and what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.i18n import Text, _, bracketed, joined, labelled
from balance.kit.game import Game, Settings

MOST_NAMED = 4


class CardChange(NamedTuple):
    name: str
    box: int
    copies: int
    changes: tuple[tuple[str, int], ...]  # which particular card, and how many more of it


def card_changes(game: Game, settings: Settings, box_settings: Settings) -> list[CardChange]:
    if settings == box_settings:
        return []
    kinds: dict[str, tuple[Counter[str], Counter[str]]] = {}
    for side, each in enumerate((box_settings, settings)):
        for card in game.about.components(each):
            kinds.setdefault(card.name, (Counter(), Counter()))[side][card.detail] += card.copies
    return [
        CardChange(name, box.total(), ours.total(), changes)
        for name, (box, ours) in kinds.items()
        if (changes := tuple((card, ours[card] - box[card]) for card in {**box, **ours} if ours[card] != box[card]))
    ]


def in_short(cards: Sequence[CardChange]) -> Text:
    names = [labelled(card.name, card.copies) if card.copies != card.box else card.name for card in cards]
    if others := names[MOST_NAMED:]:
        names = [_("{names} and {count} more", names=joined(names[:MOST_NAMED]), count=len(others))]
    return _("These cards differ from the box: {cards}.", cards=joined(names))


def in_full(card: CardChange, is_own_table: bool) -> Text:
    """In the user's own table a name is one card, and its detail is its numbers."""
    what = joined(_written_on(card) if is_own_table else _exchanged(card))
    return _("The box has {box}, and you play with {copies}: {what}.", box=card.box, copies=card.copies, what=what)


def _more(count: int, which: str) -> Text:
    action = _("add {count}", count=count) if count > 0 else _("take out {count}", count=-count)
    return bracketed(action, which) if which else action


def _written_on(card: CardChange) -> Iterator[Text]:
    """A card whose numbers change is the same card, written on."""
    old, new = (joined(detail for detail, more in card.changes if sign * more > 0) for sign in (-1, 1))
    if card.copies != card.box:
        yield _more(card.copies - card.box, "" if card.changes[1:] else new)
    if card.changes[1:]:
        yield _("change “{old}” to “{new}”", old=old or "0", new=new or "0")


def _exchanged(card: CardChange) -> Iterator[Text]:
    """With the particular cards, where they are not all alike."""
    for sign in (1, -1):
        if changes := [(detail, more) for detail, more in card.changes if sign * more > 0]:
            which = (_("{card} ×{copies}", card=detail, copies=abs(more)) for detail, more in changes if detail)
            yield _more(sum(more for _detail, more in changes), joined(which))
