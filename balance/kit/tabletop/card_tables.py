"""A game's cards, from its tables and from the options that change one card's count or number."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from balance.chinese import SPELLINGS
from balance.errors import InputError, quoted, unknown
from balance.i18n import N_, _, in_either_language, listed
from balance.kit.game import Component, Settings
from balance.kit.house import CARD_NAMES
from balance.kit.options import PROPOSED, Option, Options, unspoken
from balance.kit.sheets import COUNT_TITLES, Names, Row, Sheet, TableFile, fold, is_a_count, yes_or_no
from balance.kit.state import MAX_CARD_KINDS
from balance.kit.tabletop.components import Column, PilePart, Tabletop
from balance.kit.tabletop.storage import LARGEST, MAX_CARDS
from balance.kit.values import Either, Number, Switch, Unset, Value, Whole, Words, as_number

CARD_ROWS = "card_rows"  # among a scenario's settings
NAME, COUNT, TABLE = "name", "count", "kit_table"
_NAME_TITLES = tuple(SPELLINGS["card_columns"]["name"])
_COUNTS = Whole(0, MAX_CARDS)
_VALUES: dict[type, Value] = {int: Whole(-LARGEST, LARGEST), float: Number(-LARGEST, LARGEST), bool: Switch()}

Card = dict[str, Any]  # its name, count and table, and a value for each column


def read_cell(column: Column, text: str) -> object:
    """An empty cell is 0, no, or no word."""
    if column.is_aside or not text:
        return text if issubclass(column.kind, str) else column.kind()
    if column.words:
        return Names(dict.fromkeys(filter(None, column.words), ())).read(text)
    return yes_or_no(text) if column.kind is bool else _VALUES.get(column.kind, Words(200)).read(text)


def _could_hold(column: Column, cell: str, names: Collection[str]) -> bool:
    if issubclass(column.kind, str) and not column.words:
        return as_number(cell) is None
    return read_cell(column, cell) is not None


class CardTables:
    def __init__(self, layout: type[Tabletop]) -> None:
        self.columns, self.takes_new_cards = layout.kit_columns, layout.kit_takes_new_cards
        self.fields = [name for name, column in self.columns.items() if column.is_field]
        self.shown = [name for name, column in self.columns.items() if not column.is_aside and name != NAME]
        self.starts = [part for part in layout.kit_parts.values() if isinstance(part, PilePart) and part.cards]
        self.files = list({str(part.cards): part.cards for part in self.starts}.values())
        self.names = [next(part.name for part in self.starts if part.cards == file) for file in self.files]
        if COUNT in self.columns or (self.columns and not self.files):
            raise ValueError('a Column needs a table of cards, as in Deck("cards.csv"), and cannot be named count')

    @cached_property
    def options(self) -> list[Option]:
        own = {name: (column.title,) for name, column in self.columns.items()}
        taken = {fold(title) for name, titles in own.items() if name != NAME for title in (name, *titles)}
        usual = {NAME: (*_NAME_TITLES, *own.get(NAME, ())), COUNT: COUNT_TITLES}
        titles = {name: [title for title in each if fold(title) not in taken] for name, each in usual.items()}
        columns = {NAME: Column(str), **self.columns}
        table = TableFile(
            Names(titles | {name: each for name, each in own.items() if name != NAME}),
            optional=(COUNT, *([NAME] if set(own) - {NAME} else []), *(set(own) - {NAME} if self.files[1:] else ())),
            could_be={COUNT: is_a_count} | {name: partial(_could_hold, column) for name, column in columns.items()},
            verbatim=(NAME, *(name for name, column in self.columns.items() if issubclass(column.kind, str))),
            key=(NAME,),
        )
        meaning = N_("The table of these cards, with a row for each kind.")
        return [
            Option(f"{name}_file", table, file, meaning, instruction=unspoken)
            for name, file in zip(self.names, self.files, strict=True)
        ]

    @cached_property
    def groups(self) -> dict[str, Callable[[str], Option]]:
        values = {name: _VALUES[column.kind] for name, column in self.columns.items() if column.kind in _VALUES}
        return {name: partial(_option, name, kind) for name, kind in ({COUNT: _COUNTS} | values).items() if self.files}

    def is_about_cards(self, option: str) -> bool:
        return any(option == each.name for each in self.options) or (
            "." in option and option.partition(".")[0] in self.groups
        )

    def cards(self, options: Options, players: int) -> list[Card]:
        sheets: list[Sheet] = [options[option.name] for option in self.options]
        for name in self.columns.keys() - {NAME}:
            if all(sheet.rows[0].lacks(name) for sheet in sheets):
                raise InputError(_("No table of cards has the column {column}.", column=name), self.options[0].name)
        cards = list(self._named([card for table, sheet in enumerate(sheets) for card in self._read(sheet, table)]))
        cards += self._new(options, cards)
        by_name = {fold(card[NAME]): card for card in cards}
        changed: set[tuple[str, str]] = set()
        for option, value in options.items():
            group, _dot, name = option.partition(".")
            if group in self.groups and name and value is not None:
                if fold(name) not in by_name:
                    raise InputError(unknown(name, [card[NAME] for card in cards]), option)
                if (group, fold(name)) in changed:
                    raise InputError(_("Another option sets this for the same card. Spell its name one way."), option)
                changed.add((group, fold(name)))
                by_name[fold(name)][group] = value
        if len(cards) > MAX_CARD_KINDS or len([*self.in_the_box(cards, players)]) > MAX_CARDS:
            problem = _(
                "A game has up to {cards} cards, of up to {kinds} kinds.", cards=MAX_CARDS, kinds=MAX_CARD_KINDS
            )
            raise InputError(problem, self.options[0].name)
        return cards

    def _new(self, options: Options, cards: list[Card]) -> Iterator[Card]:
        """Those that house rules add to the first table. Their cells are empty."""
        blank = {name: read_cell(column, "") for name, column in self.columns.items()} | {TABLE: 0}
        for name, count in zip(options.get(CARD_NAMES, ()), options.get("new_cards", ()), strict=True):
            if self.takes_new_cards and any(fold(card[NAME]) == fold(name) for card in cards):
                raise InputError(_("Another card is also named {name}. Rename one.", name=quoted(name)), name)
            yield from [blank | {NAME: name, "kit_name": name, COUNT: count}] if self.takes_new_cards else ()

    def _read(self, sheet: Sheet, table: int) -> Iterator[Card]:
        """Rows that are alike add up, so a table may have a row for each card."""
        cards: dict[object, Card] = {}
        for row in sheet.rows:
            card = {name: row.read(name, partial(read_cell, column)) for name, column in self.columns.items()}
            card |= {NAME: card.get(NAME) or self._name_in(row), TABLE: table}
            count = 1 if row.lacks(COUNT) else row.read(COUNT, _COUNTS.read)
            cards.setdefault((*card.values(),), card | {COUNT: 0, "kit_row": row})[COUNT] += count
        return iter(cards.values())

    def _name_in(self, row: Row) -> str:
        if row.lacks(NAME):
            return " ".join(filter(None, (row.cells[name] for name in self.shown))) or str(row.line)
        return str(row.read(NAME, Words(200).read))

    def _named(self, cards: list[Card]) -> Iterator[Card]:
        """Cards of one name are told apart by what differs between them, or else by their tables."""
        labels: dict[int, str] = {}
        for _name, group in groupby(sorted(cards, key=lambda card: fold(card[NAME])), lambda card: fold(card[NAME])):
            alike = list(group)
            differing = [name for name in self.shown if len({card[name] for card in alike}) > 1]
            labels |= {id(card): " ".join([card[NAME], *(str(card[name]) for name in differing)]) for card in alike}
        tables = Counter(label for label, _table in {(fold(labels[id(card)]), card[TABLE]) for card in cards})
        seen: set[str] = set()
        for card in cards:
            row = card.pop("kit_row")
            label = labels[id(card)]
            label = f"{label} ({self.names[card[TABLE]]})" if tables[fold(label)] > 1 else label
            if fold(label) in seen:
                raise row.error(NAME, _("Another card is also named {name}. Rename one.", name=quoted(label)))
            seen.add(fold(label))
            yield card | {NAME: label, "kit_name": card[NAME]}

    def in_the_box(self, cards: list[Card], players: int) -> Iterator[tuple[int, int]]:
        """Each card, after the pile that it begins in."""
        for part in self.starts:
            for pile in range(part.first, part.first + (players if part.for_each else part.length)):
                for number, card in enumerate(cards):
                    if self.files[card[TABLE]] == part.cards:
                        yield from [(pile, number)] * card[COUNT]

    def fill_columns(self, state: Tabletop, cards: list[Card]) -> None:
        for name in self.fields:
            setattr(
                state, name, [self.columns[name].kind(card["kit_name" if name == NAME else name]) for card in cards]
            )

    def components(self, settings: Settings) -> list[Component]:
        def detail(card: Card) -> str:
            return listed(f"{name} {card[name]}" for name in self.shown if card[name])

        return [
            Component(in_either_language(card[NAME], card[NAME]), card[COUNT], detail(card))
            for card in settings[CARD_ROWS]
        ]


def _option(group: str, kind: Value, card: str) -> Option:
    meaning = N_("For one card, in place of what its table says.")
    return Option(f"{group}.{card}", Either(kind, Unset()), None, meaning, status=PROPOSED, instruction=unspoken)
