"""manifest.json: all that is needed to know what a run was."""

import json
import platform
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from balance.config.experiment import Experiment
from balance.engine.runner import Runner
from balance.results.info import RunInfo
from balance.version import FORMAT_VERSION, VERSION


def other_config(folder: Path, experiment: Experiment) -> str | None:
    """The config whose report is in this folder, if it is another file that is still there."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        last = json.loads((folder / "manifest.json").read_bytes())["config_file"]
        if experiment.path and not experiment.path.samefile(last):
            return str(last)
    return None


def manifest(
    experiment: Experiment, info: RunInfo, files: list[str], timings: dict[str, float], runner: Runner
) -> bytes:
    variants = {name: {"preset": variant.preset, **variant.options} for name, variant in info.variants.items()}
    content = {
        "format_version": FORMAT_VERSION,
        "config": experiment.config.model_dump(by_alias=True)
        | {"variants": variants, "baseline": experiment.baseline, "tables": [table.stored() for table in info.tables]},
        "config_file": info.config,
        "input_digests": experiment.files.digests,
        "versions": {
            "balance": VERSION,
            "rules": experiment.game.rules_version,
            "python": platform.python_version(),
            **{package: metadata.version(package) for package in ("numba", "numpy", "pandas", "scipy", "matplotlib")},
        },
        "seed": experiment.config.seed,
        "games_played": runner.games_played,
        "games_reused": runner.games_reused,
        "timings": {name: round(seconds, 3) for name, seconds in timings.items()},
        "balance_files": sorted(files),
    }
    return json.dumps(content, ensure_ascii=False, indent=2, default=str).encode()
