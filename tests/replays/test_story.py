"""Replays are the batch's own games, and their events are enough to referee them and to work out how they feel."""

import json
import re
import shlex
from collections import Counter
from itertools import pairwise

import pytest

import balance
from tests.support import invoke, report_of, row, written

GAMES = 12
CHINA = {"game": "china", "games": GAMES, "variants": {"a": {"preset": "house", "pace_scale": 1.5}}}
MARRAKECH = {"game": "marrakech", "games": GAMES, "policy": "random", "variants": {"a": {"coins": 12}}}
MIXED = {
    "game": "marrakech",
    "games": GAMES,
    "seats": [{"name": "greedy", "mistake_rate": 0.3}, "planner"],
    "variants": {"a": "yellow"},
}


def played(config):
    return balance.run(config, write=False), [balance.replay(config, game=number) for number in range(1, GAMES + 1)]


def of_kind(events, *kinds):
    return [event for event in events if event["event"] in kinds]


@pytest.mark.parametrize("config", [CHINA, MARRAKECH, MIXED])
def test_replays_add_up_to_the_tallies(config):
    results, games = played(config)
    ends = [events[-1] for events in games]
    assert row(results, "turns_played_mean").value == pytest.approx(sum(end["turns"] for end in ends) / GAMES)
    assert row(results, "win_share_seat_2").value == pytest.approx(
        sum((2 in end["winners"]) / len(end["winners"]) for end in ends) / GAMES
    )
    seconds = sorted(end["seconds"] for end in ends)
    assert 60 * row(results, "minutes_median").value == pytest.approx(seconds[GAMES // 2 - 1], abs=1)
    named = {example.example: ends[example.game - 1]["seconds"] for example in results.examples.itertuples()}
    assert named == {"typical": seconds[GAMES // 2 - 1], "shortest": seconds[0], "longest": seconds[-1]}
    assert list(60 * results.examples.minutes) == pytest.approx(list(named.values()), abs=1)


def hands_by_turn(events):
    """From the events alone, which never move a card that is not there."""
    hands, pile = {seat: Counter() for seat in range(1, 5)}, Counter(events[0]["settings"]["deck"])
    discards = Counter()
    for event in events[1:-1]:
        mine, theirs = hands[event["seat"]], hands.get(event.get("rival"))
        moved = {"discarded": (mine, discards), "gave": (mine, theirs), "took": (theirs, mine), "laid": (mine, mine)}
        moved |= dict.fromkeys(("dealt", "drew", "penalised"), (pile, mine))
        if event["event"] in moved:
            source, target = moved[event["event"]]
            assert source[event["card"]] > 0
            source[event["card"]] -= 1
            target[event["card"]] += 1
        elif event["event"] == "turn_end":
            yield event["seat"], hands


def test_china_events_account_for_every_card_and_give_the_feel_metrics():
    results, games = played(CHINA)
    changes = behind = led = 0
    held = Counter()
    for events in games:
        leaders = [None]
        for seat, hands in hands_by_turn(events):
            sizes = {at: hand.total() for at, hand in hands.items()}
            fewest = [at for at in sizes if sizes[at] == min(sizes.values())]
            leaders.append(fewest[0] if len(fewest) == 1 else leaders[-1])
            held.update(hands[seat])
        assert sum(sizes.values()) == events[-1]["measures"]["cards_left"]
        changes += sum(before is not None and before != after for before, after in pairwise(leaders))
        half_way = leaders[events[-1]["turns"] // 2]
        led, behind = led + bool(half_way), behind + (half_way not in [None, *events[-1]["winners"]])
    assert row(results, "lead_changes_mean").value == pytest.approx(changes / GAMES)
    assert row(results, "comeback_share").value == pytest.approx(behind / led)

    every = [event for events in games for event in events]
    assert row(results, "questions_mean").value == pytest.approx(len(of_kind(every, "answered", "failed")) / GAMES)
    visits = [
        {(e["seat"], e["province"]) for e in of_kind(events, "moved") if e["province"] != "hong_kong"}
        for events in games
    ]
    assert row(results, "provinces_visited_mean").value == pytest.approx(1 + sum(map(len, visits)) / GAMES / 4)
    received = Counter(event["card"] for event in of_kind(every, "dealt", "drew", "penalised", "gave", "took"))
    freight = results.breakdowns.query("figure == 'card_kinds' and item == 'freight'").set_index("series").value
    assert freight["played"] == pytest.approx(
        sum(e["card"] == "freight" for e in of_kind(every, "discarded")) / received["freight"]
    )
    assert freight["turns_held"] == pytest.approx(held["freight"] / received["freight"])
    openers = [
        seat in events[-1]["winners"]
        for events in games
        for seat in {e["seat"] for e in of_kind(events, "dealt") if e["card"] == "freight"}
    ]
    assert freight["wins"] == pytest.approx(sum(openers) / len(openers))
    tibet = [sum(n for card, n in counted.items() if card.endswith("@tibet")) for counted in (held, received)]
    assert results.breakdowns.query("item == 'tibet'").value.item() == pytest.approx(tibet[0] / tibet[1])


def region(board, cell):
    found, edge = {cell}, [cell]
    for x, y in edge:
        beside = {
            near for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if board.get(near) == board[cell]
        } - found
        found |= beside
        edge += beside
    return found


def test_marrakech_events_are_enough_to_check_every_toll():
    results, games = played(MARRAKECH)
    biggest = total = 0
    for events in games:
        board, paid = {}, Counter()
        for event in events:
            if event["event"] == "walked":
                assam = tuple(event["cell"])
            elif event["event"] == "laid":
                board |= dict.fromkeys([tuple(event["cell"]), tuple(event["other_cell"])], event["colour"])
            elif event["event"] == "paid":
                assert (event["owed"], "ABCD"[event["rival"] - 1]) == (len(region(board, assam)), board[assam])
                paid[event["seat"]] += event["paid"]
        biggest, total = biggest + max(paid.values()), total + paid.total()
    assert row(results, "biggest_payer_share").value == pytest.approx(biggest / total)
    stops = [event["cell"] for events in games for event in of_kind(events, "walked")]
    assert results.breakdowns.query("figure == 'assam' and item == '6'").value.item() == pytest.approx(
        stops.count([6, 0]) / len(stops)
    )


def test_a_wait_runs_from_one_choice_to_the_next():
    variant = {"coins": 1000, "pace": {"turn": 30, "toll": 0}}
    results = balance.run(MARRAKECH | {"variants": {"a": variant}}, write=False)
    assert (row(results, "longest_wait_mean").value, row(results, "choice_turn_share").value) == (1.5, 1)


def test_the_commands_in_a_report_replay_the_games_that_it_names(tmp_path, undrawn, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a page names no folder
    config = written(
        tmp_path / "my config.yaml", "game: marrakech\ngames: 40\nplayers: [3, 4]\nvariants: {my $die: dice}"
    )
    results = balance.run(config, out=tmp_path / "out", seed=7)
    commands = re.findall("^balance (replay .*)", report_of(results), re.MULTILINE)
    for line, example in zip(commands, results.examples.query("players == 4").itertuples(), strict=True):
        told = invoke(*shlex.split(line)).stdout
        assert f"The game ends after 48 turns and {example.minutes:.1f} minutes." in told
    assert len(re.findall(r"^  \d  .*[<>^v]", told, re.MULTILINE)) == 49  # Assam, on the board after each turn
    events = [json.loads(line) for line in invoke(*shlex.split(line), "--json").stdout.splitlines()]
    assert events == balance.replay(config, game=example.game, seed=7)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--game", 0], "from 1"),
        (["--game", 1, "--variant", "hous"], 'Did you mean "house"'),
        (["--game", 1, "--players", 5], "It has: 4"),
    ],
)
def test_a_game_that_the_config_does_not_have_is_refused(tmp_path, flags, message):
    result = invoke("replay", written(tmp_path / "c.yaml", "game: china"), *flags)
    assert (result.exit_code, message in result.stderr) == (2, True)
