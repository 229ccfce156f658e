import shutil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import balance
from balance.report.chapter import headlines
from balance.report.numbers import estimate_text, with_interval
from balance.report.view import Seating, View
from balance.studies import chapters
from balance.studies.goals.report import CHAPTER as GOALS
from scripts.docs import ROOT, with_part
from scripts.findings import verdicts
from scripts.findings.claims import CLAIMS, MENDS

STUDIES = ("china-claims", "china-why", "china-fix", "marrakech-skill", "marrakech-coins")
EXAMPLES = ("china", "china-zh-Hant", "marrakech")
OPENING = {"game": "china", "variants": {"original rules": "original", "house rules": "house"}}


def keep_example(run: Path) -> None:
    """Only what a reader opens: the pages, which hold their own figures, and the main table."""
    (folder := ROOT / "reports" / "examples" / run.name).mkdir(parents=True, exist_ok=True)
    for file in ("report.html", "rule-sheets.html", "summary.csv"):
        shutil.copy(run / file, folder)


def main() -> None:
    runs, worlds = {}, {}
    for name in (*EXAMPLES, *STUDIES, *(mend.config for mend in MENDS.values())):
        print(f"Playing configs/{name}.yaml", flush=True)
        runs[name] = balance.run(Path("configs", f"{name}.yaml"), fresh=True)
    for name in dict.fromkeys(claim.config for claim in CLAIMS):
        print(f"Playing configs/{name}.yaml in {verdicts.WORLDS} other worlds", flush=True)
        worlds[name] = verdicts.other_worlds(Path("configs", f"{name}.yaml"))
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
        "findings": [verdicts.judge(claim, runs[claim.config], worlds[claim.config]) for claim in CLAIMS],
        "figure": figure,
        "said": {
            name: headlines(view, [each for each in chapters(view.results) if each is not GOALS])
            for name, view in views.items()
        },
        "runs": runs,
        "trials": {game: verdicts.Trial(mend, runs[mend.config]) for game, mend in MENDS.items()},
        "verdicts": verdicts,
    }
    (ROOT / "docs" / "findings.md").write_text(environment.get_template("findings.md.jinja").render(), "utf-8")
    for readme in ("README.md", "README.zh-Hant.md"):
        text = with_part(
            (ROOT / readme).read_text("utf-8"), "findings", environment.get_template(f"{readme}.jinja").render()
        )
        (ROOT / readme).write_text(text, "utf-8")
    for name in EXAMPLES:
        keep_example(runs[name].out)
    opening = balance.run(OPENING, out=Path("reports", "opening"), fresh=True)
    shutil.copy(opening.out / "figures" / "length-minutes.png", ROOT / "docs")


if __name__ == "__main__":
    main()
