"""What a game without Python costs: the wait after an edit, and its speed beside the same game in compiled Python."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.command import ROOT, run
from benchmarks.rates import REPEATS
from benchmarks.rules import GAMES, batch

EXAMPLES, IN_PYTHON = ROOT / "balance" / "examples", ROOT / "benchmarks" / "games"
EDITS = {"snakes": ("move: die", "move: MIN(die, {})"), "number_uno": ("cards = 0", "cards * {} = 0")}


def _after_an_edit(name: str) -> tuple[float, float]:
    """Seconds to the first answer and to the whole report, with rules not seen before. The first round compiles."""
    with tempfile.TemporaryDirectory() as folder:
        for table in EXAMPLES.glob(f"{name}*.csv"):
            shutil.copy(table, folder)
        (before, after), rounds, file = EDITS[name], [], Path(folder, f"{name}.yaml")
        for number in range(1 + REPEATS):
            file.write_text((EXAMPLES / file.name).read_text().replace(before, after.format(6 + number)))
            rounds.append(run({"game": str(file), "games": GAMES}))
    return min(each.to_first_output for each in rounds[1:]), min(each.to_the_end for each in rounds[1:])


def against_python() -> None:
    print(f"\nGames without Python, four players on one core, the best of {REPEATS}")
    for name in EDITS:
        configs = [{"game": str(file)} for file in (IN_PYTHON / f"{name}.py", EXAMPLES / f"{name}.yaml")]
        python, yaml = map(min, zip(*([batch(config) for config in configs] for _ in range(REPEATS)), strict=True))
        first, whole = _after_an_edit(name)
        print(
            f"{name:11} Python {python[1] / python[0]:12,.0f} turns/s  YAML {yaml[1] / yaml[0]:12,.0f} turns/s"
            f" {python[0] / python[1] / (yaml[0] / yaml[1]):5.2f} of the speed"
            f"  after an edit: {first:4.1f} s to the answer, {whole:4.1f} s to the report"
        )
