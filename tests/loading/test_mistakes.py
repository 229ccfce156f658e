"""Mistakes in users' games: each is impossible, or is named."""

import shutil

import pytest

import balance
from balance.analysis.comparison import main_scenarios
from balance.config.document import read_document
from balance.config.reading import load
from balance.errors import GameError
from balance.loading import watchdog
from balance.loading.game_file import GameFile
from balance.loading.registry import fingerprint_of, run_game_file
from balance.play import binding
from balance.play.batches import play_batch
from balance.play.binding import needs_compiling
from balance.play.scenario import Scenario, Seat
from balance.play.simulator import Simulator
from balance.trial import check_own_game
from tests.support import fault, invoke, report_of, row, written

pytestmark = pytest.mark.slow

RACE = """
import copy
from typing import Annotated
from balance.kit import *
{top}

class Race(State):
    square: Annotated[Ints, MAX_PLAYERS]
    {field}

def apply(race, move):
    race.square[race.seat] += 3 if move else roll_die(race)
    {rule}
    pass_time(race, 10)
    end_turn(race, game_over=race.square[race.seat] >= 20)
    race.seat = (race.seat + 1) % race.players

def mine(race):
    {policy}

GAME = Game(name="race", state=Race, set_up=lambda race: None, moves=lambda race: [0, 1], apply=apply,
    standing=lambda race, seat: race.square[seat], policies=[Policy("mine", mine)], {more})
"""
RULE_LINE = 13


def race(folder, top="", field="", rule="pass", policy="return 0", more=""):
    return written(folder / "race.py", RACE.format(top=top, field=field, rule=rule, policy=policy, more=more))


def run(game, out=None, **config):
    return balance.run({"game": str(game), "games": 200, "players": 2} | config, jobs=1, out=out, write=bool(out))


def turns(results):
    return row(results, "turns_played_mean").value


def specimen(name, tmp_path, **flags):
    return balance.run(fault(name, tmp_path), jobs=1, write=False, **flags)


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("illegal-in-a-study", "leaper chose 2"),
        ("turn-never-passed", "Only seat 1"),
        ("empty-pile", "game.py, line 16: shuffled"),
        ("empty-pile", "balance replay"),
    ],
)
def test_the_check_refuses(name, named, tmp_path):
    result = invoke("check", fault(name, tmp_path))
    assert (result.exit_code, named in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "named"), [("option-without-field", "goal reaches no field"), ("search-sees-cards", "sees everything")]
)
def test_the_check_and_the_report_warn(name, named, tmp_path, undrawn):
    config = fault(name, tmp_path)
    assert named in invoke("check", config, "--games", 5).stderr
    report = report_of(balance.run(config, games=5, jobs=1, out=tmp_path / "out"))
    assert named in report
    assert "dealt again" not in report


def test_a_game_that_depends_on_how_words_are_hashed_is_refused(tmp_path):
    with pytest.raises(GameError, match="another process"):
        run(race(tmp_path, rule="race.square[race.seat] += hash('mud') % 7"))


def test_a_set_of_words_is_the_same_in_another_process(tmp_path):
    assert invoke("check", fault("set-order", tmp_path), "--games", 5).exit_code == 0


def test_an_option_that_is_never_read_is_named(tmp_path):
    game = race(tmp_path, field="goal: int", more="options=[Option('goal', Whole(1, 50), 20, 'Goal.')]")
    assert "never reads" in run(game).about["warnings"][0]["message"]


def test_a_field_that_set_up_forgets_starts_afresh(tmp_path):
    assert turns(specimen("rare-leak", tmp_path)) == pytest.approx(10.5, abs=0.25)


@pytest.mark.parametrize("more", ["", "compiled=True"])
def test_a_value_in_the_class_is_where_each_game_starts(tmp_path, more):
    game = race(
        tmp_path,
        field="fuse: int = 3",
        rule="race.fuse -= 1; race.square[race.seat] += 20 * (race.fuse == 0)",
        more=more,
    )
    assert turns(run(game)) == 3


def test_a_list_in_the_class_is_not_shared_by_games(tmp_path):
    rule = "race.seen.append(1); race.square[race.seat] += 20 * (len(race.seen) >= 3)"
    assert turns(run(race(tmp_path, field="seen = []", rule=rule))) == 3


def test_a_rare_leak_through_a_variable_of_the_file_is_found_and_a_cache_is_not(tmp_path):
    rule = "STORMS.extend([1] * (race.number == 150)); race.square[race.seat] += min(len(STORMS), 5)"
    with pytest.raises(GameError, match="depends on the games before"):
        run(race(tmp_path, top="STORMS = []", rule=rule), games=400)
    cached = turns(run(race(tmp_path, top="SEEN = {}", rule="SEEN[race.number] = 1")))
    assert cached == turns(run(race(tmp_path)))


