"""The moments, facts and effects that every game has."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from balance.house_rules.running.layout import HALTED, RuledState
from balance.house_rules.running.own_order import rely_on_order
from balance.i18n import N_
from balance.kit.bits import lowest, only, rest
from balance.kit.game import Game
from balance.kit.house import MAY_TARGET, Effect, Fact, Moment, Point
from balance.kit.jit import kernel, subroutine
from balance.kit.records import OfSeat, OfState
from balance.kit.state import reverse_order, round_of, skip_turns
from balance.kit.state.turns import play_again
from balance.kit.tabletop.storage import Storage

TURN_START = Moment("turn_start", N_("As a turn that is not skipped begins"), "回合開始")
TURN_END = Moment("turn_end", N_("As a turn that is not skipped ends"), "回合結束")
GAME_START = Moment("game_start", N_("Once for the table, after the deal"), "遊戲開始", of_table=True)
ROUND_START = Moment("round_start", N_("Once for the table, before a round's first turn"), "每輪開始", of_table=True)
ROUND_END = Moment("round_end", N_("Once for the table, after a round's last turn"), "每輪結束", of_table=True)
INSTEAD_OF_TURN = Moment("instead_of_turn", N_("As his turn, if he chooses"), "代替回合")
_MOMENTS = (TURN_START, TURN_END, GAME_START, ROUND_START, ROUND_END, INSTEAD_OF_TURN)


@dataclass(frozen=True, eq=False)
class OfUsual(Fact):
    """`read(state, seat, usual)`, of the value that is being set."""


def seats_where(holds: OfSeat[bool]) -> OfState[int]:
    @kernel
    def seats(state: RuledState) -> int:
        found = 0
        for seat in range(state.players):
            found |= only(seat) if holds(state, seat) else 0
        return found

    return getattr(holds, "seats", seats)


@cache
def all_points(game: Game) -> list[Point]:
    """In the order of `Code.entries`."""
    hooks = game.hooks
    return [*_MOMENTS, MAY_TARGET, *hooks.values, *hooks.moments, *([hooks.cards] if hooks.cards else [])]


def can_give_up_turns(game: Game) -> bool:
    """Only in a game of components is it known how long a turn takes."""
    return issubclass(game.state, Storage) and not game.simultaneous


@kernel
def round_now(state: RuledState) -> int:
    """Until the rules have seen it end, it is still the last round."""
    return max(1, state.house_rules.round) if state.house_code.has_rounds else round_of(state)


@kernel
def times_targeted(state: RuledState, seat: int) -> int:
    rules = state.house_rules
    return rules.targeted[seat] if rules.targeted_in == round_now(state) else 0


@cache
def common_facts(game: Game) -> list[Fact]:
    still_in, standing = seats_where(game.hooks.is_in), game.standing

    @subroutine
    def rivals_beyond(state: RuledState, seat: int, sign: int) -> int:
        found, own, rivals = 0, standing(state, seat), still_in(state) & ~(only(seat) | state.kit_seat_partners[seat])
        while rivals:
            found += sign * (standing(state, lowest(rivals)) - own) > 0
            rivals = rest(rivals)
        return found

    def fact(name: str, read: Callable[..., float], meaning: str, chinese: str, of_table: bool = False) -> Fact:
        is_by_rules = name.startswith("rivals_") and game.hooks.standing_reads_values
        return Fact(name, meaning, kernel(read), chinese, of_table=of_table, reads_values=is_by_rules)

    return [
        fact("seat", lambda state, seat: seat + 1, N_("His seat, from 1"), "座位"),
        fact(
            "team",
            lambda state, seat: state.kit_seat_team[seat],
            N_("His team, from 1. With no teams, his seat."),
            "隊伍",
        ),
        fact("players", lambda state, seat: state.players, N_("How many began the game"), "人數", of_table=True),
        fact(
            "minutes",
            lambda state, seat: state.clock * state.house_code.pace_scale / 60_000,
            N_("The minutes on the clock"),
            "分鐘",
            of_table=True,
        ),
        fact(
            "round",
            lambda state, seat: round_now(state),
            N_("From 1. It rises when play comes back to the first seat."),
            "輪數",
            of_table=True,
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
        fact("targeted", times_targeted, N_("How often he has been aimed at in this round"), "被指定次數"),
    ]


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
def halt(state: RuledState) -> None:
    """The rule under way goes no further."""
    state.house_rules.memory[HALTED], state.house_rules.has_acted = 1, True


@kernel
def _win(state: RuledState, seat: int, rival: int, amount: int) -> None:
    state.house_rules.winners |= only(seat)
    halt(state)


@kernel
def _end_game(state: RuledState, seat: int, rival: int, when: int) -> None:
    if when == AFTER_ROUND:
        state.house_rules.is_last_round = True
    else:
        state.house_rules.has_ended = True
        halt(state)


@kernel
def _cancel(state: RuledState, seat: int, rival: int, amount: int) -> None:
    state.house_rules.is_cancelled = True


@kernel
def _give_up_turn(state: RuledState, seat: int, rival: int, amount: int) -> None:
    state.house_rules.is_given_up = True
    halt(state)


AFTER_ROUND = 2  # the amount of `end_game` that is not just yes
PLAY_AGAIN = Effect("play_again", N_("He has one more turn after this one."), _play_again, "再玩一次", is_switch=True)
REVERSE = Effect("reverse", N_("The order of play is reversed."), _reverse, "反轉", is_switch=True, of_table=True)
ON_THE_ORDER_OF_PLAY = (Effect("skip", N_("He loses so many turns."), _skip, "暫停"), PLAY_AGAIN, REVERSE)
WIN = Effect("win", N_("He wins at once."), _win, "獲勝", is_switch=True)
END_GAME = Effect(
    "end_game",
    N_("The game ends, and the best standing wins. With after_round, the round is first played out."),
    _end_game,
    "結束遊戲",
    is_switch=True,
    of_table=True,
)
CANCEL = Effect(
    "cancel", N_("What caused this moment has no effect."), _cancel, "抵銷 取消", is_switch=True, of_table=True
)
END_TURN = Effect("end_turn", N_("The turn ends at once."), _give_up_turn, "結束回合", is_switch=True, of_table=True)
COMMON_EFFECTS = (*ON_THE_ORDER_OF_PLAY, WIN, END_GAME, CANCEL, END_TURN)
