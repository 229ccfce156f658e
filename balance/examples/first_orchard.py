"""First Orchard. The die shows a tree to pick from, the basket (any tree) or the raven, who takes a step.

All win if the trees are bare before the raven arrives.
"""

from balance.kit.tabletop import *

TREES = (1, 2, 3, 4)  # the die's first four faces
BASKET, RAVEN = 5, 6
ROLL, PICK = MOVES = Moves(roll="rolls the die", pick="picks from tree {tree}")
HARVEST, EATEN = ENDINGS = Endings(harvest="All the fruit is picked", raven="The raven reaches the orchard")


class Table(Tabletop):
    die, fruit, raven = Die(), Counters(len(TREES)), Counter()
    has_basket = False
    fruit_per_tree: int  # an option fills the field of its name
    raven_steps: int


def set_up(t: Table) -> None:
    t.fruit.fill(t.fruit_per_tree)


def moves(t: Table) -> list[int]:
    return [PICK(tree) for tree in TREES if t.fruit[tree - 1]] if t.has_basket else [ROLL]


def apply(t: Table, move: int) -> None:
    face = t.die.roll() if move == ROLL else unpack(move)[1]
    t.has_basket = face == BASKET
    if face == BASKET:
        return  # the same player chooses a tree
    if face == RAVEN:
        t.raven += 1
    elif t.fruit[face - 1]:
        t.fruit[face - 1] -= 1
    if t.raven == t.raven_steps:
        end_game(t, EATEN)
    elif sum(t.fruit) == 0:
        end_game(t, HARVEST)
    else:
        next_turn(t)


def fullest(t: Table) -> int:
    return PICK(max(TREES, key=lambda tree: t.fruit[tree - 1])) if t.has_basket else ROLL


def emptiest(t: Table) -> int:
    with_fruit = [tree for tree in TREES if t.fruit[tree - 1]]
    return PICK(min(with_fruit, key=lambda tree: t.fruit[tree - 1])) if t.has_basket else ROLL


RULEBOOK = Rulebook(
    equipment="Four trees with fruit, a raven and its path, and a die.",
    set_up="Put {fruit_per_tree} fruit on each tree. The raven's steps to the orchard: {raven_steps}.",
    turn="Roll. On 1 to 4, pick a fruit from that tree, if it has one; on 5, from any tree. On 6 the raven steps.",
    end="All win when the trees are bare. All lose if the raven arrives first.",
)

GAME = Game(
    name="first_orchard",
    players=range(1, 5),
    state=Table,
    set_up=set_up,
    moves=moves,
    apply=apply,
    rulebook=RULEBOOK,
    move_kinds=MOVES,
    endings=ENDINGS,
    table_wins=lambda t: ended_by(t) == HARVEST,
    policies=[
        Policy("emptiest", emptiest, "With the basket, picks from the tree with the least fruit."),
        Policy("fullest", fullest, "With the basket, picks from the tree with the most fruit."),
    ],
    options=[
        Option("fruit_per_tree", Whole(1, 20), 4, "The fruit on each tree at the start."),
        Option("raven_steps", Whole(1, 30), 6, "The steps that the raven needs to reach the orchard."),
    ],
    headline=["table_win_share", "minutes_median", "turns_median"],
)
