"""A scenario: one set of rules at one table of players. It is all that a worker needs to play."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import NamedTuple

from balance.errors import GameError, HouseRuleError, quoted
from balance.house_rules.running.instructions import Program
from balance.house_rules.running.layout import MOST_ANSWERS, MOST_LAPS, MOST_RULES, Fault
from balance.i18n import N_, Text, _, retold
from balance.kit.game import LEARNED, SEARCH, Game, Settings
from balance.kit.house import CARD_NAMES
from balance.kit.state import State
from balance.loading.blame import blaming
from balance.loading.functions import ruled
from balance.loading.registry import game_from, reference_to, source_of, surroundings_of
from balance.loading.restriction import Restriction, restricted
from balance.players.learning.build import learning
from balance.players.learning.network import Learning
from balance.yaml_games.build import BUILD

TALLY_VERSION = 4  # raise it when the loops, the random streams or the arrays of a tally change
SEARCH_VERSION = 4  # raise it when `search` would choose otherwise

PLAY, TRACE, REMATCH, ROWS, LEND = "play", "watch", "rematch", "rows", "lend"
LESSONS, CONTEST, RESTRICT = "lessons", "contest", "restrict"
REMATCH_BY_SOURCE, STANDINGS = "rematch by source", "standings"
FAULTS = {
    Fault.ZERO: N_("{rule} divided by zero."),
    Fault.CHOOSE: N_("{rule} gave CHOOSE a number that it has no value for."),
    Fault.DIE: N_("{rule} rolled a DIE with no faces."),
    Fault.ENDLESS: N_("{rule} went on without end: it repeated {laps} times in one turn, or kept setting itself off."),
    Fault.TOO_MANY: N_("{rule} offered more than the limit of {answers} choices at once."),
}
_UNTAUGHT = Learning()


class Seat(NamedTuple):
    policy: str
    mistake_rate: float = 0
    budget: int = 0
    parameters: tuple[tuple[str, float], ...] = ()

    def __str__(self) -> str:
        common = [(name, value) for name in ("mistake_rate", "budget") if (value := getattr(self, name))]
        given = [f"{name}={str(value).lower()}" for name, value in (*self.parameters, *common)]
        return f"{self.policy}({' '.join(given)})" if given else self.policy


class InClass(NamedTuple):
    """What ties a scenario to the other tables of a class. No worker needs it."""

    minutes: int  # left for play
    at_size: Callable[[int], "Scenario"]  # the same rules and policy


@dataclass(frozen=True)
class Scenario:
    game: Game
    settings: Settings  # the game's resolved options
    seats: tuple[Seat, ...]
    horizon: float
    seed: int
    mode: str = PLAY
    in_class: InClass | None = field(default=None, compare=False)

    _: KW_ONLY
    teams: Sequence[Sequence[int]] = ()  # the seats of each, from 1
    program: Program | None = None
    rule_words: Sequence[tuple[str, Mapping[str, object]]] = ()  # of the house rules that are on
    restriction: Restriction | None = None
    counted_seat: int = 0  # from 1, if only his moves are counted in traced games
    learning: Learning = _UNTAUGHT

    def __hash__(self) -> int:
        return hash(self.payload)

    @cached_property
    def _content(self) -> dict[str, object]:
        """Never its name, so that renaming a variant changes nothing."""
        added = {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.kw_only and getattr(self, each.name) != each.default and each.name != "rule_words"
        }
        return (
            added
            | ({"program": self.program.played} if self.program else {})
            | {
                "game": reference_to(self.game),
                "versions": [self.game.rules_version, TALLY_VERSION, *([SEARCH_VERSION] if self.searches else [])],
                "settings": {name: value for name, value in self.settings.items() if name != CARD_NAMES},
                "seats": self.seats,
                "horizon": self.horizon,
                "seed": self.seed,
                "mode": self.mode,
            }
        )

    @cached_property
    def payload(self) -> bytes:
        named = {"settings": self.settings, "rule_words": self.rule_words, "surroundings": surroundings_of(self.game)}
        return json.dumps(self._content | named | {"program": self.program}, sort_keys=True).encode()

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self._content, sort_keys=True).encode()).hexdigest()[:24]

    @classmethod
    def from_payload(cls, payload: bytes) -> "Scenario":
        content = json.loads(payload)
        return cls(
            game_from(content["game"], content["surroundings"]),
            content["settings"],
            tuple(Seat(*seat)._replace(parameters=tuple(map(tuple, seat[3]))) for seat in content["seats"]),
            content["horizon"],
            content["seed"],
            content["mode"],
            teams=content.get("teams", ()),
            program=content["program"] and Program.from_json(content["program"]),
            rule_words=tuple(map(tuple, content["rule_words"])),
            restriction=Restriction(*content["restriction"]) if "restriction" in content else None,
            counted_seat=content.get("counted_seat", 0),
            learning=Learning(*content.get("learning", ())),
        )

    @property
    def played(self) -> Game:
        """The build of the game that plays it."""
        game = ruled(BUILD if self.game.outline else self.game) if self.program else self.game
        game = restricted(game) if self.restriction else game
        return learning(game) if self.learns else game

    def number_of(self, policy: str) -> int:
        """In the build, which may have room for more scripts than the game has. Those come after `random`."""
        place = list(self.game.all_policies).index(policy)
        return place and place + len(self.played.scripted) - len(self.game.scripted)

    @property
    def learns(self) -> bool:
        return LEARNED not in self.game.scripted and any(seat.policy == LEARNED for seat in self.seats)

    @property
    def house_rules(self) -> list[tuple[str, Text]]:
        """Those that are on, each with its words."""
        return [(name, retold(words)) for name, words in self.rule_words]

    @property
    def sides(self) -> list[list[int]]:
        """The seats, from 0, of each team; or each seat alone."""
        teams = self.teams or [[seat + 1] for seat in range(len(self.seats))]
        return [[seat - 1 for seat in team] for team in teams]

    def side_of(self, seat: int) -> list[int]:
        """Those whose win is his too."""
        if self.game.table_wins:
            return list(range(len(self.seats)))
        return next(side for side in self.sides if seat in side)

    @property
    def feels_the_pace(self) -> bool:
        """Whether the clock changes the play itself."""
        return bool(self.time_limit or self.reads_the_clock)

    @property
    def reads_the_clock(self) -> bool:
        """Whether a house rule does. Games at another pace are then other games, not these ones stretched."""
        return bool(self.program and self.program.reads_the_clock)

    @contextmanager
    def blaming(self, state: State | None = None) -> Iterator[None]:
        try:
            with blaming(source_of(self.game), state, self.payload):
                yield
        except HouseRuleError as error:
            reason, blamed = error.args
            if self.program and blamed >= MOST_RULES:
                rule, (key, file, line) = _("This step"), self.program.names[blamed - MOST_RULES].split("\n")
            else:
                rule, key, file, line = _("The house rule {rule}", rule=quoted(self.house_rules[blamed][0])), "", "", ""
            problem = _(FAULTS[reason], rule=rule, laps=f"{MOST_LAPS:,}", answers=MOST_ANSWERS)
            number = max(1, int(state.number)) if state is not None else 1
            raise GameError(problem, key or None, file or None, int(line or 0) or None, number, self.payload) from None

    @property
    def searches(self) -> bool:
        return any(seat.policy == SEARCH for seat in self.seats)

    @property
    def pace_scale(self) -> float:
        return float(self.settings["pace_scale"])

    @property
    def time_limit(self) -> float | None:
        return self.settings.get("time_limit")


def reseeded(scenario: Scenario, purpose: str) -> Scenario:
    """With a seed that follows from the config's, and shares no game with it."""
    return replace(scenario, seed=int(hashlib.sha256(f"{scenario.seed} {purpose}".encode()).hexdigest()[:15], 16))
