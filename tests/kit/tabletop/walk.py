"""A walk round Monopoly's board, as in Project Euler's problem 84. Each roll is a turn."""

# ruff: noqa: F403, F405
from balance.kit.tabletop import *

JAIL, ROLLS = 10, 2000
SENT_BY = (0, 10, 11, 24, 39, 5)  # the first chance cards. The chest has the first two.


class Table(Tabletop):
    square, dice, doubles = Board(40, "walk.csv", first=0, loop=True), Dice(2), Track()
    cards = SquareColumn("chest", "chance")


def next_named(t, square, name):
    while t.square.name(square) != name:
        square = t.square.links(square)[0]
    return square


def after_chance(t, square):
    card = roll(t, 16)
    if card < 6:
        return SENT_BY[card]
    if card < 9:
        return next_named(t, square, "Railway" if card < 8 else "Utility")
    return square - 3 if card == 9 else square


def apply(t, move):
    square = t.square.move(t.seat, t.dice.roll())
    t.doubles[t.seat] = t.doubles[t.seat] + 1 if t.dice[0] == t.dice[1] else 0
    if t.doubles[t.seat] == 3:
        square, t.doubles[t.seat] = JAIL, 0
    if t.cards[square] == "chance":
        square = after_chance(t, square)
    if t.cards[square] == "chest":
        card = roll(t, 16)
        square = SENT_BY[card] if card < 2 else square
    t.square[t.seat] = square
    end_game(t) if t.turns + 1 == ROLLS else next_turn(t)


GAME = Game(name="walk", state=Table, moves=lambda t: [0], apply=apply, players=range(1, 5))
