"""A game in which one seat is restricted is another game. The restriction is data, so that one build serves all."""

from dataclasses import replace
from functools import cache
from typing import Annotated, NamedTuple

from balance.house_rules.running.layout import BLOCKS, RuledState
from balance.house_rules.running.questions import is_move
from balance.kit.bits import set_of
from balance.kit.chance import pick
from balance.kit.game import Game, Policy, UsesCard
from balance.kit.jit import kernel, subroutine
from balance.kit.moves import unpack
from balance.kit.records import Fixed, Ints, OfSeat, OfState, Scratch
from balance.kit.state import NOBODY, State, focal_seat
from balance.kit.streams import below, mix
from balance.loading.registry import fingerprint_of, stand_in

KIND, CARD, MOVE = range(3)
FREELY, NEVER_USED, AT_RANDOM = range(3)
BY_LOT = "by_lot"  # the games in which a script had no second choice, and one was drawn for it
COUNTS = ("open", "chosen", "forced", BY_LOT)  # he could use it or not; he then did; he could do nothing else
ASKS = 8  # of a script, for a move that is not barred
_ROOM = BLOCKS * len(COUNTS)


class RestrictedState(State):
    kit_target_sort: Fixed[int]
    kit_target: Fixed[int]
    kit_target_way: Fixed[int]
    kit_moves_made: int
    kit_times_open: int
    kit_times_chosen: int
    kit_times_forced: int
    kit_moved_by_lot: bool
    kit_target_counts: Scratch[Annotated[Ints, _ROOM]]


class Restriction(NamedTuple):
    """What the focal seat is barred from, and how."""

    sort: int  # KIND, CARD or MOVE
    target: int
    way: int = FREELY

    def put_into(self, state: RestrictedState) -> None:
        state.kit_target_sort, state.kit_target, state.kit_target_way = self


def card_user(game: Game) -> UsesCard | None:
    """In a game of components, a move uses the cards that are among its details."""
    if game.uses_card or not (game.declared and game.cards and game.kind_of is Game.kind_of):
        return game.uses_card
    firsts, seconds = (
        set_of(*(int(kind) for kind in game.move_kinds if "card" in "".join(kind.fields[at : at + 1]).split("_")))
        for at in range(2)
    )

    @kernel
    def names_card(state: State, move: int, card: int) -> bool:
        kind, first, second = unpack(move)
        return bool((firsts >> kind & 1 == 1 and first == card) or (seconds >> kind & 1 == 1 and second == card))

    return names_card if firsts or seconds else None


def _target_test(game: Game) -> OfSeat[bool]:
    kind_of = game.kind_of if game.move_kinds else kernel(lambda state, move: NOBODY)
    uses_card = card_user(game) or kernel(lambda state, move, card: False)

    @subroutine
    def is_target(state: RestrictedState, move: int) -> bool:
        if state.kit_target_sort == KIND:
            return kind_of(state, move) == state.kit_target
        if state.kit_target_sort == CARD:
            return uses_card(state, move, state.kit_target)
        return move + 0 == state.kit_target

    return is_target


def _whether_his_move(game: Game) -> OfState[bool]:
    """The answer to a house rule's question is no move of the game's."""
    to_move = game.to_move
    if issubclass(game.state, RuledState):
        return kernel(lambda state: is_move(state) and to_move(state) == focal_seat(state))
    return kernel(lambda state: to_move(state) == focal_seat(state))


@cache
def restricted(game: Game) -> Game:
    moves, apply, measure = game.moves, game.apply, game.measure
    is_target, is_his = _target_test(game), _whether_his_move(game)
    scripts = len(game.scripted)

    @subroutine
    def allowed(state: RestrictedState) -> list[int]:
        legal: list[int] = moves(state)
        if state.kit_target_way == FREELY or not is_his(state):
            return legal
        if state.kit_target_way == AT_RANDOM:  # the same however often it is asked, and no stream is moved on
            drawn = legal[below(mix(state.dice_stream, state.kit_moves_made), len(legal))]
            if is_target(state, drawn):
                return [drawn + 0]
        others = [move + 0 for move in legal if not is_target(state, move)]
        return others if len(others) else legal

    def obeying(policy: Policy) -> Policy:
        choose = policy.choose
        ask: OfState[int] = subroutine(lambda state: choose(state))

        @subroutine
        def obedient(state: RestrictedState) -> int:
            move = ask(state)
            way = state.kit_target_way
            if way == FREELY or not is_his(state) or (way == NEVER_USED and not is_target(state, move)):
                return move
            legal = allowed(state)
            if is_target(state, legal[0]):
                return legal[0] if way == AT_RANDOM else move
            for _ in range(ASKS):
                if not is_target(state, move):
                    return move
                move = ask(state)
            # Lots are the own way of `random`, and to `search` a script's move is only a proposal.
            for other in legal if 0 < state.policy[focal_seat(state)] < scripts else legal[:0]:
                state.kit_moved_by_lot |= other != legal[0]
            return legal[pick(state, len(legal))]

        vars(obedient)["__wrapped__"] = getattr(choose, "__wrapped__", choose)
        return replace(policy, choose=obedient)

    @subroutine
    def counted_apply(state: RestrictedState, move: int) -> None:
        if state.kit_target_way == FREELY and is_his(state):
            legal, targets = moves(state), 0
            for each in legal:
                targets += is_target(state, each)
            if targets == len(legal):
                state.kit_times_forced += 1
            elif targets:
                state.kit_times_open += 1
                state.kit_times_chosen += is_target(state, move)
        state.kit_moves_made += 1
        apply(state, move)

    @subroutine
    def counted_measure(state: RestrictedState) -> tuple[int, ...]:
        block = (state.number - 1) % BLOCKS
        state.kit_target_counts[block] += state.kit_times_open
        state.kit_target_counts[BLOCKS + block] += state.kit_times_chosen
        state.kit_target_counts[2 * BLOCKS + block] += state.kit_times_forced
        state.kit_target_counts[3 * BLOCKS + block] += state.kit_moved_by_lot
        return measure(state)

    allows = game.shortcuts.allows or kernel(lambda state, move: move in moves(state))
    derived = replace(
        game,
        state=type(game.state.__name__, (game.state, RestrictedState), {"__module__": game.state.__module__}),
        moves=allowed,
        shortcuts=replace(game.shortcuts, allows=allows, kinds_offered=None),
        apply=counted_apply,
        measure=counted_measure,
        policies=[obeying(policy) for policy in game.scripted.values()],
    )
    return stand_in(derived, game, f"RESTRICTED_{fingerprint_of(game)}")
