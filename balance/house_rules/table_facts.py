"""The components of a game as facts: its counters, tracks and dice, its piles, and the columns of its cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from balance.errors import InputError, quoted, unknown
from balance.house_rules.expressions import Expression, number
from balance.house_rules.formula import Name, Node, shown
from balance.house_rules.names import Asked, Naming, WrittenFact, wrong_count
from balance.house_rules.rule import Step
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Coded, Held, Kind, Scope, Worked
from balance.house_rules.vocabulary import FUNCTIONS, PART_WORDS, spelt_like
from balance.i18n import N_, _
from balance.kit.game import Game
from balance.kit.house import Things
from balance.kit.options import Options
from balance.kit.sheets import Names, fold
from balance.kit.tabletop.card_tables import NAME, CardTables
from balance.kit.tabletop.components import EVERYONE, NO_ONE, OWNER, TEAM, NumberPart, Part, PilePart
from balance.kit.tabletop.storage import UNROLLED

DECK, HAND, DISCARD = "deck", "hand", "discard"  # the usual piles, whatever the game calls them
SQUARE = "square"  # the track of the pieces on a board


@dataclass(frozen=True, eq=False, kw_only=True)
class PartFact(WrittenFact):
    part: Part[object]


def parts_of_game(game: Game) -> Mapping[str, Part[object]]:
    return getattr(game.state, "kit_parts", {})


def number_part(game: Game, name: str) -> NumberPart[object]:
    part = parts_of_game(game)[name]
    assert isinstance(part, NumberPart)
    return part


def usual_pile(game: Game, usual: str) -> PilePart[object] | None:
    piles = [part for part in parts_of_game(game).values() if isinstance(part, PilePart) and part.length == 1]
    fitting = {
        DECK: [part for part in piles if part.cards and part.seen_by == NO_ONE],
        HAND: [part for part in piles if part.is_hand],
        DISCARD: [part for part in piles if part.seen_by == EVERYONE and not (part.is_spread or part.cards)],
    }
    return next(iter([*(part for part in piles if part.name == usual), *fitting[usual]]), None)


def place_of(naming: Naming, part: Part[object]) -> int:
    """Its first pile or number: that of "me", if each player has one."""
    code, scope = naming.code, naming.scope
    if not part.for_each:
        return code.constant(part.first)
    naming.needs_a_player(part.name)
    return code.plus(code.result(Op.MULTIPLY, scope.me, code.constant(part.length)), part.first)


def _look_at(naming: Naming, part: Part[object]) -> None:
    scope = naming.scope
    is_seen = part.seen_by == EVERYONE or (part.seen_by in (OWNER, TEAM) and scope.me == scope.looker)
    if scope.looker is not None and not is_seen:
        raise InputError(_("A player cannot see this {part}, so his policy cannot read it.", part=quoted(part.name)))


# Numbers


def numbers_kind(scope: Scope, part: NumberPart[object]) -> Kind:
    return scope.writing.once(part, lambda: Coded(dict.fromkeys(part.words, ()))) if part.words else None


def _cell(naming: Naming, part: NumberPart[object], which: int | None) -> int:
    """`which` counts from 1."""
    code = naming.code
    if which is None and part.is_of_squares:
        naming.needs_a_player(part.name)
        which = code.plus(code.read("kit_number", place_of(naming, parts_of_game(naming.scope.game)[SQUARE])), 1)
    first = place_of(naming, part)
    return first if which is None else code.result(Op.ADD, first, code.plus(code.whole(which, 1, part.length), -1))


def _shown(naming: Naming, part: NumberPart[object], cell: int) -> int:
    """A die that was put aside shows 0, as does a counter that has no word yet."""
    code, found = naming.code, naming.code.read("kit_number", cell)
    return (
        code.result(Op.MULTIPLY, found, code.result(Op.LESS, code.constant(UNROLLED), found))
        if part.faces or part.words
        else found
    )


def _how_many(part: NumberPart[object], naming: Naming) -> int:
    code, found = naming.code, naming.code.variable(0)
    with code.counting(code.constant(part.length)) as (at, _onward):
        shown = code.read("kit_number", code.result(Op.ADD, place_of(naming, part), at))
        code.put(Op.ADD, found, found, code.result(Op.LESS, code.constant(UNROLLED), shown))
    return found


def _is_each_number(rest: tuple[str, ...]) -> bool:
    return len(rest) == 1 and PART_WORDS.get(rest[0]) == "face"


def _count_of(part: NumberPart[object], face: str) -> str:
    count, each = spelt_like(part.name, FUNCTIONS, "COUNT"), spelt_like(part.name, PART_WORDS, "face")
    return f"{count}({part.name}.{each} = {face})"


def _check_singles_one_out(part: NumberPart[object], which: Node) -> None:
    """In dice(6) and dice(star), a face stands where a die's place belongs."""
    word = Names(dict.fromkeys(part.words, ())).get(str(which)) if isinstance(which, Name | str) else None
    if part.faces and (word or (isinstance(which, float) and not 1 <= which <= part.length)):
        problem = _(
            "In brackets after {name} belongs the place of one die, from 1 to {most}. To count a face, write {example}.",
            name=part.name,
            most=part.length,
            example=_count_of(part, shown(word or which)),
        )
        raise InputError(problem)


