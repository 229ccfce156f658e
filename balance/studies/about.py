"""The experiment as plain data, so that a report needs neither the config nor the game."""

from dataclasses import asdict
from typing import Any

from balance.config.experiment import Experiment
from balance.config.variants import Variant
from balance.games.declare.metrics import Histogram, family_of
from balance.games.declare.options import Option
from balance.games.declare.sheets import Sheet
from balance.version import VERSION


def plain(value: Any) -> Any:
    return str(value) if isinstance(value, Sheet) else value


def describe(experiment: Experiment) -> dict[str, Any]:
    game, config, path = experiment.game, experiment.config, experiment.document.path
    names = experiment.metric_names()
    return {
        "version": VERSION,
        "title": config.title,
        "config": path.name if path else None,
        "game": {"name": game.name, "title": game.title or game.name, "rules_version": game.rules_version},
        "seed": config.seed,
        "horizon": config.horizon,
        "baseline": experiment.baseline,
        "tables": [table.columns for table in experiment.tables],
        "variants": {variant.name: _variant(experiment, variant) for variant in experiment.variants.values()},
        "options": {name: _option(option) for name, option in game.all_options.items()},
        "assumptions": [list(assumption) for assumption in game.assumptions],
        "policies": game.all_policies,
        "metrics": {
            name: asdict(game.all_metrics[family_of(name)[0]]) | {"number": family_of(name)[1]} for name in names
        },
        "headline": list(game.headline),
        "answer": game.answer,
        "figures": [
            asdict(figure) | ({"shape": "histogram"} if isinstance(figure, Histogram) else {})
            for figure in game.figures
        ],
        "studies": {},
        "warnings": [warning.stored() for warning in experiment.warnings],
    }


def _option(option: Option) -> dict[str, Any]:
    label = option.label or option.meaning
    return {"label": label, "meaning": option.meaning, "status": option.status, "source": option.source}


def _variant(experiment: Experiment, variant: Variant) -> dict[str, Any]:
    game = experiment.game
    resolved = [(experiment.scenario(variant.options, table).settings, table.players) for table in experiment.tables]
    caveat = game.caveat(resolved[0][0])
    return {
        "preset": variant.preset,
        "options": {name: plain(value) for name, value in variant.options.items()},
        "guesses": guesses(experiment, variant),
        "caveat": caveat.stored() if caveat else None,
        "beyond_box": [
            note.stored() for note in dict.fromkeys(note for table in resolved for note in game.beyond_box(*table))
        ],
    }


def guesses(experiment: Experiment, variant: Variant) -> list[str]:
    """The options that a variant's results rest on and that nobody stated. What the config sets is a decision."""
    return [
        name
        for name, option in experiment.game.all_options.items()
        if option.is_guess(variant.preset) and option.matters(variant.options) and name not in variant.given
    ]
