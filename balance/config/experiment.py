"""An experiment: a config that has been checked whole, so that nothing in it can fail once play begins."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from balance.chinese import naming
from balance.config.document import Document, Keys, read_config
from balance.config.games import built_in_name, named_game
from balance.config.house_rules import extended_game, placed_in, rule_book, with_options
from balance.config.in_english import in_english, keys_in_chinese, meant, with_option_as_written
from balance.config.model import Config, validated
from balance.config.named_options import most_teams, with_named_options, with_own_tables
from balance.config.seats import is_about_seats, seat_of, seats_reached, with_parameters
from balance.config.unused_options import unused_options
from balance.config.variants import EVERY_VARIANT, OptionReader, Variant, beside
from balance.errors import InputError, unknown
from balance.games import BUILT_IN
from balance.house_rules.book import RuleBook
from balance.house_rules.rule import MisWritten
from balance.i18n import Text, _, labelled
from balance.kit.game import Game, Settings
from balance.kit.metrics import WITHIN, family_of
from balance.kit.options import ByPlayers, Options, options_at
from balance.kit.teams import TEAM_SEATS, TEAMS, check_teams
from balance.kit.values import Choice, Whole, Words
from balance.loading.blame import blaming
from balance.loading.registry import find_game, source_of
from balance.play.scenario import Scenario, Seat
from balance.play.tallies import MAX_MINUTES
from balance.stats.pace import Pace

_OF_A_SIDE = re.compile(r"(win_share|payoff)_(seat|team)_(\d+|N)")
MAX_SCENARIOS = 200
EVERY_SEAT = "win_share_seat_N"
USUAL_MARKS = (15, 30, 60, 120)

Source = str | PathLike[str] | Mapping[str, Any] | Document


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


@dataclass
class Experiment:
    config: Config
    document: Document
    game: Game
    tables: list[Seating]
    variants: dict[str, Variant]
    baseline: str
    reader: OptionReader
    book: RuleBook
    plain_game: Game  # with no house rule among its options
    extended_game: Game  # with those of the rules file, if there is one
    every_variant: Variant  # what the config says once
    marks: set[int] = field(default_factory=lambda: set(USUAL_MARKS))  # the M of finished_within_M and over_within_M
    paces: dict[str, Pace] = field(default_factory=dict)  # by policy, if playtests refute the model's for any
    unapplied_paces: dict[tuple[str, Seating], Pace] = field(default_factory=dict)  # by variant: to test verdicts at
    found: tuple[str, ...] = ()  # those of the variants that a study found, and the config does not have

    @property
    def warnings(self) -> list[Text]:
        return self.reader.warnings

    @property
    def name(self) -> str:
        return self.document.path.stem if self.document.path else "experiment"

    @cached_property
    def box(self) -> Options:
        """The game as this user has it: as it is sold, with `every_variant`. A table's are `options_at` its size."""
        stated = {name: self.every_variant.options[name] for name in self.every_variant.given}
        return self.game.preset(self.game.box_preset) | stated

    @cached_property
    def teams(self) -> int:
        return most_teams(self.game, self.document)

    def scenario(self, options: Options, table: Seating) -> Scenario:
        """Raises InputError if the options are not a valid rule set for this table."""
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
            settings |= self.book.settings(game, options)
        settings |= {TEAM_SEATS: teams} if teams else {}
        return Scenario(
            game, settings, with_parameters(game, table.seats, of_seats), self.config.horizon, self.config.seed
        )

    def with_found(self, variant: Variant) -> "Experiment":
        return replace(self, variants=self.variants | {variant.name: variant}, found=(*self.found, variant.name))

    def at_each_size(self, options: Options) -> list[Options]:
        return [options_at(options, size) for size in self.reader.sizes]

    def pace_at(self, table: Seating) -> Pace:
        """A study's own mix of players goes at the usual table's pace."""
        return self.paces.get(table.policy) or self.paces.get(self.usual_table(self.tables).policy, Pace())

    def variant(self, name: str, keys: Keys) -> Variant:
        """The baseline, where none is named."""
        name = name or self.baseline
        return self.variants[name if name in self.variants else self.reader.read(Choice(*self.variants), name, keys)]

    def metric(self, name: str, keys: Keys) -> str:
        """One that every table has. Where none is named: the first such goal's, or else the game's main one."""
        fewest = min(table.players for table in self.tables)
        common = (
            goal for goal in self.config.goals if goal in self.metric_names(fewest) or not _OF_A_SIDE.fullmatch(goal)
        )
        name = self._known_metric(name or next(common, self.game.headline[0]), keys)
        if name not in self.metric_names(fewest):
            raise self.document.error(keys, _("The table of {players} players has no such seat.", players=fewest))
        return name

    def _known_metric(self, name: str, keys: Keys) -> str:
        family, number = family_of(name)
        if family in WITHIN and number and number <= MAX_MINUTES:
            self.marks.add(number)
        elif name not in (known := self.metric_names()):
            raise self.document.error(keys, unknown(name, known))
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


