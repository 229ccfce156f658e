"""A formula means what it looks like, or is refused with what to type."""

import re

import pytest

from balance.errors import InputError
from balance.house_rules.hints import SAME_AS
from tests.house_rules.support import china, loaded, times

NUMBERS = "{rate: 20%, twenty: 20, third: 3, active: 1, a: 7, b: 2, c: 1, d: 1, step: 2, low: 2, high: 5}"


def load(line):
    """The line is one of `if`, `limit` or `seconds`, an effect, or a value to set."""
    if re.match("if|limit|seconds", line):
        body = f"when: rolled|{line}|do:|  draw: 1"
    elif re.match("steps|penalty|may_play|start|score", line):
        body = f"set:|  {line}"
    else:
        body = f"when: played|counters: {{n: 0}}|do:|  {line}"
    return loaded(f"game: china\nhouse_rules:\n  mine:\n    with: {NUMBERS}\n    " + body.replace("|", "\n    "))


def refusal(line):
    with pytest.raises(InputError) as caught:
        load(line)
    assert caught.value.line
    return caught.value.problem


@pytest.mark.parametrize(
    ("test", "mended"),
    [
        ("20%", "CHANCE(20%)"),
        ("２０％", "CHANCE(20%)"),
        ("1/6", "CHANCE(1 / 6)"),
        ("rate", "CHANCE(rate)"),
        ("10% * 手牌數", "機率(10% * 手牌數)"),
        ("IF(seat=1, 20%, 50%)", "CHANCE(IF(seat = 1, 20%, 50%))"),
        ("AND(seat = 1, 20%)", "CHANCE(20%)"),
        ("DIE(100) <= 20%", "CHANCE(20%)"),
        ("DIE(6)", "DIE(6) = 1"),
        ("OR(cards > 1, 骰子(6))", "骰子(6) = 1"),
        ("seat", "seat = 1"),
        ("seat = TRUE", "seat = 1"),
        ("3", "round = 2"),
        ("seat = OR(3,4)", "OR(seat = 3, seat = 4)"),
        ("座位 = 或(3，4)", "或(座位 = 3, 座位 = 4)"),
        ("seat = AND(3, 4)", "OR(seat = 3, seat = 4)"),
        ("seat <> OR(3, 4)", "AND(seat <> 3, seat <> 4)"),
        ("seat = NOT(1)", "seat <> 1"),
        ("AND(cards, visited) = 0", "AND(cards = 0, visited = 0)"),
        ("AND(rivals.cards) > 3", "AND(rivals.cards > 3)"),
        ('province = OR("tibet", "hunan")', 'OR(province = "tibet", province = "hunan")'),
        ("OR(province = tibet, hunan)", "OR(province = tibet, province = hunan)"),
        ("AND(seat=1, 2)", "OR(seat = 1, seat = 2)"),
        ("OR(seat = 2, 1)", "OR(seat = 2, seat = 1)"),
        ("OR(seat = 1, third)", "OR(seat = 1, seat = third)"),
        ("AND(cards > 1, seat = 1, 2)", "AND(cards > 1, OR(seat = 1, seat = 2))"),
        ("seat = 3,4", "OR(seat = 3, seat = 4)"),
        ("seat = (3, 4)", "OR(seat = 3, seat = 4)"),
        ("座位 = 3、4", "或(座位 = 3, 座位 = 4)"),
        ("roll = 1-3", "AND(roll >= 1, roll <= 3)"),
        ("roll = 4/5/6", "OR(roll = 4, roll = 5, roll = 6)"),
        ("DIE(6) = OR(5, 6)", "DIE(6) >= 5"),
        ("seat = 1, round = 2", "AND(seat = 1, round = 2)"),
        ("(1 < cards) < 5", "AND(1 < a, a < 5)"),
        ("cards = MAX(cards)", "MAX(everyone.cards)"),
        ("手牌數 >= 最大(手牌數)", "最大(所有對手.手牌數)"),
        ("seat = last", "rivals_behind = 0"),
        ("round % 2 = 0", "MOD(a, b)"),
        ("座位=3或4", "OR(a, b)"),
    ],
)
def test_a_test_that_would_be_misread_is_refused_with_one_that_is_read(test, mended):
    assert mended in refusal(f"if: {test}")
    load(f"if: {mended}")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("steps: ROUNDUP(steps*0,5)", "Write 0.5,"),
        ("steps: ROUNDUP(0,5*steps)", "Write 0.5,"),
        ("steps: 無條件進位(步數*1，5)", "Write 1.5,"),
        ("steps: ROUND(steps/2,5)", "Write 2.5,"),
        ("steps: MAX(1,0,5*steps)", "Write 0.5,"),
        ("steps: SUM(steps, 0,5)", "Write 0.5,"),
        ("steps: IF(cards>1;2,5;1)", "Write 2.5,"),
        ("steps: IF(cards>1,2,5,1)", "Write 2.5,"),
        ("steps: CHOOSE(seat, 1,5, 2,5)", "Write 1.5,"),
        ("seconds: 1,5", "Write 1.5,"),
        ("if: CHANCE(12,5%)", "Write 12.5%,"),
        ("if: AND(minutes > 2,5, seat = 1)", "Write 2.5,"),
        ("score: MIN(score,1,000)", "Write 1000,"),
        ("score: MIN(score, 1,500)", "Write 1500,"),
        ("steps: 5, 6, 7", "CHOOSE(seat"),
        ("steps: steps <= 5", "IF(steps <= 5, 1, 0)"),
        ("steps: steps = steps + 1", ": steps + 1"),
        ("steps: true", "a number"),
        ("steps: IF(roll > 3, steps * 2)", "IF(roll > 3, steps * 2, steps)"),
        ("may_play: IF(cards > 3, FALSE)", "IF(cards > 3, FALSE, may_play)"),
        ("may_play: 50%", "CHANCE(50%)"),
        ("steps: IF(roll > 3, +1, 0)", "steps + 1"),
        ("penalty: -DIE(6)", "penalty - DIE(6)"),
        ("steps: +third", "steps + third"),
        ("steps: 1/2", "steps * 50%"),
        ("steps: rate", "steps * 50%"),
        ("steps: IF(roll > 3, 50%, 100%)", "steps * 50%"),
        ("steps: MIN(steps + 10%, 5)", "steps * 50%"),
        ("steps: 2-4", "DIE(3) + 1"),
        ("steps: DIE(1,6)", "write DIE(6)"),
        ("steps: DIE(1-6)", "write DIE(6)"),
        ("steps: DIE", "DIE(6)"),
        ("steps: MAX(5)", "MAX(a, 5)"),
        ("start: random", "RANDOM_PROVINCE()"),
        ("if: DIE(6 = 6)", "bracket"),
        ("if: CHANCE(twenty)", "30%"),
        ("if: province = 3", "a name"),
        ('if: seat = "first"', "a number"),
        ("if: OR(seat = 1, can_ply)", '"can_play"'),
        ("discard: cards > 7", "IF(cards > 7, 1, 0)"),
        ("draw: 1/2", "whole"),
        ("draw: 1|  until: 5", "comparison"),
        ("play_again: 2", "TRUE"),
        ("play_again: 50%", "CHANCE(50%)"),
        ("skip: next", '"skip: 1", and under it "who: next"'),
        ("swap_hands: leader", '"swap_hands: true", and under it "to: leader"'),
        ("n: -1", "n - 1"),
        ("limit: no", "leave this line out"),
        ("limit: round <= 3", "yes or no"),
        ("limit: -1", "at least 0"),
        ("seconds: -5", "cannot take any off"),
    ],
)
def test_a_number_that_would_be_misread_is_refused_with_what_to_type(line, words):
    assert words in refusal(line)


