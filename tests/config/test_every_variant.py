"""every_variant, and options that differ by the number of players."""

import hashlib
import json
import re

import jsonschema
import pytest
from ruamel.yaml import YAML

import balance
from balance.about.run import guesses
from balance.analysis.comparison import main_scenarios
from balance.errors import InputError
from balance.loading.registry import find_game
from balance.studies import config_schema, plan_studies
from tests.support import TOY, invoke, loaded, report_of, row, toy, written

SICK_PAY = {"sick pay": {"with": {"pay": 1}, "when": "turn_end", "if": "pay > 5", "do": {"play_again": True}}}
COINS = {3: [29, 30, 31], 4: [28, 29, 31, 32]}


def keys(config):
    return [scenario.key for scenario in main_scenarios(loaded(config))]


def test_a_variant_stands_over_every_variant_and_that_over_the_preset():
    shared = {"time_limit": 30, "pace": {"play": 20}}
    variants = {"a": "house", "b": "original_timed", "c": {"time_limit": 45}}
    experiment = loaded({"game": "china", "every_variant": shared, "variants": variants})
    found = [(each.options["time_limit"], each.options["pace.play"]) for each in experiment.variants.values()]
    assert found == [(30, 20), (30, 20), (45, 20)]
    assert [experiment.box[name] for name in ("time_limit", "pace.play", "dice_move")] == [30, 20, False]
    assert "pace.play" not in guesses(experiment, experiment.variants["a"])
    (warning,) = experiment.warnings
    assert "In “b”, every_variant replaces what the preset original_timed sets: time_limit: 60" in warning


def test_it_holds_under_the_default_variants_and_may_name_a_preset_a_house_rule_or_a_parameter():
    shared = {"sick pay": {"pay": 2}, "policy": {"mistake_rate": 0.1}}
    config = {"game": "marrakech", "house_rules": SICK_PAY}
    each = {name: {"preset": name, **shared} for name in find_game("marrakech").presets}
    assert keys(config | {"every_variant": shared}) == keys(config | {"variants": each})
    named = {"game": "china", "every_variant": {"preset": "house"}, "variants": {"a": {}, "original": None}}
    assert keys(named) == keys({"game": "china", "variants": {"house": None, "original": None}})


@pytest.mark.parametrize(
    ("shared", "variant", "warning"),
    [
        ({"hand_size": 5}, {"hand_size": 6}, "Every variant sets its own hand_size"),
        ({"preset": "house"}, "original", "Every variant sets its own preset"),
        ({"dice_sides": 8}, {}, "dice_sides in every_variant can have no effect"),
        ({"deck.plane": 9}, {"deck_file": "deck.csv"}, "with deck_file. To do without it there, add deck.plane: auto"),
        ({"deck.plane": 9}, {"deck.transport": 88}, "deck.plane from every_variant still applies"),
        ({"deck_file": "deck.csv"}, {"deck.plane": 9}, None),
        ({"deck.plane": 9}, {"deck.blocker": 9, "hand_size": 5}, None),
        ({}, {"hand_size": {3: 5, 4: 6}}, "hand_size has a value for tables of 3, which are not among"),
    ],
)
def test_what_is_given_and_not_had_is_named(tmp_path, monkeypatch, shared, variant, warning):
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "deck.csv", "kind,province,count\nplace,hunan,80\nplane,,20\n")
    found = loaded({"game": "china", "every_variant": shared, "variants": {"a": variant}}).warnings
    assert [warning in each for each in found] == ([True] if warning else [])


def test_init_puts_the_tables_under_every_variant(tmp_path):
    invoke("init", "china", tmp_path)
    deck = written(tmp_path / "deck.csv", "kind,province,count\nplace,hunan,80\n")
    experiment = loaded(tmp_path / "config.yaml")
    decks = [experiment.game.about.components(each.settings) for each in main_scenarios(experiment)]
    assert [sum(card.copies for card in each) for each in decks] == [80] * 3
    assert experiment.files.digests["deck.csv"] == hashlib.sha256(deck.read_bytes()).hexdigest()


