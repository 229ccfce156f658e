"""The facts and effects that every game has, and a game's own in the form that the machine calls."""

from collections.abc import Callable
from functools import cache

from balance.house_rules.running.layout import RuledState
from balance.house_rules.running.machine import luck_below
from balance.house_rules.running.own_order import rely_on_order
from balance.i18n import N_
from balance.kit.bits import count, nth, only, only_if
from balance.kit.game import Game
from balance.kit.house import Detail, Effect, Fact, Moment, Point
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfSeat, OfState
from balance.kit.state import NEVER, NOBODY, are_partners, next_player, reverse_order, round_of, skip_turns
from balance.kit.state.turns import may_play_again, play_again

TURN_START = Moment("turn_start", N_("As a turn that is not skipped begins"), "回合開始")
TURN_END = Moment("turn_end", N_("As a turn that is not skipped ends"), "回合結束")


def seats_where(holds: OfSeat[bool]) -> OfState[int]:
    @kernel
    def seats(state: RuledState) -> int:
        found = 0
        for seat in range(state.players):
            found |= only(seat) if holds(state, seat) else 0
        return found

    return seats


@cache
def points_of(game: Game) -> list[Point]:
    hooks = game.hooks
    return [TURN_START, TURN_END, *hooks.moments, *hooks.values, *([hooks.cards] if hooks.cards else [])]


@cache
def facts_of(game: Game) -> list[Fact]:
    """Those whose names start with a space are for the code around the formulas."""
    is_in, standing = game.hooks.is_in, game.standing

    @subroutine
    def rivals_beyond(state: RuledState, seat: int, sign: int) -> int:
        found, own = 0, standing(state, seat)
        for rival in range(state.players):
            is_rival = is_in(state, rival) and not are_partners(state, seat, rival)
            found += is_rival and sign * (standing(state, rival) - own) > 0
        return found

    @subroutine
    def outermost(state: RuledState, seat: int, sign: int) -> int:
        best, tied = -NEVER, 0
        for other in range(state.players):
            if is_in(state, other):
                level = sign * standing(state, other)
                best, tied = max(best, level), (0 if level > best else tied) | only_if(level >= best, other)
        return nth(tied, luck_below(state, count(tied))) if tied else seat

    @kernel
    def next_in(state: RuledState, seat: int, last: int) -> int:
        """It goes no further than `last`, whether he is in or not."""
        seat = next_player(state, seat)
        while seat != last and not is_in(state, seat):
            seat = next_player(state, seat)
        return seat

    @kernel
    def next_rival(state: RuledState, seat: int, whose: int) -> int:
        seat = next_in(state, seat, whose)
        while state.kit_seats_have_partners and are_partners(state, seat, whose):
            seat = next_in(state, seat, whose)
        return seat

    @subroutine
    def plays_next(state: RuledState, seat: int) -> int:
        """The rival whom the game has named to follow him, or else the next in the order."""
        rules, named = state.house_rules, state.house_rules.follower
        is_named = named not in (NOBODY, seat) and seat == rules.mover and not state.kit_order.together
        is_kept = rules.chosen != NOBODY or not rules.order_was_needed  # or a rule may have reversed the order
        if is_named and is_kept and is_in(state, named) and not are_partners(state, seat, named):
            return named
        rely_on_order(state)
        return next_rival(state, seat, seat)

    def fact(name: str, read: Callable[..., float], meaning: str = "", chinese: str = "") -> Fact:
        return Fact(name, meaning, kernel(read), chinese)

    common = [
        fact("seat", lambda state, seat: seat + 1, N_("His seat, from 1"), "座位"),
        fact(
            "team",
            lambda state, seat: state.kit_seat_team[seat],
            N_("His team, from 1. With no teams, his seat."),
            "隊伍",
        ),
        fact("players", lambda state, seat: state.players, N_("How many began the game"), "人數"),
        fact(
            "minutes",
            lambda state, seat: state.clock * state.house_code.pace_scale / 60_000,
            N_("The minutes on the clock"),
            "分鐘",
        ),
        fact(
            "round",
            lambda state, seat: round_of(state),
            N_("From 1. It rises when play comes back to the first seat."),
            "輪數",
        ),
        fact(
            "rivals_ahead",
            lambda state, seat: rivals_beyond(state, seat, 1),
            N_("Rivals still in who stand strictly better"),
            "領先對手數",
        ),
        fact(
            "rivals_behind",
            lambda state, seat: rivals_beyond(state, seat, -1),
            N_("Rivals still in who stand strictly worse"),
            "落後對手數",
        ),
        fact(" is in", lambda state, seat: is_in(state, seat)),
        Fact(" next in", "", next_in, argument=lambda options, name: 0),
        Fact(" next rival", "", next_rival, argument=lambda options, name: 0),
        fact(" plays next", lambda state, seat: plays_next(state, seat)),
        fact(" may play again", lambda state, seat: may_play_again(state, seat)),
        fact(" turns", lambda state, seat: state.turns),
        fact(" won", lambda state, seat: state.house_rules.winners),
        fact(" is random", lambda state, seat: state.policy[seat] == 0),
        Fact(" outermost", "", outermost, argument=lambda options, name: 0),
        Fact(" take time", "", _take_time, argument=lambda options, name: 0),
    ]
    limits = [Fact(f" most {effect.name}", "", effect.most) for effect in game.hooks.effects if effect.most]
    details = dict.fromkeys(detail for point in points_of(game) for detail in point.knows)
    return [*common, *game.hooks.facts, *limits, *details]


@kernel
def _skip(state: RuledState, seat: int, rival: int, turns: int) -> None:
    skip_turns(state, seat, turns)


@kernel
def _play_again(state: RuledState, seat: int, rival: int, amount: int) -> None:
    play_again(state, seat)


@kernel
def _reverse(state: RuledState, seat: int, rival: int, amount: int) -> None:
    rely_on_order(state)
    reverse_order(state)


@kernel
def _win(state: RuledState, seat: int, rival: int, amount: int) -> None:
    state.house_rules.winners |= only(seat)


@kernel
def _take_time(state: RuledState, seat: int, milliseconds: int) -> int:
    state.clock += milliseconds
    return 0


PLAY_AGAIN = Effect("play_again", N_("He has one more turn after this one."), _play_again, "再玩一次", is_switch=True)
ON_THE_ORDER_OF_PLAY = (
    Effect("skip", N_("He loses so many turns."), _skip, "暫停"),
    PLAY_AGAIN,
    Effect("reverse", N_("The order of play is reversed."), _reverse, "反轉", is_switch=True),
)
_EFFECTS = (*ON_THE_ORDER_OF_PLAY, Effect("win", N_("He wins at once."), _win, "獲勝", is_switch=True))


@cache
def effects_of(game: Game) -> list[Effect]:
    """One of the game's own stands in for a common one of its name."""
    return list({effect.name: effect for effect in (*_EFFECTS, *game.hooks.effects)}.values())


def as_called(fact: Fact) -> Callable[..., float]:
    read = fact.read
    if isinstance(fact, Detail):
        if fact.argument:
            return kernel(lambda state, seat, detail, argument: 1.0 * read(state, detail, argument))
        return kernel(lambda state, seat, detail, argument: 1.0 * read(state, detail))
    if fact.argument:
        return kernel(lambda state, seat, detail, argument: 1.0 * read(state, seat, argument))
    return kernel(lambda state, seat, detail, argument: 1.0 * read(state, seat))
