"""Delay and quarantine."""

import pytest

from tests.games.china_table import Table, cards
from tests.games.table import A, B, C, fits

HAND = "plane freight banquet wildlife food@tibet craft@tibet animal@tibet food@hong_kong place@guangdong"


def blocked(move, blocker, **options):
    """A holds just the cards of his play. Gives what he keeps besides the penalty, and where he ends."""
    way, _, *laid = move.split()
    hand = cards(" ".join(laid if way in ("stay", "walk", "ship") else [way, *laid]))
    table = Table(" ".join(hand.elements()), f"{blocker} spare", **options).play(move, "react")
    kept = table.hand(A) - cards("spare*3")
    assert table.hand(A) == kept + cards("spare*3")
    assert table.discards == hand - kept + cards(blocker)
    assert (table.hand(B), table.state.turns, table.to_move) == (cards("spare"), 1, B)
    return " ".join(sorted(kept.elements())), table.where(A)


@pytest.mark.parametrize(
    ("move", "delay", "quarantine", "quarantine_any_play"),
    [
        ("plane to tibet", True, False, False),
        ("plane with craft@tibet", True, False, False),
        ("plane with craft@tibet freight", True, False, False),
        ("plane with food@tibet", True, False, True),
        ("plane with animal@tibet wildlife", True, False, True),
        ("plane with food@tibet freight", True, True, True),
        ("plane with animal@tibet freight", True, True, True),
        ("walk with place@guangdong", False, False, False),
        ("stay with food@hong_kong", False, False, True),
        ("stay with food@hong_kong freight", False, True, True),
        ("ship with craft@tibet freight", False, False, False),
        ("ship with banquet food@tibet", False, False, True),
        ("ship with animal@tibet freight", False, True, True),
    ],
)
def test_which_card_applies_to_which_play(move, delay, quarantine, quarantine_any_play):
    def applies(card, **options):
        return "react" in Table(HAND, f"{card} spare", companion_anywhere=True, **options).play(move).moves

    assert applies("delay") == delay
    assert applies("quarantine") == quarantine
    assert applies("quarantine", quarantine_any_play=True) == quarantine_any_play


@pytest.mark.parametrize("transport", ["plane", "rail", "bus", "cruise"])
def test_delay_discards_the_transport_card_and_returns_the_location_cards(transport):
    assert blocked(f"{transport} with food@guangdong", "delay") == ("food@guangdong", "hong_kong")


def test_a_delayed_lone_ride_goes_nowhere():
    table = Table("plane spare", "delay spare").play("plane to tibet", "react")
    assert (table.hand(A), table.where(A), table.discards) == (cards("spare*4"), "hong_kong", cards("plane delay"))


@pytest.mark.parametrize("blocker", ["delay", "quarantine"])
def test_a_failed_play_loses_its_companion_unless_blocked_companion_returns(blocker):
    move = "plane with craft@tibet food@tibet freight"
    assert blocked(move, blocker, multi_play=True) == ("craft@tibet food@tibet", "hong_kong")
    returned = blocked(move, blocker, multi_play=True, blocked_companion_returns=True)
    assert returned == ("craft@tibet food@tibet freight", "hong_kong")


def test_quarantine_keeps_move_does_not_soften_a_delay():
    assert blocked("plane with craft@tibet", "delay", preset="house") == ("craft@tibet", "hong_kong")


@pytest.mark.parametrize(
    ("move", "kept", "there"),
    [
        # He moves if a transport or location card is played.
        ("plane with food@tibet", "food@tibet", "tibet"),
        ("plane with animal@tibet food@tibet place@tibet scenery@tibet", "animal@tibet food@tibet", "tibet"),
        ("walk with food@guangdong place@guangdong", "food@guangdong", "guangdong"),
        ("walk with food@guangdong", "food@guangdong", "hong_kong"),
        # The companion is played if a card that it could partner is.
        ("walk with craft@guangdong food@guangdong freight", "food@guangdong", "guangdong"),
        ("walk with agency food@guangdong scenery@guangdong", "food@guangdong", "guangdong"),
        ("walk with food@guangdong freight place@guangdong", "food@guangdong freight", "guangdong"),
        ("walk with banquet craft@guangdong food@guangdong", "banquet food@guangdong", "guangdong"),
        ("ship with animal@jilin animal@tibet wildlife", "animal@jilin animal@tibet wildlife", "hong_kong"),
    ],
)
def test_under_the_house_rules_the_rest_of_a_quarantined_play_stands(move, kept, there):
    assert blocked(move, "quarantine", preset="house") == (kept, there)


