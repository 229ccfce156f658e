"""Work that is skipped for speed changes no game."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from balance.analysis import sampler
from balance.engine.cache import TallyCache
from balance.engine.runner import Runner
from balance.engine.workers import Workers
from balance.games.marrakech.points import TOLL
from balance.house_rules.running.instructions import NO_RULES
from balance.house_rules.running.layout import MOST_RULES
from balance.kit.records import blank
from balance.kit.state import NOBODY, State, turns
from balance.play.batches import play_batch
from balance.play.scenario import LEND, PLAY, REMATCH, REMATCH_BY_SOURCE, STANDINGS, TRACE
from balance.progress import Listener
from tests.games.table import contents, rows_of, scenario_of
from tests.house_rules.support import named
from tests.house_rules.test_cookbook import RECIPES
from tests.support import loaded

PRESETS = {"china": "house", "marrakech": "dice"}
NEEDS_A_MAP = ("airports", "grand tour")


@pytest.mark.parametrize("players", [1, 2, 5, 12])
def test_the_usual_order_is_passed_as_the_general_way_would(players, monkeypatch):
    def passed():
        state, lot, seen = blank(State), np.random.default_rng(1), []
        state.players, state.stop_clock = players, 1
        for _ in range(2000):
            chosen = int(lot.integers(players)) if lot.random() < 0.1 else NOBODY
            state.kit_order.ends_round = chosen != NOBODY and lot.random() < 0.3
            state.kit_order.is_reversed = lot.random() < 0.1
            state.kit_order.again |= (lot.random() < 0.05) << int(lot.integers(players))
            turns.skip_turns(state, int(lot.integers(players)), int(lot.random() < 0.05))
            turns.pass_turn(state, chosen, int(lot.integers(1 << players)) & int(lot.integers(1 << players)))
            seen.append((state.seat, state.turns, contents(state.kit_order)))
        return seen

    quickly = passed()
    monkeypatch.setattr(turns, "pass_in_usual_order", lambda *given: False)
    assert passed() == quickly


@pytest.mark.parametrize("name", [name for name in RECIPES if name not in NEEDS_A_MAP])
def test_going_straight_on_gives_the_games_of_the_general_way(name, monkeypatch):
    game, rule = RECIPES[name]
    scenario = scenario_of(game, PRESETS[game], policy="greedy", house_rules={name: rule})
    quickly = rows_of(scenario, 3)
    monkeypatch.setattr("balance.house_rules.running.turns._is_in_turn", lambda state: False)
    assert np.array_equal(rows_of(scenario, 3), quickly)


@pytest.mark.parametrize(
    "rules",
    [
        ["if: coins <= MIN(rivals.coins), set: {toll: 0}"],
        ["if: round <= 3, set: {toll: 0}", "if: seat = 2, set: {toll: 9 - toll}"],
        ["if: toll > 2, set: {toll: 0}"],
        ["if: rival.coins > 30, set: {toll: 0}"],
        ["if: seat = 1, set: {toll: toll + 2}", "if: toll = 3, set: {toll: 0}"],
        ["limit: 2, set: {toll: 0}"],
        ["if: DIE(2) = 1, set: {toll: 0}", "if: seat = 3, set: {toll: 1}"],
    ],
)
def test_a_script_skips_only_tolls_that_no_rule_would_change(rules, monkeypatch):
    scenario = scenario_of("marrakech", "dice", policy="greedy", house_rules=named(rules))
    quickly, mark = rows_of(scenario, 6), scenario.played.state.__mark__
    monkeypatch.setitem(vars(TOLL.in_force)["overrides"], mark, lambda state, seat: 1 << MOST_RULES)
    assert np.array_equal(rows_of(scenario, 6), quickly)


@pytest.mark.parametrize(
    "rule",
    [
        *(f"when: {moment}, do: {{lay: DIE(3) - 1}}" for moment in ("turn_start", "charged", "paid", "landed", "laid")),
        "when: turn_end, do: {lay: 2, who: next}",
        "set: {rugs_laid: DIE(3) - 1}",
        "set: {toll: 1}",
    ],
)
def test_marrakech_waits_for_every_rule_that_can_change_the_rugs_laid(rule, monkeypatch):
    scenario = scenario_of("marrakech", "dice", house_rules=named([rule]))
    quickly = rows_of(scenario, 4)
    monkeypatch.setattr("balance.games.marrakech.rules.may_lay_otherwise", lambda game, seat: True)
    assert np.array_equal(rows_of(scenario, 4), quickly)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "preset", "options"),
    [
        ("china", "original", {}),
        ("china", "house", {"play_after_roll": True, "hand_limit": 8, "teams": [[1, 3], [2, 4]]}),
        ("marrakech", "grey", {}),
        ("marrakech", "dice", {"players": 2, "rotate": "after"}),
    ],
)
def test_the_build_for_rules_tallies_a_plain_scenario_as_its_own_does(game, preset, options):
    for policy, mode in product(("random", "greedy"), (PLAY, TRACE, STANDINGS, REMATCH, REMATCH_BY_SOURCE, LEND)):
        plain = replace(scenario_of(game, preset, policy=policy, **options), mode=mode)
        own, shared = (play_batch(each.payload, 0, 100) for each in (plain, replace(plain, program=NO_RULES)))
        assert set(own) == set(shared) and all(np.array_equal(own[name], shared[name]) for name in own)


@pytest.mark.parametrize(
    ("is_on", "policy", "games", "is_compiled", "shares"),
    [
        (True, "greedy", 20_000, False, True),
        (True, "greedy", 20_000, True, False),
        (True, "greedy", 1_000_000, False, False),
        (True, "search", 20_000, False, False),
        (False, "greedy", 20_000, False, False),
    ],
)
def test_only_a_small_run_with_a_rule_shares_the_build(is_on, policy, games, is_compiled, shares, monkeypatch):
    monkeypatch.setattr(sampler, "needs_compiling", lambda scenario: not is_compiled)
    config = {"game": "marrakech", "policy": policy, "house_rules": named(["set: {toll: 0}"])}
    experiment = loaded(config | {"variants": {"plain": {}, "other": {"r0": is_on, "rugs": 9}}})
    plain = experiment.scenario(experiment.variants["plain"].options, experiment.tables[0])
    runner = Runner(play_batch, Workers(1), TallyCache(), Listener())
    (played,), (request,) = sampler.Sampler(experiment, runner).requests([plain], games)
    assert (played.played is not plain.played) == shares
    assert (request.key, request.payload) == (plain.key, played.payload)
