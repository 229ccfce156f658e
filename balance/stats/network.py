"""Fits a small network that tells which of the moves at a decision is worth most.

Every matrix that is multiplied holds whole numbers, small enough for each sum to be exact. So the order of the
additions, which differs between processors and libraries, cannot change the result.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

BATCH = 128  # decisions
RATE, MOMENTUM, MEMORY = 0.01, 0.9, 0.99  # of Adam (Kingma and Ba, 2015). The rate falls to 0.
_INPUT_UNIT, _WEIGHT_UNIT, _ERROR_UNIT = 2.0**7, 2.0**12, 2.0**10
_LARGEST_INPUT = 30  # in standard deviations


class Network(NamedTuple):
    """The last unit is linear, and the others are rectified."""

    weights: Floats  # inputs by units
    biases: Floats
    outputs: Floats


def centred(values: Floats, starts: NDArray[np.intp]) -> Floats:
    """Each move's difference from the mean of its decision. `starts` are the decisions' first rows."""
    if len(starts) == len(values):  # these are positions, and not moves
        return values
    sizes = np.diff(starts, append=len(values))
    return values - np.repeat(np.add.reduceat(values, starts) / sizes, sizes)


def _slope(layers: Floats, inputs: Floats, target: Floats, starts: NDArray[np.intp]) -> Floats:
    """Of the squared error. The last row of `layers` is the outputs, and the last input is 1, for the biases."""
    whole, floor = np.rint(layers * _WEIGHT_UNIT), np.array([*[0] * (layers.shape[1] - 1), -np.inf])
    hidden = np.maximum(inputs @ whole[:-1], floor)
    scores = hidden @ whole[-1] / (_INPUT_UNIT * _WEIGHT_UNIT * _WEIGHT_UNIT)
    error = np.rint((centred(scores, starts) - target) * _ERROR_UNIT)
    to_weights = inputs.T @ ((hidden > floor) * error[:, None]) * layers[-1]
    slope: Floats = np.vstack([to_weights, error @ hidden / _WEIGHT_UNIT])
    return slope / (_INPUT_UNIT * _ERROR_UNIT * len(inputs))


def fit(
    inputs: NDArray[np.float32], worth: Floats, starts: NDArray[np.intp], units: int, steps: int, decay: float
) -> Network:
    """Least squares, on each move's difference from the mean of its decision; or, where each row stands alone, on itself.

    `decay` is what a unit of squared weight costs, in rows of unexplained variance.
    """
    from threadpoolctl import threadpool_limits

    lots, rows = np.random.RandomState(0), len(inputs)  # whose numbers no release of NumPy changes
    mean, spread = inputs.mean(axis=0, dtype=float), inputs.std(axis=0, dtype=float)
    used = np.flatnonzero(spread > 1e-6)
    scale, target = 1 / np.maximum(spread[used], 0.3), centred(worth, starts)
    target_unit = float(np.sqrt(np.square(target).cumsum()[-1] / rows)) + 1e-9

    batches, sizes, order = [], np.diff(starts, append=rows), lots.permutation(len(starts))
    for part in np.array_split(order, -(-len(order) // BATCH)):
        firsts = sizes[part].cumsum() - sizes[part]
        taken = np.repeat(starts[part] - firsts, sizes[part]) + np.arange(sizes[part].sum())
        standard = np.clip((inputs[taken][:, used] - mean[used]) * scale, -_LARGEST_INPUT, _LARGEST_INPUT)
        whole = np.rint(np.column_stack([standard, np.ones(len(taken))]) * _INPUT_UNIT).astype(np.int16)
        batches.append((whole, target[taken] / target_unit, firsts))

    layers = lots.uniform(-1, 1, (len(used) + 2, units)) / np.sqrt(len(used) + 1)
    layers[-1] = np.resize([0.1, -0.1], units)
    drift, size = np.zeros_like(layers), np.zeros_like(layers)
    with threadpool_limits(1):  # they are too small to share
        for step in range(steps):
            whole, wanted, firsts = batches[step % len(batches)]
            slope = _slope(layers, whole.astype(float), wanted, firsts) + decay / rows * layers
            drift += (1 - MOMENTUM) * (slope - drift)
            size += max(1 - MEMORY, 1 / (step + 1)) * (slope * slope - size)
            layers -= RATE * (1 - step / steps) * drift / (np.sqrt(size) + 1e-8)

    weights = np.zeros((inputs.shape[1], units))
    weights[used] = layers[:-2] * scale[:, None]
    return Network(weights, layers[-2] - (mean[:, None] * weights).sum(axis=0), layers[-1] * target_unit)
