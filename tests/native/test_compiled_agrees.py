"""Compiled code gives what plain Python gives, or is not used."""

from dataclasses import replace

import numba
import pytest

from balance.commands import checking
from balance.errors import BeyondCompiled, GameError
from balance.kit.jit import checked
from balance.loading.game_file import GameFile
from balance.loading.registry import is_compiled, source_of
from balance.native import compiler as native
from balance.play.batches import play_batch
from balance.play.scenario import ROWS
from balance.progress import Listener
from balance.replays.story import Replay
from balance.trial import check_own_game
from tests.kit.tabletop.support import rows, scenario, small
from tests.support import invoke, loaded, written

SUMS = {  # each with numbers that fit, and numbers that do not
    "a + b": [(2**62, 2**62 - 1), (2**62, 2**62)],
    "a - b": [(-(2**62), 2**62), (-(2**62), 2**62 + 1)],
    "a * b": [(-(2**31), 2**31), (2**32, 2**31)],
    "a ** b": [(-3, 39), (2, -1)],
    "pow(a, b)": [(2, 62), (2, 63)],
    "a << b": [(-1, 63), (1, 63)],
    "a >> b": [(-9, 63), (9, 64)],
    "sum([a, b])": [(1, 2), (2**62, 2**62)],
    "int(a * 1e18)": [(9, 0), (10, 0)],
    "int(1e15 * 1.1 ** a) // b": [(29, 1), (99, 1)],
    "sorted([1, 2], key=lambda n: 2 ** (n - 1))[0] + sorted([a], key=lambda n: 2 ** n)[0]": [(3, 0), (-3, 0)],
}


def compiled(function, cache=None):
    return native.entry_point(checked(function), "probe", cache)


@pytest.mark.slow
def test_arithmetic_is_pythons_or_raises_with_its_line():
    cases = "".join(f"    if which == {at}: return {text}\n" for at, text in enumerate(SUMS))
    exec(f"def work(which, a, b, _first, _rows):\n{cases}    return 0", names := {"__name__": "mine"})
    plain, fast = names["work"], compiled(names["work"])
    for at, (text, (fitting, beyond)) in enumerate(SUMS.items()):
        assert fast(at, *fitting, 0, 0) == plain(at, *fitting, 0, 0), text
        with pytest.raises(BeyondCompiled) as caught:
            fast(at, *beyond, 0, 0)
        assert caught.value.line == at + 2 or text.startswith(("pow", "sum"))


@pytest.mark.parametrize("walk", ["[each for each in {a, b}][0]", "{a, b}.pop()"])
def test_a_set_in_the_compilers_own_order_does_not_compile(walk):
    function = eval(f"lambda a, b, c, d, e: {walk}", {"__name__": "mine"})
    with pytest.raises(numba.core.errors.NumbaError, match="another order"):
        compiled(function)(8, 1, 0, 0, 0)


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_damaged_cache_is_compiled_again(tmp_path, ending):
    def loop(a, b, c, d, e):
        return a + 1

    assert compiled(loop, tmp_path)(1, 0, 0, 0, 0) == 2
    (file,) = tmp_path.rglob(f"*.{ending}")
    for damaged in (lambda whole: b"", lambda whole: whole[:-99] + bytes(40) + whole[-59:]):
        assert native.is_ready(compiled(loop, tmp_path))
        file.write_bytes(damaged(file.read_bytes()))
        assert not native.is_ready(again := compiled(loop, tmp_path))
        assert again(1, 0, 0, 0, 0) == 2
    assert (loaded_ := compiled(loop, tmp_path))(1, 0, 0, 0, 0) == 2 and loaded_.stats.cache_hits


