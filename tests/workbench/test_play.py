"""Playing by hand, in a browser."""

import pytest

pytestmark = pytest.mark.slow


def test_she_plays_takes_back_reloads_and_sees_her_rule_act(workbench):
    from playwright.sync_api import expect

    workbench.init("marrakech")
    page = workbench.open(panel="play")
    panel = page.locator("#panel-play")
    moves, story = panel.locator(".choices button"), panel.locator(".story")
    expect(story).to_contain_text("Player 2 draws: 2 hidden cards.")
    moves.first.focus()
    page.keyboard.press("Enter")
    expect(panel.locator(".marks rect")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(moves.first).to_contain_text("Lay a rug on")
    expect(moves.first).to_be_focused()
    page.keyboard.press("Enter")
    expect(panel.locator(".marks rect")).to_have_count(2)
    page.keyboard.press("Enter")
    expect(story).to_contain_text("Player 4 lays a rug")
    so_far = story.inner_text()

    page.reload()
    expect(story).to_have_text(so_far, use_inner_text=True)
    panel.get_by_role("button", name="Take back").click()
    expect(moves.first).to_contain_text("Lay a rug on")
    panel.get_by_role("button", name="Play on until my rule acts").click()
    expect(story.locator(".rule").first).to_contain_text("my rule")

    config = workbench.folder / "config.yaml"
    config.write_text(config.read_text("utf-8").replace("DIE(6) = 6", "DIE(6) = 7"), "utf-8")
    expect(panel.get_by_role("status")).to_contain_text("The rules have changed")
    panel.get_by_role("button", name="Play on until my rule acts").click()
    expect(panel.locator(".prompt")).to_contain_text("Won by player")
