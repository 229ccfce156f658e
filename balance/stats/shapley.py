"""The Shapley value, exactly."""

from math import comb


def shapley_weights(players: int, player: int) -> list[float]:
    """A player's value is the sum over all coalitions of these weights times their worth (Shapley 1953).

    A coalition is the set of bits in its place in the list.
    """
    weights = []
    for coalition in range(1 << players):
        others = (coalition & ~(1 << player)).bit_count()
        weight = 1 / (players * comb(players - 1, others))
        weights.append(weight if coalition >> player & 1 else -weight)
    return weights