# The field `whole` drops its fraction when compiled, which only a comparison can find.
PARTING = """
from balance.kit import *

class Table(State):
    halve: bool
    third: bool
    late: bool
    score: int
    whole: int

def apply(t, move):
    t.score = int(64 * 2 ** -roll_die(t, 6)) if t.halve else 64
    if t.third:
        t.whole = t.score / 3
        t.score = round(3 * t.whole)
    if t.late and t.number == 150:
        t.score = (t.score << 60) // 2**60 + 1
    pass_time(t, 10)
    end_turn(t, game_over=True)

GAME = Game(name="parting", players=range(1, 2), state=Table, moves=lambda t: [0], apply=apply, compiled=True,
    standing=lambda t, seat: 0, measures=["score"], measure=lambda t: (t.score,),
    options=[Option(name, Switch(), False, "A rule.") for name in ("halve", "third", "late")])
"""


@pytest.fixture(scope="module")
def parting(tmp_path_factory):
    return str(written(tmp_path_factory.mktemp("parting") / "parting.py", PARTING))


@pytest.mark.parametrize(("option", "said"), [("halve", "line 12: .*negative power"), ("third", "goes differently")])
@pytest.mark.slow
def test_every_variant_is_compared_before_play(parting, option, said):
    with pytest.raises(GameError, match=said):
        check_own_game(loaded({"game": parting, "variants": {"a": {}, "b": {option: True}}}), [])


def test_a_game_that_need_not_compile_is_then_played_in_plain_python(parting, monkeypatch):
    experiment = loaded({"game": parting, "variants": {"a": {}, "b": {"halve": True}}})
    monkeypatch.setitem(vars(experiment.game), "declared", replace(experiment.game, compiled=None))
    monkeypatch.setattr(source_of(experiment.game), "stays_plain", False)
    check_own_game(experiment, [], Listener())
    assert not is_compiled(experiment.game)


@pytest.mark.parametrize(("option", "scores"), [("halve", {1, 2, 4, 8, 16, 32}), ("third", {64}), ("late", {64, 65})])
def test_rules_and_games_that_were_never_tried_give_pythons_answer(parting, option, scores):
    played = scenario(parting, players=1, variants={"a": {option: True}})
    assert set(play_batch(replace(played, mode=ROWS).payload, 0, 200)["score"]) == scores
    assert list(Replay(played, 150, "a", is_warm=True).lines())


@pytest.mark.parametrize(
    "made",
    [
        "{16, 8, 1}",
        "{n for n in (16, 8, 1)}",
        "frozenset([16, 8, 1])",
        "set([16]) | set([8, 1])",
        "{16, 8}.union([1]).copy()",
        "{16: 0, 8: 0, 1: 0, 2: 0}.keys() - [2]",
        "[{16, 8, 1}.pop(), 8, 16]",
    ],
)
def test_plain_python_goes_through_any_set_from_the_least_up(tmp_path, made):
    more = f'measures=["a", "b", "c"], measure=lambda t: tuple({made})'
    found = rows(small(tmp_path, more=more), 1)
    assert [found[name][0] for name in "abc"] == [1, 8, 16]


def test_words_and_pairs_in_a_set_have_one_order_in_every_process(tmp_path):
    rule = 'assert isinstance({1}, set) and [*{"mud", "road", "river", "hill"}, *{(2, "a"), (1, "b")}] == ORDER'
    assert rows(small(tmp_path, top='ORDER = ["hill", "road", "mud", "river", (1, "b"), (2, "a")]', rule=rule), 1)


def test_a_long_tuple_with_a_branch_in_it_compiles(tmp_path):
    items = ", ".join(f"a + {at}" for at in range(33))
    source = f"def features(a, b, c, d, e):\n    return (a if b else -a, {items}, int(0 < a < 5), a or b)"
    (file := GameFile("long.py", source, tmp_path)).run()
    expected = (-3, *range(3, 36), 1, 3)
    assert file.module.features(3, 0, 0, 0, 0) == compiled(file.module.features)(3, 0, 0, 0, 0) == expected


def test_with_numba_turned_off_a_game_is_played_as_plain_python(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.setattr(native, "entry_point", lambda *given: pytest.fail("it was compiled"))
    monkeypatch.setattr(checking, "TIMING_SECONDS", 0.1)
    assert "The config is valid" in invoke("check", written(tmp_path / "c.yaml", "game: marrakech")).stdout
