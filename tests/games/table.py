"""What the tests of every game share: scenarios, plain states, rows of results, and a check on frequencies."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from balance.house_rules.book import RuleBook
from balance.house_rules.reading import read_rules
from balance.kit.sheets import Sheet
from balance.kit.state import PLAYING
from balance.loading.registry import find_game
from balance.play import loops
from balance.play.layout import new_states
from balance.play.scenario import Scenario, Seat
from balance.play.simulator import Simulator
from balance.rulebook.house_rules import in_words

A, B, C, D = range(4)  # seats, in order of play
SEAT_NAMES = "ABCDEFGHIJKL"


def scenario_of(name, preset=None, players=4, policy="random", horizon=180, house_rules=None, **changes):
    """Options are validated as a user's are. `pace={"play": 1}` sets `pace.play`. Every house rule is on."""
    game = find_game(name)
    options = game.preset(preset or game.box_preset)
    for key, given in changes.items():
        parts = {f"{key}.{part}": value for part, value in given.items()} if isinstance(given, dict) else {key: given}
        for option, value in parts.items():
            options[option] = value if isinstance(value, Sheet) else game.all_options[option].value.read(value)
    seats = (Seat(policy),) * players if isinstance(policy, str) else tuple(policy)
    book = RuleBook(read_rules(game, house_rules or {}, (), set()))
    options = {**options, **{option.name: option.default for option in book.options()}}
    options |= {rule.name: True for rule in book.rules}
    teams = options.pop("teams")
    settings = game.resolve(book.for_the_game(options), len(seats))
    program = book.program(game, options)
    words = [(rule.name, in_words(game, rule, options).stored()) for rule in book.on(options)]
    return Scenario(game, settings, seats, horizon, 1, teams=teams or (), program=program, rule_words=words)


def sheet(columns, *rows):
    """A file written as lines of comma-separated cells. The first row is line 2."""
    return Sheet.of("mine.csv", [dict(zip(columns.split(","), row.split(","), strict=True)) for row in rows])


def rows_of(scenario, games, first=0, seed=1, compiled=False):
    """One column for each game, from the batch loop."""
    return np.array(list(Simulator(replace(scenario, seed=seed), compiled).play(first, games).values()))


def contents(value):
    """A plain state as nested dicts and lists that can be compared."""
    if isinstance(value, list):
        return [contents(item) for item in value]
    if isinstance(value, int) or not hasattr(value, "__dict__"):  # an enum's member has one too
        return value
    return {name: contents(item) for name, item in vars(value).items()}


class AnyTable:
    """A game in plain Python, just dealt."""

    def __init__(self, scenario, index=0):
        self.scenario, self.game, self.settings = scenario, scenario.played, scenario.settings
        self.state = new_states(scenario, compiled=False, traced=True)[0]
        self.seats = range(len(scenario.seats))
        self.deal(index)

    def deal(self, index):
        loops.begin(self.state, 1, index)
        self.game.set_up(self.state)
        return self

    def apply(self, move):
        self.state.logged = 0
        self.game.apply(self.state, move)

    def choose(self, policy=None):
        """What a policy would do now; by default, that of the seat to move."""
        return self.game.scripted[policy or self.scenario.seats[self.to_move].policy].choose(self.state)

    def play_on(self, most_moves=10_000):
        made = []
        while self.playing and len(made) < most_moves:
            made.append(self.choose())
            self.apply(made[-1])
        return made

    def words(self, move):
        return move

    def choices(self, policy, times=1200):
        """How often the policy makes each move in this position."""
        made = Counter(self.choose(policy) for _ in range(times))
        return Counter({self.words(move): count for move, count in made.items()})

    def picks(self, policy):
        """The moves that the policy ever makes in this position, where they are few."""
        return set(self.choices(policy, 150))

    def measured(self, name):
        return self.game.measure(self.state)[self.game.measures.index(name)]

    @property
    def playing(self):
        return self.state.ending == PLAYING

    @property
    def to_move(self):
        return self.game.to_move(self.state)

    @property
    def winners(self):
        return {seat for seat in self.seats if self.game.winners(self.state) >> seat & 1}

    @property
    def still_in(self):
        return {seat for seat in self.seats if self.state.still_in >> seat & 1}

    @property
    def seconds(self):
        return self.state.clock / 1000


def fits(seen, weights):
    """Exactly these outcomes occur, each within four standard errors of its share. A set means equal shares.

    The random streams are seeded, so a test that passes once passes always.
    """
    weights = weights if isinstance(weights, dict) else dict.fromkeys(weights, 1)
    shares = {outcome: weight / sum(weights.values()) for outcome, weight in weights.items()}
    times = sum(seen.values())
    return set(seen) == set(shares) and all(
        abs(seen[outcome] - times * share) <= 4 * math.sqrt(times * share * (1 - share))
        for outcome, share in shares.items()
    )
