"""What holds after every move under any valid options, and that compiling changes nothing."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balance.games import BUILT_IN
from balance.games.china.map import SHIPPED_MAP
from balance.kit.state import FINISHED, TIME_LIMIT, UNFINISHED
from balance.loading.registry import find_game
from balance.play.scenario import Seat
from tests.games import china_rulebook, china_table, marrakech_rulebook, marrakech_table
from tests.games.china_table import DECK_COLUMNS
from tests.games.marrakech_table import CARD_COLUMNS
from tests.games.strategies import any_map, examples, tables_of
from tests.games.table import SEAT_NAMES, rows_of, scenario_of, sheet

SEEDS = st.integers(0, 2**63 - 1)


def next_move(table, random):
    """Every policy must name a legal move. One of those is made, or any other that is legal."""
    legal = table.game.moves(table.state)
    chosen = {policy: table.choose(policy) for policy in table.game.scripted}
    assert len(set(legal)) == len(legal)
    assert table.game.shortcuts.has_choice(table.state) == (len(legal) > 1)
    if offered := table.game.shortcuts.kinds_offered:  # a build with house rules has none
        assert offered(table.state) == sum({1 << table.game.kind_of(table.state, move) for move in legal})
    assert [policy for policy, move in chosen.items() if move not in legal] == []
    return random.choice([*chosen.values(), random.choice(legal)])


def check_china_cards(table):
    state, found = table.state, Counter()
    for seat in table.seats:
        held, player = table.held(seat), state.player[seat]
        found.update(held)
        assert player.cards == len(held)
        assert player.held == sum({1 << card // 64 for card in held})
        assert player.where == [sum({1 << card % 64 for card in held if card // 64 == kind}) for kind in range(5)]
        assert bool(held) == (seat in table.still_in)
    found.update(state.pile[: state.pile_size] + state.discards[: state.discard_size])
    assert found == Counter(dict(table.settings["deck"]))


@examples(120)
@given(tables_of("china"), SEEDS)
@pytest.mark.slow
def test_china_keeps_its_cards_and_allows_just_what_the_rulebook_does(options, seed):
    table, random = china_table.Dealt(scenario_of("china", horizon=1440, **options), seed), Random(seed)
    rulebook = china_rulebook.Rulebook(options.get("map_file", SHIPPED_MAP), table.settings)
    skips, walls, turns = Counter(), set(), None
    for _ in range(40):
        seat, starts_turn, turns = table.to_move, table.state.turns != turns, table.state.turns
        if not table.playing or len(table.game.moves(table.state)) > 1000:  # too many to put into words in good time
            break
        if starts_turn and skips[seat]:
            assert table.moves == {"skip"}
            skips[seat] -= 1
        elif starts_turn:
            walls = {(builder, rival) for builder, rival in walls if rival != seat}
            walled = {rival for builder, rival in walls if builder == seat}
            assert table.moves == rulebook.turn(table.hand(seat), table.where(seat), table.still_in - {seat}, walled)
        move = next_move(table, random)
        words = table.words(move)
        if words.startswith("wall at"):
            skips[SEAT_NAMES.index(words[-1])] += 2
            walls.add((seat, SEAT_NAMES.index(words[-1])))
        elif words.startswith("gate x"):
            skips[min(table.still_in - {seat}, key=lambda rival: (rival < seat, rival))] += int(words[6:])
        table.apply(move)
        check_china_cards(table)


@examples(120)
@given(tables_of("marrakech"), SEEDS)
@pytest.mark.slow
def test_marrakech_keeps_its_coins_and_cards_and_follows_the_rulebook(options, seed):
    table, random = marrakech_table.Dealt(scenario_of("marrakech", horizon=1440, **options), seed), Random(seed)
    settings, rulebook = table.settings, marrakech_rulebook.Rulebook(table.settings)
    played, seat = [Counter() for _ in table.seats], 0

    def move_among(legal):
        assert (table.to_move, table.moves) == (seat, legal)
        move = next_move(table, random)
        words = table.words(move)
        table.apply(move)
        assert sum(table.coins) == sum(settings["coins"])
        assert table.hand(seat) + table.pile(seat) + played[seat] + card_in(words) == Counter(settings["cards"])
        return words

    def card_in(words):
        return Counter([words[1 : words.index("]")]] if words.startswith("[") else [])

    while table.playing and table.state.turns < 60:
        assert not rulebook.is_over()
        words = move_among(rulebook.moves(table.hand(seat)))
        played[seat] += card_in(words)
        ways = [(words.split()[1], face) for face in settings["die"]] if "roll" in words else [words.split()[-2:]]
        assert table.assam in {marrakech_rulebook.walked(rulebook.assam, way, int(steps)) for way, steps in ways}
        rulebook.stop_at(seat, table.assam)
        if seat in rulebook.still_in:
            colour = table.next_colour(seat)
            rulebook.lay(seat, move_among(rulebook.rugs(seat)), colour)
            if settings["rotate"] != "before":
                rulebook.assam = marrakech_rulebook.walked(rulebook.assam, move_among(rulebook.facings())[5:], 0)
        for name in ("assam", "board", "coins", "rugs_left", "still_in"):
            assert getattr(table, name) == getattr(rulebook, name)
        seat = min(rulebook.still_in, key=lambda other: (other <= seat, other))
    assert (table.state.ending == FINISHED) == rulebook.is_over()
    assert table.winners == (rulebook.winners() if rulebook.is_over() else set())


# The compiled loop. Bounds checks are on, so an overrun raises.


def check_compiled(name, options, seed, plain_turns):
    """Many long games must stop, and a few short ones must be the same in plain Python."""
    scenario = scenario_of(name, **options)
    rows = rows_of(scenario, 8, seed=seed, compiled=True)
    assert set(rows[0]) <= {FINISHED, TIME_LIMIT, UNFINISHED}

    minutes_a_turn = rows[2].sum() / rows[1].sum() / 60_000 * scenario.pace_scale
    short = scenario_of(name, horizon=plain_turns * minutes_a_turn, **options)
    arguments = {"games": 2, "first": seed % 2**40, "seed": seed}
    assert rows_of(short, compiled=True, **arguments).tolist() == rows_of(short, **arguments).tolist()


@pytest.mark.parametrize("name", BUILT_IN)
@examples(120)
@given(data=st.data(), seed=SEEDS)
@pytest.mark.slow
def test_the_compiled_loop_gives_the_same_rows_as_plain_python(name, data, seed):
    check_compiled(name, data.draw(tables_of(name)), seed, 60)


def only(*rows, **options):
    return {"preset": "house", "deck_file": sheet(DECK_COLUMNS, *rows)} | options


LOCATIONS = ("place", "scenery", "food", "craft", "animal")
TRANSPORTS = [f"{kind},,100" for kind in ("plane", "rail", "bus", "cruise")]
SIXTY = ["hong_kong", "macau", *(f"p{number}" for number in range(2, 60))]
HOARDING = {"players": 2, "hand_size": 40, "penalty_cards": 40, "answer_rate": 0}
CHINA_EXTREMES = {
    "the whole deck dealt": {"players": 10, "hand_size": 25, "preset": "house"},
    "two cards": only("place,tibet,2", players=2, hand_size=1),
    "nothing to play or draw": only("delay,,4", players=2, hand_size=2, pace={"draw": 1}, pace_scale=0.1),
    "the most cards and players": {"deck": {"place": 2322}, "players": 12, "hand_size": 40, "finish": "all"},
    "nothing but gates": only("gate,,2500", players=12, hand_size=40, finish="all", pace={"skip": 0}),
    "walls that take no time": only("wall,,2500", players=12, hand_size=40, finish="all", pace={"skip": 0}),
    "nothing but swaps": only("belt_road,,2500", players=12, hand_size=40, finish="all"),
    "one hand takes the deck": only("question,,2500", **HOARDING),
    "everyone blocks": only("delay,,1200", "quarantine,,600", "food,macau,250", *TRANSPORTS, players=12, finish="all"),
    "250 of one card": only("place,tibet,250", "question,,80", **HOARDING),
    "250 of one province": only(*(f"{kind},macau,50" for kind in LOCATIONS), "quarantine,,60", **HOARDING),
    "every trip on the largest map": only(
        *(f"{kind},{name},5" for kind in LOCATIONS for name in SIXTY),
        *TRANSPORTS,
        "question,,300",
        "delay,,300",
        map_file=any_map(Random(1), 60),
        multi_play=False,
        bus_range=60,
        **HOARDING,
    ),
    "the longest roll": only("place,p59,99", map_file=any_map(Random(1), 60), dice_sides=100, dice_divisor=1),
    "a die that never moves": {"preset": "house", "dice_sides": 1, "dice_divisor": 100},
}
DISTINCT_CARDS = [f"{n % 12 + 1},left {n % 12 + 1} | back {n // 12 + 1},no" for n in range(60)]
MARRAKECH_EXTREMES = {
    "one rug and no coins": {"rugs": 1, "coins": 0, "players": 2},
    "the most rugs and coins": {"rugs": 60, "coins": 1000, "players": 2, "cover_own": True},
    "the largest die": {"die": [*range(1, 13), *range(5, 13)], "rugs": 60, "rotate": "after_forced"},
    "sixty different cards": {
        "preset": "yellow_full_hand",
        "rugs": 60,
        "cards_file": sheet(CARD_COLUMNS, *DISTINCT_CARDS),
    },
    "the largest set": {"preset": "grey_full_hand", "rugs": 60, "cards_file": sheet(CARD_COLUMNS, *DISTINCT_CARDS[1:])},
    "only wild cards": {"preset": "yellow_full_hand", "rugs": 60, "wild_steps": 12, "die_or_card": True}
    | {"cards_file": sheet(CARD_COLUMNS, "12,any,no")},
}
EXTREMES = [("china", *item) for item in CHINA_EXTREMES.items()]
EXTREMES += [("marrakech", *item) for item in MARRAKECH_EXTREMES.items()]


@pytest.mark.parametrize(
    ("name", "options"), [pytest.param(name, options, id=title) for name, title, options in EXTREMES]
)
def test_the_limits_of_what_is_allowed_overrun_nothing_and_stop(name, options):
    policies = list(find_game(name).scripted)
    seats = [Seat(policies[seat % len(policies)]) for seat in range(options.get("players", 4))]
    check_compiled(name, options | {"policy": seats}, 2**63 - 1, 8 if name == "marrakech" else 30)
