"""The sheet of a game with no Python, and the same words in `check`, `rules` and reports."""

import re

import pytest

from balance.about.run import describe
from balance.commands.game_as_read import file_as_read, game_as_read
from balance.i18n import retold, speaking
from balance.report.answer.changed import own_rules
from balance.report.blocks import Bullets, CutOuts, Heading, Paragraph, Rules
from balance.report.changes import setting
from balance.report.view import View
from balance.results import Results
from tests.report.test_rule_sheets import printed
from tests.support import loaded
from tests.yaml_games.support import EXAMPLES, GAMES, config_of

RACE = """
board: {last: 20, table: squares.csv}
piles: {luck: luck.csv}
dice: {die: 6}
counters: {coins: 3}
with: {goal: 20}
turn: [{roll: die}, {move: die}]
end: {if: square >= goal, win: true}
rules:
  sixes: {when: rolled, if: die = 6, with: {prize: 2}, do: {coins: coins + prize}}
"""
TABLES = {
    "squares.csv": "square,leads_to,do\n3,9,\n5,,turn_up: luck\n12,2,\n",
    "luck.csv": "name,count,do\nWind,2,move: 2\nMud,1,skip: 1\n",
}
MORE_TABLES = {
    "flat.csv": "square,leads_to,do\n3,11,\n5,,turn_up: luck\n",
    "gale.csv": "name,count,do\nWind,3,move: 4\nMud,1,skip: 1\n",
}


@pytest.fixture(autouse=True)
def _in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(blocks, marked=False):
    found = []
    for block in blocks:
        if isinstance(block, Rules):
            rules = (rule for rule in block.rules if rule.is_house_rule or not marked)
            found += (
                text for rule in rules for text in (rule.label + rule.text, *(step for _at, step in rule.outline))
            )
        elif not marked:
            found += block.items if isinstance(block, Bullets) else [block.text]
    return [line.replace("\u00a0", " ") for line in found]


def sheet(text=RACE, tables=TABLES, **config):
    return said(printed(config_of(text, tables, **config))[0][1])


def varied(**variant):
    return config_of(RACE, TABLES | MORE_TABLES, variants={"box": {}, "it": variant})


def view_of(config):
    return View(Results({}, describe(loaded(config)).stored()))


def test_snakes_and_ladders_reads_as_its_rulebook():
    assert said(printed({"game": str(EXAMPLES / "snakes.yaml")})[0][1])[1:] == [
        "Equipment",
        "A board with the squares 0 to 100, and a piece for each player.",
        "1 die, numbered 1 to 6.",
        "Set-up",
        "Every piece starts on square 0.",
        "Take turns in the order of the seats, from seat 1.",
        "Your turn",
        "The player rolls the die.",
        "He moves forward by what the die shows.",
        "The board",
        "A piece that would pass square 100 does not move at all.",
        "A piece that lands on one of these squares goes forward: 1 → 38, 4 → 14, 9 → 31, 21 → 42, 28 → 84, 36 → 44, 51 → 67, 71 → 91, 80 → 100.",
        "A piece that lands on one of these squares goes back: 16 → 6, 47 → 26, 49 → 11, 56 → 53, 62 → 19, 64 → 60, 87 → 24, 93 → 73, 95 → 75, 98 → 78.",
        "The end",
        "A player wins if he is on square 100.",
        "Check after every turn. Players who win at the same time share the win.",
    ]


