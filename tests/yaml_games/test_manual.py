"""Every YAML block of the pages about such games is played, in both languages."""

from pathlib import Path

import pytest

from tests.manual.test_docs import blocks, name_of
from tests.support import ROOT, loaded, written
from tests.yaml_games.support import records

ENGLISH = [ROOT / "docs" / "your-own-game.md", ROOT / "docs" / "reference" / "game-files.md"]


def results_of(page):
    """A block's tables follow it, and stand until another of their name."""
    files = [(file, code) for language, file, code in blocks(page) if language in ("yaml", "csv")]
    for at, (file, _code) in enumerate(files):
        for name, code in [*files[: at + 1], *(each for each in files[at + 1 : at + 2] if each[0].endswith(".csv"))]:
            written(Path(name), code)
        if file.endswith(".yaml"):
            config = Path(file) if file == "config.yaml" else {"game": file}
            assert not loaded(config).warnings, file
            end = records(config)[-1]
            assert end["ending"] != "unfinished", file
            yield end["turns"], end["winners"]


@pytest.mark.parametrize("page", ENGLISH, ids=name_of)
def test_each_example_plays_to_its_end_and_its_chinese_twin_alike(page):
    english = [*results_of(page)]
    assert len(english) == page.read_text("utf-8").count("```yaml")
    assert [*results_of(ROOT / "docs" / "zh-Hant" / page.name)] == english
