"""A mistake is found before play, with its line or cell. Nothing hangs."""

import pytest

from balance.errors import GameError, InputError
from balance.i18n import retold, speaking
from tests.support import loaded
from tests.yaml_games.support import config_of, ended

GAME = """\
cards: cards.csv
board: {table: board.csv}
dice: {die: 6}
counters: {coins: 0, side: [red, blue]}
turn: [roll: die, move: die, draw: 1, play: 1, coins: 1, side: red]
"""
TABLES = {"cards.csv": "name,suit,do\na,hearts,skip: 1\n", "board.csv": "square,name\n2,Inn\n9,Goal\n"}


def refusal(text, tables=None, **config):
    with pytest.raises(InputError) as raised:
        loaded(config_of(text, TABLES | (tables or {}), **config))
    return raised.value


def with_line(line):
    """It stands last, in place of one that has its key."""
    key = line.partition(":")[0]
    return "".join(each for each in GAME.splitlines(keepends=True) if not each.startswith(f"{key}:")) + line


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("plyers: 3", 'Did you mean "players"'),
        ("players: 5-2", "the fewest and the most"),
        ("players: 2-13", "from 1 to 12"),
        ("players: {a: 1}", "from 1 to 12"),
        ("seconds: 0", "from 0.1"),
        ("time_limit: soon", "0.1 to 1,440"),
        ("cooperative: perhaps", "true or false"),
        ("name: [a]", "name"),
        ("turn: []", "1 to 20"),
        ("turn:", "Here belong keys"),
        ("turn: [moev: 1]", 'Did you mean "move"'),
        ("turn: [move 1]", "with a colon"),
        ("turn: [move: dei]", 'Did you mean "die"'),
        ("turn: [move_to: 12]", "from 0 to 9"),
        ("turn: [move_to: Gaol]", "Inn, Goal"),
        ("turn: [move_to: NEXT(Port)]", "Port"),
        ("turn: [coins: square.rent]", "rent"),
        ("turn: [coins: squares.number]", "stands for several"),
        ("turn: [coins: choice]", "only in a policy"),
        ("turn: [coins: card.suit]", "No card is concerned"),
        ("turn: [side: green]", "green"),
        ("turn: [side: top.suit]", "can never be the same"),
        ("turn: {play: 1, of: card.suit = spades}", "spades"),
        ("turn: {draw: 1, from: stock}", "stock"),
        ("turn: {if: deck.top.suit = hearts, win: true}", "face down"),
        ("turn: [{win: true, ending: a b}, {win: true, ending: A-B}]", "Spell it one way"),
        ("turn: {win: true, ending: '!'}", "named in words"),
        ("set_up: {draw: 1}", "no player is concerned"),
        ("set_up: {side: any}", "no player is concerned"),
        ("set_up: {plays_next: true, who: random}", "Only during a turn"),
        ("end: {coins: 1}", "only win, lose and end_game"),
        ("end: {if: CHANCE(50%), win: true}", "cannot use luck"),
        ("score: DIE(6)", "cannot use luck"),
        ("score: rivals_ahead", "depends on this very rule"),
        ("score: score + 1", "uses itself"),
        ("with: {a: b, b: a}", "uses itself"),
        ("with: {round: 3}", "already know"),
        ("with: {teams: 3}", "already has this name"),
        ("with: {two words: 3}", "only letters"),
        ("with: {idle: coins + cions}", 'Did you mean "coins"'),
        ("with: {rate: {value: 2, from: 1}}", "from and to"),
        ("with: {rate: {value: 50%, from: 60%, to: 90%}}", '"60%"'),
        ("actions: {idle: {draw: many}}", "many"),
        ("actions: {idle: [idle]}", "uses itself"),
        ("actions: {draw: {skip: 1}}", "already know"),
        ("measures: {rich: coins}", "no player is concerned"),
        ("measures: {seat_gap: round}", "already know"),
        ("policies: {random: {play: 1}}", "already know"),
        ("policies: {p: {plya: 1}}", 'Did you mean "play"'),
        ("policies: {p: {play: next.HOLDS(a)}}", "cannot see"),
        ("policies: {p: {play: amount}}", "only inside a choice"),
        ("rules: {r: {when: landde, do: {skip: 1}}}", 'Did you mean "landed"'),
        ("rules: {r: {when: landed, do: {skip: cions}}}", 'Did you mean "coins"'),
        ("rules: {time_limit: {when: landed, do: {skip: 1}}}", "already has this name"),
        ("dice: {die: 1}", "from 2 to 100"),
        ("dice: {die: {count: 21}}", "from 1 to 20"),
        ("dice: {die: {seen_by: owner}}", "belongs to the table"),
        ("dice: {die: [[1], [2]]}", "die"),
        ("table_counters: {Coins: 0}", "Rename one"),
        ("table_counters: {pot: [1, 2]}", "give start, min and max"),
        ("table_counters: {pot: []}", "give start, min and max"),
        ("table_counters: {pot: {start: 9, max: 5}}", "to 5"),
        ("table_counters: {seat: 0}", "already know"),
        ("piles: {extra: {refill: nowhere}}", "nowhere"),
        ("piles: {extra: missing.csv}", "missing.csv"),
        ("piles: {board: cards.csv}", "already has this name"),
        ("board: {first: 1}", "the last square"),
        ("board: {last: 100000}", "whole number from 1 to"),
        ("board: {last: 9, start: 10}", "from 0 to 9"),
        ("board: {last: 9, past_the_end: wrap}", "stop, stay, bounce, round"),
        ("board: {last: 9, each_lap: {skip: 1}}", "Laps need"),
        ("board: {last: 9, each_landing: {skip: cions}}", 'Did you mean "coins"'),
        ("board: board.csv", "Here belong keys"),
    ],
)
def test_a_mistake_in_the_file_is_told_with_its_line(line, words):
    error = refusal(text := with_line(line))
    assert words in str(error)
    assert (error.file, error.line) == ("game.yaml", text.count("\n") + 1)


