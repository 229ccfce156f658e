"""From a game's file to the game. What a formula means is checked when it is written into a program."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from balance.errors import InputError, quoted
from balance.house_rules.book import RuleBook
from balance.house_rules.expressions import has_luck
from balance.house_rules.formula import parse
from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.reading import TableReader, check_name, read_rules
from balance.house_rules.rule import (
    Keys,
    MisWritten,
    Origin,
    Placed,
    Steps,
    at,
    effects_in,
    formulas_in,
)
from balance.house_rules.steps import Entries, StepReader, entries_of, formula
from balance.house_rules.table_facts import PartFact
from balance.house_rules.vocabulary import BLOCK_KEYS, CHOICE_KEYS, STEP_KEYS, WHO, WORDS, all_spellings, names_of
from balance.i18n import Text, _
from balance.kit.game import Game
from balance.kit.options import Option
from balance.kit.sheets import TableFile, fold
from balance.kit.state import MAX_PLAYERS
from balance.kit.values import Switch, Whole, Words
from balance.yaml_games.board import is_a_track
from balance.yaml_games.build import MOST_MEASURES, MOST_POLICIES
from balance.yaml_games.cells import Cells
from balance.yaml_games.choices import asks_first, choices_in, name_of_step
from balance.yaml_games.components import Components, given_or
from balance.yaml_games.idle import idle_parts
from balance.yaml_games.keys import GAME
from balance.yaml_games.options import board_option, is_a_number, number_option, own_options
from balance.yaml_games.outline import ENDS, ROUND, SECONDS, SQUARE, TAKEN, Outline, as_name, game_of
from balance.yaml_games.policies import read_policies
from balance.yaml_games.readings import with_readings
from balance.yaml_games.script import Script
from balance.yaml_games.stale import check_no_stale_dice
from balance.yaml_games.words import OWN_PLAY_AGAIN, hooks_of
from balance.yaml_games.written import Written

USUAL_SECONDS, MOST_NAMED, MOST_ENDINGS = 10, 60, 12


@dataclass(frozen=True, kw_only=True)
class GameBook(RuleBook):
    """It also has all that the game's file says, to be put into words."""

    written: Written
    cells: Cells


class Loaded(NamedTuple):
    game: Game
    written: Written
    cells: Cells
    warnings: list[Text]

    @property
    def book(self) -> RuleBook:
        script = partial(Script, self.written, self.cells)
        return GameBook(self.written.rules, script=script, written=self.written, cells=self.cells)


def _players(given: object) -> list[int]:
    ends = given if isinstance(given, list) else re.split(r"\s*(?:[-–—~～到至]|to)\s*", str(given))
    sizes = [Whole(1, MAX_PLAYERS).read(each) for each in ends]
    if not sizes or sizes != sorted(sizes) or (sizes[2:] and sizes != [*range(sizes[0], sizes[-1] + 1)]):
        raise InputError(_("Give the fewest and the most players, as in 2-4."))
    return [sizes[0], sizes[-1]]


