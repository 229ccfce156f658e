"""Each card, with its count, its columns and what it does; and how an empty pile is filled again."""

from collections.abc import Iterator, Sequence

from balance.house_rules.rule import Place
from balance.i18n import N_, _, bracketed, listed, ngettext, sentences
from balance.kit.rulebook import Line
from balance.kit.sheets import fold
from balance.kit.tabletop.card_tables import CARD_ROWS, COUNT, NAME, TABLE, Card, CardTables
from balance.rulebook.house_rules import CARDS_OF
from balance.rulebook.steps import stopped
from balance.rulebook.whole_game.telling import Played, in_runs
from balance.yaml_games.outline import DECK, DISCARD, DO

Group = tuple[tuple[object, ...], ...]  # for each column, its values; there is a card for every way to combine them


def decks(played: Played) -> Iterator[tuple[str, Line]]:
    """Each line comes with its part of the sheet. Of several decks, each has its own."""
    tables, piles = CardTables(played.game.state), {pile.name: pile for pile in played.outline.piles}  # type: ignore[arg-type]
    new = {rule.name for rule in played.rules if rule.cards is not None}
    parts = {name: CARDS_OF + piles[name].label for name in tables.names if tables.names[1:] and name != DECK}
    for table, name in enumerate(tables.names):
        cards = [card for card in played.settings[CARD_ROWS] if card[TABLE] == table and card[COUNT]]
        is_named = not played.options[f"{name}_file"].rows[0].lacks(NAME)
        lines = _cards(played, tables, [card for card in cards if card[NAME] not in new], is_named)
        yield from ((parts.get(name, "cards"), line) for line in lines)
    for name in {**played.written.discards, **played.written.refills}:
        yield parts.get(name, "cards"), Line(_refill(played, name))


def _refill(played: Played, name: str) -> str:
    teller, written = played.teller(), played.written
    pile = teller.place(Place(part=name))
    if not (source := written.refills.get(name)):
        return stopped(_("{pile} is never refilled", pile=pile))
    if source == DISCARD and written.reads_the_top(played.cells.all_steps(played.options)):
        words = N_("When {pile} is empty, shuffle {source} into it, but for the top card.")
    elif source == written.discards.get(name) != DISCARD:
        words = N_("When {pile} is empty, shuffle its used cards back in.")
    else:
        words = N_("When {pile} is empty, shuffle {source} into it.")
    return _(words, pile=pile, source=teller.place(Place(part=source)))


def uses(played: Played) -> dict[str, Line]:
    """What each card does, by its name."""
    does = {
        cell: played.does(steps, first=N_("the player"))
        for cell, steps in played.cells.of_cards(played.options).items()
    }
    return {card[NAME]: does.get(card.get(DO, ""), Line("")) for card in played.settings[CARD_ROWS]}


def _cards(played: Played, tables: CardTables, cards: Sequence[Card], is_named: bool) -> Iterator[Line]:
    columns = [name for name in tables.shown if any(card[name] for card in cards)]
    is_named = (is_named and not all(_is_spelt_out(card, columns) for card in cards)) or not columns
    steps, alike = played.cells.of_cards(played.options), dict[tuple[str, int], list[Group]]()
    for card in cards:
        cells = [card["kit_name"] if is_named else "", *(card[name] for name in columns)]
        alike.setdefault((card.get(DO, ""), card[COUNT]), []).append(tuple((each,) for each in cells))
    for (cell, count), groups in alike.items():
        does = played.does(steps[cell]) if cell else Line("")
        for names, *values in _merged(groups):
            kinds = len(names)
            said = []
            for name, each in zip(columns, values, strict=True):
                kinds *= len(each)
                said += [bracketed(tables.columns[name].title, _values(each))] * (each != ("",))
            told = [_("{clause}.", clause=listed(said))] if said else []
            told += [_("{count} of each.", count=count)] * (kinds > 1)
            text = sentences(filter(None, [*told, does.text]))
            if is_named:
                yield does._replace(text=text or _("It does nothing."), label=listed(names), copies=count * kinds)
            else:
                label = ngettext("{count} card", "{count} cards", count * kinds, count=count * kinds)
                yield does._replace(text=text, label=label)


def _is_spelt_out(card: Card, columns: Sequence[str]) -> bool:
    """Its name only repeats its columns, as "red 7" does."""
    words = [str(card[name]) for name in columns]
    return fold(card["kit_name"]) in (fold(" ".join(words)), fold(" ".join(reversed(words))))


def _merged(groups: list[Group]) -> list[Group]:
    """Column by column, those that differ in nothing else become one."""
    for at in range(len(groups[0])):
        values: dict[Group, tuple[object, ...]] = {}
        for group in groups:
            rest = (*group[:at], *group[at + 1 :])
            values[rest] = (*values.get(rest, ()), *group[at])
        groups = [(*rest[:at], own, *rest[at:]) for rest, own in values.items()]
    return groups


def _values(values: Sequence[object]) -> str:
    if all(isinstance(each, bool) for each in values):
        return listed(_("yes") if each else _("no") for each in values)
    whole = [int(each) for each in values if isinstance(each, int)]
    return (
        in_runs(whole)
        if whole
        else listed(f"{each:g}" if isinstance(each, float) else each or _("none") for each in values)
    )
