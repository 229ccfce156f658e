"""A user's own game: the worked example against its published figures, and what is said of each slip."""

import cProfile
import math
import re
import shlex

import pandas as pd
import pytest

import balance
from tests.support import PLAIN_PIG, ROOT, invoke, row, written

SNAKES = ROOT / "examples" / "snakes_and_ladders.py"
GAMES = 400_000
# The mean is from Althoen, King and Schilling (1993); the rest is from an exact Markov chain that reproduces it.
MEAN, DEVIATION, QUANTILES = 39.225122308, 25.224957113, {0.25: 22, 0.75: 50, 0.9: 72, 0.95: 89}
SEAT_SHARES = {
    2: [0.507911594, 0.492088406],
    3: [0.342988513, 0.333230565, 0.323780922],
    4: [0.260078839, 0.253224657, 0.246574533, 0.240121971],
}
MEAN_TURNS = {1: MEAN, 2: 52.15400169, 3: 64.164943928, 4: 75.534638638}


@pytest.fixture(scope="module")
def compiled_snakes(tmp_path_factory):
    source = SNAKES.read_text("utf-8").replace("compiled=False", "compiled=True")
    return str(written(tmp_path_factory.mktemp("snakes") / "snakes.py", source))


def snakes(file, **config):
    return balance.run({"game": str(file), "variants": {"a": "classic"}, **config}, write=False)


@pytest.mark.parametrize("players", MEAN_TURNS)
@pytest.mark.slow
def test_snakes_and_ladders_has_its_published_figures(compiled_snakes, players):
    results = snakes(compiled_snakes, players=players, games=GAMES)
    assert row(results, "turns_played_mean").value == pytest.approx(
        MEAN_TURNS[players], abs=4 * 1.5 * DEVIATION / GAMES**0.5
    )
    for seat, share in enumerate(SEAT_SHARES.get(players, []), start=1):
        assert row(results, f"win_share_seat_{seat}").value == pytest.approx(share, abs=4 * math.sqrt(0.25 / GAMES))
    if players == 1:
        ended = results.lengths.query("unit == 'turns' and ending == 'out'").set_index("length").games.cumsum() / GAMES
        assert all(ended[turns - 1] - 0.003 < q < ended[turns] + 0.003 for q, turns in QUANTILES.items())
        assert row(results, "turns_median").low <= 32 <= row(results, "turns_median").high


def test_plain_python_on_processes_plays_the_same_games_as_compiled(compiled_snakes):
    pd.testing.assert_frame_equal(snakes(SNAKES, games=300).summary, snakes(compiled_snakes, games=300).summary)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert invoke("init", written(tmp_path / "mine.py", PLAIN_PIG).name).exit_code == 0
    return tmp_path / "mine.py"


@pytest.mark.slow
def test_a_game_is_checked_under_a_profiler(mine):
    assert cProfile.Profile().runcall(invoke, "check", "config.yaml").exit_code == 0


@pytest.mark.slow
def test_a_new_game_checks_and_gets_every_study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert invoke("init", "--new-game", "mine").exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]
    monkeypatch.chdir("mine")
    game = tmp_path / "mine" / "mine.py"
    written(
        game, game.read_text("utf-8").replace("state=Table,", "state=Table, compiled=False,")
    )  # to save five builds
    checked = invoke("check", "config.yaml")
    assert "Running the Python code in mine.py" in checked.stderr
    assert "the game is repeatable" in checked.stdout
    config = {
        "game": "mine.py",
        "games": 40,
        "players": 2,
        "goals": {"minutes_median": {"max": 4}},
        "attribution": {"from": "standard", "to": "short"},
        "sweeps": {"vary": {"target": [20, 40]}},
        "sensitivity": {"worlds": 2, "games": 10},
        "tune": {"vary": {"target": [20, 200]}},
        "skill": None,
        "classroom": {"tables": 2, "minutes": 10},
    }
    results = balance.run(config, jobs=1)
    assert results.tune.changes[0] == "target: 20"
    assert results.skill.low.min() > 0.5
    assert "The first to bank 50 points wins." in (results.out / "rule-sheets.html").read_text("utf-8")


