"""Positions and moves of 《桌遊識中國》 in words.

A card is `plane` or `food@hunan`; `gate*2` is two copies; `spare` is a place card of far-off Xinjiang;
`new` is the first card that a house rule adds.
Moves, with the cards after `with` in alphabetical order:

    draw    roll    step to hunan    skip    react    let pass    last card
    stay with banquet food@hong_kong    walk with place@guangdong    plane with scenery@tibet    plane to tibet
    ship with food@tibet freight    gate x2    wall at B    c919 at C with food@tibet
"""

from collections import Counter

from balance.games.china import hands, rules
from balance.games.china import packing as codes
from balance.games.china.cards import KINDS, NO_KIND, Kind
from balance.games.china.map import SHIPPED_MAP
from balance.games.china.packing import card_of, copies_in, kind_of, province_of
from tests.games.table import SEAT_NAMES, AnyTable, scenario_of

PROVINCES = {row.cells["province"] for row in SHIPPED_MAP.rows}
KIND_NAMES = [*(kind.name for kind in KINDS), "new", *(f"new{kind}" for kind in range(len(KINDS) + 1, NO_KIND))]
WAYS = ("stay", "walk", "plane", "rail", "bus", "cruise")
MAP_COLUMNS = "province,rail,port,land_neighbours,sea_neighbours"
DECK_COLUMNS = "kind,province,count"
_ONE_WORD = {
    codes.Action.PASS: "pass",
    codes.Action.DRAW: "draw",
    codes.Action.ROLL: "roll",
    codes.Action.SKIP: "skip",
    codes.Action.REACT: "react",
    codes.Action.LET_PASS: "let pass",
    codes.Action.LAST_CARD: "last card",
}


def cards(text):
    found = Counter()
    for word in text.replace("spare", "place@xinjiang").split():
        card, _, copies = word.partition("*")
        found[card] += int(copies or 1)
    return found


def with_cards(start, names):
    return f"{start} with {' '.join(sorted(names))}" if names else start


def card_name(card, provinces):
    kind = kind_of(card)
    return f"{KIND_NAMES[kind]}@{provinces[province_of(card)]}" if kind <= Kind.PLACE else KIND_NAMES[kind]


def deck_of(**options):
    settings = scenario_of("china", players=2, **options).settings
    return Counter({card_name(card, [place[0] for place in settings["map"]]): n for card, n in settings["deck"]})


class Dealt(AnyTable):
    def __init__(self, scenario, index=0):
        self.provinces = [place[0] for place in scenario.settings["map"]]
        super().__init__(scenario, index)

    def names(self, numbers):
        return Counter({card_name(card, self.provinces): copies for card, copies in Counter(numbers).items()})

    def number(self, name):
        kind, _, province = name.partition("@")
        return card_of(KIND_NAMES.index(kind), self.provinces.index(province) if province else 0)

    def held(self, seat):
        player = self.state.player[seat]
        numbers = [card_of(kind, 0) for kind in range(Kind.PLACE + 1, NO_KIND) for _ in range(player.copies[kind])]
        for province, bundle in enumerate(player.bundle):
            if bundle:
                numbers += [
                    card_of(kind, province) for kind in range(Kind.PLACE + 1) for _ in range(copies_in(bundle, kind))
                ]
        return numbers

    def hand(self, seat):
        return self.names(self.held(seat))

    def where(self, seat):
        return self.provinces[self.state.player[seat].position]

    @property
    def pile(self):
        return self.names(self.state.pile[: self.state.pile_size])

    @property
    def discards(self):
        return self.names(self.state.discards[: self.state.discard_size])

    def words(self, move):
        action, kind, target, load = (
            codes.action_of(move),
            codes.kind_in(move),
            codes.target_of(move),
            codes.load_of(move),
        )
        if action in _ONE_WORD:
            return _ONE_WORD[action]
        if action in (codes.Action.SWAP, codes.Action.TOSS):
            return f"{'swap' if action == codes.Action.SWAP else 'discard'} {card_name(codes.top_card(load), self.provinces)}"
        if action == codes.Action.STEP:
            return f"step to {self.provinces[target]}"
        if action == codes.Action.TRIP:
            way, there = WAYS[codes.way_of(move)], self.provinces[target]
            laid = [f"{KINDS[k].name}@{there}" for k in range(Kind.PLACE + 1) for _ in range(copies_in(load, k))]
            laid += [KIND_NAMES[kind]] if kind != NO_KIND else []
            return with_cards(way, laid) if laid else f"{way} to {there}"
        if KIND_NAMES[kind] == "gate":
            return f"gate x{load}"
        chosen = [card_name(codes.top_card(part), self.provinces) for part in (load, codes.under_top(load)) if part]
        if action == codes.Action.SHIP:
            return with_cards("ship", [KIND_NAMES[kind], *chosen])
        return with_cards(f"{KIND_NAMES[kind]} at {SEAT_NAMES[target]}", chosen)

    @property
    def moves(self):
        return {self.words(move) for move in self.game.moves(self.state)}

    @property
    def plays(self):
        return self.moves - {"draw", "roll"}

    def reached_by(self, way):
        """Where a lone ride, or the `step` after a roll, may go."""
        return {move.split()[-1] for move in self.moves if move.startswith(f"{way} to ")}

    def play(self, *moves):
        """Make these moves in turn. Each must be legal."""
        for text in moves:
            legal = {self.words(move): move for move in self.game.moves(self.state)}
            assert self.playing and text in legal, f"{text} is not among {sorted(legal)}"
            self.apply(legal[text])
        return self


class Table(Dealt):
    """The hands of A, B and so on, with A to move. Other players hold two spares, and the pile is all spares."""

    def __init__(self, *held, preset="original", players=3, pile="spare*30", discards="", **options):
        players = max(players, len(held))
        self.layout = [*held, *["spare*2"] * (players - len(held))], pile, discards
        super().__init__(scenario_of("china", preset, players, **{"hand_size": 1} | options))

    def deal(self, index):
        """The same position with other luck to come."""
        super().deal(index)
        state, (held, pile, discards) = self.state, self.layout
        for player, text in zip(state.player, held, strict=False):
            hands.empty_hand(state, player)
            for name in cards(text).elements():
                hands.give(player, self.number(name))
        pile, discards = ([self.number(name) for name in cards(text).elements()] for text in (pile, discards))
        state.pile[: len(pile)], state.pile_size = pile, len(pile)
        state.discards[: len(discards)], state.discard_size = discards, len(discards)
        self.game.hooks.begin_turn(state, rules.owes_a_turn(state))
        return self

    def outcomes(self, moves, read, times=300):
        """How often each thing is read after these moves."""
        return Counter(read(self.deal(index).play(*moves)) for index in range(times))
