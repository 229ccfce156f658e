"""A house rule, as a user wrote it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from balance.errors import InputError
from balance.house_rules.formula import Formula
from balance.house_rules.vocabulary import SEVERAL
from balance.i18n import Text
from balance.kit.house import Effect, Moment, Offer, Value

Keys = tuple[str | int, ...]  # a place in the config


class MisWritten(InputError):
    """With its place among the keys, from which the config finds the line."""

    def __init__(self, problem: Text, keys: Keys) -> None:
        super().__init__(problem)
        self.keys = keys


class Placed(NamedTuple):
    formula: Formula
    keys: Keys


class Step(NamedTuple):
    """One effect of a rule, or one change to a counter."""

    effect: Effect | str
    amount: Placed
    who: str = "me"  # of a transfer, whom it is from
    until: Placed | None = None
    to: str | None = None  # only a transfer has one

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.who, self.to))))

    @property
    def each(self) -> str:
        """Whom `each` stands for: the side that is several, or else the one that the rule singles out."""
        is_singled_out = self.who == "me" and self.to != "rival"
        return self.to if self.to and (self.to in SEVERAL or is_singled_out) else self.who


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    keys: Keys
    text: str = ""
    numbers: Mapping[str, float] = field(default_factory=dict)
    sets: Mapping[Value, Placed] = field(default_factory=dict)
    when: Moment | Offer | None = None
    condition: Placed | None = None
    steps: Sequence[Step] = ()
    limit: Placed | None = None
    optional: bool = False
    seconds: Placed | None = None
    counters: Mapping[str, int] = field(default_factory=dict)
    cards: int | None = None
    probe: Placed | None = None  # to learn why it never acts, it is counted whenever this holds

    def formulas(self) -> Iterator[Placed]:
        in_steps = (each for step in self.steps for each in (step.amount, step.until))
        return filter(None, (*self.sets.values(), self.condition, self.limit, self.seconds, *in_steps))
