"""Completes a game of components with all that follows from them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from balance.errors import RuleError
from balance.i18n import N_
from balance.kit.bits import only
from balance.kit.chance import pick
from balance.kit.game import Game, Name, Policy, Settings
from balance.kit.jit import kernel, sequence, subroutine
from balance.kit.options import ASSUMED, Between, Option, Options
from balance.kit.records import OfState
from balance.kit.state import NOBODY, pass_time
from balance.kit.tabletop.boards import with_board
from balance.kit.tabletop.card_tables import CARD_ROWS, NAME, TABLE, CardTables
from balance.kit.tabletop.components import NumberPart, Part, PilePart, Tabletop
from balance.kit.tabletop.gauges import followed
from balance.kit.tabletop.hidden import imagine, lay_out
from balance.kit.tabletop.storage import MAX_FACES, Place, Sight, Storage
from balance.kit.tabletop.telling import EVENTS, name_in, picture_of, seat_details
from balance.kit.tabletop.together import applied_together
from balance.kit.values import Number

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])

MOVE_SECONDS = Option(
    "move_seconds",
    Number(0, 3600),
    5,
    N_("Seconds for a move."),
    N_("Seconds a move"),
    ASSUMED,
    plausible=Between(2, 10),
)
_NO_MOVES = N_("The seat to move has no move. Give him one, such as a pass, with Game(otherwise=...).")


def _seats_that_see(state: Tabletop, sight: Sight, owner: int) -> int:
    own = only(max(0, owner))
    seats = {Sight.NO_ONE: 0, Sight.OWNER: own, Sight.TEAM: own | state.kit_seat_partners[owner], Sight.OTHERS: ~own}
    return seats.get(sight, -1)


def _place(state: Tabletop, part: Part[object], offset: int) -> Place:
    place = (state.kit_pile if part.holds_cards else state.kit_cell)[part.first + offset]
    place.owner = offset // part.length if part.for_each else NOBODY
    place.seen_by = _seats_that_see(state, part.seen_by, place.owner)
    return place


def _prepare_parts(state: Tabletop) -> None:
    faces = 0
    for cell in state.kit_cell:
        cell.seen_by = -1
    for part in state.kit_parts.values():
        for offset in range(part.room):
            place = _place(state, part, offset)
            if isinstance(part, PilePart):
                place.is_hand, place.mixes_with = part.is_hand, place.owner if part.own_cards else NOBODY
                place.is_spread = part.is_spread
            elif isinstance(part, NumberPart):
                place.low, place.high, place.first_face, place.faces = part.low, part.high, faces, len(part.faces)
                state.kit_first_number[part.first + offset] = part.start
        if isinstance(part, NumberPart):
            state.kit_face[faces : (faces := faces + len(part.faces))] = part.faces
    if faces > MAX_FACES:
        raise ValueError(f"the dice of a game have up to {MAX_FACES} faces in all")


def in_place_of(original: Callable[..., object], function: F) -> F:
    """So that a fault is blamed on the user's line."""
    vars(function)["__wrapped__"] = getattr(original, "__wrapped__", original)
    return function


def _with_own_eyes(function: OfState[T], to_move: OfState[int]) -> OfState[T]:
    @kernel
    def looking(state: Storage) -> T:
        before, state.kit_looker = state.kit_looker, only(to_move(state))
        found = function(state)
        state.kit_looker = before
        return found

    return in_place_of(function, looking)


def _choosing(game: Game) -> dict[str, Any]:
    moves, to_move = game.moves, game.to_move

    has_otherwise, otherwise = game.otherwise is not None, int(game.otherwise or 0)
    line = getattr(getattr(moves, "__code__", None), "co_firstlineno", 0)
    offered = _with_own_eyes(kernel(lambda state: sequence(moves(state))), to_move)

    @kernel
    def last_resort(state: Storage) -> int:
        if not has_otherwise and state.players:  # Numba cannot type a function that is known never to return
            raise RuleError(_NO_MOVES, line)
        return otherwise

    @subroutine
    def listed(state: Storage) -> list[int]:
        legal = offered(state)
        return [move + 0 for move in legal] if len(legal) else [last_resort(state)]

    @kernel
    def any_move(state: Storage) -> int:
        legal = offered(state)
        return legal[pick(state, len(legal))] if len(legal) else last_resort(state)

    @subroutine
    def allows(state: Storage, move: int) -> bool:
        legal = offered(state)
        for other in legal:
            if other == move:
                return True
        return len(legal) == 0 and move == last_resort(state)

    @subroutine
    def has_choice(state: Storage) -> bool:
        legal = offered(state)
        for move in legal:  # noqa: SIM110
            if move != legal[0]:
                return True
        return False

    def when_there_is_a_move(choose: OfState[int]) -> OfState[int]:
        asked = kernel(lambda state: choose(state) if len(offered(state)) else otherwise)
        return in_place_of(choose, asked) if has_otherwise else choose

    own = {policy.name for policy in game.policies}
    policies = [
        replace(policy, choose=_with_own_eyes(when_there_is_a_move(policy.choose), to_move))
        if name in own
        else Policy(name, any_move, policy.meaning, is_checked=False)
        for name, policy in game.scripted.items()
    ]
    shortcuts = replace(game.shortcuts, allows=allows, has_choice=has_choice)
    return {"moves": in_place_of(moves, listed), "shortcuts": shortcuts, "policies": policies}


