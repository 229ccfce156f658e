"""python -m benchmarks [YARDSTICKS]: the figures of docs/performance.md."""

import sys
from pathlib import Path

from benchmarks import rates

yardsticks = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parents[2] / "shared" / "yardsticks")
rates.every_policy()
if yardsticks.is_dir():
    rates.against_c(yardsticks)
else:
    print("\nFor the ratios to C, give the folder of yardsticks: make bench YARDSTICKS=folder")