def read_document(source: Source) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, Mapping):
        return Document(dict(source))
    return read_config(Path(source))


def load(
    document: Document,
    overrides: Mapping[str, Any] | None = None,
    note: Callable[[str], None] = lambda message: None,
    model: type[Config] = Config,
) -> Experiment:
    """`model` says which studies the config may have."""
    document = in_english(document, model)
    _refuse_stray_keys(document, model)
    config = validated(document, model).model_copy(update=overrides)
    plain_game = _game(config, document, note)
    extended = extended_game(plain_game, config, document, note)
    book = rule_book(extended, config, document)
    ruled = with_options(extended, book)
    document = in_english(document, model, ruled)
    config = validated(document, model).model_copy(update=overrides)
    reader = OptionReader(with_named_options(ruled, document), document, book.columns_read)
    game = reader.game = with_own_tables(reader)
    tables = _tables(config, reader)
    reader.sizes = list(dict.fromkeys(table.players for table in tables))
    written = config.variants or dict.fromkeys(game.presets)
    if len(written) * len(tables) > MAX_SCENARIOS:
        problem = _(
            "{variants} variants at {tables} tables are more than the limit of {most} scenarios. Split the config.",
            variants=len(written),
            tables=len(tables),
            most=MAX_SCENARIOS,
        )
        raise document.error(["variants"], problem)
    shared = reader.variant(EVERY_VARIANT, config.every_variant, (EVERY_VARIANT,))
    variants: dict[str, Variant] = {}
    for key, given in written.items():
        name = reader.read(Words(60), key, ("variants", key))
        if name == EVERY_VARIANT:
            raise document.error(["variants", key], _("every_variant is not a variant. Move it out to the margin."))
        if name in variants:
            raise document.error(["variants", key], _("This is listed twice."))
        variants[name] = reader.variant(name, given, ("variants", key), shared)
    baseline = config.baseline or next(iter(variants))
    if baseline not in variants:
        baseline = reader.read(Choice(*variants), baseline, ("baseline",))
    if document.path:
        reader.digests[document.path.name] = hashlib.sha256(document.path.read_bytes()).hexdigest()
    experiment = Experiment(
        config, document, game, tables, variants, baseline, reader, book, plain_game, extended, shared
    )
    _check_seat_options(experiment)
    _check_variants(experiment)
    _check_rules(experiment)
    for warning in unused_options(game, shared, [*variants.values()], reader.sizes):
        reader.warn(with_option_as_written(warning, document, game))
    return experiment


def _refuse_stray_keys(document: Document, model: type[Config]) -> None:
    data = document.data if isinstance(document.data, dict) else {}
    if (name := built_in_name(data.get("game"))) in BUILT_IN:
        game = find_game(name)
        options = {"preset", *(option.split(".")[0] for option in game.all_options)}
        with naming(game.chinese):
            stray = [key for key in data if meant(str(key).split(".")[0], options) in options]
        if stray:
            raise document.error(
                stray[:1],
                _("This is an option of a variant. Indent it under the variant's name, or under every_variant."),
            )
    for key in (key for key in data if not str(key).isascii()):
        raise document.error([key], unknown(key, keys_in_chinese(model)))


