"""A second, slow game of Marrakech, written from the rules with a dict for a board. It is told the luck."""

from tests.games.marrakech_table import COLOURS, DIRECTIONS, FACINGS, cells_of, rug_name

CELLS = {(x, y) for x in range(7) for y in range(7)}
AHEAD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
COMES_BACK = {(6, 0, "N"): (6, 0, "W"), (6, 0, "E"): (6, 0, "S"), (0, 6, "S"): (0, 6, "E"), (0, 6, "W"): (0, 6, "N")}
for one, other in [(0, 1), (1, 0), (2, 3), (3, 2), (4, 5), (5, 4)]:
    COMES_BACK[one, 0, "N"], COMES_BACK[0, one, "W"] = (other, 0, "S"), (0, other, "E")
    COMES_BACK[one + 1, 6, "S"], COMES_BACK[6, one + 1, "E"] = (other + 1, 6, "N"), (6, other + 1, "W")


def beside(cell):
    return {(cell[0] + dx, cell[1] + dy) for dx, dy in AHEAD.values()} & CELLS


def walked(assam, direction, steps):
    x, y, facing = assam
    facing = FACINGS[(FACINGS.index(facing) + DIRECTIONS.index(direction)) % 4]
    for _ in range(steps):
        x, y, facing = COMES_BACK.get((x, y, facing), (x + AHEAD[facing][0], y + AHEAD[facing][1], facing))
    return x, y, facing


class Rulebook:
    def __init__(self, settings):
        self.options, self.coins = settings, list(settings["coins"])
        self.still_in = set(range(len(self.coins)))
        self.rugs_left = [settings["rugs"]] * len(self.coins)
        self.assam, self.board, self.rug_on = (3, 3, "N"), {}, {}

    def owner(self, cell):
        return COLOURS.index(self.board[cell]) % len(self.coins) if cell in self.board else None

    def moves(self, hand):
        ways = {}
        for face in hand:
            if face == "any":
                ways[face] = [f"{way} {n + 1}" for way in DIRECTIONS for n in range(self.options["wild_steps"])]
            else:
                ways[face] = (
                    [f"{way} {face}" for way in ("left", "forward", "right")] if face.isdigit() else face.split(" | ")
                )
        moves = {f"[{face}] {way}" for face in ways for way in ways[face]}
        if self.options["movement"] == "die" or self.options["die_or_card"]:
            moves |= (
                {"roll left", "roll forward", "roll right"} if self.options["rotate"] == "before" else {"roll forward"}
            )
        return moves

    def stop_at(self, seat, assam):
        self.assam, cell = assam, assam[:2]
        if self.owner(cell) not in self.still_in - {seat}:
            return
        region, edge = set(), {cell}
        while edge:
            region |= edge
            edge = {near for at in edge for near in beside(at) if self.board.get(near) == self.board[cell]} - region
        paid = min(len(region), self.coins[seat])
        self.coins[seat] -= paid
        self.coins[self.owner(cell)] += paid
        if paid < len(region) and self.options["bankruptcy"] == "out":
            self.still_in.remove(seat)

    def rugs(self, seat):
        here = self.assam[:2]
        return {
            rug_name([first, second])
            for first in beside(here)
            for second in beside(first) - {here}
            if first not in self.rug_on
            or self.rug_on[first] != self.rug_on.get(second)
            or (self.options["cover_own"] and self.owner(first) == seat)
        }

    def lay(self, seat, rug, colour):
        self.rugs_left[seat] -= 1
        for cell in cells_of(rug):
            self.board[cell], self.rug_on[cell] = colour, (seat, self.rugs_left[seat])

    def facings(self):
        return {"turn left", "turn right"} | ({"turn forward"} if self.options["rotate"] == "after" else set())

    def is_over(self):
        return len(self.still_in) == 1 or not any(self.rugs_left[seat] for seat in self.still_in)

    def winners(self):
        def rank(seat):
            coins, cells = self.coins[seat], sum(self.owner(cell) == seat for cell in self.board)
            return coins + cells, {"coins": coins, "cells": cells, "none": 0}[self.options["tie_break"]]

        return {seat for seat in self.still_in if rank(seat) == max(map(rank, self.still_in))}
