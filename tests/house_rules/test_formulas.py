"""What formulas give, and how a wrong one is refused."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance.errors import InputError
from balance.house_rules.vocabulary import FUNCTIONS, KEYS
from tests.games.strategies import examples
from tests.games.table import A, fits, scenario_of
from tests.house_rules.support import loaded, marrakech

WORKED = {
    "1 + 2 * 3 - 4 / 8": 6.5,
    "(1 + 2) * -3": -9,
    "10 - 3 - 2": 5,
    "50% * 3": 1.5,
    "TRUE + true + yes + FALSE + no": 3,
    "(1 = 1) + (1 == 2) + (0.1 * 3 = 0.3)": 2,
    "(1 <> 2) + (1 != 1)": 1,
    "(1 < 2) + (2 < 2) + (3 < 2)": 1,
    "(1 <= 2) + (2 <= 2) + (3 <= 2)": 2,
    "(1 > 2) + (2 > 2) + (3 > 2) + (4 > 2)": 2,
    "(1 >= 2) + (2 >= 2) + (3 >= 2)": 2,
    "(2 => 2) + (1 => 2) + (1 =< 2)": 2,
    "if(1, 2, 1 / 0) + IF(0, 1 / 0, 30) + IF(0, 9)": 32,
    "AND(coins, rugs_left + 1) + AND(1, 0) + OR(0, -coins) + OR(0, 0) + NOT(0) + NOT(coins)": 3,
    "MIN(4, 2, 3) + 10 * MAX(-4, -2) + SUM(1, 2, 3) + SUM(7)": -5,
    "(coins = TRUE) + (coins <> no) + (0 * coins = FALSE) + (coins = FALSE)": 3,
    "ABS(-2) + ABS(3)": 5,
    "MOD(7, 3) + 10 * MOD(-1, 3)": 21,
    "ROUND(2.5) + 10 * ROUND(-2.5) + ROUND(0.4)": -27,
    "ROUND(1.255, 2) + ROUND(149, -2)": 101.26,
    "ROUNDUP(2.1) + 10 * ROUNDUP(-2.1) + ROUNDUP(2, 0)": -25,
    "ROUNDDOWN(2.9) + 10 * ROUNDDOWN(-2.9) + ROUNDDOWN(0.29, 1)": -17.8,
    "CHOOSE(2, 1 / 0, 20, 30)": 20,
    "DIE(1) + CHANCE(100%) + CHANCE(0)": 2,
    "最大（１，２）＋５０％": 2.5,
    "+".join("1" * 58): 58,
}


@pytest.mark.parametrize("formula", WORKED)
def test_what_a_formula_gives(formula):
    table = marrakech({"set": {"coins": f"=10000 + 100 * ({formula})"}})
    assert table.coins[A] == round(10000 + 100 * WORKED[formula])


@pytest.mark.parametrize(("formula", "shares"), [("DIE(3)", {1, 2, 3}), ("1 * CHANCE(25%)", {0: 3, 1: 1})])
def test_luck_is_fair_and_has_a_stream_of_its_own(formula, shares):
    table, sure = marrakech({"set": {"coins": formula}}), marrakech({"set": {"coins": 1}})
    assert fits(Counter(table.deal(index).coins[A] for index in range(400)), shares)
    assert table.deal(0).state.dice_stream == sure.state.dice_stream


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("sett:|  steps: 1", 4, '"set"'),
        ("set:|  stps: 1", 5, '"steps"'),
        ("set:|  steps: crds + 1", 5, '"cards"'),
        ("set:|  steps: MAXX(1, 2)", 5, '"MAX"'),
        ("set:|  steps: 手排數", 5, '"手牌數"'),
        ("set:|  steps: rival.cards", 5, "no rival"),
        ("set:|  steps: rivals.cards", 5, "MAX"),
        ("set:|  steps: each.cards", 5, "effect"),
        ("set:|  steps: MOD(1)", 5, "MOD"),
        ("set:|  steps: (1 + 2", 5, "brackets"),
        ("set:|  steps: 1 < roll < 3", 5, "AND"),
        ("set:|  steps: __import__('os').getcwd()", 5, "cannot"),
        ("set:|  steps: province", 5, "number"),
        ("set:|  steps: province.prot", 5, '"port"'),
        ("set:|  steps: rivals ahead", 5, "rivals_ahead"),
        ('set:|  may_play: provnce = "tibet"', 5, '"province"'),
        ("set:|  may_play: provnce = tibet", 5, '"province"'),
        ('set:|  steps: HOLDS("plain")', 5, '"plane"'),
        ("set:|  start: tibbet", 5, '"tibet"'),
        ("set:|  may_ride: cards > 1", 5, "transport"),
        ("set:|  may_play: can_play", 5, "can_play"),
        (f"set:|  steps: {'1+' * 240}1", 5, "60"),
        (f"set:|  steps: 1{'-' * 200}1", 5, "60"),
        (f"set:|  steps: {'(' * 21}1{')' * 21}", 5, "20"),
        (f"set:|  steps: {'1' * 501}", 5, "500"),
        ("when: drw|do:|  draw: 1", 4, '"drew"'),
        ("when: drew|do:|  - draw: 1|  - discrd: 1", 7, '"discard"'),
        ("when: drew|do:|  draw: 1|  who: evryone", 7, '"everyone"'),
        ("when: drew|do:|  give: 1", 6, "no rival"),
        ("do:|  draw: 1", 4, "when"),
        ("with:|  cards: 1|set:|  steps: 1", 5, "already"),
        ("counters:|  round_: 1", 5, '"round"'),
        ("with:|  hand_Size: 1|set:|  steps: 1", 5, '"hand_size"'),
        ("set:|  steps: +1", 5, "steps + 1"),
        ("set:|  penalty: -1", 5, "penalty - 1"),
        ("set:|  steps: 50%", 5, "steps * 50%"),
        ("set:|  steps: 步數 + 100%", 5, "steps * 50%"),
        ("set:|  steps: two", 5, "digits"),
        ("set:|  steps: 2步", 5, "digits"),
        ("when: drew|do:|  draw: -1", 6, "at least 0"),
        ("when: drew|do:|  discard: 50%", 6, "whole"),
        ("when: drew|counters: {n: 0}|do:|  n: +1", 7, "n + 1"),
        ("when: drew|do: discard 2", 5, "discard: 2"),
        ("when: drew|do:|  steps: 2", 6, "for set"),
        ("when: drew|do:|  draw: 1|who: next", 7, "under do"),
        ("when: drew|discard: 1", 5, "under do"),
        ("counters:|  Round: 1", 5, "already"),
        ("text: Move {bonsu} more|with:|  bonus: 1|set:|  steps: bonus", 4, '"bonus"'),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_error_gives_the_line_the_cause_and_the_nearest_name_even_if_the_rule_is_off(body, line, words):
    with pytest.raises(InputError) as caught:
        loaded("game: china\nhouse_rules:\n  mine:\n    " + body.replace("|", "\n    "))
    assert caught.value.line == line and words in caught.value.problem


@pytest.mark.parametrize("name", ["hand_size", "pace.play", "a.n"])
def test_a_rule_may_not_have_the_name_of_an_option(name):
    with pytest.raises(InputError, match="already") as caught:
        loaded(
            f"game: china\nhouse_rules:\n  a: {{with: {{n: 1}}, set: {{steps: n}}}}\n  {name}: {{set: {{steps: 1}}}}"
        )
    assert caught.value.line == 4


PIECES = [*FUNCTIONS.spellings, *"()(),,+-*/=<>%.\"'“（ 0１", "1.5", "cards", "rival.", "rivals.", "each.", "province"]
PIECES += ["port", "HOLDS", '"food"', "西藏", "RANDOM_PROVINCE", "roll", "any", "\0", "\n", "²", "٣", "\ud800", "1e9"]
FORMULAS = st.one_of(st.text(max_size=8), st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
WORDS = st.sampled_from([*KEYS.spellings, "draw", "who", "until", "steps", "count", "drew", "rival", "", "n"])
ANYTHING = st.recursive(
    st.one_of(WORDS, FORMULAS, st.none(), st.booleans(), st.integers(), st.floats()),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)
SOUND = {"when": "played", "do": {"draw": 1}}


@examples(300)
@given(FORMULAS, WORDS, ANYTHING)
@pytest.mark.slow
def test_whatever_is_written_is_read_or_refused_in_words(formula, key, anything):
    for rule in (SOUND | {"if": formula}, {"set": {"start": formula}}, SOUND | {key: anything}, anything):
        with suppress(InputError):
            assert scenario_of("china", house_rules={"mine": rule}).key
