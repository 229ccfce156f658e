"""The answer beside the page: it moves, takes questions, and can be taken away."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

CONFIG = """game: marrakech
games: 2000  # hers
goals: {turns_median: {max: 25}}
variants:
  box: {preset: dice}
  <i>short: {preset: dice, rugs: 8}
"""


def opened(workbench):
    (config := workbench.folder / "my class #1.yaml").write_text(CONFIG)
    page = workbench.open(config.name)
    expect(page.locator(".answer")).to_have_attribute("data-state", "final")
    return config, page, lambda name: page.locator("aside").get_by_role("button", name=name, exact=True)


def test_the_answer_moves_and_takes_questions(workbench):
    config, page, button = opened(workbench)
    answer, lead = page.locator(".answer"), page.locator(".answer .lead")
    expect(lead).to_have_text("None of these rules meets every goal. The nearest is “<i>short”.")
    expect(page.locator(".answer .series b")).to_have_text(["box", "<i>short"])

    button("Why?").press("Enter")
    expect(page.locator(".attribution .finding")).to_contain_text("The largest effect")
    expect(button("Drop this question")).to_be_focused()
    button("Drop this question").click()
    expect(button("Why?")).to_be_enabled()
    assert config.read_text() == CONFIG
    button("What is the smallest fix?").click()
    expect(button("Add it as a variant")).to_be_visible()
    button("Add it as a variant").click()
    expect(button("What is the smallest fix?")).to_be_visible()
    expect(lead).to_have_text("Use “smallest fix”.")
    assert "smallest fix:" in config.read_text() and "tune" not in config.read_text()

    config.write_text(CONFIG.replace("rugs: 8", "rugs: many"))
    expect(page.locator(".trouble")).to_contain_text("rugs")
    expect(answer).to_have_attribute("data-state", "old")
    expect(button("The brief")).to_be_disabled()

    config.write_text(CONFIG.replace("2000", "100000000"))
    expect(lead).to_contain_text("So far: None of these")
    button("Stop").click()
    button("Go on").click()
    expect(button("Stop")).to_be_visible()
    expect(answer).to_contain_text("Provisional")
    config.write_text(CONFIG)
    expect(answer).to_contain_text("From 2,000 games of each.")


def test_what_is_taken_away_works_and_cannot_reach_the_server(workbench):
    config, page, button = opened(workbench)

    def tab(name, address):
        with page.expect_popup() as popup:
            button(name).click()
        popup.value.wait_for_url(re.compile(address))
        return popup.value

    sheet = tab("The rule sheet", "^blob:")
    expect(sheet.locator("h1").nth(1)).to_contain_text("<i>short")
    assert not (workbench.folder / "reports").exists()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as one file").click()
    assert "★" in download.value.path().read_text(encoding="utf-8")
    page.get_by_label("The rule set to print").select_option(index=2)
    expect(tab("The rule sheet", "^blob:").locator("h1").first).to_contain_text("<i>short")

    report = tab("The brief", "brief.html$")
    expect(report.locator(".lead")).to_have_text(page.locator(".answer .lead").inner_text())
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as one file").first.click()
    assert (
        download.value.path().read_bytes() == (workbench.folder / "reports" / config.stem / "brief.html").read_bytes()
    )
    report.get_by_role("link", name="The full report").click()
    report.get_by_role("button", name="Open all").click()
    expect(report.locator("details.part:not([open])")).to_have_count(0)
    assert report.evaluate(
        "new Promise((done) => { onbeforeprint = () => done(true); print(); setTimeout(done, 5000) })"
    )
    assert report.pdf().startswith(b"%PDF")
    report.get_by_role("link", name="A game of “box”").click()
    before = report.locator("body").inner_text()
    report.keyboard.press("ArrowRight")
    expect(report.locator("body")).not_to_have_text(before, use_inner_text=True)
    assert not workbench.complaints
    assert report.evaluate("[origin, opener]") == ["null", None]
    assert (
        report.evaluate("fetch('/call/state', {method: 'POST'}).then(() => 'answered', () => 'refused')") == "refused"
    )
    report.get_by_role("link", name="The brief").click()
    expect(report.locator(".lead")).to_be_visible()
    workbench.complaints.clear()

    page.bring_to_front()
    config.write_text(CONFIG.replace("rugs: 8", "rugs: 9"))
    expect(page.get_by_text("Out of date. Open it again.").filter(visible=True)).to_have_count(2)
    expect(page.get_by_role("link", name="Save as one file")).to_have_count(0)
