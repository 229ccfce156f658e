"""What a game's piles, dice and counters are called. The words have "his" for a player's own, and are still to be filled."""

from balance.house_rules.table_facts import parts_of_game
from balance.i18n import N_, N_ngettext, _, language
from balance.kit.game import Game
from balance.kit.rulebook import Phrase
from balance.kit.tabletop.components import NumberPart, Part
from balance.rulebook.people import THAT
from balance.rulebook.phrases import literal

_USUAL = {
    ("deck", False): N_("the deck"),
    ("deck", True): N_("his deck"),
    ("hand", True): N_("his hand"),
    ("discard", False): N_("the discard pile"),
    ("discard", True): N_("his discard pile"),
}
_CARD_IN = (N_("each card in {pile}"), N_("every card in {pile}"), N_("some card in {pile}"), N_("that card"))
_DIE_OF = (N_("each of {all}"), N_("every one of {all}"), N_("some one of {all}"), N_("that one"))
_LATER = {"count": "{count}", "kind": "{kind}", "a": "{a}"}


def label_of(game: Game, part: Part[object]) -> str:
    chinese = game.chinese.get(part.name, "").split() if language() != "en" and not part.label else ()
    return next(iter(chinese), _(part.label or part.name.replace("_", " ")))


def is_dice(part: Part[object]) -> bool:
    return isinstance(part, NumberPart) and bool(part.faces)


def called(game: Game, part: Part[object]) -> str:
    name = literal(label_of(game, part))
    if not isinstance(part, NumberPart):
        own = N_("his “{name}” pile") if part.for_each else N_("the “{name}” pile")
        is_renamed = part.label.lower().removesuffix(" pile") not in ("", part.name)
        return _(own if is_renamed else _USUAL.get((part.name, part.for_each), own), name=name)
    if not part.faces:
        return _(N_("his “{name}”") if part.for_each else N_("the “{name}”"), name=name)
    if sum(is_dice(each) for each in parts_of_game(game).values()) == 1:
        words = (
            N_ngettext("his die", "his dice", part.length)
            if part.for_each
            else N_ngettext("the die", "the dice", part.length)
        )
    elif part.for_each:
        words = N_ngettext("his “{name}” die", "his “{name}” dice", part.length)
    else:
        words = N_ngettext("the “{name}” die", "the “{name}” dice", part.length)
    return _(words, name=name)


def one_in(game: Game, part: Part[object], how: int) -> str:
    """One of its cards, dice or numbers, as a formula goes through them."""
    if how == THAT and is_dice(part):
        return _("that die")
    return _((_CARD_IN if part.holds_cards else _DIE_OF)[how], pile=called(game, part), all=called(game, part))


def all_in(game: Game, part: Part[object]) -> str:
    """To follow "the number of"."""
    if part.holds_cards:
        return _("cards in {pile}", pile=called(game, part))
    words = called(game, part)
    return words.removeprefix("the ") if is_dice(part) else _("counts in {all}", all=words)


def size_of(game: Game, pile: Part[object]) -> Phrase:
    """Of the cards in it, or of those of a {kind}."""
    values, is_his_hand = {"pile": called(game, pile), **_LATER}, pile.for_each and pile.name == "hand"

    def counted(number: float) -> str:
        if is_his_hand:
            return _(N_ngettext("he holds {count} {kind} card", "he holds {count} {kind} cards", number))
        return _(N_ngettext("{pile} has {count} {kind} card", "{pile} has {count} {kind} cards", number), **values)

    none = _("he holds no {kind} cards") if is_his_hand else _("{pile} has no {kind} cards", **values)
    return Phrase(_("the number of {kind} cards in {pile}", **values), counted, none=none)


def number_in(game: Game, part: NumberPart[object], is_singled_out: bool) -> str:
    """What it holds or shows; or the one of its numbers that {a} singles out."""
    words = called(game, part)
    if part.is_of_squares:
        own = N_("the “{name}” of square {a}") if is_singled_out else N_("the “{name}” of his square")
        return _(own, name=literal(label_of(game, part)), **_LATER)
    if is_singled_out and game.outline and part.faces:  # which lie in order
        return _("what no. {a} of {all} shows, counting from the highest", all=words, **_LATER)
    if is_singled_out:
        return _(N_("what no. {a} of {all} shows") if part.faces else N_("no. {a} of {all}"), all=words, **_LATER)
    if part.length > 1:
        return _("the total of {all}", all=words)
    if game.outline and not (part.faces or part.words):  # its name may be a plural
        return _(
            N_("his “{name}” count") if part.for_each else N_("the “{name}” count"), name=literal(label_of(game, part))
        )
    return _("what {die} shows", die=words) if part.faces else words
