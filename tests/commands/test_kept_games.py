"""--keep-games, and precision in place of games."""

import pandas as pd
import pytest

import balance
from tests.support import invoke, row, written

pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.mark.parametrize(("flags", "read"), [([], pd.read_csv), (["parquet"], pd.read_parquet)])
@pytest.mark.slow
def test_kept_games_are_the_ones_counted(tmp_path, flags, read):
    config = written(tmp_path / "c.yaml", "game: china\ngames: 700\nhorizon: 20\nvariants: {原版: original, b: house}")
    results = balance.run(config, out=tmp_path)
    assert invoke("run", config, "--keep-games", *flags, "--out", tmp_path).exit_code == 0
    games = read(next(tmp_path.glob("games.*")))
    assert list(games.game) == [*range(1, 701)] * 2
    own = games[games.variant == "原版"]
    assert own.turns.mean() == pytest.approx(row(results, "turns_played_mean", "原版").value)
    assert (own.ending == "unfinished").mean() == pytest.approx(row(results, "unfinished_share", "原版").value)
    end, last = balance.replay(config, variant="b", game=700)[-1], games.iloc[-1]
    assert (last.seconds, [int(last.winners)], last.cards_left) == (
        end["seconds"],
        end["winners"],
        end["measures"]["cards_left"],
    )


def settled(jobs=None, **precision):
    config = {"game": "china", "horizon": 30, "variants": {"a": "original", "b": "house"}, "precision": precision}
    return balance.run(config, write=False, jobs=jobs)


def test_all_scenarios_stop_at_the_first_look_that_is_narrow_enough():
    """A share of 21% has an interval 0.036 wide after 2,000 games, and 0.025 after 4,000."""
    one, two = (settled(jobs, finished_within_30=0.03) for jobs in (1, 2))
    assert set(one.summary.query("metric == 'unfinished_share'").games) == {4000}
    pd.testing.assert_frame_equal(one.summary, two.summary)


def test_the_cap_ends_it_and_a_censored_metric_is_settled():
    assert next(settled(finished_within_30=0.001, max_games=1500).precision.itertuples())[-2:] == (1500, "too_wide")
    assert list(settled(minutes_median=1).precision.status) == ["censored", "met"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"games": 5, "precision": {"seat_gap": 0.1}}, "in place of games"),
        ({"precision": {"max_games": 5}}, "Name a metric"),
        ({"precision": {"comeback_share": 0.1}}, "first games only"),
        ({"precision": {"seat_gap": "wide"}}, "must be a number"),
    ],
)
def test_a_precision_that_cannot_work_is_refused(config, message):
    with pytest.raises(balance.InputError, match=message):
        balance.run({"game": "china"} | config, write=False)
