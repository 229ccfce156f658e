"""What a game of components needs on the table, as far as its components say."""

from collections.abc import Iterator

from balance.i18n import _, bracketed, joined
from balance.kit.rulebook import Line
from balance.kit.sheets import word_code
from balance.kit.tabletop.components import (
    EVERYONE,
    NO_ONE,
    OTHERS,
    OWNER,
    TEAM,
    Board,
    DicePart,
    NumberPart,
    Part,
    PilePart,
)


def equipment(layout: type) -> Iterator[Line]:
    for part in getattr(layout, "kit_parts", {}).values():
        sights = {
            EVERYONE: "",
            NO_ONE: _("face down"),
            OWNER: _("seen by its owner alone"),
            TEAM: _("seen by its owner's team"),
            OTHERS: _("seen by all but its owner"),
        }
        asides = [aside for aside in (part.for_each and _("for each player"), sights[part.seen_by]) if aside]
        text = bracketed(_what(part), joined(asides)) if asides else _what(part)
        yield Line(text, _(part.label or part.name.replace("_", " ")), part.length if part.length > 1 else None)


def _what(part: Part[object]) -> str:
    words = {word_code(word): word for word in getattr(part, "words", ())}
    if isinstance(part, DicePart):
        return _("a die with the faces {faces}", faces=joined(words.get(face, face) for face in part.faces))
    if words:
        return _("a marker for one of these: {words}", words=joined(words.values()))
    if isinstance(part, Board):
        return _("a piece on the board, from square {start}", start=part.start)
    if isinstance(part, NumberPart):
        return _("a count, from {start}", start=part.start)
    if isinstance(part, PilePart) and part.cards:
        return _("a full set of its cards")
    return _("a place for cards")
