"""The findings play only what their tests read, and must get what a whole run gets."""

import pytest

import balance
from balance.engine.cache import TallyCache
from balance.engine.runner import Runner
from balance.engine.workers import Workers
from balance.play.batches import play_batch
from balance.progress import Listener
from balance.results.rows import Estimated
from scripts.findings import claims, gap
from scripts.findings.__main__ import whole_run
from scripts.findings.sources import Shelf
from scripts.findings.verdicts import Finding, Outcome, Row
from tests.support import ROOT, written

CONFIG = """
game: marrakech
games: 200
policy: [greedy, random]
variants: {die: dice, grey: grey}
skill: {policies: [random, greedy], games: 100}
luck: {games: 100}
"""


@pytest.fixture
def shelf():
    return Shelf(Runner(play_batch, Workers(1), TallyCache(), Listener()))


def test_a_figure_is_that_of_the_whole_run_which_is_kept_until_its_config_changes(
    shelf, tmp_path, monkeypatch, undrawn
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "configs").mkdir()
    written(tmp_path / "configs" / "small.yaml", CONFIG)
    whole, sources = whole_run("small", keep=True), shelf.of(("small",))
    for measure in (
        claims.value("grey", "comeback_share"),
        claims.change("grey", "toll_mean"),
        claims.skill("grey"),
        claims.other_winner("grey", "draws"),
    ):
        rows = whole[measure.figure.table].query("variant == 'grey' and policy == 'greedy'")
        for column, value in measure.figure.where.items():
            rows = rows[rows[column] == value]
        assert sources.find(measure, "greedy") == Estimated(*rows[["value", "low", "high"]].iloc[0])
    monkeypatch.setattr(balance, "run", lambda *_config, **_flags: "played")
    assert whole_run("small", keep=True).about == whole.about
    written(tmp_path / "configs" / "small.yaml", CONFIG + "seed: 2\n")
    assert whole_run("small", keep=True) == "played"


def test_every_test_and_mend_has_a_config_for_learned_with_the_same_rules(shelf, monkeypatch):
    monkeypatch.chdir(ROOT)
    asked = [(claim.configs, test) for claim in (*claims.CLAIMS, gap.SURVIVAL) for test in claim.tests]
    for configs, test in (*asked, *((mend.configs, mend.test_of(mend.variant)) for mend in claims.MENDS.values())):
        assert any(source.learns for source in shelf.of(configs).serving(test.measure, "learned")), test.statement


@pytest.mark.parametrize(("is_weak", "verdict"), [(True, "does not hold"), (False, "holds in part")])
def test_a_weak_learned_is_not_taken_for_a_better_player(is_weak, verdict):
    test = claims.Test("The better one wins under 30%", claims.skill("timed"), below=0.3)
    found = {
        "greedy": Outcome(test, Estimated(0.4, 0.39, 0.41), False),
        "learned": Outcome(test, Estimated(0.27, 0.26, 0.28), is_weak),
    }
    assert Finding(claims.CLAIMS[0], [Row(test, found, [])], []).verdict == verdict
