"""A scenario: one set of rules at one table of players. It is all that a worker needs to play."""

import hashlib
import json
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from balance.kit.game import SEARCH, Game, Settings
from balance.simulation.blame import blaming
from balance.simulation.registry import game_from, reference_to, source_of, surroundings_of

TALLY_VERSION = 2  # raise it when the loops, the random streams or the arrays of a tally change

PLAY, TRACE, REMATCH, ROWS = "play", "watch", "rematch", "rows"


class Seat(NamedTuple):
    policy: str
    mistake_rate: float = 0
    budget: int = 0

    def __str__(self) -> str:
        given = [f"{name}={value}" for name, value in self._asdict().items() if name != "policy" and value]
        return f"{self.policy}({' '.join(given)})" if given else self.policy


@dataclass(frozen=True)
class Scenario:
    game: Game
    settings: Settings
    seats: tuple[Seat, ...]
    horizon: float
    seed: int
    mode: str = PLAY

    @cached_property
    def _content(self) -> dict[str, Any]:
        """Never its name, so that renaming a variant changes nothing."""
        return {
            "game": reference_to(self.game),
            "versions": [self.game.rules_version, TALLY_VERSION],
            "settings": self.settings,
            "seats": self.seats,
            "horizon": self.horizon,
            "seed": self.seed,
            "mode": self.mode,
        }

    @cached_property
    def payload(self) -> bytes:
        return json.dumps(self._content | {"surroundings": surroundings_of(self.game)}, sort_keys=True).encode()

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self._content, sort_keys=True).encode()).hexdigest()[:24]

    @classmethod
    def from_payload(cls, payload: bytes) -> "Scenario":
        content = json.loads(payload)
        seats = tuple(Seat(*seat) for seat in content["seats"])
        game = game_from(content["game"], content["surroundings"])
        return cls(game, content["settings"], seats, content["horizon"], content["seed"], content["mode"])

    def blaming(self, state: Any = None) -> AbstractContextManager[None]:
        return blaming(source_of(self.game), state, self.payload)

    @property
    def searches(self) -> bool:
        return any(seat.policy == SEARCH for seat in self.seats)

    @property
    def pace_scale(self) -> float:
        return float(self.settings["pace_scale"])

    @property
    def time_limit(self) -> float | None:
        return self.settings.get("time_limit")
