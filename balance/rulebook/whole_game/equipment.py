"""What lies on the table."""

from collections import Counter
from collections.abc import Iterator

from balance.house_rules.rule import Place
from balance.i18n import N_, _, bracketed, listed, ngettext, sentences
from balance.kit.rulebook import Line
from balance.kit.sheets import word_code
from balance.kit.tabletop.card_tables import CARD_ROWS, COUNT, TABLE, CardTables
from balance.kit.tabletop.storage import LARGEST, Sight
from balance.rulebook.steps import stopped
from balance.rulebook.whole_game.telling import Played
from balance.yaml_games.outline import HAND, SQUARE, START, NumberSpec, PileSpec

_SIGHTS = {
    Sight.EVERYONE: N_("face up"),
    Sight.NO_ONE: N_("face down"),
    Sight.OWNER: N_("seen by its owner alone"),
    Sight.TEAM: N_("seen by its owner's team"),
    Sight.OTHERS: N_("seen by all but its owner"),
}


def equipment(played: Played) -> Iterator[Line]:
    outline = played.outline
    if board := outline.board:
        words = N_("A board with the squares {first} to {last}, and a piece for each player.")
        yield Line(_(words, first=board.first, last=board.last))
    dice = [part for part in outline.numbers if part.faces]
    yield from (Line(_dice(part), part.label if dice[1:] else "") for part in dice)
    yield from _piles(played)
    alike: dict[str, list[str]] = {}
    for part in (each for each in outline.numbers if not each.faces and not (board and each.name == SQUARE)):
        alike.setdefault(_counter(played, part), []).append(part.label)
    yield from (Line(text, listed(labels)) for text, labels in alike.items())


def _dice(part: NumberSpec) -> str:
    count, words = part.length, {word_code(word): word for word in part.words}
    if [*part.faces] == [*range(1, len(part.faces) + 1)] and not words:
        one, sides = count, len(part.faces)
        text = ngettext(
            "{count} die, numbered 1 to {sides}", "{count} dice, numbered 1 to {sides}", one, count=count, sides=sides
        )
    else:
        faces = listed(words.get(face, face) for face in part.faces)
        text = ngettext(
            "{count} die with these faces: {faces}",
            "{count} dice with these faces: {faces}",
            count,
            count=count,
            faces=faces,
        )
    asides = [_("for each player")] * part.for_each + [_(_SIGHTS[Sight(part.seen_by)])] * (
        part.seen_by != Sight.EVERYONE
    )
    return stopped(bracketed(text, listed(asides)) if asides else text)


def _counter(played: Played, part: NumberSpec) -> str:
    if part.is_of_squares:
        whose = _("for each square")
    else:
        whose = _("for each player") if part.for_each else _("for the whole table")
    if part.words:
        words = N_("A marker {whose}, for one of these: {words}. At first it shows none.")
        return _(words, whose=whose, words=listed(part.words))
    said = [_("A count {whose}, which starts at {start}.", whose=whose, start=played.options[f"{START}.{part.name}"])]
    said += [_("It never goes below {least}.", least=part.low)] * (part.low > -LARGEST)
    said += [_("It never goes above {most}.", most=part.high)] * (part.high < LARGEST)
    return sentences(said)


def _label(played: Played, pile: PileSpec) -> str:
    """As the rules call it."""
    words = played.teller().place(Place(part=pile.name))
    return words[:1].upper() + words[1:]


def _piles(played: Played) -> Iterator[Line]:
    """A deck's discards go without saying."""
    sizes, files = Counter[int](), CardTables(played.game.state).files  # type: ignore[arg-type]
    for card in played.settings[CARD_ROWS]:
        sizes[card[TABLE]] += card[COUNT]
    for pile in played.outline.piles:
        details = [*[_("for each player")] * pile.for_each, _(_SIGHTS[Sight(pile.seen_by)])]
        if pile.cards:
            count = sizes[files.index(pile.cards)]
            text = ngettext("{count} card", "{count} cards", count, count=count)
            details += [_("shuffled")] * (count > 1)
        elif pile.name == HAND and pile.seen_by == Sight.OWNER:
            yield Line(_("Each player keeps his cards hidden."))
            continue
        elif pile.name in played.written.discards.values() and pile.seen_by == Sight.EVERYONE:
            continue
        else:
            text = _("a place for cards")
        yield Line(stopped(bracketed(text, listed(details))), _label(played, pile))
