"""Such a game without its rules, as plain data. With a program, it is all that a worker needs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from balance.chinese import SPELLINGS
from balance.house_rules.reading import RESERVED
from balance.i18n import N_
from balance.kit.bits import set_of
from balance.kit.board import Square
from balance.kit.game import Game, Name, Policy, Settings
from balance.kit.metrics import COUNT, SHARE, Gauge, Metric
from balance.kit.moves import Endings, Move
from balance.kit.options import ASSUMED, Between, Option, Options
from balance.kit.parameters import Parameter
from balance.kit.sheets import word_code
from balance.kit.square_tables import SquaresRead, read_squares
from balance.kit.tabletop import components as kit
from balance.kit.tabletop.assembly import assembled
from balance.kit.tabletop.card_tables import CARD_ROWS
from balance.kit.tabletop.storage import LARGEST, UNROLLED, Sight
from balance.kit.values import Number
from balance.yaml_games import build
from balance.yaml_games.build import BUILD, MEASURE_UNIT, MOST_POLICIES, Table

DECK, HAND, DISCARD, SQUARE, DO = "deck", "hand", "discard", "square", "do"
BOARD_FILE, SQUARES, START, TURN_SECONDS = "board_file", "squares", "start", "turn_seconds"
STOP, STAY, BOUNCE, ROUND = "stop", "stay", "bounce", "round"
ENDS = ("win", "lose", "end_game")  # the effects
TAKEN = (
    *RESERVED,
    CARD_ROWS,
    START,
    SQUARES,
    BOARD_FILE,
    TURN_SECONDS,
    "time_limit",
    "pace_scale",
    "policy",
)  # options
SECONDS = Number(0.1, 3600)
_KINDS: dict[str, type] = {kind.__name__: kind for kind in (int, float, bool, str)}


class PileSpec(NamedTuple):
    name: str
    label: str
    for_each: bool = False
    seen_by: int = Sight.EVERYONE
    cards: Any = ""  # the table that it begins with
    is_spread: bool = True


class NumberSpec(NamedTuple):
    name: str
    label: str
    for_each: bool = False
    length: int = 1
    start: int = 0
    low: int = -LARGEST
    high: int = LARGEST
    faces: Sequence[int] = ()
    words: Sequence[str] = ()
    seen_by: int = Sight.EVERYONE
    is_of_squares: bool = False


class BoardSpec(NamedTuple):
    first: int
    last: int
    past_the_end: str

    def read(self, options: Options) -> SquaresRead:
        return read_squares(options.get(BOARD_FILE), self.last - self.first + 1, self.first, self.past_the_end == ROUND)


class Outline(NamedTuple):
    name: str
    title: str
    players: Sequence[int]  # the fewest and the most
    seconds: float
    piles: Sequence[PileSpec] = ()
    numbers: Sequence[NumberSpec] = ()
    columns: Mapping[str, Sequence[str]] = {}  # of the cards: what each holds, and its title
    board: BoardSpec | None = None
    is_cooperative: bool = False
    has_score: bool = False
    moves: Mapping[str, str] = {}  # each kind, with its words
    endings: Sequence[str] = ()
    policies: Mapping[str, tuple[str, Mapping[str, float]]] = {}  # each with its meaning and its parameters
    measures: Mapping[str, bool] = {}  # whether each is yes or no
    gauges: Mapping[str, str] = {}  # each with its label
    features: int = 1
    asks_first: bool = False  # the turn begins with a choice

    @property
    def parts(self) -> list[PileSpec | NumberSpec]:
        return [*self.numbers, *self.piles]

    @property
    def words(self) -> list[str]:
        """That its counters and dice hold. A move names one by its place here."""
        return [word for part in self.numbers for word in part.words]

    @classmethod
    def from_json(cls, text: str) -> "Outline":
        outline = cls(*json.loads(text))
        return outline._replace(
            piles=[PileSpec(*each) for each in outline.piles],
            numbers=[NumberSpec(*each) for each in outline.numbers],
            board=outline.board and BoardSpec(*outline.board),
        )


def as_name(words: str) -> str:
    """For a metric or a column of a CSV file."""
    return "_".join("".join(each if each.isalnum() else " " for each in words).split())


def _pile(spec: PileSpec, are_decks_own: bool) -> kit.Part[object]:
    given: dict[str, Any] = {"cards": spec.cards, "seen_by": Sight(spec.seen_by), "label": spec.label}
    if spec.for_each:
        pile: kit.PilePart[object] = (kit.Hands if spec.name == HAND else kit.Piles)(own_cards=are_decks_own, **given)
    else:
        pile = kit.Pile(**given)
    pile.is_spread = spec.is_spread
    return pile


def _number(spec: NumberSpec) -> kit.Part[object]:
    part: kit.NumberPart[object]
    if spec.faces:
        dice = kit.Cups if spec.for_each else kit.Dice
        part = dice(spec.length, spec.faces, seen_by=Sight(spec.seen_by), label=spec.label)
    elif spec.for_each:
        part = kit.Track(spec.start, low=spec.low, high=spec.high, label=spec.label)
    else:
        part = kit.Counters(spec.length, start=spec.start, low=spec.low, high=spec.high, label=spec.label)
    part.words, part.is_of_squares = tuple(spec.words), spec.is_of_squares
    return part


class _Parts(dict[str, kit.Part[object]]):
    def __deepcopy__(self, memo: object) -> "_Parts":
        """Every copy of a plain state shares them."""
        return self


def _columns(outline: Outline) -> Iterator[tuple[str, kit.Column]]:
    for name, (kind, title) in outline.columns.items():
        column = kit.Column(_KINDS[kind], title=title)
        column.is_field, column.is_aside = False, name == DO
        yield name, column


def _layout(outline: Outline) -> type[kit.Tabletop]:
    """It only describes the components, which lie in the state of the one build."""
    parts, are_decks_own = _Parts(), any(pile.name == DECK and pile.for_each for pile in outline.piles)
    for spec in outline.parts:
        part = _pile(spec, are_decks_own) if isinstance(spec, PileSpec) else _number(spec)
        part.name, part.first = (
            spec.name,
            sum(each.room for each in parts.values() if each.holds_cards == part.holds_cards),
        )
        parts[spec.name] = part
    layout: Any = type("Components", (kit.Tabletop,), {"__module__": __name__})
    layout.kit_parts, layout.kit_columns, layout.kit_takes_new_cards = parts, dict(_columns(outline)), True
    return layout  # type: ignore[no-any-return]


def _prepare(outline: Outline, game: Game, state: Table, settings: Settings) -> None:
    parts: Mapping[str, kit.Part[object]] = game.state.kit_parts  # type: ignore[attr-defined]
    vars(state)["kit_parts"] = parts
    game.put_settings(state, settings)
    for name, part in parts.items():
        if isinstance(part, kit.NumberPart):  # dice and words begin blank
            start = UNROLLED if part.faces or part.words else settings.get(f"{START}.{name}", part.start)
            state.kit_first_number[part.first : part.first + part.room] = [start] * part.room
    state.is_cooperative, state.has_score, state.features = outline.is_cooperative, outline.has_score, outline.features
    state.asks_first = outline.asks_first
    state.first_policy = 1 + MOST_POLICIES - len(outline.policies)
    state.first_hand = parts[HAND].first if game.hand else -1
    state.first_piece, state.first_square = (parts[SQUARE].first, outline.board.first) if outline.board else (-1, 0)
    state.card_comes_first, state.card_comes_second = (
        set_of(*(int(kind) for kind in game.move_kinds if kind.fields[at : at + 1] == ("card",))) for at in range(2)
    )


def _squares(settings: Settings) -> list[Square]:
    return [
        Square(number, name, tuple(links), leads_to, at and tuple(at))
        for number, name, links, leads_to, at in settings.get(SQUARES, ())
    ]


def _declared(outline: Outline) -> Game:
    words = {word_code(word): word for word in outline.words}
    has_hand = any(pile.name == HAND and pile.for_each for pile in outline.piles)

    def resolve(options: Options, players: int) -> Settings:
        own = {name: value for name, value in options.items() if name != BOARD_FILE}
        return own | ({SQUARES: outline.board.read(options).squares} if outline.board else {})

    def name_of(settings: Settings, field: str, number: int) -> Name:
        if field in ("named_square", "target") and outline.board:
            return Name(number, settings[SQUARES][number - outline.board.first][1] or str(number))
        if field == "word":
            return Name(outline.words[number], outline.words[number])
        if number == UNROLLED:
            return Name("", "—")
        return Name(words.get(number, number), words.get(number, str(number)))

    endings = Endings(**{as_name(ending): ending for ending in outline.endings})
    metrics = [
        Metric(
            as_name(name),
            name,
            N_("A measure that the game's file defines, as the game ends."),
            f"own.{as_name(name)}",
            unit=SHARE if is_share else COUNT,
            yes_or_no=is_share,
            scale=1 if is_share else 1 / MEASURE_UNIT,
        )
        for name, is_share in outline.measures.items()
    ]
    seconds = Option(
        TURN_SECONDS,
        SECONDS,
        outline.seconds,
        N_("Seconds for a turn."),
        N_("Seconds a turn"),
        ASSUMED,
        plausible=Between(max(SECONDS.low, outline.seconds / 2), min(SECONDS.high, outline.seconds * 2)),
    )
    return Game(
        name=outline.name,
        title=outline.title,
        players=range(outline.players[0], outline.players[1] + 1),
        chinese={name: " ".join(each) for name, each in SPELLINGS["game_names"].items()},
        state=_layout(outline),
        moves=BUILD.moves,
        apply=BUILD.apply,
        winners=None if outline.is_cooperative else build.winners,
        table_wins=(lambda state: bool(state.house_rules.winners)) if outline.is_cooperative else None,
        standing=build.standing if outline.has_score else Game.standing,
        move_kinds=[Move.of(number, *each) for number, each in enumerate(outline.moves.items())],
        endings=endings,
        policies=[
            Policy(name, BUILD.policies[0].choose, meaning, parameters=[Parameter(name, *each) for each in own.items()])
            for name, (meaning, own) in outline.policies.items()
        ],
        options=[seconds],
        resolve=resolve,
        prepare=lambda state, settings: None,
        squares=_squares,
        square=build.square if outline.board else None,
        hooks=BUILD.hooks,
        measures=[metric.total for metric in metrics],
        measure=build.measure,
        metrics=metrics,
        headline=[*Game.headline, *(metric.name for metric in metrics)],
        gauges=[Gauge(*each, build.gauge(at)) for at, each in enumerate(outline.gauges.items(), start=has_hand)],
        events=build.EVENTS,
        name_of=name_of,
    )


@cache
def game_of(text: str) -> Game:
    """Of an outline as JSON."""
    outline = Outline.from_json(text)
    game = assembled(_declared(outline), TURN_SECONDS)
    return replace(game, outline=text, prepare=lambda state, settings: _prepare(outline, game, state, settings))