class _Reader:
    def __init__(self, data: object, origin: Origin, name: str, read_table: TableReader, peek: TableReader) -> None:
        self.top, self.read_table = (origin,), read_table
        self.entries = entries = entries_of(data, self.top, GAME.names)
        if "turn" not in entries:
            raise MisWritten(_("A game needs a turn, with the steps that a player takes."), self.top)
        self.parts = parts = Components(peek)
        parts.read(entries)
        outline = Outline(
            name,
            given_or(entries, "name", Words(100).read, name),
            given_or(entries, "players", _players, [2, 6]),
            given_or(entries, "seconds", SECONDS.read, USUAL_SECONDS),
            [*parts.piles.values()],
            [*parts.numbers.values()],
            parts.columns,
            parts.board,
            given_or(entries, "cooperative", Switch().read, False),
        )
        text = given_or(entries, "text", Words(2000).read, "")
        self.written = Written(outline, text, discards=parts.discards, refills=parts.refills)
        self.written.given = {*entries, *parts.on_board}
        self.numbers: list[Option] = []
        self.taken: list[str] = []
        self.places: dict[str, Keys] = {}  # of each name in the file

    def named(self, section: str, most: int = MOST_NAMED) -> Entries:
        found = entries_of(*self.entries[section], None) if section in self.entries else {}
        if len(found) > most:
            raise MisWritten(_("At most {most} can be listed here.", most=most), self.entries[section][1])
        return found

    def claim(self, name: str, keys: Keys) -> None:
        with at(keys):
            check_name(name, self.taken)
        self.taken.append(name)
        self.places[name] = keys

    def game(self, choices: Mapping[str, bool] = {}) -> Game:
        game = game_of(json.dumps(self.written.outline))
        return replace(game, hooks=hooks_of(game, self.written, [option.name for option in self.numbers], choices))

    # Names

    def read_names(self) -> None:
        game, written = self.game(), self.written
        facts = (fact for fact in facts_of(game) if not (isinstance(fact, PartFact) and fact.part.name == fact.name))
        self.taken = all_spellings(names_of(facts), WORDS, WHO)
        for name in self.parts.piles:
            self.claim(name, self.parts.places[name])
        self.taken += all_spellings(names_of([*effects_of(game), *points_of(game)]), STEP_KEYS, BLOCK_KEYS, CHOICE_KEYS)
        for name in self.parts.numbers:
            self.claim(name, self.parts.places[name])
        self.taken += ["score", "分數"]
        for name, (given, keys) in self.named("with").items():
            self.claim(name, keys)
            if not is_a_number(given):
                written.formulas[name] = formula(given, keys)
            elif name in (*TAKEN, *game.all_options, *game.option_groups):
                raise MisWritten(_("An option or a rule already has this name. Choose another."), keys)
            else:
                self.numbers.append(number_option(name, given, keys))
        for name, (_given, keys) in self.named("actions").items():
            self.claim(name, keys)
            written.actions[name] = ()
        self.read_score()

    def read_score(self) -> None:
        """A race is led by whoever has come furthest."""
        written, board, keys = self.written, self.parts.board, (*self.top, "score")
        counter = next((name for name in self.parts.numbers if GAME.names.get(name) == "score"), None)
        if "score" in self.entries:
            score = formula(*self.entries["score"])
        elif counter or (board and board.past_the_end != ROUND):
            score = Placed(parse(counter or SQUARE), keys)
        else:
            return
        if counter and "score" in self.entries:
            raise MisWritten(_("A counter is already named {name}. Rename it.", name=quoted(counter)), score.keys)
        written.formulas |= {} if counter == "score" else {"score": score}
        written.score, written.outline = Placed(parse("score"), score.keys), written.outline._replace(has_score=True)

    # Steps

    def read_steps(self, reader: StepReader) -> None:
        def steps(entries: Entries, key: str) -> Steps:
            return reader.steps(*entries[key], {}) if key in entries else ()

        written = self.written
        written.set_up, written.turn, written.end = (steps(self.entries, key) for key in ("set_up", "turn", "end"))
        written.each_lap, written.each_landing = (
            steps(self.parts.on_board, key) for key in ("each_lap", "each_landing")
        )
        written.actions = {name: steps(self.named("actions"), name) for name in written.actions}
        if written.each_lap and not (self.parts.board and self.parts.board.past_the_end == ROUND):
            raise MisWritten(
                _("Laps need a board that goes round: past_the_end: round."), self.parts.on_board["each_lap"][1]
            )
        for step in (step for step in effects_in(written.end) if name_of_step(step) not in ENDS):
            raise MisWritten(_("Under end belong only win, lose and end_game. Put this in the turn."), step.amount.keys)
        for placed in (*formulas_in(written.end), *filter(None, [written.score])):
            if any(has_luck(reader.game, name) for name in written.names_read([placed])):
                raise MisWritten(
                    _("This is read many times over, so it cannot use luck. Roll in the turn."), placed.keys
                )

    def read_measures(self, game: Game) -> None:
        taken = [*game.all_metrics]
        for name, (given, keys) in self.named("measures", MOST_MEASURES).items():
            with at(keys):
                check_name(as_name(Words(40).read(name)), taken)
            taken.append(as_name(name))
            self.written.measures[name] = formula(given, keys)

    def options(self, game: Game) -> list[Option]:
        """A table's default is read beside the game's file."""
        places = {f"{name}_file": keys for name, keys in self.parts.tables.items()}
        supplied = [
            replace(option, default=self.read_table(option.value, option.default, places[option.name]))
            if isinstance(option.value, TableFile)
            else option
            for option in game.options
        ]
        board = [board_option(self.read_table, *self.parts.on_board["table"])] if "table" in self.parts.on_board else []
        return [*self.numbers, *own_options(self.entries, self.parts), *board, *supplied]

    def note_endings(self, steps: Steps) -> None:
        endings: dict[str, str] = {}
        for step in (step for step in effects_in(steps) if step.ending):
            if endings.setdefault(fold(as_name(step.ending)), step.ending) != step.ending:
                raise MisWritten(_("Another ending has nearly this name. Spell it one way."), step.amount.keys)
            if len(endings) > MOST_ENDINGS or not as_name(step.ending):
                problem = _("A game has up to {most} endings, each named in words.", most=MOST_ENDINGS)
                raise MisWritten(problem, step.amount.keys)
        self.written.outline = self.written.outline._replace(endings=[*endings.values()])

    def read_rules(self, game: Game) -> None:
        taken = {*TAKEN, *(name.split(".")[0] for name in game.all_options), *game.option_groups}
        given = {name: body for name, (body, _keys) in self.named("rules").items()}
        rules = read_rules(game, given, self.entries["rules"][1], taken, read_table=self.read_table)
        self.written.rules = [replace(rule, is_the_games_own=True) for rule in rules]


