"""A config, --help and the names of policies in Chinese."""

import re
from dataclasses import replace

import jsonschema
import pytest

from balance import InputError
from balance.chinese import SPELLINGS, chinese_name, naming, spellings
from balance.cli.commands import app
from balance.commands.chinese_names import own_names
from balance.commands.loading import opened
from balance.config.document import parse
from balance.config.in_english import in_english, section_in
from balance.games import BUILT_IN
from balance.i18n import _, speaking, spelt_value
from balance.kit.metrics import COMMON_METRICS
from balance.loading.registry import find_game
from balance.progress import Listener
from balance.studies import config_model, config_schema, plan_studies
from tests.support import invoke

CHINESE = """
遊戲: 桌遊識中國
策略: [貪心型, {名稱: 搜尋, 推演次數: 9}]
家規:
  手牌上限: {設定: {steps: 2}}
所有版本: {秒數: {問答: 9}}
版本:
  補充規則:
  局數: {預設規則: 補充規則, 牌組.快速通關卡: 20, 玩到: 最後一人, 時限: 無, 手牌上限: 是, 座位2.失誤率: 0.5}
目標: {25分鐘內完成: {至少: 90%}, 座位N勝率: {至多: 0.5}}
掃描: {版本: 局數, 變動: {步數取整: [捨去, 進位]}, 指標: 剩餘手牌}
歸因: {從: 補充規則, 到: 局數}
"""
ENGLISH = """
game: 桌遊識中國
policy: [greedy, {name: search, budget: 9}]
house_rules:
  手牌上限: {設定: {steps: 2}}
every_variant: {pace: {question: 9}}
variants:
  補充規則: house
  局數: {preset: house, deck.express: 20, finish: all, time_limit: none, 手牌上限: 是, seat_2.mistake_rate: 0.5}
goals: {finished_within_25: {min: 90%}, win_share_seat_N: {max: 0.5}}
sweeps: {variant: 局數, vary: {dice_rounding: [down, up]}, metric: final_hand_mean}
attribution: {from: 補充規則, to: 局數}
"""


def planned(text):
    with opened(parse(text), None, Listener()) as experiment:
        plan_studies(experiment)
        return experiment


def test_a_chinese_config_is_the_english_one_and_users_names_stay():
    experiment = planned(CHINESE)
    assert experiment.document.data == parse(ENGLISH).data
    assert experiment.config.language == "zh-Hant"
    assert experiment.variants["局數"].options["hand_limit"] is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("局數: 5\ngames: 6", '"games" 與 "局數"'),
        ("版本: {甲: {起手張數: 5, hand_size: 6}}", "版本.甲.hand_size"),
        ("版本:\n  甲:\n    起手張數: 0", "版本.甲.起手張數"),
        ("版本: {甲: {起手牌數: 5}}", '"起手張數"'),
        ("版本: {甲: {玩到: 最後}}", '"最後一人"'),
        ("目標: {30分鐘完成: {至少: 1}}", '"30分鐘內完成"'),
        ("目標: {仍未結束: {至少: x}}", "目標.仍未結束.至少"),
        ("掃描: {變動: {起手張數: [0]}}", "變動.起手張數[1]"),
        ("課堂: {桌子數: 5}", '"桌數"'),
        ("敏感性: {}", '"敏感度"'),
        ("策略: 貪婪型", '"貪心型"'),
        ("起手張數: 5", "版本"),
        ("家規: {甲: {時機: 不存在}}", "家規.甲.時機"),
    ],
)
def test_errors_quote_what_was_written_and_suggest_chinese(text, said):
    with pytest.raises(InputError) as raised:
        planned("遊戲: china\n" + text)
    assert said in str(raised.value)


def test_a_users_game_gives_its_own_names():
    game = replace(find_game("china"), chinese={"hand_size": "發牌", "planner": "軍師"})
    document = in_english(parse("策略: 軍師\n所有版本: {發牌: 3}"), config_model(), game)
    assert document.data == {"policy": "planner", "every_variant": {"hand_size": 3}}


def groups_of_keys(model):
    yield [field.alias or name for name, field in model.model_fields.items() if not name.endswith("ize")]  # -ise has it
    for inner in filter(None, (section_in(field.annotation) for field in model.model_fields.values())):
        yield from groups_of_keys(inner)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_name_has_a_chinese_one_unlike_its_neighbours(name):
    game = find_game(name)
    own = own_names(game)
    metrics = [*SPELLINGS["metrics"], *(metric.name for metric in COMMON_METRICS), *own.pop("Metrics")]
    with naming(game.chinese):
        for group in (*groups_of_keys(config_model()), *own.values(), metrics):
            assert [each for each in group if not spellings(each)] == []
            assert len({chinese_name(each) for each in group}) == len(set(group))


@pytest.mark.parametrize("name", BUILT_IN)
def test_init_writes_chinese_keys_that_editors_accept(tmp_path, name):
    invoke("init", name, tmp_path, "--lang", "zh-Hant")
    text = (tmp_path / "config.yaml").read_text("utf-8")
    assert re.findall(r"(?m)^[ #]*[a-z_.]+:", text) == []
    validator = jsonschema.Draft202012Validator(config_schema([find_game(each) for each in BUILT_IN]))
    validator.validate(parse(text).data)
    assert not validator.is_valid({"遊戲": name, "版本": {"甲": {"整體節奏": -1}}})
    assert not validator.is_valid({"局數": 5})
    validator.validate({"遊戲": "搶地盤", "版本": {"甲": {"骰子卡牌任選": "是", "秒數": {"回合": 9}}}})


def test_any_value_is_spelt_as_a_config_in_this_language_has_it():
    values = [True, None, "swap", {3: False, 4: 2.5}, "deck.csv"]
    with naming(find_game("china").chinese):
        assert spelt_value(values) == "[true, none, swap, {3: false, 4: 2.5}, deck.csv]"
        with speaking("zh-Hant"):
            assert spelt_value(values) == "[是, 無, 換牌, {3: 否, 4: 2.5}, deck.csv]"


def test_policies_are_named_in_chinese():
    with speaking("zh-Hant"):
        said = _("Against {policy}", policy="greedy+search(mistake_rate=0.1 budget=50)+mine")
    assert said == "對貪心型＋搜尋型〔失誤率 0.1，推演次數 50〕＋mine"


@pytest.mark.parametrize("command", [[], *([each.callback.__name__] for each in app.registered_commands)])
def test_help_is_in_chinese(command):
    text = invoke(*command, "--help", "--lang", "zh-Hant").stdout
    assert text.startswith("用法")
    assert re.findall(r"\b[A-Z][a-z]+(?::| [a-z]+)|required", text) == []
    assert invoke(*command, "--help").stdout.startswith("Usage")


@pytest.mark.parametrize(("words", "said"), [("run", "缺少 CONFIG"), ("run a --gams", "--games"), ("rn", "沒有 rn")])
def test_usage_errors_are_too(words, said):
    result = invoke("--lang", "zh-Hant", *words.split())
    assert result.exit_code == 2 and result.stderr.startswith("錯誤") and said in result.stderr


def test_a_warning_quotes_the_option_as_it_was_written():
    warnings = planned("遊戲: china\n版本: {甲: {骰子面數: 8}, 乙: {dice_divisor: 3}}").warnings
    assert "骰子面數" in warnings[0] and "dice_divisor" in warnings[1]
