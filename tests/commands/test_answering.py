"""The page's answer ends as `balance run` does, and its questions are edits of the config."""

from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import balance
from balance.commands import sharpening
from balance.commands.answering import answer
from balance.commands.editing import edited_file
from balance.commands.loading import opened
from balance.commands.taking_away import rule_sheets
from balance.errors import InputError
from balance.i18n import speaking
from balance.progress import Listener
from balance.report.answer.verdict import verdict
from balance.report.recommendation import recommend
from balance.report.view import View
from balance.studies import chapters, planned
from balance.studies.attribution.run import MAX_PARTS, Attribution

CONFIG = Path("config.yaml")
TWO = "game: marrakech\nvariants:\n  box: {preset: dice}\n  <b>short: {preset: dice, rugs: 8}\n"
IN_CHINESE = "遊戲: marrakech\n局數: 400\n版本:\n  原版: {preset: dice}\n  短: {preset: dice, rugs: 8}\n"


class Counting(Listener):
    games = 0

    def played(self, games):
        self.games += games


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sharpening, "_memory", sharpening._Memory())


def answers(text=None, listener=None):
    if text:
        CONFIG.write_text(text, encoding="utf-8")
    return list(answer(CONFIG, listener or Listener()))


def change(changes):
    return edited_file(CONFIG, Listener(), CONFIG.name, CONFIG.read_text(encoding="utf-8"), changes)


@pytest.mark.parametrize(
    "more",
    [
        "games: 700\nattribution: {from: box, to: <b>short, games: 300}",
        "precision: {minutes_median: 0.15}",
        "precision: {seat_gap: 0.001, max_games: 4500}",
        "games: 700\nplaytests: real.csv\nclassroom: {pupils: 22, sets: 6, minutes: 40}",
    ],
)
def test_the_last_round_has_the_numbers_and_the_verdict_of_a_run(more):
    Path("real.csv").write_text("variant,players,minutes,finished\n" + "box,4,55,yes\nbox,4,61,yes\n" * 2)
    CONFIG.write_text(TWO + more)
    with opened(CONFIG, None, Listener()) as experiment:
        *early, last = sharpening.rounds(experiment, Listener())
    whole = balance.run(CONFIG, write=False)
    assert early and last.is_last and not any(each.is_last for each in early)
    assert {"summary", "lengths", "goals", *whole.about["studies"]} - {"playtests"} <= set(last.results.tables)
    assert "playtests" not in more or whole["pace_fit"]["applied"].all()
    for name, table in last.results.tables.items():
        ran = whole[name]
        ran = ran[ran["metric"].isin(table["metric"])] if name in ("summary", "comparison") else ran
        assert_frame_equal(table, ran.reset_index(drop=True), check_exact=True)
    lead, why = verdict(view := View(whole), recommend(view, chapters(whole)))
    told = answers()[-1]
    assert (told["lead"], told["reasons"][0], told["games"]) == (lead.text, why.text, view.games)


def test_an_unchanged_variant_is_not_played_again():
    first = answers(TWO + "games: 4000", counting := Counting())
    assert [(each["games"], each["is_last"]) for each in first] == [(200, False), (2000, False), (4000, True)]
    assert counting.games == 8000
    assert "&lt;b&gt;short" in first[0]["figure"] and "<b>short" not in first[0]["figure"]
    answers(TWO.replace("8", "9") + "games: 4000", counting := Counting())
    assert counting.games == 4000
    assert answers(TWO + "games: 4000", counting := Counting()) == first[-1:]
    assert counting.games == 0


@pytest.mark.parametrize(("text", "language"), [(TWO + "games: 400\n", "en"), (IN_CHINESE, "zh-Hant")])
def test_a_question_is_an_edit_and_its_fix_can_be_adopted(text, language):
    with speaking(language):
        CONFIG.write_text(text, encoding="utf-8")
        offers = answers(change([{"keys": ["goals", "turns_median", "max"], "value": 25}]))[-1]["offers"]
        [(_variant, why)], [(_start, fix)], [(_none, exploit)] = offers.values()
        asked = change(why + fix)
        assert ("tune" in asked or "from" in asked) == (language == "en")
        *_early, quick, last = answers(asked)
        assert quick["has_all_games"] and not quick["is_last"] and not quick["findings"]
        assert last["findings"].keys() == {"attribution", "tune"} and all(last["findings"].values())
        adopted = answers(change(last["adoption"]))[-1]
        assert (adopted["lead"], adopted["tone"], adopted["adoption"]) == (last["lead"], "met", [])
        CONFIG.write_text(change(exploit), encoding="utf-8")
        assert next(answer(CONFIG, Listener()))["asked"].keys() == {"attribution", "exploit"}


def test_why_can_be_asked_of_variants_that_differ_in_many_options():
    told = answers("game: china\ngames: 20\nplayers: 4\nvariants: {original: original, house: house}")[-1]
    CONFIG.write_text(change(told["offers"]["attribution"][0][1]))
    with opened(CONFIG, None, Listener()) as experiment:
        assert len(planned(Attribution, experiment).parts) == MAX_PARTS


def test_a_question_that_can_no_longer_be_asked_does_not_hold_up_the_answer():
    CONFIG.write_text(TWO + "games: 300\nattribution: {from: box, to: box}")
    told = answer(CONFIG, Listener())
    assert next(told)["asked"] == {"attribution": "attribution"}
    with pytest.raises(InputError, match="same options"):
        next(told)


def test_the_rule_sheet_needs_no_games():
    CONFIG.write_text(TWO)
    sheet = rule_sheets(CONFIG, counting := Counting())
    assert "&lt;b&gt;short" in sheet and "★" in sheet and counting.games == 0


def test_the_rule_sheet_of_one_rule_set_leaves_out_the_others():
    CONFIG.write_text(TWO)
    with opened(CONFIG, "en", Listener()) as experiment:
        baseline, changed = experiment.variants
    assert "&lt;b&gt;short" not in rule_sheets(CONFIG, Listener(), baseline)
    assert rule_sheets(CONFIG, Listener(), changed).count("<h1") == rule_sheets(CONFIG, Listener()).count("<h1") - 1
    with pytest.raises(InputError, match="gone"):
        rule_sheets(CONFIG, Listener(), "gone")
