"""Other solvers on the LP "minimise v, where the column player's mix holds every row to v"."""

import re
import shutil
import tempfile
from pathlib import Path

import highspy
import numpy as np

from exact.base.rationals import brief, parse_rational, text
from tests.benchmarks.measure import ROUNDS, Timing, run, seconds, timed

PROGRAMS = {"SoPlex": "soplex", "QSopt_ex": "esolver"}
_ARGUMENTS = {
    "SoPlex": "--readmode=1 --solvemode=2 --int:syncmode=1 --int:checkmode=2 -f0 -o0 -X=g.sol g.lp",
    "QSopt_ex": "-L -O g.sol g.lp",
}
_BARE = {"presolve": "off", "run_crossover": "off"}
FASTEST_HIGHS = "interior point without presolve or crossover"  # as the section `dense` shows
HIGHS_METHODS = {
    FASTEST_HIGHS: {**_BARE, "solver": "ipx"},
    "interior point without crossover": {"solver": "ipx", "run_crossover": "off"},
    "HiPO": {**_BARE, "solver": "hipo"},
    "dual simplex": {**_BARE, "solver": "simplex"},
    "primal simplex": {**_BARE, "solver": "simplex", "simplex_strategy": 4},
    "PDLP": {**_BARE, "solver": "pdlp"},
}
_CONTENDERS = {
    FASTEST_HIGHS: "interior point",
    "dual simplex": "dual simplex",
    "primal simplex": "primal simplex",
}


def _lp_text(payoffs):
    # A term a line, because the readers limit the length of a line.
    lines = ["Minimize", " value: v", "Subject To"]
    for i, row in enumerate(payoffs):
        lines.append(f" r{i}: - v")
        lines += [f" {'-' if a < 0 else '+'} {text(abs(a))} y{j}" for j, a in enumerate(row) if a]
        lines.append(" <= 0")
    lines += [" total:", *(f" + y{j}" for j in range(len(payoffs[0]))), " = 1"]
    return "\n".join([*lines, "Bounds", " v free", "End", ""])


def race(payoffs, value, limit):
    """A cell for each exact peer, and the fastest one's seconds. Another value is an error."""
    cells, times = [], []
    for name, program in PROGRAMS.items():
        if not shutil.which(program):
            cells.append("skipped")
        elif (answer := _exact_peer(name, payoffs, limit)) is None:
            cells.append(f"over {limit} s")
            times.append(limit)
        elif answer.result is None:
            cells.append("no answer")
        elif answer.result != value:
            raise RuntimeError(f"{name} finds {brief(answer.result)}, and exact {brief(value)}")
        else:
            cells.append(seconds(answer.seconds))
            times.append(answer.seconds)
    return cells, min(times, default=None)


def absent():
    missing = [name for name, program in PROGRAMS.items() if not shutil.which(program)]
    return "".join(f" {name} was skipped: `{PROGRAMS[name]}` is not on PATH." for name in missing)


def _exact_peer(name, payoffs, limit):
    """The whole process's time and its value, None if it gave none; or None past the limit."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "g.lp").write_text(_lp_text(payoffs))
        command = [PROGRAMS[name], *_ARGUMENTS[name].split()]
        try:
            process, elapsed = timed(lambda: run(command, limit, folder), repeats=3)
        except RuntimeError:
            return Timing(None, 0.0)
        if process is None:
            return None
        answer = Path(folder, "g.sol")
        solution = answer.read_text() if answer.exists() else ""
    if not re.search(r"\[optimal\]|status:? OPTIMAL", process.output + solution):
        return Timing(None, elapsed)
    value = re.search(r"^v\s+(?:= )?(\S+)$", solution, re.MULTILINE)  # zeros are left out
    return Timing(parse_rational(value[1]) if value else 0, elapsed)


def highs(payoffs, value, method=FASTEST_HIGHS, limit=600):
    """HiGHS's seconds by one method, or None past the limit."""
    answer = _highs(payoffs, HIGHS_METHODS[method], limit)
    if answer and abs(answer.result - value) > 1e-3:
        raise RuntimeError(f"HiGHS finds {answer.result}, and exact {brief(value)}")
    return answer and answer.seconds


def fastest_highs(payoffs, value):
    """The name and the seconds of the fastest method. Each is stopped once it cannot win."""
    name, best = None, 60.0
    for method, short in _CONTENDERS.items():
        if (elapsed := highs(payoffs, value, method, 1.5 * best)) and elapsed < best:
            name, best = (method, short), elapsed
    again = [highs(payoffs, value, name[0]) for _ in range(ROUNDS - 1) if best < 2]
    return name[1], min([best, *again])


def _highs(payoffs, options, limit):
    """HiGHS's time, without building the model, and its value; or None past the limit."""
    m, n = len(payoffs), len(payoffs[0])
    table = np.block([[np.array(payoffs, dtype=float), -np.ones((m, 1))], [np.ones(n), 0]])
    model, infinity = highspy.Highs(), highspy.kHighsInf
    for option, setting in {"output_flag": False, "time_limit": float(limit), **options}.items():
        if model.setOptionValue(option, setting) != highspy.HighsStatus.kOk:
            return None
    model.addVars(n + 1, np.append(np.zeros(n), -infinity), np.full(n + 1, infinity))
    model.changeColCost(n, 1)
    model.addRows(
        m + 1,
        np.append(np.full(m, -infinity), 1),
        np.append(np.zeros(m), 1),
        table.size,
        np.arange(m + 1, dtype=np.int32) * (n + 1),
        np.tile(np.arange(n + 1, dtype=np.int32), m + 1),
        table.ravel(),
    )
    elapsed = timed(model.run, repeats=1).seconds
    if model.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    return Timing(model.getObjectiveValue(), elapsed)
