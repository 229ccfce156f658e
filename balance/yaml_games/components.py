"""Reads the components of a game's file: its piles and their cards, its dice, its counters and its board."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from balance.chinese import SPELLINGS
from balance.errors import InputError, quoted
from balance.house_rules.reading import TableReader
from balance.house_rules.rule import Keys, MisWritten, at
from balance.house_rules.steps import Entries, entries_of, read
from balance.i18n import N_, _
from balance.kit.board import MAX_SQUARES
from balance.kit.house import LARGEST
from balance.kit.sheets import COUNT_TITLES, Names, Sheet, TableFile, fold, word_code, yes_or_no
from balance.kit.square_tables import place_of, read_squares, squares_file
from balance.kit.state import MAX_PLAYERS
from balance.kit.tabletop.storage import MAX_FACES, Sight
from balance.kit.values import Switch, Whole, Words, as_number
from balance.yaml_games.build import MOST_NUMBERS, MOST_PILES
from balance.yaml_games.keys import BOARD, COUNTER, DICE, PILE
from balance.yaml_games.outline import (
    DECK,
    DISCARD,
    DO,
    HAND,
    SQUARE,
    STOP,
    TAKEN,
    BoardSpec,
    NumberSpec,
    PileSpec,
    as_name,
)

MOST_DICE, MOST_SIDES = 20, 100
SIGHTS, BOARD_ENDS = Names(SPELLINGS["sights"]), Names(SPELLINGS["board_ends"])
_SEEN_BY = {
    "everyone": Sight.EVERYONE,
    "nobody": Sight.NO_ONE,
    "owner": Sight.OWNER,
    "team": Sight.TEAM,
    "others": Sight.OTHERS,
}
_USUAL_PILES = Names({name: SPELLINGS["game_names"][name] for name in (DECK, HAND, DISCARD)})
_LABELS = {DECK: N_("Deck"), HAND: N_("Hand"), DISCARD: N_("Discard pile"), SQUARE: N_("Square")}
_DO_TITLES = SPELLINGS["event_keys"][DO]
_ANY_CARDS = TableFile(
    Names({}),
    usual=Names({"name": SPELLINGS["card_columns"]["name"], "count": COUNT_TITLES, DO: _DO_TITLES}),
    also_reads=lambda title: True,
    verbatim=("name", DO),
)
SQUARES_FILE = replace(squares_file({DO: _DO_TITLES}, verbatim=(DO,)), also_reads=lambda title: True)
_WHOLE = Whole(-LARGEST, LARGEST)


def given_or(entries: Entries, key: str, reader: Callable[[object], Any], usual: Any = None) -> Any:
    return read(reader, *entries[key]) if key in entries else usual


def word_among(names: Names) -> Callable[[object], str]:
    return lambda given: names.read(Words(60).read(given))


def _sight(entries: Entries, for_each: bool, usual: Sight) -> Sight:
    sight = _SEEN_BY[given_or(entries, "seen_by", word_among(SIGHTS))] if "seen_by" in entries else usual
    if sight > Sight.NO_ONE and not for_each:
        raise MisWritten(_("This belongs to the table, so everyone sees it or nobody does."), entries["seen_by"][1])
    return sight


def _holds(cells: Sequence[str]) -> type:
    """What a column of a table of cards does."""
    filled = [cell for cell in cells if cell]
    if None not in (numbers := [*map(as_number, filled)]):
        return str if not filled else int if all(number == round(number or 0) for number in numbers) else float
    try:
        list(map(yes_or_no, filled))
    except InputError:
        return str
    return bool


def _words(given: Sequence[object]) -> list[str]:
    spellings = {fold(word): word for word in reversed([*map(Words(60).read, given)])}
    return [*spellings.values()][::-1]


@dataclass
class Components:
    peek: TableReader  # with no warnings, since the table is read again
    piles: dict[str, PileSpec] = field(default_factory=dict)
    numbers: dict[str, NumberSpec] = field(default_factory=dict)
    columns: dict[str, tuple[str, str]] = field(default_factory=dict)
    board: BoardSpec | None = None
    on_board: Entries = field(default_factory=dict)
    discards: dict[str, str] = field(default_factory=dict)  # where each deck's cards go
    refills: dict[str, str] = field(default_factory=dict)  # the pile that is shuffled into each when it is empty
    places: dict[str, Keys] = field(default_factory=dict)  # of each component in the file
    tables: dict[str, Keys] = field(default_factory=dict)  # where each pile's is named

    def read(self, entries: Entries) -> None:
        self._read_piles(entries)
        if "board" in self.tables:  # whose table would be the board's
            raise MisWritten(_("An option or a rule already has this name. Choose another."), self.places["board"])
        if "board" in entries:
            self._read_board(*entries["board"])
        for name, (given, keys) in entries_of(*entries["dice"], None).items() if "dice" in entries else ():
            self._add(_dice(name, given, keys), keys)
        for section in (key for key in ("counters", "table_counters", "square_counters") if key in entries):
            for name, (given, keys) in entries_of(*entries[section], None).items():
                self._add(self._kept_by(section, _counter(name, given, keys), keys), keys)

    def _add(self, spec: PileSpec | NumberSpec, keys: Keys) -> None:
        if fold(spec.name) in map(fold, self.places):
            raise MisWritten(_("Another component is also named {name}. Rename one.", name=quoted(spec.name)), keys)
        self.places[spec.name] = keys
        if isinstance(spec, PileSpec):
            self.piles[spec.name] = spec
        else:
            self.numbers[spec.name] = spec
        piles = sum(MAX_PLAYERS if pile.for_each else 1 for pile in self.piles.values())
        numbers = sum(each.length * (MAX_PLAYERS if each.for_each else 1) for each in self.numbers.values())
        if (
            piles > MOST_PILES
            or numbers > MOST_NUMBERS
            or sum(len(each.faces) for each in self.numbers.values()) > MAX_FACES
        ):
            problem = _(
                "A game has up to {piles} piles, {numbers} numbers and {faces} faces of dice. What each player has counts {players} times.",
                piles=MOST_PILES,
                numbers=f"{MOST_NUMBERS:,}",
                faces=MAX_FACES,
                players=MAX_PLAYERS,
            )
            raise MisWritten(problem, keys)

    # Cards

    def _read_piles(self, entries: Entries) -> None:
        written = [*entries_of(*entries["piles"], None).items()] if "piles" in entries else []
        if "cards" in entries:
            table, keys = entries["cards"]
            has_hand = any(_USUAL_PILES.get(name) == HAND for name, _entry in written)
            written[:0] = [(DECK, ({"cards": table}, keys)), *([] if has_hand else [(HAND, (None, keys))])]
        said = {}
        for typed, (given, keys) in written:
            own = entries_of(given, keys, PILE.names) if isinstance(given, Mapping) else {}
            own |= {"cards": (given, keys)} if given is not None and not own else {}
            said[self._read_pile(typed, own, keys)] = own
        for name, own in said.items():
            if self.piles[name].cards and self.piles[name].seen_by == Sight.NO_ONE:
                self._add_discards(self.piles[name])
            if "refill" in own:
                self._read_refill(name, *own["refill"])
        if self.piles and not self.tables:
            raise MisWritten(_("No pile has any cards. Name their table, as in cards: cards.csv."), entries["piles"][1])
        self._read_columns()

    def _read_pile(self, typed: str, own: Entries, keys: Keys) -> str:
        name = _USUAL_PILES.get(typed) or typed
        for_each = given_or(own, "each", Switch().read, name == HAND)
        cards = own["cards"][0] if "cards" in own else ""
        usual = Sight.OWNER if name == HAND and for_each else Sight.NO_ONE if cards else Sight.EVERYONE
        label = _LABELS[name] if typed in _LABELS else typed.replace("_", " ")
        self._add(PileSpec(name, label, for_each, _sight(own, for_each, usual), cards, name != DISCARD), keys)
        self.tables |= {name: own["cards"][1]} if "cards" in own else {}
        return name

    def _add_discards(self, deck: PileSpec) -> None:
        ending = DISCARD if deck.name.isascii() else _USUAL_PILES.in_chinese(DISCARD)
        name = DISCARD if deck.name == DECK else f"{deck.name}_{ending}"
        if name not in self.piles:
            label = _LABELS.get(name, name.replace("_", " "))
            self._add(PileSpec(name, label, deck.for_each, is_spread=False), self.places[deck.name])
        self.discards[deck.name] = self.refills[deck.name] = name

    def _read_refill(self, name: str, given: object, keys: Keys) -> None:
        others = Names({each: _USUAL_PILES.spellings.get(each, ()) for each in self.piles if each != name})
        with at(keys):
            if str(given).lower() in ("false", "no", "none", "否", "無"):
                self.refills.pop(name, None)
            elif not (name in self.refills and str(given).lower() in ("true", "yes", "是")):
                self.refills[name] = word_among(others)(given)

    def _read_columns(self) -> None:
        sheets = [self.peek(_ANY_CARDS, self.piles[name].cards, keys) for name, keys in self.tables.items()]
        cells: dict[str, list[str]] = {}
        titles: dict[str, str] = {}
        for row in (row for sheet in sheets for row in sheet.rows):
            for title, cell in row.others.items():
                if as_name(title) in TAKEN or as_name(title).startswith("kit_"):
                    raise row.error(title, _("An option or a rule already has this name. Choose another."))
                cells.setdefault(titles.setdefault(fold(title), title), []).append(cell)
            if DO in row.titles:
                self.columns[DO] = "str", row.titles[DO]
        self.columns |= {
            as_name(title): (_holds(own).__name__, title) for title, own in cells.items() if as_name(title)
        }

    # The board

    def _read_board(self, given: object, keys: Keys) -> None:
        own = self.on_board = entries_of(given, keys, BOARD.names)
        first = given_or(own, "first", Whole(0, 1).read, 0)
        last = given_or(own, "last", Whole(first + 1, first + MAX_SQUARES - 1).read)
        if not (last or "table" in own):
            raise MisWritten(_("Give the number of the last square, as in last: 40, or a table of the squares."), keys)
        sheet: Sheet | None = self.peek(SQUARES_FILE, *own["table"]) if "table" in own else None
        squares = read_squares(sheet, last and last - first + 1, first).squares
        self.board = BoardSpec(first, squares[-1].number, given_or(own, "past_the_end", word_among(BOARD_ENDS), STOP))
        start = first + given_or(own, "start", lambda word: place_of(squares, Words(200).read(word)), 0)
        self._add(NumberSpec(SQUARE, _LABELS[SQUARE], True, start=start, low=first, high=self.board.last), keys)

    def _kept_by(self, section: str, counter: NumberSpec, keys: Keys) -> NumberSpec:
        if section != "square_counters":
            return counter._replace(for_each=section == "counters")
        if not self.board:
            raise MisWritten(_("This game has no board."), keys)
        return counter._replace(length=self.board.last + 1, is_of_squares=True)

    def counts(self) -> Iterator[NumberSpec]:
        """The counters that hold a number, and the pieces."""
        return (each for each in self.numbers.values() if not (each.faces or each.words))


def _dice(name: str, given: object, keys: Keys) -> NumberSpec:
    """They may be just their faces."""
    own = entries_of(given, keys, DICE.names) if isinstance(given, Mapping) else {"faces": (given, keys)}
    listed, place = own.get("faces", (6, keys))
    with at(place):
        if not isinstance(listed, list):
            listed = [*range(1, Whole(2, MOST_SIDES).read(listed) + 1)]
        if not 2 <= len(listed) <= MOST_SIDES:
            raise InputError(_("A die has 2 to {most} faces.", most=MOST_SIDES))
        words = _words(listed) if None in map(as_number, listed) else []
        faces = [word_code(str(face)) if words else _WHOLE.read(face) for face in listed]
    for_each, count = given_or(own, "each", Switch().read, False), given_or(own, "count", Whole(1, MOST_DICE).read, 1)
    seen_by = _sight(own, for_each, Sight.EVERYONE)
    return NumberSpec(name, name.replace("_", " "), for_each, count, faces=faces, words=words, seen_by=seen_by)


def _counter(name: str, given: object, keys: Keys) -> NumberSpec:
    """It may be just its start, or the words that it can hold."""
    spec = NumberSpec(name, name.replace("_", " "))
    if isinstance(given, list):
        if None not in map(as_number, given):
            raise MisWritten(
                _("A list is of the words that a counter may hold. For numbers, give start, min and max."), keys
            )
        return spec._replace(low=0, words=read(lambda _given: _words(given), given, keys))
    own = entries_of(given, keys, COUNTER.names) if isinstance(given, Mapping) else {"start": (given, keys)}
    low = given_or(own, "min", _WHOLE.read, spec.low)
    high = given_or(own, "max", Whole(max(low, -LARGEST), LARGEST).read, spec.high)
    start = given_or(own, "start", Whole(max(low, -LARGEST), min(high, LARGEST)).read, max(low, min(high, 0)))
    return spec._replace(start=start, low=low, high=high)
