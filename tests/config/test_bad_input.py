"""Bad input exits with 2, before any game is played, and says where and why."""

import pytest

import balance
from tests.support import ROOT, invoke, loaded, written

CHINA = "game: china\nvariants:\n  mine:\n"
MARRAKECH = "game: marrakech\nvariants:\n  mine:\n"

BAD = [
    ("game: china\ngmes: 5", "line 2", "gmes", 'Did you mean "games"?'),
    ("gam: china", "line 1", 'Did you mean "game"?'),
    ("games: 5", "game", "required"),
    ("game: chna", "line 1", 'Did you mean "china"?', "marrakech"),
    ("game: china\ngames: 5\ngames: 6", "line 3", "already on line 2"),
    ("game: china\ngames: true", "line 2", "games", "a whole number from 1"),
    ("game: china\ngames: 2.5", "a whole number"),
    ("game: china\nhorizon: .nan", "horizon", "a number from 1 to 1,440"),
    ("game: china\nseed:", "seed", "missing"),
    ("game: china\nplayers: [3, 13]", "line 2", "players[2]"),
    ("game: marrakech\nplayers: 5", "players", "from 2 to 4"),
    ("game: china\nplayers: [4, 4]", "twice"),
    ("game: china\nplayers: []", "empty"),
    ("game: china\npolicy: gredy", "line 2", 'Did you mean "greedy"?'),
    ("game: china\nplayers: 2\nseats: [greedy, random]", "line 3", "seats", "in place of"),
    ("game: china\nseats: [greedy]", "2 to 12 players"),
    ("game: china\nbaseline: hose", "baseline", 'Did you mean "house"?'),
    ("game: china\nvariants: [house]", "line 2", "name: value"),
    ("- game: china", "keys with their values"),
    ("", "keys with their values"),
    ("game: china\nplayers: [3, 4\nseed: 1", "line 2", "not valid YAML"),
    (CHINA + "    preset: huose", "line 4", "variants.mine.preset", 'Did you mean "house"?'),
    (CHINA + "    dice_mov: true", "line 4", 'Did you mean "dice_move"?'),
    (CHINA + "    dice_move: 1", "true or false"),
    (CHINA + "    pace: 3", "pace", "play, extra_card"),
    (CHINA + "    pace: {draw: 0}", "variants.mine.pace.draw", "from 1 to 600"),
    (CHINA + "    deck:\n      transprt: 3", "line 5", 'Did you mean "transport"?'),
    (CHINA + "    deck: {plane: 3}\n    deck.plane: 4", "line 5", "set twice"),
    (CHINA + "    deck: {place: 0, scenery: 0}\n    hand_size: 40", "line 4", "too few to deal"),
    (CHINA + "    deck: {place: 2500}", "the limit is 2500"),
    (CHINA + "    start: hongkog", "line 4", 'Did you mean "hong_kong"?'),
    (CHINA + "    deck_file: none.csv", "line 4", "deck_file", "no such file"),
    (MARRAKECH + "    preset: grey\n    rotate: after", "line 5", "conflicts with movement: grey"),
    (MARRAKECH + "    coins: [30, 30, 30]", "line 4", "3 numbers", "4 players"),
    (MARRAKECH + "    die: [0, 1]", "from 1 to 12"),
]


@pytest.mark.parametrize("case", BAD, ids=lambda case: case[-1])
def test_bad_config(tmp_path, case):
    text, *expected = case
    result = invoke("run", written(tmp_path / "bad.yaml", text), "--out", tmp_path / "out")
    assert result.exit_code == 2
    for words in ["bad.yaml", *expected]:
        assert words in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_missing_config_names_the_nearest(tmp_path):
    written(tmp_path / "china.yaml", "game: china")
    result = invoke("run", tmp_path / "china.yml")
    assert (result.exit_code, 'Did you mean "china.yaml"?' in result.stderr) == (2, True)


@pytest.mark.parametrize("flag", ["--games", "--jobs", "--seed"])
def test_bad_flag(flag):
    result = invoke("run", ROOT / "configs" / "china.yaml", flag, "-1")
    assert (result.exit_code, f"{flag}: It must be a whole number" in result.stderr) == (2, True)


def test_a_broken_map_is_reported_at_its_own_line(tmp_path):
    lines = (ROOT / "balance/games/china/data/china-map.csv").read_text("utf-8").replace("hebei tianjin,", "hebei,")
    written(tmp_path / "map.csv", lines)
    result = invoke("run", written(tmp_path / "c.yaml", CHINA + "    map_file: map.csv"))
    assert result.exit_code == 2
    assert "map.csv, line 3: land_neighbours: tianjin lists beijing, but beijing does not" in result.stderr


def test_a_dict_gets_the_same_checks():
    with pytest.raises(balance.InputError, match=r"variants\.a\.hand_size: It must be a whole number"):
        balance.run({"game": "china", "variants": {"a": {"hand_size": True}}})


def test_a_mapping_is_merged_with_its_defaults():
    options = loaded({"game": "china", "variants": {"a": {"pace": {"play": 20}}}}).variants["a"].options
    assert (options["pace.play"], options["pace.draw"]) == (20, 8)


def test_an_option_with_no_effect_gets_a_warning():
    variants = {"die": {"hand": 3}, "cards": {"preset": "grey", "hand": 3}}
    (warning,) = loaded({"game": "marrakech", "variants": variants}).warnings
    assert "“die”, hand can have no effect" in warning


@pytest.mark.parametrize("path", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda path: path.name)
def test_shipped_configs_are_valid_and_give_no_warning(path):
    assert loaded(path).warnings == []
