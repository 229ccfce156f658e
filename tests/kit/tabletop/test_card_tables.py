"""Cards from a table, and the options that change them."""

import openpyxl
import pytest

import balance
from balance.errors import InputError
from balance.kit.tabletop.card_tables import CARD_ROWS
from tests.kit.tabletop.support import CARDS, run, scenario, small
from tests.support import loaded, row, written

DECK = [("Ant", 6, 1), ("Bee", 4, 2), ("Dragon", 2, 9)]


def cards(game, **options):
    return [(c["name"], c["count"], c["power"]) for c in scenario(game, variants={"a": options}).settings[CARD_ROWS]]


@pytest.mark.parametrize(
    "table",
    [
        CARDS,
        CARDS.replace("name,count,power", "名稱,張數,力量"),
        "My deck\n\n" + CARDS.replace(",", ";") + "Total;12;\n",
        "Card,Power\n" + "".join(f"{name},{power}\n" * count for name, count, power in DECK),
    ],
)
def test_a_table_as_people_write_it(tmp_path, table):
    assert cards(small(tmp_path, table)) == DECK


def test_a_variant_names_a_workbook_or_changes_a_card(tmp_path):
    book = openpyxl.Workbook()
    for line in [("name", "count", "power"), ("Elf", 5, 3)]:
        book.active.append(line)
    book.save(tmp_path / "other.xlsx")
    game = small(tmp_path)
    assert cards(game, deck_file=str(tmp_path / "other.xlsx")) == [("Elf", 5, 3)]
    assert cards(game, count={"ant": 0}, **{"power.Dragon": 5}) == [("Ant", 0, 1), DECK[1], ("Dragon", 2, 5)]


def test_two_tables(tmp_path):
    written(tmp_path / "events.csv", "name,count\nStorm,3\n")
    assert cards(small(tmp_path, parts='events = Deck("events.csv")')) == [*DECK, ("Storm", 3, 0)]


@pytest.mark.parametrize(
    ("table", "named"),
    [
        (CARDS.replace("4,2", "4,two"), "line 3.*power"),
        (CARDS.replace("4,2", "-4,2"), "line 3.*count"),
        (CARDS.replace("power", "might"), "power"),
        (CARDS.replace("6,1", "499,1"), "500"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, table, named):
    with pytest.raises(InputError, match=named):
        cards(small(tmp_path, table))


def test_an_unread_column_is_named(tmp_path):
    game = small(tmp_path, "name,count,power,cost\nAnt,1,1,4\nBee,1,2,5\n")
    assert "cost" in " ".join(loaded({"game": game, "players": 2}).warnings)


@pytest.mark.parametrize(
    "config",
    [
        {"variants": {"a": {"count.Dragn": 1}}},
        {"sweeps": [{"vary": {"power.Dragn": [1, 2]}, "metric": "seat_gap"}]},
        {"goals": {"seat_gap": {"max": 0.1}}, "tune": {"vary": {"count.Dragn": [1, 2]}}},
    ],
)
def test_a_mistyped_card_is_refused_before_play(tmp_path, config):
    with pytest.raises(InputError, match=r"Dragn.*Dragon"):
        run(small(tmp_path), **config)


def test_one_card_cannot_be_given_two_counts(tmp_path):
    with pytest.raises(InputError, match="same card"):
        cards(small(tmp_path), count={"ant": 1, "Ant": 2})


def test_an_edited_table_plays_afresh(tmp_path, undrawn):
    more = (
        'measures=["score"], measure=lambda t: (t.score[0],), metrics=[Metric("points", "Points", "Points.", "score")]'
    )
    config = {"game": small(tmp_path, more=more), "games": 20, "players": 2}
    for power in (3, 4):
        written(tmp_path / "cards.csv", f"name,count,power\nAnt,6,{power}\n")
        assert row(balance.run(config, jobs=1, out=tmp_path / "out"), "points").value == power
