"""What users see of their house rules, and every study taking one as an option."""

import jsonschema
import pandas as pd
import pytest

import balance
from balance.commands.reference import reference
from balance.config.document import Document, parse
from balance.config.reading import load
from balance.house_rules.vocabulary import FUNCTIONS
from balance.i18n import retold, speaking
from balance.loading.registry import find_game
from balance.report.markdown import as_markdown
from balance.studies import config_schema
from tests.support import ROOT

TOY = str(ROOT / "tests/toy_game.py")
ODD = "=chat, #1: <b>{x}"
RULES = {
    ODD: {"text": "<i>Talk</i> for {secs} s.", "with": {"secs": 120}, "when": "turn_start", "seconds": "secs"},
    "never": {"when": "turn_start", "if": "round > 5", "do": {"skip": 1}},
    "spare": {"with": {"n": 60}, "when": "turn_start", "seconds": "n"},
}
CONFIG = {"game": TOY, "games": 40, "players": 2, "家規": RULES, "variants": {"a": {}, "b": {ODD: True, "never": True}}}


@pytest.mark.slow
def test_the_report_counts_acts_and_keeps_text_as_text(tmp_path, undrawn):
    results = balance.run(CONFIG, out=tmp_path, jobs=1, keep_games="csv")
    assert results.house_rules.groupby("rule")["value"].agg(list).to_dict() == {ODD: [1, 1], "never": [0, 0]}
    assert pd.read_csv(tmp_path / "house_rules.csv")["rule"][0] == f"'{ODD}"
    assert pd.read_csv(tmp_path / "games.csv").groupby("variant")["seconds"].mean().tolist() == [2400, 2520]
    page, sheets = ((tmp_path / name).read_text("utf-8") for name in ("report.html", "rule-sheets.html"))
    assert page.index("“never” never acted") < page.index("What the changes do")
    assert "Only scripted" in page and "turns on the house rule “spare”" in page
    assert "&lt;i&gt;Talk&lt;/i&gt; for 120 s." in sheets and "he loses 1 turn." in sheets and "<b>{x}" not in page
    assert balance.run(CONFIG, out=tmp_path, jobs=1).house_rules.equals(results.house_rules)
    balance.redraw(tmp_path, lang="zh-Hant")
    assert "他暫停 1 個回合。" in (tmp_path / "rule-sheets.html").read_text("utf-8")


def test_studies_take_a_rule_and_the_fix_pastes():
    studies = {
        "goals": {"minutes_median": {"min": 41.5}},
        "attribution": {"from": "a", "to": "b", "metric": "minutes_median"},
        "sweeps": [{"variant": "a", "vary": {"spare": [True], "spare.n": [60, 180]}, "metric": "minutes_median"}],
        "tune": {"from": "a", "vary": {ODD: [False, True], "spare.n": [60, 90]}},
        "sensitivity": {"worlds": 3, "games": 20},
    }
    results = balance.run(CONFIG | studies, write=False, jobs=1)
    assert results.attribution.set_index("option")["effect"][[ODD, "never"]].tolist() == pytest.approx([2, 0])
    assert results.sweeps.query("metric == 'minutes_median'")["value"].tolist() == [41, 43]
    assert results.house_rules.query("rule == 'spare'")["value"].tolist() == [1, 1]
    warnings = " ".join(map(retold, results.about["warnings"]))
    assert warnings.count("Varying spare.n") == 1 and "turns on" not in warnings
    pasted = parse(results.about["studies"]["tune"]["variant"]).data
    assert load(Document(CONFIG | pasted)).variants["smallest fix"].options[ODD] is True


def test_skill_and_playtests_play_with_the_rule(tmp_path):
    (tmp_path / "p.csv").write_text("variant,players,minutes,finished\nb,2,42,yes\n")
    studies = {"skill": {"games": 4}, "playtests": str(tmp_path / "p.csv")}
    results = balance.run(CONFIG | studies, write=False, jobs=1)
    assert results.playtest_games["model_median"].tolist() == [42]
    assert set(results.skill["variant"]) == {"a", "b"}


def test_a_fault_in_a_sweep_names_the_rule_and_not_its_program():
    rules = {"r": {"with": {"n": 1}, "when": "turn_start", "seconds": "1 / (n - seat + 1)"}}
    config = {"game": TOY, "games": 4, "house_rules": rules, "sweeps": {"vary": {"r": [True], "r.n": [0]}}}
    with pytest.raises(balance.BalanceError, match="r: true") as caught:
        balance.run(config, write=False, jobs=1)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("    set: {toll: MIN(toll, 8)}", "toll: 'MIN(toll, 8)'"),
        ("    set: {toll: IF(a, MAX(1, 2), 3) + 1, steps: 2}", "toll: 'IF(a, MAX(1, 2), 3) + 1'"),
        ("    do: {discard:1}", "ordinary space"),
        ("    do: {棄牌:1}", "ordinary space"),
        ("    do: {draw：1}", "full-width colon"),
        ("\u3000\u3000when: drew", "full-width"),
        ("    text: {bonus} more", "text: '{bonus} more'"),
        ("    text: {bonus}", "text: '{bonus}'"),
        ("    text: Note: go on", "text: 'Note: go on'"),
        ("    說明: 見規則 #3", "說明: '見規則 #3'"),
        ('    if: "bus" = transport', "if: '\"bus\" = transport'"),
        ("  規則 #3:\n    when: drew", "'規則 #3':"),
        ("  r: {text: Draw, then go}", "in quotes"),
        ("  r: {text: Go {n} more}", "text: 'Go {n} more'"),
        ("variants: {v: {go, on: true}}", "'go, on'"),
        ("variants: {v: {規則 #3: true}}", "'規則 #3':"),
    ],
)
def test_a_slip_says_what_to_type(typed, advice):
    with pytest.raises(balance.InputError) as caught:
        parse(f"家規:\n  go, on:\n    limit: 1 #2 was too many\n{typed}\n")
    assert advice in caught.value.problem and caught.value.line == 4


def test_the_schema_knows_rules():
    valid = jsonschema.Draft202012Validator(config_schema([find_game("china")])).is_valid
    config = {"game": "china", "variants": {"v": {"r": True}}}
    assert valid(config | {"家規": {"r": {"時機": "答對後", "do": [{"棄牌": 1, "who": "rival"}]}}})
    assert not valid(config | {"house_rules": {"r": {"when": "paid"}}}) and not valid(config)


def test_the_reference_lists_the_words():
    with speaking("zh-Hant"):
        text = as_markdown(reference(find_game("china"))).replace("\\", "")
    assert all(word in text for word in (*FUNCTIONS.spellings, "may_ride", "答對後", "swap_hands", "RANDOM_PROVINCE"))
    assert "outermost" not in text
