"""How long a game takes. A page shows one table at a time, and the files in figures/ show the lead table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from balance.i18n import _, policy_name
from balance.report.blocks import Block, Chart, Heading, Picture, small_print
from balance.report.charts import curves
from balance.report.charts.histogram import Histogram
from balance.report.charts.lengths import length_histogram
from balance.report.charts.limits import MOST_CHOICES, drawn_tables, drawn_variants, left_out
from balance.report.charts.measures import measure_histogram
from balance.report.view import Seating, View
from balance.results.info import FigureInfo


@dataclass(frozen=True)
class Switched:
    """Histograms of which one is shown. Each has a key, with an answer to every question."""

    questions: Mapping[str, Sequence[str]]
    panels: Mapping[tuple[int, ...], Histogram]
    shown: tuple[int, ...]


def _questions(tables: Sequence[Seating]) -> tuple[dict[str, list[str]], dict[Seating, tuple[int, ...]]]:
    """What picks a table, and each one's answers: its size and its policy, if every pair of them was played."""
    sizes = list(dict.fromkeys(table.players for table in tables))
    policies = list(dict.fromkeys(table.policy for table in tables))
    if len(sizes) == 1 or len(sizes) * len(policies) > len(tables):
        return {_("Table"): list(map(str, tables))}, {table: (at,) for at, table in enumerate(tables)}
    answers: dict[Seating, tuple[int, ...]] = {
        table: (sizes.index(table.players), policies.index(table.policy)) for table in tables
    }
    return {_("Players"): list(map(str, sizes)), _("Policy"): list(map(policy_name, policies))}, answers


def _switched(view: View, file: str, kinds: Mapping[str, Mapping[Seating, Histogram]], names: list[str]) -> list[Block]:
    """`file` has the numbers, and `names` are those of the kinds' files in figures/."""
    tables = list(next(iter(kinds.values())))
    questions, answers = _questions(tables)
    panels = {
        (*answers[table], kind): histogram
        for kind, by_table in enumerate(kinds.values())
        for table, histogram in by_table.items()
    }
    questions[_("Measured in")] = list(kinds)
    blocks: list[Block] = [Chart("switched.html.jinja", Switched(questions, panels, (*answers[view.lead], 0)))]
    blocks += small_print(*left_out(view, file, tables=len(tables)))
    for name, by_table in zip(names, kinds.values(), strict=True):
        noted = replace(by_table[view.lead], notes=[*by_table[view.lead].notes, *left_out(view, file, tables=1)])
        blocks.append(Picture(name, noted, in_page=False))
    return blocks


def lengths(view: View) -> list[Block]:
    variants, tables = drawn_variants(view), drawn_tables(view, most=MOST_CHOICES)
    minutes, turns = (
        {
            table: length_histogram(view, variants, table, unit, left_out(view, "lengths.csv", len(variants)))
            for table in tables
        }
        for unit in ("minutes", "turns")
    )
    return _switched(
        view, "lengths.csv", {_("Minutes"): minutes, _("Turns"): turns}, ["length-minutes", "length-turns"]
    )


def measure(view: View, declared: FigureInfo) -> list[Block]:
    by_table = {table: measure_histogram(view, declared, table) for table in drawn_tables(view, most=MOST_CHOICES)}
    return _switched(view, "distributions.csv", {"": by_table}, [declared.name])


def section(view: View) -> list[Block]:
    return [Heading(_("How long a game takes")), *lengths(view), *curves.finished_pictures(view)]
