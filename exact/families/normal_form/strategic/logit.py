"""Equilibria in floats: follow a path of logit responses, then settle by Newton's method."""

from collections.abc import Iterator, Mapping

import numpy as np

from exact.engine.dense.basis import Floats
from exact.families.normal_form.strategic.choices import Choices

SETTLED = 1e-13
_MAX_STEPS = 3000
_MAX_SHARPNESS = 1e11


def follow(game: Choices, prior: Floats) -> Iterator[Floats]:
    """Points ever nearer an equilibrium, where probability goes as prior × exp(sharpness × worth).

    For almost every prior these form one smooth path from sharpness 0 (McKelvey and Palfrey;
    Turocy). It may turn back, so it is followed by its length.
    """
    size, first = game.size, game.starts[game.owner]
    ratios = np.eye(size + 1)
    ratios[np.arange(size), first] -= 1
    start = np.log(prior / (game.members @ prior)[game.owner])
    offset = ratios[:size, :size] @ start

    def correction(state: Floats, tangent: Floats) -> Floats:
        """Newton's step across the tangent, and the tangent here, as two columns."""
        logs, sharpness = state[:size], state[size]
        (action_values, slopes), chances = game.in_logs(logs), np.exp(logs)
        matrix, sides = ratios.copy(), np.zeros((size + 1, 2))
        matrix[:size, :size] -= sharpness * slopes
        matrix[:size, size], matrix[size] = -action_values, tangent
        matrix[game.starts, :size] = game.members * chances
        sides[:size, 0] = logs - logs[first] - offset - sharpness * action_values
        sides[game.starts, 0], sides[size, 1] = game.members @ chances - 1, 1
        return np.linalg.solve(matrix, sides).T.astype(float)

    def advance(state: Floats, tangent: Floats, step: float) -> tuple[Floats, Floats, int] | None:
        state, allowed = state + step * tangent, 0.5
        for tries in range(6):
            if state[:size].max() > 1 or state[size] < 0:
                return None
            change, direction = correction(state, tangent)
            # An error in the logarithm of a negligible probability does no harm.
            error = np.abs(change / (1 + np.abs(state))).max()
            if not error < allowed:
                return None
            state, allowed = state - change, error / 2
            if error < 1e-3:
                length = np.sqrt(direction @ direction)  # 1/cosine of the turn
                return (state, direction / length, tries) if length < 1.15 else None
        return None

    state = np.append(start, 0.0)
    tangent = correction(state, np.eye(size + 1)[size])[1]
    tangent /= np.linalg.norm(tangent)
    step, goal = 2.0, 20.0
    for _ in range(_MAX_STEPS):
        try:
            moved = advance(state, tangent, step)
        except np.linalg.LinAlgError:
            moved = None
        if moved is None:
            if (step := step / 2.5) < 1e-7 * (1 + state[size]):
                break
            continue
        state, tangent, tries = moved
        step *= (2.5, 1.8, 1.2, 1, 0.8, 0.7)[tries]
        if state[size] > goal:
            yield np.exp(state[:size])
            if (goal := 2.5 * state[size]) > _MAX_SHARPNESS:
                return
    yield np.exp(state[:size])


def settle(
    game: Choices, point: Floats, pins: Mapping[int, float], steps: int = 12
) -> Floats | None:
    """A nearby equilibrium that has the pinned probabilities.

    Newton's method asks that each action's probability or its shortfall be 0, whichever is less.
    Damped least squares lets that work where equilibria are not isolated.
    """
    size, least = game.size, np.inf
    point, pinned, identity = point.copy(), list(pins), np.eye(game.size + len(game.sizes))
    sums = np.hstack([game.members, np.zeros((len(game.sizes),) * 2)])
    levels = None
    for turn in range(steps):
        point[pinned] = list(pins.values())
        action_values, slopes = game.at(point)
        if levels is None:
            levels = game.members @ (point * action_values) / np.maximum(game.members @ point, 1e-9)
        short = levels[game.owner] - action_values
        is_out = point < short
        errors = np.append(np.where(is_out, point, short), game.members @ point - 1)
        if (error := np.abs(errors).max()) < SETTLED:
            return point
        if turn > 3 and error > 2 * least:
            return None
        least = min(least, error)
        rows = np.where(is_out[:, None], identity[:size], np.hstack([-slopes, game.members.T]))
        matrix = np.vstack([rows, sums])
        matrix[:, pinned] = 0
        damping = max(error**2 / 100, 1e-15)
        try:
            change = np.linalg.solve(matrix.T @ matrix + damping * identity, matrix.T @ errors)
        except np.linalg.LinAlgError:  # the damping was lost in rounding
            change = np.linalg.lstsq(matrix, errors)[0]
        point, levels = np.clip(point - change[:size], 0, 1), levels - change[size:]
    return None