@pytest.mark.parametrize(
    ("formula", "number"),
    [
        ("MIN(a*2,5)", 5),
        ("MAX(0,5-b)", 3),
        ("MAX(a-1,1)", 6),
        ("IF(a=7,500,30)", 500),
        ("IF(a>0,5,1)", 5),
        ("CHOOSE(b,5,6,6,12)", 6),
        ("CHOOSE(b, 1,2,3,4)", 2),
        ("ROUND(a/2,0)", 4),
        ("ROUND(a/3,1)*10", 23),
        ("a * (b > 1) + IF(b > 2, 1)", 7),
        ("10 * (1 + 10%)", 11),
        ('IF(HOLDS("plane"), 1, 2)', 1),
        ('IF(HOLDS("plane") = TRUE, 1, 2)', 1),
        ("IF(AND(seat = 1, b), 1, 2)", 1),
        ("IF(MOD(a, 2), 1, 2)", 1),
        ("IF(b / 4 = 1/2, 1, 2)", 1),
        ("SUM(a + b)", 9),
    ],
)
def test_what_is_plain_enough_is_read_as_it_looks(formula, number):
    rule = {"with": {"a": 7, "b": 2}, "when": "arrived", "if": f"{formula} = {number}", "seconds": 0}
    assert times(china([rule], "plane*3 spare").play("plane to tibet")) == [1]


@pytest.mark.parametrize(
    "line", ["skip: true", "skip: CHANCE(50%)", "penalty: no", "score: -5", "n: =-1", "n: cards > 3"]
)
def test_an_amount_that_is_plain_enough_is_taken(line):
    assert load(line).book.rules


@pytest.mark.parametrize(
    ("function", "hint"),
    [
        ("INT", '"ROUNDDOWN(a)". That is the same for any number from 0 up.'),
        ("FLOOR", "ROUNDDOWN(a / step) * step"),
        ("CEILING.MATH", "ROUNDUP(a)"),
        ("RAND", "CHANCE(20%)"),
        ("RANDBETWEEN", "DIE(6)"),
        ("ROLL", "DIE(6)"),
        ("MROUND", "ROUND(a / step) * step"),
        ("COUNTIF", "COUNT(rivals.cards > 2)"),
        ("XOR", "NOT(a) <> NOT(b)"),
        ("取整", "無條件捨去(a)"),
        ("最大值", "最大(a, b)"),
        ("ROUNDOWN", 'mean "ROUNDDOWN"'),
        ("HOLD", 'mean "HOLDS"'),
    ],
)
def test_an_unknown_function_gets_a_hint_that_means_the_same(function, hint):
    assert hint in refusal(f"steps: {function}(a)")


@pytest.mark.parametrize(
    "function", ["MODE", "MINUS", "MINUTE", "NOW", "NOR", "NAND", "SIN", "SUMSQ", "MAXIFS", "CHOOSEROWS"]
)
def test_a_function_that_only_looks_like_one_of_ours_is_not_taken_for_it(function):
    assert "Did you mean" not in refusal(f"steps: {function}(a)")


def test_every_example_in_a_hint_is_a_sound_formula():
    for example in (each for examples in SAME_AS.values() for each in examples.split(" | ")):
        assert load(f"steps: 0 + ({example})")
