"""A game whose answers are known exactly. It lasts 40 minutes, and each option takes off a known number."""

from balance.errors import InputError
from balance.kit.chance import roll
from balance.kit.game import Game
from balance.kit.options import ASSUMED, Between, Option
from balance.kit.state import State, end_turn, pass_time
from balance.kit.values import Number, Switch, Whole


class Toy(State):
    additive: bool
    twin_a: bool
    twin_b: bool
    cut: int
    noise: int
    delay: float


def apply(state, move):
    minutes = 40 - 6 * state.additive - 10 * (state.twin_a or state.twin_b) - state.cut + state.delay
    pass_time(state, 60 * (minutes + roll(state, state.noise + 1)))
    state.seat = roll(state, state.players)
    end_turn(state, True)


def resolve(options, players):
    if options["additive"] and options["cut"] == 13:
        raise InputError("Thirteen is unlucky.", "cut")


GAME = Game(
    name="toy",
    state=Toy,
    set_up=lambda state: None,
    moves=lambda state: [0],
    apply=apply,
    outcome=lambda state: [state.seat],
    resolve=resolve,
    options=[
        *(Option(name, Switch(), False, name) for name in ("additive", "twin_a", "twin_b", "nothing")),
        Option("cut", Whole(0, 20), 0, "cut"),
        Option("noise", Whole(0, 20), 0, "noise"),
        Option("delay", Number(-10, 10), 0, "delay", status=ASSUMED, plausible=Between(-1, 1)),
    ],
)
