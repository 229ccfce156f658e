"""What every command that takes a config does first."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.chinese import chinese_name, naming
from balance.config.document import Document, Source, config_text, read_document
from balance.config.experiment import Experiment
from balance.config.in_english import meant
from balance.config.reading import load
from balance.config.sections import GAMES, LANGUAGE, SEED
from balance.errors import GameError, InputError, quoted
from balance.i18n import _, listed, speaking
from balance.kit.house import CARD_NAMES
from balance.kit.teams import TEAMS
from balance.kit.values import Value
from balance.play.scenario import Scenario
from balance.progress import Listener
from balance.report.numbers import settings
from balance.shell import command_line
from balance.studies import config_model


def flag(name: str, kind: Value, value: object) -> Any:
    try:
        return None if value is None else kind.read(value)
    except InputError as error:
        raise InputError(error.problem, f"--{name}") from None


def language_of(config: Source) -> str:
    """Found without parsing, so that even a config that is not valid YAML has its errors in its language."""
    path = config.path if isinstance(config, Document) else None if isinstance(config, Mapping) else Path(config)
    with suppress(InputError):
        text = config_text(path) if path else ""
        if line := re.search(
            rf"""^(?:language|{chinese_name("language")})\s*[:：]\s*["']?([\w-]+)""", text, re.MULTILINE
        ):
            return LANGUAGE.read(line[1])
        if re.search(rf"^{chinese_name('game')}\s*[:：]", text, re.MULTILINE):
            return "zh-Hant"
    return "en"


def document_and_language(config: Source, lang: str | None) -> tuple[Document, str]:
    """A config that names no language is in Chinese if its key for the game is."""
    with speaking(language := flag("lang", LANGUAGE, lang) or language_of(config)):
        document = read_document(config)
    with suppress(InputError):
        if lang is None and isinstance(document.data, dict):
            given = {meant(key, ["language", "game"]): value for key, value in document.data.items()}
            if "language" in given:
                language = LANGUAGE.read(given["language"])
            elif "game" in given and "game" not in document.data:
                language = "zh-Hant"
    return document, language


@contextmanager
def opened(
    config: Source, lang: str | None, listener: Listener, games: object = None, seed: object = None
) -> Iterator[Experiment]:
    """The experiment, with every message inside in its language."""
    document, language = document_and_language(config, lang)
    with speaking(language):
        given = {"games": flag("games", GAMES, games), "seed": flag("seed", SEED, seed), "language": language}
        overrides = {key: value for key, value in given.items() if value is not None}
        experiment = load(document, overrides, listener.note, config_model())
        try:
            with naming(experiment.game.chinese):
                yield experiment
        except GameError as error:
            raise _with_replay(error, experiment) from error.__cause__


def _plays_alike(ours: Scenario, met: Scenario) -> bool:
    return replace(ours, horizon=met.horizon, seed=met.seed, mode=met.mode).key == met.key


def _changing_components(experiment: Experiment, scenario: Scenario) -> str:
    rules = (rule for rule in experiment.book.rules if rule.name in dict(scenario.house_rules))
    return listed(quoted(rule.name) for rule in rules if rule.changes_components)


def _with_replay(error: GameError, experiment: Experiment) -> GameError:
    if not (error.game and error.scenario):
        return error
    met, path = Scenario.from_payload(error.scenario), experiment.path
    base = experiment.scenario(experiment.variants[experiment.baseline].options, experiment.tables[0])
    changed = {name: value for name, value in met.settings.items() if value != base.settings.get(name)}
    changed.pop(CARD_NAMES, None)
    changed |= {TEAMS.name: met.teams} if met.teams and met.teams != base.teams else {}
    changed |= {name: True for name, _words in met.house_rules}
    how = _(
        "It happens in game {number} with seed {seed}, seats [{seats}] and {options}.",
        number=error.game,
        seed=met.seed,
        seats=listed(met.seats),
        options=settings(changed) or _("the baseline"),
    )
    for variant, table in experiment.cases():
        if path and table.seats == met.seats and _plays_alike(experiment.scenario(variant.options, table), met):
            where = table.columns if len(experiment.tables) > 1 else {}
            line = command_line(
                "replay", path.as_posix(), variant=variant.name, game=error.game, **where, seed=met.seed
            )
            how = _("It happens in game {number}. To replay it: {command}", number=error.game, command=line)
            break
    if error.file and error.file.endswith(".py") and (rules := _changing_components(experiment, met)):
        blame = _("The game's code may not expect what these house rules do to its components: {rules}.", rules=rules)
        how = _("{problem}\n{advice}", problem=blame, advice=how)
    return GameError(
        _("{problem}\n{advice}", problem=error.problem, advice=how), None, error.file, error.line, error.game
    )