def read_number(part: NumberPart[object], naming: Naming, asked: Asked) -> Worked:
    code, kind = naming.code, numbers_kind(naming.scope, part)
    _look_at(naming, part)
    if asked.rest and not _is_each_number(asked.rest):
        raise InputError(_("{name} has no columns.", name=part.name))
    if len(asked.arguments) > (part.length > 1):
        raise wrong_count(part.name, len(asked.arguments))
    if asked.rest and asked.reached is not None:
        return Worked(_shown(naming, part, _cell(naming, part, code.plus(asked.reached, 1))), kind)
    if asked.arguments:
        _check_singles_one_out(part, asked.arguments[0])
        which = code.plus(naming.number(asked.arguments[0]), part.is_of_squares)
        return Worked(_shown(naming, part, _cell(naming, part, which)), kind)
    if part.length == 1 or part.is_of_squares:
        return Worked(_shown(naming, part, _cell(naming, part, None)), kind)
    if kind:
        example = _count_of(part, f'"{part.words[0]}"')
        raise InputError(_("Words cannot be added up. Count them, as in {example}.", example=example))
    total = code.variable(0)
    with code.counting(code.constant(part.length)) as (at, _onward):
        code.put(Op.ADD, total, total, _shown(naming, part, code.result(Op.ADD, place_of(naming, part), at)))
    return Worked(total)


def set_number(scope: Scope, step: Step, seat: int, value: int) -> None:
    part = number_part(scope.game, str(step.effect))
    if part.length > 1 and not (step.of or part.is_of_squares):
        raise InputError(
            _('{name} has several numbers. Say which, from 1, with a line such as "of: 1".', name=part.name)
        )
    which = step.of and scope.code.plus(number(scope, step.of), part.is_of_squares)
    scope.call("set_number", _cell(Expression(scope).within(me=seat, has_me=True), part, which), value)


# Cards


def _as_cell(value: object) -> str:
    return str(int(value)) if isinstance(value, bool) else str(value)


@cache
def cards_of(game: Game) -> Things:
    tables = CardTables(game.state)  # type: ignore[arg-type]

    def columns(options: Options) -> dict[str, list[str]]:
        cards = tables.cards(options, 1)
        own = {name: [_as_cell(card[name]) for card in cards] for name in tables.columns}
        return own | {NAME: [card["kit_name"] for card in cards]}

    titles = {name: [column.title, game.chinese.get(name, "")] for name, column in tables.columns.items()}
    return Things(
        lambda options: Names({card[NAME]: () for card in tables.cards(options, 1)}),
        columns,
        Names(titles | {NAME: PART_WORDS.spellings[NAME]}),
    )


def card_at(naming: Naming, pile: int, place: int) -> int:
    code = naming.code
    return code.read("kit_cards", code.result(Op.ADD, code.result(Op.MULTIPLY, pile, code.read("kit_room")), place))


def _about_card(naming: Naming, card: int, rest: Sequence[str]) -> Worked:
    things = cards_of(naming.scope.game)
    if rest[1:]:
        raise InputError(_("{name} has no columns.", name=rest[0]))
    return naming.column(things, rest[0], card) if rest else Worked(card, naming.names(things))


def _cards_named(naming: Naming, word: str) -> list[bool]:
    """By a card's name, by a word in any column, or by a column of yes and no."""
    things, writing = cards_of(naming.scope.game), naming.writing
    columns: Mapping[str, Sequence[str]] = writing.once(("columns", things), lambda: things.columns(writing.options))
    names = list((naming.names(things) or Names({})).spellings)
    words = [
        {name, *(cells[card] for cells in columns.values() if not cells[card].lstrip("-").isdecimal())}
        | {title for title, cells in columns.items() if cells[card] == "1" and set(cells) <= {"0", "1"}}
        for card, name in enumerate(names)
    ]
    if not any(found := [fold(word) in map(fold, own) for own in words]):
        raise InputError(unknown(word, sorted({each for own in words for each in own if each and ":" not in each})))
    return found


