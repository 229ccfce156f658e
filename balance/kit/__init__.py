"""All that a game of your own imports. docs/reference/kit.md explains each name."""

from balance.errors import InputError
from balance.kit.board import Square
from balance.kit.chance import happens, pick, roll, roll_die, shuffled
from balance.kit.game import Component, Event, Game, Name, Policy
from balance.kit.metrics import Gauge, Histogram, Metric
from balance.kit.options import ASSUMED, PROPOSED, READING, STATED, Between, OneOf, Option
from balance.kit.records import Fixed, Ints, Kept, Scratch
from balance.kit.rulebook import Line, Rulebook
from balance.kit.scene import Grid, Link, Panel, Spot, Tile, Token
from balance.kit.state import (
    MAX_PLAYERS,
    State,
    emit,
    end_game,
    end_turn,
    next_player,
    next_round,
    next_turn,
    note_player_out,
    pass_time,
    reverse_order,
    round_of,
    set_order,
    skip_turns,
)
from balance.kit.values import Choice, ListOf, Number, Switch, Whole

__all__ = [
    "ASSUMED",
    "MAX_PLAYERS",
    "PROPOSED",
    "READING",
    "STATED",
    "Between",
    "Choice",
    "Component",
    "Event",
    "Fixed",
    "Game",
    "Gauge",
    "Grid",
    "Histogram",
    "InputError",
    "Ints",
    "Kept",
    "Line",
    "Link",
    "ListOf",
    "Metric",
    "Name",
    "Number",
    "OneOf",
    "Option",
    "Panel",
    "Policy",
    "Rulebook",
    "Scratch",
    "Spot",
    "Square",
    "State",
    "Switch",
    "Tile",
    "Token",
    "Whole",
    "emit",
    "end_game",
    "end_turn",
    "happens",
    "next_player",
    "next_round",
    "next_turn",
    "note_player_out",
    "pass_time",
    "pick",
    "reverse_order",
    "roll",
    "roll_die",
    "round_of",
    "set_order",
    "shuffled",
    "skip_turns",
]