@pytest.mark.parametrize("text", ["", "- turn", "name: no turn"])
def test_a_file_that_is_no_game(text):
    assert "turn" in (said := str(refusal(text))) and "game.yaml" in said


def test_luck_is_seen_through_a_name():
    assert "cannot use luck" in str(refusal(GAME + "with: {lucky: DIE(6) = 6}\nend: {if: lucky, win: true}"))


def test_a_game_with_no_score_has_no_leader():
    assert "Give the game a score" in str(error := refusal("players: 3\nturn: {skip: 1, who: leader}"))
    assert error.line == 2


@pytest.mark.parametrize("turn", ["turn: [move: 1, play: 1]", "turn: win"], ids=["used", "unused"])
@pytest.mark.parametrize(
    ("file", "table", "column"),
    [
        ("cards.csv", "name,do\na,\nb,drow: 1\n", "do"),
        ("cards.csv", "name,Effect\na,\nb,draw: cions\n", "Effect"),
        ("cards.csv", "name,count\na,1\nb,many\n", "count"),
        ("cards.csv", "name,do\na,\nb,draw: 1 who: next\n", "do"),
        ("board.csv", "square,do\n2,\n9,move_to: 10\n", "do"),
        ("board.csv", "square,do\n2,\n9,skip: card.suit\n", "do"),
        ("board.csv", "square,leads_to\n9,\n3,10\n", "leads_to"),
        ("board.csv", "square,next\n9,\n3,Port\n", "next"),
        ("board.csv", "square,name\n9,a\n9,b\n", "square"),
    ],
)
def test_a_mistake_in_a_table_is_told_with_its_cell(turn, file, table, column):
    error = refusal(with_line(turn), {file: table})
    assert (error.file, error.line, error.key) == (file, 3, column)


@pytest.mark.parametrize("title", ["start", "teams", "kit_table", "turn seconds"])
def test_a_column_cannot_have_the_name_of_an_option(title):
    error = refusal(GAME, {"cards.csv": f"name,{title}\na,1\n"})
    assert (error.file, error.key) == ("cards.csv", title)


def test_a_variants_own_table_is_checked_too():
    error = refusal(GAME, {"new.csv": "name,suit,do\na,b,drow: 1\n"}, variants={"new": {"deck_file": "new.csv"}})
    assert (error.file, error.line, error.key) == ("new.csv", 2, "do")


def test_a_chinese_file_is_answered_in_its_own_words():
    with speaking("zh-Hant"):
        error = refusal("骰子: {點數骰: 6}\n回合:\n  - 擲股: 點數骰\n")
    assert (error.line, error.key) == (3, "回合[1].擲股") and "擲骰" in error.problem


