"""All that a game of your own imports. docs/writing-a-game.md explains each name."""

from balance.errors import InputError
from balance.games.declare.game import Event, Game, Name, Policy
from balance.games.declare.metrics import Histogram, Metric
from balance.games.declare.options import ASSUMED, PROPOSED, READING, STATED, Between, OneOf, Option
from balance.games.declare.values import Choice, ListOf, Number, Switch, Whole
from balance.games.toolkit.chance import happens, pick, roll, roll_die, shuffled
from balance.games.toolkit.records import Fixed, Ints, Kept, Scratch
from balance.games.toolkit.state import MAX_PLAYERS, State, emit, end_turn, note_player_out, pass_time

__all__ = [
    "ASSUMED",
    "MAX_PLAYERS",
    "PROPOSED",
    "READING",
    "STATED",
    "Between",
    "Choice",
    "Event",
    "Fixed",
    "Game",
    "Histogram",
    "InputError",
    "Ints",
    "Kept",
    "ListOf",
    "Metric",
    "Name",
    "Number",
    "OneOf",
    "Option",
    "Policy",
    "Scratch",
    "State",
    "Switch",
    "Whole",
    "emit",
    "end_turn",
    "happens",
    "note_player_out",
    "pass_time",
    "pick",
    "roll",
    "roll_die",
    "shuffled",
]
