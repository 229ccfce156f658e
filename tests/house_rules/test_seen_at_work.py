"""A rule's worked example, the condition that never held, and replays that agree with the rules."""

import json
import re
from collections import Counter

import pytest

import balance
from balance.commands.rules_at_work import rules_at_work
from balance.i18n import speaking
from balance.replays.recording import Recorder
from balance.replays.story import Replay
from balance.report.markdown import as_markdown
from balance.report.replay_page import replay_page
from balance.report.sections.house_rules import section
from balance.report.view import View
from tests.house_rules.test_cookbook import CHECKS, RECIPES, own_map
from tests.replays.test_pages import scenes_of
from tests.support import ROOT, loaded, written

PRESETS = {"china": "house", "marrakech": "dice"}
EIGHTS = str(ROOT / "balance/examples/crazy_eights.py")
TOY = str(ROOT / "tests/toy_game.py")


def config(game, rule, games=30, **options):
    preset = {"preset": PRESETS[game]} if game in PRESETS else {}
    return {
        "game": game,
        "games": games,
        "house_rules": {"r": rule},
        "variants": {"it": preset | {"r": True} | options},
    }


def told(given):
    return as_markdown(rules_at_work(loaded(given))).replace("\\", "")


def scenario_of(given):
    experiment = loaded(given)
    return experiment.scenario(experiment.variants["it"].options, experiment.tables[0])


def page_of(scenario, number=1):
    """Each turn's panels by title, and the ranks at the end."""
    (recorder := Recorder(Replay(scenario, number, "it", is_warm=True))).play(150)
    data = json.loads(re.search('type="application/json">(.*?)</script>', replay_page(recorder.recording).decode())[1])
    ranks, turns = [], []
    for step, scene in zip(data["steps"], scenes_of(data), strict=True):
        for _row, start, gone, *come in (change for change in step["changes"] if change[0] == 0):
            ranks[start : start + gone] = come
        turns.append(panels := {})
        for panel in (shape for shape in scene if shape["kind"] == "Panel" and shape["look"] != "cards"):
            panels.setdefault(panel["text"], []).extend(panel["items"])
    return turns, ranks, data


def assert_agrees_with_its_events(given):
    """Hands and coins are worked out from the events alone."""
    scenario = scenario_of(given)
    (turns, ranks, data), held = page_of(scenario), Counter()
    _start, *events, end = Replay(scenario, 1, "it").records()
    title = "Cards in hand" if given["game"] == "china" else "Coins"
    if title == "Coins":
        held.update(dict(enumerate(map(int, turns[0]["Coins"]), start=1)))
    lines = [line for line in Replay(scenario, 1, "it", is_warm=True).lines() if line.startswith(f"  {title}: ")]
    for event in events:
        cards = {"dealt": 1, "drew": 1, "penalised": 1, "took": 1, "discarded": -1, "gave": -1}
        coins = {"paid": -event.get("paid", 0), "handed": -event.get("coins", 0), "gained": event.get("coins", 0)}
        gain = (coins if title == "Coins" else cards).get(event["event"], 0)
        held.update({event["seat"]: gain, event.get("rival", 0): -gain})
        if event["event"] == "paid_bank":
            held.update({event["seat"]: -event["paid"], event["rival"]: event["coins"]})
        if event["event"] == "turn_end" and event["turn"] < len(turns):
            expected = [str(held[seat]) for seat in range(1, 5)]
            assert turns[event["turn"]][title] == expected
            assert lines[event["turn"]].startswith(f"  {title}: {', '.join(expected)}.")
            for name, counts in event.get("counters", {}).items():
                assert turns[event["turn"]][name] == [*map(str, counts)]
    if data["is_whole"] and end["winners"]:
        assert ranks == end["ranks"] and [seat + 1 for seat in range(4) if ranks[seat] == 1] == end["winners"]
    return turns[-1], end


@pytest.mark.parametrize("name", RECIPES)
def test_each_recipe_has_an_example_and_a_true_replay(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "map.csv", own_map())
    given = config(*RECIPES[name], **CHECKS[name][2]) | {"horizon": 15 if RECIPES[name][0] == "china" else 180}
    example = re.search("Example: (.*)", told(given))[1]
    assert ("nothing that a replay shows" in example) == (name == "blank")
    assert_agrees_with_its_events(given)


def test_a_replay_of_known_moves_still_tells_what_a_rule_forbids():
    scenario = scenario_of(config(*RECIPES["mercy"], rugs=3))
    assert list(Replay(scenario, 1, "it", is_warm=True).lines()) == list(Replay(scenario, 1, "it").lines())


@pytest.mark.parametrize(
    ("game", "effect"), [("china", {"draw": 1}), ("china", {"discard": 1}), ("marrakech", {"gain": 1})]
)
@pytest.mark.parametrize("moment", ["turn_start", "turn_end"])
def test_an_effect_is_counted_in_the_turn_that_tells_it(game, effect, moment):
    assert_agrees_with_its_events(config(game, {"when": moment, "limit": 2, "do": effect}))


