"""A `Board`, the turns that end on its squares, and its pictures."""

from itertools import combinations
from pathlib import Path

import pytest

import balance
from balance.kit.board import Square
from balance.kit.square_tables import read_squares
from balance.play.batches import play_batch
from balance.replays.recording import Recorder
from balance.replays.spot_layout import board_laid_out
from balance.replays.story import Replay
from tests.kit.tabletop.support import run, scenario, small
from tests.support import play, report_of, written

WALK = str(Path(__file__).with_name("walk.py"))
SQUARES = "square,name,leads_to,next,toll\n2,Ladder,Top,,\n4,Top,,5 1,7\n"


def race(folder, board='Board(9, "board.csv")', rule="t.pawn.move(t.seat, 1)", turns=6, **holes):
    written(folder / "board.csv", SQUARES)
    end = f"end_game(t) if t.turns >= {turns - 1} else next_turn(t)"
    return small(folder, **{"parts": f"pawn = {board}", "rule": rule, "end": end} | holes)


def ended_on(game, **config):
    """In one game."""
    played = scenario(game, **config)
    tally = play_batch(played.payload, 0, 1)
    assert tally["squares"].sum() == tally["sum.turns"].sum()
    return {at + 1: turns for at, turns in enumerate(tally["squares"][0].tolist()) if turns}


@pytest.mark.parametrize(
    ("holes", "expected"),
    [
        ({}, {4: 2, 5: 2, 6: 2}),
        ({"board": "Board(3)"}, {2: 2, 3: 4}),
        ({"board": "Board(3, loop=True, start=2)", "rule": "t.pawn.move(t.seat, -2)", "turns": 4}, {3: 2, 1: 2}),
        ({"rule": "t.pawn.move(t.seat, 1); skip_turns(t, 1)", "turns": 5}, {4: 1, 5: 1, 6: 1, 1: 2}),
        ({"rule": "pass", "more": "begin_turn=lambda t: t.pawn.move(t.seat, 1)"}, {4: 2, 5: 2, 6: 2}),
        ({"end": "end_turn(t, t.turns == 2); t.seat = 1 - t.seat"}, {4: 2, 5: 1}),
        ({"end": "", "more": "simultaneous=True, reveal=lambda t: t.turns > 2 and end_game(t)"}, {4: 2, 5: 2}),
    ],
)
def test_each_turn_counts_where_its_mover_stands(tmp_path, holes, expected):
    assert ended_on(race(tmp_path, **holes)) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"when": "turn_end", "do": {"pawn": 7}}, {7: 12}),
        ({"when": "turn_start", "do": {"pawn": 7, "who": "everyone"}}, {8: 12}),
    ],
)
def test_the_rules_of_a_turn_count_and_those_of_the_next_do_not(tmp_path, rule, expected):
    game = race(tmp_path, end="next_turn(t)")
    config = {"house_rules": {"home": rule}, "variants": {"a": {"home": True}}, "horizon": 1}
    assert ended_on(game, **config) == expected


def test_games_that_search_imagines_are_not_counted(tmp_path):
    assert ended_on(race(tmp_path), policy={"name": "search", "budget": 4}) == {4: 2, 5: 2, 6: 2}


def test_a_game_reads_its_table(tmp_path):
    rule = (
        'assert (t.toll[4], t.toll[3], t.pawn.links(4), t.pawn.name(2), t.pawn.last()) == (7, 0, [5, 1], "Ladder", 9)'
    )
    game = race(tmp_path, 'Board(9, "board.csv"); toll = SquareColumn(int)', rule)
    assert ended_on(game) == {1: 6}


def test_a_variant_has_a_board_of_its_own(tmp_path):
    other = written(tmp_path / "other.csv", "格子,名稱\n3,終點\n")
    game = race(tmp_path, 'Board("other.csv")', turns=4)
    longer = {"pawn_file": str(written(tmp_path / "long.csv", "square,leads_to\n2,5\n6,\n"))}
    squares = run(game, variants={"short": {"pawn_file": str(other)}, "long": longer}, cards=False).squares
    assert squares.groupby("variant").value.apply(list).to_dict() == {
        "short": [0, 0.5, 0.5],
        "long": [0, 0, 0, 0, 0.5, 0.5],
    }


