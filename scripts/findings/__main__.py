import argparse
import hashlib
import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import balance
from balance.engine.runner import Runner
from balance.engine.store import StoredTallies
from balance.engine.workers import Workers
from balance.kit.game import LEARNED
from balance.play.batches import play_batch
from balance.progress import Listener
from balance.report.chapter import headlines
from balance.report.numbers import estimate_text, with_interval
from balance.report.view import Seating, View
from balance.studies import chapters
from balance.studies.goals import CHAPTER as GOALS
from scripts.docs import ROOT, with_part
from scripts.findings import gap, sources, verdicts
from scripts.findings.claims import CHINA, CLAIMS, MARRAKECH, MENDS
from scripts.findings.sources import Shelf
from scripts.findings.verdicts import LEAD, OTHERS, Trial, judge

STUDIES = ("china-why", "china-fix", "marrakech-coins")
EXAMPLES = ("china", "china-zh-Hant", "marrakech")
OPENING = {"game": "china", "variants": {"original rules": "original", "house rules": "house"}}
STORE = Path("reports", "findings")


def whole_run(name: str, keep: bool) -> balance.Results:
    """A stored one is kept only if its config is as it was."""
    config, folder = Path("configs", f"{name}.yaml"), Path("reports", name)
    with suppress(OSError, KeyError, balance.InputError):
        digests = json.loads((folder / "manifest.json").read_bytes())["input_digests"]
        if keep and digests[config.name] == hashlib.sha256(config.read_bytes()).hexdigest():
            return balance.load_results(folder)
    return balance.run(config, fresh=not keep)


def parts(shelf: Shelf, keep: bool) -> dict[str, Callable[[], object]]:
    """Each plays its games, and leaves them in reports/."""
    claims, scripts = [*CLAIMS, gap.SURVIVAL], (LEAD, *(policy for policy in OTHERS if policy != LEARNED))

    def tests(policies: tuple[str, ...]) -> None:
        for claim in (*claims, *gap.STEPS):
            judge(claim, shelf, policies, worlds=False)
        for mend in MENDS.values():
            Trial(mend, shelf, LEARNED in policies)

    return {
        **{name: lambda name=name: whole_run(name, keep) for name in (*EXAMPLES, *STUDIES)},
        "scripts": lambda: tests(scripts),
        "worlds": lambda: [judge(claim, shelf, ()) for claim in claims],
        "learned": lambda: tests((LEARNED,)),
    }


def keep_example(run: Path) -> None:
    """Only what a reader opens: the pages, which hold their own figures, and the main table."""
    (folder := ROOT / "reports" / "examples" / run.name).mkdir(parents=True, exist_ok=True)
    for file in ("brief.html", "report.html", "rule-sheets.html", "summary.csv"):
        shutil.copy(run / file, folder)
    shutil.rmtree(folder / "replays", ignore_errors=True)
    shutil.copytree(run / "replays", folder / "replays")  # the report links to them


def write(runs: dict[str, balance.Results], shelf: Shelf) -> None:
    views = {name: View(results) for name, results in runs.items()}

    def figure(
        run: str, variant: str, metric: str, players: int = 4, policy: str = "greedy", interval: bool = True
    ) -> str:
        row = views[run].value(variant, Seating(players, policy), metric)
        return (with_interval if interval else estimate_text)(row, views[run].unit(metric))

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {
        "findings": [judge(claim, shelf) for claim in CLAIMS],
        "steps": [judge(step, shelf, worlds=False) for step in gap.STEPS],
        "survival": judge(gap.SURVIVAL, shelf),
        "figure": figure,
        "said": {
            name: headlines(view, [each for each in chapters(view.results) if each is not GOALS])
            for name, view in views.items()
        },
        "runs": runs,
        "trials": {game: Trial(mend, shelf) for game, mend in MENDS.items()},
        "strengths": list(verdicts.strengths([shelf.source(name) for name in (*CHINA, *MARRAKECH)])),
        "sources": sources,
        "verdicts": verdicts,
    }
    for page in (ROOT / "docs" / "findings.md", ROOT / "reports" / "examples" / "evidence.md"):
        page.write_text(environment.get_template(f"{page.name}.jinja").render(), "utf-8")
    for readme in ("README.md", "README.zh-Hant.md"):
        text = with_part(
            (ROOT / readme).read_text("utf-8"), "findings", environment.get_template(f"{readme}.jinja").render()
        )
        (ROOT / readme).write_text(text, "utf-8")
    for name in EXAMPLES:
        keep_example(runs[name].out)
    opening = balance.run(OPENING, out=Path("reports", "opening"), fresh=True)
    shutil.copy(opening.out / "figures" / "length-minutes.png", ROOT / "docs")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.findings")
    parser.add_argument("--keep", action="store_true", help="reuse what is in reports/, and play only the rest")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*EXAMPLES, *STUDIES, "scripts", "worlds", "learned"],
        help="play these parts, and write no page",
    )
    asked, listener = parser.parse_args(), Listener()
    store = StoredTallies(STORE, not asked.keep, listener, lambda _tally: True)  # a built-in game reads no file
    shelf, played = Shelf(Runner(play_batch, Workers(), store, listener)), {}
    for name, play in parts(shelf, asked.keep).items():
        if not asked.only or name in asked.only:
            print(f"Playing {name}", flush=True)
            played[name] = play()
    if not asked.only:
        write({name: played[name] for name in (*EXAMPLES, *STUDIES)}, shelf)


if __name__ == "__main__":
    main()
