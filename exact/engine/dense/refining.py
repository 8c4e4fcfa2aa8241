"""A levelling mix to any number of bits, by iterative refinement with exact residuals."""

import numpy as np

from exact.engine.dense.basis import Integers
from exact.engine.dense.subgames import bordered
from exact.engine.threads import one_blas_thread

_STEP_BITS = 50  # of a correction that are kept
_LEAST_GAIN = 4  # bits a step; with less, floats are too coarse for this square


@one_blas_thread()
def refined_weights(square: Integers, bits: int) -> list[int] | None:
    """Nearly the mix that levels the square's rows, in units of 2^-bits; None if none is found."""
    size, largest = len(square), int(np.abs(square).max()) or 1
    square = square.astype(object)
    try:
        inverse = np.linalg.inv(bordered((square / largest).astype(float)))
    except np.linalg.LinAlgError:
        return None
    weights, level, last = np.zeros(size, object), 0, bits + 1 + _LEAST_GAIN
    while True:
        residuals = np.append(level - square @ weights // largest, (1 << bits) - weights.sum())
        length = int(np.abs(residuals).max()).bit_length()
        if length <= size.bit_length() + _LEAST_GAIN:
            return [max(0, weight) for weight in weights]
        if length > last - _LEAST_GAIN:
            return None
        cut, last = max(0, length - _STEP_BITS), length
        step = inverse @ (residuals >> cut).astype(float)
        if not np.isfinite(step).all():
            return None
        *moves, rise = (round(entry) << cut for entry in step.tolist())
        weights, level = weights + np.array(moves, object), level + rise
