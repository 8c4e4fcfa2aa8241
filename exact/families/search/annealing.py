"""The search game in floating point, by cooling a guesser who errs.

At a temperature t the guesser draws a tree with a chance proportional to exp(-cost / t). The
hider's payoff is then smooth and concave: its gradient is the mean depth of each key, and its
Hessian is minus the covariance of the depths over t. Newton's method finds the weights that level
the mean depths, and follows them as t falls, until only the best trees are ever drawn.
"""

from typing import NamedTuple

import numpy as np

from exact.base.progress import report
from exact.engine.dense.basis import Floats
from exact.families.search.range_graph import RangeGraph, likely_edges, unfold

_HOTTEST, _COOLING, _COLDEST = 0.15, 0.5, 1e-9  # a key weighs about 1
_GRID = 2.0**-36  # sums of its multiples are exact, so ties stay ties however cold it gets
_ROUNDS, _RUNS, _STEPS = 100, 10, 15
_REACH = 50  # in temperatures: how far a weight may move before the graph needs new edges


class Frozen(NamedTuple):
    """The hider's chances of mirrored pairs, and edge costs that draw the guesser's trees."""

    hider: Floats
    graph: RangeGraph
    tolls: Floats


class _Point(NamedTuple):
    """A shift of the weights, in temperatures, and what the guesser does about it."""

    shift: Floats
    payoff: float
    chances: Floats
    gradient: Floats

    @property
    def error(self) -> float:
        return float(np.abs(self.gradient).max())


def anneal(n: int) -> Frozen:
    """Follow the guesser's logit response as its temperature falls."""
    guess = np.ones((n + 1) // 2)
    guess[0] = 2
    guess[-1] /= 1 + n % 2
    temperature, pairs, settled, newton = _HOTTEST, guess, None, _Newton()
    edges = likely_edges(unfold(guess, n) / (2 * temperature), 1e-7, np.arange(1, n + 1))
    graph = RangeGraph(n, edges)
    for _ in range(_ROUNDS):
        report(f"cooling the guesser: temperature {temperature:.0e}, {len(graph.edges):,} edges")
        pairs = np.round(pairs / _GRID) * _GRID
        tolls = graph.slacks(unfold(pairs, n)) / temperature
        shift = newton.level(graph, tolls, max(1e-8, temperature / 1000)).shift
        pairs = pairs + temperature * shift
        frozen = Frozen(pairs / pairs.sum(), graph, graph.slacks(unfold(shift, n), tolls))
        fresh = _regrow(graph, unfold(pairs, n), temperature)
        tolls = fresh.slacks(unfold(pairs, n)) / temperature
        if np.abs(shift).max() > _REACH or _evaluate(fresh, tolls, 0 * shift).error > 0.05:
            # Edges were missing, so this temperature is done again with them.
            graph = RangeGraph(n, np.union1d(graph.edges, fresh.edges))
            continue
        # Once no tree is left to freeze out, the path is a straight line and the guess is right.
        if np.abs(pairs - guess).max() < temperature / 100 or temperature < _COLDEST:
            break
        guess = pairs if settled is None else pairs + _COOLING * (pairs - settled)
        graph, settled, pairs, temperature = fresh, pairs, guess, _COOLING * temperature
    return frozen


def _regrow(graph: RangeGraph, weights: Floats, temperature: float) -> RangeGraph:
    """The graph for new weights. Rare edges are kept once there are few of them."""
    least = 1e-7 if temperature > 0.03 else 1e-9 if temperature > 0.005 else 1e-12
    nearby = np.unique(graph.length)[:, None] + np.arange(-4, 5)
    lengths = np.unique(nearby.clip(1, graph.n))
    return RangeGraph(graph.n, likely_edges(weights / temperature, least, lengths))


def _evaluate(graph: RangeGraph, tolls: Floats, shift: Floats) -> _Point:
    payoff, chances = graph.choices(unfold(shift, graph.n), tolls)
    depths = graph.mean_depths(chances)
    return _Point(shift, payoff, chances, depths - depths.mean())


class _Newton:
    """A Hessian costs dozens of gradients, so it is kept, and starts runs of BFGS steps."""

    def __init__(self) -> None:
        self.covariance: Floats | None = None

    def level(self, graph: RangeGraph, tolls: Floats, tolerance: float) -> _Point:
        """The shift, summing to zero, that makes the mean depths equal."""
        point = _evaluate(graph, tolls, np.zeros(graph.half))
        for run in range(_RUNS):
            if self.covariance is None or run % 2:
                self.covariance = graph.covariance(point.chances)
            damping = 1e-11 + 0.003 * float(np.linalg.norm(point.gradient))
            inverse = _centred_inverse(self.covariance, damping)
            history: list[tuple[Floats, Floats]] = []
            for _ in range(_STEPS):
                if point.error < tolerance or np.abs(point.shift).max() > _REACH:
                    return point
                reached = _climb(graph, tolls, point, _bfgs_step(inverse, history, point.gradient))
                move, fall = reached.shift - point.shift, point.gradient - reached.gradient
                if move @ fall > 0:
                    history.append((move, fall))
                point = reached
        return point


def _climb(graph: RangeGraph, tolls: Floats, start: _Point, step: Floats) -> _Point:
    """Take as much of the step as raises the payoff."""
    step = step * min(1, 10 / np.abs(step).max())
    for _ in range(20):
        end = _evaluate(graph, tolls, start.shift + step)
        before, after = float(start.gradient @ step), float(end.gradient @ step)
        # Near the top, rounding hides the gain in payoff, but not the change of slope.
        gain = end.payoff - start.payoff if before > 1e-7 else (before + after) / 2
        if gain > before / 20 or after >= before:
            break
        step *= max(0.1, min(0.5, before / (before - after)))
    return end


def _centred_inverse(covariance: Floats, damping: float) -> Floats:
    """The damped inverse, for steps that sum to zero."""
    centred = covariance - covariance.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    return np.linalg.inv(centred + 1 / len(centred) + damping * np.eye(len(centred)))


def _bfgs_step(inverse: Floats, history: list[tuple[Floats, Floats]], gradient: Floats) -> Floats:
    """The two-loop recursion, over earlier moves and the falls of the gradient along them."""
    step, shares = gradient.copy(), []
    for move, fall in reversed(history):
        shares.append(move @ step / (move @ fall))
        step -= shares[-1] * fall
    step = inverse @ step
    for move, fall in history:
        step += (shares.pop() - fall @ step / (move @ fall)) * move
    return step - float(step.mean())
