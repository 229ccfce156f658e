"""Turns of a minute each: forty for two players, and two more for each other player. It may have a time limit."""

from balance.kit.game import Game
from balance.kit.options import Option
from balance.kit.state import State, end_turn, pass_time
from balance.kit.values import Whole


class Plod(State):
    length: int


def apply(state, move):
    pass_time(state, 60)
    state.seat = (state.seat + 1) % state.players
    end_turn(state, state.turns + 1 >= state.length + 2 * (state.players - 2))


GAME = Game(
    name="plod",
    state=Plod,
    players=range(2, 7),
    set_up=lambda state: None,
    moves=lambda state: [0],
    apply=apply,
    outcome=lambda state: [0],
    options=[Option("length", Whole(1, 99), 40, "length"), Option("time_limit", Whole(0, 99), 0, "time limit")],
)
