"""How far the two playings of each game agree."""

import numpy as np

from balance.analysis.sample import Sample
from balance.kit.state import WHOLE_WIN
from balance.stats.estimate import Numbers


def agreement(sample: Sample, as_one: bool) -> list[Numbers]:
    """What `kappa` needs: of the deals that had a winner both times, or of all if the table wins or loses `as_one`."""
    if as_one:
        games, both, first, again = map(sample.blocks, ("sum.games", "sum.with_winner", "won.first", "won.again"))
        outcomes = (np.column_stack([won, games - won]).astype(float) for won in (first, again))
        return [games - first - again + 2 * both, games, games, *outcomes]
    same, at_most, wins, wins_again = (
        sample.blocks(name) / WHOLE_WIN for name in ("sum.same_winner", "sum.same_at_most", "wins", "wins_again")
    )
    return [same, at_most, sample.blocks("sum.with_winner"), wins, wins_again]
