"""Fits a small network that tells which of the moves at a decision is worth most."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
# It stops when one decision in so many, which it is not fitted to, gains no more.
STEPS, PATIENCE, HELD_OUT = 120, 25, 6
DECAY = 30.0  # what a unit of squared weight costs, in rows of unexplained variance


class Network(NamedTuple):
    """The last unit is linear, and the others are rectified."""

    weights: Floats  # inputs by units
    biases: Floats
    outputs: Floats


def fit(inputs: Floats, worth: Floats, starts: NDArray[np.intp], units: int, seed: int, longer: float = 1) -> Network:
    """Least squares, on each move's difference from the mean of its decision. `starts` are the decisions' first rows.

    Rows with little noise bear a `longer` fit, with less decay.
    """
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    rows, width = inputs.shape
    sizes = np.diff(starts, append=rows)

    def centred(values: Floats) -> Floats:
        return values - np.repeat(np.add.reduceat(values, starts) / sizes.astype(np.float32), sizes)

    mean, spread = (
        inputs.mean(axis=0, dtype=float).astype(np.float32),
        inputs.std(axis=0, dtype=float).astype(np.float32),
    )
    scale = np.where(spread > 1e-6, 1 / np.maximum(spread, 0.1), 0).astype(np.float32)
    target, standard = centred(worth), (inputs - mean) * scale
    target /= target.std() + 1e-9
    floor = np.array([*[0] * (units - 1), -np.inf], np.float32)

    is_held_out = np.repeat(np.arange(len(starts)) % HELD_OUT == 0, sizes)
    best, least_error, steps_since = np.zeros(0), np.inf, 0

    def parts(flat: NDArray[np.float64]) -> Network:
        matrix = flat.astype(np.float32).reshape(width + 2, units)
        return Network(matrix[:width], matrix[width], matrix[width + 1])

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        nonlocal best, least_error, steps_since
        weights, biases, outputs = parts(flat)
        hidden = standard @ weights
        hidden += biases
        np.maximum(hidden, floor, out=hidden)
        error = centred(hidden @ outputs) - target
        if (held_out := np.square(error[is_held_out], dtype=float).sum()) < least_error:
            best, least_error, steps_since = flat.copy(), held_out, 0
        if (steps_since := steps_since + 1) > PATIENCE * longer:
            raise StopIteration
        error[is_held_out] = 0
        to_outputs = error @ hidden
        np.greater(hidden, floor, out=hidden)
        hidden *= error[:, None]
        slope = np.vstack([standard.T @ hidden * outputs, np.ones(rows, np.float32) @ hidden * outputs, to_outputs])
        cost = np.square(error, dtype=float).sum() - rows + DECAY / longer**2 * flat @ flat
        return 1000 * cost / rows, 2000 * (slope.ravel() + DECAY / longer**2 * flat) / rows

    first = np.random.default_rng(seed).normal(0, 0.3 / np.sqrt(width), (width + 2, units))
    first[-1] = np.resize([0.1, -0.1], units)
    with suppress(StopIteration), threadpool_limits(1):  # the order of a sum must not depend on the cores
        minimize(
            loss,
            first.ravel(),
            jac=True,
            method="L-BFGS-B",
            options=dict.fromkeys(("maxfun", "maxiter"), int(STEPS * longer)),
        )
    found = parts(best)
    weights = found.weights * scale[:, None]
    return Network(weights, found.biases - mean @ weights, found.outputs)
