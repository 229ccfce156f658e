"""The whole rules on paper, the cards to cut out, and the playtest form."""

import io
from pathlib import Path

import openpyxl
import pytest

import balance
from balance.about.run import describe
from balance.commands.loading import opened
from balance.errors import GameError, InputError
from balance.games.china.scene import backdrop
from balance.i18n import _, speaking
from balance.loading.registry import find_game
from balance.progress import Listener
from balance.report.blocks import CutOuts, Heading, Rules
from balance.report.changes import change_of, changes_of
from balance.report.folder import FORM, Folder
from balance.report.playtest_form import form_rows
from balance.report.rule_sheets import sheets
from balance.report.view import View
from balance.report.workbook import workbook
from balance.results import Results
from balance.results.stored import load_results
from tests.support import ROOT, read_playtests

PACKAGE = Path(balance.__file__).parent


def printed(config):
    with opened(config, None, Listener()) as experiment:
        return sheets(View(Results({}, describe(experiment).stored())))


def lines(article, marked=False):
    """Each after its heading."""
    found = []
    for block in article[1]:
        if isinstance(block, Heading):
            part = block.text
        elif isinstance(block, Rules):
            found += [f"{part}/{rule.label}{rule.text}" for rule in block.rules if rule.is_house_rule or not marked]
    return found


def cut_out(article):
    return next(block.cards for block in article[1] if isinstance(block, CutOuts))


CHINA = {
    "hand_size": 5, "penalty_cards": 2, "start": "beijing", "dice_sides": 8, "dice_divisor": 3, "dice_rounding": "up",
    "bus_range": 2, "time_limit": 20, "finish": "all", "when_stuck": "swap", "hand_limit": 9, "teams": [[1, 3], [2, 4]],
}  # fmt: skip
MARRAKECH = {
    "movement": "grey", "hand": "all", "rotate": "after", "die": [1, 6], "coins": 20, "rugs": 10, "bankruptcy": "stay",
    "tie_break": "none", "wild_steps": 4, "teams": [[1, 3], [2, 4]],
}  # fmt: skip


@pytest.mark.parametrize(
    ("game", "base", "values"),
    [("china", {"dice_move": True}, CHINA), ("marrakech", {"movement": "yellow", "die_or_card": True}, MARRAKECH)],
)
def test_every_option_that_changes_play_changes_the_rules_in_words(game, base, values):
    variants = {"base": base}
    for name, option in find_game(game).all_options.items():
        if name.startswith("pace") or name.endswith(("_rate", "_file")):
            continue
        is_switch = isinstance(option.default, bool)
        value = not base.get(name, option.default) if is_switch else 1 if name.startswith("deck.") else values[name]
        variants[name] = base | {name: value} | ({"movement": "die"} if name == "rotate" else {})
    pages = dict(zip(variants, printed({"game": game, "variants": variants}), strict=False))
    before = pages.pop("base")
    for name, page in pages.items():
        assert lines(page) != lines(before) and lines(page, marked=True) != lines(before, marked=True), name
        assert not any(line.startswith("Other settings") for line in lines(page)), name


def test_the_box_has_no_house_rule_and_every_variant_counts_as_the_box():
    shared = {"hand_size": 5, "deck": {"plane": 20}}
    box, house, _form = printed({"game": "china", "every_variant": shared, "variants": {"a": "original", "b": "house"}})
    assert lines(box, marked=True) == [] and "a hand of 5," in str(box) and "plane (飛機) ×20" in str(box)
    assert "does not have" not in str(box)
    assert "1 → 0, 2 → 1, 3 → 1, 4 → 2, 5 → 2, 6 → 3" in str(lines(house, marked=True))


