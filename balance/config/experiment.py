"""An experiment: a config that has been checked whole, so that nothing in it can fail once play begins."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from balance.config.document import Document, Keys
from balance.config.games import placed_in
from balance.config.model import Config
from balance.config.seats import is_about_seats, seat_of, with_parameters
from balance.config.sections import SeatSpec
from balance.config.variants import OptionReader, Variant
from balance.errors import InputError, unknown
from balance.house_rules.book import RuleBook
from balance.house_rules.running.instructions import Program
from balance.i18n import Text, ngettext
from balance.kit.game import Game, Settings
from balance.kit.metrics import CLASS_FINISHES, WITHIN, family_of
from balance.kit.options import Options, options_at
from balance.kit.teams import TEAMS, check_teams
from balance.kit.values import Choice
from balance.loading.blame import blaming
from balance.loading.registry import source_of
from balance.play.scenario import InClass, Scenario, Seat
from balance.play.tallies import MAX_MINUTES
from balance.results.lesson import Lesson
from balance.rulebook.house_rules import in_words
from balance.stats.pace import Pace
from balance.tables.files import TableFiles
from balance.tables.playtests import Log, log_layout, read_log

_OF_A_SIDE = re.compile(r"(win_share|payoff)_(seat|team)_(\d+|N)")
MAX_SCENARIOS = 200
EVERY_SEAT = "win_share_seat_N"
USUAL_MARKS = (15, 30, 60, 120)


class Seating(NamedTuple):
    seats: tuple[Seat, ...]

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def policy(self) -> str:
        return "+".join(map(str, self.seats if len(set(self.seats)) > 1 else self.seats[:1]))

    @property
    def columns(self) -> dict[str, Any]:
        return {"players": self.players, "policy": self.policy}


@dataclass(kw_only=True)
class Experiment:
    config: Config  # its plain values and the studies' sections, with what the command line overrides
    games_as_written: int  # whatever --games or precision make of them
    game: Game
    plain_game: Game  # with no house rule among its options
    extended_game: Game  # with those of the rules file, if there is one
    book: RuleBook
    tables: list[Seating]
    sizes: list[int]  # of the tables
    lesson: Lesson | None
    teams: int  # the most, under any variant and in any study
    variants: dict[str, Variant]
    every_variant: Variant  # what the config says once
    baseline: str
    files: TableFiles
    document: Document  # to place errors, and to answer in the user's own words
    reader: OptionReader  # of the seats and options in a study's section
    marks: set[int] = field(default_factory=lambda: set(USUAL_MARKS))  # the M of finished_within_M and over_within_M
    paces: dict[str, Pace] = field(default_factory=dict)  # by policy, if playtests refute the model's for any
    unapplied_paces: dict[tuple[str, Seating], Pace] = field(default_factory=dict)  # by variant: to test verdicts at
    found: tuple[str, ...] = ()  # those of the variants that a study found, and the config does not have
    # By variant and size of table. A run asks for each dozens of times.
    _programs: dict[tuple[str | None, int], Program | None] = field(default_factory=dict, init=False)

    @property
    def warnings(self) -> list[Text]:
        return self.files.warnings

    @property
    def path(self) -> Path | None:
        return self.document.path

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "experiment"

    @cached_property
    def box(self) -> Options:
        """The game as this user has it: as it is sold, with `every_variant`. A table's are `options_at` its size."""
        stated = {name: self.every_variant.options[name] for name in self.every_variant.given}
        return self.game.preset(self.game.box_preset) | stated

    def error(self, keys: Sequence[str | int], problem: Text) -> InputError:
        return self.document.error(keys, problem)

    def seat(self, spec: SeatSpec, keys: Keys) -> Seat:
        return seat_of(spec, self.reader, keys)

    def log(self, file: str, columns: Mapping[str, object]) -> Log:
        """A table of playtests of these variants."""
        variants, table = list(self.variants), {"file": file, "columns": columns}
        sheet = self.reader.read(log_layout(variants), table, ("playtests",))
        return read_log(sheet, self.game, variants, self.files, str(self.document.as_written(["variants"])[0]))

    def scenario(self, options: Options, table: Seating) -> Scenario:
        """Raises InputError if the options are not a valid rule set for this table."""
        in_class = self._in_class(options, table)
        variant = next((each.name for each in self.variants.values() if each.options is options), None)
        options = options_at(options, table.players)
        game = self.extended_game if any(options[rule.name] for rule in self.book.in_python) else self.plain_game
        declared = self.game.all_options
        of_seats = {
            name: value for name, value in options.items() if name in declared and is_about_seats(declared[name])
        }
        own: dict[str, Any] = {
            name: value for name, value in self.book.for_the_game(options).items() if name not in of_seats
        }
        if teams := declared[TEAMS.name] is TEAMS and own.pop(TEAMS.name):
            check_teams(teams, table.players)
        with blaming(source_of(game)):
            resolved: Settings | None = game.resolve(own, table.players)  # one that only checks gives nothing
            pace = options["pace_scale"] * self.pace_at(table).value
            settings = {**(own if resolved is None else resolved), "pace_scale": pace}
        with placed_in(self.document):
            program = self._programs.get((variant, table.players)) or self.book.program(game, options)
        if variant:
            self._programs[variant, table.players] = program
        words = [(rule.name, in_words(game, rule, options).stored()) for rule in self.book.on(options)]
        seats, horizon, seed = with_parameters(game, table.seats, of_seats), self.config.horizon, self.config.seed
        return Scenario(
            game,
            settings,
            seats,
            horizon,
            seed,
            in_class=in_class,
            teams=teams or (),
            program=program,
            rule_words=words,
        )

    def _in_class(self, options: Options, table: Seating) -> InClass | None:
        def at_size(size: int) -> Scenario:
            return self.scenario(options, table if size == table.players else Seating(table.seats[:1] * size))

        return InClass(self.lesson.minutes_left, cache(at_size)) if self.lesson else None

    @property
    def mixes(self) -> list[dict[int, int]]:
        return self.lesson.mixes(self.sizes) if self.lesson else []

    def classmates(self, scenario: Scenario) -> dict[int, Scenario]:
        """Its rules at each size of table that the class has. None, if they are not valid at one of them."""
        if not scenario.in_class:
            return {}
        try:
            return {
                size: replace(scenario.in_class.at_size(size), seed=scenario.seed, horizon=scenario.horizon)
                for mix in self.mixes
                for size in mix
            }
        except InputError:
            return {}

    def with_found(self, variant: Variant) -> "Experiment":
        return replace(self, variants=self.variants | {variant.name: variant}, found=(*self.found, variant.name))

    def at_each_size(self, options: Options) -> list[Options]:
        return [options_at(options, size) for size in self.sizes]

    def pace_at(self, table: Seating) -> Pace:
        """A study's own mix of players goes at the usual table's pace."""
        return self.paces.get(table.policy) or self.paces.get(self.usual_table(self.tables).policy, Pace())

    def variant(self, name: str, keys: Keys) -> Variant:
        """The baseline, where none is named."""
        name = name or self.baseline
        return self.variants[name if name in self.variants else self.document.read(Choice(*self.variants), name, keys)]

    def metric(self, name: str, keys: Keys) -> str:
        """One that every table has. Where none is named: the first such goal's, or else the game's main one."""
        fewest = min(table.players for table in self.tables)
        goals = [goal for goal in self.config.goals if goal != CLASS_FINISHES]
        goals += [f"over_within_{self.lesson.minutes_left}"] if self.lesson and self.lesson.seated else []
        common = (goal for goal in goals if goal in self.metric_names(fewest) or not _OF_A_SIDE.fullmatch(goal))
        name = self._known_metric(name or next(common, self.game.headline[0]), keys)
        if name not in self.metric_names(fewest):
            raise self.error(
                keys,
                ngettext(
                    "The table of {players} player has no such seat.",
                    "The table of {players} players has no such seat.",
                    fewest,
                    players=fewest,
                ),
            )
        return name

    def _known_metric(self, name: str, keys: Keys) -> str:
        family, number = family_of(name)
        if family in WITHIN and number and number <= MAX_MINUTES:
            self.marks.add(number)
        elif name not in (known := self.metric_names()):
            raise self.error(keys, unknown(name, known))
        return name

    def metrics(self, name: str, keys: Keys) -> list[str]:
        """For goals, which apply where they can. `win_share_seat_N` stands for every seat, and so on."""
        each = [metric for metric in self.metric_names() if re.sub(r"_\d+$", "_N", metric) == name != metric]
        return each or [self._known_metric(name, keys)]

    def usual_table(self, tables: list[Seating]) -> Seating:
        """The one that a report's opening sentences speak of."""
        return max(
            tables,
            key=lambda table: (table.policy == self.game.default_policy, table.players == self.game.usual_players),
        )

    def metric_names(self, players: int = 0, watched: bool = True) -> list[str]:
        seats = range(1, (players or max(table.players for table in self.tables)) + 1)
        numbers = dict.fromkeys(WITHIN, sorted(self.marks)) | {EVERY_SEAT: list(seats)}
        return [
            name
            for family, metric in self.game.all_metrics.items()
            if (watched or not metric.watched) and metric.seat <= len(seats) and metric.team <= self.teams
            for name in ([f"{family[:-1]}{number}" for number in numbers[family]] if family in numbers else [family])
        ]

    def cases(self) -> list[tuple[Variant, Seating]]:
        return [(variant, table) for variant in self.variants.values() for table in self.tables]
