"""A second, slow reading of what is legal in 《桌遊識中國》, written from the rules with names and sets."""

from collections import Counter
from itertools import combinations, product

from tests.games.china_table import with_cards
from tests.games.table import SEAT_NAMES

PRODUCTS = {"food", "craft", "animal"}
GOODS = PRODUCTS | {"scenery"}
LOCATIONS = GOODS | {"place"}
COMPANIONS = {
    "freight": (PRODUCTS, 1),
    "agency": ({"scenery"}, 1),
    "agency_express": ({"scenery"}, 2),
    "banquet": ({"food"}, 1),
    "wildlife": ({"animal"}, 2),
    "craft_show": ({"craft"}, 2),
}


def kind(card):
    return card.partition("@")[0]


def some_of(hand, kinds, most):
    eligible = sorted(card for card, copies in hand.items() if kind(card) in kinds for _ in range(min(copies, most)))
    return {chosen for size in range(1, most + 1) for chosen in combinations(eligible, size)}


class Rulebook:
    def __init__(self, map_sheet, options):
        rows = {row.cells["province"]: row.cells for row in map_sheet.rows}
        self.options = options
        self.land = {name: set(row["land_neighbours"].split()) for name, row in rows.items()}
        self.neighbours = {name: self.land[name] | set(row["sea_neighbours"].split()) for name, row in rows.items()}
        if options["macau_link"]:
            self.neighbours["hong_kong"].add("macau")
            self.neighbours["macau"].add("hong_kong")
        self.served = {
            "plane": set(rows),
            "rail": {name for name, row in rows.items() if row["rail"] == "yes"},
            "cruise": {name for name, row in rows.items() if row["port"] == "yes"},
        }

    def reached(self, transport, here):
        if transport != "bus":
            return self.served[transport] - {here} if here in self.served[transport] else set()
        near = {here}
        for _ in range(self.options["bus_range"]):
            near |= {other for name in near for other in self.land[name]}
        return near - {here}

    def turn(self, hand, here, rivals, walled):
        """Every move that may start an unskipped turn."""
        if hand.total() == 1 and kind(max(hand)) not in LOCATIONS:
            moves = {"last card"}
        else:
            moves = {*self.journeys(hand, here), *self.shipments(hand), *self.actions(hand, rivals, walled)}
        if not moves:
            stuck = self.options["when_stuck"]
            moves = {f"swap {card}" for card in hand} if stuck == "swap" else {stuck}
        if self.options["free_draw"]:
            moves.add("draw")
        return moves | {"roll"} if self.options["dice_move"] else moves

    def journeys(self, hand, here):
        yield from self.trips(hand, "stay", {here}, LOCATIONS)
        yield from self.trips(
            hand, "walk", self.neighbours[here], LOCATIONS if self.options["goods_move"] else {"place"}
        )
        for transport in {"plane", "rail", "bus", "cruise"} & set(hand):
            reached = self.reached(transport, here)
            yield from self.trips(
                hand, transport, reached, LOCATIONS if self.options["transport_with_place"] else GOODS
            )
            if self.options["transport_alone"]:
                yield from (f"{transport} to {there}" for there in reached)

    def trips(self, hand, way, provinces, kinds):
        for there in provinces & {card.partition("@")[2] for card in hand}:
            names = [f"{name}@{there}" for name in kinds]
            for copies in product(*(range(hand[name] + 1) for name in names)):
                laid = [name for name, n in zip(names, copies, strict=True) for _ in range(n)]
                allowed = laid and (self.options["multi_play"] or len(laid) == 1)
                if allowed:
                    yield with_cards(way, laid)
                for companion in set(COMPANIONS) & set(hand):
                    partner_kinds, most = COMPANIONS[companion]
                    partners = sum(kind(card) in partner_kinds for card in laid)
                    if partners and (allowed or len(laid) == partners == most == 2):
                        yield with_cards(way, [*laid, companion])

    def shipments(self, hand):
        if self.options["companion_anywhere"]:
            for companion in set(COMPANIONS) & set(hand):
                for partners in some_of(hand, *COMPANIONS[companion]):
                    yield with_cards("ship", [companion, *partners])

    def actions(self, hand, rivals, walled):
        yield from (f"gate x{gates + 1}" for gates in range(hand["gate"]))
        for rival in rivals:
            gifts = {
                "sky_eye": [()],
                "question": [()],
                "wall": [] if rival in walled else [()],
                "c919": some_of(hand, PRODUCTS, 2),
                "belt_road": [(card,) for card in hand - Counter(["belt_road"])],
            }
            for action in set(gifts) & set(hand):
                yield from (with_cards(f"{action} at {SEAT_NAMES[rival]}", gift) for gift in gifts[action])