def test_a_users_rules_stand_where_they_act_and_new_cards_can_be_cut_out():
    rules = {
        "big": {"text": "Deal more.", "set": {"hand_size": 9}},
        "storm": {"text": "He waits.", "card": {"count": 3}, "do": {"skip": 1}},
        "slow": {"text": "Draw two.", "set": {"cards_drawn": 2}},
        "odd": {"text": "Most cards win.", "set": {"score": "cards"}},
    }
    variant = dict.fromkeys(rules, True) | {"deck": {"plane": 13}}
    page, cards, _form = printed({"game": "china", "house_rules": rules, "variants": {"a": variant}})
    assert {
        "Set-up/big: The number of cards that a player is dealt is 9.",
        "House rules during play/slow: The number of cards that a player takes when his turn is a draw is 2.",
        "The cards/storm ×3: When a player plays this card, he loses 1 turn.",
        "The end/odd: A player's score if the game is stopped becomes the number of cards in his hand.",
        "Set-up/plane: The box has 11, and you play with 13: add 2.",
    } <= {line.partition(" (Its author's summary")[0] for line in lines(page, marked=True)}
    faces = [(card.name, card.text) for card in cut_out(cards)]
    storm = ("storm", "When a player plays this card, he loses 1 turn.")
    assert faces == [("plane", "Transport to any other province.")] * 2 + [storm] * 3


def test_one_sheet_sets_up_each_number_of_players():
    variants = {"a": {"preset": "yellow", "coins": {3: [29, 30, 31], 4: 30}}, "b": "dice"}
    cards, dice, faces, _form = printed({"game": "marrakech", "variants": variants})
    assert [line for line in lines(cards, marked=True) if "coins" in line] == [
        "Set-up/With 3 playing: In order of play, the players start with these coins: 29, 30, 31."
    ]
    assert "With 2 playing" not in str(cards) and len(cut_out(faces)) == 15
    two, three, four = (line for line in lines(dice) if "playing" in line)
    assert "12 of one and 12 of the other" in two and three.endswith("15.") and four.endswith("12.")


def test_a_game_without_words_says_what_it_declares_and_what_is_missing():
    text = str(printed({"game": str(PACKAGE / "examples/crazy_eights.py")})[0])
    for words in ("no words for these parts: Set-up, Your turn, The end", "Match the suit", "plays … and names …"):
        assert words in text
    assert "8 of spades ×1" in text and "seen by its owner alone" in text


def test_a_users_words_are_filled_in_marked_and_checked(tmp_path):
    source = (PACKAGE / "examples/pig.py").read_text("utf-8")
    (game := tmp_path / "game.py").write_text(source, "utf-8")
    _standard, short, _form = printed({"game": str(game)})
    assert lines(short, marked=True) == ["The end/The first to bank 50 points wins."] and "not whole" not in str(short)
    (slip := tmp_path / "slip.py").write_text(source.replace("{target}", "{goal}"), "utf-8")
    with pytest.raises((InputError, GameError), match=r"the rulebook uses \{goal\}"):
        printed({"game": str(slip)})


def test_a_run_stored_before_whole_rules_keeps_its_differences():
    _original, more, *_rest = sheets(View(load_results(ROOT / "tests/stored/format-1")))
    cards, die = lines(more, marked=True)
    assert cards == "Set-up/plane: The box has 11, and you play with 20: add 9." and "you may roll a die" in die
    assert "Your turn/Play as the box says." in lines(more) and "It needs 9 cards" in str(more)


def test_format_1_gets_words_for_its_cards_and_switches():
    results = load_results(ROOT / "tests/stored/format-1")
    more = results.about["variants"]["more"]
    message = "{meaning} Here it is {value}, not {box}."
    switch = _(message, meaning=_("Ties stand."), value="false", box="true").stored()
    more["instructions"] = [switch]
    rules = [{"part": "set_up", "change": more["card_changes"][0]}, {"part": "options", "text": switch}]
    book = {"players": [4], "played": [4], "lines": [0, 1], "notes": []}
    results.about["rulebooks"] = {"lines": rules, "books": {"more": book}}
    assert changes_of(view := View(results), "more") == [
        "This does not apply: Ties stand.",
        "These cards differ from the box: plane: 20.",
    ]
    assert lines(sheets(view)[0]) == [
        "Set-up/plane: The box has 11, and you play with 20: add 9.",
        "Other settings/This does not apply: Ties stand.",
    ]


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_the_brief_and_the_report_word_a_change_alike(language):
    rules = {"tip": {"with": {"n": 2}, "when": "laid", "do": {"gain": "n"}}}
    variants = {"a": "dice", "b": {"preset": "dice", "tip": True, "cover_own": True, "rugs": 9}}
    with opened({"game": "marrakech", "house_rules": rules, "variants": variants}, None, Listener()) as experiment:
        view = View(Results({}, describe(experiment).stored()))
    with speaking(language):
        told = changes_of(view, "b")
        assert told == [change_of(view, "b", option) for option in ("tip", "rugs", "cover_own")]
        assert told[0] in str(lines(sheets(view)[1], marked=True))
        assert [text.isascii() for text in told] == [language == "en"] * 3


