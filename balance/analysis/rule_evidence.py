"""What a house rule did: one of its acts, or else the condition that never held.

The search is bounded in turns and not in seconds, so that a seed always gives the same words.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.config.experiment import Experiment
from balance.errors import BalanceError, InputError
from balance.house_rules.formula import Call, Formula, Name, Node, call, function_of
from balance.house_rules.rule import Block, Placed, Rule, parts_of
from balance.house_rules.running.common import INSTEAD_OF_TURN
from balance.i18n import Text, _, joined, ngettext, stored
from balance.kit.house import Offer
from balance.kit.options import Options, options_at
from balance.loading.registry import is_compiled
from balance.play.agreement import as_python_would
from balance.play.scenario import Scenario
from balance.play.simulator import Simulator
from balance.play.tallies import BLOCKS
from balance.replays.example import example
from balance.replays.story import Replay
from balance.results.info import RuleEvidence
from balance.rulebook.house_rules import condition_in_words, what_it_does
from balance.stats.estimate import Numbers

COMPILED_TURNS, PLAIN_TURNS = 1_000_000, 10_000  # for one search
SEARCH_COSTS, LEARNED_COSTS = 2000, 30  # as many turns of scripted players
FULL_SEARCHES = 6  # more rule sets than these share their turns
MOST_REPLAYED = 3  # games, in search of an act that changes something


class Case(NamedTuple):
    """A rule set at one table, and how its rules acted in its first games."""

    variant: str
    options: Options
    scenario: Scenario
    games: int
    acted_in: Numbers  # how many games, for each block and rule
    rules: dict[str, int]  # those to tell of, each with its place among those that are on


def counted_rules(experiment: Experiment, scenario: Scenario) -> dict[str, int]:
    """Without those that only declare counters for the others, and so have no acts."""
    book = experiment.book
    acting = {rule.name for rule in book.rules if rule.sets or rule.when or rule in book.in_python}
    return {name: at for at, (name, _words) in enumerate(scenario.rule_words) if name in acting}


def turns_for(scenario: Scenario, rule_sets: int) -> float:
    cost = SEARCH_COSTS if scenario.searches else LEARNED_COSTS if scenario.learns else 1
    return (COMPILED_TURNS if is_compiled(scenario.game) else PLAIN_TURNS) / cost / max(1, rule_sets / FULL_SEARCHES)


def first_games(
    scenario: Scenario, most: int, turns: float, rules: Sequence[int], least: int = 1
) -> tuple[int, dict[str, NDArray[np.int64]]]:
    """How many were played, and their acts. After the least, it stops once each of these rules has acted."""

    def play(played: Scenario) -> tuple[int, dict[str, NDArray[np.int64]]]:
        simulator, games, spent, more = Simulator.of(played), 0, 0, 1
        while more > 0:
            spent, games = spent + int(simulator.play(games, more)["turns"].sum()), games + more
            goal = least if simulator.acts()["acts.games"][:, rules].any(axis=0).all() else most
            more = min(9 * games, min(goal, most) - games, int((turns - spent) * games / max(1, spent)))
        return games, simulator.acts()

    return as_python_would(scenario, play)


def evidence(
    experiment: Experiment, cases: Sequence[Case], most_turns: float = inf
) -> dict[str, dict[str, RuleEvidence]]:
    """By variant and rule. The usual table is preferred, and a rule's example is found only once."""
    found: dict[str, dict[str, RuleEvidence]] = {}
    examples: dict[tuple[str, str], Text | None] = {}
    rules, rule_sets = {rule.name: rule for rule in experiment.book.rules}, len({case.variant for case in cases})
    usual = experiment.usual_table(experiment.tables).seats
    for case in sorted(
        cases, key=lambda case: [seat[:3] for seat in case.scenario.seats] != [seat[:3] for seat in usual]
    ):
        options = options_at(case.options, len(case.scenario.seats))
        turns = min(most_turns, turns_for(case.scenario, rule_sets))
        for name, at in case.rules.items():
            rule = rules[name]
            does = what_it_does(case.scenario.game, rule, options)
            own = found.setdefault(case.variant, {}).setdefault(name, RuleEvidence())
            if case.acted_in[:, at].any() and not own.example:
                examples[name, does] = examples.get((name, does)) or _example(case, rule, options, turns)
                own.example = stored(examples[name, does] or "")
            elif not case.acted_in[:, at].any() and not own.why_never:
                own.why_never = stored(_Probe(experiment, case, rule, options, turns).why_never())
    return found


