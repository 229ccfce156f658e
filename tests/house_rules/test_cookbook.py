"""Each rule of docs/cookbook.md, read from the page, acts and does what its words say."""

import re
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import pytest
from ruamel.yaml import YAML

from balance.replays.story import Replay
from tests.support import ROOT, loaded, written

BLOCKS = re.findall(r"^```yaml.*\n((?:.*\n)*?)```", (ROOT / "docs" / "cookbook.md").read_text("utf-8"), re.MULTILINE)
RECIPES = {
    name: (block["game"], rule)
    for block in map(YAML(typ="safe").load, BLOCKS)
    for name, rule in block["house_rules"].items()
}
SEATS = range(1, 5)
AIRPORTS = {"beijing", "shanghai", "guangdong", "sichuan", "xinjiang", "yunnan", "hubei", "shaanxi"}
CHECKS = {}


def checks(name, games=3, **options):
    def note(check):
        CHECKS[name] = check, games, options

    return note


class Story(list):
    """A game's events, each with the table as it stood just before, worked out from the events alone."""

    def __init__(self, scenario, number):
        _start, *events, end = Replay(scenario, number, "it").records()
        self.again = Replay(scenario, number, "it")
        self.winners = end["winners"]
        cards, coins, board, seconds = Counter(), Counter(dict.fromkeys(SEATS, 30)), {}, 0
        for at, record in enumerate(events):
            table = {"hands": cards.copy(), "purses": coins.copy(), "board": dict(board), "clock": seconds}
            self.append(it := SimpleNamespace(**record, **table, at=at))
            match it.event:
                case "dealt" | "drew" | "penalised" | "discarded":
                    cards[it.seat] += -1 if it.event == "discarded" else 1
                case "gave" | "took":
                    cards.update({it.seat: (sign := 1 if it.event == "took" else -1), it.rival: -sign})
                case "paid":
                    coins.update({it.seat: -it.paid, it.rival: it.paid})
                case "handed":
                    coins.update({it.seat: -it.coins, it.rival: it.coins})
                case "gained":
                    coins[it.seat] += it.coins
                case "laid" if "cell" in record:
                    board |= dict.fromkeys([tuple(it.cell), tuple(it.other_cell)], it.seat)
                case "turn_end":
                    seconds = it.seconds
        self.acts = self.of("house_rule", "house_rule_set")

    def of(self, *names):
        return [it for it in self if it.event in names]

    def after(self, event, *names):
        """In the rest of its turn."""
        return [it for it in self[event.at + 1 :] if it.turn == event.turn and it.event in names]

    def toll_at(self, stop):
        """By the box's rules, and as it was asked for."""
        owner = stop.board.get(tuple(stop.cell), stop.seat)
        usual = 0 if owner == stop.seat else len(region(stop.board, tuple(stop.cell)))
        return usual, sum(it.owed for it in self.after(stop, "paid"))

    def starts(self):
        """Each seat's row of the map, after the deal."""
        next(self.again.turns())
        return [map_rows()[1 + self.again.state.player[seat].position] for seat in range(4)]

    def plays(self):
        """The first card laid in each turn, with the kinds of all."""
        first = {it.turn: it for it in reversed(self.of("laid"))}
        return [(it, [each.card.split("@")[0] for each in (it, *self.after(it, "laid"))]) for it in first.values()]


def beside(cell):
    x, y = cell
    return [each for each in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] if 0 <= min(each) <= max(each) < 7]


def is_one_colour(board, cells):
    return cells <= set(board) and len({board[cell] for cell in cells}) == 1


def region(board, cell):
    found = [cell]
    for each in found:
        found += [other for other in beside(each) if board.get(other) == board[cell] and other not in found]
    return found


def standing(event, seat):
    return event.purses[seat] + [*event.board.values()].count(seat)


@checks("toll cap")
def _(story):
    for usual, asked in map(story.toll_at, story.of("walked")):
        assert asked == min(usual, 5)


