"""Games to start your own from, each a file with its tables beside it, and what a first config asks of each."""

from typing import NamedTuple


class Example(NamedTuple):
    players: int
    vary: str  # for a sweep, as YAML
    metric: str
    seats: str = ""  # if all playing alike would show nothing
    rule: str = ""  # an option to change, where the sample house rule's extra turn makes no sense
    chinese: str = ""  # the name of what is varied, in the Chinese file
    has_guesses: bool = False


EXAMPLES = {
    "pig": Example(2, "seat_1.at: [10, 15, 20, 25, 30]", "win_share_seat_1"),
    "crazy_eights": Example(4, "count.8 of spades: [0, 1, 4, 8]", "turns_played_mean"),
    "kuhn_poker": Example(2, "count.jack: [1, 2, 3, 4]", "payoff_seat_1", rule="bet: 2"),
    "first_orchard": Example(2, "raven_steps: [4, 5, 6, 7, 8]", "table_win_share"),
    "goofspiel": Example(2, "seat_1.above: [-2, -1, 0, 1, 2]", "payoff_seat_1", "[match, random]", "count.ace: 0"),
    "cant_stop": Example(2, "seat_1.at: [16, 22, 28, 34, 40]", "win_share_seat_1"),
    "picnic": Example(4, "points.cake: [2, 4, 6, 8, 10]", "comeback_share", rule="rounds: 2"),
}

# Each of these is a YAML file, and zh_Hant/ has it in Chinese.
WITHOUT_PYTHON = {
    "snakes": Example(4, "start.square: [0, 20, 40, 60]", "minutes_median", chinese="起始.格子"),
    "monopoly_walk": Example(4, "rounds: [25, 50, 100]", "minutes_median", chinese="總輪數"),
    "number_uno": Example(4, "hand_size: [3, 5, 7, 9]", "minutes_median", chinese="起手張數"),
    "left_center_right": Example(4, "start.chips: [2, 3, 4, 5]", "minutes_median", chinese="起始.籌碼"),
    "quiz_race": Example(4, "length: [15, 20, 25, 30]", "minutes_median", chinese="終點格", has_guesses=True),
    "orchard": Example(2, "path: [4, 5, 6, 7, 8]", "table_win_share", chinese="小路"),
}
EVERY_EXAMPLE = WITHOUT_PYTHON | EXAMPLES