def _example(case: Case, rule: Rule, options: Options, turns: float) -> Text | None:
    """Only the blocks of games in which it acted are searched, so that even a rare act is found."""
    at = case.rules[rule.name]

    def acted_in(played: Scenario) -> list[int]:
        simulator, spent, times, numbers = Simulator.of(played), 0, 0, list[int]()
        for index in (index for index in range(case.games) if case.acted_in[index % BLOCKS, at]):
            spent += int(simulator.play(index, 1)["turns"][0])
            if times < (times := int(simulator.acts()["acts.games"][:, at].sum())):
                numbers.append(index + 1)
            if spent > turns or len(numbers) == MOST_REPLAYED:
                break
        return numbers

    found = None
    with suppress(BalanceError):  # a fault of a picture or a replay is told where those are made
        for number in as_python_would(case.scenario, acted_in):
            told = example(Replay(case.scenario, number, case.variant), rule, at, options)
            if told and told.changes_something:
                return told.words
            found = found or told
    return found and found.words


def _parts(condition: Node) -> Iterator[Node]:
    if isinstance(condition, Call) and function_of(condition) == "AND" and len(condition.arguments) > 1:
        for part in condition.arguments:
            yield from _parts(part)
    else:
        yield condition


class _Probe:
    """Plays the same games with an idle rule counted whenever some formula holds at its moment. That needs no compiling."""

    def __init__(self, experiment: Experiment, case: Case, rule: Rule, options: Options, turns: float) -> None:
        self.book, self.case, self.rule, self.options, self.turns = experiment.book, case, rule, options, turns
        self.games = case.games

    def _counting(self, test: Node) -> Scenario:
        probed = replace(self.rule, probe=Placed(Formula("", test), self.rule.keys))
        rules, in_python = (
            [probed if rule is self.rule else rule for rule in each] for each in (self.book.rules, self.book.in_python)
        )
        book = replace(self.book, rules=rules, in_python=in_python)
        return replace(self.case.scenario, program=book.program(self.case.scenario.game, self.options))

    def _never(self, test: Node) -> bool:
        at = self.case.rules[self.rule.name]
        with suppress(BalanceError):  # by itself, a part may divide by the zero that another part rules out
            games, acts = first_games(self._counting(test), self.case.games, self.turns, [at])
            if not acts["acts.games"][:, at].any():
                self.games = min(self.games, games)
                return True
        return False

    def _alone(self, part: Node) -> Node:
        """One about all the rivals needs its AND."""
        try:
            self._counting(part)
        except InputError:
            return call("AND", part)
        return part

    def why_never(self) -> Text:
        reason = self._reason()
        return ngettext(
            "In {games} game, {reason}.",
            "In {games} games, {reason}.",
            self.games,
            games=f"{self.games:,}",
            reason=reason,
        )

    def _reason(self) -> Text:
        rule, is_offer = self.rule, isinstance(self.rule.when, Offer) or self.rule.when is INSTEAD_OF_TURN
        if not (rule.sets or rule.when):
            return _("nobody made a move that it adds")
        if self._never(Name(("TRUE",))):
            if is_offer:
                return _("no player ever had the chance to use it")
            if rule.when and rule.cards is not None:
                return _("its moment never came to a player who held the card ({moment})", moment=_(rule.when.meaning))
            if rule.when:
                return _("its moment never came ({moment})", moment=_(rule.when.meaning))
            return _("the game never used what it sets ({value})", value=joined(_(each.meaning) for each in rule.sets))
        if any(self._never(call(">=", limit.formula.tree, 1.0)) for limit in rule.limits.values()):
            return _("its limit never allowed it to act")
        if rule.condition and self._never(whole := rule.condition.formula.tree):
            parts = [*map(self._alone, _parts(whole))]
            if failed := [*filter(self._never, parts)] if parts[1:] else parts:
                return _("it was never true that {condition}", condition=self._in_words(failed, "OR"))
            return _(
                "each part of its condition held, but never all together: {condition}", condition=self._in_words(parts)
            )
        if is_offer or rule.cards is not None:
            return _("it was allowed, but no player chose it")
        if rule.optional:
            return _("it could have acted, but it was declined or had nothing to change")
        if rule.when:
            if any(isinstance(part, Block) or getattr(part, "where", None) for part in parts_of(rule.steps)):
                return _("its moment came, but no step met its if or where and could be carried out")
            return _("its moment came, but none of its effects could be carried out")
        return _("it applied, but always gave the value that the game already had")

    def _in_words(self, parts: list[Node], function: str = "AND") -> Text:
        condition = call(function, *parts) if parts[1:] else parts[0]
        return condition_in_words(self.case.scenario.game, self.rule, condition, self.options)
