"""How a user's game passes and begins its turns."""

import dis
from collections.abc import Iterator
from dataclasses import replace
from types import CodeType

from balance.kit.game import Game
from balance.kit.jit import kernel
from balance.kit.state import (
    PLAYING,
    State,
    has_rules,
    next_player,
    next_round,
    reverse_order,
    round_of,
    set_order,
    skip_turns,
)
from balance.kit.tabletop.assembly import in_place_of
from balance.kit.visits import visit_counter
from balance.loading.game_file import GameFile

_KNOW_THE_ORDER = (next_player, next_round, reverse_order, round_of, set_order, skip_turns)


def _within(code: CodeType, but: object = None) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and inner is not but:
            yield from _within(inner, but)


def sets_seat(game: Game, file: GameFile | None) -> bool:
    """Other than in `set_up`, to say who starts."""
    set_up = (game.declared or game).set_up
    but = getattr(getattr(set_up, "__wrapped__", set_up), "__code__", None)
    codes = (code for module in (file.codes.values() if file else ()) for code in _within(module, but))
    steps = (step for code in codes for step in dis.get_instructions(code))
    return any(step.opname == "STORE_ATTR" and step.argval == "seat" for step in steps)


def check_one_way(game: Game, file: GameFile) -> None:
    """The kit cannot keep the order or count the rounds of a game that goes behind its back."""
    names = {name for module in file.codes.values() for code in _within(module) for name in code.co_names}
    for function in _KNOW_THE_ORDER:
        is_used = any(vars(module).get(function.__name__) is function for module in file.modules)
        if is_used and function.__name__ in names and sets_seat(game, file):
            raise ValueError(f"a game that uses {function.__name__} chooses who is next with next_turn(t, seat)")


def beginning_each_turn(game: Game) -> Game:
    if game.begin_turn is None:
        return game
    begin_turn, set_up, apply = game.begin_turn, game.set_up, game.apply
    between_turns = visit_counter(game).between_turns

    @kernel
    def begin_after(state: State, turns: int) -> None:
        while state.turns > turns and state.ending == PLAYING and not has_rules(state):  # which begin it themselves
            turns = state.turns
            between_turns(state)
            begin_turn(state)

    @kernel
    def set_up_and_begin(state: State) -> None:
        set_up(state)
        begin_after(state, -1)

    @kernel
    def apply_and_begin(state: State, move: int) -> None:
        turns = state.turns
        apply(state, move)
        begin_after(state, turns)

    hooks = replace(game.hooks, begin_turn=kernel(lambda state, is_skipped: begin_turn(state)))
    return replace(
        game, set_up=in_place_of(set_up, set_up_and_begin), apply=in_place_of(apply, apply_and_begin), hooks=hooks
    )
