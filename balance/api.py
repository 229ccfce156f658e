"""The public functions. The command line calls these and prints."""

import json
import platform
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from os import PathLike
from pathlib import Path
from typing import Any

from balance.config.experiment import Experiment, Source, load, read_document
from balance.config.sections import GAMES, JOBS, SEED
from balance.engine.pieces import Pieces
from balance.engine.runner import Progress, Runner
from balance.engine.workers import Workers
from balance.errors import BalanceError, InputError
from balance.games.batches import play_batch
from balance.games.declare.values import Value
from balance.i18n import _
from balance.report.folder import Folder
from balance.results import Results
from balance.studies.about import describe
from balance.studies.comparison import compare, distributions
from balance.studies.lab import Lab
from balance.studies.plan import plan_studies
from balance.version import VERSION

FORMAT_VERSION = 1


class Listener(Progress):
    """Also told of the main table, as soon as it is known."""

    def first_results(self, results: Results) -> None: ...


def run(
    config: Source,
    *,
    out: str | PathLike[str] | None = None,
    games: int | str | None = None,
    seed: int | str | None = None,
    jobs: int | str | None = None,
    write: bool = True,
    listener: Listener | None = None,
) -> Results:
    """Play the games that a config asks for, write the report, and return its tables.

    `config` is a path, or a dict of the same shape. The report goes to `out`, by default `reports/<config's stem>`.
    With `write=False` nothing is written. Bad input raises `InputError` before any game is played.
    """
    began, listener = time.perf_counter(), listener or Listener()
    overrides = {"games": _flag("games", GAMES, games), "seed": _flag("seed", SEED, seed)}
    experiment = load(read_document(config), {key: value for key, value in overrides.items() if value is not None})
    studies = plan_studies(experiment)
    workers = Workers(_flag("jobs", JOBS, jobs), threads=experiment.game.compiled)
    folder = Folder(Path(out) if out is not None else Path("reports", experiment.name)) if write else None
    if folder:
        folder.claim()
    for warning in experiment.warnings:
        listener.note(warning)
    runner = Runner(play_batch, workers, Pieces(), listener)
    lab, about = Lab(experiment, runner), describe(experiment)
    listener.first_results(Results(compare(lab, watched=False).tables, about))
    results = Results(compare(lab).tables | distributions(lab).tables, about)
    for study in studies:
        finding = study.run(lab)
        results.tables |= finding.tables
        about["studies"][study.name] = finding.about
    if folder:
        from balance.report.files import report_files

        played = time.perf_counter()
        files = report_files(results)
        timings = {"play_seconds": played - began, "report_seconds": time.perf_counter() - played}
        files["manifest.json"] = _manifest(experiment, about, [*files, "manifest.json"], timings, runner.games_played)
        with _writing(folder):
            folder.publish(files)
        results.out = folder.path
    return results


def _flag(name: str, kind: Value, value: object) -> Any:
    try:
        return None if value is None else kind.read(value)
    except InputError as error:
        raise InputError(error.problem, f"--{name}") from None


@contextmanager
def _writing(folder: Folder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = _(
            "{path} cannot be written: {reason}. The last report is untouched.",
            path=str(error.filename or folder.path),
            reason=error.strerror,
        )
        raise BalanceError(problem) from None


def _manifest(
    experiment: Experiment, about: dict[str, Any], files: list[str], timings: dict[str, float], played: int
) -> bytes:
    variants = {
        name: {"preset": variant["preset"], **variant["options"]} for name, variant in about["variants"].items()
    }
    manifest = {
        "format_version": FORMAT_VERSION,
        "config": experiment.config.model_dump(by_alias=True)
        | {"variants": variants, "baseline": experiment.baseline, "tables": about["tables"]},
        "input_digests": experiment.reader.digests,
        "versions": {
            "balance": VERSION,
            "rules": experiment.game.rules_version,
            "python": platform.python_version(),
            **{package: metadata.version(package) for package in ("numba", "numpy", "pandas", "scipy", "matplotlib")},
        },
        "seed": experiment.config.seed,
        "games_played": played,
        "timings": {name: round(seconds, 3) for name, seconds in timings.items()},
        "balance_files": sorted(files),
    }
    return json.dumps(manifest, ensure_ascii=False, indent=2, default=str).encode()
