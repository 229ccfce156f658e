"""The test data of the Australian National University's COMP1110 2023 assignment, where it is at hand."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from balance.games.marrakech.state import Phase
from balance.kit.state import FINISHED
from tests.games.marrakech_table import Table, rug_name
from tests.games.table import A, B

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases"
COLOURS = "cypr"


def cases(name):
    """Each with its line number."""
    path = CASES / f"marrakech-{name}.jsonl"
    if not path.is_file():
        pytest.skip(f"{path.name} has no licence, so it is not shipped; it is looked for in ../shared/cases")
    lines = path.read_text("utf-8").splitlines()
    assert lines
    return list(enumerate(map(json.loads, lines), start=1))


def pose(assam):
    return assam["x"], assam["y"], assam["facing"]


def rugs_on(board, seat_a="c"):
    """Equal tokens are halves of one rug. The colours are dealt round the table from `seat_a`."""
    cells = defaultdict(list)
    for y, row in enumerate(board):
        for x, token in enumerate(row):
            if token != ".":
                cells[token].append((x, y))
    return [((COLOURS.index(token[0]) - COLOURS.index(seat_a)) % 4, halves) for token, halves in cells.items()]


def test_moves():
    tables = {steps: Table(die=[steps]) for steps in range(1, 5)}
    for line, case in cases("moves"):
        table = tables[case["steps"]].deal(0)
        table.assam = pose(case)
        assert table.play("roll forward").assam == pose(case["expected"]), f"line {line}"


@pytest.mark.parametrize("cover_own", [False, True])
def test_placements(cover_own):
    table = Table(cover_own=cover_own, to_lay=True)
    for line, case in cases("placements"):
        (x, y), _ = case["cells"]
        rugs = rugs_on(case["board"], seat_a=case["colour"])
        covered = [colour for colour, halves in rugs if (x, y) in halves]
        table.arrange(rugs, out=covered if case["reason"] == "covers_whole_eliminated" else ())
        table.assam = pose(case["assam"])
        legal = case["legal"] or (cover_own and case["reason"] == "covers_whole_own")
        assert (rug_name(map(tuple, case["cells"])) in table.moves) == legal, f"line {line}"


def test_tolls():
    """A walks one step onto the cell, which is B's."""
    table = Table(die=[1])
    for line, case in cases("tolls"):
        x, y, _ = pose(case["assam"])
        owner = COLOURS.index(case["board"][y][x][0])
        table.deal(0).arrange(rugs_on(case["board"], seat_a=COLOURS[owner - 1]))
        table.assam = (x - 1, y, "E") if x else (1, y, "W")
        table.play("roll forward")
        assert (table.assam[:2], table.state.phase) == ((x, y), Phase.LAY), f"line {line}"
        assert (30 - table.coins[A], table.coins[B] - 30) == (case["region"], case["region"]), f"line {line}"


def test_winners():
    table = Table()
    table.state.ending = FINISHED
    for line, case in cases("winners"):
        players = {COLOURS.index(player["colour"]): player for player in case["players"]}
        table.arrange(rugs_on(case["board"]), out=[seat for seat, player in players.items() if player["out"]])
        for seat, player in players.items():
            table.state.player[seat].coins = player["money"]
        assert {COLOURS[seat] for seat in table.winners} == set(case["winners"]), f"line {line}"
