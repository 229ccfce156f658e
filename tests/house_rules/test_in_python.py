"""Rules files, and users' own games under house rules."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from balance.errors import InputError
from balance.replays.story import Replay
from tests.games import china_table, marrakech_table
from tests.games.table import A, AnyTable, B, C, rows_of
from tests.games.test_properties import next_move
from tests.house_rules.support import loaded, scenario_in, times
from tests.support import PLAIN_PIG

CONFIGS = Path(__file__).parents[2] / "configs"


def with_file(tmp_path, source, text):
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    return scenario_in(text, path=tmp_path / "mine.yaml")


def with_shipped(tmp_path, game, name):
    text = f"game: {game}\nrules_file: mine.py\nvariants: {{ours: {{{name}: true}}}}"
    return with_file(tmp_path, (CONFIGS / f"{name}.py").read_text(encoding="utf-8"), text)


def test_the_market_keeps_three_cards_face_up_and_loses_none(tmp_path):
    table, random = china_table.Dealt(with_shipped(tmp_path, "china", "market")), Random(1)
    state = table.state
    while table.playing and state.turns < 60:
        table.apply(next_move(table, random))
        held = [card for seat in table.seats for card in table.held(seat)]
        lying = state.pile[: state.pile_size] + state.discards[: state.discard_size] + state.market
        assert Counter(held + lying) == Counter(dict(table.settings["deck"]))
    assert times(table)[0] > 0


def test_the_highest_bidder_pays_and_plays_last(tmp_path):
    table = marrakech_table.Dealt(with_shipped(tmp_path, "marrakech", "bidding"))
    for seat, (bids, choice) in enumerate([(7, 1), (6, 2), (4, 0), (4, 0)]):
        moves = table.game.moves(table.state)
        assert (table.to_move, len(moves)) == (seat, bids)
        table.apply(moves[choice])
    assert (table.coins, table.to_move, table.state.turns) == ([30, 27, 30, 30], C, 0)
    table.play_on()
    assert table.winners and table.rugs_left[min(table.still_in)] == 0


RULES_FILE = """
from balance.games.marrakech.extending import MarrakechState, gain
from balance.kit.extension import Extension

class Counting(MarrakechState):
    laid: int

def reward(game, seat, rival):
    game.laid += 1
    gain(game, seat, game.laid)

def doubled(game, seat, usual):
    return 2 * usual + seat

RULES = [
    Extension("rich", "Twice the coins.", set={"coins": doubled}),
    Extension("rising", "Each rug pays more.", state=Counting, when="laid", do=reward),
]
"""
WITH_RULES_FILE = """
game: marrakech
rules_file: mine.py
house_rules: {tip: {set: {coins: coins + 100}}}
variants: {plain: dice, ours: {rich: true, rising: true, tip: true, die: [4]}}
"""


def test_a_rules_file_sets_values_and_acts_at_moments_before_the_formulas(tmp_path):
    table = marrakech_table.Dealt(with_file(tmp_path, RULES_FILE, WITH_RULES_FILE))
    assert table.play("roll forward", "rug", "roll forward", "rug").coins == [161, 163, 162, 163]
    assert (
        scenario_in(WITH_RULES_FILE, "plain", tmp_path / "mine.yaml").key == scenario_in("game: marrakech", "dice").key
    )


DECLARING = (
    PLAIN_PIG.replace(
        "\nROLL, BANK =",
        """from balance.kit.house import Detail, Effect, Fact, Hooks, Moment, Value

POINTS = Value("points", "What he banks")
BUST = Moment("bust", "After he rolls a 1", knows=[Detail("lost", "What he had not banked")])

def score_of(table, seat):
    return table.score[seat]

def add(table, seat, rival, amount):
    table.score[seat] += amount

HOOKS = Hooks(
    values=[POINTS],
    moments=[BUST],
    facts=[Fact("score", "His points", score_of)],
    effects=[Effect("add", "He gains so many points.", add)],
)
ROLL, BANK =""",
    )
    .replace("moves again\n", "moves again\n        BUST.happens(table, seat, -1, table.unbanked)\n")
    .replace("+= table.unbanked", "+= POINTS.of(table, seat, table.unbanked)")
    .replace("    compiled=False", "    hooks=HOOKS,\n    compiled=False")
)
WITH_DECLARED = """
game: mine.py
house_rules:
  bonus: {set: {points: points + score + 1}}
  pity: {when: bust, if: MAX(rivals.score) < 50, do: {add: lost / 2, who: next}}
variants: {ours: {bonus: true, pity: true}}
"""


def test_a_users_game_declares_values_moments_facts_and_effects(tmp_path):
    table = AnyTable(with_file(tmp_path, DECLARING, WITH_DECLARED))
    table.state.score[A], table.state.unbanked = 10, 5
    table.apply(1)
    assert (table.state.score[A], table.to_move) == (26, B)
    while table.to_move == B:
        table.state.unbanked = 9
        table.apply(0)
    assert (table.state.score[C], times(table)) == (4, [1, 1])
    assert rows_of(table.scenario, 3)[4].all()


WITH_COMMON = """
game: mine.py
house_rules:
  back: {when: turn_end, if: seat = 3, limit: 1, do: [{reverse: true}, {skip: 1, who: next}]}
  bell: {when: turn_start, if: round = 3, do: {win: true, who: leader}}
variants: {ours: {back: true, bell: true}}
"""


def test_a_game_that_declares_nothing_has_what_every_game_has(tmp_path):
    records = list(Replay(with_file(tmp_path, PLAIN_PIG, WITH_COMMON), 1, "ours").records())
    rolled = [each["seat"] for each in records if each["event"] == "rolled"]
    assert [seat for at, seat in enumerate(rolled) if rolled[at - 1 : at] != [seat]] == [1, 2, 3, 1, 4, 3, 2]
    assert (records[-1]["turns"], len(records[-1]["winners"])) == (9, 1)
    with pytest.raises(InputError, match="Allowed: may_target"):
        loaded("game: mine.py\nhouse_rules: {a: {set: {points: 1}}}", tmp_path / "mine.yaml")
