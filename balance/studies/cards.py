"""Each card's worth: the same deals are played as they fall, and again with one seat given that card."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, Field

from balance.analysis.card_names import card_names
from balance.analysis.one_seat import NOT_MEASURED, paired_gain, verdict_on
from balance.analysis.sample import Sample, metric_rows
from balance.analysis.sampler import Finding, Sampler, tracing
from balance.analysis.study import StudyAtOneTable
from balance.chinese import SPELLINGS
from balance.config.experiment import Experiment
from balance.config.sections import Games
from balance.config.studies import ConfigSection, StudySpec
from balance.errors import InputError
from balance.i18n import N_, _, bracketed, retold, sentences
from balance.kit.game import Game
from balance.kit.sheets import Names
from balance.kit.tabletop.card_tables import CARD_ROWS, TABLE
from balance.kit.values import Switch
from balance.loading.registry import is_compiled
from balance.play.scenario import LEND, Scenario
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.limits import left_out
from balance.report.charts.style import BLUE, CIRCLE, DOWN, GREY, GUIDE, UP, VERMILION, Style
from balance.report.numbers import estimate_cell, with_interval
from balance.report.one_seat import first_few, gain_cell, result_unit, with_gain
from balance.report.view import View
from balance.report.winning import why_no_winners
from balance.results import UNCLEAR
from balance.results.info import Record, StoredText
from balance.results.rows import MetricRow
from balance.stats.estimate import Estimate, weighted_sum, within
from balance.stats.outliers import Priced, lead_if_far_above

DRAWN, PLAYED, WORTH, LEAD = "drawn_per_game", "played_per_game", "worth", "worth_over_middle"
HELPS, HURTS, TOO_STRONG = "helps", "hurts", "too_strong"
LEAST_LEAD = 0.1  # of a card that is too strong, as a part of what a player gets on average
_UNDETERMINED = 0.05  # a singular value below this is the level that all share, which no choice between them shows
_PRICE = Names({"cost": SPELLINGS["card_columns"]["cost"]})
# Unless it is sized, the study plays as many games as the run; in a fast game, up to so many in all, or so many runs.
FAST_GAMES, FAST_RUNS = 600_000, 10


class CardsSpec(StudySpec):
    games: Games = Field(0, description="Games for each card of each variant. By default, as many as cost little.")


def _on_or_off(given: object) -> object:
    if isinstance(given, bool | str):
        with suppress(InputError):  # the section itself says what belongs here
            return {} if Switch().read(given) else None
    return {} if given is None else given


class CardsInfo(Record):
    names: dict[str, StoredText]  # by the name in cards.csv
    games: int  # for each card
    seeks_too_strong: bool = False


@dataclass(frozen=True, kw_only=True)
class CardRow(MetricRow):
    card: str
    copies: int
    verdict: str


class Cards(StudyAtOneTable):
    name = "cards"
    tables = ("cards",)
    section = ConfigSection(
        Annotated[CardsSpec | None, BeforeValidator(_on_or_off, json_schema_input_type=CardsSpec | bool | None)],
        "What is each card worth? A game of components has this unless it is false.",
    )
    place = 45

    @classmethod
    def asked_for(cls, experiment: Experiment) -> object:
        if cls.name in experiment.config.model_fields_set:
            return super().asked_for(experiment)
        return CardsSpec.model_validate({}) if experiment.game.declared and experiment.game.cards else None

    def __init__(self, experiment: Experiment, spec: CardsSpec) -> None:
        if not (cards := experiment.game.cards):
            raise experiment.error([self.name], _("This game declares no cards, so there are none to study."))
        super().__init__(experiment)
        self.spec = spec
        self.cards = {name: cards(scenario.settings) for name, scenario in self.scenarios.items()}
        self.size = sum(map(self.playings, self.cards))
        self._set_games()

    def playings(self, variant: str) -> int:
        return 1 + sum(card.copies > 0 for card in self.cards[variant])

    def _set_games(self) -> None:
        """Whether the game compiles is known only once it has been tried."""
        games = self.experiment.config.games
        in_all = games * len(self.scenarios)
        if is_compiled(self.experiment.game) and not any(each.searches for each in self.scenarios.values()):
            in_all = max(in_all, min(FAST_GAMES, FAST_RUNS * in_all))
        self.games = self.spec.games or max(1, min(games, in_all // self.size))

    def workload(self) -> list[tuple[Scenario, int]]:
        self._set_games()
        return super().workload()

    def run(self, sampler: Sampler) -> Finding:
        self._set_games()
        lendings, watchings = self.samples(sampler, LEND), sampler.samples(tracing(self.scenarios.values()))
        rows, names = [], {}
        for (variant, cards), lending, watched in zip(self.cards.items(), lendings, watchings, strict=True):
            gained, lent = lending.blocks("cards.gained"), lending.blocks("cards.lent")
            worths = [paired_gain(lending, gained[:, number], lent[:, number]) for number in range(len(cards))]
            among = self.size - len(self.scenarios)
            found = zip(cards, card_names(cards), worths, _leads(lending, worths, among), strict=True)
            for number, (card, (key, name), worth, lead) in enumerate(found):
                names[key], where = name, self.where(variant, card=key, copies=card.copies)
                uses = {DRAWN: watched.noted("cards.drawn", number), PLAYED: watched.noted("cards.played", number)}
                rows += metric_rows(where, uses, verdict="")
                rows += metric_rows(where, {WORTH: worth}, verdict=verdict_on(worth, among, HELPS, HURTS))
                rows += metric_rows(where, {LEAD: lead} if lead else {}, verdict=TOO_STRONG)
        return Finding({self.name: pd.DataFrame(rows)}, CardsInfo(names=names, games=self.games, seeks_too_strong=True))


def _leads(lending: Sample, worths: list[Estimate], among: int) -> Iterator[Estimate | None]:
    """Of each card that is too strong. Those of another spreadsheet serve another end, and are not compared with it."""
    rows = lending.scenario.settings.get(CARD_ROWS) or [{TABLE: 0}] * len(worths)
    usual = paired_gain(lending, lending.blocks("sum.result"), lending.blocks("sum.games"))
    prices = [name for name in rows[0] if _is_a_price(lending.scenario.game, name)]
    levels = _on_one_scale(lending, worths)
    cards = [Priced(level, sum(row[name] for name in prices)) for level, row in zip(levels, rows, strict=True)]
    for card, row in zip(cards, rows, strict=True):
        others = [
            other for other, its in zip(cards, rows, strict=True) if other is not card and its[TABLE] == row[TABLE]
        ]
        lead = lead_if_far_above(card, others, LEAST_LEAD * abs(usual.value), among)
        lead = within(lead, -1, 1) if lead and not lending.scenario.game.payoff else lead
        yield lead and replace(lead, games=card.worth.games)


def _on_one_scale(lending: Sample, worths: list[Estimate]) -> list[Estimate]:
    """A chosen card's worth is over the others on offer. So a strong one lowers theirs, and its lead would count twice.

    Each worth is its card's level less the mean level of those taken instead, and this solves for the levels.
    """
    lent, levels = lending.blocks("cards.lent"), [*worths]
    known = np.flatnonzero((lent > 0).sum(axis=0) > 1)
    instead = (lending.tally["cards.instead"] / np.maximum(1, lent.sum(axis=0))[:, None])[np.ix_(known, known)]
    for card, weights in zip(known, np.linalg.pinv(np.eye(len(known)) - instead, _UNDETERMINED), strict=True):
        level = weighted_sum(weights.tolist(), [worths[each] for each in known])
        levels[card] = replace(level, games=worths[card].games, step=worths[card].step)
    return levels


def _is_a_price(game: Game, name: str) -> bool:
    column = getattr(game.state, "kit_columns", {}).get(name)
    titles = (name, column.title) if column and column.kind in (int, float) else ()
    return any(_PRICE.get(word) for title in titles for word in re.split(r"[\W_]+", title))


# What the report says.

MOST_NAMED, MOST_DRAWN, MOST_VARIANTS, MOST_UNFOLDED = 4, 30, 6, 20
_DASH = Cell("—", number=0)
_WORDS = {
    HELPS: N_("clearly helps"),
    HURTS: N_("clearly hurts"),
    UNCLEAR: N_("no clear difference"),
    TOO_STRONG: N_("too strong"),
}


def _rows(view: View, variant: str, metric: str) -> list[CardRow]:
    return view.select("cards", CardRow, variant=variant, metric=metric)


def _measured(view: View, variant: str) -> list[CardRow]:
    """The best first."""
    rows = (row for row in _rows(view, variant, WORTH) if row.verdict != NOT_MEASURED)
    return sorted(rows, key=lambda row: -row.value)


def _names(view: View) -> dict[str, str]:
    return {card: retold(name) for card, name in view.study("cards", CardsInfo).names.items()}


def _finding(view: View, variant: str) -> str:
    rows, names, quoted = _measured(view, variant), _names(view), view.quoted(variant)
    if not rows:
        return _("Under {variant}, no card's worth could be measured.", variant=quoted)
    if too_strong := _too_strong(view, variant):  # beside which the rest seem to hurt
        return too_strong
    helping, hurting = (
        first_few([with_gain(view, names[row.card], row) for row in order if row.verdict == kind], MOST_NAMED)
        for kind, order in ((HELPS, rows), (HURTS, rows[::-1]))
    )
    if not (helping or hurting):
        return _(
            "Under {variant}, these games show no card to be better or worse to hold than another. More games may.",
            variant=quoted,
        )
    found = _clearly(quoted, helping, hurting)
    is_judged = view.study("cards", CardsInfo).seeks_too_strong and len(rows) > 2
    return sentences([found, _("But none stands out as too strong.")]) if is_judged and helping else found


def _clearly(quoted: str, helping: str, hurting: str) -> str:
    if helping and hurting:
        return _(
            "Under {variant}, it clearly helps to get {good}, and clearly hurts to get {bad}.",
            variant=quoted,
            good=helping,
            bad=hurting,
        )
    if helping:
        return _("Under {variant}, it clearly helps to get {good}.", variant=quoted, good=helping)
    return _("Under {variant}, it clearly hurts to get {bad}.", variant=quoted, bad=hurting)


def _too_strong(view: View, variant: str) -> str:
    if not (rows := sorted(_rows(view, variant, LEAD), key=lambda row: -row.value)):
        return ""
    names, lead = _names(view), with_interval(rows[0], result_unit(view), change=True)
    found = N_(
        "Under {variant}, {card} is too strong, or too cheap. To get it in place of a middling card changes a player's chance of winning by {gain}."
    )
    if view.info.has_payoffs:
        found = N_(
            "Under {variant}, {card} is too strong, or too cheap. To get it in place of a middling card changes a player's payoff by {gain}."
        )
    more = first_few([with_gain(view, names[row.card], row) for row in rows[1:]], MOST_NAMED)
    return sentences(
        [
            _(found, variant=view.quoted(variant), card=_("“{name}”", name=names[rows[0].card]), gain=lead),
            *([_("The same goes for {cards}.", cards=more)] if more else []),
            _("Try a variant that raises the cost or weakens the effect."),
        ]
    )


def headline(view: View) -> list[str]:
    return [_finding(view, view.baseline)] if _measured(view, view.baseline) else []


def _grid(view: View) -> Grid:
    names, rows = _names(view), list[list[Cell | str]]()
    for variant in view.variants:
        strong = {row.card for row in _rows(view, variant, LEAD)}
        for drawn, played, worth in zip(*(_rows(view, variant, each) for each in (DRAWN, PLAYED, WORTH)), strict=True):
            is_known, verdict = worth.verdict != NOT_MEASURED, TOO_STRONG if worth.card in strong else worth.verdict
            rows.append(
                [
                    view.name(variant),
                    names[worth.card],
                    Cell(str(worth.copies), number=worth.copies),
                    *(estimate_cell(row, "count") if row.copies else _DASH for row in (drawn, played)),
                    gain_cell(view, worth) if is_known else _DASH,
                    _(_WORDS[verdict]) if is_known else _("not measured"),
                ]
            )
    header = [
        _("Variant"),
        _("Card"),
        _("Copies"),
        _("Drawn in a game"),
        _("Played in a game"),
        _("Worth"),
        _("Verdict"),
    ]
    return Grid(header, rows, _("Every card") if len(rows) > MOST_UNFOLDED else "")


def _why_unmeasured(view: View) -> list[str]:
    if not view.info.has_payoffs and (why := why_no_winners(view, view.lead.players)):
        return [why]
    names = _names(view)
    rows = (row for variant in view.variants for row in _rows(view, variant, WORTH))
    if not (cards := dict.fromkeys(names[row.card] for row in rows if row.copies and row.verdict == NOT_MEASURED)):
        return []
    return [
        _(
            "Worth is measured only where a player could draw the card, or take it in place of another. That never happened for {cards}.",
            cards=first_few(list(cards), MOST_NAMED),
        )
    ]


def section(view: View) -> list[Block]:
    measure = (
        _("Change in the holder's payoff") if view.info.has_payoffs else _("Change in the chance of winning, in points")
    )
    method = _(
        "For each card, {games} deals are played twice. In one, a player gets that card: it is swapped into his first draw, or he is made to take it when it is on offer. In the other he gets another card. Its worth is the difference, after any price. A card is too strong if it stands far above the rest, allowing for its cost or price if a column has that name. This holds for a table of {table}: other players may use a card better or worse. “Clearly” allows for the number of cards compared, so it asks more than the 95% intervals shown. For narrower ones, raise games under cards in the config.",
        games=f"{view.study('cards', CardsInfo).games:,}",
        table=str(view.lead),
    )
    title = _("What each card is worth")
    drawn = [variant for variant in view.variants if _measured(view, variant)][:MOST_VARIANTS]
    told = dict.fromkeys([view.baseline, *view.variants[:MOST_VARIANTS]])
    return [
        Heading(title),
        *(Paragraph(_finding(view, variant)) for variant in told),
        *([Paragraph(sentences(why))] if (why := _why_unmeasured(view)) else []),
        *([Picture("cards", _chart(view, title, measure, drawn))] if drawn else []),
        _grid(view),
        *(Paragraph(text, quiet=True) for text in (method, *view.caveats())),
    ]


def _chart(view: View, title: str, measure: str, variants: list[str]) -> Bars:
    worths = [{row.card: row for row in _measured(view, variant)} for variant in variants]
    every = {card for each in worths for card in each}
    means = {card: np.mean([each[card].value for each in worths if card in each]) for card in sorted(every)}
    cards, notes = sorted(means, key=lambda card: -means[card]), view.caveats(variants)
    if len(cards) > MOST_DRAWN:
        cards[MOST_DRAWN // 2 : -MOST_DRAWN // 2] = []
        notes.append(
            _("Only the {count} highest and lowest are drawn. cards.csv has every card.", count=MOST_DRAWN // 2)
        )
    notes += left_out(view, "cards.csv", len(variants))
    names, scale = _names(view), 1 if view.info.has_payoffs else 100
    marks, panels = {HELPS: Style(BLUE, UP), HURTS: Style(VERMILION, DOWN), UNCLEAR: Style(GREY, CIRCLE)}, []
    for variant, worth in zip(variants, worths, strict=True):
        entries = [
            Entry(at, marks[row.verdict], scale * row.value, scale * row.low, scale * row.high)
            for at, card in enumerate(cards)
            if (row := worth.get(card))
        ]
        panels.append(BarPanel(view.name(variant), [names[card] for card in cards], entries, guides=[(0, GUIDE)]))
    legend = [(_(_WORDS[verdict]), mark) for verdict, mark in marks.items()]
    return Bars(
        title, panels, x_label=bracketed(measure, _("with 95% intervals")), columns=3, legend=legend, notes=notes
    )


CHAPTER = Chapter(headline, section)
