"""Replays to look at: the page of `balance replay --html`, and those that a report links to."""

import os
import re
from pathlib import Path

from balance.config.experiment import Experiment
from balance.disk import write_whole
from balance.errors import GameError, InputError
from balance.i18n import _
from balance.play.binding import needs_compiling
from balance.progress import Listener
from balance.replays.recording import Recorder
from balance.replays.story import Replay
from balance.report.replay_page import SIGNATURE, replay_page
from balance.results import Results
from balance.results.recording import KeptReplay

MOST_VARIANTS = 4
TURNS_OF_A_RUN = 400  # a count, so that the pages do not depend on the machine
_FAIR_TURNS, _FEWEST_TURNS = 150, 30  # a game may take more than its share, if that leaves enough for the rest
_EXAMPLES = ("typical", "longest")


def write_page(story: Replay, out: Path | None, as_json: bool, listener: Listener) -> None:
    """A game whose code fails is shown up to the failure."""
    if as_json:
        raise InputError(_("This prints events, while --html and --out write a page. Give one or the other."), "--json")
    variant = re.sub(r"[\W_]+", "-", story.variant)[:40].strip("-")
    name = f"replay-{variant}-{len(story.scenario.seats)}p-{story.number}.html"
    path = Path(name) if out is None else out / name if out.is_dir() else out
    if (replaces := os.path.lexists(path)) and not _is_a_replay(path):
        problem = _("This is not a replay page, and will not be overwritten. Choose another file with --out.")
        raise InputError(problem, file=str(path))
    recorder = Recorder(story)
    try:
        recorder.play()
    finally:
        if (recording := recorder.recording)["steps"]:
            _write(path, replay_page(recording))
            if replaces:
                listener.note(_("This replaces an earlier replay page."))
            listener.note(_("Open this in a browser: {path}", path=str(path)))
    if not recording["is_whole"]:
        turns = len(recording["steps"]) - 1
        listener.note(_("The page holds only the first {turns} turns. Without --html, all are told.", turns=turns))


def _is_a_replay(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(300)


def _write(path: Path, page: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, page)
    except OSError as error:
        problem = _("The page cannot be written here: {reason}.", reason=error.strerror)
        raise InputError(problem, file=str(path)) from None


def page_names(experiment: Experiment) -> dict[tuple[str, str], str]:
    """By variant and example. Files are numbered, since a variant's name may be anything."""
    variants = list(dict.fromkeys([experiment.baseline, *experiment.variants]))[:MOST_VARIANTS]
    return {
        (variant, example): f"replays/{number}-{example}.html"
        for number, variant in enumerate(variants, start=1)
        for example in _EXAMPLES
    }


def kept_replays(experiment: Experiment, results: Results, listener: Listener) -> list[KeptReplay]:
    """Short games go first, and leave the turns that they do not need to the long ones."""
    table, names, rows = experiment.usual_table(experiment.tables), page_names(experiment), results["examples"]
    rows = rows[(rows["players"] == table.players) & (rows["policy"] == table.policy)].sort_values(
        "minutes", kind="stable"
    )
    wanted: dict[tuple[str, int], str] = {}
    for variant, example, game in zip(rows["variant"], rows["example"], rows["game"], strict=True):
        if (variant, example) in names:
            wanted.setdefault((variant, int(game)), names[variant, example])
    kept, turns_left = list[KeptReplay](), TURNS_OF_A_RUN
    for done, ((variant, game), file) in enumerate(wanted.items()):
        scenario = experiment.scenario(experiment.variants[variant].options, table)
        if scenario.searches or scenario.learns:
            continue
        later = len(wanted) - done - 1
        recorder = Recorder(Replay(scenario, game, variant, is_warm=not needs_compiling(scenario)))
        try:
            recorder.play(max(turns_left // (later + 1), min(_FAIR_TURNS, turns_left - _FEWEST_TURNS * later)))
        except GameError as error:
            listener.note(_("The report has no page for game {number}. {fault}", number=game, fault=str(error)))
            continue
        kept.append(KeptReplay(variant=variant, game=game, file=file, recording=recorder.recording))
        turns_left -= len(kept[-1]["recording"]["steps"]) - 1
    return kept
