import pytest

from balance.config import document
from tests.support import TOY, invoke, written


@pytest.mark.parametrize("ending", ["", "language: zh-Hant", "gmes: 1", "language: [zh"])
@pytest.mark.parametrize(
    "words", [["run", "--jobs", 1], ["check"], ["replay", "--game", 1]], ids=lambda words: words[0]
)
def test_a_command_parses_its_config_once(tmp_path, monkeypatch, undrawn, words, ending):
    parsed, parse = [], document.YAML.parse
    monkeypatch.setattr(document.YAML, "parse", lambda yaml, text: parsed.append(text) or parse(yaml, text))
    monkeypatch.chdir(tmp_path)
    config = written(tmp_path / "c.yaml", f"game: {TOY}\ngames: 10\n{ending}")
    assert invoke(*words, config).exit_code == (0 if ending in ("", "language: zh-Hant") else 2)
    assert len(parsed) == 1