def read_game(data: object, origin: Origin, name: str, read_table: TableReader, peek: TableReader) -> Loaded:
    """`peek` reads a table as `read_table` does, but keeps its warnings to itself."""
    reader = _Reader(data, origin, name, read_table, peek)
    written, board = reader.written, reader.parts.board
    reader.read_names()
    steps = StepReader(reader.game(), ())
    steps.effects[OWN_PLAY_AGAIN.name] = OWN_PLAY_AGAIN
    reader.read_steps(steps)
    options, cells = reader.options(steps.game), Cells(steps)
    defaults = {option.name: option.default for option in options}
    in_cells = cells.all_steps(defaults)
    every_step = [*written.all_steps, *in_cells]
    reader.note_endings(every_step)

    has_forks = bool(board and not is_a_track(board.read(defaults).squares, board))
    choices = choices_in(written.outline, every_step, has_forks)
    written.policies = read_policies(reader.named("policies", MOST_POLICIES), choices, reader.taken)
    reader.read_measures(steps.game)
    written.outline = with_readings(written)._replace(
        asks_first=asks_first(written.turn),
        moves={name: each.words for name, each in choices.items()},
        policies={name: (each.text, each.numbers) for name, each in written.policies.items()},
    )
    moments = {point.name for point in points_of(steps.game)}
    ruled = {name: each.is_own and name not in moments for name, each in choices.items() if each.may_be_forbidden}
    game = replace(reader.game(ruled), options=options)
    if "rules" in reader.entries:
        reader.read_rules(game)
    check_no_stale_dice(game, written)

    written.idle = idle = dict(idle_parts(written, in_cells, reader.places))
    warnings = [origin.error(reader.places[name][1:], problem).told for name, problem in idle.items()]
    return Loaded(game, written, cells, warnings)
