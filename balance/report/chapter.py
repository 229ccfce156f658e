"""A study's part of the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from balance.report.blocks import Block
from balance.report.view import Seating, View


@dataclass(frozen=True)
class Mixes:
    """Every combination of the changes between two variants, for the reader to switch on and off."""

    start: str
    end: str
    labels: list[str]  # of each change
    tables: dict[Seating, dict[str, object]]  # the games, as what-if.js reads them


@dataclass(frozen=True)
class Chapter:
    headline: Callable[[View], list[str]]  # for the answer, and the terminal
    section: Callable[[View], list[Block]] = lambda view: []
    files: Callable[[View], dict[str, bytes]] = lambda view: {}  # beside its tables and figures
    seated: Callable[[View], list[str]] = lambda view: []  # its own policies, for the report to explain
    leads: bool = False  # whether its headline comes before the others'
    mixes: Callable[[View], Mixes | None] = lambda view: None


def headlines(view: View, chapters: Sequence[Chapter]) -> list[str]:
    return [line for chapter in sorted(chapters, key=lambda each: not each.leads) for line in chapter.headline(view)]
