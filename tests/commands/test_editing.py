"""An edit changes what it names, and leaves the rest of her text alone."""

import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balance.commands.editing import edited
from balance.config.document import parse
from balance.config.games import built_in_game
from balance.errors import InputError
from balance.tables.text import decode, encode_like

MESSY = """\
# top
title: "A: b"   # why
game: china
players: [3,   4]
empty:   # nothing yet
mine:
    one: {a: 1, b: , c, d: [x, {y: 2}], }  # flow
    # between
    two:
      - a: 1
        b: 2
      - plain
      - - 1
        - 2
    three: |
      long
      words

    four: {
      a: 1,
      b: 'q'
    }
list:
- 1
- {}
last: [] # end"""


def put(*keys, value):
    return {"keys": keys, "value": value}


def drop(*keys):
    return {"keys": keys, "remove": True}


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ('title: "a"   # why\n', put("title", value="b"), 'title: "b"   # why\n'),
        ("a:   # why\nb: 1\n", put("a", "x", value=1), "a: {x: 1}   # why\nb: 1\n"),
        ("a:\n    x: 1  # why\n\n# b\n", put("a", "y", value="p, q"), "a:\n    x: 1  # why\n    y: 'p, q'\n\n# b\n"),
        ("a: {x: 1,  y: 2}", put("a", "z", value="true"), "a: {x: 1,  y: 2, z: 'true'}"),
        ("a:\n  # x: 1\n# c: 3\n", put("b", value=2), "a:\n  # x: 1\nb: 2\n# c: 3\n"),
        ("a: {x: 1, y: 2}", drop("a", "x"), "a: {y: 2}"),
        ("a:  # why\n  x: 1\nb: 2\n", drop("a", "x"), "a: {}  # why\nb: 2\n"),
        ("a: 1\n", drop("b", "c"), "a: 1\n"),
        ("a: 1\n", put("b", "c", "d", value="min(a, 2)"), "a: 1\nb:\n  c: {d: 'min(a, 2)'}\n"),
        ("a:\n  x: 1 # x\n  y: 2\n", put("a", value={"x": 3, "z": 4}), "a:\n  x: 3 # x\n  z: 4\n"),
        (
            "variants:\n  house:\n",
            put("variants", "house", "x", value=1),
            "variants:\n  house: {preset: house, x: 1}\n",
        ),
        ("variants: {b: house}", put("variants", "b", "x", value=1), "variants: {b: {preset: house, x: 1}}"),
        ("variants:\n  house:\n", {"keys": ["variants", "house"], "rename": "#1"}, "variants:\n  '#1': house\n"),
        ("遊戲: china\n課堂: {人數: 3}", put("classroom", "pupils", value=4), "遊戲: china\n課堂: {人數: 4}"),
        ("遊戲: china\n", put("classroom", "sets", value=4), "遊戲: china\n課堂: {遊戲套數: 4}\n"),
        ("遊戲: x\n", put("variants", "seed", "teams", value=4), "遊戲: x\n版本:\n  seed: {分隊: 4}\n"),
    ],
)
def test_only_what_is_named_changes(before, change, after):
    assert edited(before, [change]) == after


def test_a_games_own_chinese_names_are_found():
    game = built_in_game("china")
    deck, transport = (game.chinese[name].split()[0] for name in ("deck", "deck.transport"))
    for written, keys in (
        (f"{deck}.{transport}: 60", ["deck.transport"]),
        (f"{deck}: {{{transport}: 60}}", ["deck", "transport"]),
    ):
        text = f"遊戲: china\n所有版本:\n  {written}\n"
        assert edited(text, [put("every_variant", *keys, value=70)], game) == text.replace("60", "70")


def test_the_presets_stay_when_the_first_variant_is_added():
    game = built_in_game("china")
    text = edited("game: china\n", [put("variants", "mine", value={})], game)
    assert list(parse(text).data["variants"]) == [*game.presets, "mine"]


@pytest.mark.parametrize("keys", [("a", "x"), ("b", "x"), ("c", "x"), ("a",)])
def test_what_is_shared_is_refused(keys):
    with pytest.raises(InputError, match="shared with another place"):
        edited("a: &A {x: 1}\nb: *A\nc: {<<: *A}\n", [put(*keys, value=2)])


@pytest.mark.parametrize("changes", [None, [1], [{"keys": []}], [put("a", "b", value=1)], [put("l", 5, value=1)]])
def test_what_makes_no_sense_is_refused(changes):
    with pytest.raises(InputError, match="nothing was changed"):
        edited("a: 3\nl: [1]", changes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_encoding_and_the_line_ends_stay(encoding):
    before = "遊戲: china\r\n".encode(encoding)
    text = edited(decode(before, ""), [put("seed", value=2)])
    assert encode_like(before, text) == "遊戲: china\r\n種子: 2\r\n".encode(encoding)


def places(data, keys=()):
    for key, each in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*keys, key), data
        yield from places(each, (*keys, key))


WORDS = st.text("ab 1:#,'\"{}[]-&*!|>%@\\\n\t地，：\u3000\u2028\x85().", max_size=8) | st.sampled_from(
    ["null", "1.10", "7"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 999) | st.just(0.25) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(st.data())
def test_any_edits_give_the_data_that_is_meant(data):
    text, expected = MESSY, parse(MESSY).data
    for _step in range(3):
        keys, parent = data.draw(st.sampled_from(list(places(expected))))
        if (how := data.draw(st.sampled_from(["set", "add", "remove"]))) == "remove":
            del parent[keys[-1]]
            text = edited(text, [drop(*keys)])
        else:
            if how == "add" and isinstance(parent, list):
                keys = (*keys[:-1], len(parent))
                parent.append(None)
            elif how == "add":
                keys = (*keys[:-1], data.draw(WORDS))
            parent[keys[-1]] = deepcopy(value := data.draw(VALUES))
            text = edited(text, [put(*keys, value=value)])
        assert json.dumps(parse(text).data) == json.dumps(expected)
        assert text.startswith("# top\n")


@pytest.mark.parametrize("end", ["}", ", }"])
def test_an_entry_after_an_empty_one_is_removed(end):
    assert parse(edited("mine: {a: 1, b: , d: 2" + end + "\n", [drop("mine", "d")])).data == {
        "mine": {"a": 1, "b": None}
    }
