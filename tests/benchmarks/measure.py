"""Timing and Markdown tables for the benchmarks. A section is a module with `tables()`."""

import compileall
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from functools import cache
from importlib import import_module
from math import ceil
from typing import Any, NamedTuple

import exact
from exact import check
from exact.base import progress
from tests.support import certificate_of

ROUNDS = 3  # of a long comparison, of which the fastest counts


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[Any]]
    note: str = ""

    def markdown(self):
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        grid = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
        return "\n\n".join(filter(None, [f"### {self.title}", grid, self.note]))


class Timing(NamedTuple):
    result: Any
    seconds: float


class Process(NamedTuple):
    output: str
    seconds: float
    peak_bytes: int


def print_section(name):
    for table in import_module(f"tests.benchmarks.{name}").tables():
        print(table.markdown(), end="\n\n", flush=True)


def cpu_time():
    """Of this process and its finished children. A busy machine distorts it less than wall time."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work, budget=1.0, repeats=5):
    """The least CPU time of up to `repeats` calls; no call starts once `budget` is spent."""
    times = []
    while not times or (len(times) < repeats and sum(times) < budget):
        start = cpu_time()
        result = work()
        times.append(cpu_time() - start)
    return Timing(result, min(times))


def solve_and_check(game):
    """Two timings: of the solver, with its certificate, and of the checker, with its theorem."""
    solving = timed(lambda: certificate_of(game))
    return solving, timed(lambda: check.verify(solving.result))


def split_solve(source):
    """The fastest `exact.solve`: its value, and its seconds before the check and from there on."""
    runs = []

    def solve():
        marks, start = {}, cpu_time()
        with progress.listening(lambda step: marks.update({step: cpu_time()})):
            value = exact.solve(source).value
        checking = marks["checking the certificate"]
        runs.append((checking - start, cpu_time() - checking))
        return value

    return timed(solve, budget=3).result, *min(runs, key=sum)


def run(command, limit=600.0, cwd=None):
    """Run a program to its end, or stop it after `limit` seconds of CPU time and give None."""

    def set_limit():
        resource.setrlimit(resource.RLIMIT_CPU, (ceil(limit), ceil(limit)))

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        child = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=errors, cwd=cwd, preexec_fn=set_limit
        )
        _, status, usage = os.wait4(child.pid, 0)
        elapsed = usage.ru_utime + usage.ru_stime
        child.returncode = os.waitstatus_to_exitcode(status)
        if -child.returncode in (signal.SIGKILL, signal.SIGXCPU) and elapsed > 0.9 * limit:
            return None
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            raise RuntimeError(f"{command} failed:\n{output.read()[-2000:]}{errors.read()[-2000:]}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Process(output.read(), elapsed, usage.ru_maxrss * unit)


@cache
def _compile_once():
    compileall.compile_dir(exact.__path__[0], quiet=1)


def run_exact(*arguments, limit=7200):
    """The command as pip installs it, with its bytecode compiled."""
    _compile_once()
    return run([sys.executable, "-m", "exact", *arguments], limit)


def seconds(value):
    return f"{value:.3f} s" if value < 1 else f"{value:.2f} s" if value < 10 else f"{value:.0f} s"


def megabytes(count):
    return f"{count / 1e6:,.0f} MB"


def ratio(value):
    return f"{value:.1f}×" if value < 100 else f"{value:,.0f}×"
