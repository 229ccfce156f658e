"""A game of pushing your luck, a battle of dice and a market, each checked against its rules, and slips made in them."""

from collections import Counter

import pytest

import balance
from balance.commands.game_as_read import game_as_read
from balance.i18n import speaking
from tests.support import invoke, loaded, written
from tests.yaml_games.support import GAMES, ONE_TURN, config_of, told, with_rule
from tests.yaml_games.test_mistakes import refusal
from tests.yaml_games.test_other_kinds import only, turns_of

DICE = """
dice:
  dice: {count: 3, faces: [4, 4]}
  die: [2, 2]
  signs: {count: 2, faces: [3, 3, claw]}
counters: {left: 2, seen: 0}
"""


def numbers_in(turn):
    return {each["the_number"]: each["is_now"] for each in only(turn, "number_changed")}


@pytest.mark.parametrize("number", [1, 2, 3])
def test_farkle(number):
    _set_up, end, turns = turns_of("farkle", number)
    points, reached = Counter(), []
    for turn in turns:
        stake, left, faces, seat = 0, 6, [], turn[-1]["seat"]
        for each in turn:
            if each["event"] == "die_rolled":
                faces.append(int(each["shows"]))
            elif each.get("kind") == "keep":
                assert (len(faces), each["amount"]) == (left, faces.count(1) + faces.count(5))
                stake, left, faces = stake + 100 * faces.count(1) + 50 * faces.count(5), left - each["amount"] or 6, []
            elif each["event"] == "move":
                assert (each["kind"] == "bank") == (stake >= 300)
        assert not {1, 5} & {*faces}
        points[seat] += 0 if faces else stake
        reached.append(max(points.values()) >= 2000)
    assert sum(reached) == 4  # the turn that reaches the target, and one for each other player
    assert end["winners"] == sorted(seat for seat in points if points[seat] == max(points.values()))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_monsters(number):
    _set_up, end, turns = turns_of("monsters", number)
    life = dict.fromkeys(range(1, 5), 10)
    for turn in turns:
        seat, kept, faces = turn[-1]["seat"], "", []
        for each in turn:
            if each["event"] == "die_rolled":
                faces.append(each["shows"])
            elif each.get("kind") in ("留爪", "留心"):
                kept = each["kind"][1]
                assert kept == ("爪" if life[seat] > 4 else "心")
                faces = [face for face in faces if face == kept]
        assert len(faces) == 6 and kept
        assert (f"星星[{seat - 1}]" in numbers_in(turn)) == (faces.count("3") >= 3)
        life[seat] = min(10, life[seat] + faces.count("心"))
        if "爪" in faces:
            rival = only(turn, "move")[-1]["rival"]
            assert life[rival] == min(left for other, left in life.items() if left and other != seat)
            life[rival] = max(0, life[rival] - faces.count("爪"))
            assert bool(only(turn, "lost")) == (not life[rival])
    assert end["winners"] == [seat for seat in life if life[seat]]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_market(number):
    rows = (line.split(",") for line in (GAMES / "shops.csv").read_text().splitlines()[1:])
    cards = {name: [*map(int, numbers)] for name, _count, *numbers in rows}
    _set_up, end, turns = turns_of("market", number)
    coins, income, points = dict.fromkeys(range(1, 5), 3), Counter(), Counter()
    for turn in turns:
        [move] = only(turn, "move")
        seat, (cost, more, worth) = move["seat"], cards.get(move.get("card"), (-1, 0, 0))
        coins[seat] += 1 + income[seat] - cost
        income[seat] += more
        points[seat] += worth
        assert numbers_in(turn)[f"coins[{seat - 1}]"] == coins[seat] >= 0
    scores = {seat: 10 * points[seat] + coins[seat] for seat in coins}
    assert end["winners"] == [seat for seat in scores if scores[seat] == max(scores.values())]


@pytest.mark.slow
@pytest.mark.usefixtures("undrawn")
def test_the_card_that_is_too_cheap_is_named():
    results = balance.run({"game": str(GAMES / "market.yaml"), "players": 3, "games": 1000}, out="out", jobs=1)
    assert [*results["cards"].query("verdict == 'too_strong'").card] == ["Gold Mine"]


@pytest.mark.parametrize(("formula", "kind"), [("left > 2", "b"), ("rich", "b"), ("left = 2", "a")])
def test_a_policy_takes_a_choice_on_yes_and_shuns_it_on_no(formula, kind):
    text = DICE + ONE_TURN + "with: {rich: left > 2}\nturn: {repeat: 12, choose: {a: , b: }}\n"
    assert told(text + f"policies: {{p: {{a: {formula}}}}}") == "; ".join([f"1 {kind}"] * 12)


@pytest.mark.parametrize("count", ["left", "die"])
def test_a_counter_or_another_die_says_how_many_to_roll(count):
    steps = f"turn: [roll: die, {{roll: {count}, of: dice}}, seen: dice]"
    assert told(DICE + ONE_TURN + steps) == "rolls 2; rolls 4; rolls 4; seen[0]=8"


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("{roll: dice, where: dice < 4}", "write dice.face"),
        ("[roll: dice, seen: dice(6)]", "COUNT(dice.face = 6)"),
        ("[roll: signs, seen: signs(claw)]", 'COUNT(signs.face = "claw")'),
        ("[roll: signs, seen: COUNT(signs.face = 4)]", "Here belongs a name"),
        ("{roll: die, until: die = 2}", "last turn's roll"),
        ("{do: [throw], until: six}\nwith: {six: die = 6}\nactions: {throw: {roll: die}}", "last turn's roll"),
        ("{choose: {a: {text: 'banks {left}'}}}", "only the card, rival or amount"),
    ],
)
def test_a_slip_with_dice_is_refused(steps, words):
    assert words in str(refusal(f"{DICE}turn: {steps}"))


def test_until_may_test_dice_that_were_rolled_before_it():
    assert told(DICE + ONE_TURN + "turn: [roll: die, {roll: die, until: die = 2}]") == "rolls 2"


def test_a_message_names_a_moment_in_its_own_language():
    rule = with_rule({"when": "out", "do": {"seen": "rival.seen"}})
    with speaking("zh-Hant"):
        assert "出局時" in str(refusal(DICE + "turn: [lose]", **rule))


@pytest.mark.parametrize(
    ("policies", "words"), [("", "every choice by lot"), ("policies: {p: {a: 1}}", "no formula for “b”")]
)
def test_check_says_what_is_chosen_by_lot(policies, words):
    config = config_of("turn: {choose: {a: , b: }}\n" + policies)
    assert words in str([*game_as_read(loaded(config))])


@pytest.mark.parametrize("text", ["attacks {rival}", "attacks player {rival}"])
def test_a_replay_calls_a_rival_a_player(text, tmp_path):
    config_of(ONE_TURN + f"turn: {{choose: {{a: {{text: '{text}', rival: any}}}}}}")
    written(tmp_path / "config.yaml", "game: game.yaml\nplayers: 2\n")
    assert "Player 1 attacks player 2." in invoke("replay", "config.yaml", "--game", "1").output
