"""What every part of such a sheet is made from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from balance.house_rules.formula import names_in
from balance.house_rules.lexicon import facts_of
from balance.house_rules.rule import Placed, Rule, Step, Steps, effects_in, formulas_in
from balance.house_rules.vocabulary import names_of
from balance.i18n import N_, _, listed
from balance.kit.game import Game, Settings
from balance.kit.options import Options
from balance.kit.rulebook import Line
from balance.kit.sheets import fold
from balance.rulebook.names import Context
from balance.rulebook.steps import Teller, Told, in_a_row, in_lines, in_sentences, is_plain
from balance.yaml_games.choices import name_of_step
from balance.yaml_games.keys import A_GUESS, A_NUMBER
from balance.yaml_games.reading import GameBook


class Played:
    """The game under one rule set."""

    def __init__(self, game: Game, book: GameBook, options: Options, settings: Settings) -> None:
        self.game, self.options, self.settings, self.rules = game, options, settings, book.on(options)
        self.written, self.cells, self.outline = book.written, book.cells, book.written.outline
        self.numbers = {name: each for name, each in game.all_options.items() if each.meaning in (A_NUMBER, A_GUESS)}
        self.ruled = {value.name for rule in self.rules for value in rule.sets}
        values = {name: options[name] for name in self.numbers if name not in self.ruled}
        self.context = Context(game, options, values, in_full=N_("the acting player"))

    @cached_property
    def steps(self) -> Steps:
        """Those of the file and of its tables' cells."""
        return [*self.written.all_steps, *self.cells.all_steps(self.options)]

    def uses(self, effect: str, with_rules: bool = True) -> list[Step]:
        steps = [*self.steps, *(step for rule in self.rules if with_rules for step in rule.all_steps)]
        return [step for step in effects_in(steps) if name_of_step(step) == effect]

    def names_read(self, formulas: Iterable[Placed]) -> set[str]:
        """Folded."""
        return {fold(name.parts[-1]) for name in self.written.names_read(formulas)}

    def reads(self, formulas: Iterable[Placed], *facts: str) -> bool:
        own = names_of(fact for fact in facts_of(self.game) if fact.name in facts)
        return any(map(own.get, self.names_read(formulas)))

    def rests_on_a_guess(self, formulas: Iterable[Placed]) -> bool:
        names = {fold(str(name)) for placed in formulas for name in names_in(placed.formula.tree)}
        return any(each.meaning == A_GUESS and fold(name) in names for name, each in self.numbers.items())

    def as_a_rule(self) -> Rule:
        """For the fine print, which is the same as a rule's."""
        return Rule(self.outline.title, (), steps=self.steps)

    def teller(self, first: str = N_("the player"), has_me: bool = True) -> Teller:
        """With no `first`, he has been named."""
        return Teller(replace(self.context, first=first, has_me=has_me))

    def lines(self, steps: Steps, teller: Teller) -> Iterator[Line]:
        """One for each step, so that a change marks no more than it must."""
        for step in steps:
            yield as_a_line(teller.steps([step]))._replace(assumed=self.rests_on_a_guess(formulas_in([step])))

    def does(self, steps: Steps, label: str = "", lead: str = "", first: str = "") -> Line:
        """Of a card, a square or an action; or of what follows a `lead`, which has named the player."""
        told = self.teller(first).steps(steps)
        if lead and is_plain(told):
            told = [Told(_("{moment}, {effects}", moment=lead, effects=in_a_row(told)))]
        elif lead:
            told = [Told(lead, told)]
        line = Line(in_sentences(told)) if is_plain(told) else as_a_line(told)
        return line._replace(label=label, assumed=self.rests_on_a_guess(formulas_in(steps)))


def as_a_line(told: Sequence[Told]) -> Line:
    (_depth, first), *rest = in_lines(told)
    return Line(first, outline=tuple(rest))


def in_runs(numbers: Iterable[int]) -> str:
    """As in 0–9, 12."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    each = ([number for _at, number in run] for _key, run in runs)
    return listed(f"{run[0]}–{run[-1]}" if run[2:] and run[0] >= 0 else listed(run) for run in each)
