"""Games to start your own from, each a file with its table beside it, and what a first config asks of each."""

from typing import NamedTuple


class Example(NamedTuple):
    players: int
    vary: str  # for a sweep, as YAML
    metric: str
    seats: str = ""  # if all playing alike would show nothing
    rule: str = ""  # an option to change, where the sample house rule's extra turn makes no sense


EXAMPLES = {
    "pig": Example(2, "seat_1.at: [10, 15, 20, 25, 30]", "win_share_seat_1"),
    "crazy_eights": Example(4, "count.8 of spades: [0, 1, 4, 8]", "turns_played_mean"),
    "kuhn_poker": Example(2, "count.jack: [1, 2, 3, 4]", "payoff_seat_1", rule="bet: 2"),
    "first_orchard": Example(2, "raven_steps: [4, 5, 6, 7, 8]", "table_win_share"),
    "goofspiel": Example(2, "seat_1.above: [-2, -1, 0, 1, 2]", "payoff_seat_1", "[match, random]", "count.ace: 0"),
    "cant_stop": Example(2, "seat_1.at: [16, 22, 28, 34, 40]", "win_share_seat_1"),
    "picnic": Example(4, "points.cake: [2, 4, 6, 8, 10]", "comeback_share", rule="rounds: 2"),
}
