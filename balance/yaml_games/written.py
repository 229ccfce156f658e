"""What a game's file says, once it has been read."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from balance.house_rules.formula import Name, names_in
from balance.house_rules.rule import Placed, Rule, Steps, formulas_in
from balance.house_rules.types import is_test
from balance.house_rules.vocabulary import PART_WORDS
from balance.kit.sheets import fold
from balance.yaml_games.outline import Outline


class Strategy(NamedTuple):
    """A policy: the choice with the highest formula is made."""

    text: str
    numbers: Mapping[str, float]
    formulas: Mapping[str, Placed]  # by the name of a choice
    unweighed: Sequence[str]  # the choices that have none, spelt as the policy's name is


@dataclass(eq=False)
class Written:
    outline: Outline
    text: str = ""
    formulas: dict[str, Placed] = field(default_factory=dict)  # that have names
    actions: dict[str, Steps] = field(default_factory=dict)
    set_up: Steps = ()
    turn: Steps = ()
    end: Steps = ()
    each_lap: Steps = ()
    each_landing: Steps = ()
    score: Placed | None = None
    discards: Mapping[str, str] = field(default_factory=dict)
    refills: Mapping[str, str] = field(default_factory=dict)
    rules: Sequence[Rule] = ()
    policies: dict[str, Strategy] = field(default_factory=dict)
    measures: dict[str, Placed] = field(default_factory=dict)
    given: Collection[str] = ()  # the keys that the file and its board have
    idle: Collection[str] = ()  # the names of what no step uses

    @property
    def all_steps(self) -> Steps:
        """But for those in cells and under `rules`."""
        sections = (self.set_up, self.turn, self.end, self.each_lap, self.each_landing, *self.actions.values())
        return [step for steps in sections for step in steps]

    def all_formulas(self) -> Iterator[Placed]:
        yield from formulas_in(self.all_steps)
        yield from (*self.formulas.values(), *self.measures.values(), *filter(None, [self.score]))
        yield from (placed for rule in self.rules for placed in rule.formulas())
        yield from (placed for policy in self.policies.values() for placed in policy.formulas.values())

    def is_yes_or_no(self, placed: Placed) -> bool:
        """Also through the formulas that have names."""
        tree, unread = placed.formula.tree, {fold(name): each for name, each in self.formulas.items()}
        while isinstance(tree, Name) and (named := unread.pop(fold(tree.parts[-1]), None)):
            tree = named.formula.tree
        return is_test(tree)

    def reads_the_top(self, in_cells: Steps) -> bool:
        """Then the top card stays when the discard pile refills the deck."""
        names = self.names_read([*self.all_formulas(), *formulas_in(in_cells)])
        return any(PART_WORDS.get(part) == "top" for name in names for part in name.parts)

    def names_read(self, formulas: Iterable[Placed]) -> set[Name]:
        """Also through the formulas that have names."""
        found = [*dict.fromkeys(name for placed in formulas for name in names_in(placed.formula.tree))]
        unread = {fold(name): placed for name, placed in self.formulas.items()}
        for name in found:
            if placed := unread.pop(fold(name.parts[-1]), None):
                found += names_in(placed.formula.tree)
        return {*found}
