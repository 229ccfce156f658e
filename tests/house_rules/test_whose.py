"""A formula about other players must say whose fact it reads."""

import re

import pytest

from balance.errors import InputError
from tests.house_rules.support import china, hand_sizes, marrakech
from tests.rulebook.test_rule_sentences import CHINA, MARRAKECH, said


@pytest.mark.parametrize(
    ("game", "do", "each", "mine"),
    [
        (china, "move_to: THIS, who: everyone", "each.home", "me.home"),
        (china, "move_to: THIS, who: last", "each.home", "me.home"),
        (china, "移動到: THIS, 對象: 所有人", "各人.家鄉", "我.家鄉"),
        (china, "discard: THIS, who: last", "each.cards / 2", "me.cards / 2"),
        (china, "discard: THIS, who: rivals", 'each.HOLDS("plane")', 'me.HOLDS("plane")'),
        (china, "discard: 1, who: everyone, where: THIS", "each.cards > 8", "me.cards > 8"),
        (china, "draw: 1, who: rivals, where: THIS", "each.province.port", "me.province.port"),
        (china, "do: reverse, who: everyone, where: THIS", "each.cards > round", "me.cards > round"),
        (china, "draw: 1, who: rivals, until: THIS", "each.can_play", "me.can_play"),
        (china, "stamps: THIS, who: everyone", "each.stamps + 1", "me.stamps + 1"),
        (marrakech, "pay: THIS, from: rivals, to: me", "each.coins * 10%", "me.coins * 10%"),
        (marrakech, "pay: 1, to: rivals, where: THIS", "each.coins < 10", "me.coins < 10"),
    ],
)
def test_a_bare_fact_is_refused_with_two_formulas_that_are_accepted(game, do, each, mine):
    def rule(formula):
        return f"counters: {{stamps: 0}}, when: turn_end, do: {{{do.replace('THIS', formula)}}}"

    with pytest.raises(InputError, match="Say whose") as refusal:
        game(rule(re.sub(r"(each|各人)\.", "", each)))
    for formula in (each, mine):
        assert formula in str(refusal.value).replace('\\"', '"')
        game(rule(formula))


@pytest.mark.parametrize(("whose", "hands"), [("me", [2, 6, 3]), ("each", [2, 8, 2])])
def test_me_and_each_are_different_players(whose, hands):
    table = china(f"when: drew, do: {{draw: {whose}.cards, who: rivals}}", "spare", "spare*4", "spare")
    assert hand_sizes(table.play("draw")) == hands


@pytest.mark.parametrize("do", ["move_to: province", "draw: round", "draw: roll", "draw: cards - each.cards"])
def test_what_has_one_reading_needs_no_name(do):
    assert "each rival" in said(CHINA, f"when: rolled, do: {{{do}, who: rivals}}")


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("when: round_start, do: {gain: cells, who: everyone}", 'own, write "each.cells".'),
        ("when: game_start, do: {gain: 3, who: 1}", '"where: each.seat = 1"'),
        ("when: game_start, do: {獲得: 3, 對象: 座位2}", '"符合: 各人.座位 = 2"'),
        ("table_counters: {pot: 0}, when: laid, do: {pay: 1, to: pot}", '"pot: pot + 1"'),
        ("when: laid, if: rival.coins > 3, do: {gain: 1}", '"who: rivals"'),
    ],
)
def test_a_first_try_at_naming_a_player_is_told_what_to_type(rule, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        marrakech(rule)


def test_the_poorest_is_said_plainly():
    assert "is the lowest at the table" in said(MARRAKECH, "if: coins = MIN(everyone.coins), set: {toll: 0}")
