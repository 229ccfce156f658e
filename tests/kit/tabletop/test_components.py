"""What follows from a game's components: sight, imagining, secret choices, and the same play when compiled."""

import copy
from collections import Counter

import pytest

from balance.errors import GameError, InputError, RuleError
from balance.kit.tabletop.hidden import imagine
from balance.loading import registry
from balance.play.scenario import Scenario
from balance.play.simulator import Simulator
from balance.replays.story import Replay
from balance.trial.components import compile_if_possible
from tests.kit.tabletop.support import POLICY_LINE, RULE_LINE, SINK, rows, run, scenario, small

TEAMS = {"players": 4, "variants": {"a": {"teams": [[1, 3], [2, 4]]}}}


def states(number=1):
    replay = Replay(scenario(SINK, policy="random", **TEAMS), number, "")
    return (replay.state for _turn in replay.turns())


def piles(t):
    return [list(t.kit_cards[pile * t.kit_room :][:size]) for pile, size in enumerate(t.kit_size)]


def seen(t, seat):
    cards = [pile if place.seen_by >> seat & 1 else len(pile) for pile, place in zip(piles(t), t.kit_pile, strict=True)]
    return cards, [n for n, place in zip(t.kit_number, t.kit_cell, strict=True) if place.seen_by >> seat & 1]


@pytest.mark.slow
def test_compiled_play_is_plain_play():
    played = scenario(SINK, seats=["random", "keen", {"name": "keen", "least": 4}])
    compiled, plain = (Simulator(played, way).play(0, 60) for way in (True, False))
    assert {name: list(each) for name, each in compiled.items()} == {name: list(each) for name, each in plain.items()}
    assert 0 < plain["ending.rich"].sum() == 60 - plain["ending.late"].sum() < 60


def test_imagining_keeps_every_card_and_all_that_is_seen_and_nothing_else():
    for t in states():
        one = copy.deepcopy(t)
        imagine(one, 1)
        assert piles(one) != piles(t)
        assert seen(one, 1) == seen(t, 1)
        for state in (t, one):
            assert Counter(card for pile in piles(state) for card in pile) == {0: 9, 1: 8, 2: 7, 3: 6}
        other = copy.deepcopy(t)
        for state in (one, other):
            state.shuffle_stream = state.dice_stream = 5
            imagine(state, 1)
        assert (piles(one), one.kit_number, one.kit_choice) == (piles(other), other.kit_number, other.kit_choice)


@pytest.mark.parametrize(
    ("part", "seats"), [("hand", [0]), ("shared", [0, 2]), ("brow", [1, 2, 3]), ("cups", [0]), ("goods", [0, 1, 2, 3])]
)
def test_who_sees_what_the_first_seat_has(part, seats):
    t = next(states())
    for seat in range(4):
        t.kit_looker = 1 << seat
        if seat in seats:
            assert list(getattr(t, part)[0])
        else:
            with pytest.raises(RuleError):
                list(getattr(t, part)[0])


@pytest.mark.parametrize(
    "peek", ["t.deck[-1]", "0 in t.hand[1 - t.seat]", "t.deck.count(0)", "copy.copy(t).deck[0]", "t.deck.shuffle()"]
)
def test_a_policy_that_peeks_or_meddles_is_refused_with_its_line(tmp_path, peek):
    with pytest.raises(GameError, match=f"line {POLICY_LINE}: .*(cannot see|changed the state)"):
        rows(small(tmp_path, policy=f"{peek}; return 0"))


