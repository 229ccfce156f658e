"""The same deals are played freely, with one seat never making a choice, and with that seat leaving it to chance."""

import math
import random
import re
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, cast

import pandas as pd
from pydantic import Field

from balance.analysis.card_names import card_names
from balance.analysis.one_seat import NOT_MEASURED, paired_gain, verdict_on
from balance.analysis.sample import Sample, metric_rows
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import StudyAtOneTable, optional
from balance.config.experiment import Experiment
from balance.config.sections import Games, Name, OneOrMore, ReadAs
from balance.config.studies import AtOneTable
from balance.house_rules.running.questions import is_move
from balance.i18n import N_, _, bracketed, retold, sentences, stored
from balance.kit.records import reset
from balance.kit.state import PLAYING, WHOLE_WIN
from balance.kit.values import Switch
from balance.loading.restriction import BY_LOT, CARD, KIND, MOVE, Restriction, card_user
from balance.play.layout import new_states
from balance.play.loops import begin
from balance.play.scenario import RESTRICT, Scenario
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.style import BLUE, CIRCLE, GUIDE, SQUARE, VERMILION, Style
from balance.report.numbers import amount
from balance.report.one_seat import first_few, gain_cell, result_unit, with_gain
from balance.report.view import Seating, View
from balance.results import UNCLEAR
from balance.results.info import Record, StoredText
from balance.results.rows import MetricRow
from balance.stats.estimate import Estimate, Numbers, not_known, ratio, sign_among

OPEN, CHOSEN, FORCED, NEVER, RANDOM = "open_per_game", "chosen_per_game", "forced_per_game", "never", "at_random"
COSTS, GAINS = "costs", "gains"
DEAD, COMPULSORY, IMPOSSIBLE = "dead", "compulsory", "never_possible"
NO_SECOND_CHOICE = "no_second_choice"  # so the cost that was measured is only the most that it could be
MOST_CARDS, MOST_MOVES = 25, 12
USUAL_GAMES, SEARCH_GAMES = 2000, 100  # at most, unless the study is sized
SCOUTED_GAMES, SCOUTED_MOVES = 50, 400  # to find the moves of a game that has no kinds
PLAYINGS = 3  # of each deal


class RestrictedSpec(AtOneTable):
    games: Games = Field(
        0, description="Deals for each kind of move and each card. By default, as many as cost little."
    )
    variants: OneOrMore[Name] = Field([], description="By default, all.")
    cards: Annotated[bool | None, ReadAs(Switch())] = Field(
        None, description="Whether to restrict each card too. By default, if there are at most 25 kinds."
    )


class RestrictedInfo(Record):
    names: dict[str, StoredText]  # by the sort and the name in restricted.csv
    games: int
    cards_left_out: bool


@dataclass(frozen=True, kw_only=True)
class ChoiceRow(MetricRow):
    sort: str
    choice: str
    verdict: str


class Target(NamedTuple):
    sort: int
    number: int
    name: str
    words: StoredText