def test_a_discarded_companion_does_not_move_him():
    result = blocked("walk with banquet food@guangdong", "quarantine", preset="house", blocked_companion_returns=False)
    assert result == ("food@guangdong", "hong_kong")


def test_without_quarantine_keeps_move_the_whole_play_fails():
    move = "walk with food@guangdong place@guangdong"
    result = blocked(move, "quarantine", preset="house", quarantine_keeps_move=False)
    assert result == ("food@guangdong place@guangdong", "hong_kong")


def test_if_both_of_his_cards_apply_he_uses_delay():
    table = Table(HAND, "delay quarantine").play("plane with food@tibet freight", "react")
    assert table.hand(B) == cards("quarantine")


def test_he_uses_the_card_that_applies():
    table = Table(HAND, "delay quarantine").play("stay with food@hong_kong freight", "react")
    assert table.hand(B) == cards("delay")


def test_nobody_reacts_to_his_own_play():
    assert Table("plane delay").play("plane to tibet").where(A) == "tibet"


def test_a_reaction_is_not_his_turn():
    table = Table("plane spare", "spare", "delay spare").play("plane to tibet")
    assert (table.to_move, table.moves) == (C, {"react", "let pass"})
    assert (table.play("react").to_move, table.state.turns) == (B, 1)


def test_a_skipping_rival_may_react():
    table = Table("wall plane spare", "delay spare", players=2).play("wall at B", "skip", "plane to tibet", "react")
    assert (table.where(A), table.moves) == ("hong_kong", {"skip"})


def test_a_play_stands_when_every_ready_rival_lets_it_pass():
    table = Table("plane spare", "delay spare", "delay spare").play("plane to tibet", "let pass", "let pass")
    assert (table.where(A), table.hand(A), table.discards) == ("tibet", cards("spare"), cards("plane"))


def test_only_the_fastest_spends_a_card():
    table = Table(HAND, "delay spare", "quarantine spare").play("plane with food@tibet freight", "react")
    assert table.hand(B).total() + table.hand(C).total() == 3
    assert table.state.turns == 1


@pytest.mark.parametrize(
    ("rate", "reactors"),
    [(1, {B: 1, C: 1}), (0.5, {B: 3, C: 3, None: 2}), (0.2, {B: 18, C: 18, None: 64}), (0, {None: 1})],
)
def test_each_holder_is_ready_by_chance_and_any_of_those_ready_is_fastest(rate, reactors):
    """Nobody is ready with chance (1 - rate) squared. More copies make nobody quicker."""
    table = Table("bus spare", "delay*3", "delay spare", "quarantine", pile="", reaction_rate=rate)
    seen = table.outcomes(["bus to guangdong"], lambda table: None if table.state.turns else table.to_move)
    assert fits(seen, reactors)


@pytest.mark.parametrize("penalty", [0, 1, 5])
def test_a_play_that_would_empty_the_hand_can_be_blocked(penalty):
    table = Table("plane food@tibet", "delay spare", penalty_cards=penalty).play("plane with food@tibet", "react")
    assert table.playing
    assert table.hand(A) == cards(f"food@tibet spare*{penalty}")


def test_the_penalty_is_drawn_after_the_spent_cards_reach_the_discards():
    table = Table("plane food@tibet", "delay spare", pile="").play("plane with food@tibet", "react")
    assert table.hand(A) == cards("food@tibet plane delay")


def test_the_penalty_is_drawn_even_if_the_reaction_ended_the_game():
    table = Table("plane food@tibet", "delay").play("plane with food@tibet", "react")
    assert (table.playing, table.winners, table.hand(A)) == (False, {B}, cards("food@tibet spare*3"))
