import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_it_opens(workbench):
    workbench.init("marrakech")
    page = workbench.open(panel="tables")
    expect(page.locator("h1")).to_contain_text("Marrakech")
    expect(page.locator("#panel-tables")).not_to_have_attribute("hidden", "")
