"""Positions and moves of Marrakech in words.

Rugs are given by their visible cells, x first: "a:31,32 b:00" is a whole rug of A's on (3,1) and (3,2), and half
of one of B's on (0,0). With two players, colours a and c are A's, and b and d are B's.
A move is "roll left", a card and its way such as "[2] left 2", a rug such as "31,32", or "turn left".
"""

from collections import Counter

from balance.games.marrakech.board import DOWN
from balance.games.marrakech.settings import faces_of
from balance.games.marrakech.state import Phase, card_of, direction_of, steps_of
from tests.games.table import AnyTable, scenario_of

COLOURS = "abcd"
FACINGS = "NESW"
DIRECTIONS = ("forward", "right", "back", "left")
CARD_COLUMNS = "grey,yellow,blue_dot"


def rug_name(cells):
    return ",".join(f"{x}{y}" for x, y in sorted(cells))


def cells_of(name):
    return [(int(x), int(y)) for x, y in name.split(",")]


class Dealt(AnyTable):
    @property
    def assam(self):
        y, x = divmod(self.state.pose // 4, 7)
        return x, y, FACINGS[self.state.pose % 4]

    @assam.setter
    def assam(self, pose):
        x, y, facing = pose
        self.state.pose = 4 * (7 * y + x) + FACINGS.index(facing)

    @property
    def coins(self):
        return [self.state.player[seat].coins for seat in self.seats]

    @property
    def rugs_left(self):
        return [self.state.player[seat].rugs_left for seat in self.seats]

    @property
    def board(self):
        """The colour of each covered cell."""
        colours = zip(COLOURS, self.state.colour, strict=True)
        return {(at % 7, at // 7): colour for colour, cells in colours for at in range(49) if cells >> at & 1}

    def next_colour(self, seat):
        return COLOURS[self.state.player[seat].next_colour]

    def hand(self, seat):
        player, faces = self.state.player[seat], faces_of(self.settings)
        return Counter(faces[card] for card in player.hand[: player.held])

    def pile(self, seat):
        player, faces = self.state.player[seat], faces_of(self.settings)
        return Counter(faces[card] for card in player.pile[: player.pile_size])

    def words(self, move):
        if self.state.phase == Phase.LAY:
            y, x = divmod(move % DOWN, 7)
            return rug_name([(x, y), (x, y + 1) if move >= DOWN else (x + 1, y)])
        direction = DIRECTIONS[direction_of(move)]
        if self.state.phase == Phase.TURN:
            return f"turn {direction}"
        if steps_of(move) == 0:
            return f"roll {direction}"
        return f"[{faces_of(self.settings)[card_of(move)]}] {direction} {steps_of(move)}"

    @property
    def moves(self):
        return {self.words(move) for move in self.game.moves(self.state)}

    def play(self, *moves):
        """Make these moves in turn. Each must be legal; "rug" lays one anywhere."""
        for text in moves:
            legal = {self.words(move): move for move in self.game.moves(self.state)}
            text = min(legal) if text == "rug" and self.state.phase == Phase.LAY else text
            assert self.playing and text in legal, f"{text} is not among {sorted(legal)}"
            self.apply(legal[text])
        return self


class Table(Dealt):
    """A position with A to move, or to lay his rug. `hand_of_a` lists the faces of his cards."""

    def __init__(self, board="", assam=(3, 3, "N"), out=(), to_lay=False, hand_of_a=(), **options):
        super().__init__(scenario_of("marrakech", **options))
        self.arrange([(COLOURS.index(rug[0]), cells_of(rug[2:])) for rug in board.split()], out)
        self.assam = assam
        if to_lay:
            self.state.phase = Phase.LAY
        if hand_of_a:
            player = self.state.player[0]
            player.held = len(hand_of_a)
            player.hand[: player.held] = [faces_of(self.settings).index(face) for face in hand_of_a]

    def arrange(self, rugs, out=()):
        """Show just these rugs, each a colour's number and its visible cells."""
        state = self.state
        state.colour[:] = [0] * 4
        state.whole_across = state.whole_down = 0
        for colour, cells in rugs:
            bits = sorted(1 << 7 * y + x for x, y in cells)
            assert not sum(bits) & sum(state.colour), "two rugs cannot show on one cell"
            state.colour[colour] |= sum(bits)
            if len(bits) == 2:
                assert bits[1] in (bits[0] << 1, bits[0] << 7), "the halves of a rug are adjacent"
                state.whole_across |= bits[0] * (bits[1] == bits[0] << 1)
                state.whole_down |= bits[0] * (bits[1] == bits[0] << 7)
        for seat in self.seats:
            state.player[seat].cells = sum(state.colour[seat :: len(self.seats)])
        state.still_in = sum(1 << seat for seat in self.seats if seat not in out)
        state.charging = sum(state.player[seat].cells for seat in self.still_in)
