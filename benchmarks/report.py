"""The report at the limit of scenarios, and with the most combinations that attribution takes."""

import resource
import tempfile
from pathlib import Path

import balance
from benchmarks.command import measured

_SWITCHES = (
    "dice_move",
    "free_draw",
    "goods_move",
    "transport_with_place",
    "multi_play",
    "companion_anywhere",
    "macau_link",
    "blocked_companion_returns",
    "quarantine_any_play",
    "quarantine_keeps_move",
)
_GOALS = {"finished_within_30": {"min": 0.9}, "minutes_median": {"min": 5}, "seat_gap": {"max": 0.1}}
CASES = {
    "200 scenarios": {
        "players": [2, 3, 4, 5],
        "policy": ["greedy", "random"],
        "variants": {
            f"{preset}, {cards} cards": {"preset": preset, "hand_size": cards}
            for preset, most in (("original", 14), ("house", 15))
            for cards in range(3, most + 1)
        },
    },
    "1,024 combinations": {
        "players": 4,
        "variants": {"none": "original", "all": {"preset": "original", **dict.fromkeys(_SWITCHES, True)}},
        "attribution": {"from": "none", "to": "all"},
    },
}


def play(case: str, out: Path) -> None:
    balance.run({"game": "china", "games": 1000, "goals": _GOALS, **CASES[case]}, out=out)


def _cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def at_the_limits() -> None:
    print("\nbalance report, on 1,000 games each: seconds, CPU seconds, and MB of report.html and of figures/")
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            play(case, out := Path(folder, "out"))
            before = _cpu_seconds()
            seconds = measured("report", out).to_the_end
            page, figures = (
                sum(path.stat().st_size for path in out.glob(files)) / 1e6 for files in ("report.html", "figures/*")
            )
            print(f"{case:20} {seconds:6.1f} {_cpu_seconds() - before:6.1f} {page:6.2f} {figures:6.2f}")
