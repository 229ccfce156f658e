"""python -m benchmarks [--yardsticks FOLDER] [PART ...]: the figures of docs/performance.md, policies.md and metrics.md."""

import argparse
from pathlib import Path

from benchmarks import command, coverage, eights, learned, no_python, page, peers, rates, report, rules, strength

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--yardsticks", type=Path, default=Path(__file__).parents[2] / "shared" / "yardsticks")
parser.add_argument("parts", nargs="*", help="by default, all")
given = parser.parse_args()

PARTS = {
    "policies": rates.every_policy,
    "c": lambda: peers.against_c(given.yardsticks),
    "openspiel": lambda: peers.against_openspiel(given.yardsticks),
    "eights": eights.against_openspiel,
    "cores": rates.two_cores,
    "waits": lambda: command.waits(given.yardsticks),
    "first_run": lambda: command.first_run(given.yardsticks),
    "configs": lambda: command.configs(given.yardsticks),
    "report": report.at_the_limits,
    "page": page.waits,
    "rules": rules.turns,
    "formula": rules.changed_formula,
    "no_python": no_python.against_python,
    "memory": command.memory,
    "learned": learned.aims,
    "strength": strength.ladders,
    "coverage": coverage.table,
}
if unknown := set(given.parts) - set(PARTS):
    parser.error(f"{min(unknown)} is not one of: {', '.join(PARTS)}")
for name in given.parts or PARTS:
    if name in ("c", "openspiel", "waits", "first_run", "configs") and not given.yardsticks.is_dir():
        print(f"\nFor the part {name}, give the folder of yardsticks: make bench YARDSTICKS=folder")
    else:
        PARTS[name]()
