"""Long work in Python shows its progress on a terminal, and nowhere else."""

import io
import sys
import time

import pytest

import exact
from exact.base import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_only_a_terminal_gets_progress(stream, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stderr", errors := stream())
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0.01)
    monkeypatch.setenv("TERM", "xterm")

    def rows():
        for _ in range(1000 if errors.isatty() else 5):
            if "reading the game" not in errors.getvalue():
                time.sleep(0.01)
        print("the user's own output")
        yield [1]

    assert exact.solve(rows()).value == 1
    assert ("reading the game" in errors.getvalue()) == errors.isatty()
    assert capsys.readouterr().out == "the user's own output\n"