@pytest.mark.parametrize(
    "options",
    [
        {"coins": COINS},
        {"pace": {"turn": {3: 20, 4: 30}}},
        {"teams": {3: "none", 4: [[1, 3], [2, 4]]}},
        {"sick pay": {3: True, 4: False}},
        {"sick pay": {"pay": {3: 6, 4: 2}}},
        {"seat_1.mistake_rate": {3: 0.1, 4: 0.2}},
        {"movement": "grey", "cards_file": {3: "few.csv", 4: "more.csv"}},
    ],
)
def test_a_value_for_a_size_plays_as_that_value_alone(options, tmp_path, monkeypatch):
    def at(value, size):
        if not isinstance(value, dict):
            return value
        return value[size] if size in value else {name: at(each, size) for name, each in value.items()}

    monkeypatch.chdir(tmp_path)
    written(tmp_path / "few.csv", "grey,yellow,blue_dot,count\n1,any,no,15\n")
    written(tmp_path / "more.csv", "grey,yellow,blue_dot,count\n2,any,no,15\n")
    game = {"game": "marrakech", "house_rules": SICK_PAY}
    alone = [keys(game | {"players": size, "variants": {"a": at(options, size)}})[0] for size in (3, 4)]
    game |= {"players": [3, 4]}
    assert keys(game | {"variants": {"a": options}}) == alone
    assert keys(game | {"every_variant": options, "variants": {"a": {}}}) == alone


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("variants: {a: {coins: {3: 20}}}", "variants.a.coins: A table of 4 is played, but coins has a value only"),
        ("tune: {maximise: seat_gap, vary: {coins: [{3: 20}]}}", "tune.vary.coins[1]: A table of 4 is played"),
        ("every_variant: {coins: {4: 20, 5: 20}}", "every_variant.coins.5: Here belongs a number of players, from 2"),
        ("variants: {a: {coins: {4: [1, 2, 3]}}}", "variants.a.coins.4: The list has 3 numbers"),
        ("variants: {a: {coins: {4: 20, 3: [1, 2]}}}", "variants.a.coins.3: The list has 2 numbers"),
        ("variants: {a: {coins: {4: 20, 04: 21}}}", "listed twice"),
        ("variants: {a: {pace: {4: {turn: 9}}}}", "as in pace.turn: {3: …, 4: …}"),
        ("variants: {a: {sick pay: {4: true, pay: 2}}}", "as in sick pay.pay: {3: …, 4: …}"),
        ("sweeps: [{vary: {coins: {4: [1, 2]}}}]", "List the values to try"),
        ("sweeps: [{vary: {pay: [1, 2]}}]", 'Did you mean "sick pay.pay"?'),
        ("variants: {a: {turn: 9}}", 'Did you mean "pace.turn"?'),
        ("every_variant: {rotate: after}", "every_variant.rotate: “grey”: rotate: after conflicts"),
        ("variants: {every_variant: {coins: 9}}", "every_variant is not a variant"),
    ],
)
def test_a_mistake_is_placed_and_explained(tmp_path, text, message):
    config = written(tmp_path / "c.yaml", f"game: marrakech\nhouse_rules: {json.dumps(SICK_PAY)}\n{text}")
    with pytest.raises(InputError) as error:
        plan_studies(loaded(config))
    assert (error.value.line, message in str(error.value)) == (3, True), error.value


def test_the_schema_knows_both():
    schema, coins = config_schema([find_game("marrakech")]), json.loads(json.dumps(COINS))
    good = {"every_variant": {"coins": coins}, "tune": {"vary": {"coins": [30, coins]}, "minimize": "seat_gap"}}
    validator = jsonschema.Draft202012Validator(schema)
    validator.validate({"game": "marrakech"} | good)
    for bad in ({"coins": {"5": 30}}, {"coins": {"3": "many"}}, {"coin": 30}):
        assert not validator.is_valid({"game": "marrakech", "every_variant": bad})


@pytest.mark.slow
def test_a_whole_run_uses_both_in_every_study(tmp_path, undrawn):
    by_table = {"cut": {2: 2, 3: 4}, "teams": {2: "none", 3: [[1, 3], [2]]}}
    config = {
        "players": [2, 3],
        "every_variant": {"pace_scale": 2, "additive": True},
        "variants": {"a": {}, "b": by_table},
        "goals": {"minutes_median": {"max": 57}, "class_finishes": {"min": 0.5}},
        "sweeps": [{"vary": {"cut": [1, {2: 3, 3: 5}]}}],
        "tune": {"vary": {"cut": [{2: 6, 3: 7}, {2: 6, 3: 2}]}},
        "attribution": {"from": "a", "to": "b"},
        "sensitivity": {"worlds": 2},
        "classroom": {"tables": 2, "minutes": 70},
    }
    results = toy(tmp_path, **config)
    assert list(results.summary.query("metric == 'minutes_median'").value) == [68, 68, 64, 60]
    assert list(results.sweeps.query("metric == 'minutes_median'").value) == [66, 62, 66, 58]
    assert set(results.attribution.option) >= {"cut"} and "additive" not in set(results.attribution.option)
    assert set(results.tornado.assumption) == {"delay"}  # the pace was stated
    assert "With 2 playing: cut Here it is 2. With 3 playing: cut Here it is 4." in (report := report_of(results))
    assert re.search("does not set its own: [^\n]*additive", report)
    pasted = YAML(typ="safe").load(tmp_path / "tuned.yaml")
    assert pasted["variants"]["smallest fix"] == {"preset": "standard", "cut": {2: 6, 3: 7}}
    assert row(toy(players=3, **pasted), "minutes_median").value == 54
    assert json.loads((tmp_path / "manifest.json").read_bytes())["config"]["variants"]["b"]["cut"] == {"2": 2, "3": 4}


@pytest.mark.slow
def test_a_pace_by_table_is_multiplied_in_other_worlds():
    config = {"players": [2, 3], "variants": {"a": {"pace_scale": {2: 1, 3: 2}}}}
    tornado = toy(**config, sensitivity={"worlds": 1, "metric": "minutes_median"}).tornado
    assert list(tornado.query("assumption == 'pace_scale' and metric == 'minutes_median'").value) == [30, 60, 80, 160]


def test_playtests_are_judged_at_the_stated_pace_of_their_table(tmp_path):
    log = written(tmp_path / "log.csv", "players,minutes\n2,40\n3,80\n")
    config = {"game": TOY, "games": 60, "players": [2, 3], "every_variant": {"pace_scale": {2: 1, 3: 2}}}
    config |= {"variants": {"a": {"noise": 2, "cut": 1}}, "playtests": str(log)}
    assert list(balance.run(config, write=False, jobs=1).pace_fit.agrees) == [True]
