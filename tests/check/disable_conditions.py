"""Disable each of the checker's conditions in turn, and expect a test to fail without it.

    python -m tests.check.disable_conditions [pytest arguments; by default tests/check]

A condition is a `raise Rejected`, or a call of a `require...` function as a statement. Each test
runs once to see which conditions stop it, and then again without each of those. The conditions that
no test needs are listed, and the exit code is 1 if there are any.
"""

import ast
import signal
import sys
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

CHECKER = Path(__file__).resolve().parents[2] / "exact/check"
SECONDS = 20  # a test that hangs without a condition needs it


class Conditions(ast.NodeTransformer):
    """Rewrites the checker as it is imported, and acts as a pytest plugin."""

    def __init__(self):
        self.known, self.met, self.needed = set(), set(), set()
        self.disabled = self.path = None

    @contextmanager
    def guard(self, place):
        try:
            yield place != self.disabled
        except Exception:
            self.met.add(place)
            raise

    def guarded(self, node):
        self.known.add(place := (self.path, node.lineno))
        (wrapper,) = ast.parse(f"with _guard({place!r}) as _on:\n if _on: pass").body
        wrapper.body[0].body = [node]
        for part in ast.walk(wrapper):
            ast.copy_location(part, node)
        return wrapper

    def visit_Raise(self, node):
        return self.guarded(node) if ast.unparse(node).startswith("raise Rejected") else node

    def visit_Expr(self, node):
        name = ast.unparse(node.value.func) if isinstance(node.value, ast.Call) else ""
        return (
            self.guarded(node)
            if name.rpartition(".")[2].lstrip("_").startswith("require")
            else node
        )

    def install(self):
        plain = SourceFileLoader.exec_module

        def exec_module(loader, module):
            path = Path(loader.path).resolve()
            if not path.is_relative_to(CHECKER):
                return plain(loader, module)
            self.path, module._guard = str(path.relative_to(CHECKER)), self.guard
            tree = self.visit(ast.parse(path.read_text(encoding="utf-8")))
            exec(compile(tree, path, "exec"), vars(module))  # noqa: S102 (our own source)

        SourceFileLoader.exec_module = exec_module

    def fails_without(self, place, item):
        self.disabled = place
        signal.alarm(SECONDS)
        try:
            return any(report.failed for report in runtestprotocol(item, log=False))
        finally:
            signal.alarm(0)
            self.disabled = None

    def pytest_runtest_protocol(self, item):
        self.met = set()
        if not any(report.failed for report in runtestprotocol(item)):
            self.needed |= {p for p in self.met - self.needed if self.fails_without(p, item)}
        return True


def main():
    conditions = Conditions()
    conditions.install()
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail("hangs"))
    code = pytest.main(
        ["-q", "--assert=plain", *(sys.argv[1:] or ["tests/check"])], plugins=[conditions]
    )
    idle = sorted(conditions.known - conditions.needed)
    for path, line in idle:
        print(f"exact/check/{path}:{line}: no test fails without this condition")
    print(f"{len(conditions.needed)} of {len(conditions.known)} conditions are needed by a test")
    return int(bool(code or idle))


if __name__ == "__main__":
    sys.exit(main())
