"""How far the two playings of each game agree."""

import numpy as np

from balance.analysis.sample import Sample
from balance.kit.state import WHOLE_WIN
from balance.stats.estimate import Numbers


def same_winner(sample: Sample) -> list[Numbers]:
    """What `kappa` needs, for the deals that had a winner both times."""
    same, at_most, wins, wins_again = (
        sample.blocks(name) / WHOLE_WIN for name in ("sum.same_winner", "sum.same_at_most", "wins", "wins_again")
    )
    return [same, at_most, sample.blocks("sum.with_winner"), wins, wins_again]


def same_result(sample: Sample) -> list[Numbers]:
    """The same, where the table either wins or does not."""
    games, both, first, again = map(sample.blocks, ("sum.games", "sum.with_winner", "won.first", "won.again"))
    outcomes = (np.column_stack([won, games - won]).astype(float) for won in (first, again))
    return [games - first - again + 2 * both, games, games, *outcomes]