def test_a_leak_that_begins_at_the_end_of_a_batch_is_found(tmp_path):
    rule = "STORMS.extend([1] * (race.number == 150)); race.square[race.seat] += min(len(STORMS), 5)"
    (scenario,) = main_scenarios(load(read_document({"game": str(race(tmp_path, top="STORMS = []", rule=rule))})))
    play_batch(scenario.payload, 0, 10)
    with pytest.raises(GameError, match="depends on the games before"):
        play_batch(scenario.payload, 10, 140)


def test_a_copy_tells_nothing_of_the_real_roll(tmp_path):
    # Against a table that is as good, the first seat wins 56%; with the real roll in sight, 99%.
    assert row(specimen("policy-peeks", tmp_path, games=300), "win_share_seat_1").value < 0.7


def test_copies_differ_from_each_other(tmp_path):
    assert (
        turns(
            run(race(tmp_path, policy="return int(roll(copy.copy(race), 10**9) != roll(copy.deepcopy(race), 10**9))"))
        )
        == 13
    )


def test_a_copy_made_by_hand_is_refused(tmp_path):
    with pytest.raises(GameError, match="sees rolls"):
        run(race(tmp_path, policy="trial = Race(); vars(trial).update(vars(race)); return int(roll(trial, 6) < 3)"))


@pytest.mark.parametrize(
    "call",
    [
        "roll(race, 0)",
        "roll(race, 2.5)",
        "roll_die(race, -1)",
        "shuffled(race, 0)",
        "pick(race, 0)",
        "happens(race, 30)",
        "happens(race, float('nan'))",
        "pass_time(race, -1)",
        "emit(race, 0, 7)",
    ],
)
def test_an_impossible_argument_is_refused_in_any_game(tmp_path, call):
    with pytest.raises(GameError) as caught:
        run(race(tmp_path, rule=f"race.number == 150 and {call}"))
    assert (caught.value.line, caught.value.game) == (RULE_LINE, 150)


@pytest.mark.parametrize(
    ("slip", "named"),
    [
        ({"policy": "return 2 * (race.number == 150)"}, "mine chose 2"),
        ({"more": "outcome=lambda race: [2 * (race.number == 150)]"}, "winners' seats"),
        ({"more": "measures=['m'], measure=lambda race: (0.5 if race.number == 150 else 0,)"}, "whole number"),
        ({"more": "measures=['m'], measure=lambda race: (10**19 * (race.number == 150),)"}, "whole number"),
        (
            {
                "more": "measures=['m'], measure=lambda race: (2 * (race.number == 150),),"
                "metrics=[Metric('m', 'M', 'M.', 'm', yes_or_no=True)]"
            },
            "0 or 1",
        ),
    ],
)
def test_every_game_is_checked_and_not_only_the_first(tmp_path, slip, named):
    with pytest.raises(GameError, match=named) as caught:
        run(race(tmp_path, **slip))
    assert caught.value.game == 150


def test_a_compiled_game_is_checked_as_closely(tmp_path):
    game = race(
        tmp_path,
        field="trap: int",
        rule="race.square[0] += shuffled(race, 1 - (race.trap == 1 and race.number == 150))",
        policy="while race.trap == 4 and race.number == 150: pass\n    return 2 * (race.trap == 2 and race.number == 150)",
        more="compiled=True, options=[Option('trap', Whole(0, 4), 0, 'Trap.')], measures=['m'],"
        "measure=lambda race: (0.5 if race.trap == 3 and race.number == 150 else 0,)",
    )
    for trap, named in enumerate(
        [f"line {RULE_LINE}: shuffled", "mine chose 2", "whole number", "line 19: This loop"], 1
    ):
        with pytest.raises(GameError, match=named) as caught:
            run(game, variants={"a": {"trap": trap}})
        assert caught.value.game == 150


def test_a_value_that_only_a_study_tries_is_checked(tmp_path):
    race(tmp_path, field="n: int", rule="roll(race, race.n)", more="options=[Option('n', Whole(0, 9), 6, 'N.')]")
    for study in ("sweeps: {vary: {n: [6, 0]}}", "goals: {seat_gap: {max: 1}}\ntune: {vary: {n: [0]}}"):
        assert "A roll needs" in invoke("check", written(tmp_path / "c.yaml", f"game: race.py\n{study}")).stderr


def test_a_function_that_never_returns_is_stopped_with_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.5)
    with pytest.raises(GameError, match="has not returned") as caught:
        specimen("endless-loop", tmp_path)
    assert caught.value.line in (17, 18)


