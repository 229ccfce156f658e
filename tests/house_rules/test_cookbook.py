"""Each rule of docs/cookbook.md, read from the page, acts and does what its words say."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from types import SimpleNamespace

import pytest
from ruamel.yaml import YAML

from balance.replays.story import Replay
from tests.games.china_table import PROVINCES
from tests.support import ROOT, loaded, written

BLOCKS = re.findall(r"^```yaml.*\n((?:.*\n)*?)```", (ROOT / "docs" / "cookbook.md").read_text("utf-8"), re.MULTILINE)
EVERY_RECIPE = {
    name: (block["game"], rule)
    for block in map(YAML(typ="safe").load, BLOCKS)
    for name, rule in block["house_rules"].items()
}
GOES_WITH = {"jackpot": "tolls into a pot"}
RECIPES = {name: recipe for name, recipe in EVERY_RECIPE.items() if name not in GOES_WITH}  # each stands alone
SEATS = range(1, 5)
REGIONS = dict.fromkeys(["hong_kong", "macau", "guangdong"], "south") | dict.fromkeys(["fujian", "jiangxi"], "east")
BLOCKERS = {"gate", "wall", "delay", "quarantine"}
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
        self.winners, places = end["winners"], dict.fromkeys(SEATS, "hong_kong")
        cards, coins, board, seconds = Counter(), Counter(dict.fromkeys(SEATS, 30)), {}, 0
        for at, record in enumerate(events):
            table = {"hands": cards.copy(), "purses": coins.copy(), "board": dict(board), "clock": seconds}
            self.append(it := SimpleNamespace(**record, **table, places=dict(places), at=at))
            match it.event:
                case "dealt" | "drew" | "penalised" | "discarded":
                    cards[it.seat] += -1 if it.event == "discarded" else 1
                case "gave" | "took":
                    cards.update({it.seat: (sign := 1 if it.event == "took" else -1), it.rival: -sign})
                case "paid":
                    coins.update({it.seat: -it.paid, it.rival: it.paid})
                case "paid_bank":
                    coins.update({it.seat: -it.paid, it.rival: it.coins})
                case "handed":
                    coins.update({it.seat: -it.coins, it.rival: it.coins})
                case "gained":
                    coins[it.seat] += it.coins
                case "laid" if "cell" in record:
                    board |= dict.fromkeys([tuple(it.cell), tuple(it.other_cell)], it.seat)
                case "moved":
                    places[it.seat] = it.province
                case "turn_end":
                    seconds = it.seconds
        self.acts = self.of("house_rule", "house_rule_set", "house_rule_for_all")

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

    def attacks(self):
        """Each card played against someone, with his seat."""
        aimed = self.of("blocked", "gated", "walled", "looked", "answered", "failed")
        gifts = {it.turn: it for it in self.of("gave")}
        return [(it, it.rival) for it in (*aimed, *gifts.values())]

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


@checks("refuse a toll")
def _(story):
    for stop in story.of("walked"):
        (usual, asked), refused = story.toll_at(stop), bool(story.after(stop, "house_rule"))
        assert asked == (0 if refused else usual) and (usual or not refused)
        assert [it.event for it in story.after(stop, "laid", "lost_rug")] == ["lost_rug" if refused else "laid"]
    assert story.of("paid") and Counter(it.seat for it in story.of("walked")) == dict.fromkeys(SEATS, 12)


def pot_at(story, event):
    before = story[: event.at]
    return sum(it.paid for it in before if it.event == "paid_bank") - sum(
        it.coins for it in before if it.event == "gained" and it.coins > 0
    )


@checks("tolls into a pot")
def _(story):
    for end in story.of("turn_end"):
        assert end.counters == {"pot": [pot_at(story, end)]}
        tolls = [it for it in story[: end.at] if it.event == "paid_bank"]
        assert end.purses == {seat: 30 - sum(it.paid for it in tolls if it.seat == seat) for seat in SEATS}


@checks("jackpot", games=6)
def _(story):
    for stop in story.of("walked"):
        (end,), is_in = story.after(stop, "turn_end"), not story.after(stop, "went_out")
        paid, takes = sum(it.paid for it in story.after(stop, "paid_bank")), stop.cell == [3, 3] and is_in
        assert end.purses[stop.seat] - stop.purses[stop.seat] == (pot_at(story, stop) if takes else -paid)
        assert end.counters["pot"] == [0 if takes else pot_at(story, stop) + paid] == [120 - end.purses.total()]


@checks("ground rent", games=1)
def _(story):
    for rug in story.of("laid"):
        owners = [rug.board.get(tuple(cell), rug.seat) for cell in (rug.cell, rug.other_cell)]
        rents = [(it.seat, it.rival, it.coins) for it in story.after(rug, "handed")]
        assert rents == [(rug.seat, owner, 1) for owner in owners if owner != rug.seat]


@checks("two rugs")
def _(story):
    laid = Counter((it.turn, it.seat) for it in story.of("laid"))
    assert {turn for turn, rugs in laid.items() if rugs > 1} == {(it.turn, it.seat) for it in story.acts}
    assert sorted(it.seat for it in story.acts) == [*SEATS] and max(laid.values()) == 2
    rugs, out = Counter(it.seat for it in story.of("laid")), {it.seat for it in story.of("went_out")}
    assert all(rugs[seat] == 12 for seat in SEATS if seat not in out)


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


@checks("a hard time", games=1, answer_rate=1, hand_size=40, penalty_cards=0, **{"deck.question": 1000})
def _(story):
    assert {it.rival for it in story.of("failed")} == {1}
    his = [it.event == "answered" for it in story.of("answered", "failed") if it.rival == 1]
    assert len(his) >= 25 and abs(sum(his) / len(his) - 0.3) < 2.5 * (0.21 / len(his)) ** 0.5


@checks("weather", hand_size=20)
def _(story):
    cards = story.of("event_card")
    assert len(cards) >= 6 and len(cards) - (story[-1].turn + 3) // 4 in (0, 1)  # a holiday may end the game
    for first in range(0, len(cards) - 5, 6):
        assert Counter(it.card for it in cards[first : first + 6]) == {"nothing": 4, "typhoon": 1, "holiday": 1}
    for card in cards:
        thrown = takewhile(lambda it: it.event in ("tossed", "discarded"), story[card.at + 1 :])
        assert sorted(it.seat for it in thrown if it.event == "discarded") == [*SEATS] * (card.card == "holiday")
        if card.card == "typhoon" and card.turn + 4 <= story[-1].turn:
            lost = {it.seat for it in story.of("skipped") if card.turn < it.turn <= card.turn + 4}
            assert any(card.hands[seat] == min(card.hands.values()) for seat in lost)


@checks("catch up", hand_size=20)
def _(story):
    assert [it.turn for it in story.acts] == [*range(20, story[-1].turn, 20)]
    for act in story.acts:
        first, second = story.after(act, "tossed")
        assert first.seat == second.seat and act.hands[first.seat] == max(act.hands.values())


@checks("teamwork", teams=[[1, 3], [2, 4]])
def _(story):
    for act in story.acts:
        gift, end = (it for it in story if it.turn == act.turn and it.event not in ("house_rule", "went_out"))
        assert (gift.event, gift.seat, gift.rival, end.event) == ("gave", act.seat, (act.seat + 1) % 4 + 1, "turn_end")


@checks("meeting")
def _(story):
    for move in (it for it in story.of("moved") if it.turn < story[-1].turn):
        met = [seat for seat in SEATS if move.places[seat] == move.province != move.places[move.seat]]
        swaps = [(it.seat, it.rival) for it in story.after(move, "gave")]
        assert sorted(swaps) == sorted(pair for seat in met for pair in ((move.seat, seat), (seat, move.seat)))


@checks("fair play", hand_size=20, reaction_rate=1)
def _(story):
    assert set(Counter(((it.turn - 1) // 4, target) for it, target in story.attacks()).values()) == {1}


@checks("grand tour", games=6, map_file="map.csv")
def _(story):
    seen = {seat: {"hong_kong"} for seat in SEATS}
    for move in (it for it in story.of("moved") if it.turn < story[-1].turn):
        region = {name for name in PROVINCES if REGIONS.get(name) == REGIONS.get(move.province)}
        completes = region - seen[move.seat] == {move.province}
        assert [it.seat for it in story.after(move, "tossed")] == [move.seat] * completes
        seen[move.seat].add(move.province)


@checks("last round", games=12, hand_size=3)
def _(story):
    gone = story.of("went_out")
    assert story.winners == sorted(it.seat for it in gone)
    rest = [it.seat for it in story.of("turn_end") if it.turn >= gone[0].turn]
    later = [seat for seat in SEATS if seat > rest[0]]
    assert rest[1:] == [seat for seat in later if seat in rest or seat not in story.winners]


@checks("home time")
def _(story):
    for act in story.acts:
        assert set(story.after(act, "turn_end")[0].places.values()) == {"hong_kong"}
    assert any(set(act.places.values()) != {"hong_kong"} for act in story.acts) or not story.acts


@checks("passport", hand_size=20, reaction_rate=1)
def _(story):
    def holds_one(seat, event):
        signs = {"dealt": 1, "drew": 1, "penalised": 1, "discarded": -1, "gave": -1, "took": 1}
        moves = [it for it in story[: event.at] if it.event in signs and it.card == "passport"]
        return sum(signs[it.event] * ((it.seat == seat) - (getattr(it, "rival", 0) == seat)) for it in moves) > 0

    for act in story.acts:
        blocker, laid = story[act.at - 1], story[act.at + 1]
        assert blocker.card in BLOCKERS and (laid.event, laid.seat, laid.card) == ("laid", act.seat, "passport")
        assert story.after(act, "blocked") or not story.after(act, "gated", "walled", "penalised")
    for attack, target in story.attacks():
        if attack.event in ("gated", "walled") or (attack.event == "blocked" and attack.turn < story[-1].turn):
            assert holds_one(target, attack) == (attack.event == "blocked" and story[attack.at + 2] in story.acts)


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


@checks("stamp book")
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


def own_map(airport="airport", region="region", yes="yes", no="no"):
    """The text of one with the columns that the cookbook asks for."""
    header, *rows = map_rows()
    rows = [
        f"{row},{yes if (name := row.split(',')[0]) in AIRPORTS else no},{REGIONS.get(name, 'rest')}" for row in rows
    ]
    return "\n".join([f"{header},{airport},{region}", *rows])


@pytest.mark.parametrize("name", EVERY_RECIPE)
def test_rule_does_what_it_says(name, tmp_path, monkeypatch):
    (game, _rule), (check, games, options) = EVERY_RECIPE[name], CHECKS[name]
    rules = {each: EVERY_RECIPE[each][1] for each in (GOES_WITH.get(name, name), name)}
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "map.csv", own_map())
    variant = {"preset": {"china": "house", "marrakech": "dice"}[game], **dict.fromkeys(rules, True), **options}
    policy = "random" if game == "marrakech" or name == "a hard time" else "greedy"  # who pay more, and ask anyone
    experiment = loaded({"game": game, "policy": policy, "house_rules": rules, "variants": {"it": variant}})
    scenario = experiment.scenario(experiment.variants["it"].options, experiment.tables[0])
    stories = [Story(scenario, number + 1) for number in range(games)]
    assert any(act.rule == name for story in stories for act in story.acts)
    for story in stories:
        check(story)


def test_there_are_at_least_40_and_each_check_has_its_rule():
    assert set(CHECKS) == set(EVERY_RECIPE) and len(RECIPES) >= 40