def fits(naming: Naming, kind: Node, card: Held) -> int:
    """Whether a card is of a kind: a name, or a formula about `card`."""
    if isinstance(kind, str) or (
        isinstance(kind, Name) and len(kind.parts) == 1 and not naming.known(True).get(str(kind))
    ):
        table = naming.code.column(("cards named", fold(str(kind))), lambda: [*_cards_named(naming, str(kind)), 0])
        return naming.code.look_up(table, card.card)
    return naming.within(card=card).test(kind)


def _is_each_card(rest: tuple[str, ...]) -> bool:
    return bool(rest) and PART_WORDS.get(rest[0]) != "top"


def _size(part: PilePart[object], naming: Naming) -> int:
    return naming.code.read("kit_size", place_of(naming, part))


def _read_pile(part: PilePart[object], naming: Naming, asked: Asked) -> Worked:
    code, pile, size = naming.code, place_of(naming, part), _size(part, naming)
    if not (asked.rest or asked.arguments):
        return Worked(size)
    _look_at(naming, part)
    if asked.arguments:
        if asked.rest or asked.arguments[1:]:
            raise wrong_count(part.name, len(asked.arguments))
        found = code.variable(0)
        with code.counting(size) as (at, onward):
            code.jump_unless(fits(naming, asked.arguments[0], Held(card_at(naming, pile, at), pile)), onward)
            code.add_one(found)
        return Worked(found)
    if asked.reached is not None and _is_each_card(asked.rest):
        return _about_card(naming, card_at(naming, pile, asked.reached), asked.rest)
    if part.seen_by == NO_ONE:
        raise InputError(_("{name} is face down. Turn up a card, and read that as drawn.", name=part.name))
    top = code.variable(-1)
    with code.when(size):
        code.put(Op.MOVE, top, card_at(naming, pile, code.plus(size, -1)))
    return _about_card(naming, top, asked.rest[1:])


def held_card(scope: Scope, name: str) -> Held:
    if held := scope.card if name == "card" else scope.drawn:
        return held
    if name == "card":
        raise InputError(
            _("No card is concerned here. card is one that is chosen, played or tested; drawn is the last drawn.")
        )
    raise InputError(_("No card can have been drawn here."))


def _read_held(name: str, naming: Naming, asked: Asked) -> Worked:
    return _about_card(naming, held_card(naming.scope, name).card, asked.rest)


def _read_position(naming: Naming, asked: Asked) -> Worked:
    return Worked(naming.scope.call("place_of_card", *held_card(naming.scope, "card")))


def _read_amount(naming: Naming, asked: Asked) -> Worked:
    if naming.scope.amount is None:
        raise InputError(_("amount is known only inside a choice that has one."))
    return Worked(naming.scope.amount)


AMOUNT = WrittenFact("amount", N_("The amount that he chose"), chinese="數目", of_table=True, write=_read_amount)


def _of_part(part: Part[object], name: str, meaning: str, chinese: str, before: tuple[str, ...] = ()) -> PartFact:
    how: dict[str, Any]
    if isinstance(part, NumberPart):
        how = {"write": partial(read_number, part), "spans": _is_each_number, "size": partial(_how_many, part)}
    else:
        assert isinstance(part, PilePart)
        how = {
            "write": lambda naming, asked: _read_pile(part, naming, asked._replace(rest=(*before, *asked.rest))),
            "spans": lambda rest: _is_each_card((*before, *rest)),
            "size": partial(_size, part),
        }
    return PartFact(
        name, meaning, chinese=chinese, of_table=not getattr(part, "is_personal", part.for_each), part=part, **how
    )


def component_facts(game: Game) -> Iterator[WrittenFact]:
    if hand := usual_pile(game, HAND):
        yield _of_part(hand, "cards", N_("The cards in his hand"), "手牌數")
        yield _of_part(hand, "HOLDS", N_("How many cards of a kind or group he holds"), "持有")
    if discard := usual_pile(game, DISCARD):
        yield _of_part(discard, "top", N_("The top card of the discard pile"), "頂牌", before=("top",))
    if any(part.holds_cards for part in parts_of_game(game).values()):
        for name, meaning, chinese, write in (
            ("card", N_("The card that is chosen, played or tested"), "這張牌", partial(_read_held, "card")),
            ("drawn", N_("The card that was last drawn or turned up"), "抽到的牌", partial(_read_held, "drawn")),
            (
                "position",
                N_("The place of that card in its pile, from 1 for the one that came first"),
                "牌序",
                _read_position,
            ),
        ):
            yield WrittenFact(name, meaning, chinese=chinese, of_table=True, write=write)
    for name, part in parts_of_game(game).items():
        if isinstance(part, NumberPart):
            meaning = N_("What these dice show") if part.faces else N_("What this counter holds")
            yield _of_part(part, name, meaning, game.chinese.get(name, ""))
        elif part.length == 1:
            yield _of_part(part, name, N_("The cards in this pile"), game.chinese.get(name, ""))