@pytest.mark.parametrize(
    ("holes", "said"),
    [
        ({"rule": "t.pawn[0] = 10"}, "from its low to its high"),
        ({"rule": "t.pawn.links(0)"}, "no square 0. Its squares are 1 to 9"),
        ({"board": "Board(401)"}, "1 to 400 squares"),
        ({"board": 'Board("board.csv", start=7)'}, "next: It must be a whole number from 1 to 4"),
        ({"board": "Board(5); toll = SquareColumn(int)"}, "needs its table"),
        ({"board": 'Board(9, "board.csv"); rent = SquareColumn(int)'}, "no column rent"),
        (
            {"board": "Track()", "rule": "pass", "more": "square=lambda t, seat: 1, squares=lambda s: [Square(1)]"},
            "0 to 0",
        ),
    ],
)
def test_mistakes_are_named(tmp_path, holes, said):
    with pytest.raises(balance.InputError, match=said):
        run(race(tmp_path, top="from balance.kit import Square", **holes), cards=False)


def test_a_game_with_no_squares_has_no_table(tmp_path):
    game = small(tmp_path, more="square=lambda t, seat: 0")
    assert "squares" not in run(game, cards=False).tables


def test_a_replay_draws_the_board_and_the_pieces(tmp_path):
    (recorder := Recorder(Replay(scenario(race(tmp_path)), 1, "a"))).play()
    shapes = recorder.recording["shapes"]
    assert sum(shape["kind"] == "Spot" for shape in shapes) == 9
    assert [(shape["at"], shape["to"]) for shape in shapes if shape.get("arrow")] == [(1, 3)]
    assert [shape["at"] for shape in shapes if shape["kind"] == "Token" and shape["seat"] == 2] == [0, 3, 4, 5]


@pytest.mark.parametrize(
    ("count", "first", "loop"), [(1, 1, True), (7, 1, False), (101, 0, False), (40, 0, True), (400, 1, True)]
)
def test_each_square_lies_beside_the_next(count, first, loop):
    at = [complex(*each) for each in board_laid_out(read_squares(None, count, first, loop).squares)]
    assert len(set(at)) == count
    assert all(abs(at[place] - at[place - 1]) == 1 for place in range(count != 40, count))


def test_given_positions_keep_their_shape_in_any_unit():
    squares = [Square(1, at=(100, 500)), Square(2, at=(150, 500)), Square(3, at=(100, 600))]
    assert board_laid_out(squares) == [[0, 0], [1, 0], [0, 2]]
    linked = board_laid_out([Square(at, links=(0,)) for at in range(12)])
    assert all(abs(a[0] - b[0]) > 1 or abs(a[1] - b[1]) > 0.7 for a, b in combinations(linked, 2))


@pytest.mark.slow
def test_the_walk_round_monopoly_has_its_published_shares(tmp_path):
    results = balance.run({"game": WALK, "players": 1, "games": 2000, "horizon": 1000}, out=tmp_path, jobs=1)
    squares = results.squares.set_index("square")
    for square, share in {10: 0.0624, 24: 0.0318, 0: 0.0309}.items():
        assert squares.low[square] - 0.00005 < share < squares.high[square] + 0.00005 < share + 0.0006
    assert all(
        words in report_of(results) for words in ("most visited is Jail, where 6.2%", "No turn ended on Go to jail.")
    )
    assert (tmp_path / "figures" / "squares.png").exists()


def test_assam_ends_a_turn_where_he_stops():
    results = play("marrakech")
    stops = results.breakdowns.query("figure == 'assam'").value.tolist()
    assert results.squares.value.tolist() == pytest.approx(stops)