@pytest.mark.parametrize(("language", "yes", "no"), [("en", "yes", "no"), ("zh-Hant", "是", "否")])
def test_the_form_is_read_back(tmp_path, language, yes, no):
    names = ["=1+1", "1-2", "<新版> & 007"]
    with speaking(language):
        book = openpyxl.load_workbook(io.BytesIO(workbook(form_rows(names))["xlsx"]))
    book.save(tmp_path / "blank.xlsx")
    rows = {row[0].value: row for row in book.active.iter_rows(min_row=2)}
    for name, *values in (games := [(names[0], 4, 25, yes), (names[1], 3, 40.5, no), (names[2], 2, 9, yes)]):
        assert rows[name][0].data_type == "s"
        for cell, value in zip(rows[name][1:], values, strict=True):
            cell.value = value
    book.save(tmp_path / FORM)
    with opened({"game": "marrakech", "variants": dict.fromkeys(names, "dice")}, None, Listener()) as experiment:
        read = read_playtests(experiment, str(tmp_path / FORM))
        assert [game[:4] for game in read] == [(*game[:3], game[3] == yes) for game in games]
        assert experiment.warnings == []
        with pytest.raises(InputError, match="No game is filled in"):
            read_playtests(experiment, str(tmp_path / "blank.xlsx"))


def test_only_a_blank_form_is_replaced(tmp_path):
    def publish(files):
        (folder := Folder(tmp_path)).claim()
        with folder.scratch_space():
            folder.publish(files)
        return (tmp_path / FORM).read_bytes()

    assert (publish({FORM: b"first"}), publish({FORM: b"second"})) == (b"first", b"second")
    (tmp_path / FORM).write_bytes(b"filled in")
    assert {publish({FORM: b"third"}), publish({}), publish({FORM: b"fourth"})} == {b"filled in"}


def test_a_rules_die_and_limits_are_on_the_sheet():
    rule = {"text": "Roll.", "with": {"n": 8}, "when": "turn_end", "if": "DIE(n) > 5", "limit": 2}
    rules = {"lucky": rule | {"do": {"play_again": True}}}
    variants = {"a": {"preset": "grey"}, "b": {"lucky": True, "lucky.n": 10}}
    off, on, *_rest = printed({"game": "marrakech", "house_rules": rules, "variants": variants})
    assert "Equipment/For “lucky”, a die numbered 1 to 10." in lines(on)
    assert "at most one extra turn" in str(on) and "at most 2 times a game" in str(on)
    assert "extra turn" not in str(off) and "“2” ×" in str(off)


def test_the_deck_is_made_up_before_it_is_dealt():
    page, *_rest = printed({"game": "china", "variants": {"a": {"deck.plane": 20}}})
    assert "you play with 20" in next(line for line in lines(page) if line.startswith("Set-up"))


def test_the_replays_map_links_hong_kong_to_macau_when_the_sheet_does():
    with opened({"game": "china", "variants": {"a": {}, "b": {"macau_link": True}}}, None, Listener()) as experiment:
        scenarios = (experiment.scenario(each.options, experiment.tables[0]) for each in experiment.variants.values())
        off, on = ([*backdrop(scenario.settings)] for scenario in scenarios)
    (link,) = (shape for shape in on if shape not in off)
    assert link.dashed