SLIPS = [
    ("face = roll_die(table, 6)", "face = 1 + __import__('random').randrange(6)", "played twice, went differently"),
    (
        "end_turn(table, game_over=table.score[seat] >= table.target)",
        "table.score[seat] = 0",
        "neither ends nor reaches the horizon",
    ),
    ("return BANK if enough else ROLL", "return BANK", "chose 1, which is not among the moves"),
    ("return [ROLL, BANK] if table.unbanked else [ROLL]", "return []", "one or more whole numbers"),
    ("(seat + 1) % table.players", "seat + 1", "seats run from 0 to 3"),
    ("standing=standing,", "outcome=lambda table: [table.players],", "list of the winners' seats"),
    ("standing=standing,", "outcome=lambda table: table.seat,", "list of the winners' seats"),
    ("standing=standing,", "measures=['a', 'b'], measure=lambda table: (1,),", "a whole number for each"),
    ("emit(table, ROLLED,", "emit(table, 7,", "not in the game's events"),
    ("    unbanked: int", "    turns: int", "balance itself uses the name 'turns'"),
    ('{"target": 50}', '{"targt": 50}', "'targt', which is not an option"),
    ('{"target": 50}', '{"target": 5}', "from 10 to 1,000"),
    ("def moves(table: Table)", "def moves(table: Table", "SyntaxError"),
    ("    enough = ", "    table.score[0] += 1\n    enough = ", "Choosing a move changed the state"),
    ("table.unbanked += face", "table.unbankd = face", "no field unbankd"),
    ("    pass_time(table, table.move_seconds)\n", "", "took no time"),
    ("ROLLED, seat, face)", "ROLLED, seat, 1.5)", "only whole numbers"),
    ("standing=standing,", "redeal=lambda table, seat: setattr(table, 'unbanked', 0),", "redeal changed the moves"),
    ("standing=standing,", "picture=lambda table: 'a line',", "list of lines"),
    ("Between(2, 8)", "Between(0, 8)", "what is plausible for the option 'move_seconds'"),
    ("Whole(10, 1000)", "Whole", "the option 'target' needs a kind of value"),
    ("rolls {face}", "rolls {fac}", "the event 'rolled' uses {fac}"),
    ('ends the game.")', 'ends the game.", instruction=lambda n: "To {n}.")', "instruction of 'target' uses {n}"),
    ("standing=standing,", "outcome=lambda table: [table.seat == 0, table.seat == 1],", "list of the winners' seats"),
    ("game_over=table.score[seat] >= table.target", "game_over=standing", "Call it"),
    ("    table.unbanked = 0\n", "    table.unbanked = 0\n    table.turns += 1\n", "Leave state.turns"),
    ("GAME = Game(", "game = Game(", "must end with GAME"),
]


@pytest.mark.parametrize(("right", "wrong", "message"), SLIPS, ids=[slip[2] for slip in SLIPS])
@pytest.mark.slow
def test_check_names_each_slip(mine, right, wrong, message):
    written(mine, mine.read_text("utf-8").replace(right, wrong))
    result = invoke("check", "config.yaml")
    assert (result.exit_code, message in result.stderr, "Error: " in result.stderr) == (2, True, True)


def test_an_error_deep_in_a_run_gives_the_line_and_a_replay_that_meets_it(mine):
    source = mine.read_text("utf-8").replace(
        "unbanked += face", "unbanked += face // (table.number != 321 or table.turns < 3)"
    )
    line = next(
        number for number, text in enumerate(written(mine, source).read_text().splitlines(), 1) if "321" in text
    )
    result = invoke("run", "config.yaml", "--jobs", 2)
    assert (result.exit_code, f"mine.py, line {line}: ZeroDivisionError" in result.stderr) == (2, True)
    replay = invoke(*shlex.split(re.search("balance (replay .* --game 321 .*)", result.stderr)[1]))
    assert "Turn 3," in replay.stdout
    assert f"line {line}: ZeroDivisionError" in replay.stderr
