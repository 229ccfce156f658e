"""Files as people save them give the same rules as clean ones, or a message that names the cause."""

import csv
import io
import os
import zipfile

import openpyxl
import pytest

from balance import InputError
from balance.analysis.comparison import main_scenarios
from balance.config.document import read_document
from balance.config.reading import load
from tests.support import invoke, loaded, written


def key_of(config):
    return main_scenarios(loaded(config))[0].key


def with_table(folder, name, content):
    (path := folder / f"{name}.table").write_bytes(content)
    return key_of({"game": "china", "variants": {"a": {f"{name}_file": str(path)}}})


def as_text(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([float(cell) if cell.isdigit() else cell for cell in row])
    book.save(content := io.BytesIO())
    return content.getvalue()


def each_cell(change):
    return lambda rows: as_text([map(change, row) for row in rows]).encode()


SIMPLIFIED = str.maketrans(
    "臺灣廣東龍遼蘇種類數飛機鐵郵輪產風藝動陸鄰稱", "台湾广东龙辽苏种类数飞机铁邮轮产风艺动陆邻称"
)
SAVED = {
    "xlsx": as_workbook,
    **{
        name: lambda rows, name=name: as_text(rows).encode(name)
        for name in ("utf-8", "utf-8-sig", "big5hkscs", "cp950", "gb18030")
    },
    "utf-16 tabs": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "semicolons": lambda rows: as_text(rows, ";").encode(),
    "simplified": lambda rows: as_text(rows).translate(SIMPLIFIED).encode("gb18030"),
    "title, gaps and notes": lambda rows: as_text(
        [["My cards"], [], *(["", *row, "note"] for row in rows), [], []]
    ).encode(),
    "hong kong characters": lambda rows: as_text([["呢啲係我哋班嘅卡牌同埋地圖"], *rows]).encode("big5hkscs"),
    "capitals and spaces": each_cell(lambda cell: f" {cell.upper()}\u3000"),
    "full-width digits": each_cell(lambda cell: cell.translate(str.maketrans("0123456789", "０１２３４５６７８９"))),
    "decimals": each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
    "decimal commas": each_cell(lambda cell: f"{cell},00" if cell.isdigit() else cell),
    "other names": each_cell(
        lambda cell: {"hong_kong": "Hong Kong", "廣東": "廣東省", "台灣": "臺灣", "是": "1", "否": "0"}.get(cell, cell)
    ),
}


@pytest.fixture(scope="module", params=["en", "zh-Hant"])
def tables(request, tmp_path_factory):
    invoke("init", "china", folder := tmp_path_factory.mktemp("box"), "--lang", request.param)
    return {
        name: list(csv.reader((folder / f"{name}.csv").read_text("utf-8-sig").splitlines())) for name in ("deck", "map")
    }


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", ["deck", "map"])
def test_a_table_is_the_same_however_it_is_saved(tables, tmp_path, name, way):
    assert with_table(tmp_path, name, SAVED[way](tables[name])) == key_of({"game": "china"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("kind,province,count\nplace,香巷,3".encode(), 'line 2: province: "香巷" is not known. Did you mean "香港"'),
        (b"kind,province,count\n#N/A,,3\nplane,,99", "line 2: kind"),
        ("種類,省份,張數（張）\n地方卡,北景,2張".encode(), '省份: "北景" is not known. Did you mean "北京"'),
        ("種類,省份,數量\n物產卡,北京,2".encode(), "Name one of its kinds: 風味特產, 工藝品, 珍稀動物"),
        (b"kind,province,count,copies\nplane,,1,2", '"count", "copies" mean the same'),
        (b"kind,province,count\nplane,,2.5", "line 2: count: It must be a whole number"),
        (b"kind,province,count\nplane,,1,000", "comma inside a number"),
        (b"kind,count\nplace,3", 'no column "province"'),
        (b"province,count\nhunan,3", "No header row was found with these columns: kind"),
        (b"kind,province,Anzahl\nplane,,3", '"Anzahl" the column "count"'),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        (b"PK\x03\x04broken", "cannot be read"),
        (b"x" * 1_000_001, "larger than the limit"),
        (b"kind,province,count\n" + b"plane,,0\n" * 5001, "limit of 5000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_table_names_its_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        with_table(tmp_path, "deck", content)


@pytest.mark.parametrize(
    ("title", "encoding"), [("颱風家規", "big5"), ("台风家规", "gb18030"), ("Le château", "cp1252")]
)
def test_a_few_words_among_much_english_are_read_as_typed(tmp_path, title, encoding):
    text = "# The rules that we play in class, with the deck from the box.\n" * 30 + f"game: china\ntitle: {title}"
    (path := tmp_path / "c.yaml").write_bytes(text.encode(encoding))
    assert loaded(path).config.title == title


def test_a_workbook_that_unpacks_too_large_is_refused(tmp_path):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 6_000_000)
    with pytest.raises(InputError, match="Unpacked"):
        with_table(tmp_path, "deck", content.getvalue())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950", "gb18030"])
@pytest.mark.parametrize("games", ["1e6", "1_000_000", "1,000,000"])
def test_a_config_from_notepad(tmp_path, encoding, games):
    text = f"title: 新的規則\r\ngame: china\r\ngames: {games}\r\nvariants:\r\n  原版: {{dice_move: on, multi_play: Yes, transport_alone: no}}\r\n"
    (path := tmp_path / "c.yaml").write_bytes(text.encode(encoding))
    experiment = loaded(path)
    options = experiment.variants["原版"].options
    assert (experiment.config.title, experiment.config.games) == ("新的規則", 1_000_000)
    assert (options["dice_move"], options["multi_play"], options["transport_alone"]) == (True, True, False)


LAUGHS = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("games：5", "line 2: .*full-width colon"),
        ("variants:\n\ta: house", "line 3: .*tab"),
        ("sensitivity: {games: 1,000}", "thousands comma"),
        ("sweeps: {vary: {deck.place: [1,000]}}", "thousands comma"),
        ("variants:\n  a:\n    preset: house\n     hand_size: 5", "line 5: This line does not line up"),
        ("variants:\n  a:\n    preset: house\n   hand_size: 5", "line 5: This line does not line up"),
        ("hand_size: 5", "Indent it under the variant"),
        ("players: 3，4", "must be a list"),
        ("games: 5# few", "space before its #"),
        ("players: [3，4]", "full-width comma"),
        ("title: !!python/object/apply:os.getcwd []", "tags are not allowed"),
        (LAUGHS, "aliases written out"),
        ("title: " + "[" * 5000, "nested deeper"),
        ("#" * 100_001, "larger than the limit"),
        ("horizon: 1441", "from 1 to 1,440"),
        ("variants: {" + ", ".join(f"v{n}: house" for n in range(201)) + "}", "limit of 200 scenarios"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_or_a_limit_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        key_of(written(tmp_path / "c.yaml", f"game: china\n{text}"))


def test_an_unread_column_and_a_newer_workbook_get_warnings(tmp_path):
    cards = written(tmp_path / "cards.csv", "灰,黃,備註\n2,向左2步或前3,新\n3,任意方向,舊")
    os.utime(written(tmp_path / "cards.xlsx", ""), (0, cards.stat().st_mtime + 9))
    experiment = load(
        read_document({"game": "marrakech", "variants": {"a": {"preset": "yellow", "cards_file": str(cards)}}})
    )
    assert set(main_scenarios(experiment)[0].settings["cards"]) == {"left 2 | forward 3", "any"}
    assert ['"備註"' in experiment.warnings[0], "cards.xlsx is newer" in experiment.warnings[1]] == [True, True]
