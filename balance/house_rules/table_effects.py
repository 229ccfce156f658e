"""What rules can do with a game's components: move cards, roll dice, and pay."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from balance.errors import InputError, unknown
from balance.house_rules.assembly import Label
from balance.house_rules.effects import Hit, WrittenEffect, grant, stop_if_halted
from balance.house_rules.expressions import Expression, test
from balance.house_rules.formula import Name, names_in
from balance.house_rules.players import ask_among_offered, offer
from balance.house_rules.rule import MisWritten, Place, Placed, Step, at
from balance.house_rules.running.instructions import Op
from balance.house_rules.scope import Held, Scope
from balance.house_rules.table_facts import (
    DECK,
    DISCARD,
    HAND,
    SQUARE,
    card_at,
    fits,
    held_card,
    parts_of_game,
    place_of,
    usual_pile,
)
from balance.house_rules.vocabulary import AMOUNT_WORDS, PART_WORDS, spelt_like
from balance.i18n import N_, _, listed
from balance.kit.game import Game
from balance.kit.house import LARGEST
from balance.kit.sheets import Names
from balance.kit.tabletop.components import NumberPart, Part, PilePart
from balance.kit.tabletop.storage import MAX_CARDS

_HELD = Names({"card": ["這張牌"], "drawn": ["抽到的牌"]})


class Way(NamedTuple):
    """Of moving cards. With `words` he chooses them, and otherwise they come off the top."""

    name: str
    meaning: str
    chinese: str
    source: str
    target: str
    words: str = ""
    acts: bool = False  # the card does what its cell says


WAYS = (
    Way("draw", N_("He draws so many cards."), "抽牌", DECK, HAND),
    Way("turn_up", N_("So many cards are turned up, and each does what it says."), "翻牌", DECK, DISCARD, acts=True),
    Way("deal", N_("So many cards are dealt onto a pile."), "發牌", DECK, ""),
    Way("play", N_("He plays so many cards of his choice."), "出牌", HAND, DISCARD, N_("plays {card}"), acts=True),
    Way("discard", N_("He discards so many cards of his choice."), "棄牌", HAND, DISCARD, N_("discards {card}")),
    Way("take", N_("He takes so many cards of his choice from a pile."), "拿牌", "", HAND, N_("takes {card}")),
    Way("give", N_("He gives the rival so many cards of his choice."), "給牌", HAND, HAND, N_("gives {card}")),
)


def part_names(game: Game, *kinds: type) -> Names:
    parts = parts_of_game(game)
    return Names({name: game.chinese.get(name, "").split() for name in parts if isinstance(parts[name], kinds)})


def part_named(game: Game, placed: Placed | None, kind: type) -> Part[object] | None:
    tree = placed and placed.formula.tree
    name = part_names(game, kind).get(str(tree)) if isinstance(tree, Name | str) else None
    return parts_of_game(game)[name] if name else None


def is_all(step: Step) -> bool:
    return AMOUNT_WORDS.get(str(step.amount.formula.tree)) == "all"


def one_card(step: Step) -> str | None:
    return _HELD.get(str(step.amount.formula.tree))


# Cards


def pile_at(
    scope: Scope, place: Place, usual: str, seat: int | None, key: str = "from"
) -> tuple[PilePart[object], int]:
    """A player alone stands for his hand. `seat` is whose it is, if anyone is concerned."""
    usual = HAND if place.player and not place.part else usual
    part = parts_of_game(scope.game).get(place.part) if place.part else usual and usual_pile(scope.game, usual)
    if not isinstance(part, PilePart) or part.length > 1:
        piles = listed(part_names(scope.game, PilePart).spellings)
        raise InputError(_("Say which pile, with {key}. This game has: {piles}.", key=key, piles=piles))
    return part, place_of(
        Expression(replace(scope, me=scope.me if seat is None else seat, has_me=seat is not None)), part
    )


def _owner(scope: Scope, hit: Hit, place: Place) -> int | None:
    who = place.player or hit.step.who
    return hit.seats[who] if scope.has_me or who != "me" else None


def _cards_amount(way: Way, scope: Scope, step: Step) -> int | None:
    if is_all(step):
        return scope.code.constant(MAX_CARDS)
    is_one = one_card(step) or (
        not way.words and not step.source.part and part_named(scope.game, step.amount, PilePart)
    )
    return scope.code.constant(1) if is_one else None


def _move_cards(way: Way, scope: Scope, hit: Hit) -> None:
    code, step, writing = scope.code, hit.step, scope.writing
    named = (
        None if way.words or one_card(step) else part_named(scope.game, step.amount, PilePart)
    )  # as in turn_up: chance
    come, go = step.source._replace(part=step.source.part or (named.name if named else "")), step.target
    if step.to:
        go = go._replace(player=step.to)
    held = held_card(scope, word) if (word := one_card(step)) else None
    pile, source = (None, held.pile) if held else pile_at(scope, come, way.source, _owner(scope, hit, come))
    if way.name == "turn_up" and pile and not any(go):
        go = Place(part=writing.discards_of(pile.name))
    target = pile_at(scope, go, way.target, _owner(scope, hit, go), "to")[1]
    code.jump_on(Op.JUMP_IF_EQUAL, source, target, hit.done)
    actor = replace(scope, me=hit.seat, has_me=_owner(scope, hit, Place()) is not None, no_rival=hit.done)
    card: int | None
    with code.section() as enough, code.counting(hit.amount):
        if held:
            code.jump_unless(scope.call("place_of_card", *held), enough)
            code.jump_unless(_may_move(way, actor, step, held), enough)
            card = code.copy(held.card)
        elif way.words and not is_all(step):
            card = _chosen(way, actor, step, source, enough)
        else:
            if pile and not is_all(step):
                with code.when(code.is_zero(code.read("kit_size", source))):
                    writing.refill(actor, pile.name, _owner(scope, hit, come))
            card = _from_the_top(actor, step, source, enough, by_lot=bool(pile and pile.is_hand and not is_all(step)))
        grant(scope)
        if card is None:
            card = scope.call("deal_card", source, target)
        else:
            scope.call("put_card", card, source, target)
        if held:
            code.put(Op.MOVE, held.pile, target)
        _moved(way, actor, Held(card, code.copy(target)), is_mine=step.who == "me" and not held)
    if not way.words:
        writing.after(actor, "drew" if way.name == "draw" and actor.has_me else "")


def _moved(way: Way, actor: Scope, card: Held, is_mine: bool) -> None:
    code = actor.code
    if is_mine and not way.words and actor.drawn:
        code.put(Op.MOVE, actor.drawn.card, card.card)
        code.put(Op.MOVE, actor.drawn.pile, card.pile)
    if way.acts and actor.has_me:
        with code.section() as cancelled:
            actor.writing.before(scope := replace(actor, card=card), "played" if way.words else "turned_up", cancelled)
            actor.writing.card_acts(scope)
        stop_if_halted(actor)


def _may_move(way: Way, actor: Scope, step: Step, card: Held) -> int:
    usual = actor.code.constant(1)
    if step.of:
        with at(step.of.keys):
            usual = fits(Expression(actor), step.of.formula.tree, card)
    return actor.writing.allows(replace(actor, card=card), way.name, usual) if way.words else usual


def _chosen(way: Way, actor: Scope, step: Step, source: int, if_none: Label) -> int:
    code, kind = actor.code, actor.writing.kind_of_answer(way.name, way.words)
    Expression(actor).needs_me(way.name)
    with code.counting(code.read("kit_size", source)) as (place, onward):
        card = Held(card_at(Expression(actor), source, place), source)
        code.jump_unless(_may_move(way, replace(actor, no_rival=onward), step, card), onward)
        offer(actor, kind, card.card)
    actor.writing.note_pile(actor, kind, source)
    card_chosen = ask_among_offered(actor, actor.me, kind, if_none)[1]
    code.jump_unless(actor.call("place_of_card", card_chosen, source), if_none)
    return card_chosen


def _from_the_top(actor: Scope, step: Step, source: int, if_none: Label, by_lot: bool) -> int | None:
    """Nothing for the top card itself. A hand has no top, so one is taken from it unseen."""
    code, size = actor.code, actor.code.read("kit_size", source)
    code.jump_unless(size, if_none)
    if not (step.of or by_lot):
        return None
    found, fitting = code.variable(-1), code.variable(0)
    with code.counting(size) as (place, onward):
        card = Held(card_at(Expression(actor), source, place), source)
        if step.of:
            with at(step.of.keys):
                code.jump_unless(fits(Expression(replace(actor, no_rival=onward)), step.of.formula.tree, card), onward)
        if by_lot:
            code.add_one(fitting)
            code.jump_if(code.whole(code.result(Op.MULTIPLY, actor.luck(), fitting), 0, MAX_CARDS), onward)
        code.put(Op.MOVE, found, card.card)
    code.jump_on(Op.JUMP_IF_LESS, found, code.constant(0), if_none)
    return found


def _swap_hands(scope: Scope, hit: Hit) -> None:
    grant(scope)
    scope.call(
        "swap_piles", *(pile_at(scope, Place(), HAND, hit.seats[who])[1] for who in (hit.step.who, hit.step.to or ""))
    )


def _swap_cards(scope: Scope, hit: Hit) -> None:
    """Both choose before either card moves."""
    code, way = scope.code, next(way for way in WAYS if way.name == "give")
    seats = [hit.seats[who] for who in (hit.step.who, hit.step.to or "")]
    hands = [pile_at(scope, Place(), HAND, seat)[1] for seat in seats]
    with code.counting(hit.amount):
        for hand in hands:
            code.jump_unless(code.read("kit_size", hand), hit.done)
        cards = [
            _chosen(way, replace(scope, me=seat, has_me=True, no_rival=hit.done), hit.step, hand, hit.done)
            for seat, hand in zip(seats, hands, strict=True)
        ]
        code.jump_unless(scope.call("place_of_card", cards[0], hands[0]), hit.done)  # search may have dealt it again
        grant(scope)
        for card, source, target in zip(cards, hands, hands[::-1], strict=True):
            scope.call("put_card", card, source, target)


def _shuffle(scope: Scope, hit: Hit) -> None:
    step = hit.step
    named = Place(part=part_names(scope.game, PilePart).read(str(step.amount.formula.tree)))
    source, target = (
        pile_at(scope, place, "", _owner(scope, hit, place))[1]
        for place in (named, step.target if any(step.target) else named)
    )
    grant(scope)
    scope.call("shuffle_in", source, target, scope.code.constant(0))


# Dice and coins


def _one_among(scope: Scope, step: Step, parts: list[NumberPart[object]]) -> NumberPart[object]:
    names = {part.name: part for part in parts}
    if step.of:
        with at(step.of.keys):
            if (part := part_named(scope.game, step.of, NumberPart)) is None or part.name not in names:
                raise InputError(unknown(step.of.formula.written, names))
        return names[part.name]
    if parts[1:]:
        raise InputError(_("Say which, with of. This game has: {names}.", names=listed(names)))
    return parts[0]


def dice_in(game: Game) -> list[NumberPart[object]]:
    return [part for part in parts_of_game(game).values() if isinstance(part, NumberPart) and part.faces]


def tracks_in(game: Game) -> list[NumberPart[object]]:
    parts = (part for part in parts_of_game(game).values() if isinstance(part, NumberPart) and part.name != SQUARE)
    return [part for part in parts if part.for_each and part.length == 1 and not (part.faces or part.words)]


def dice_named(game: Game, step: Step) -> Part[object] | None:
    """Those that a roll names in place of a number. A counter is a number, and so are dice with others beside `of`."""
    named, beside = (part_named(game, placed, NumberPart) for placed in (step.amount, step.of))
    return named if named in dice_in(game) and (beside is named or not step.of) else None


def dice_rolled(game: Game, step: Step) -> list[str]:
    """All that it may mean, if it does not say."""
    part = dice_named(game, step) or part_named(game, step.of, NumberPart)
    return [each.name for each in ([part] if part else dice_in(game))]


def _check_picks_dice(game: Game, part: NumberPart[object], where: Placed) -> None:
    own, names = Names({part.name: game.chinese.get(part.name, "").split()}), names_in(where.formula.tree)
    if part.length > 1 and {len(name.parts) for name in names if own.get(name.parts[0])} == {1}:
        face = f"{part.name}.{spelt_like(part.name, PART_WORDS, 'face')}"
        problem = _("{name} is all the dice together. To test each die, write {face}.", name=part.name, face=face)
        raise MisWritten(problem, where.keys)


def _roll(scope: Scope, hit: Hit) -> None:
    code, step, is_ours = scope.code, hit.step, bool(scope.game.hooks.functions)
    named = dice_named(scope.game, step)
    part = _one_among(scope, step._replace(of=step.amount) if named else step, dice_in(scope.game))
    if not (named or is_ours):
        raise InputError(_("Name the dice to roll: {names}.", names=listed(each.name for each in dice_in(scope.game))))
    roller = replace(scope, me=hit.seat, has_me=scope.has_me or step.who != "me")
    first, dice, kept = place_of(Expression(roller), part), code.constant(part.length), code.variable(0)
    if step.where:
        _check_picks_dice(scope.game, part, step.where)
        bits = code.column("dice bits", lambda: [1 << die for die in range(50)])
        with code.counting(dice) as (die, onward):
            code.jump_if(test(replace(roller, reached={("", part.name): die}, pins_ranges=True), step.where), onward)
            code.put(Op.ADD, kept, kept, code.look_up(bits, die))
    grant(scope)
    scope.call("roll_dice", first, dice, hit.amount, kept)
    if is_ours and part.length > 1:
        scope.call("sort_dice", first, dice)
    scope.writing.after(roller, "rolled" if roller.has_me else "")


def _pay(scope: Scope, hit: Hit) -> None:
    """As much as the payer has, and the other has room for."""
    code, step, parts = scope.code, hit.step, parts_of_game(scope.game)
    sides = []
    for place, who in ((step.source, step.who), (step.target, step.to or "me")):
        part = parts[place.part] if place.part else _one_among(scope, step, tracks_in(scope.game))
        if not isinstance(part, NumberPart) or part.length > 1 or part.faces or part.words:
            raise InputError(_("{name} is no counter, so nothing can be paid from it or to it.", name=part.name))
        cell = place_of(Expression(replace(scope, me=hit.seats[who], has_me=scope.has_me or who != "me")), part)
        sides.append((part, cell, code.read("kit_number", cell)))
    (payer, source, has), (payee, target, held) = sides
    room = code.result(Op.SUBTRACT, code.constant(payee.high), held)
    paid = code.result(Op.MIN, code.result(Op.MIN, hit.amount, room), code.plus(has, -max(0, payer.low)))
    code.jump_on(Op.JUMP_IF_EQUAL, source, target, hit.done)
    code.jump_on(Op.JUMP_IF_LESS, paid, code.constant(1), hit.done)
    grant(scope)
    scope.call("set_number", source, code.result(Op.SUBTRACT, has, paid))
    scope.call("set_number", target, code.result(Op.ADD, held, paid))


def component_effects(game: Game) -> Iterator[WrittenEffect]:
    if any(part.holds_cards for part in parts_of_game(game).values()):
        for way in WAYS:
            yield WrittenEffect(
                way.name,
                way.meaning,
                chinese=way.chinese,
                with_rival=way.name == "give",
                write=partial(_move_cards, way),
                amount=partial(_cards_amount, way),
                keys=("from", "to", "of"),
            )
        yield WrittenEffect(
            "shuffle",
            N_("This pile is shuffled. With to, it is shuffled into that one."),
            chinese="洗牌",
            write=_shuffle,
            amount=lambda scope, step: scope.code.constant(1),
            keys=("to",),
        )
    if usual_pile(game, HAND):
        meaning = N_("He swaps hands with the rival.")
        yield WrittenEffect(
            "swap_hands", meaning, chinese="交換手牌", is_switch=True, with_rival=True, write=_swap_hands
        )
        meaning = N_("He and the rival swap so many cards, each of his own choice.")
        yield WrittenEffect("swap", meaning, chinese="換牌", with_rival=True, write=_swap_cards, keys=("of",))
    if dice_in(game):
        yield WrittenEffect(
            "roll",
            N_("He rolls these dice, or so many of them."),
            chinese="擲骰",
            write=_roll,
            amount=lambda scope, step: scope.code.constant(MAX_CARDS) if dice_named(scope.game, step) else None,
            keys=("of", "dice"),
        )
    if tracks_in(game):
        yield WrittenEffect(
            "pay",
            N_("He pays the rival so many, as far as he has them."),
            chinese="支付",
            with_rival=True,
            write=_pay,
            amount=lambda scope, step: scope.code.constant(LARGEST) if is_all(step) else None,
            keys=("from", "to", "of"),
        )
