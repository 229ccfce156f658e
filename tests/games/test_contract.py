"""What the engine may rely on in every built-in game, under each of its presets."""

import pickle
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import pytest

from balance.games import BUILT_IN
from balance.kit.chance import seed_streams
from balance.kit.state import FINISHED, TIME_LIMIT, UNFINISHED
from balance.loading.registry import find_game
from balance.play.scenario import Scenario, Seat
from tests.games import china_table, marrakech_table
from tests.games.table import AnyTable, contents, rows_of, scenario_of


class Secrets(NamedTuple):
    """What this test must be told about a game."""

    table: type  # has `hand(seat)`
    public: object  # all that everyone sees, given a table
    unseen: object  # the cards that a seat cannot see, as far as he can tell where they are
    scratch: set  # the fields that a policy may write on
    same_deck: tuple  # two rule sets
    eventful: dict  # options under which every kind of decision soon comes up


GAMES = {
    "china": Secrets(
        china_table.Dealt,
        lambda table: (
            [(p.cards, p.position, p.skips, p.walled_by) for p in table.state.player],
            (table.discards, table.state.pile_size, table.state.play, table.state.steps),
        ),
        lambda table, seat: sum((table.hand(other) for other in table.seats if other != seat), table.pile),
        {"tied"},
        ({"preset": "original"}, {"preset": "house", "policy": "greedy", "penalty_cards": 1}),
        {"preset": "house", "deck": {"delay": 30, "quarantine": 30, "transport": 90, "gate": 15}},
    ),
    "marrakech": Secrets(
        marrakech_table.Dealt,
        lambda table: (
            [(p.coins, p.cells, p.rugs_left, p.next_colour, p.held, p.draws_left) for p in table.state.player],
            (table.assam, table.board, table.state.whole_across, table.state.whole_down),
        ),
        lambda table, seat: [table.hand(other) + table.pile(other) for other in table.seats],
        {"flood", "cost", "plan"},
        ({"preset": "yellow"}, {"preset": "yellow", "policy": "greedy", "die_or_card": True, "coins": 5}),
        {"preset": "yellow", "players": 2, "rugs": 20, "die_or_card": True},
    ),
}

every_game = pytest.mark.parametrize("name", BUILT_IN)
every_preset = pytest.mark.parametrize(
    ("name", "preset"), [(name, preset) for name in BUILT_IN for preset in find_game(name).presets]
)


def mixed_table(name, preset=None, players=4, **options):
    policies = list(find_game(name).scripted)
    return scenario_of(
        name, preset, policy=[Seat(policies[seat % len(policies)]) for seat in range(players)], **options
    )


def positions(table, most):
    for _ in range(most):
        if table.playing:
            yield table
            table.play_on(1)


def copy_of(table):
    twin = object.__new__(type(table))
    twin.__dict__ = vars(table) | {"state": pickle.loads(pickle.dumps(table.state))}
    return twin


@every_preset
def test_a_game_depends_only_on_the_seed_and_its_number(name, preset):
    scenario = mixed_table(name, preset)
    rows = rows_of(scenario, 30, compiled=True)
    assert rows_of(scenario, 30, compiled=True).tolist() == rows.tolist()
    assert rows_of(scenario, 30, seed=2, compiled=True).tolist() != rows.tolist()
    for index in (1, 13, 29):
        assert rows_of(scenario, 1, first=index, compiled=True)[:, 0].tolist() == rows[:, index].tolist()


@every_preset
def test_a_game_ends_or_is_cut_off_and_its_winners_are_seats(name, preset):
    for players in find_game(name).players:
        ending, turns, clock, _, winners = rows_of(mixed_table(name, preset, players), 30, compiled=True)[:5]
        assert set(ending) <= {FINISHED, TIME_LIMIT, UNFINISHED}
        assert (turns > 0).all() and (clock > 0).all()
        assert (clock[ending == UNFINISHED] >= 180 * 60_000).all()
        assert ((winners >= 0) & (winners < 1 << players)).all()
        assert ((winners == 0) == (ending == UNFINISHED)).all()


