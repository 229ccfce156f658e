"""Why a game goes as it does: its gauges over time, the cards that stay in hand, and who pays whom."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from balance.i18n import N_, _, bracketed, labelled, ngettext, sentences
from balance.kit.metrics import HAND
from balance.report.blocks import Block, Cell, Chart, Grid, Heading, Paragraph, paragraph
from balance.report.charts.breakdowns import breakdown
from balance.report.charts.curves import curve
from balance.report.charts.kinds import KeyBar, KeyBars, LinePanel, Lines, Series
from balance.report.charts.lengths import lengths_of
from balance.report.charts.limits import at_most, drawn_variants, left_out
from balance.report.charts.scale import Scale
from balance.report.numbers import amount, percent, plain_number
from balance.report.plain_words import company
from balance.report.recommendation import Recommendation
from balance.report.view import View
from balance.results import MISSED
from balance.results.timeline import BY_ROUND, CARDS_HELD, DECK, PAYMENTS, STANDSTILL, UNFINISHED

MOST_LINES, MOST_FIGURES, MOST_KINDS = 6, 3, 6
OFTEN_UNFINISHED = 0.05
NOTABLE = 1.2  # times as much
FEWEST_GAMES = 10  # for a sentence on the slow ones


class Held(NamedTuple):
    name: str
    share: float  # of the cards in hand
    low: float
    deck: float

    @property
    def stays(self) -> bool:
        """The margin is doubled, since this kind is picked from many."""
        return self.share >= NOTABLE * self.deck and 2 * self.low - self.share > self.deck


def _line(view: View, variant: str, figure: str, series: str) -> Series | None:
    line = curve(view, variant, view.lead, figure=figure, series=series)
    return replace(line, low=(), high=()) if len(line.x) > 1 else None


def _lines(view: View, title: str, lines: dict[str, Series]) -> list[Block]:
    """Of each variant; or nothing, if no line moves."""
    if not any(np.ptp(line.y) for line in lines.values()):
        return []
    title = bracketed(title, company(view, view.lead))
    ends = {name: f"{plain_number(line.y[0])} → {plain_number(line.y[-1])}" for name, line in lines.items()}
    chart = Lines(
        title,
        [LinePanel("", list(lines.values()), Scale(0, is_whole=True))],
        Scale(0) if all(min(line.y) >= 0 for line in lines.values()) else Scale(),
        x_label=_("Rounds played"),
        legend=[(labelled(view.name(name), ends[name]), line.style) for name, line in lines.items()],
    )
    as_text = Grid(
        [_("Variant"), _("Rounds played"), title],
        [[view.name(name), f"{line.x[0]} → {line.x[-1]}", ends[name]] for name, line in lines.items()],
    )
    return [Chart("panels.html.jinja", chart, [as_text])]


def _pairs(title: str, axis: str, pairs: list[KeyBar], legend: str) -> list[Block]:
    as_text = Grid([axis, title], [[pair.name, pair.text] for pair in pairs])
    return [Chart("bars.html.jinja", KeyBars(sentences([title, legend]), pairs), [as_text])]


def _held(view: View, variant: str) -> tuple[list[Held], bool]:
    """Those that most exceed their share of the deck come first; and whether the games are the unfinished ones."""
    rows = breakdown(view, variant, CARDS_HELD)
    deck, held = rows[rows["series"] == DECK], rows[rows["series"] != DECK]
    if held.empty or held["count"].iloc[0] < FEWEST_GAMES:
        return [], False
    kinds = [
        Held(view.item_name(CARDS_HELD, item), share, low, of_deck)
        for item, share, low, of_deck in zip(held["item"], held["value"], held["low"], deck["value"], strict=True)
    ]
    return sorted(kinds, key=lambda kind: kind.deck - kind.share), held["series"].iloc[0] == UNFINISHED


def _growth(view: View, variant: str) -> list[str]:
    line = _line(view, variant, HAND + BY_ROUND, HAND) if HAND in view.info.gauges else None
    if not line or not line.y[-1] > NOTABLE * line.y[0] > 0:
        return []
    return [
        ngettext(
            "Under {name} hands grow: from {first} card to {last}, in the games still going after round {round}.",
            "Under {name} hands grow: from {first} cards to {last}, in the games still going after round {round}.",
            plain_number(line.y[0]),
            name=view.quoted(variant),
            first=plain_number(line.y[0]),
            last=plain_number(line.y[-1]),
            round=line.x[-1],
        )
    ]


def _staying(view: View, variant: str) -> list[str]:
    kinds, is_cut = _held(view, variant)
    if not (kind := next((kind for kind in kinds if kind.stays), None)):
        return []
    message = N_(
        "In the slowest games of {name}, “{card}” cards stay in hand: they are {held} of the hands and {deck} of the deck."
    )
    if is_cut:
        message = N_(
            "In the games of {name} that do not finish, “{card}” cards pile up: they are {held} of the hands and {deck} of the deck."
        )
    return [_(message, name=view.quoted(variant), card=kind.name, held=percent(kind.share), deck=percent(kind.deck))]


def reason(view: View, variant: str) -> str:
    """What holds its slow games up, in one sentence; or nothing."""
    return next(iter(_staying(view, variant) or _growth(view, variant)), "")


def slow_baseline(view: View, advice: Recommendation) -> list[Block]:
    """For the opening: the reason, if the baseline often does not finish, or misses a goal by being too long."""
    is_slow = view.value(view.baseline, view.lead, "unfinished_share").value >= OFTEN_UNFINISHED or any(
        (goal.metric.startswith(("finished_within_", "over_within_", "class_finishes")) and goal.known < goal.min)
        or (goal.metric.startswith(("minutes_", "turns_")) and goal.known >= goal.max)
        for goal in advice.baseline.goals
        if goal.verdict == MISSED
    )
    return [Paragraph(why)] if is_slow and (why := reason(view, view.baseline)) else []


def _dead_ends(view: View, variant: str) -> list[str]:
    """Whether anything still happens in the games that are cut off, and whether it pays to play on."""
    rows = breakdown(view, variant, STANDSTILL)
    if rows.empty or rows["count"].iloc[0] < FEWEST_GAMES:
        return []
    still = float(rows["value"].iloc[0])
    words = {"name": view.quoted(variant), "share": percent(max(still, 1 - still))}
    said: list[str] = [
        _(
            "The unfinished games of {name} look like dead ends: in {share} of them no hand, count or standing changes in the last quarter of the game.",
            **words,
        )
        if still > 0.5
        else _(
            "The unfinished games of {name} are not at a standstill: in {share} of them a hand, a count or a standing still changes in the last quarter of the game.",
            **words,
        )
    ]
    ended, cut = lengths_of(view, variant, view.lead)
    if cut[UNFINISHED] and not cut["time_limit"]:
        late = ended.games[ended.values > view.info.horizon / 2].sum()
        said.append(
            _(
                "Of all the games still going after {half}, {share} finish if they get as long again.",
                half=amount(view.info.horizon / 2, "minutes"),
                share=percent(late / (late + cut[UNFINISHED])),
            )
        )
    return said


def _over_time(view: View, variants: list[str]) -> list[Block]:
    blocks: list[Block] = []
    for gauge, label in view.info.gauges.items():
        lines = {variant: line for variant in variants if (line := _line(view, variant, gauge + BY_ROUND, gauge))}
        blocks += _lines(view, _(label), lines)
    note = _(
        "A round is a turn for each seat. Each point is the mean over the seats, in the games still going. A line stops when fewer than one game in twenty is left."
    )
    return [*blocks, Paragraph(note, quiet=True)] if blocks else []


def _cards(view: View, variant: str) -> list[Block]:
    kinds, is_cut = _held(view, variant)
    if not kinds:
        return []
    name = view.quoted(variant)
    if not (said := _staying(view, variant)):
        return [
            Paragraph(
                _("Under {name} no kind of card clearly stays in hand longer than its share of the deck.", name=name)
            )
        ]
    title = (
        _("The cards that stay longest, in the unfinished games of {name}.", name=name)
        if is_cut
        else _("The cards that stay longest, in the slowest tenth of the games of {name}.", name=name)
    )
    pairs = [
        KeyBar(
            kind.name,
            kind.share,
            _("{held}, deck {deck}", held=percent(kind.share), deck=percent(kind.deck)),
            view.style(variant).colour,
            kind.deck,
        )
        for kind in kinds[:MOST_KINDS]
    ]
    legend = _("A bar is the share of the hands through the game, and its mark the share of the deck.")
    return [Paragraph(said[0]), *_pairs(title, _("Kind of card"), pairs, legend)]


def _paid(view: View, variant: str, series: str) -> np.ndarray[tuple[int, ...], np.dtype[np.float64]]:
    """By payer, then by payee."""
    rows, paid = breakdown(view, variant, PAYMENTS, series=series), np.zeros((view.lead.players,) * 2)
    for item, value in zip(rows["item"], rows["value"], strict=True):
        payer, payee = item.split(">")
        paid[int(payer) - 1, int(payee) - 1] = value
    return paid


def _who_pays_whom(view: View, variant: str) -> list[Block]:
    by_place, by_seat = (_paid(view, variant, series) for series in ("by_place", "by_seat"))
    if not by_seat.any():
        return []
    name, numbers = view.quoted(variant), range(1, view.lead.players + 1)
    places, seats = (
        [_("Place {number}", number=at) for at in numbers],
        [_("Seat {number}", number=at) for at in numbers],
    )
    paid, labels = (by_place, places) if by_place.any() else (by_seat, seats)
    got, gave = ([*map(plain_number, paid.sum(axis=axis))] for axis in (0, 1))
    said: list[str] = []
    if by_place.any():
        said.append(
            _(
                "Under {name} the player who comes first receives {got} a game and pays {gave}; the one who comes last receives {last_got} and pays {last_gave}.",
                name=name,
                got=got[0],
                gave=gave[0],
                last_got=got[-1],
                last_gave=gave[-1],
            )
        )
    to_last_mover = np.trace(np.roll(by_seat, 1, axis=1)) / by_seat.sum()
    if to_last_mover > NOTABLE / (len(seats) - 1):
        said.append(_("{share} of what is paid goes to the seat before the payer's.", share=percent(to_last_mover)))
    so_far = breakdown(view, variant, PAYMENTS, series="by_round")
    half_way = so_far["item"][so_far["value"] >= so_far["value"].max() / 2].iloc[0]
    said.append(_("Half of all that is paid has been paid by the end of round {round}.", round=half_way))
    pairs = [
        KeyBar(
            label,
            paid[:, at].sum(),
            _("receives {got}, pays {gave}", got=got[at], gave=gave[at]),
            view.style(variant).colour,
            paid[at].sum(),
        )
        for at, label in enumerate(labels)
    ]
    title, legend = (
        _("Who receives and who pays, under {name}.", name=name),
        _("A bar is what he receives in a game, and its mark what he pays."),
    )
    grids = [
        Grid(
            [_("Paid by ↓ to →"), *names],
            [
                [payer, *(Cell(plain_number(each), number=float(each)) for each in row)]
                for payer, row in zip(names, table, strict=True)
            ],
            folded=labelled(view.name(variant), folded),
        )
        for table, names, folded in (
            (by_place, places, _("Who pays whom, by final place")),
            (by_seat, seats, _("Who pays whom, by seat")),
        )
        if table.any()
    ]
    return [Paragraph(sentences(said)), *_pairs(title, "", pairs, legend), *grids]


def _payments(view: View, variants: list[str], detailed: list[str]) -> list[Block]:
    from_nothing = {
        variant: replace(line, x=[0, *line.x], y=[0, *line.y])
        for variant in variants
        if (line := _line(view, variant, PAYMENTS, "by_round"))
    }
    return [
        *(block for variant in detailed for block in _who_pays_whom(view, variant)),
        *_lines(view, _("Paid so far, by all players together"), from_nothing),
    ]


def section(view: View) -> list[Block]:
    variants = at_most(MOST_LINES, drawn_variants(view), [view.baseline])
    detailed = at_most(MOST_FIGURES, variants, [view.baseline])
    said = [[*_growth(view, variant), *_dead_ends(view, variant)] for variant in detailed]
    course = [
        *(block for each in said for block in paragraph(each)),
        *_over_time(view, variants),
        *(block for variant in detailed for block in _cards(view, variant)),
    ]
    payments = _payments(view, variants, detailed)
    is_slow = any(_held(view, variant)[1] or _dead_ends(view, variant) for variant in detailed)
    blocks = [
        *([Heading(_("What holds a game up") if is_slow else _("How a game unfolds")), *course] if course else []),
        *([Heading(_("Who pays whom"), 3 if course else 2), *payments] if payments else []),
    ]
    notes = [*left_out(view, "breakdowns.csv", len(detailed), 1), *view.caveats(variants)]
    return blocks and [*blocks, *paragraph(notes, quiet=True)]