@checks("poorest pays half")
def _(story):
    for stop in story.of("walked"):
        usual, asked = story.toll_at(stop)
        assert asked == ((usual + 1) // 2 if stop.purses[stop.seat] == min(stop.purses.values()) else usual)


@checks("free start")
def _(story):
    for stop in story.of("walked"):
        usual, asked = story.toll_at(stop)
        assert asked == (0 if stop.turn <= 12 else usual)


@checks("haggle")
def _(story):
    tolls = [toll for toll in map(story.toll_at, story.of("walked")) if toll[0]]
    assert sum(asked == 0 for _usual, asked in tolls) == len(story.acts) < len(tolls)
    assert all(asked in (0, usual) for usual, asked in tolls)


@checks("insurance")
def _(story):
    first = {it.seat: it.paid for it in reversed(story.of("paid")) if it.paid >= 4}
    assert sorted((it.seat, it.coins) for it in story.of("gained")) == sorted(first.items())


@checks("charity")
def _(story):
    assert story.of("handed")
    for gift in story.of("handed"):
        levels = [standing(gift, seat) for seat in SEATS]
        assert (standing(gift, gift.seat), standing(gift, gift.rival)) == (max(levels), min(levels))
        assert gift.coins == min(2, gift.purses[gift.seat])


@checks("birthday")
def _(story):
    for stop in story.of("walked"):
        out = {it.seat for it in story[: stop.at] if it.event == "went_out"}
        guests = set(SEATS) - {stop.seat} - out if stop.board.get(tuple(stop.cell)) == stop.seat else ()
        gifts = {(it.seat, it.rival, it.coins) for it in story.after(stop, "handed")}
        assert gifts == {(guest, stop.seat, min(1, stop.purses[guest])) for guest in guests}


@checks("region prize")
def _(story):
    end = story[-1]
    sizes = [(len(region(end.board, cell)), seat) for cell, seat in end.board.items()]
    largest = {seat for size, seat in sizes if size == max(sizes)[0]}
    assert {(it.seat, it.after - it.before) for it in story.acts} == {(seat, 5) for seat in largest}
    scores = {seat: standing(end, seat) + 5 * (seat in largest) for seat in SEATS}
    assert scores[story.winners[0]] == max(scores.values())


@checks("a rug more", games=1)
def _(story):
    assert Counter(it.seat for it in story.of("laid")) == {1: 12, 2: 12, 3: 13, 4: 13}


@checks("mercy")
def _(story):
    for rug in story.of("laid"):
        last = {seat for seat in SEATS if standing(rug, seat) == min(standing(rug, each) for each in SEATS)}
        spared = {cell for cell, seat in rug.board.items() if seat in last - {rug.seat}}
        if spared & {tuple(rug.cell), tuple(rug.other_cell)}:
            assam = tuple(next(it.cell for it in story.of("walked") if it.turn == rug.turn))
            rugs = [{one, other} for one in beside(assam) for other in beside(one) if other != assam]
            # It gives way only where each other place might be one whole rug, which cannot be covered.
            assert all(cells & spared or is_one_colour(rug.board, cells) for cells in rugs)


@checks("head start", games=1)
def _(story):
    assert {it.seat: it.after for it in story.acts} == {1: 33, 2: 32, 3: 31}


@checks("home market", games=1)
def _(story):
    for stop in story.of("walked"):
        assert [it.coins for it in story.after(stop, "gained")] == [2] * (stop.board.get(tuple(stop.cell)) == stop.seat)


@checks("long stride", games=1)
def _(story):
    for roll in story.of("rolled"):
        assert [it.after for it in story.after(roll, "house_rule_set")] == [5] * (roll.steps == 1)
    walks = pairwise(it.cell for it in story.of("walked"))
    assert max(abs(x - to_x) + abs(y - to_y) for (x, y), (to_x, to_y) in walks) == 5


@checks("draw until you can play", dice_move=False, finish="first")
def _(story):
    for act in story.acts:
        his_next = [it.event for it in story if it.seat == act.seat and it.turn == act.turn + 4]
        was_left_alone = not any(act.turn < it.turn < act.turn + 4 for it in story.of("gave", "took"))
        assert "laid" in his_next or "skipped" in his_next or not his_next or not was_left_alone


@checks("draw two keep one", dice_move=False, games=1)
def _(story):
    for act in story.acts:
        assert story[act.at - 1].event == "drew"
        assert [it.event for it in story.after(act, "drew", "discarded")] == ["drew", "discarded"]


@checks("the bell", games=6)
def _(story):
    assert all(it.clock < 180 for it in story.of("penalised"))
    assert all(story.after(it, "turn_end")[0].seconds >= 180 for it in story.acts)


@checks("knowledge pays", games=6)
def _(story):
    for answer in story.of("answered"):
        assert [it.seat for it in story.after(answer, "discarded")].count(answer.rival) == 1


@checks("look it up", games=8)
def _(story):
    for failure in story.of("failed"):
        his = [it.event for it in story if it.turn > failure.turn and it.seat == failure.rival]
        assert "turn_end" not in his or his[his.index("turn_end") - 1] == "skipped"


@checks("spread out", games=1)
def _(story):
    assert len(set(story.starts())) > 1
    assert {it.turn for it in story.acts} == {0}


@checks("tail wind", games=1)
def _(story):
    usual = {}
    for roll in story.of("rolled"):
        steps = roll.steps - (roll.hands[roll.seat] == max(roll.hands.values()))
        assert usual.setdefault(roll.face, steps) == steps
    assert {it.after - it.before for it in story.acts} == {1}


@checks("passport")
def _(story):
    stamps = Counter()
    for act in story.acts:
        stamps[act.seat] += 1
        assert (story[act.at + 1].event in ("tossed", "discarded")) == (stamps[act.seat] % 3 == 0)


@checks("airports", games=4, map_file="map.csv")
def _(story):
    flights = {it.province for it in story.of("set_out") if it.way == "plane"}
    assert flights <= AIRPORTS


@checks("no cheap exit", games=6)
def _(story):
    for first, kinds in story.plays():
        if len(kinds) == first.hands[first.seat]:
            assert set(kinds) <= {"place", "scenery", "food", "craft", "animal"}


@checks("explorer", games=1, hand_size=25)
def _(story):
    (act,) = story.acts
    assert story.winners == [act.seat] and story[-1].turn == act.turn and story[-1].hands[act.seat] > 0
    assert len({"hong_kong"} | {it.province for it in story.of("moved") if it.seat == act.seat}) == 10


@checks("swap hands")
def _(story):
    for act in story.acts:
        rival, end = story.after(act, "gave", "took")[0].rival, story.after(act, "turn_end")[0]
        assert (end.hands[act.seat], end.hands[rival]) == (act.hands[rival], act.hands[act.seat])


@checks("u-turn")
def _(story):
    for one, following in pairwise(story.of("turn_end")):
        direction = (-1) ** sum(act.turn <= one.turn for act in story.acts)
        assert (following.seat - one.seat - direction) % 4 == 0


@checks("typhoon")
def _(story):
    for act in story.acts:
        assert sorted(it.seat for it in story.after(act, "drew")) == [seat for seat in SEATS if seat != act.seat]


@checks("blank")
def _(story):
    for act in story.acts:
        assert (story[act.at - 1].event, story[act.at - 1].card) == ("discarded", "blank")
        assert story[act.at + 1].event in ("turn_end", "went_out")


@checks("西藏出發", games=1)
def _(story):
    assert len(story.acts) == 4 and all(",西藏," in row for row in story.starts())


@checks("再接再厲", games=6)
def _(story):
    for answer in story.of("answered"):
        assert [it.seat for it in story.of("turn_end") if it.turn == answer.turn + 1] in ([], [answer.rival])


def map_rows():
    return (ROOT / "balance" / "games" / "china" / "data" / "china-map.csv").read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", RECIPES)
def test_rule_does_what_it_says(name, tmp_path, monkeypatch):
    (game, rule), (check, games, options) = RECIPES[name], CHECKS[name]
    monkeypatch.chdir(tmp_path)
    header, *rows = map_rows()
    rows = [f"{row},{'yes' if row.split(',')[0] in AIRPORTS else 'no'}" for row in rows]
    written(tmp_path / "map.csv", "\n".join([f"{header},airport", *rows]))
    variant = {"preset": {"china": "house", "marrakech": "dice"}[game], name: True, **options}
    policy = {"china": "greedy", "marrakech": "random"}[game]  # who pay more tolls
    experiment = loaded({"game": game, "policy": policy, "house_rules": {name: rule}, "variants": {"it": variant}})
    scenario = experiment.scenario(experiment.variants["it"].options, experiment.tables[0])
    stories = [Story(scenario, number + 1) for number in range(games)]
    assert any(story.acts for story in stories)
    for story in stories:
        check(story)


def test_there_are_at_least_25_and_each_check_has_its_rule():
    assert set(CHECKS) == set(RECIPES) and len(RECIPES) >= 25
