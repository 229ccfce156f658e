"""Whole runs: what they write, and that only the rules, the table and the seed decide it."""

import json
import math

import pandas as pd
import pytest

import balance
from balance.engine import runner
from balance.report import files
from tests.support import csv_files, invoke, play, row, written

CONFIG = "game: china\ngames: 1234\nvariants:\n  original: original\n  house: house\n"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    result = invoke("run", written(folder / "c.yaml", CONFIG), "--out", folder / "out", "--jobs", 1)
    assert result.exit_code == 0
    assert "Median minutes" in result.stdout
    assert str(folder / "out") in result.stdout
    return folder / "out"


def test_the_files_and_their_columns(out):
    columns = "variant,players,policy,metric,value,low,high,games"
    assert (out / "summary.csv").read_bytes().startswith(f"\ufeff{columns}\n".encode())
    assert (out / "comparison.csv").read_bytes().startswith(f"\ufeff{columns},baseline\n".encode())
    assert set(pd.read_csv(out / "lengths.csv").groupby(["variant", "unit"]).games.sum()) == {1234}
    for name in ("length-minutes", "length-turns", "finished", "seats", "stuck_provinces"):
        assert (out / "figures" / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert "<svg" in (out / "figures" / f"{name}.svg").read_text("utf-8")
    manifest = json.loads((out / "manifest.json").read_bytes())
    assert manifest["config"]["variants"]["house"]["dice_move"] is True
    assert len(manifest["input_digests"]["c.yaml"]) == 64


def test_the_answer_comes_first_and_is_computed(out):
    report, summary = (out / "report.md").read_text("utf-8"), pd.read_csv(out / "summary.csv")
    share = summary.query("variant == 'original' and metric == 'finished_within_30'").value.item()
    answer = report[: report.index("## How long a game takes")]
    assert f"“original”: {share:.1%} of games finish within 30 minutes" in answer
    assert "more than 180 min" in answer
    assert report.index("## How long a game takes") < report.index("## The assumptions")


def test_workers_and_batch_size_change_no_byte(out, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "LARGEST_BATCH", 37)
    balance.run(out.parent / "c.yaml", out=tmp_path, jobs=2)
    assert csv_files(tmp_path) == csv_files(out)


def test_adding_or_renaming_a_variant_changes_no_other_rows():
    alone = play(variants={"a": "house"})
    more = play(variants={"first": "original_timed", "renamed": "house"})
    for name in ("summary", "lengths", "breakdowns"):
        mine = more[name][more[name].variant == "renamed"].assign(variant="a").reset_index(drop=True)
        pd.testing.assert_frame_equal(mine, alone[name])


def test_another_seed_plays_other_games():
    means = {row(play(variants={"a": "house"}, seed=seed), "turns_played_mean").value for seed in (1, 2, 3)}
    assert len(means) == 3


def test_unfinished_games_are_censored():
    results = play(variants={"a": "original"}, horizon=45)
    median, late = row(results, "minutes_median"), row(results, "finished_within_60")
    assert (math.isnan(median.value), median.low, math.isnan(median.high)) == (True, 45, True)
    assert math.isnan(late.value)
    assert (late.low < 0.3, late.high) == (True, 1)
    assert row(results, "win_share_seat_1").games == round(300 * (1 - row(results, "unfinished_share").value))


def test_games_that_end_on_time_are_censored_at_the_limit():
    results = play(variants={"a": "original_timed"})
    assert row(results, "minutes_median").low == 60
    assert row(results, "finished_within_120").value == pytest.approx(1 - row(results, "time_limit_share").value)
    assert sum(row(results, f"win_share_seat_{seat}").value for seat in (1, 2, 3, 4)) == pytest.approx(1)


def test_pace_scale_changes_minutes_and_not_turns():
    results = play(variants={"a": "house", "slow": {"preset": "house", "pace_scale": 2}})
    assert row(results, "minutes_median", "slow").value == pytest.approx(2 * row(results, "minutes_median", "a").value)
    change = row(results, "turns_played_mean", table="comparison")
    assert change.value == 0 and -0.02 < change.low < 0 < change.high < 0.02


def test_a_mixed_table_is_named_by_its_seats():
    assert set(play(seats=["greedy", "random", "random"]).summary.policy) == {"greedy+random+random"}


def test_invented_faces_are_marked_where_they_stand(tmp_path):
    balance.run({"game": "marrakech", "games": 1, "variants": {"d": "dice", "y": "yellow"}}, out=tmp_path)
    report = (tmp_path / "report.md").read_text("utf-8")
    assert "“y †”: Tolls come to" in report
    assert "| y † |" in report
    assert "d †" not in report
    assert "† The yellow card faces are invented" in report


def test_only_the_products_own_files_are_ever_removed(tmp_path):
    (tmp_path / "figures").mkdir()
    mine = [written(tmp_path / "notes.csv", "mine"), written(tmp_path / "figures" / "mine.png", "mine")]
    for game, preset in (("china", "house"), ("marrakech", "dice")):
        balance.run({"game": game, "games": 5, "variants": {"a": preset}}, out=tmp_path)
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert not (tmp_path / "figures" / "stuck_provinces.png").exists()


@pytest.mark.parametrize("name", ["report.md", "store/mine.txt"])
def test_a_strangers_file_is_not_overwritten(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    written(tmp_path / name, "mine")
    with pytest.raises(balance.InputError, match="did not write this"):
        balance.run({"game": "china", "games": 5}, out=tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_a_failed_run_leaves_the_last_report_whole(out, monkeypatch):
    def report():
        return {path: path.read_bytes() for path in out.rglob("*.*") if "store" not in path.relative_to(out).parts}

    before, replace = report(), type(out).replace

    def fails_on_the_figures(source, target):
        if "new" in source.parts and source.suffix == ".svg":
            raise PermissionError(13, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(files, "render", lambda picture: {"png": b"", "svg": b""})
    monkeypatch.setattr(type(out), "replace", fails_on_the_figures)
    with pytest.raises(balance.BalanceError, match="Permission denied"):
        balance.run(out.parent / "c.yaml", out=out, games=10)
    assert report() == before


def test_a_run_says_when_it_replaces_another_configs_report(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    for folder in "ab":
        (tmp_path / folder).mkdir()
        written(tmp_path / folder / "config.yaml", CONFIG)
    said = [invoke("run", f"{folder}/config.yaml", "--games", 5).stderr for folder in "aab"]
    assert ["replaces the report of a/config.yaml" in text for text in said] == [False, False, True]
