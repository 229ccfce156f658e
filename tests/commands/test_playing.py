"""A game by hand: its moves, its words, and above all its secrets."""

import json
import random
import re

import pytest

from balance.by_hand.game import HandGame
from balance.commands import playing
from balance.errors import InputError
from balance.examples import EVERY_EXAMPLE
from balance.games.china.packing import Action
from balance.kit.chance import seed_streams
from balance.progress import Listener
from tests.support import ROOT, invoke, written

EXAMPLES = ROOT / "balance" / "examples"
SECRETS = """
from balance.kit.tabletop import *

BURY, GUESS, SEAL = MOVES = Moves(bury="buries {card}", guess="writes down {number}", seal="seals {card}")

class Table(Tabletop):
    deck, hand, grave = Deck("cards.csv"), Hands(), Pile(seen_by=NO_ONE)
    cup, note = Cups(2, seen_by=OWNER), Track(low=0, high=9, seen_by=OWNER)

def set_up(t):
    t.deck.deal(t.hand[0], 8)

def moves(t):
    if t.seat:
        return [BURY(0)]
    if t.turns >= 8:
        return [SEAL(card) for card in t.hand[0]]
    return [BURY(card) for card in t.hand[0]] if t.turns % 4 else [GUESS(number) for number in range(3)]

def apply(t, move):
    kind, detail, _ = unpack(move)
    if t.seat == 0:
        t.cup[0].roll()
        if kind == GUESS:
            t.note[0] = detail
        else:
            t.hand[0].put(detail, t.grave)
    if t.turns < 8:
        next_turn(t)

def scene(t):
    yield Panel("Sum", [sum(t.cup[0]) + sum(t.hand[0])], 0)

GAME = Game(name="secrets", players=range(2, 3), state=Table, set_up=set_up, moves=moves, apply=apply, move_kinds=MOVES,
    simultaneous=lambda t: t.turns >= 8, reveal=end_game, scene=scene, standing=lambda t, seat: t.note[seat], compiled=False)
"""
PLAIN = """
from balance.kit import *

class Table(State):
    held: list

def set_up(t):
    t.held = [[], []]

def apply(t, move):
    if move:
        t.held[t.seat].append(card := shuffled(t, 50))
        emit(t, 0, t.seat, card)
    else:
        emit(t, 1, t.seat)
    pass_time(t, 1)
    end_turn(t, t.turns > 9)
    t.seat = 1 - t.seat

def redeal(t, seat):
    t.held[1 - seat] = [shuffled(t, 50) for _ in t.held[1 - seat]]

GAME = Game(name="plain", players=range(2, 3), state=Table, set_up=set_up, moves=lambda t: [0, 1], apply=apply, redeal=redeal,
    hand=lambda t, seat: t.held[seat], picture=lambda t: ["Open", f"First: {t.held[0]}"], policies=[Policy("greedy", lambda t: 1)],
    events=[Event("drew", "Player {seat} draws {card}.", ("card",)), Event("waited", "Player {seat} waits.")])
"""


def config_of(folder, game, rule=None, **options):
    rules = {"house_rules": {"mine": rule}} if rule else {}
    variants = {"a": options | ({"mine": True} if rule else {})}
    return written(folder / "config.yaml", json.dumps({"game": game, "variants": variants, **rules}))


def ask(config, moves=(), command=playing.play, more=None, **table):
    answer = json.loads(json.dumps(command(config, Listener(), moves=moves, table=table, **more or {})))
    assert "fault" not in answer, answer["fault"]
    return answer


def words(answer):
    return {" / ".join(step["words"] for step in choice["steps"]): choice["name"] for choice in answer["choices"]}


def told(answer):
    return [line["text"] for turn in answer["story"] for line in turn["lines"]]


def but_the_table(answer):
    return {key: value for key, value in answer.items() if key != "table"}


