"""Whether a config can be played."""

from pathlib import Path
from typing import Any

from balance.commands.loading import opened
from balance.i18n import _, language
from balance.progress import Listener
from balance.studies import plan_studies


def validity(config: Path, listener: Listener) -> dict[str, Any]:
    with opened(config, language(), listener) as experiment:
        plan_studies(experiment)  # which reads the playtests, and checks each study
        game = experiment.game
        return {
            "title": str(experiment.config.title or _(game.title or game.name)),
            "variants": [*map(str, experiment.variants)],
            "warnings": [*map(str, experiment.warnings)],
        }
