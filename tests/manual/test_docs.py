"""The docs' commands, configs and code run, and their generated tables and links are up to date."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import balance.kit.tabletop
from balance.games import BUILT_IN
from balance.games.china import extending as china
from balance.games.marrakech import extending as marrakech
from balance.house_rules.running.events import EVENTS, TURN_PASSED
from balance.house_rules.vocabulary import KEYS, WHO
from balance.kit.extension import Extension
from balance.kit.tabletop import telling
from balance.loading.registry import find_game
from balance.studies import STUDIES, config_schema, plan_studies
from balance.studies.playtests import Playtests
from scripts.docs import generated
from tests.support import ROOT, invoke, loaded, written

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
FEW_GAMES = 40
REST_IN_CHINESE = {"遊戲": "china", "版本": {"補充規則": {"預設規則": "補充規則"}}}  # of a config that is shown in part


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(page):
    return re.findall(r"^```(sh|yaml|python|csv) ?(.*)\n((?:.*\n)*?)```", page.read_text("utf-8"), re.MULTILINE)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def cheapened(code):
    """The same example with few games, and with a game of its own left as plain Python."""
    code = re.sub(r'(\b(?:games|局數)"?: )\d+', rf"\g<1>{FEW_GAMES}", code)
    code = re.sub(r"\b(worlds|假想世界數): \d+", r"\1: 2", code)
    return code if "compiled=" in code else code.replace("GAME = Game(", "GAME = Game(compiled=False,")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=name_of)
@pytest.mark.slow
def test_examples_run(page, tmp_path, monkeypatch, undrawn):
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    monkeypatch.chdir(tmp_path)
    for language, file, code in blocks(page):
        if file:
            written(Path(file), cheapened(code))
        elif language == "yaml":
            rest = REST_IN_CHINESE if page.parent.name == "zh-Hant" else {"game": "china"}
            config = YAML(typ="safe").load(code)
            plan_studies(loaded(config if "遊戲" in config else rest | config))
        elif language == "python":
            exec(cheapened(code), {})
        else:
            for line in code.splitlines():
                program, *words = shlex.split(line, comments=True)
                if program == "cd":
                    monkeypatch.chdir(*words)
                    continue
                flags = {"run": ["--games", FEW_GAMES, "--jobs", 1], "check": ["--games", FEW_GAMES]}
                assert invoke(*words, *flags.get(words[0], [])).exit_code == 0, line


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_tables_are_fresh_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert generated(page) == text, "run make docs"
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_readmes_lead_to_every_page():
    readmes = "".join(page.read_text("utf-8") for page in PAGES if page.parent == ROOT)
    linked = set(re.findall(r"\]\((docs/[^)#]*\.md)", readmes))
    assert linked == {name_of(page) for page in PAGES if page.parent != ROOT}


def test_every_study_has_an_example_that_is_valid():
    examples = [code for language, _file, code in blocks(ROOT / "docs" / "studies.md") if language == "yaml"]
    experiments = [loaded({"game": "china"} | YAML(typ="safe").load(code)) for code in examples]
    planned = {type(study) for experiment in experiments for study in plan_studies(experiment)}
    assert planned == set(STUDIES) - {Playtests}  # which needs a file


@pytest.mark.parametrize(
    ("pages", "names"),
    [
        (
            [
                "config.md",
                "studies.md",
                "policies.md",
                "adding-a-rule.md",
                "rules-file.md",
                "reference/spreadsheets.md",
            ],
            lambda: keys_of(config_schema([])),
        ),
        (["plain-state.md", "reference/kit.md"], lambda: balance.kit.__all__),
        (["writing-a-game.md", "reference/kit.md"], lambda: balance.kit.tabletop.__all__),
        (["reference/events.md"], lambda: [event.name for event in telling.EVENTS]),
        (["reference/python.md"], lambda: set(balance.__all__) - {"__version__"}),
        (["reference/events.md"], lambda: [event.name for name in BUILT_IN for event in find_game(name).events]),
        (["reference/events.md"], lambda: [event.name for event in EVENTS if event is not TURN_PASSED]),
        (["reference/house-rules.md"], lambda: [*KEYS.spellings, *WHO.spellings]),
        (["rules-file.md"], lambda: [*Extension.__annotations__, *china.__all__, *marrakech.__all__]),
    ],
    ids=[
        "config keys",
        "kit",
        "components",
        "components' events",
        "functions",
        "events",
        "rules' events",
        "rules' words",
        "rules file",
    ],
)
def test_every_public_name_is_shown_as_code(pages, names):
    """Many are plain words, such as `games`, which any page has in its prose."""
    code = re.findall(r"```.*?```|`[^`]+`", "".join(map(text_of, pages)), re.DOTALL)
    english = set(filter(str.isascii, names()))  # the Chinese ones are in a generated table
    assert english - set(re.findall(r"\w+", " ".join(code))) == set()


def keys_of(schema):
    sections = [schema, *(section.get("anyOf", [section])[-1] for section in schema["$defs"].values())]
    return [key for section in sections for key in section["properties"]]
