"""A rule is invented in the page, and files are edited as text."""

import pytest

from balance.config.document import parse
from tests.support import written

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

CONFIG = "game: marrakech  # ours\nplayers: 3\ngames: 100\nvariants:\n  box: {preset: dice}\n"


def test_a_rule_is_chosen_mended_saved_renamed_and_removed(workbench):
    config = written(workbench.folder / "config.yaml", CONFIG)
    page = workbench.open(panel="rules")
    panel = page.locator("#panel-rules")
    panel.get_by_role("button", name="New rule").click()
    panel.get_by_label("Name", exact=True).fill("<b>gift")
    panel.get_by_role("combobox", name="When").select_option("landed")
    panel.get_by_role("button", name="Add a condition").click()
    panel.get_by_label("What the condition is about").select_option(label="Whether Assam stands on his own rug")
    panel.get_by_role("combobox", name="Effect").select_option(label="He gains so many coins from the bank.")
    expect(panel.locator(".words")).to_contain_text("1 coin")
    expect(panel.locator(".example")).to_contain_text("→")

    amount = panel.get_by_role("textbox", name="How many")
    amount.fill("2 + coinz")
    expect(panel.locator(".cm-lintRange-error")).to_have_text("coinz")
    expect(panel.locator("#rule-fault")).to_contain_text('Did you mean "coins"?')
    amount.fill("")
    amount.press_sequentially("rugs_l")
    panel.get_by_role("listbox").get_by_text("The rugs that he has yet to lay").click()
    expect(amount).to_have_text("rugs_left")
    amount.fill("2")
    panel.get_by_role("button", name="Vary").click()
    assert config.read_text("utf-8") == CONFIG
    panel.get_by_role("button", name="Save the rule").click()
    panel.get_by_role("link", name="Play a game with it").click()
    expect(page.locator("#panel-play").get_by_role("combobox", name="Rules", exact=True)).to_have_value("<b>gift")
    page.go_back()
    data = parse(config.read_text("utf-8")).data
    assert data["house_rules"] == {
        "<b>gift": {"with": {"number1": 2}, "when": "landed", "if": "on_own", "do": {"gain": "number1"}}
    }
    assert data["variants"]["<b>gift"] == {"preset": "dice", "<b>gift": True}

    panel.get_by_role("group", name="<b>gift").get_by_role("button", name="Change").click()
    panel.get_by_role("button", name="Edit as text").click()
    panel.get_by_role("textbox", name="The rule as text").fill("when: landed  # each turn\ndo: {gain: 3}")
    panel.get_by_label("Name", exact=True).fill("wage")
    panel.get_by_role("button", name="Save the rule").click()
    expect(panel.get_by_role("group", name="wage")).to_contain_text("3 coins")
    assert ":\n    when: landed  # each turn\n" in config.read_text("utf-8")
    panel.get_by_role("button", name="Remove").click()
    expect(panel.locator(".news")).to_contain_text("is removed")
    assert config.read_text("utf-8").split() == CONFIG.split()


def test_text_is_saved_and_marked_and_outlives_a_conflict(workbench):
    game = written(
        workbench.folder / "race.yaml",
        "counters: {steps: 0}\nturn:\n  - steps: steps + DIE(6)\n  - if: steps > 20\n    win: true\n",
    )
    config = written(workbench.folder / "config.yaml", "game: race.yaml\ngames: 100\n")
    page = workbench.open(panel="text")
    panel = page.locator("#panel-text")
    editor = panel.get_by_role("textbox", name="config.yaml")
    expect(panel.get_by_role("button", name="The game: race.yaml")).to_be_visible()
    editor.press("Control+End")
    editor.press_sequentially("see")
    panel.get_by_role("option").filter(has_text="seed").first.click()
    editor.press_sequentially("many")
    expect(panel.locator(".cm-lintRange-error")).to_contain_text("many")
    assert config.read_text("utf-8").endswith("seed: many")

    editor.fill("game: race.yaml\ngames: 200\n")
    written(config, "game: race.yaml\ngames: 300\n")
    expect(panel.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(editor).to_contain_text("200")
    panel.get_by_role("button", name="Save my text over it").click()
    expect(panel.get_by_role("status")).to_contain_text("Saved.")
    assert "200" in config.read_text("utf-8")
    editor.press("Tab")
    expect(editor).not_to_be_focused()

    panel.get_by_role("button", name="The game: race.yaml").click()
    expect(panel.locator(".read-back")).to_contain_text("20")
    panel.get_by_role("textbox", name="race.yaml").fill(game.read_text("utf-8").replace("20", "35"))
    expect(panel.locator(".read-back")).to_contain_text("35")
