"""Pig. Roll as often as you dare, then bank the points. A 1 loses those not banked. First to the target wins."""

from balance.kit.tabletop import *

ROLL, BANK = MOVES = Moves(roll="rolls the die", bank="banks")

# House rules know the components by themselves. These add a number that they can change, and a moment.
BANKED = Value("banked", "The points that a player gets when he banks", "存入分數")
BUST = Moment("bust", "When a player rolls a 1", "爆掉")


class Table(Tabletop):
    die, score, at_stake = Die(), Track(), Counter()
    target: int  # an option fills the field of its name


def moves(t: Table) -> list[int]:
    return [ROLL, BANK] if t.at_stake else [ROLL]


def apply(t: Table, move: int) -> None:
    if move == BANK:
        t.score[t.seat] += BANKED.of(t, t.seat, t.at_stake)
    elif t.die.roll() == 1:
        BUST.happens(t, t.seat)
    else:
        t.at_stake += t.die[0]
        return  # the same player moves again
    t.at_stake = 0
    end_game(t) if max(t.score) >= t.target else next_turn(t)


def hold(t: Table, at: int = 20) -> int:
    is_enough = t.at_stake >= at or t.score[t.seat] + t.at_stake >= t.target
    return BANK if t.at_stake and is_enough else ROLL


RULEBOOK = Rulebook(
    equipment="A die, and paper for the scores.",
    set_up="Everyone starts with no points. Choose who starts.",
    turn=[
        "Roll the die. A 2 to 6 adds to your points at stake; then roll again, or bank them and end your turn.",
        "A 1 loses the points at stake, and ends your turn.",
    ],
    end="The first to bank {target} points wins.",
)

GAME = Game(
    name="pig",
    state=Table,
    moves=moves,
    apply=apply,
    rulebook=RULEBOOK,
    move_kinds=MOVES,
    standing=lambda t, seat: t.score[seat],
    policies=[Policy("hold", hold, "Banks once enough points are at stake, or when that wins.")],
    options=[Option("target", Whole(10, 1000), 100, "The score that ends the game.")],
    presets={"standard": {}, "short": {"target": 50}},
    hooks=Hooks(values=[BANKED], moments=[BUST]),
    chinese={"score": "分數"},
)
