"""What a page needs of one rule set's games to show them at any pace. A thousand of these must fit in it."""

import base64
import json
import math
import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from balance.results.rows import Estimated


class Played(NamedTuple):
    ended: list[int]  # how many games ended by play in each MINUTE_STEP, from 0 minutes
    time_limit: int
    unfinished: int
    feels_the_pace: bool  # the clock changes the play itself
    estimates: Mapping[str, Estimated]
    stopped: "Stopped | None" = None  # if these are only the first of its games


class Stopped(NamedTuple):
    """All the games, followed only so far. They have the estimates that this settles."""

    horizon: float
    played: Played


def packed(all_played: Iterable[Played]) -> str:
    """JSON, deflated and in base 64, which a browser reads by itself. What is not known is null."""
    text = json.dumps(list(map(as_plain, all_played)), separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def as_plain(played: Played) -> dict[str, object]:
    return played._asdict() | {
        "estimates": {name: _numbers(found) for name, found in played.estimates.items()},
        "stopped": played.stopped and {"horizon": played.stopped.horizon, "played": as_plain(played.stopped.played)},
    }


def _numbers(estimate: Estimated) -> list[float | None]:
    ends = (float(f"{end:.8g}") for end in (estimate.low, estimate.high))
    return [number if math.isfinite(number) else None for number in (estimate.value, *ends)]