@pytest.mark.parametrize(
    ("file", "sentence"),
    [
        (EXAMPLES / "number_uno.yaml", "80 cards: colour (red, yellow, green, blue), number (0–9). 2 of each."),
        (
            EXAMPLES / "number_uno.yaml",
            "When the deck is empty, shuffle the discard pile into it, but for the top card.",
        ),
        (EXAMPLES / "orchard.yaml", "All the players lose (“The raven arrives”) if the “raven” count is 6."),
        (EXAMPLES / "monopoly_walk.yaml", "Next railway ×2: He goes to the next “Railway” square ahead."),
        (EXAMPLES / "monopoly_walk.yaml", "Check after every turn, and as each round begins."),
        (EXAMPLES / "quiz_race.yaml", "If a chance of 70% (“answer rate”) comes up:°"),
        (GAMES / "eights.yaml", "name a suit: He sets the “wanted” as he likes."),
        (GAMES / "forks.yaml", "From square 2 (Fork), he chooses his way: square 3 (Swamp), square 4 (Road)."),
        (GAMES / "landlord.yaml", "The “owner” of each square whose “owner” is his seat number becomes 0."),
        (GAMES / "landlord.yaml", "When only one player or team is left in the game, that one wins."),
        (GAMES / "tricks.yaml", "A player is ahead of another if this is higher: his “tricks” count."),
    ],
)
def test_each_kind_of_rule_is_said(file, sentence):
    assert sentence in "\n".join(said(printed({"game": str(file)})[0][1]))


@pytest.mark.parametrize("file", sorted((EXAMPLES / "zh_Hant").glob("*.yaml")), ids=lambda file: file.stem)
def test_a_chinese_game_has_no_english_on_its_sheet(file):
    with speaking("zh-Hant"):
        lines = said(printed({"game": str(file), "language": "zh-Hant"})[0][1])
    assert len(lines) > 10 and not re.findall("[A-Za-z]{2,}", "".join(lines))


def test_chinese_keeps_the_brackets_of_a_mixed_condition():
    with speaking("zh-Hant"):
        lines = said(printed({"game": str(EXAMPLES / "zh_Hant/orchard.yaml"), "language": "zh-Hant"})[0][1])
    assert "而且〔骰子擲出「蘋果」，或者「擲到籃子」成立〕" in "".join(lines)


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("last: 20", "last: 20, past_the_end: bounce", "A piece that would pass square 20 bounces back by the steps that are left."),
        ("last: 20", "last: 20, past_the_end: round", "The track goes round: after square 20 comes square 0."),
        ("square >= goal", "square = goal", "A player wins if he is on square 20."),
        ("win: true", "lose: true", "A player is out of the game if he is on or past square 20."),
        ("win: true", "end_game: after_round", "If the game ends before anyone has won, whoever is ahead wins. Those who tie share the win."),
        ("dice:", "cooperative: true\ndice:", "All the players win if a player is on or past square 20."),
        ("dice:", "time_limit: 9\nscore: -coins\ndice:", "A player is ahead of another if this is lower: his “coins” count."),
        ("{move: die}", "{square: 5}", "He is put on square 5, and nothing happens there."),
        ("{move: die}", "{move: -1}", "He moves back 1 square."),
        ("{move: die}", "{move_to: goal - die}", "He goes to square (20 minus what the die shows)."),
        ("{move: die}", "{move: DIE(4)}", "For “game”, a die numbered 1 to 4."),
        ("{move: die}", "{move: die}, {seconds: die / 2}", "The time that this takes, in seconds, is half of what the die shows."),
        ("{luck: luck.csv}", "{luck: {cards: luck.csv, refill: false}}", "The “luck” pile is never refilled."),
        ("coins: 3", "coins: {start: 3, max: 9}", "coins: A count for each player, which starts at 3. It never goes above 9."),
        ("rules:", "rules:\n  nearer: {if: seat = 2, set: {goal: 18}}", "goal: 20."),
    ],
)  # fmt: skip
def test_a_changed_rule_changes_its_sentence(old, new, sentence):
    assert sentence not in sheet() and sentence in sheet(RACE.replace(old, new))


def test_a_choice_is_named_where_a_rule_forbids_or_follows_it():
    game = RACE.replace("{move: die}", "{choose: {walk: {move: die}, rest: {coins: coins + 1}}}")
    text = " ".join(
        sheet(game + "  tired: {if: coins > 5, set: {may_rest: false}}\n  fit: {when: walk, do: {skip: 1}}")
    )
    assert "he may not choose “rest”" in text and "After a player chooses “walk”, he loses 1 turn." in text