class Restricted(StudyAtOneTable):
    name = "restricted"
    tables = ("restricted",)
    section = optional(RestrictedSpec, "Which choices matter, and which are dead or compulsory?")
    place = 47

    def __init__(self, experiment: Experiment, spec: RestrictedSpec) -> None:
        super().__init__(experiment, spec.policy, spec.variants)
        self.spec, self.cards_left_out = spec, False
        self.cases = [
            (variant, target, _restricting(scenario, target))
            for variant, scenario in self.scenarios.items()
            for target in self._targets(scenario)
        ]
        most = SEARCH_GAMES if any(each.searches for each in self.scenarios.values()) else USUAL_GAMES
        self.plan(len(self.cases), spec.games or min(most, experiment.config.games), _("Use fewer variants."))

    def _targets(self, scenario: Scenario) -> list[Target]:
        game = scenario.game
        moves = [Target(KIND, int(kind), kind.name, kind.words) for kind in game.move_kinds] or [
            Target(MOVE, move, str(move), cast(StoredText, stored(_("makes move {number}", number=str(move)))))
            for move in _few_moves(scenario)
        ]
        every = game.cards(scenario.settings) if game.cards else []
        cards = [Target(CARD, at, *names) for at, names in enumerate(card_names(every)) if every[at].copies]
        if self.spec.cards and not (cards and card_user(game)):
            problem = _("This game does not say which card a move uses. Give its moves a detail named card.")
            raise self.error(problem, "cards")
        if not (card_user(game) and (len(cards) <= MOST_CARDS if self.spec.cards is None else self.spec.cards)):
            self.cards_left_out, cards = self.cards_left_out or bool(cards), []
        if not (moves or cards):
            problem = _(
                "This game has more than {most} different moves, and no kinds of move to restrict. Declare them with move_kinds.",
                most=MOST_MOVES,
            )
            raise self.error(problem)
        return moves + cards

    def workload(self) -> list[tuple[Scenario, int]]:
        last = {variant: scenario for variant, _target, scenario in self.cases}
        return [(scenario, self.games * PLAYINGS * self.size // len(last)) for scenario in last.values()]

    def run(self, sampler: Sampler) -> Finding:
        samples = sampler.samples([scenario for _variant, _target, scenario in self.cases], self.games)
        rows, names = [], {}
        for (variant, target, _scenario), sample in zip(self.cases, samples, strict=True):
            sort = "card" if target.sort == CARD else "move"
            names[f"{sort} {target.name}"] = target.words
            where = self.where(variant, sort=sort, choice=target.name)
            for metric, (estimate, verdict) in _findings(sample, 2 * self.size).items():
                rows += metric_rows(where, {metric: estimate}, verdict=verdict)
        about = RestrictedInfo(names=names, games=self.games, cards_left_out=self.cards_left_out)
        return Finding({self.name: pd.DataFrame(rows)}, about)


def _restricting(scenario: Scenario, target: Target) -> Scenario:
    return replace(scenario, restriction=Restriction(target.sort, target.number), mode=RESTRICT)


def _few_moves(scenario: Scenario) -> list[int]:
    """All that some random games offer, or none if they are many."""
    game, (state, _spare, fresh) = scenario.played, new_states(scenario, compiled=False)
    found, chance = set[int](), random.Random(scenario.seed)
    with scenario.blaming(state):
        for index in range(SCOUTED_GAMES):
            reset(state, fresh)
            begin(state, scenario.seed, index)
            game.set_up(state)
            for _move in range(SCOUTED_MOVES):
                if state.ending != PLAYING or not len(legal := game.moves(state)):
                    break
                if not scenario.program or is_move(state):
                    found.update(map(int, legal))
                if len(found) > MOST_MOVES:
                    return []
                game.apply(state, chance.choice(legal))
    return sorted(found)


def _change(sample: Sample, gained: Numbers) -> Estimate:
    has_results = sample.scenario.game.payoff or sample.tally["restricted.won"].any()
    return paired_gain(sample, gained, sample.blocks("sum.games")) if has_results else not_known()


def _may_be_the_lots(sample: Sample, way: str, compared: int) -> bool:
    """Whether the cost would be in doubt, had each game with a move by lot been lost by it. A payoff has no such limit."""
    by_lot = sample.blocks(f"restricted.{way}.{BY_LOT}")
    if sample.scenario.game.payoff:
        return bool(by_lot.any())
    return sign_among(_change(sample, sample.blocks(f"restricted.{way}") + WHOLE_WIN * by_lot), compared) >= 0


def _findings(sample: Sample, compared: int) -> dict[str, tuple[Estimate, str]]:
    found = {
        metric: (ratio(sample.blocks(f"restricted.{count}"), sample.blocks("sum.games"), sample.games), "")
        for metric, count in ((OPEN, "open"), (CHOSEN, "chosen"), (FORCED, "forced"))
    }
    was_open, was_chosen, was_forced = (estimate.value > 0 for estimate, _verdict in found.values())
    for way in (NEVER, RANDOM):
        change = _change(sample, sample.blocks(f"restricted.{way}"))
        verdict = verdict_on(change, compared, GAINS, COSTS)
        if not (was_open or was_forced):
            verdict = IMPOSSIBLE
        elif way == NEVER and not was_chosen and verdict not in (COSTS, GAINS):
            verdict = DEAD if was_open else COMPULSORY
        elif verdict == COSTS and _may_be_the_lots(sample, way, compared):
            verdict = NO_SECOND_CHOICE
        found[way] = change, verdict
    return found


# What the report says.

MOST_NAMED, MOST_DRAWN, MOST_VARIANTS, MOST_UNFOLDED = 3, 40, 3, 20
_MEASURED = (COSTS, GAINS, UNCLEAR)
_WAYS = {NEVER: N_("Never, if he can help it"), RANDOM: N_("Left to chance")}
_WORDS = {
    COSTS: N_("this policy needs it"),
    GAINS: N_("he is better off without it"),
    UNCLEAR: N_("no clear difference"),
    NOT_MEASURED: N_("not measured"),
    NO_SECOND_CHOICE: N_("no verdict: this policy has no second choice"),
    DEAD: N_("dead: possible, but never chosen"),
    COMPULSORY: N_("compulsory"),
    IMPOSSIBLE: N_("never possible"),
}
_SENTENCES = {
    (NEVER, COSTS): N_("Under {variant}, a player loses most by giving up {choices}."),
    (NEVER, GAINS): N_("He does better without {choices}."),
    (RANDOM, COSTS): N_("Leaving it to chance costs most for {choices}."),
    (RANDOM, GAINS): N_("Chance does better than he does for {choices}."),
    (NEVER, NO_SECOND_CHOICE): N_(
        "This policy has no second choice for {choices}, so it cannot show the cost of doing without. For that, set policy: search under restricted in the config."
    ),
    (NEVER, DEAD): N_("Possible, but never chosen: {choices}."),
    (NEVER, COMPULSORY): N_("Compulsory whenever possible: {choices}."),
}


def _rows(view: View, variant: str, metric: str) -> list[ChoiceRow]:
    return view.select("restricted", ChoiceRow, variant=variant, metric=metric)


def _variants(view: View) -> list[str]:
    return list(dict.fromkeys(view.results["restricted"]["variant"]))


def _names(view: View) -> dict[tuple[str, str], str]:
    names = {}
    for key, words in view.study("restricted", RestrictedInfo).names.items():
        sort, _space, choice = key.partition(" ")
        if sort == "card":
            names[sort, choice] = str(_("plays {card}", card=retold(words)))
        else:
            names[sort, choice] = re.sub(r"\{\w+\}", "…", _(words) if isinstance(words, str) else retold(words))
    return names


def _some(view: View, rows: list[ChoiceRow]) -> str:
    names, texts = _names(view), list[str]()
    for row in sorted(rows, key=lambda row: -abs(row.value)):
        name = _("“{name}”", name=names[row.sort, str(row.choice)])
        texts.append(with_gain(view, name, row) if row.verdict in _MEASURED else name)
    return first_few(texts, MOST_NAMED)


def _finding(view: View, variant: str) -> list[str]:
    found, quoted = list[str](), view.quoted(variant)
    for (way, verdict), sentence in _SENTENCES.items():
        if rows := [row for row in _rows(view, variant, way) if row.verdict == verdict]:
            found.append(_(sentence, variant=quoted, choices=_some(view, rows)))
        elif not found and any(row.verdict == NOT_MEASURED for row in _rows(view, variant, RANDOM)):
            found.append(_("Under {variant}, no game had a winner, so no cost could be measured.", variant=quoted))
        elif not found and any(row.verdict == NO_SECOND_CHOICE for row in _rows(view, variant, NEVER)):
            found.append(_("Under {variant}, these games cannot tell which choices a player needs.", variant=quoted))
        elif not found:
            found.append(_("Under {variant}, these games show no choice that a player needs.", variant=quoted))
    return found


def headline(view: View) -> list[str]:
    return [view.at_table_of("restricted", _finding(view, _variants(view)[-1])[0])]


def _change_cell(view: View, row: ChoiceRow) -> Cell:
    if row.verdict == NO_SECOND_CHOICE and not math.isnan(row.low):
        most = amount(row.low, result_unit(view), change=True)
        return Cell(_("at worst {change}", change=most), number=row.low)
    return gain_cell(view, row) if row.verdict in _MEASURED else Cell("—", number=0)


def _grid(view: View) -> Grid:
    names, rows = _names(view), list[list[Cell | str]]()
    for variant in _variants(view):
        metrics = (OPEN, CHOSEN, FORCED, NEVER, RANDOM)
        for *counts, never, chance in zip(*(_rows(view, variant, each) for each in metrics), strict=True):
            changes = [_change_cell(view, row) for row in (never, chance)]
            times = [Cell(f"{row.value:.2f}", number=row.value) for row in counts]
            name = names[never.sort, str(never.choice)]
            rows.append([view.name(variant), name, *times, *changes, _(_WORDS[never.verdict])])
    counted = [_("Times open to him"), _("Times chosen"), _("Times forced")]
    header = [_("Variant"), _("Move"), *counted, *(_(words) for words in _WAYS.values()), _("Verdict")]
    return Grid(header, rows, _("Every choice") if len(rows) > MOST_UNFOLDED else "")


def section(view: View) -> list[Block]:
    about, variants, title = view.study("restricted", RestrictedInfo), _variants(view), _("Which choices matter")
    first = _rows(view, variants[0], NEVER)[0]
    notes = [
        _(
            "For each choice, {games} deals are played freely at a table of {table}, and again with one player restricted. He still makes a move that is the only kind possible. Times are for one player in one free game.",
            games=f"{about.games:,}",
            table=str(Seating(first.players, first.policy)),
        ),
        _(
            "A script does not plan for its restriction: if it keeps asking for a barred move, it gets an allowed one by lot. A cost that those lots could explain gets no verdict. A dead choice may be one that only this policy overlooks."
        ),
        *([_("Single cards were not restricted.")] if about.cards_left_out else []),
    ]
    drawn = [
        each for each in variants if any(row.verdict in _MEASURED for way in _WAYS for row in _rows(view, each, way))
    ]
    return [
        Heading(title),
        *(Paragraph(sentences(_finding(view, variant))) for variant in variants),
        *([Picture("restricted", _chart(view, title, drawn))] if drawn else []),
        _grid(view),
        *(Paragraph(text, quiet=True) for text in (sentences(notes), *view.caveats(variants))),
    ]


def _chart(view: View, title: str, every_variant: list[str]) -> Bars:
    variants = every_variant[:MOST_VARIANTS]
    shown = [row for each in variants for way in _WAYS for row in _rows(view, each, way) if row.verdict in _MEASURED]
    largest = dict.fromkeys((row.sort, str(row.choice)) for row in sorted(shown, key=lambda row: -abs(row.value)))
    choices, notes, names = list(largest)[:MOST_DRAWN], view.caveats(variants), _names(view)
    if len(choices) < len(largest) or variants != every_variant:
        notes.append(_("Not all are drawn. {file} has them all.", file="restricted.csv"))
    labels, scale = [names[choice] for choice in choices], 1 if view.info.has_payoffs else 100
    measure = _("Change in his payoff") if view.info.has_payoffs else _("Change in the chance of winning, in points")
    marks = {NEVER: Style(VERMILION, SQUARE), RANDOM: Style(BLUE, CIRCLE)}
    entries: dict[str, list[Entry]] = {variant: [] for variant in variants}
    for row in shown:
        if (choice := (row.sort, str(row.choice))) in choices:
            numbers, lane = (scale * row.value, scale * row.low, scale * row.high), (int(row.metric != NEVER), 2)
            entries[row.variant].append(Entry(choices.index(choice), marks[row.metric], *numbers, lane=lane))
    return Bars(
        title,
        [BarPanel(view.name(variant), labels, entries[variant], guides=[(0, GUIDE)]) for variant in variants],
        x_label=bracketed(measure, _("with 95% intervals")),
        legend=[(_(_WAYS[way]), mark) for way, mark in marks.items()],
        notes=notes,
    )


CHAPTER = Chapter(headline, section)
