"""A study's part of the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from balance.report.blocks import Block
from balance.report.view import View


@dataclass(frozen=True)
class Chapter:
    headline: Callable[[View], list[str]]  # for the answer, and the terminal
    section: Callable[[View], list[Block]] = lambda view: []
    files: Callable[[View], dict[str, bytes]] = lambda view: {}  # beside its tables and figures
    seated: Callable[[View], list[str]] = lambda view: []  # its own policies, for the report to explain
    leads: bool = False  # whether its headline comes before the others'


def headlines(view: View, chapters: Sequence[Chapter]) -> list[str]:
    return [line for chapter in sorted(chapters, key=lambda each: not each.leads) for line in chapter.headline(view)]
