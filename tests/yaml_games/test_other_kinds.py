"""Games of kinds that no example has, each checked against its rules from the events of its replays."""

from collections import Counter, defaultdict

import pytest

from tests.yaml_games.support import GAMES, records


def turns_of(name, number, **more):
    turns = defaultdict(list)
    for each in records({"game": str(GAMES / f"{name}.yaml"), "players": 4, **more}, number)[1:]:
        turns[each.get("turn", "end")].append(each)
    return turns.pop(0, []), turns.pop("end")[0], [*turns.values()]


def only(events, name):
    return [each for each in events if each["event"] == name]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_crazy_eights(number):
    set_up, end, turns = turns_of("eights", number)
    rank, suit = only(set_up, "card_moved")[-1]["card"].split()
    hands = Counter(each["to_pile"] for each in only(set_up, "card_moved"))
    for turn in turns:
        for move in only(turn, "move"):
            if move["kind"] == "wanted":
                assert rank == "8"
                suit = move["word"]
            else:
                played = move["card"].split()
                assert played[0] in ("8", rank) or played[1] == suit
                rank, suit = played
                assert len(only(turn, "move")) == 1 + (rank == "8")
                assert sum(each["from_pile"] == "deck" for each in only(turn, "card_moved")) == 2 * (rank == "2")
        hands.update(each["to_pile"] for each in only(turn, "card_moved"))
        hands.subtract(each["from_pile"] for each in only(turn, "card_moved"))
    assert end["winners"] == [seat + 1 for seat in range(4) if not hands[f"hand[{seat}]"]] != []


@pytest.mark.parametrize("number", [1, 2, 3])
def test_tricks(number):
    set_up, end, turns = turns_of("tricks", number, policy="random")
    hands, won, leader = defaultdict(list), Counter(), 1
    for each in only(set_up, "card_moved"):
        hands[int(each["to_pile"][-2]) + 1].append(each["card"].split())
    plays = [(move["seat"], move["card"].split()) for turn in turns for move in only(turn, "move")]
    for trick in (plays[first : first + 4] for first in range(0, 24, 4)):
        led = trick[0][1][0]
        assert [seat for seat, _card in trick] == [(leader + after - 1) % 4 + 1 for after in range(4)]
        for seat, card in trick:
            assert card[0] == led or led not in dict(hands[seat])
            hands[seat].remove(card)
        leader = max(trick, key=lambda play: (play[1][0] == "spades", play[1][0] == led, play[1][1]))[0]
        won[leader] += 1
    assert end["winners"] == sorted(seat for seat in won if won[seat] == max(won.values()))


@pytest.mark.parametrize(("policy", "way"), [("wary", 4), ("direct", 3)])
def test_forks(policy, way):
    _set_up, end, turns = turns_of("forks", 1, policy=policy)
    assert {move["target"] for turn in turns for move in only(turn, "move")} == {way} and end["winners"]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_owners_and_rent(number):
    rents, streets = {1: 2, 2: 2, 4: 4, 5: 4, 7: 7, 8: 7}, {1: 2, 2: 1, 4: 5, 5: 4, 7: 8, 8: 7}
    now, paid = defaultdict(int, {f"money[{seat}]": 20 for seat in range(4)}), 0
    for turn in turns_of("landlord", number, horizon=20)[2]:
        before, seat = now.copy(), turn[-1]["seat"]
        now |= {each["the_number"]: each["is_now"] for each in only(turn, "number_changed")}
        square = now[f"square[{seat - 1}]"]
        if (owner := before[f"owner[{square}]"]) not in (0, seat):
            rent = rents[square] * (1 + (before[f"owner[{streets[square]}]"] == owner))
            has = before[f"money[{seat - 1}]"] + 2 * (square < before[f"square[{seat - 1}]"])
            assert now[f"money[{owner - 1}]"] - before[f"money[{owner - 1}]"] == min(rent, has)
            assert bool(only(turn, "lost")) == (has < rent)
            assert has >= rent or seat not in [now[f"owner[{each}]"] for each in rents]
            paid += 1
    assert paid > 5
