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


def packed(all_played: Iterable[Played]) -> str:
    """JSON, deflated and in base 64, which a browser reads by itself. What is not known is null."""

    def numbers(estimate: Estimated) -> list[float | None]:
        ends = (float(f"{end:.8g}") for end in (estimate.low, estimate.high))
        return [number if math.isfinite(number) else None for number in (estimate.value, *ends)]

    plain = [
        played._asdict() | {"estimates": {name: numbers(found) for name, found in played.estimates.items()}}
        for played in all_played
    ]
    return base64.b64encode(zlib.compress(json.dumps(plain, separators=(",", ":")).encode())).decode()