def test_an_example_is_what_the_replay_of_that_game_tells():
    given = config("marrakech", {"if": "toll >= 9", "set": {"toll": 5}}, games=2000)
    found = re.search(r"game (\d+) .*turn (\d+), for player (\d): toll (\d+) → 5", told(given))
    game, *numbers = map(int, found.groups())
    first = next(each for each in balance.replay(given, game=game) if each["event"] == "house_rule_set")
    assert game > 1 and [first["turn"], first["seat"], first["before"]] == numbers


@pytest.mark.parametrize(
    ("game", "rule", "words"),
    [
        (
            "china",
            {"when": "turn_end", "do": {"reverse": True}},
            "turn 1, for player 1: Order of play reversed no → yes",
        ),
        ("china", {"set": {"start": "tibet"}}, "at the set-up, for player 1: start Hong Kong → Tibet"),
        ("marrakech", {"when": "laid", "counters": {"n": 3}, "do": {"n": "n + 1"}}, "for player 1: n 3 → 4"),
        (TOY, {"when": "turn_start", "do": {"skip": 2, "who": "next"}}, "player 2's Turns to skip 0 → 2"),
        ("china", {"set": {"score": "visited"}}, "the game never used what it sets"),
        ("china", {"card": 0}, "no player ever had the chance"),
        ("marrakech", {"set": {"toll": "MIN(toll, 99)"}}, "always gave the value that the game already had"),
        ("marrakech", {"when": "laid", "do": {"skip": 1, "until": "round > 0"}}, "none of its effects"),
        ("marrakech", {"when": "laid", "if": "AND(round < 2, round > 3)", "do": {"gain": 1}}, "never all together"),
        (
            "marrakech",
            {"when": "laid", "if": "AND(round > 77, coins > 999, seat = 1)", "do": {"gain": 1}},
            "never true.*77.*999[^1]*$",
        ),
        (
            "marrakech",
            {"when": "laid", "if": "AND(seat = 1, rivals.coins > 999)", "do": {"gain": 1}},
            "never true.*999",
        ),
    ],
)
def test_check_tells_what_changed_or_what_never_held(game, rule, words):
    assert re.search(words, told(config(game, rule)), re.MULTILINE)


def test_a_moment_that_never_comes_is_named_in_either_language():
    given = config("china", {"when": "rolled", "do": {"draw": 1}}, dice_move=False)
    assert "In 30 games, its moment never came (After a roll" in told(given)
    with speaking("zh-Hant"):
        assert "時機從未出現" in told(given)


def test_a_run_keeps_the_evidence_and_an_idle_rule_meets_no_goal():
    given = config(
        "marrakech", {"with": {"after": 0}, "when": "turn_start", "if": "round > after", "seconds": 5}, games=4
    )
    assert balance.run(given, write=False, jobs=1).goals_met
    given["variants"]["late"] = {"r": True, "r.after": 99}
    results = balance.run(given, write=False, jobs=1)
    assert not results.goals_met
    shown = as_markdown(section(View(results)))
    assert "Seconds on the clock 0 → 5" in shown and "it was never true that" in shown
    with speaking("zh-Hant"):
        assert "時鐘上的秒數：0 → 5" in as_markdown(section(View(results)))


@pytest.mark.parametrize(
    ("game", "score", "options"), [("marrakech", "100 * seat", {}), ("china", "100 * seat", {"time_limit": 1})]
)
def test_the_score_that_is_shown_is_the_one_that_wins(game, score, options):
    last, end = assert_agrees_with_its_events(config(game, {"set": {"score": score}}, **options))
    assert (last["Score"], end["ranks"]) == (["100", "200", "300", "400"], [4, 3, 2, 1])


def test_a_win_by_a_rule_ranks_a_whole_team_first():
    given = config("marrakech", {"when": "laid", "if": "seat = 3", "do": [{"gain": -9}, {"win": True}]})
    given["variants"]["it"]["teams"] = [[1, 3], [2, 4]]
    _last, end = assert_agrees_with_its_events(given)
    lines = list(Replay(scenario_of(given), 1, "it").lines())
    assert end["won_by_rule"] and end["winners"] == [1, 3] and "Team 2: players 2, 4." in lines
    assert any(text.endswith("(team 2)") for text in page_of(scenario_of(given))[2]["texts"])


def test_a_bankrupt_has_no_score():
    last, end = assert_agrees_with_its_events(config("marrakech", {"set": {"toll": 99}}))
    assert last["Score"].count("bankrupt") == last["Still in"].count("no") > 0
    assert "bankrupt" not in [last["Score"][seat - 1] for seat in end["winners"]]


def test_a_named_suit_is_shown():
    experiment = loaded({"game": EIGHTS, "variants": {"it": {}}})
    scenario = experiment.scenario(experiment.variants["it"].options, experiment.tables[0])
    named = [
        (turn.picture, each.names["suit"].code)
        for turn in Replay(scenario, 1, "it").turns()
        for each in turn.happenings
        if "suit" in each.names
    ]
    assert named and all(f"suit to follow: {suit}" in picture for picture, suit in named)
