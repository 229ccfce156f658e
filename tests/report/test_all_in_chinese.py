"""A report in Chinese has no English, but for what is typed.

every_study/ holds a config with every study, and the results of running it, so that no game is played here.
To renew them, run the config in its folder and copy the report's store/results.json over the one here.
"""

import re
from pathlib import Path

import pytest

from balance.chinese import naming
from balance.i18n import speaking
from balance.report.files import report_files
from balance.results.stored import load_results
from balance.studies import STUDIES, chapters

NOT_READ = r"<(script|style|pre|code)\b.*?</\1>|<[^>]*>|&\w+;"
FILES_AND_COMMANDS = r"[\w/-]+\.(?:csv|html|json|ya?ml|md|xlsx)|balance(?: [a-z]+)?|--[a-z-]+"
PROPER_NAMES = {"JavaScript", "CSV", "Shapley"}


@pytest.fixture
def results():
    return load_results(Path(__file__).with_name("every_study"))


def test_the_run_has_every_study(results):
    assert {study.name for study in STUDIES} <= set(results.info.studies)


def test_its_pages_hold_no_english_word(results, undrawn):
    with speaking("zh-Hant"), naming(results.info.chinese):
        files = report_files(results, chapters(results))
    pages = {name: content.decode() for name, content in files.items() if name.endswith(".html")}
    assert {"report.html", "brief.html"} <= set(pages)
    found = {}
    for name, page in pages.items():
        glossary = re.compile(f"<td[^>]*>(?:{'|'.join(results.info.metrics)})</td>")  # their names in summary.csv
        read = re.sub(NOT_READ, " ", glossary.sub("", page), flags=re.DOTALL)
        words = re.findall("[A-Za-z][a-z_]+[A-Za-z_]*", re.sub(FILES_AND_COMMANDS, " ", read, flags=re.ASCII))
        found |= dict.fromkeys(set(words) - PROPER_NAMES, name)
    assert found == {}
