"""Small conveniences for HiGHS's floating-point methods."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

import highspy
import numpy as np

from exact.engine.dense.basis import Floats

INFINITY = highspy.kHighsInf
_PIVOTS_A_SLICE = 500


def new_model() -> Any:
    """A silent simplex solver, with tight tolerances and no presolve."""
    model = highspy.Highs()
    options = {
        "output_flag": False,
        "solver": "simplex",
        "presolve": "off",
        "primal_feasibility_tolerance": 1e-10,
        "dual_feasibility_tolerance": 1e-10,
    }
    for name, value in options.items():
        model.setOptionValue(name, value)
    return model


def run(model: Any) -> bool:
    """Solve, and say whether an optimum was reached. Ctrl-C is heard between slices of pivots."""
    model.setOptionValue("simplex_iteration_limit", _PIVOTS_A_SLICE)
    for _ in range(10 + (model.getNumRow() + model.getNumCol()) // 20):
        model.run()
        if model.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
            break
    return bool(model.getModelStatus() == highspy.HighsModelStatus.kOptimal)


def run_interior(model: Any) -> None:
    """The interior-point method cannot be sliced, so it gets a thread while Ctrl-C is awaited."""
    stop = Event()

    def work() -> None:
        model.run()
        model.resetGlobalScheduler(False)  # HiGHS's workers must not outlive this thread

    model.cbIpmInterrupt.subscribe(lambda event: event.interrupt(stop.is_set()))
    model.setOptionValue("solver", "ipm")
    with ThreadPoolExecutor(1) as pool:
        try:
            pool.submit(work).result()
        finally:
            stop.set()
    model.setOptionValue("solver", "simplex")


def add_columns(model: Any, costs: Floats, columns: Floats) -> None:
    """Add non-negative variables, one for each row of `columns`."""
    count, height = columns.shape
    model.addCols(
        count,
        costs,
        np.zeros(count),
        np.full(count, INFINITY),
        columns.size,
        np.arange(count, dtype=np.int32) * height,
        np.tile(np.arange(height, dtype=np.int32), count),
        columns.ravel(),
    )


def packing_model(height: int) -> Any:
    """An LP with rows "at most 1" and no variables yet."""
    model = new_model()
    nothing = np.zeros(0, dtype=np.int32)
    starts = np.zeros(height, dtype=np.int32)
    model.addRows(height, np.full(height, -INFINITY), np.ones(height), 0, starts, nothing, [])
    return model