@pytest.mark.parametrize(
    ("variant", "marked", "change"),
    [
        ({"goal": 15}, ["A player wins if he is on or past square 15."], "goal: 15."),
        ({"start.coins": 5}, ["coins: A count for each player, which starts at 5."], "“coins” starts at 5."),
        ({"start.square": 2}, ["Every piece starts on square 2."], "Every piece starts on square 2."),
        ({"sixes": False}, ["Play without the rule “sixes”."], "Play without the rule “sixes”."),
        ({"sixes.prize": 4}, ["sixes: After a player rolls, if the die shows 6, his “coins” count goes up by 4."], "goes up by 4."),
        ({"board_file": "flat.csv"}, ["A piece that lands on one of these squares goes forward: 3 → 11.", "Square 12: Nothing happens here."], "Square 12: Nothing happens here."),
    ],
)  # fmt: skip
def test_a_variants_change_is_marked_and_nothing_else(variant, marked, change):
    config = varied(**variant)
    box, ours = (said(blocks, marked=True) for _title, blocks in printed(config)[:2])
    assert (box, ours) == ([], marked)
    box, ours = ([*map(retold, each.changes.values())] for each in view_of(config).described.values())
    assert not box and len(ours) == 1 and ours[0].endswith(change)


def test_a_changed_card_is_marked_and_can_be_cut_out():
    articles = printed(config := varied(luck_file="gale.csv"))
    assert "Wind ×3: He moves forward 4 squares." in said(articles[1][1], marked=True)
    [[card]] = (block.cards for _title, blocks in articles for block in blocks if isinstance(block, CutOuts))
    assert (card.name, card.text) == ("Wind", "The player moves forward 4 squares.")
    assert retold(view_of(config).described["it"].changes["luck_file"]) == "Wind: The player moves forward 4 squares."


def test_the_games_own_rule_is_no_house_rule():
    assert "During play" in sheet() and not any("house rule" in line.lower() for line in sheet())
    view = view_of(varied(sixes=False))
    assert not own_rules(view, "box") and setting(view, "sixes", True) == "Play with the rule “sixes”."


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_users_text_stays_text(language):
    odd = "{players} <b>%s</b> {"
    tables = {"luck.csv": f"name,do\n{odd},move_to: 7\n", "squares.csv": f"square,name,do\n7,{odd},turn_up: luck\n"}
    with speaking(language):
        lines = sheet(
            f'text: "{odd}"' + RACE.replace("win: true", f'win: true, ending: "a {odd}"'), tables, language=language
        )
    assert sum(odd in line for line in lines) == 4


def test_check_reads_the_game_back_and_says_what_it_assumed():
    lines = said(game_as_read(loaded(config_of(RACE, TABLES))))
    assert lines[2:-5] == sheet()[1:]
    assert lines[-5:] == [
        "Assumed, since the game's file does not say",
        "players: The game is for 2 to 6 players.",
        "seconds: A turn takes 10 seconds.",
        "score: A player is ahead of another if this is higher: the number of his square.",
        "past_the_end: A piece that would pass square 20 stops there.",
    ]
    assert said(file_as_read("game.yaml")) == lines
    whole = "players: 2-4\nseconds: 5\nscore: coins" + RACE.replace("last: 20", "last: 20, past_the_end: stop")
    assert Heading(lines[-5]) not in [*game_as_read(loaded(config_of(whole, TABLES)))]


def test_rules_names_a_mistake_and_goes_on():
    config_of(RACE.replace("move: die", "move: dye"), TABLES)
    [block] = file_as_read("game.yaml")
    assert isinstance(block, Paragraph) and "cannot be played yet" in block.text and "dye" in block.text
