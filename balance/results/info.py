"""What a report needs to know of a run, without the config or the game.

To add a field, give it a default: that is what the runs stored before it read as.
"""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

StoredText = dict[str, object] | str  # a message with its values, for `retold` to put into any language
Number = int | float  # a whole number stays one, and is written as one
Prose = Annotated[str, BeforeValidator(lambda given: str(given or ""))]  # a user's game may give None, or a page number
OptionValues = dict[str, object]

OF_THE_CARDS = "(cards)"  # among a variant's changes, where the others have an option's name


def value_at(value: object, players: int) -> object:
    """A stored option's value at a table. One that differs by the number of players is a mapping."""
    return value.get(str(players)) if isinstance(value, dict) else value


class Record(BaseModel):
    """Typed data, which is stored and given to programs as plain dicts and lists."""

    model_config = ConfigDict(populate_by_name=True, extra="allow", defer_build=True)

    def stored(self) -> dict[str, object]:
        return self.model_dump(by_alias=True, exclude_unset=True)


class GameInfo(Record):
    name: str
    title: Prose
    rules_version: Number | str


class NamesWinners(Record):
    alone: bool = True
    together: bool = True


class TableInfo(Record):
    players: int
    policy: str


class RuleLine(Record):
    part: str
    text: StoredText = ""
    label: StoredText = ""
    copies: int | None = None
    assumed: bool = False
    is_house_rule: bool = False
    players: list[int] = []  # if it is not for every table
    outline: list[tuple[int, StoredText]] = []  # more lines of it, each with how far it is indented


class CardFace(Record):
    name: StoredText
    copies: int
    detail: StoredText = ""
    text: StoredText = ""
    is_an_event: bool = False


class RulebookInfo(Record):
    players: list[int]
    played: list[int]  # those of them that were simulated
    lines: list[int]  # places in `Rulebooks.lines`
    missing: list[str] = []  # the parts for which the game has no words
    notes: list[StoredText]
    faces: list[CardFace] = []  # to cut out
    faces_for_each: bool = False


class Rulebooks(Record):
    lines: list[RuleLine]
    books: dict[str, RulebookInfo]
    introduction: str = ""


class VariantInfo(Record):
    preset: str
    options: OptionValues
    guesses: list[str]
    changes: dict[str, StoredText] = {}  # from the box, at the usual table
    beyond_box: list[StoredText]
    caveat: StoredText | None
    house_rules: dict[str, StoredText] = {}  # those that are on: the user's own text, or else what each does
    what_rules_do: dict[str, StoredText] = {}  # the same rules, never from their text
    teams: list[list[int]] = []  # the seats of each
    teams_at: dict[str, list[list[int]]] = {}  # by the number of players
    feels_the_pace: bool | None = None  # whether the clock changes the play itself, at any table
    reads_the_clock: bool | None = None  # whether a house rule does that
    worth_trying: dict[str, list[object]] = {}  # other values of a few options, for the brief to offer


class RuleEvidence(Record):
    """What one house rule did in one variant's games. Each is a whole sentence, or empty."""

    example: StoredText = ""  # which game and turn, who, and before and after
    why_never: StoredText = ""  # the condition that never held, at a table where it never acted


class OptionInfo(Record):
    label: Prose
    meaning: Prose
    status: Prose
    source: Prose


class MetricInfo(Record):
    label: Prose
    meaning: Prose
    unit: str
    watched: bool
    number: int | None  # of its family's member, as the 30 of finished_within_30


class SeriesInfo(Record):
    name: str
    label: Prose
    unit: str


class FigureInfo(Record):
    name: str
    title: Prose
    axis: Prose
    shape: str = "histogram"
    series: list[SeriesInfo] = []
    items: Prose = ""
    note: Prose = ""


class SquareInfo(Record):
    """Other squares are given by their places in the board's list."""

    name: StoredText
    at: list[float]
    links: list[int]
    leads_to: int | None


class Skipped(TableInfo):
    """A combination that a study could not play."""

    changes: OptionValues
    reason: StoredText


class RunInfo(Record):
    version: str
    title: Prose
    config: str | None
    game: GameInfo
    names_winners: NamesWinners = NamesWinners()
    language: str
    seed: int
    horizon: Number
    baseline: str
    tables: list[TableInfo]
    usual_table: TableInfo
    variants: dict[str, VariantInfo]
    options: dict[str, OptionInfo]
    assumptions: list[list[str]]  # each a status and a sentence
    policies: dict[str, Prose]
    metrics: dict[str, MetricInfo]
    headline: list[str]
    answer: Prose
    figures: list[FigureInfo]
    studies: dict[str, dict[str, object]]  # each is read by the type in its study's folder
    warnings: list[StoredText]
    every_variant: OptionValues = {}
    chinese: dict[str, str] = {}  # the game's names for its options and policies
    item_names: dict[str, object] = {}
    house_rules: list[str] = []
    games_own_rules: list[str] = []  # those of them that the game's file has
    rule_evidence: dict[str, dict[str, RuleEvidence]] = {}  # by variant, then by house rule
    only_scripts: bool = True  # no table has a player who searches
    has_payoffs: bool = False
    endings: list[str] = []  # the metric of each named ending
    gauges: dict[str, Prose] = {}  # each with its label
    move_kinds: dict[str, Prose] = {}  # each with its words
    boards: dict[str, list[SquareInfo]] = {}  # by variant, at the usual table
    rulebooks: Rulebooks | None = None
    found: dict[str, VariantInfo] = {}  # by a study. Only the studies after it have these among their variants.
    cards_from_table: bool = False  # the user's own
