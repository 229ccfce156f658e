"""She says her class and switches rules, and never opens the file."""

import pytest

from balance.config.document import read_document

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def test_she_says_her_class_and_makes_a_rule_set(workbench):
    workbench.init("marrakech")
    config = workbench.folder / "config.yaml"
    before = config.read_text("utf-8")
    panel = workbench.open(panel="class").locator("#panel-class")

    enter(panel.get_by_label("Pupils"), "40")
    expect(panel.get_by_role("alert")).to_contain_text("Not saved. That makes a table of 5")
    assert config.read_text("utf-8") == before
    enter(panel.get_by_label("Sets of the game"), "10")
    expect(panel.get_by_text("10 tables of 4")).to_be_visible()
    expect(panel.get_by_role("alert")).to_have_count(0)
    assert config.read_text("utf-8") == before.replace("pupils: 32", "pupils: 40").replace("sets: 8", "sets: 10")

    panel.get_by_role("button", name="Add a rule set").click()
    expect(panel.get_by_label("Name", exact=True)).to_be_focused()
    enter(panel.get_by_label("Name", exact=True), name := "<b>short</b>, #1")
    panel.get_by_label("my rule").check()
    panel.get_by_text("Other options", exact=True).click()
    panel.get_by_label("Find an option").fill("rugs each")
    expect(panel.get_by_label("Starting coins")).to_be_hidden()
    enter(rugs := panel.get_by_label("Rugs each"), "lots")
    expect(panel.get_by_role("alert")).to_contain_text("It must be a whole number")
    enter(rugs, "8")
    expect(panel.get_by_role("button", name="Back to the box")).to_be_visible()
    expect(rugs).to_be_focused()
    assert read_document(config).data["variants"][name] == {"preset": "dice", "my rule": True, "rugs": 8}

    rugs.fill("9")  # and while she is typing, the file changes elsewhere
    config.write_text(config.read_text("utf-8").replace("minutes: 40", "minutes: 45"), "utf-8")
    expect(panel.get_by_label("Minutes in the lesson")).to_have_value("45")
    expect(rugs).to_have_value("9")
    rugs.press("Escape")
    expect(rugs).to_have_value("8")
    panel.get_by_role("button", name="Back to the box").click()
    expect(rugs).to_have_value("")
    panel.get_by_role("button", name="Compare the others with this").click()
    expect(panel.get_by_role("button", name=f"{name} (baseline)")).to_be_focused()
    panel.get_by_role("button", name="Remove").click()
    expect(panel.get_by_role("button", name=name)).to_have_count(0)
    assert not {name, "baseline"} & {*(data := read_document(config).data), *data["variants"]}

    config.write_text("game: [", "utf-8")
    expect(panel.get_by_role("link", name="Mend it under Text.")).to_be_visible()
    expect(panel.get_by_label("Pupils")).to_be_disabled()
