"""Following the advice on what to do with the winner of `tune`."""

import re

import pytest

from balance.commands.loading import opened
from balance.errors import InputError
from balance.progress import Listener
from balance.studies import plan_studies
from balance.studies.tune.as_yaml import as_yaml
from tests.support import ROOT, read_playtests

README = (ROOT / "README.zh-Hant.md").read_text("utf-8")
CONFIG = re.search("```yaml 颱風.yaml\n(.*?)```", README, re.DOTALL)[1] + "所有版本: {整體節奏: 2}\n"


def test_the_winner_is_pasted_into_a_chinese_config_and_its_playtests_are_then_read(tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text(CONFIG, "utf-8")
    (tmp_path / "log.csv").write_text("版本,人數,分鐘\n最佳規則,4,20\n", "utf-8")
    with opened(config, "zh-Hant", Listener()) as experiment:
        (tune,) = plan_studies(experiment)
        shared, key, winner = as_yaml(tune.winner_name, tune.start, {"hand_size": 9}, experiment).split("\n")
        with pytest.raises(InputError, match=r"tuned\.yaml.*版本"):
            read_playtests(experiment, "log.csv")
    assert (shared, key) == ("所有版本: {整體節奏: 2}", "版本:")
    assert winner == '  最佳規則: {預設規則: "補充規則", 颱風: true, 起手張數: 9}'
    config.write_text(CONFIG.replace("\n版本:\n", f"\n版本:\n{winner}\n"), "utf-8")
    with opened(config, "zh-Hant", Listener()) as experiment:
        assert experiment.variants["最佳規則"].options["hand_size"] == 9
        assert [test.variant for test in read_playtests(experiment, "log.csv")] == ["最佳規則"]
        assert plan_studies(experiment)[0].winner_name == "最佳規則 2"