@pytest.mark.parametrize("name", ["china", "marrakech", *EVERY_EXAMPLE])
def test_every_game_has_distinct_words_and_is_its_number_and_moves(tmp_path, name):
    invoke("init", *(["--new-game", "mine", "--like"] if name in EVERY_EXAMPLE else []), name, tmp_path)
    config, luck = tmp_path / "config.yaml", random.Random(1)
    answers = [ask(config, seat=2)]
    while len(answers) < 5 and not (last := answers[-1])["closing"]:
        assert len(words(last)) == len(last["choices"]) > 0 and not any("Choice" in each for each in words(last))
        answers.append(ask(config, [*last["moves"], luck.choice(last["choices"])["name"]], seat=2))
    assert ask(config, answers[-1]["moves"][:-1], seat=2) == answers[-2]


def test_nothing_sent_depends_on_hidden_cards_dice_numbers_or_sealed_choices(tmp_path):
    written(tmp_path / "secrets.py", SECRETS)
    written(tmp_path / "cards.csv", "name\n" + "\n".join(f"secret {letter}" for letter in "abcdefghijklmnop"))
    config, games = config_of(tmp_path, "secrets.py"), []
    for number in range(1, 5):
        games.append([but_the_table(ask(config, ["0"] * made, seat=2, number=number)) for made in range(5)])
    assert all(game == games[0] for game in games) and not re.search("secret [a-p]", json.dumps(games[0][0]["story"]))
    assert {"Player 1 writes down ?.", "Player 1 rolls: cup of player 1 ?, ?"} <= {*told(games[0][0])}
    assert "Player 1 buries a hidden card." in told(games[0][1]) and "Player 1 chooses in secret." in told(games[0][4])
    ends = [ask(config, ["0"] * 5, seat=2, more={"shows_all": shows}) for shows in (False, True)]
    assert [any(re.fullmatch("secret .", text) for text in end["picture"]["texts"]) for end in ends] == [False, True]
    assert but_the_table(ask(config, seat=2, more={"shows_all": True})) == games[0][0]


@pytest.mark.parametrize(
    ("game", "options", "rivals"),
    [
        ("china", {"preset": "house"}, Action.DRAW),
        ("marrakech", {"preset": "grey"}, None),
        (str(EXAMPLES / "number_uno.yaml"), {}, None),
        (str(EXAMPLES / "picnic.py"), {}, None),
    ],
    ids=["china", "marrakech", "uno", "picnic"],
)
def test_the_same_is_sent_when_the_hidden_cards_are_dealt_otherwise(tmp_path, monkeypatch, game, options, rivals):
    config, sent, hands = config_of(tmp_path, game, **options), [], set()
    if rivals:
        monkeypatch.setattr(HandGame, "_rivals_move", lambda self: rivals)
    for key in range(3):
        playing._latest.clear()
        first = ask(config, seat=2)
        played = playing._latest[0].game
        dice = played.state.dice_stream
        seed_streams(played.state, key)
        played.scenario.played.redeal(played.state, 1)
        played.state.dice_stream, played.state.logged = dice, 0
        hands.add(
            str(played.state.player[0].hand if game == "marrakech" else played.scenario.played.hand(played.state, 0))
        )
        assert ask(config, seat=2) == first
        if rivals:
            rolled = ask(config, [words(first)["Roll the die"]], seat=2)
            sent.append(ask(config, [*rolled["moves"], words(rolled)["Stay where you are"]], seat=2))
    playing._latest.clear()
    assert len(hands) > 1 and all(each == sent[0] and "Player 3 draws: 1 hidden card." in told(each) for each in sent)
    assert not any(re.match(r"Player 1 (is dealt|draws): (?!\d+ hidden)", line) for line in told(first))


def test_a_plain_state_hides_what_it_declares_and_foresees_no_luck(tmp_path):
    written(tmp_path / "plain.py", PLAIN)
    first, *others = (but_the_table(ask(config_of(tmp_path, "plain.py"), seat=2, number=n)) for n in (1, 2, 3))
    assert others == [first, first] and told(first) == ["Player 1 draws 1 hidden card."]
    assert [*words(first)] == ["Player 2 waits.", "Player 2 draws ?."]
    assert "Open" in first["picture"]["texts"] and "may give a secret away" in first["caveat"]
    pig = ask(config := config_of(tmp_path, str(ROOT / "tests" / "plain_pig.py")))
    assert "does not say what is secret" in pig["caveat"]
    assert [*words(ask(config, [words(pig)["Go on"]]))][:1] == ["Player 1 rolls ?."]


