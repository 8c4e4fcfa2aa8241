"""`python -m tests.benchmarks [SECTION...]` prints the tables of docs/reference/benchmarks.md."""

import argparse
import os
import platform
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context

from tests.benchmarks import measure

SECTIONS = ["shapes", "decimals", "dense", "hard", "search", "trees"]
SECTIONS += ["refinements", "exploitability", "requests"]
SECTIONS += ["equilibria", "lists", "players", "concepts", "audits", "formulas", "stochastic"]
SECTIONS += ["continuous", "lean"]
LIBRARIES = ["numpy", "python-flint", "cvxopt", "highspy"]


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    sections = parser.parse_args().sections or SECTIONS
    if unknown := [name for name in sections if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}; Python {platform.python_version()}, {libraries}.\n", flush=True)
    failed = []
    for name in sections:
        # A process each, because a child's peak memory is never below its parent's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            try:
                pool.submit(measure.print_section, name).result()
            except Exception:
                traceback.print_exc()
                failed.append(name)
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
