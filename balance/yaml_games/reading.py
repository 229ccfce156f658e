"""From a game's file to the game. What a formula means is checked when it is written into a program."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from balance.chinese import SPELLINGS
from balance.errors import InputError, quoted
from balance.house_rules.book import RuleBook
from balance.house_rules.expressions import has_luck
from balance.house_rules.formula import names_in, parse
from balance.house_rules.lexicon import effects_of, facts_of, points_of
from balance.house_rules.players import CHOSEN
from balance.house_rules.reading import NUMBER, TableReader, check_name, read_rules
from balance.house_rules.rule import (
    Block,
    Choice,
    Keys,
    MisWritten,
    Origin,
    Placed,
    Step,
    Steps,
    at,
    effects_in,
    formulas_in,
    parts_of,
)
from balance.house_rules.steps import Entries, StepReader, entries_of, formula
from balance.house_rules.table_effects import WAYS
from balance.house_rules.types import is_test
from balance.house_rules.vocabulary import AMOUNT_WORDS, BLOCK_KEYS, CHOICE_KEYS, KEYS, STEP_KEYS, WHO, WORDS, names_of
from balance.i18n import N_, Text, _
from balance.kit.game import LEARNED, SEARCH, Game
from balance.kit.metrics import MAX_GAUGES, STANDING
from balance.kit.moves import MAX_KINDS
from balance.kit.options import Option, Options
from balance.kit.sheets import Names, TableFile, fold
from balance.kit.state import MAX_PARAMETERS, MAX_PLAYERS
from balance.kit.values import Switch, Whole, Words
from balance.yaml_games.board import FORK, is_a_track
from balance.yaml_games.build import MOST_MEASURES, MOST_POLICIES
from balance.yaml_games.cells import Cells
from balance.yaml_games.components import Components, given_or
from balance.yaml_games.options import TAKEN, board_option, is_a_number, number_option, own_options
from balance.yaml_games.outline import HAND, ROUND, SECONDS, SQUARE, Outline, as_name, game_of
from balance.yaml_games.readings import features_of
from balance.yaml_games.script import Script
from balance.yaml_games.words import OWN_PLAY_AGAIN, hooks_of
from balance.yaml_games.written import Strategy, Written

GAME_KEYS = Names(SPELLINGS["game_keys"])
USUAL_SECONDS, MOST_NAMED, MOST_ENDINGS = 10, 60, 12
_ENDS = ("win", "lose", "end_game")


class Loaded(NamedTuple):
    game: Game
    written: Written
    cells: Cells
    warnings: list[Text]

    @property
    def book(self) -> RuleBook:
        return RuleBook(self.written.rules, script=partial(Script, self.written, self.cells))


def _players(given: object) -> list[int]:
    ends = given if isinstance(given, list) else re.split(r"\s*(?:[-–—~～到至]|to)\s*", str(given))
    sizes = [Whole(1, MAX_PLAYERS).read(each) for each in ends]
    if not sizes or sizes != sorted(sizes) or (sizes[2:] and sizes != [*range(sizes[0], sizes[-1] + 1)]):
        raise InputError(_("Give the fewest and the most players, as in 2-4."))
    return [sizes[0], sizes[-1]]


def _spellings(*lists: Names) -> list[str]:
    return [word for names in lists for words in names.spellings.values() for word in words]


def _choices_in(steps: Steps) -> Iterator[tuple[str, str, Keys]]:
    """Each with its words."""
    ways = {way.name: way.words for way in WAYS if way.words}
    for part in parts_of(steps):
        if isinstance(part, Choice):
            yield part.name, part.words, part.keys
        elif "chosen" in ((part.who, part.rival) if isinstance(part, Block) else part.sides):
            yield *CHOSEN, part.keys if isinstance(part, Block) else part.amount.keys
        if isinstance(part, Step) and (name := getattr(part.effect, "name", "")) in ways:
            amount = str(part.amount.formula.tree)
            if not (AMOUNT_WORDS.get(amount) or amount in ("card", "drawn", "這張牌", "抽到的牌")):
                yield name, ways[name], part.amount.keys


class _Reader:
    def __init__(self, data: object, origin: Origin, name: str, read_table: TableReader, peek: TableReader) -> None:
        self.top, self.read_table = (origin,), read_table
        self.entries = entries = entries_of(data, self.top, GAME_KEYS)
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
        self.numbers: list[Option] = []
        self.taken: list[str] = []

    def named(self, section: str, most: int = MOST_NAMED) -> Entries:
        found = entries_of(*self.entries[section], None) if section in self.entries else {}
        if len(found) > most:
            raise MisWritten(_("At most {most} can be listed here.", most=most), self.entries[section][1])
        return found

    def claim(self, name: str, keys: Keys) -> None:
        with at(keys):
            check_name(name, self.taken)
        self.taken.append(name)

    def game(self, choices: Mapping[str, bool] = {}) -> Game:
        game = game_of(json.dumps(self.written.outline))
        return replace(game, hooks=hooks_of(game, self.written, [option.name for option in self.numbers], choices))

    # Names

    def read_names(self) -> None:
        game, written = self.game(), self.written
        facts = (fact for fact in facts_of(game) if fact.name not in self.parts.places)
        self.taken = _spellings(names_of(facts), WORDS, WHO)
        for name in self.parts.piles:
            self.claim(name, self.parts.places[name])
        self.taken += _spellings(names_of([*effects_of(game), *points_of(game)]), STEP_KEYS, BLOCK_KEYS, CHOICE_KEYS)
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
        counter = next((name for name in self.parts.numbers if GAME_KEYS.get(name) == "score"), None)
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
        for step in (step for step in effects_in(written.end) if getattr(step.effect, "name", "") not in _ENDS):
            raise MisWritten(_("Under end belong only win, lose and end_game. Put this in the turn."), step.amount.keys)
        for placed in (*formulas_in(written.end), *filter(None, [written.formulas.get("score")])):
            if has_luck(reader.game, placed.formula.tree):
                raise MisWritten(
                    _("This is read many times over, so it cannot use luck. Roll in the turn."), placed.keys
                )

    def read_policies(self, choices: Names, reserved: Names) -> None:
        own_keys = Names({key: KEYS.spellings[key][1:] for key in ("text", "with")})
        for name, (given, keys) in self.named("policies", MOST_POLICIES).items():
            with at(keys):
                check_name(name, _spellings(reserved))
            entries = entries_of(
                given,
                keys,
                Names(
                    {
                        **{each: words[1:] for each, words in choices.spellings.items()},
                        **{each: words[1:] for each, words in own_keys.spellings.items()},
                    }
                ),
            )
            text = given_or(entries, "text", Words(500).read, N_("A policy of the game's file."))
            numbers = {}
            for number, entry in entries_of(*entries["with"], None).items() if "with" in entries else ():
                with at(entry[1]):
                    check_name(number, (*self.taken, "name", "budget", "mistake_rate"))
                    numbers[number] = NUMBER.read(entry[0])
            formulas = {key: formula(*entry) for key, entry in entries.items() if key in choices.spellings}
            self.written.policies[name] = Strategy(text, numbers, formulas)
            if sum(len(each.numbers) for each in self.written.policies.values()) > MAX_PARAMETERS:
                raise MisWritten(_("At most {most} can be listed here.", most=MAX_PARAMETERS), entries["with"][1])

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

    def note_moves(self, steps: Steps, options: Options) -> None:
        outline, moves = self.written.outline, dict[str, str]()
        for name, words, keys in _choices_in(steps):
            moves.setdefault(name, words)
            if len(moves) >= MAX_KINDS:
                raise MisWritten(_("The rules offer more than {most} kinds of choice.", most=MAX_KINDS - 1), keys)
        if outline.board and not is_a_track(outline.board.read(options).squares, outline.board):
            moves.setdefault(*FORK)
        endings = {fold(as_name(step.ending)): step for step in reversed(effects_in(steps)) if step.ending}
        for step in (step for step in effects_in(steps) if step.ending):
            if len(endings) > MOST_ENDINGS or not as_name(step.ending):
                raise MisWritten(
                    _("A game has up to {most} endings, each named in words.", most=MOST_ENDINGS), step.amount.keys
                )
            if endings[fold(as_name(step.ending))].ending != step.ending:
                raise MisWritten(_("Another ending has nearly this name. Spell it one way."), step.amount.keys)
        self.written.outline = outline._replace(moves=moves, endings=[step.ending for step in endings.values()][::-1])

    def note_readings(self) -> None:
        written, outline = self.written, self.written.outline
        counts = [each for each in self.parts.counts() if not each.is_of_squares]
        gauges = {each.name: each.label for each in sorted(counts, key=lambda each: not each.for_each)}
        score = written.formulas.get("score")
        if score and not any(
            fold(name) == fold(score.formula.written.lstrip("-= ")) for name in (*gauges, "cards", "手牌數")
        ):
            gauges = {STANDING: N_("Mean score"), **gauges}
        written.outline = outline._replace(
            policies={name: (each.text, each.numbers) for name, each in written.policies.items()},
            measures={name: is_test(placed.formula.tree) for name, placed in written.measures.items()},
            gauges=dict([*gauges.items()][: MAX_GAUGES - (HAND in self.parts.piles)]),
            features=len(features_of(outline)),
        )

    def unused(self, in_cells: Steps) -> Iterator[tuple[str, Keys]]:
        written = self.written
        formulas = (*written.all_formulas(), *formulas_in(in_cells))
        used = {fold(part) for placed in formulas for name in names_in(placed.formula.tree) for part in name.parts}
        steps = (*written.all_steps, *in_cells, *(step for rule in written.rules for step in rule.all_steps))
        used |= {fold(getattr(step.effect, "name", "")) for step in effects_in(steps)}
        return (
            (name, keys)
            for name, (_given, keys) in (self.named("with") | self.named("actions")).items()
            if fold(name) not in used
        )


def read_game(data: object, origin: Origin, name: str, read_table: TableReader, peek: TableReader) -> Loaded:
    """`peek` reads a table as `read_table` does, but keeps its warnings to itself."""
    reader = _Reader(data, origin, name, read_table, peek)
    written = reader.written
    reader.read_names()
    steps = StepReader(reader.game(), ())
    steps.effects[OWN_PLAY_AGAIN.name] = OWN_PLAY_AGAIN
    reader.read_steps(steps)
    options, cells = reader.options(steps.game), Cells(steps)
    defaults = {option.name: option.default for option in options}
    every_step = [*written.all_steps, *cells.all_steps(defaults)]
    reader.note_moves(every_step, defaults)

    own = {part.name for part in parts_of(every_step) if isinstance(part, Choice)}
    moments = {point.name for point in points_of(steps.game)}
    choices = {name: name in own - moments for name in written.outline.moves if name not in (CHOSEN[0], FORK[0])}
    ways = {way.name: way.chinese.split() for way in WAYS} | {
        CHOSEN[0]: WHO.spellings[CHOSEN[0]][1:],
        FORK[0]: ["走向"],
    }
    supplied = Names({name: SPELLINGS["policies"][name] for name in ("random", SEARCH, LEARNED)})
    reader.read_policies(
        Names({name: () if name in own else ways.get(name, ()) for name in written.outline.moves}), supplied
    )
    reader.read_measures(steps.game)
    reader.note_readings()
    game = replace(reader.game(choices), options=options)
    if "rules" in reader.entries:
        taken = {*TAKEN, *(name.split(".")[0] for name in game.all_options), *game.option_groups}
        given = {name: body for name, (body, _keys) in reader.named("rules").items()}
        rules = read_rules(game, given, reader.entries["rules"][1], taken, read_table=read_table)
        written.rules = [replace(rule, is_the_games_own=True) for rule in rules]
    problem = _("Nothing in the game's file uses this.")
    unused = reader.unused(cells.all_steps(defaults))
    return Loaded(game, written, cells, [_(str(origin.error(keys[1:], problem))) for _name, keys in unused])