def test_a_rule_asks_whether_which_rival_and_which_card(tmp_path):
    rule = {"when": "turn_start", "optional": True, "do": {"give": 1, "to": "chosen"}}
    answer = ask(config := config_of(tmp_path, "china", rule), players=3)
    assert [*words(answer)] == ["Use this rule", "Do not use it"] and answer["question"].startswith("“mine”")
    answer = ask(config, [words(answer)["Use this rule"]], players=3)
    assert [*words(answer)] == ["chooses player 2", "chooses player 3"]
    answer = ask(config, [*answer["moves"], words(answer)["chooses player 3"]], players=3)
    card, move = next(iter(words(answer).items()))
    assert f"Player 1 gives player 3: {card}." in told(ask(config, [*answer["moves"], move], players=3))


def test_playing_on_stops_where_the_rule_acts_and_can_be_played_again(tmp_path):
    config = config_of(tmp_path, "marrakech", {"when": "turn_end", "if": "DIE(12) = 1", "do": {"play_again": True}})
    answer = ask(config, more={"until": "mine"})
    acts = [line["text"] for turn in answer["story"] for line in turn["lines"] if line["is_rule"]]
    assert answer["moves"] and acts and all("“mine”" in act for act in acts)
    playing._latest.clear()
    assert ask(config, answer["moves"]) == answer
    never = config_of(tmp_path, "marrakech", {"when": "turn_end", "if": "coins > 999", "do": {"play_again": True}})
    answer = ask(never, more={"until": "mine"})
    assert "ended before the rule acted" in answer["notes"][0] and "Won by player" in answer["closing"][-1]


def test_after_an_edit_her_moves_are_kept_while_they_are_legal(tmp_path):
    house = ask(config := config_of(tmp_path, "china", preset="house"))
    moves = [words(house)["Draw"], words(house)["Roll the die"]]
    assert ask(config, moves)["moves"] == moves
    assert ask(config_of(tmp_path, "china", preset="house", dice_move=False), moves)["moves"] == moves[:1]


def test_what_cannot_be_chosen_is_named(tmp_path):
    answer = ask(config := config_of(tmp_path, "marrakech"), variant="gone", players=2, seat=4)
    assert (answer["table"]["variant"], answer["table"]["seat"], len(answer["notes"])) == ("a", 1, 2)
    with pytest.raises(InputError):
        ask(config, number=-1)
    with pytest.raises(InputError):
        ask(config, [1])


def test_search_in_plain_python_is_left_to_the_patient(tmp_path):
    written(tmp_path / "plain.py", PLAIN)
    assert ask(config := config_of(tmp_path, "plain.py"), policy="search", seat=2) == {"is_slow": True}
    assert told(ask(config, command=playing.play_patiently, policy="search", seat=2))[0].startswith("Player 1 ")


def test_the_moves_of_a_rules_file_are_told_by_what_they_do():
    bids = words(ask(ROOT / "configs" / "marrakech-bidding.yaml"))
    assert len(bids) == 7 and "Use the house rule “bidding” / bids made 0 → 1, best bid 0 → 6" in bids
    market = ask(ROOT / "configs" / "china-market.yaml")
    while not (offers := [each for each in words(market) if "“market”" in each]):
        market = ask(ROOT / "configs" / "china-market.yaml", [*market["moves"], market["choices"][0]["name"]])
    face_up = [each.removesuffix(".").rpartition(": ")[2] for each in offers]
    assert len(face_up) == 3 and set(face_up) <= set(market["picture"]["texts"])


def test_a_card_that_she_picks_blind_is_not_named(tmp_path):
    rule = {"when": "turn_start", "do": {"choose": {"point": {"card": "next.hand", "do": {"draw": 1}}}}}
    offered = words(ask(config_of(tmp_path, str(EXAMPLES / "number_uno.yaml"), rule)))
    assert offered == {f"point (a hidden card) ({place})": f"#{place}" for place in range(1, len(offered) + 1)} != {}
