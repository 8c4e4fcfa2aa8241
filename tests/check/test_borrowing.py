"""Solvers do not borrow the checker's reasoning, so that one bug cannot hide on both sides."""

import ast
from importlib import import_module
from inspect import isclass, isfunction, ismodule

import pytest

from exact.check.core.game import Game
from tests.support import ROOT

# Classes of facts, type aliases and constants are free. These are the functions that may be used.
ALLOWED = {
    *(
        "verify",
        "read_game",
        "check_claim",
        "check_verdict",
        "verdict_on",
    ),  # to have something checked
    *("as_integers", "brief", "parse_integer", "text", "limit_work", "in_order"),
    *(
        "parse_json",
        "read_rational",
        "read_real",
        "read_root",
        "read_tree",
        "read_digits",
    ),  # spellings
    # Continuous games: the notation of formulas; and the lists of signs that a proof must settle.
    *("between", "branches", "minus", "names_in", "substituted", "read_formula", "as_general"),
    *(
        "list_equilibrium",
        "list_refutation",
        "list_mirrored",
        "list_reading",
        "as_read",
        "demands",
        "require_types",
    ),
    *("polynomial_text", "rational"),
}
GAMES_AS_DATA = ("Game", "GeneralGame")  # the second holds formulas, which solvers evaluate anew
SOURCES = [
    path for path in sorted((ROOT / "exact").rglob("*.py")) if "check" not in path.parts[-4:]
]


def only_shows(path):
    """Such a module has a theorem in hand, and may ask the checker's game about it."""
    return path.stem.endswith(("view", "plots", "lean")) or "render" in path.parts[-3:]


def borrowed(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith("exact.check."):
            for alias in node.names:
                found = {alias.name: getattr(import_module(node.module), alias.name)}
                if ismodule(module := found[alias.name]):
                    uses = (n for n in ast.walk(tree) if isinstance(n, ast.Attribute))
                    used = (
                        n.attr for n in uses if ast.unparse(n.value) == (alias.asname or alias.name)
                    )
                    found = {name: getattr(module, name) for name in used}
                for name, thing in found.items():
                    is_game = (
                        isclass(thing)
                        and issubclass(thing, Game)
                        and thing.__name__ not in GAMES_AS_DATA
                    )
                    if is_game or (isfunction(thing) and name not in ALLOWED):
                        yield name
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("exact.check"))


def test_only_the_allowed_names_are_imported():
    solvers = (path for path in SOURCES if not only_shows(path))
    found = {str(path): list(borrowed(path.read_text(encoding="utf-8"))) for path in solvers}
    assert not {path: names for path, names in found.items() if names}


@pytest.mark.parametrize(
    "source",
    [
        "from exact.check.games.search import first_guess_costs",
        "from exact.check.games.tree.game import Tree",
        "from exact.check.lemmas import rays\nrays.extreme_rays()",
    ],
)
def test_borrowing_is_noticed(source):
    assert list(borrowed(source))
