"""Pig, with no script and no features. A rival who holds at 20 is an option of the rules, so nothing learns from him."""

from typing import Annotated

from balance.kit import Fixed, Game, Ints, Option, State, Whole, end_turn, pass_time, roll

ROLL, HOLD = range(2)


class Pig(State):
    holder: Fixed[int]
    score: Annotated[Ints, 2]
    pot: int


def moves(pig):
    if pig.seat + 1 == pig.holder:
        return [HOLD] if pig.pot >= 20 or pig.score[pig.seat] + pig.pot >= 100 else [ROLL]
    return [ROLL, HOLD] if pig.pot else [ROLL]


def apply(pig, move):
    pass_time(pig, 3)
    if move == HOLD:
        pig.score[pig.seat] += pig.pot
    else:
        face = 1 + roll(pig, 6)
        if face > 1:
            pig.pot += face
            return
    pig.pot = 0
    end_turn(pig, game_over=pig.score[pig.seat] >= 100)
    pig.seat = 1 - pig.seat


GAME = Game(
    name="bare_pig",
    players=range(2, 3),
    state=Pig,
    set_up=lambda pig: None,
    moves=moves,
    apply=apply,
    standing=lambda pig, seat: pig.score[seat],
    options=[Option("holder", Whole(0, 2), 0, "The seat that must hold at 20, if any.")],
    compiled=True,
)
