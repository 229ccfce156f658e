"""Each card's worth: the same deals are played as they fall, and again with that card swapped into one seat's draw."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, Field

from balance.analysis.card_names import card_names
from balance.analysis.one_seat import NOT_MEASURED, UNCLEAR, paired_gain, verdict_on
from balance.analysis.sample import metric_rows
from balance.analysis.sampler import Finding, Sampler, tracing
from balance.analysis.study import StudyAtOneTable
from balance.config.experiment import Experiment
from balance.config.sections import Games
from balance.config.studies import ConfigSection, StudySpec
from balance.errors import InputError
from balance.i18n import N_, _, bracketed, retold, sentences
from balance.kit.values import Switch
from balance.loading.registry import is_compiled
from balance.play.scenario import LEND, Scenario
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.limits import left_out
from balance.report.charts.style import BLUE, CIRCLE, DOWN, GREY, GUIDE, UP, VERMILION, Style
from balance.report.numbers import estimate_cell
from balance.report.one_seat import first_few, gain_cell, with_gain
from balance.report.view import View
from balance.report.winning import why_no_winners
from balance.results.info import Record, StoredText
from balance.results.rows import MetricRow

DRAWN, PLAYED, WORTH = "drawn_per_game", "played_per_game", "worth"
HELPS, HURTS = "helps", "hurts"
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
            for number, (card, (key, name)) in enumerate(zip(cards, card_names(cards), strict=True)):
                names[key], where = name, self.where(variant, card=key, copies=card.copies)
                uses = {DRAWN: watched.noted("cards.drawn", number), PLAYED: watched.noted("cards.played", number)}
                gained, lent = (lending.blocks(each)[:, number] for each in ("cards.gained", "cards.lent"))
                worth = paired_gain(lending, gained, lent)
                verdict = verdict_on(worth, self.size - len(self.scenarios), HELPS, HURTS)
                rows += metric_rows(where, uses, verdict="") + metric_rows(where, {WORTH: worth}, verdict=verdict)
        return Finding({self.name: pd.DataFrame(rows)}, CardsInfo(names=names, games=self.games))


# What the report says.

MOST_NAMED, MOST_DRAWN, MOST_VARIANTS, MOST_UNFOLDED = 4, 30, 6, 20
_DASH = Cell("—", number=0)
_WORDS = {HELPS: N_("clearly helps"), HURTS: N_("clearly hurts"), UNCLEAR: N_("no clear difference")}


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
    helping, hurting = (
        first_few([with_gain(view, names[row.card], row) for row in order if row.verdict == kind], MOST_NAMED)
        for kind, order in ((HELPS, rows), (HURTS, rows[::-1]))
    )
    if not (helping or hurting):
        return _(
            "Under {variant}, these games show no card to be better or worse to hold than another. More games may.",
            variant=quoted,
        )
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


def headline(view: View) -> list[str]:
    return [_finding(view, view.baseline)] if _measured(view, view.baseline) else []


def _grid(view: View) -> Grid:
    names, rows = _names(view), list[list[Cell | str]]()
    for variant in view.variants:
        for drawn, played, worth in zip(*(_rows(view, variant, each) for each in (DRAWN, PLAYED, WORTH)), strict=True):
            is_known = worth.verdict != NOT_MEASURED
            rows.append(
                [
                    view.name(variant),
                    names[worth.card],
                    Cell(str(worth.copies), number=worth.copies),
                    *(estimate_cell(row, "count") if row.copies else _DASH for row in (drawn, played)),
                    gain_cell(view, worth) if is_known else _DASH,
                    _(_WORDS[worth.verdict]) if is_known else _("not measured"),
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
            "Worth is measured only where another shuffle could give a player the card, to draw or to take once it is turned up. That never happened for {cards}.",
            cards=first_few(list(cards), MOST_NAMED),
        )
    ]


def section(view: View) -> list[Block]:
    measure = (
        _("Change in the holder's payoff") if view.info.has_payoffs else _("Change in the chance of winning, in points")
    )
    method = _(
        "For each card, {games} deals are played twice: as they fall, and with that card swapped into one player's first draw. If he does not draw such cards, it is turned up instead, and the games count in which he takes it. Its worth is what he gains over the card that he would have had. It holds for a table of {table}: other players may use a card better or worse. “Clearly” allows for the number of cards compared, so it asks more than the 95% intervals shown. For narrower ones, raise games under cards in the config.",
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
