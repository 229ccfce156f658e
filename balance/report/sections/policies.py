"""Whether each conclusion holds for every policy of the run, and how strong `learned` turned out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from balance.i18n import N_, _, labelled, listed, ngettext, policy_name, sentences
from balance.kit.game import LEARNED
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, small_print
from balance.report.differences import beyond_chance
from balance.report.goals import VERDICTS, goal_text
from balance.report.numbers import estimate_cell, estimate_text
from balance.report.one_seat import result_unit
from balance.report.view import Seating, View
from balance.report.winning import has_rivals, main_metrics, side_shares
from balance.results import AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED, SCRIPTS_ALONE, worst
from balance.results.rows import MetricRow, by_metric

MOST_NAMED = 4
UNTOLD = "undecidable"


class Conclusion(NamedTuple):
    variant: str
    subject: str
    by_policy: list[Cell]

    @property
    def differs(self) -> bool:
        return len({cell.text for cell in self.by_policy if cell.tone != UNTOLD}) > 1

    @property
    def holds(self) -> bool:
        return not self.differs and all(cell.tone != UNTOLD for cell in self.by_policy)

    @property
    def verdict(self) -> Cell:
        if self.holds:
            return Cell(_("yes"), tone="met")
        return Cell(_("no"), tone="missed") if self.differs else Cell(_(VERDICTS[UNTOLD]), tone=UNTOLD)


def _tables(view: View) -> list[Seating]:
    return [table for table in view.tables if table.players == view.lead.players]


def _change(view: View, variant: str, table: Seating, metric: str) -> Cell:
    way = beyond_chance(view, variant, table, metric)
    words = {1: _("higher"), -1: _("lower"), 0: _("no clear difference")}[way]
    change = view.change(variant, table, metric)
    if math.isnan(change.value) and not way:
        return Cell(_("not known"), tone=UNTOLD)
    return Cell(words, estimate_text(change, view.unit(metric), change=True))


def _best_seat(view: View, variant: str, table: Seating) -> Cell:
    gap = view.value(variant, table, "seat_gap")
    if math.isnan(gap.value):
        return Cell(_("not known"), tone=UNTOLD)
    if not gap.low > 0:
        return Cell(_("no clear difference"))
    shares = side_shares(view, variant, table)
    side = N_("team {number}") if view.teams(variant, table.players) else N_("seat {number}")
    return Cell(_(side, number=max(shares, key=shares.__getitem__)))


def _conclusions(view: View) -> Iterator[Conclusion]:
    tables = _tables(view)
    for variant in view.variants:
        for rows in by_metric(view.goals_of(variant)).values():
            verdicts = [worst(row.verdict for row in rows if row.policy == table.policy) for table in tables]
            yield Conclusion(
                variant, goal_text(view, rows[0]), [Cell(_(VERDICTS[each]), tone=each) for each in verdicts]
            )
        for metric in main_metrics(view) if variant != view.baseline else ():
            subject = _("{metric}, against {baseline}", metric=view.label(metric), baseline=view.quoted(view.baseline))
            changes = [_change(view, variant, table, metric) for table in tables]
            if any(cell.detail for cell in changes):  # between two bounds there is nothing to conclude
                yield Conclusion(variant, subject, changes)
        if "seat_gap" in view.info.headline and has_rivals(view, view.lead):
            subject = _("The best team") if view.teams(variant) else _("The best seat")
            yield Conclusion(variant, subject, [_best_seat(view, variant, table) for table in tables])


def headline(view: View) -> list[str]:
    conclusions = list(_conclusions(view)) if len(_tables(view)) > 1 else []
    if not conclusions:
        return []
    differing = [each for each in conclusions if each.differs]
    holding = sum(each.holds for each in conclusions)
    said = [
        ngettext(
            "Of {count} conclusions, {holding} holds for every policy ({policies}).",
            "Of {count} conclusions, {holding} hold for every policy ({policies}).",
            holding,
            count=len(conclusions),
            holding=holding,
            policies=listed(table.policy for table in _tables(view)),
        )
    ]
    if untold := len(conclusions) - holding - len(differing):
        said.append(_("For lack of a value under some policy, {count} cannot be told.", count=untold))
    if 0 < len(differing) <= MOST_NAMED:
        named = (labelled(view.quoted(each.variant), each.subject) for each in differing)
        said.append(_("These depend on how people play: {conclusions}.", conclusions=_("; ").join(named)))
    elif differing:
        said.append(_("The others depend on how people play; a table below names them."))
    return [sentences(said)]


def _by_policy(view: View) -> list[Block]:
    if not (said := headline(view)):
        return []
    rows: list[list[Cell | str]] = [
        [
            view.name(each.variant),
            each.subject,
            each.verdict,
            *each.by_policy,
        ]
        for each in _conclusions(view)
    ]
    header = [
        _("Variant"),
        _("Conclusion"),
        _("Holds for all"),
        *(policy_name(table.policy) for table in _tables(view)),
    ]
    note = ngettext(
        "Goals are judged at every table, and the rest with {players} player.",
        "Goals are judged at every table, and the rest with {players} players.",
        view.lead.players,
        players=view.lead.players,
    )
    heading = Heading(_("Does it hold for every policy?"))
    return [heading, Paragraph(said[0]), Grid(header, rows), *small_print(note, *view.caveats())]


@dataclass(frozen=True, kw_only=True)
class StrengthRow(MetricRow):
    step: str
    plays_as: str = ""  # the best script, if training did not beat that
    trained_against: str = ""


def weaknesses(view: View) -> list[str]:
    """For the opening: a weak `learned` is called weak."""
    if not (alone := view.select("learned", StrengthRow, metric=AMONG_SCRIPTS)):
        return []
    invaded = view.select("learned", StrengthRow, metric=SCRIPT_AMONG_LEARNED)
    # Of two trainings, it is the one against itself that fills a table.
    filling = {
        (row.variant, row.players): row for row in sorted(invaded, key=lambda row: row.trained_against == LEARNED)
    }
    beaten = [row for row in filling.values() if row.step == "up"]
    warnings = {
        N_(
            "Under {variants}, training did not beat {script}, so learned plays as that does. Its games do not show what a clever player could do."
        ): [(row.plays_as, row.variant) for row in alone if row.plays_as],
        N_(
            "Under {variants}, learned did not turn out clearly stronger than {script}, so its games do not show what a clever player could do."
        ): [(row.policy, row.variant) for row in alone if row.step != "up" and not row.plays_as],
        N_(
            "Under {variants}, one {script} player gains at a table of learned ones, so their play is not the last word."
        ): [(row.policy, row.variant) for row in beaten],
    }
    said = [
        _(
            message,
            variants=view.all_quoted([*dict.fromkeys(name for each, name in found if each == script)]),
            script=script,
        )
        for message, found in warnings.items()
        for script in dict(found)
    ]
    if {row.policy for row in alone} == {"random"}:
        said.append(_("learned was tested only against random, which is easy to beat."))
    if any("learned" in table.policy for table in view.tables):
        said.append(
            _(
                "The intervals for learned leave out the luck of its training, which can move a figure by several points. Try another seed before you trust a close verdict."
            )
        )
    return [sentences(said)] if said else []


def _against(view: View, script: str) -> Grid:
    columns = [
        view.select("learned", StrengthRow, metric=metric, policy=script)
        for metric in (SCRIPTS_ALONE, AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED)
    ]
    unit = result_unit(view)
    header = [
        _("Variant"),
        _("Players"),
        _("Trained against"),
        *(
            _("One {policy} among {others}", policy=one, others=others)
            for one, others in ((script, script), ("learned", script), (script, "learned"))
        ),
    ]
    rows: list[list[Cell | str]] = [
        [
            view.name(found[0].variant),
            Cell(str(found[0].players), number=found[0].players),
            _("itself") if found[0].trained_against == LEARNED else policy_name(found[0].trained_against or "—"),
            *(estimate_cell(row, unit) for row in found),
        ]
        for found in zip(*columns, strict=True)
    ]
    return Grid(header, rows)


def _strength(view: View, level: int) -> list[Block]:
    if not (scripts := dict.fromkeys(row.policy for row in view.select("learned", StrengthRow))):
        return []
    method = _(
        "What one player gets, taking each seat in turn: his side's share of the wins in all games, or his payoff. Training used none of these games."
    )
    return [
        Heading(_("How strong learned turned out"), level),
        *(_against(view, script) for script in scripts),
        Paragraph(method, quiet=True),
    ]


def section(view: View) -> list[Block]:
    compared = _by_policy(view)
    return [*compared, *_strength(view, level=3 if compared else 2)]