def _game(config: Config, document: Document, note: Callable[[str], None]) -> Game:
    try:
        return named_game(config.game, beside(document, config.game), note)
    except InputError as error:
        raise (error if error.line else document.error(["game"], error.placed)) from None


def _tables(config: Config, reader: OptionReader) -> list[Seating]:
    game, document = reader.game, reader.document
    fewest, most = game.players[0], game.players[-1]
    if config.seats:
        if config.players or config.policy:
            raise document.error(["seats"], _("seats stands in place of players and policy. Remove one or the others."))
        if len(config.seats) not in game.players:
            problem = _(
                "This game is for {fewest} to {most} players, not {given}.",
                fewest=fewest,
                most=most,
                given=len(config.seats),
            )
            raise document.error(["seats"], problem)
        return [Seating(tuple(seat_of(spec, reader, ("seats", at)) for at, spec in enumerate(config.seats)))]
    sizes = [reader.read(Whole(fewest, most), size, ("players",)) for size in config.players]
    seats = [seat_of(spec, reader, ("policy",)) for spec in config.policy] or [Seat(game.default_policy)]
    for key, values in (("players", sizes), ("policy", seats)):
        if len(set(values)) < len(values):
            raise document.error([key], _("This is listed twice."))
    return [Seating((seat,) * size) for seat in seats for size in sizes or [game.usual_players]]


def _check_seat_options(experiment: Experiment) -> None:
    game = experiment.game
    for name in (name for name, option in game.all_options.items() if is_about_seats(option)):
        if not any([*seats_reached(game, name, table.seats)] for table in experiment.tables):
            problem = _("No seat that {option} speaks of has a policy with this parameter.", option=name)
            raise experiment.document.error(["seats" if experiment.config.seats else "policy"], problem)


def _check_variants(experiment: Experiment) -> None:
    for variant, table in experiment.cases():
        try:
            experiment.scenario(variant.options, table)
        except InputError as error:
            if error.file or (error.key or "").startswith("house_rules"):
                raise
            raise _placed(error, experiment.document, variant, table.players) from None
    for variant in experiment.variants.values():
        _check_unplayed_sizes(experiment, variant)


def _check_unplayed_sizes(experiment: Experiment, variant: Variant) -> None:
    """A value must fit the size that it is given for. The variant's other options need not."""
    by_players = {name: value for name, value in variant.options.items() if isinstance(value, ByPlayers)}
    played = options_at(variant.options, experiment.tables[0].players)
    for size in sorted({size for values in by_players.values() for size in values} - {*experiment.reader.sizes}):
        there = {name: values[size] for name, values in by_players.items() if size in values}
        try:
            experiment.scenario(played | there, Seating(experiment.tables[0].seats[:1] * size))
        except InputError as error:
            if error.key in there:
                raise _placed(error, experiment.document, variant, size) from None


def _placed(error: InputError, document: Document, variant: Variant, players: int) -> InputError:
    option = error.key or ""
    place = variant.given.get(option, ("variants", variant.name, *([option] if option else [])))
    size = [str(players)] if isinstance(variant.options.get(option), ByPlayers) else []
    is_shared = place[0] == EVERY_VARIANT  # its place does not say under which variant it fails
    problem = labelled(_("“{name}”", name=variant.name), error.problem) if is_shared else error.problem
    return document.error([*place, *size], problem)


def _check_rules(experiment: Experiment) -> None:
    """Also those that no variant turns on. A rule is sound if it fits any variant, since their maps may differ."""
    book, variants = experiment.book, experiment.variants.values()
    for rule in book.rules:
        errors = []
        for options in (each for variant in variants for each in experiment.at_each_size(variant.options)):
            alone = {**options, **{each.name: each is rule for each in book.rules}}
            try:
                book.settings(experiment.extended_game, alone)
                break
            except MisWritten as error:
                errors.append(error)
        else:
            raise experiment.document.error(errors[0].keys, errors[0].problem)