def _playing(game: Game) -> dict[str, Any]:
    set_up, apply, redeal = game.set_up, game.apply, game.redeal

    @subroutine
    def lay_out_and_set_up(state: Storage) -> None:
        lay_out(state)
        set_up(state)
        state.kit_is_dealt = True

    @kernel
    def timed_apply(state: Storage, move: int) -> None:
        pass_time(state, state.kit_move_seconds)
        apply(state, move)

    @kernel
    def imagine_and_redeal(state: Storage, seat: int) -> None:
        imagine(state, seat)
        redeal(state, seat)

    return {
        "set_up": in_place_of(set_up, lay_out_and_set_up),
        "apply": in_place_of(apply, applied_together(game, timed_apply) if game.simultaneous else timed_apply),
        "redeal": in_place_of(redeal, imagine_and_redeal),
    }


def _setting_up(game: Game, layout: type[Tabletop], seconds: str) -> dict[str, Any]:
    tables = CardTables(layout)

    def resolve(options: Options, players: int) -> Settings:
        own = {name: value for name, value in options.items() if not tables.is_about_cards(name)}
        resolved: Settings | None = game.resolve(own, players)
        supplied = {CARD_ROWS: tables.cards(options, players), seconds: options[seconds]}
        return {**(own if resolved is None else resolved), **supplied}

    def prepare(state: Tabletop, settings: Settings) -> None:
        cards = settings[CARD_ROWS]
        _prepare_parts(state)
        tables.fill_columns(state, cards)
        for state.kit_room, (pile, card) in enumerate(tables.in_the_box(cards, state.players), start=1):  # noqa: B020
            state.kit_first_pile[state.kit_room - 1], state.kit_first_card[state.kit_room - 1] = pile, card
        state.kit_kinds, state.kit_table_of[: len(cards)] = len(cards), [card[TABLE] for card in cards]
        state.kit_first_event, state.kit_move_seconds = len(game.events), settings[seconds]
        vars(state)["kit_card_names"] = tuple(card[NAME] for card in cards)
        game.put_settings(state, settings)
        for name in tables.fields:  # every game shares them
            setattr(state, name, tuple(getattr(state, name)))

    in_presets = {
        name for preset in game.presets.values() for name in preset if name.partition(".")[0] in tables.groups
    }
    supplied = [
        *tables.options,
        *(tables.groups[group](card) for group, _dot, card in (name.partition(".") for name in sorted(in_presets))),
        *([] if seconds in game.all_options else [MOVE_SECONDS]),
    ]
    if taken := {name.partition(".")[0] for name in game.all_options} & {
        *tables.groups,
        *(each.name for each in supplied),
    }:
        raise ValueError(f"the cards already have an option named {min(taken)!r}; choose another")
    return {
        "options": [*game.options, *supplied],
        "option_groups": tables.groups,
        "resolve": resolve,
        "prepare": prepare,
        "cards": tables.components if tables.files else None,
        "about": replace(game.about, components=tables.components),
    }


def assembled(game: Game, seconds: str = MOVE_SECONDS.name) -> Game:
    """`seconds` is the option that says how long a move takes."""
    if not (isinstance(layout := game.state, type) and issubclass(layout, Tabletop)):
        return game

    seats = seat_details(game)

    def name_of(settings: Settings, field: str, number: int) -> Name:
        if field in seats:
            return Name(number + 1, str(number + 1))
        return name_in(layout, settings, field, number) or game.name_of(settings, field, number)

    completed = replace(
        game,
        **_choosing(game),
        **_playing(game),
        **_setting_up(game, layout, seconds),
        **followed(game, layout),
        declared=game,
        compiled=game.compiled is not False,
        events=[*game.events, *EVENTS],
        name_of=name_of,
        picture=(lambda state: [*picture_of(state)]) if game.picture is Game.picture else game.picture,
    )
    return with_board(completed, layout)
