"""`balance run`: from a config to its tables and report."""

import time
from contextlib import ExitStack
from functools import partial
from os import PathLike
from pathlib import Path

from balance.about.run import describe, describe_variant
from balance.analysis.comparison import compare
from balance.analysis.distributions import distributions, lengths
from balance.analysis.house_rules import TABLE, acts
from balance.analysis.moves import TABLE as MOVES
from balance.analysis.moves import moves_by_kind
from balance.analysis.paces import finding_over_paces
from balance.analysis.rule_evidence import evidence
from balance.analysis.sampler import Sampler
from balance.analysis.squares import TABLE as SQUARES
from balance.analysis.squares import has_board, visits
from balance.analysis.strength import strength
from balance.analysis.study import Study
from balance.commands.drawing import drawing_aside, is_worth_a_process
from balance.commands.games_file import FORMATS, GamesFile
from balance.commands.loading import flag, opened
from balance.commands.locking import open_folder
from balance.commands.manifest import manifest, other_config
from balance.commands.replay_pages import kept_replays, page_names
from balance.config.document import Source
from balance.config.experiment import Experiment
from balance.config.sections import JOBS
from balance.engine.cache import TallyCache
from balance.engine.runner import Runner
from balance.engine.store import StoredTallies
from balance.engine.workers import Workers
from balance.errors import InputError, missing_extra
from balance.i18n import _, ngettext
from balance.kit.values import Choice
from balance.loading.registry import is_compiled
from balance.play.batches import is_current, play_batch, play_noting_reads
from balance.progress import Listener
from balance.results import Results
from balance.results.stored import RESULTS, results_json
from balance.studies import chapters, plan_studies, planned
from balance.studies.playtests import Playtests
from balance.studies.precision import Precision
from balance.trial import check_own_game


def run(
    config: Source,
    *,
    out: str | PathLike[str] | None = None,
    games: int | str | None = None,
    seed: int | str | None = None,
    jobs: int | str | None = None,
    lang: str | None = None,
    scheduler: str | None = None,
    fresh: bool = False,
    keep_games: str | None = None,
    write: bool = True,
    listener: Listener | None = None,
) -> Results:
    """Play the games that a config asks for, write the report, and return its tables.

    `config` is a path, or a dict of the same shape. The report goes to `out`, by default `reports/<config's stem>`.
    With `write=False` nothing is written or reused. Bad input raises `InputError` before any game is played.
    """
    began, listener = time.perf_counter(), listener or Listener()
    with opened(config, lang, listener, games, seed) as experiment, ExitStack() as stack:
        precision = Precision(experiment) if experiment.config.precision and games is None else None
        studies = plan_studies(experiment)
        games_file = GamesFile(flag("keep-games", Choice(*FORMATS), keep_games)) if keep_games else None
        if games_file and not write:
            raise InputError(_("keep_games needs a folder to write to."))
        cores = flag("jobs", JOBS, jobs)
        check_own_game(experiment, studies, listener)
        workers = stack.enter_context(_workers(experiment, cores, scheduler))
        for warning in experiment.warnings:
            listener.note(warning)
        if not write:
            return play(Sampler(experiment, Runner(play_batch, workers, TallyCache(), listener)), studies, precision)

        folder = stack.enter_context(
            open_folder(Path("reports", experiment.name) if out is None else Path(out), listener)
        )
        asked = [*studies, precision] if precision else studies
        folder.refuse_foreign([f"{table}.csv" for study in asked for table in study.tables])
        folder.refuse_foreign([f"{TABLE}.csv"] if experiment.book.rules else [])
        folder.refuse_foreign([f"{MOVES}.csv"] if experiment.game.move_kinds else [])
        folder.refuse_foreign([f"{SQUARES}.csv"] if has_board(experiment) else [])
        folder.refuse_foreign([games_file.name] if games_file else [])
        folder.refuse_foreign(page_names(experiment).values())
        if out is None and (other := other_config(folder.path, experiment)):
            listener.note(
                _(
                    "This replaces the report of {config} in {path}. To keep both, use --out.",
                    config=other,
                    path=str(folder.path),
                )
            )
        runner = Runner(
            play_noting_reads,
            workers,
            tallies := StoredTallies(folder.store, fresh, listener, partial(is_current, experiment.game)),
            listener,
        )
        draw = stack.enter_context(drawing_aside(is_worth_a_process(Workers(cores).count)))
        results = play(sampler := Sampler(experiment, runner), studies, precision)
        kept = {games_file.name: games_file.write(sampler, folder.scratch)} if games_file else {}
        if runner.games_reused:
            listener.note(
                ngettext(
                    "{games} game was already in the store, and was not played again.",
                    "{games} games were already in the store, and were not played again.",
                    runner.games_reused,
                    games=f"{runner.games_reused:,}",
                )
            )

        played = time.perf_counter()
        from balance.report.files import report_files

        def stored_with_replays() -> dict[str, bytes | Path]:
            results.replays += kept_replays(experiment, results, listener)
            return {**kept, RESULTS: results_json(results)}

        files = report_files(results, chapters(results), draw, stored_with_replays)
        timings = {"play_seconds": played - began, "report_seconds": time.perf_counter() - played}
        files["manifest.json"] = manifest(experiment, results.info, [*files, "manifest.json"], timings, runner)
        folder.publish(files)
        tallies.note_used()
        results.out = folder.path
        return results


def _workers(experiment: Experiment, jobs: int | None, scheduler: str | None) -> Workers:
    if scheduler is None:
        return Workers(jobs, threads=is_compiled(experiment.game))
    try:
        from balance.engine.cluster import Cluster
    except ImportError:
        raise missing_extra("dask", "--scheduler") from None
    return Cluster(scheduler)


def play(sampler: Sampler, studies: list[Study], precision: Precision | None = None, in_detail: bool = True) -> Results:
    """Without the detail, for which games are traced and replayed, it has all that the verdict and the studies need."""
    findings = {study.name: study.run(sampler) for study in studies if isinstance(study, Playtests)}
    if precision:
        findings[precision.name] = precision.run(sampler)
    if findings:  # planned again, now that the pace and the number of games are known
        studies = [planned(type(study), sampler.experiment) for study in studies]
    info = describe(sampler.experiment)
    fitted = findings[Playtests.name].tables if Playtests.name in findings else {}
    first = finding_over_paces(sampler, partial(compare, watched=False))
    sampler.runner.listener.first_results(Results(first.tables | fitted, info.stored()))
    tables = (finding_over_paces(sampler, compare) if in_detail else first).tables | lengths(sampler)
    if in_detail:
        counts, info.item_names = distributions(sampler)
        squares, info.boards = visits(sampler)
        tables |= counts | squares | moves_by_kind(sampler)
    later = sampler  # which also has what the studies so far have found
    for study in (study for study in studies if study.name not in findings):
        play_study = study.run if later is sampler else planned(type(study), later.experiment).run
        finding = findings[study.name] = (
            finding_over_paces(later, play_study) if study.over_paces else play_study(later)
        )
        if finding.found:
            later = later.with_found(finding.found)
            info.found[finding.found.name] = describe_variant(later.experiment, finding.found)
    info.studies = {name: finding.info.stored() for name, finding in findings.items()}
    found = {name: table for finding in findings.values() for name, table in finding.tables.items()}
    acted, cases = acts(later, studies)
    if in_detail:
        info.rule_evidence = evidence(later.experiment, cases)
    replays = [replay for finding in findings.values() for replay in finding.replays]
    return Results(tables | acted | strength(sampler) | found, info.stored(), replays=replays)
