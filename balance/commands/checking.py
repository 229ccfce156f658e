"""`balance check`: what a config would play, and about how long it would take."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from balance.analysis.comparison import main_scenarios
from balance.analysis.sampler import on_one_build
from balance.analysis.training import training_ground
from balance.commands.game_as_read import game_as_read
from balance.commands.rules_at_work import rules_at_work
from balance.commands.tables_as_read import tables_as_read
from balance.config.experiment import Experiment
from balance.engine.workers import Workers
from balance.i18n import _, ngettext, policy_name, spelt
from balance.loading.registry import file_of
from balance.play.batches import play_batch, traced_games
from balance.play.binding import COMPILING, needs_compiling
from balance.play.scenario import PLAY, TRACE, Scenario
from balance.players.learning.network import Learning, Player
from balance.progress import Listener
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.studies import plan_studies
from balance.studies.precision import Precision
from balance.trial import check_own_game

TIMING_SECONDS = 2.0
REPORT_SECONDS = 5
TRAINING_SECONDS = 30  # of one core, for a training of the usual length


def check(experiment: Experiment, listener: Listener, games_given: bool = False) -> Iterator[Block]:
    """All is validated before the first block."""
    cap = Precision(experiment).cap if experiment.config.precision and not games_given else 0
    studies, games = plan_studies(experiment), cap or experiment.config.games
    tried = check_own_game(experiment, studies, listener)
    for warning in experiment.warnings:
        listener.note(warning)
    yield from game_as_read(experiment)
    yield from tables_as_read(experiment)
    yield Heading(_("Scenarios"))
    yield Grid(
        [_("Variant"), _("Players"), _("Policy"), _("Games, at most") if cap else _("Games")],
        [
            [
                variant.name,
                Cell(str(table.players), number=table.players),
                policy_name(table.policy),
                Cell(f"{games:,}", number=games),
            ]
            for variant, table in experiment.cases()
        ],
    )
    yield from _decks(experiment)
    for study in (study for study in studies if study.size):
        yield Paragraph(
            ngettext(
                "{study}: {size} scenario of {games} games.",
                "{study}: up to {size} scenarios of {games} games.",
                study.size,
                study=spelt(study.name),
                size=f"{study.size:,}",
                games=f"{study.games:,}",
            )
        )
    scenarios = main_scenarios(experiment)
    work = [*((scenario, games) for scenario in scenarios), *(part for study in studies for part in study.workload())]
    asked, counts = zip(*work, strict=True)
    work = list(zip(on_one_build(experiment, asked, sum(counts)), counts, strict=True))
    if any(needs_compiling(scenario) for scenario, _games in work):
        listener.note(_(COMPILING))
    if file_of(experiment.game):
        yield Paragraph(
            _(
                "In {count} games tried, the game is repeatable, it ends or is cut off, its moves are legal and its winners are seats.",
                count=tried,
            )
        )
    grounds = {training_ground(scenario).key for scenario, _games in work if scenario.learns}
    trainings = len(grounds) + sum(study.trainings for study in studies)
    each = TRAINING_SECONDS * experiment.config.training / Workers().count
    if trainings:
        yield Paragraph(
            _(
                "Trainings of learned: up to {count}, one for each rule set and size of table. The time below allows {length} for each.",
                count=f"{trainings:,}",
                length=_length(each),
            )
        )
    yield from rules_at_work(experiment)
    playing = _seconds(work, [each for each, _games in work[: len(scenarios)]], games)
    other_work = TRAINING_SECONDS * sum(study.other_work for study in studies) / Workers().count
    length = _length(playing + trainings * each + other_work)
    yield Paragraph(_("The config is valid. A first run takes about {length} on this machine.", length=length))


def _decks(experiment: Experiment) -> Iterator[Block]:
    table, decks = experiment.usual_table(experiment.tables), {}
    for name, variant in experiment.variants.items():
        decks[name] = Counter[str]()
        for component in experiment.game.about.components(experiment.scenario(variant.options, table).settings):
            decks[name][component.name] += component.copies
    if kinds := list(dict.fromkeys(kind for deck in decks.values() for kind in deck)):
        yield Heading(
            ngettext(
                "Each variant's deck, with {players} player",
                "Each variant's deck, with {players} players",
                table.players,
                players=table.players,
            )
        )
        counts = {kind: [deck[kind] for deck in decks.values()] for kind in kinds} | {
            _("Total"): [deck.total() for deck in decks.values()]
        }
        yield Grid(
            [_("Card"), *decks],
            [[kind, *(Cell(str(count), number=count) for count in row)] for kind, row in counts.items()],
        )


def _timed(scenario: Scenario, seconds: float) -> tuple[float, float]:
    """The seconds and the turns of one game. An empty network costs as much as a trained one."""
    if scenario.learns:
        scenario = replace(scenario, learning=Learning([Player(len(scenario.played.scripted) - 1, [0.0])]))
    play_batch(scenario.payload, 0, 1)
    games = 1
    while True:
        began = time.perf_counter()
        tally = play_batch(scenario.payload, 0, games)
        spent, played = time.perf_counter() - began, int(tally["sum.games"].sum())
        if spent > seconds / 3 or played < games:
            return spent / played, tally["sum.turns"].sum() / played
        games *= 3


def _seconds(work: list[tuple[Scenario, int]], watched: list[Scenario], games: int) -> float:
    distinct = {scenario.key: scenario for scenario, _games in work}
    share = TIMING_SECONDS / (len(distinct) + len(watched))
    costs = {key: _timed(replace(scenario, mode=PLAY), share) for key, scenario in distinct.items()}
    playing = sum(costs[scenario.key][0] * count for scenario, count in work)
    watching = sum(
        _timed(replace(scenario, mode=TRACE), share)[0] * min(games, traced_games(scenario, costs[scenario.key][1]))
        for scenario in watched
    )
    return (playing + watching) / Workers().count + REPORT_SECONDS


def _length(seconds: float) -> str:
    if seconds < 100:
        return _("{number} seconds", number=max(5, 5 * round(seconds / 5)))
    if seconds < 6000:
        return _("{number} minutes", number=round(seconds / 60))
    return _("{number} hours", number=f"{seconds / 3600:,.0f}")