def test_what_is_never_used_is_named():
    warnings = loaded(
        config_of(with_line("turn: win") + "\nwith: {fee: 1}\nactions: {rest: {skip: 1}}", TABLES)
    ).warnings
    assert sorted(warnings) == [
        "game.yaml, line 1: cards: A card does what its cell says only when it is played or turned up, and no step does either.",
        "game.yaml, line 2: board: No step moves a piece.",
        "game.yaml, line 3: dice.die: No step rolls these dice.",
        "game.yaml, line 4: counters.coins: Nothing in the game's file uses this.",
        "game.yaml, line 4: counters.side: Nothing in the game's file uses this.",
        "game.yaml, line 6: with.fee: Nothing in the game's file uses this.",
        "game.yaml, line 7: actions.rest: Nothing in the game's file uses this.",
    ]
    with speaking("zh-Hant"):
        assert retold(max(warnings).stored()) == "game.yaml 第 7 行：actions.rest：遊戲檔裡沒有任何地方用到它。"
    assert not loaded(config_of(GAME, TABLES)).warnings


def each(pattern, count):
    return "{" + ", ".join(pattern.format(n=n, after=n + 1) for n in range(count)) + "}"


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (f"piles: {each('p{n}: {{each: true}}', 5)}", "up to 64 piles"),
        (f"square_counters: {each('c{n}: 0', 200)}", "1,200 numbers"),
        (f"with: {each('n{n}: 0', 61)}", "At most 60"),
        (f"policies: {each('p{n}: {{play: 1}}', 6)}", "At most 5"),
        (f"policies: {{p: {{with: {each('n{n}: 0', 50)}}}}}", "At most"),
        (f"measures: {each('m{n}: round', 7)}", "At most 6"),
        (f"end: [{', '.join(f'{{win: true, ending: e{n}}}' for n in range(13))}]", "up to 12 endings"),
        (f"with: {each('f{n}: f{after}' + ' + 1' * 55, 7)[:-1]}, f7: 1}}", "one inside another"),
        (f"actions: {each('a{n}: [' + 'a{after}, ' * 19 + ']', 7)[:-1]}, a7: {{skip: 1}}}}", "Too much"),
        ("text: " + "x" * 100_000, "100"),
    ],
    ids=lambda given: given[:24],
)
def test_a_game_past_a_limit_is_refused(more, words):
    assert words in (said := str(refusal(GAME + more))) and "game.yaml" in said


def test_too_many_cards_are_refused():
    assert "A game has up to" in str(
        refusal(GAME, {"cards.csv": "name,count\n" + "".join(f"c{n},200\n" for n in range(9))})
    )


@pytest.mark.parametrize("turn", ["{coins: coins + 1}", "play_again", "{skip: 9, who: everyone}"])
def test_a_game_that_cannot_end_is_cut_off(turn):
    end = ended(f"counters: {{coins: 0}}\nturn: {turn}", horizon=5)
    assert (end["ending"], end["winners"]) == ("unfinished", [])


def test_squares_that_lead_to_each_other_send_a_piece_once():
    board = {"board.csv": "square,leads_to\n1,2\n2,1\n"}
    assert ended("board: {table: board.csv}\nturn: {move: 1}\nend: {if: square = 2, win: true}", board)["turns"] == 1


ENDLESS = [
    ("turn: {repeat: true, do: {coins: 1}}", {}, "game.yaml"),
    ("turn: {repeat: 1000, do: {repeat: 1000, do: {coins: 1}}}", {}, "game.yaml"),
    ("turn: {repeat: true, choose: {rest: }}", {}, "game.yaml"),
    ("turn: {move: 1}", {"board.csv": "square,do\n1,move: 1\n2,move: -1\n"}, "board.csv"),
    ("turn: {turn_up: 1}", {"cards.csv": "name,do\na,turn_up: 1\n"}, "cards.csv"),
    ("turn: {turn_up: 1}", {"cards.csv": "name,do\na,turn_up: 2\n"}, "cards.csv"),
]


@pytest.mark.parametrize(("turn", "tables", "file"), ENDLESS)
def test_a_turn_without_end_stops_the_game_and_is_named(turn, tables, file):
    with pytest.raises(GameError, match="without end") as raised:
        ended(with_line(turn), TABLES | tables)
    assert raised.value.file == file and raised.value.line
