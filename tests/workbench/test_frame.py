import psutil
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def cell(page, label):
    return page.locator("#panel-tables").get_by_label(label, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_from_an_empty_folder_to_a_playtest_in_chinese(workbench):
    page = workbench.open(None, panel="tables")
    press(page, "中文")
    press(page, "蛇梯棋")
    expect(page.locator("h1")).to_contain_text("蛇梯棋")
    config = workbench.folder / "我的班級" / "config.yaml"
    before = config.read_bytes()
    press(page, "試玩紀錄")
    press(page, "新增一局")
    for key in ("Tab", "Tab", "2", "5", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="復原")).to_be_enabled()
    expect(page.locator(".trouble")).to_be_empty()
    assert ",4,25,是" in config.with_name("playtests.csv").read_text("utf-8")
    assert config.read_bytes().count(b"playtests.csv") == 2
    press(page, "復原")
    expect(page.locator("#panel-tables tr")).to_have_count(1)
    assert config.read_bytes() == before
    press(page, "English")
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()


def test_a_table_with_a_fault_two_tabs_excel_and_a_killed_server(workbench):
    events = workbench.folder / "events.csv"
    events.write_text("name;count;mine\nrest;1;keep\n")
    config = "game: marrakech\ngames: 50\nhouse_rules:\n  luck: {when: turn_end, events: events.csv}\n"
    (workbench.folder / "config.yaml").write_text(config)
    page, other = workbench.open(panel="tables"), workbench.tab("tables")
    cell(page, "count 2").fill("<b>many</b>")
    page.keyboard.press("ArrowUp")
    expect(cell(page, "count 2")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#panel-tables .remark")).to_contain_text("<b>many</b>")
    expect(cell(page, "count 1")).to_be_focused()

    cell(page, "count 2").evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        '3\t"two\nlines"\r\n',
    )
    expect(cell(other, "count 2")).to_have_value("3")
    press(page, "Add a row")
    for key in (*"run", "Tab", "2", "Enter"):
        page.keyboard.press(key)
    expect(cell(other, "name 4")).to_have_value("run")
    page.get_by_role("button", name="Remove this row").first.click()
    expect(cell(other, "name 2")).to_have_value("run")
    assert events.read_text("utf-8-sig") == "name;count;mine\nrun;2;\n"

    cell(page, "mine 2").fill("typing")
    events.write_text(outside := "name;count;mine\nrun;9;\n")
    expect(cell(other, "count 2")).to_have_value("9")
    cell(page, "mine 2").press("ArrowUp")
    expect(page.locator("#panel-tables [role=alert]")).to_contain_text("changed elsewhere")
    expect(cell(page, "mine 2")).to_have_value("typing")
    press(page, "Drop my change")
    expect(cell(page, "count 2")).to_have_value("9")
    assert not workbench.complaints

    cell(page, "mine 2").fill("late")
    children = psutil.Process(workbench.server.process.pid).children(recursive=True)
    workbench.server.process.kill()
    cell(page, "mine 2").press("ArrowUp")
    expect(page.locator(".trouble")).to_contain_text("balance has stopped")
    expect(cell(page, "mine 2")).to_have_value("late")
    assert children and workbench.server.process.stdout.read().count("\n") == 1  # no child holds the pipe now
    assert events.read_text() == outside
    other.close(), page.close()
    workbench.complaints.clear()
