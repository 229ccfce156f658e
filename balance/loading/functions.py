"""The functions of a game as the loops call them: with defaults filled in, and with checks around them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from balance.house_rules.running.layout import RuledState
from balance.house_rules.running.ruled import Supplied, with_rules
from balance.kit.bits import only, only_if
from balance.kit.game import Game
from balance.kit.house import Hooks
from balance.kit.jit import kernel
from balance.kit.records import OfSeat, OfState
from balance.kit.state import UNFINISHED, State, with_partners
from balance.kit.tabletop.hidden import shuffle_face_down
from balance.kit.tabletop.storage import Storage
from balance.kit.visits import visit_counter
from balance.loading import guards
from balance.loading.registry import fingerprint_of, source_of, stand_in
from balance.loading.turn_taking import sets_seat


class RuleFunctions(NamedTuple):
    """`Game` says what each does."""

    tabulate: OfState[None]
    set_up: OfState[None]
    to_move: OfState[int]
    moves: OfState[list[int]]
    has_choice: OfState[bool]
    apply: OfSeat[None]
    redeal: OfSeat[None]
    winners: OfState[int]
    standing: OfSeat[int]
    measure: OfState[tuple[int, ...]]
    watch: OfState[None]
    review: OfState[tuple[int, ...]]
    policies: Sequence[OfState[int]]
    payoff: OfSeat[float] | None
    kind_of: OfSeat[int] | None  # if its moves have kinds
    kinds_offered: OfState[int]
    shuffle_again: OfSeat[None]  # the face-down piles, given a key
    hand: OfSeat[Sequence[int]] | None
    gauges: Sequence[OfSeat[float]]
    payments: tuple[int, ...]  # the numbers of those events
    count_visits: OfState[None] | None  # after a move, if it has a board
    has_piles: bool
    has_extras: bool  # payoffs, named endings or a lent card


@cache
def functions_of(game: Game) -> RuleFunctions:
    moves, winners = game.moves, _winners(game)
    allows = game.shortcuts.allows or kernel(lambda state, move: move in moves(state))
    functions = RuleFunctions(
        set_up=game.set_up,
        to_move=game.to_move,
        moves=moves,
        apply=game.apply,
        redeal=game.redeal,
        standing=game.standing,
        measure=game.measure,
        watch=game.review.watch,
        review=game.review.measure,
        hand=game.hand,
        tabulate=game.hooks.tabulate if issubclass(game.state, RuledState) else Hooks().tabulate,
        winners=kernel(lambda state: with_partners(state, winners(state))),
        payoff=game.payoff and guards.a_payoff(game.payoff),
        kind_of=game.kind_of if game.move_kinds else None,
        kinds_offered=game.shortcuts.kinds_offered or _kinds_listed(game),
        count_visits=game.square and visit_counter(game).after_move,
        has_piles=issubclass(game.state, Storage),
        has_extras=bool(game.payoff or game.endings or game.cards),
        shuffle_again=shuffle_face_down if issubclass(game.state, Storage) else kernel(lambda state, key: None),
        has_choice=_has_choice(game),
        gauges=[gauge.read for gauge in game.all_gauges],
        payments=tuple(number for number, event in enumerate(game.events) if event.name in game.payments),
        policies=[policy.choose for policy in game.scripted.values()],
    )
    if not game.guarded:
        return functions
    return functions._replace(
        to_move=guards.a_seat(game.to_move, game.apply),
        measure=guards.whole(game.measure, len(game.measures)),
        review=guards.whole(game.review.measure, len(game.review.measures)),
        policies=[
            guards.legal_only(policy.name, policy.choose, allows) if policy.is_checked else policy.choose
            for policy in game.scripted.values()
        ],
    )


@cache
def ruled(game: Game) -> Game:
    """Its second build, which runs any program of house rules."""
    mark = f"RULED_{fingerprint_of(game)}"
    by_standing = replace(game, outcome=None)
    supplied = Supplied(_winners(game), _winners(by_standing), _has_choice(game), sets_seat(game, source_of(game)))
    return stand_in(with_rules(game, mark, supplied), game, mark)


def _has_choice(game: Game) -> OfState[bool]:
    moves = game.moves
    return game.shortcuts.has_choice or kernel(lambda state: len(moves(state)) > 1)


def _kinds_listed(game: Game) -> OfState[int]:
    moves, kind_of = game.moves, game.kind_of

    @kernel
    def kinds_offered(state: State) -> int:
        offered = 0
        for move in moves(state):
            offered |= only(kind_of(state, move) & 63)
        return offered

    return kinds_offered


def _winners(game: Game) -> Callable[[State], int]:
    """As a set. Where a game does not say, the highest standing wins unless it was cut off."""
    if game.winners:
        return game.winners
    if game.outcome:
        return guards.seats_among(game.outcome)
    if table_wins := game.table_wins:
        return kernel(lambda state: (1 << state.players) - 1 if state.ending != UNFINISHED and table_wins(state) else 0)
    standing = game.payoff if game.payoff and game.standing is Game.standing else game.standing
    names_winners = game.names_winners

    @kernel
    def highest(state: State) -> int:
        best, winners = standing(state, 0), 0
        for seat in range(state.players):
            if standing(state, seat) > best:
                best, winners = standing(state, seat), 0
            winners |= only_if(standing(state, seat) == best, seat)
        return winners if names_winners and state.ending != UNFINISHED else 0

    return highest
