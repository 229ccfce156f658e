import io

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font

from balance.commands.saving import Changed
from balance.commands.table_editing import saved_table, tables
from balance.errors import InputError
from balance.i18n import speaking
from balance.progress import Listener
from balance.tables.grids import EditedRow, grid_of, with_rows
from tests.support import invoke, loaded, written


def rows_of(content, file="t.csv"):
    return [EditedRow(*row) for row in grid_of(content, file).rows.items()]


def save(config, file, change):
    shown = tables(config, Listener(), file)["shown"]
    change(rows := shown["rows"])
    for saving in saved_table(config, Listener(), shown["file"], shown["version"], rows):
        (config.parent / saving.file).write_bytes(saving.content)


@pytest.mark.parametrize(
    ("encoding", "saved_as", "mark", "end"),
    [("utf-8", "utf-8-sig", ",", "\n"), ("big5", "utf-8-sig", ";", "\r\n"), ("utf-16", "utf-16", "\t", "\r\n")],
)
def test_only_the_edited_cell_of_a_text_file_changes(encoding, saved_as, mark, end):
    def text(count):
        lines = ["我們班的牌組", "", "名稱|張數|備註", '"飛機"| 3|"第一行\n第二行，還有"', f"火車|{count}|=B4*2", ""]
        return "\n".join(lines).replace("|", mark).replace("\n", end)

    rows = rows_of(content := text(4).encode(encoding))
    assert with_rows(content, "t.csv", rows) == content
    assert rows[-1] == (6, ["火車", "4", "=B4*2"])
    rows[-1].cells[1] = "5"
    assert with_rows(content, "t.csv", rows) == text(5).encode(saved_as)


def test_text_that_looks_like_a_formula_is_text_in_excel_and_is_read_as_typed(tmp_path):
    written(tmp_path / "events.csv", "name,count,text\nrest,1,nothing\n")
    rule = "{when: turn_end, events: events.csv}"
    config = written(tmp_path / "c.yaml", f"game: marrakech\nhouse_rules:\n  luck: {rule}\n")
    save(config, "events.csv", lambda rows: rows.append({"line": None, "cells": ["+2", "1", "=1+1"]}))
    assert (tmp_path / "events.csv").read_text("utf-8").endswith("'+2,1,'=1+1\n")
    assert tables(config, Listener())["shown"]["rows"][-1]["cells"] == ["+2", "1", "=1+1"]
    ((_layout, sheet),) = loaded(config).files.sheets.values()
    assert (sheet.rows[-1].cells["name"], sheet.rows[-1].cells["text"]) == ("+2", "=1+1")


def workbook(change=lambda sheet: None):
    sheet = (book := Workbook()).active
    for row in (["name", "count"], ["a", 1], ["b，c", 2.5]):
        sheet.append(row)
    sheet["A3"].font = Font(bold=True)
    change(sheet)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_plain_workbook_keeps_its_formats_as_rows_come_and_go():
    header, _gone, kept = rows_of(content := workbook(), "t.xlsx")
    assert kept.cells == ["b，c", "2.5"]
    rows = [header, EditedRow(None, ["=A1", "7"]), EditedRow(None, ["007", ""]), kept]
    sheet = load_workbook(io.BytesIO(with_rows(content, "t.xlsx", rows))).active
    assert list(sheet.values) == [("name", "count"), ("=A1", 7), ("007", None), ("b，c", 2.5)]
    assert (sheet["A2"].data_type, sheet["A4"].font.bold) == ("s", True)


@pytest.mark.parametrize(
    "change",
    [
        lambda sheet: sheet.append(["total", "=SUM(B2:B3)"]),
        lambda sheet: sheet.parent.create_sheet("notes"),
        lambda sheet: sheet.merge_cells("A2:A3"),
        lambda sheet: setattr(sheet["A2"], "comment", Comment("why", "me")),
    ],
)
def test_a_workbook_that_a_save_would_harm_is_only_shown(change):
    rows = rows_of(content := workbook(change), "t.xlsx")
    assert rows[0].cells == ["name", "count"]
    with pytest.raises(InputError, match="Edit it in Excel"):
        with_rows(content, "t.xlsx", rows)


@pytest.mark.parametrize(("text", "language"), [("game: china # mine\n", "en"), ("遊戲: china # mine\n", "zh-Hant")])
def test_a_built_in_table_is_copied_and_named_and_overwrites_nothing(tmp_path, text, language):
    config, other = written(tmp_path / "c.yaml", text), written(tmp_path / "deck.csv", "another")
    with speaking(language):
        assert [each["file"] for each in tables(config, Listener())["tables"]] == [
            "deck-2.csv",
            "map.csv",
            "playtests.csv",
        ]
        save(config, "deck-2.csv", list.pop)
        assert len(tables(config, Listener())["tables"]) == 3
    assert (other.read_text(), config.read_text("utf-8").startswith(text)) == ("another", True)
    assert {str(each.options["deck_file"]) for each in loaded(config).variants.values()} == {"deck-2.csv"}


def test_the_first_playtest_turns_them_on_and_the_last_one_off(tmp_path):
    invoke("init", "marrakech", tmp_path)
    before = (config := tmp_path / "config.yaml").read_text("utf-8")
    variant, players, _minutes, finished = tables(config, Listener(), "playtests.csv")["shown"]["usual"]
    game = {"line": None, "cells": [variant[0], players[0], "25", finished[0]]}
    save(config, "playtests.csv", lambda rows: rows.append(game))
    assert loaded(config).config.playtests.file == "playtests.csv"
    save(config, "playtests.csv", list.pop)
    assert config.read_text("utf-8") == before


def test_a_table_with_a_fault_is_still_shown_and_a_stale_or_odd_change_is_refused(tmp_path):
    invoke("init", "--new-game", "uno", "--like", "number_uno", tmp_path)
    config, _cards = tmp_path / "config.yaml", written(tmp_path / "uno.csv", "name,count\nred,many\n")
    shown = tables(config, Listener())["shown"]
    assert (shown["file"], shown["rows"][1]["cells"]) == ("uno.csv", ["red", "many"])
    with pytest.raises(Changed):
        saved_table(config, Listener(), "uno.csv", "older", shown["rows"])
    for rows in (7, [7], shown["rows"][::-1], [{"line": 1, "cells": [1]}], [{"line": 1, "cells": ["\0"]}]):
        with pytest.raises(InputError):
            saved_table(config, Listener(), "uno.csv", shown["version"], rows)
