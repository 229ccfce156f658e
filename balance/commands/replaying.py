"""`balance replay`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from balance.analysis.sampler import Sampler
from balance.chinese import chinese_policy
from balance.commands.loading import flag, opened
from balance.commands.locking import open_folder
from balance.config.document import Source
from balance.config.experiment import Experiment, Seating
from balance.config.sections import GAMES
from balance.engine.cache import TallyCache
from balance.engine.runner import Runner
from balance.engine.store import StoredTallies
from balance.engine.workers import Workers
from balance.errors import GameError, InputError
from balance.i18n import listed, ngettext
from balance.kit.values import Choice, Whole
from balance.loading.registry import is_compiled
from balance.play.batches import is_current, play_batch, play_noting_reads
from balance.play.scenario import Scenario
from balance.progress import Listener
from balance.replays.story import Replay
from balance.results.stored import RESULTS
from balance.studies.playtests import Playtests
from balance.trial import check_own_game


def replay(
    config: Source,
    *,
    game: int | str,
    variant: str | None = None,
    players: int | str | None = None,
    policy: str | None = None,
    seed: int | str | None = None,
) -> list[dict[str, Any]]:
    """The events of one game, numbered from 1, exactly as a run plays it. docs/reference/events.md defines them."""
    with replayed(config, game, variant, players, policy, seed, None, Listener()) as story:
        return list(story.records())


@contextmanager
def replayed(
    config: Source,
    game: object,
    variant: object,
    players: object,
    policy: object,
    seed: object,
    lang: str | None,
    listener: Listener,
) -> Iterator[Replay]:
    with opened(config, lang, listener, seed=seed) as experiment:
        name = variant if variant in experiment.variants else flag("variant", Choice(*experiment.variants), variant)
        chosen = experiment.variants[str(name or experiment.baseline)]
        table, number = _table(experiment, players, policy), flag("game", GAMES, game)
        _fit_pace(experiment, listener)
        yield Replay(trained(experiment.scenario(chosen.options, table), experiment, listener), number, chosen.name)


def trained(scenario: Scenario, experiment: Experiment, listener: Listener) -> Scenario:
    """Training again gives the same player. A run's usual folder may have it ready."""
    if not scenario.learns:
        return scenario
    check_own_game(experiment, [], listener)
    with ExitStack() as stack:
        store, path = TallyCache(), Path("reports", experiment.name)
        if (path / RESULTS).is_file():
            folder = stack.enter_context(open_folder(path))
            store = StoredTallies(folder.store, False, listener, partial(is_current, experiment.game))
        workers = Workers(threads=is_compiled(experiment.game))
        return Sampler(experiment, Runner(play_noting_reads, workers, store, listener)).ready(scenario)


def _fit_pace(experiment: Experiment, listener: Listener) -> None:
    """As a run does. A fault in the game stops a run before any pace is applied, and must still be replayable."""
    if (spec := getattr(experiment.config, Playtests.name)) and spec.apply:
        study, workers = Playtests(experiment, spec), Workers(1, threads=is_compiled(experiment.game))
        with suppress(GameError):
            study.run(Sampler(experiment, Runner(play_batch, workers, TallyCache(), listener)))


def _table(experiment: Experiment, players: object, policy: object) -> Seating:
    """One of the config's. What is not named is as in the report's opening sentences."""
    tables, sizes = experiment.tables, experiment.game.players
    size = flag("players", Whole(sizes[0], sizes[-1]), players)
    if size and not (tables := [table for table in tables if table.players == size]):
        known = listed(dict.fromkeys(table.players for table in experiment.tables))
        raise InputError(
            ngettext(
                "The config has no table of {players} player. It has: {sizes}.",
                "The config has no table of {players} players. It has: {sizes}.",
                size,
                players=size,
                sizes=known,
            ),
            "--players",
        )
    policy = next((table.policy for table in tables if policy == chinese_policy(table.policy)), policy)
    if name := flag("policy", Choice(*dict.fromkeys(table.policy for table in tables)), policy):
        tables = [table for table in tables if table.policy == name]
    return experiment.usual_table(tables)
