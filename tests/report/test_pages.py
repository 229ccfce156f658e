"""report.html and the rule sheets in a real browser, and users' text staying text everywhere."""

import re
import shutil

import pandas as pd
import pytest

import balance
from tests.report.test_brief import brief_page
from tests.support import invoke, report_of, toy, written

pytestmark = pytest.mark.slow

HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1", "$\\frac$ [b]x[/b] | *y*", "../../up"]
TITLE = "</title><script>alert(1)</script> $5 & $6"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    rules = [
        "original",
        "house",
        {"preset": "house", "dice_divisor": 1, "deck": {"transport": 88, "delay": 0, "place": 36}},
        "original_timed",
    ]
    config = {"title": TITLE, "game": "china", "games": 200, "variants": dict(zip(HOSTILE, rules, strict=True))}
    return balance.run(config, out=tmp_path_factory.mktemp("pages") / "out")


def opened(browser, path, width=1100):
    page, trouble = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
    page.on("dialog", trouble.append)
    page.on("pageerror", trouble.append)
    page.on(
        "request",
        lambda request: request.url.startswith("data:") or request.url == path.as_uri() or trouble.append(request),
    )
    page.goto(path.as_uri())
    assert trouble == []
    return page


def test_the_report_stands_alone_and_shows_users_text_as_text(browser, results, tmp_path):
    page = opened(browser, shutil.copy(results.out / "report.html", tmp_path / "sent.html"))
    assert (page.title(), page.inner_text("h1"), page.inner_text("h2")) == (TITLE, TITLE, "The answer")
    page.get_by_role("button", name="Open all").click()
    assert set(page.locator("table").first.locator("th").all_inner_texts()[1:]) < set(HOSTILE)
    assert HOSTILE in [table.locator("td:first-child").all_inner_texts() for table in page.locator("table").all()]
    assert page.locator(".panels .legend").first.locator("span").all_inner_texts() == HOSTILE
    assert not page.locator("img").count()
    assert page.locator(".switched .series b:visible").all_inner_texts() == HOSTILE


def test_tables_sort_by_number(browser, results):
    page = opened(browser, results.out / "report.html")
    page.get_by_role("heading", name="The main table").click()
    table = page.locator("details[open] table").first
    for descending in (False, True):
        table.get_by_role("button", name="Finished in 30 min").click()
        shares = [float(text.split("%")[0]) for text in table.locator("td:nth-child(2)").all_inner_texts()]
        assert shares == sorted(shares, reverse=descending) != sorted(shares, key=str, reverse=descending)


@pytest.mark.parametrize("name", ["brief.html", "report.html", "rule-sheets.html"])
def test_nothing_spills_off_a_phone(browser, results, name):
    assert opened(browser, results.out / name, width=360).evaluate("document.documentElement.scrollWidth") == 360


def test_each_rule_sheet_prints_on_two_pages_and_marks_what_differs(browser, results):
    page = opened(browser, results.out / "rule-sheets.html")
    sheets = page.locator("article").all()[: len(HOSTILE)]
    box, house, changed, timed = (" ".join(sheet.locator(".house").all_inner_texts()) for sheet in sheets)
    assert box == "" and "The first player with no cards" in sheets[0].inner_text()
    assert "1 → 0, 2 → 1, 3 → 1, 4 → 2, 5 → 2, 6 → 3" in house and "Hong Kong and Macau are neighbours." in house
    for words in ("6 → 6", "with 22: add 11", "with 0: take out 3", "with 36: take out 36", "Beijing ×1"):
        assert words in changed
    assert "After 60 minutes" in timed and "die" not in timed
    page.evaluate("[...document.querySelectorAll('article')].slice(4).forEach(article => article.remove())")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 2 * len(HOSTILE)


def test_the_detail_is_folded_and_opens_by_keyboard_or_link(browser, results):
    page = opened(browser, results.out / "report.html")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 3
    first, last = page.locator(".part").first, page.locator(".part").last
    assert page.locator("details[open]").count() == 0
    first.locator("summary").first.press("Enter")
    assert first.locator("li").first.is_visible()
    page.goto(f"{page.url}#{last.get_attribute('id')}")
    last.locator("p").first.wait_for()


@pytest.fixture(scope="module")
def crowded():
    name = "a variant whose name goes on and on, number {}"
    goals = {f"finished_within_{minutes}": {"min": 0.9} for minutes in range(30, 37)} | {"minutes_median": {"max": 30}}
    changes = {"additive": True, "twin_a": True, "twin_b": True, "nothing": True, "noise": 3}
    variants = {name.format(cut): changes | {"cut": cut} if cut else {} for cut in range(21) if cut != 13}
    return toy(title="A long title. " * 12, variants=variants, goals=goals, games=20)


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
def test_a_crowded_brief_is_one_page_and_a_phone_shows_every_goal(browser, crowded, tmp_path, lang):
    (path := tmp_path / "brief.html").write_bytes(brief_page(crowded, lang))
    page = opened(browser, path, width=360)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    assert page.locator("tbody tr").count() == 8
    assert page.locator("td").evaluate_all("cells => cells.every(cell => cell.getBoundingClientRect().right <= 360)")


def test_a_name_is_no_formula_markup_or_path(results):
    assert set(pd.read_csv(results.out / "summary.csv").variant) == {HOSTILE[0], "'=1+1", *HOSTILE[2:]}
    assert "| \\$\\\\frac\\$ \\[b\\]x\\[/b\\] \\| \\*y\\* |" in report_of(results)
    assert [path.name for path in results.out.parent.iterdir()] == ["out"]


def test_a_name_is_no_markup_in_the_terminal(tmp_path):
    config = written(tmp_path / "c.yaml", "game: marrakech\nvariants: {'[b]x[/i] :cat:': dice}")
    assert "[b]x[/i] :cat:" in invoke("check", config).stdout
