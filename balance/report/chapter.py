"""A study's part of the report, and what it may bring to the recommendation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from balance.report.blocks import Block
from balance.report.charts.style import GREY
from balance.report.view import Seating, View
from balance.results.played import Played
from balance.results.rows import GoalRow


@dataclass(frozen=True)
class Mixes:
    """Every combination of the changes between two variants, for the reader to switch on and off."""

    start: str
    end: str
    labels: list[str]  # of each change
    tables: dict[Seating, dict[str, object]]  # the games, as what-if.js reads them


@dataclass(frozen=True)
class Objection:
    text: str
    rules_out: bool = False  # or else it is only said
    is_weighty: bool = False  # and then beside the answer


@dataclass(frozen=True)
class RuleSet:
    """Something to recommend: a variant, or what a study made of one. Its words are fit for the brief."""

    name: str  # in a sentence
    heading: str  # over a column
    variant: str  # as the run describes it. For rules that an older run found, the variant that they were made of.
    goals: Sequence[GoalRow]
    changes: Sequence[str]  # from the box
    size: int  # how many options differ from the baseline
    notes: Sequence[str] = ()
    objections: Sequence[Objection] = ()
    is_found: bool = False  # by a study, so that the comparison's tables do not describe it
    played: Mapping[Seating, Played] = field(default_factory=dict)  # if so, its games; an older run has none
    merit: str = ""  # a sentence, if it is the best at a metric that the user asked to have the most or least of
    idle_rules: Sequence[str] = ()  # its house rules that never acted, at any table

    def was_studied(self, view: View) -> bool:
        """Whether the studies' rows for `variant` are its own."""
        return not self.is_found or self.variant in view.info.found

    def colour(self, view: View) -> str:
        return view.style(self.variant).colour if self.was_studied(view) else GREY


@dataclass(frozen=True)
class Guess:
    """The one most likely to overturn the answer."""

    said: Sequence[str]
    to_watch: str = ""  # at a playtest


@dataclass(frozen=True)
class Chapter:
    headline: Callable[[View], list[str]]  # for the opening, and the terminal
    section: Callable[[View], list[Block]] = lambda view: []
    files: Callable[[View], dict[str, bytes]] = lambda view: {}  # beside its tables and figures
    seated: Callable[[View], list[str]] = lambda view: []  # its own policies, for the report to explain
    leads: bool = False  # whether its headline comes before the others'
    mixes: Callable[[View], Mixes | None] = lambda view: None
    is_in_opening: bool = False  # so that its headline would say it twice
    offers: Callable[[View, Sequence[RuleSet]], list[RuleSet]] = lambda view, variants: []
    objections: Callable[[View, RuleSet], list[Objection]] = lambda view, rules: []
    guess: Callable[[View, RuleSet], Guess | None] = lambda view, rules: None
    in_brief: Callable[[View, Sequence[RuleSet]], list[str]] = lambda view, shown: []  # which has no headlines
    own_part: Callable[[View, RuleSet], Mapping[str, list[Block]]] = (
        lambda view, rules: {}
    )  # of the brief, by its title

    def with_found(self) -> "Chapter":
        """One that tells of the rules that an earlier study found, as of any variant."""
        return replace(
            self,
            headline=lambda view: self.headline(view.with_found),
            section=lambda view: self.section(view.with_found),
            files=lambda view: self.files(view.with_found),
            own_part=lambda view, rules: self.own_part(view.with_found, rules),
        )


def headlines(view: View, chapters: Sequence[Chapter]) -> list[str]:
    return [line for chapter in sorted(chapters, key=lambda each: not each.leads) for line in chapter.headline(view)]