def test_a_copy_tells_nothing_of_the_deck(tmp_path):
    game = small(
        tmp_path,
        cards="name,count,power\nA,20,0\nB,20,1\n",
        policy="return copy.deepcopy(t).deck[-1]",
        rule="t.score[t.seat] += move == t.deck[-1]",
        more='measures=["right"], measure=lambda t: (t.score[0],)',
    )
    assert 70 < rows(game, 200)["right"].sum() < 130


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("t.deck.deal(t.hand, 50)", "too few cards"),
        ("t.hand[0].put(7, t.deck)", "not in the pile"),
        ("t.hand[5]", "nothing at this place"),
        ("t.score[0] = 0.5", "whole numbers"),
        ("t.score.roll()", "Only a die"),
        ("t.deck = []", "cannot be replaced"),
        ("t.hand[0] = []", "cannot be replaced"),
        ("t.hand[0].append(1)", "deal, put"),
        ("t.deck.put(t.deck[0], t.hand)", r"several piles"),
        ("t.hand.deal(t.deck)", r"several piles"),
        ("PLAY(2) == PLAY", "unpack"),
        ("t.power[0] = 3", "does not support"),
        ("max((1, word) for word in WORDS)", "no order"),
    ],
)
def test_a_slip_in_a_rule_is_named_with_its_line(tmp_path, rule, words):
    with pytest.raises(GameError, match=f"line {RULE_LINE}: .*{words}"):
        rows(small(tmp_path, top='WORDS, (PLAY,) = ["a", "b"], Moves(play="plays {card}")', rule=rule, compiled=None))


@pytest.mark.parametrize("rule", ["t.score[0] += [NEXT][0][1]", 't.score[0] += f"{move}" == "0"'])
@pytest.mark.slow
def test_what_would_compile_to_something_else_stays_plain_in_workers_too(tmp_path, rule):
    played = scenario(small(tmp_path, top="NEXT = {0: 5, 1: 7}", rule=rule, compiled=None))
    (note,) = compile_if_possible(played, registry.source_of(played.game))
    assert f"line {RULE_LINE}" in note
    payload = Scenario(played.game, played.settings, played.seats, played.horizon, played.seed).payload
    registry._loaded.clear()  # as in another process
    assert not registry.is_compiled(Scenario.from_payload(payload).game)


def test_a_move_without_its_details_is_refused(tmp_path):
    game = small(tmp_path, top='(PLAY,) = Moves(play="plays {card}")', moves="[PLAY]")
    with pytest.raises(GameError, match="The move play takes"):
        rows(game)


PENNIES = {
    "parts": "shown = Track()",
    "rule": "t.shown[t.seat] = move",
    "end": "",
    "top": "def reveal(t): t.score[int(t.shown[0] == t.shown[1])] = 1; end_game(t)",
    "more": "simultaneous=True, reveal=reveal",
    "policy": "return t.shown[0] if t.seat else pick(t, 2)",
}
RULED = {
    "house_rules": {"r": {"when": "turn_end", "if": "round > 50", "do": {"win": True}}},
    "variants": {"a": {"r": True}},
}


@pytest.mark.parametrize("second", ["mine", {"name": "search", "budget": 12}])
@pytest.mark.parametrize("config", [{}, RULED], ids=["plain", "house rules"])
def test_a_simultaneous_choice_cannot_be_seen(tmp_path, second, config):
    winners = rows(small(tmp_path, **PENNIES), 40, seats=["random", second], **config)["winners"]
    assert 10 <= (winners == 2).sum() <= 30


def test_search_plays_for_its_payoff(tmp_path):
    game = small(tmp_path, rule="t.score[t.seat] -= move", more="payoff=lambda t, seat: -t.score[seat]")
    played = rows(game, 3, seats=[{"name": "search", "budget": 60}, "mine"])
    assert played["payoff.1"].min() > played["payoff.2"].max() == 0


def test_search_plays_for_its_team(tmp_path):
    game = small(tmp_path, rule="t.score[1 + move] += t.seat == 0")
    assert set(
        rows(game, 3, seats=[{"name": "search", "budget": 60}, *["mine"] * 3], variants=TEAMS["variants"])["winners"]
    ) == {5}


@pytest.mark.parametrize(
    ("options", "winners"), [({}, 3), ({"seat_2.at": 1}, 2), ({"policy.at": 1, "seat_2.at": 0}, 1)]
)
def test_a_parameter_reaches_one_seat_or_all(tmp_path, options, winners):
    assert set(rows(small(tmp_path, rule="t.score[t.seat] += move"), variants={"a": options})["winners"]) == {winners}


@pytest.mark.parametrize("teams", [[[1, 2], [2]], [[1], [3]], [1, 2], "pairs"])
def test_teams_must_name_each_seat_once(tmp_path, teams):
    with pytest.raises(InputError, match=r"teams: .*(each seat|list of seats)"):
        run(small(tmp_path), variants={"a": {"teams": teams}})
