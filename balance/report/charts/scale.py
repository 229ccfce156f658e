"""An axis of numbers. A chart fixes what it cares about, and the rest is fitted to its values."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

Ticks = Sequence[tuple[float, str]]
_MOST_STEPS, _MARGIN = 5, 0.04


@dataclass(frozen=True)
class Scale:
    low: float = math.nan
    high: float = math.nan
    ticks: Ticks = ()
    is_share: bool = False
    is_whole: bool = False
    is_log: bool = False  # which needs both ends

    def fitted(self, values: Iterable[float]) -> "Scale":
        known = [value for value in (*values, self.low, self.high) if math.isfinite(value)] or [0]
        margin = _MARGIN * (max(known) - min(known) or abs(known[0]) or 1)
        low = min(known) - margin if math.isnan(self.low) else self.low
        high = max(known) + margin if math.isnan(self.high) else self.high
        ended = replace(self, low=low, high=high if high > low else low + 1)
        return replace(ended, ticks=self.ticks or [(tick, self._text(tick)) for tick in ended._round_numbers()])

    def place(self, value: float) -> float:
        """From 0 at the low end to 1 at the high one."""
        if self.is_log:
            return math.log(max(value, self.low / 2) / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    @property
    def placed_ticks(self) -> Ticks:
        return [(self.place(value), text) for value, text in self.ticks]

    def _round_numbers(self) -> list[float]:
        if self.is_log:
            ratio = self.high / self.low
            steps = (1, 3) if ratio > 40 else (1, 2, 5) if ratio > 6 else (1, 1.5, 2, 3, 5, 7)
            every = (step * 10.0**power for power in range(-1, 8) for step in steps)
            return [number for number in every if self.low <= number <= self.high]
        least = max((self.high - self.low) / (_MOST_STEPS + 0.5), self.is_whole)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= least)
        return [at * step for at in range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)]

    def _text(self, value: float) -> str:
        return (f"{100 * value:,.8g}%" if self.is_share else f"{value:,.10g}").replace("-", "−")


FITTED, SHARES = Scale(), Scale(-0.02, 1.02, is_share=True)
