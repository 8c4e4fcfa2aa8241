import csv
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import ROOT


def read_table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


def shipped_rows(first, last):
    return read_table(ROOT / "certificates/search/values.csv")[first - 1 : last]


def certificates(folder):
    return sorted(Path(folder).glob("*.cert.json"))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


@contextmanager
def started(module, *arguments, **options):
    """`python -m module`, killed at the end if it is still running."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    if os.name == "posix":  # a test run in the background would pass on that Ctrl-C is ignored
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()