@every_preset
def test_a_watched_game_played_move_by_move_is_the_one_that_the_loop_plays(name, preset):
    scenario = mixed_table(name, preset, horizon=35)
    table = AnyTable(scenario, index=5)
    table.play_on()
    state, game = table.state, table.game
    result = [state.ending, state.turns, state.clock, state.first_out_clock, game.winners(state), *game.measure(state)]
    assert rows_of(scenario, 1, first=5, compiled=True)[:, 0].tolist() == result


@every_preset
def test_moves_are_distinct_and_never_none(name, preset):
    for table in positions(AnyTable(mixed_table(name, preset)), 100):
        moves = table.game.moves(table.state)
        assert 0 < len(moves) == len(set(moves))
        assert table.to_move in table.seats


@every_game
def test_looking_and_choosing_change_nothing_but_the_choice_stream_and_scratch_paper(name):
    def lasting(state):
        return {field: value for field, value in contents(state).items() if field not in {"choice_stream", *scratch}}

    scratch = GAMES[name].scratch
    for options in ({}, GAMES[name].eventful):
        for table in positions(AnyTable(mixed_table(name, **options)), 50):
            before = lasting(table.state)
            table.game.moves(table.state)
            for policy in table.game.scripted:
                table.choose(policy)
            assert lasting(table.state) == before


@every_game
def test_rules_never_draw_on_the_choice_stream(name):
    table = AnyTable(mixed_table(name, **GAMES[name].eventful))
    while table.playing and table.state.turns < 60:
        move = table.choose()
        before = table.state.choice_stream
        table.apply(move)
        assert table.state.choice_stream == before


@every_game
def test_a_redeal_keeps_what_the_seat_sees_and_forgets_how_the_rest_lay(name):
    secrets = GAMES[name]

    def seen(table, seat):
        state = table.state
        common = (state.seat, state.turns, state.clock, state.phase, table.to_move, table.still_in)
        return common, secrets.public(table), table.hand(seat), secrets.unseen(table, seat), table.moves

    def redealt(table, seat, key):
        twin = copy_of(table)
        seed_streams(twin.state, key)
        twin.game.redeal(twin.state, seat)
        return twin

    def hands(table):
        return [table.hand(seat) for seat in table.seats]

    changed = Counter()
    for table in positions(secrets.table(mixed_table(name, **secrets.eventful)), 60):
        seat = table.to_move
        other_world = redealt(table, seat, 1)
        assert seen(other_world, seat) == seen(table, seat)
        changed[hands(other_world) != hands(table)] += 1

        one, other = redealt(table, seat, 2), redealt(other_world, seat, 2)
        assert hands(one) == hands(other)
        assert one.play_on(8) == other.play_on(8)
        assert (hands(one), secrets.public(one)) == (hands(other), secrets.public(other))
    assert changed[True] > changed[False]


@every_game
def test_two_rule_sets_with_the_same_deck_open_with_the_same_deal(name):
    def deals(options):
        table = GAMES[name].table(scenario_of(name, **options))
        return [[table.deal(index).hand(seat) for seat in table.seats] for index in range(5)]

    one, other = map(deals, GAMES[name].same_deck)
    assert one == other
    assert one[0] != one[1]


@every_game
def test_a_player_who_always_errs_plays_as_random_does(name):
    def mean_of_measures(seat):
        rows = rows_of(scenario_of(name, **GAMES[name].eventful | {"policy": [seat] * 3}), 2000, compiled=True)[5:]
        return rows.mean(axis=1), rows.std(axis=1) / 2000**0.5

    (random, error), (erring, _), (greedy, _) = map(
        mean_of_measures, [Seat("random"), Seat("greedy", 1), Seat("greedy")]
    )
    assert (abs(erring - random) <= 6 * error + 0.005).all()
    assert (abs(greedy - random) > 6 * error + 0.005).any()


@every_preset
def test_a_scenario_is_the_same_after_its_trip_to_a_worker(name, preset):
    scenario = mixed_table(name, preset)
    received = Scenario.from_payload(scenario.payload)
    assert received.key == scenario.key != replace(scenario, seed=2).key
    assert rows_of(received, 5, compiled=True).tolist() == rows_of(scenario, 5, compiled=True).tolist()
