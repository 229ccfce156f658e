"""The keys of a game's file, each with its meaning, for editors and for the manual."""

from typing import NamedTuple

from balance.chinese import SPELLINGS
from balance.i18n import N_
from balance.kit.sheets import Names


class KeyGroup(NamedTuple):
    names: Names
    meanings: dict[str, str]


def _group(group: str, /, **meanings: str) -> KeyGroup:
    return KeyGroup(Names(SPELLINGS[group]), {key: meanings[key] for key in SPELLINGS[group]})


A_NUMBER, A_GUESS = N_("A number of the game."), N_("A guess of the game's file.")  # the meanings of those under `with`
_EACH = N_("With true, each player has his own.")
GAME = _group(
    "game_keys",
    name=N_("The game's title. By default, the name of its file."),
    text=N_("A few words about the game."),
    players=N_("The fewest and the most, as in 2-4. By default, 2-6."),
    cooperative=N_("With true, all win or lose together."),
    cards=N_("A table of cards. It gives the game a deck, a hand for each player, and a discard pile."),
    piles=N_("More piles, each with its name, and its table or its keys."),
    dice=N_("Each kind of die, with its name, and its faces or its keys."),
    counters=N_("What each player keeps count of. Each has its start, its keys, or a list of the words it may hold."),
    table_counters=N_("Counters that belong to the whole table."),
    square_counters=N_("Counters of which each square has one."),
    board=N_("The squares. Each player has one piece on them."),
    actions=N_("Steps with a name, which is then an effect."),
    set_up=N_("The steps that are done once, before the first turn."),
    turn=N_("The steps of a turn."),
    end=N_("The ways to win, to lose or to end the game. They are tried for every player after each turn."),
    score=N_("A formula that says who is ahead. In a race it is the square, unless you give one."),
    seconds=N_("How long a turn takes. By default, 10."),
    time_limit=N_("The game ends after this many minutes, and the best score wins."),
    rules=N_("Rules that are written as house rules are, and are on unless a variant turns them off."),
    policies=N_("Ways to play. Each gives a formula for each kind of choice, and the highest is chosen."),
    measures=N_("Formulas that are read as the game ends. Each becomes a metric."),
    **{"with": N_("Numbers that a variant can change, guesses, and formulas with a name.")},
)
PILE = _group(
    "pile_keys",
    cards=N_("The table of the cards that it begins with, shuffled."),
    each=_EACH,
    seen_by=N_(
        "everyone, nobody, owner, team or others. By default, nobody if it begins with cards, and else everyone."
    ),
    refill=N_("The pile that is shuffled into it when it is empty, or false. By default, a deck's own discards."),
)
DICE = _group(
    "dice_keys",
    count=N_("How many dice. By default, 1."),
    faces=N_("Their number, or a list of numbers or of words. By default, 6."),
    each=_EACH,
    seen_by=N_("everyone, nobody, owner, team or others. By default, everyone."),
)
COUNTER = _group(
    "counter_keys",
    start=N_("What this holds as the game begins."),
    min=N_("It never goes below this."),
    max=N_("It never goes above this."),
)
GUESS = _group(
    "guess_keys",
    value=N_("The number that is played."),
    to=N_("The most that it may really be."),
    **{"from": N_("The least that it may really be.")},
)
BOARD = _group(
    "board_keys",
    first=N_("The number of the first square: 0, or 1. By default, 0."),
    last=N_("The number of the last square. By default, the last in the table."),
    table=N_("The table of the squares, with a row for each that is special."),
    start=N_("The square on which the pieces begin. By default, the first."),
    past_the_end=N_("stop on the last square, which is the default; stay where he is; bounce back; or go round."),
    each_lap=N_("The steps that are done when a piece reaches or passes the first square, going round."),
    each_landing=N_("The steps that are done wherever a piece lands, after the square has acted."),
)
