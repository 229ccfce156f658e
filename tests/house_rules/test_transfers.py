"""Whom a transfer is between, and what is worked out once when an effect hits several."""

import pytest

from balance.errors import InputError
from balance.i18n import retold, speaking
from tests.games.table import scenario_of
from tests.house_rules.support import answer, china, hand_sizes, loaded, marrakech, named, scenario_in


def coins_after(effect):
    rules = ["set: {coins: 10 * seat}", f"when: landed, do: {{{effect}}}"]
    return marrakech(rules).play("roll forward").coins


@pytest.mark.parametrize(
    ("effect", "coins"),
    [
        ("pay: 2, to: leader", [8, 20, 30, 42]),
        ("pay: 2, to: last", [10, 20, 30, 40]),
        ("pay: 2, to: me", [10, 20, 30, 40]),
        ("pay: 2, from: leader, to: next", [10, 22, 30, 38]),
        ("pay: 2, to: everyone", [4, 22, 32, 42]),
        ("pay: 4, to: rivals", [0, 24, 34, 42]),
        ("pay: 2, from: rivals, to: me", [16, 18, 28, 38]),
        ("pay: 9, from: everyone, to: last", [37, 11, 21, 31]),  # he is picked once, though he is soon not last
        ("pay: each.seat, to: rivals", [1, 22, 33, 44]),
        ("pay: each.seat, from: rivals, to: next", [10, 27, 27, 36]),
        ("pay: each.seat, to: leader", [6, 20, 30, 44]),
        ("pay: each.seat, from: leader, to: me", [14, 20, 30, 36]),
        ("pay: 1, to: next, until: coins = 5", [5, 25, 30, 40]),
        ("支付: 2, 由: 領先者, 給: 我", [12, 20, 30, 38]),
    ],
)
def test_a_payment_goes_from_one_side_to_the_other(effect, coins):
    assert coins_after(effect) == coins


@pytest.mark.parametrize(
    ("effect", "sizes"),
    [
        ("swap_hands: true, to: leader", [1, 4, 2]),
        ("give: 1, to: leader", [1, 4, 2]),
        ("give: 2, from: last, to: leader", [2, 2, 3]),
    ],
)
def test_cards_go_to_the_player_named_and_not_to_the_moments_rival(effect, sizes):
    table = china(f"when: played, do: {{{effect}}}", "sky_eye spare*2", "spare*4", "spare")
    assert hand_sizes(answer(table.play("sky_eye at B"))) == sizes


@pytest.mark.parametrize(
    ("effect", "line", "words"),
    [
        ("pay: 2|who: last", 7, 'Type "to: last". For the other way round, type "from: last" and "to: me".'),
        ("支付: 2|對象: 領先者", 7, '"給: 領先者"'),
        ("pay: 2", 6, '"to: next"'),
        ("pay: 2|from: leader", 6, '"to: me"'),
        ("pay: 2|from: rival", 7, '"to: me"'),
        ("pay: 2|from: rival|to: me", 6, "no rival"),
        ("pay: 2|from: rivals|to: everyone", 8, "both"),
        ("gain: 2|to: last", 7, '"who: last"'),
        ("gain: 2|pay: 2|to: last", 5, "one effect"),
    ],
)
def test_sides_that_could_be_misread_are_refused_with_the_line_to_type(effect, line, words):
    with pytest.raises(InputError) as caught:
        loaded(
            "game: marrakech\nhouse_rules:\n  mine:\n    when: laid\n    do:\n      " + effect.replace("|", "\n      ")
        )
    assert caught.value.line == line and words in caught.value.problem


@pytest.mark.parametrize(
    ("effect", "english", "chinese"),
    [
        ("pay: 2", "he pays 2 coins to the rug's owner.", "他付給地毯的主人 2 枚金幣。"),
        ("pay: 1, to: last", "he pays 1 coin to the player who is last.", "他付給最落後的玩家 1 枚金幣。"),
        (
            "pay: 2, from: rivals, to: me",
            "each rival pays 2 coins to him.",
            "每位對手付給他 2 枚金幣。",
        ),
        ("gain: DIE(6), who: everyone", "The luck is drawn once, for all of them.", "只擲骰或抽籤一次，結果各人通用。"),
        ("gain: each.DIE(6), who: everyone", "Each has his own roll or draw.", "每人各自擲骰或抽籤。"),
    ],
)
def test_the_rule_sheet_names_both_sides(effect, english, chinese):
    scenario = scenario_of("marrakech", house_rules=named([f"when: paid, do: {{{effect}}}"]))
    [(_name, words)] = scenario.rule_words
    assert english in retold(words)
    with speaking("zh-Hant"):
        assert chinese in retold(words)


OWN_GAME = """
from balance.examples.pig import GAME as PIG
from balance.kit.house import Effect, Hooks
from dataclasses import replace

TIP = Effect("tip", "A tip for a rival", lambda table, seat, rival, amount: None, with_rival=True)
GAME = replace(PIG, name="tips", hooks=Hooks(effects=[TIP]))
"""


def test_a_users_own_transfer_has_the_same_keys(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_GAME)
    text = "game: mine.py\nhouse_rules: {a: {when: turn_end, do: {tip: 1, to: last}}}\nvariants: {ours: {a: true}}"
    [(_name, words)] = scenario_in(text, path=tmp_path / "mine.yaml").rule_words
    assert "a tip for a rival (the rival here is the player who is last) (1)." in retold(words)
    with pytest.raises(InputError, match="to: last"):
        loaded(text.replace("to:", "who:"), tmp_path / "mine.yaml")


@pytest.mark.parametrize(
    ("formula", "rolls"),
    [("DIE(1000)", 1), ("each.DIE(1000)", 4), ("各人.骰子(1000)", 4), ("DIE(1000) + each.cells", 4)],
)
def test_only_a_formula_that_reads_each_is_worked_out_for_each(formula, rolls):
    coins = marrakech(f"when: landed, do: {{gain: {formula}, who: everyone}}").play("roll forward").coins
    assert len(set(coins)) == rolls and min(coins) > 30