def test_an_edit_to_what_a_game_imports_or_reads_plays_afresh(tmp_path, undrawn):
    top = "import pathlib; from boost import BOOST; HERE = pathlib.Path(__file__).parent"
    rule = "race.square[race.seat] += BOOST + (race.number == 150 and int((HERE / 'late.txt').read_text()))"
    game, found = race(tmp_path, top=top, rule=rule), []
    for boost, late in ((0, 0), (5, 0), (5, 20), (0, 0)):
        written(tmp_path / "boost.py", f"BOOST = {boost}"), written(tmp_path / "late.txt", str(late))
        found.append(turns(run(game, out=tmp_path / "out")))
    assert found[0] == found[3] > found[1] > found[2]
    assert "Its games" not in (
        again := invoke(
            "run",
            written(tmp_path / "c.yaml", "game: race.py\ngames: 200\nplayers: 2"),
            "--out",
            tmp_path / "out",
            "--jobs",
            1,
        ).stderr
    )
    assert "200 games were already" in again


def test_the_files_beside_a_game_travel_with_it(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "parts").mkdir()
    written(folder / "parts" / "boost.py", "BOOST = 20")
    race(folder, top="import parts.boost", rule="race.square[race.seat] += parts.boost.BOOST")
    experiment = load(read_document({"game": str(folder / "race.py")}))
    payload = main_scenarios(experiment)[0].payload
    shutil.rmtree(folder)
    assert play_batch(payload, 0, 10)["sum.turns"].sum() == 10


@pytest.mark.parametrize(("name", "presets"), [("china", ["house", "original"]), ("marrakech", ["dice", "yellow"])])
def test_a_built_in_game_passes_the_users_check_and_stays_as_it_was(tmp_path, name, presets):
    config = {"games": 50, "variants": dict.fromkeys(presets), "horizon": 15}
    before = balance.run(config | {"game": name}, write=False).summary
    experiment = load(
        read_document(config | {"game": str(written(tmp_path / "g.py", f"from balance.games.{name} import GAME"))})
    )
    assert check_own_game(experiment, []) > 0
    assert experiment.warnings == []
    assert balance.run(config | {"game": name}, write=False).summary.equals(before)


def test_a_game_that_is_cut_off_is_not_won_by_all_who_are_not_yet_beaten(tmp_path):
    game = race(tmp_path, more="outcome=lambda race: [0, 1] if race.square[0] < 20 else []")
    assert row(run(game, horizon=1), "win_share_seat_1").games == 0


def test_a_compiled_game_is_cached_until_a_constant_of_it_changes(tmp_path, monkeypatch):
    def fingerprint(boost):
        monkeypatch.setenv("BOOST", boost)
        source = race(tmp_path, top="import os; BOOST = int(os.environ['BOOST'])", more="compiled=True").read_text()
        return run_game_file(GameFile("race.py", source, tmp_path))

    first, again, other = map(fingerprint, "112")
    assert fingerprint_of(first) == fingerprint_of(again) != fingerprint_of(other)
    one, two = (Scenario(game, {"pace_scale": 1}, (Seat("mine"),) * 2, 180, 1) for game in (first, again))
    Simulator(one, compiled=True).play(0, 1)
    assert not needs_compiling(two)
    assert (
        Simulator(two, compiled=True).play(0, 9)["turns"].tolist() == Simulator(one, False).play(0, 9)["turns"].tolist()
    )


def test_a_compiled_game_that_divides_by_zero_stops(tmp_path):
    game = race(tmp_path, rule="race.square[0] += 1 // (race.number - 150) * 0", more="compiled=True")
    with pytest.raises(balance.InputError, match=f"line {RULE_LINE}: ZeroDivisionError"):
        run(game)


def test_a_build_with_every_script_serves_for_the_smaller_and_plays_the_same_games(tmp_path, monkeypatch):
    monkeypatch.setattr(binding, "_cache", lambda: None)
    source = race(tmp_path, more="compiled=True").read_text().replace("mine)]", 'mine), Policy("other", mine)]')
    game = str(written(tmp_path / "race.py", source))
    small, large = main_scenarios(load(read_document({"game": game, "players": 2, "policy": ["random", "other"]})))
    assert binding.loop_for(small, True) is not binding.loop_for(large, True)
    Simulator(large, True).play(0, 1)
    assert not binding.needs_compiling(small) and binding.loop_for(small, True) is binding.loop_for(large, True)
    compiled, plain = (Simulator(small, way).play(0, 30)["turns"].tolist() for way in (True, False))
    assert compiled == plain
