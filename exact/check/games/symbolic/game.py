"""A table or a tree whose entries are formulas, with the conditions that its symbols meet.

Lemma. A table is the tree in which the players move in turn, and nobody sees an earlier move.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

from ...core.game import SIDES, Game, Labels, fingerprint, read_player
from ...core.numerals import text
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_integer, read_list, read_object, read_text
from ...lemmas.conditions import Condition, both_ways, read_conditions, require_covered
from ...numbers.multivariate import Poly, Ratio, read_ratio
from ..tree.game import read_tree
from ..tree.nodes import Nodes
from .quotients import Quotient, defined, distribution, unsettled

MAX_NODES = 5_000
Formulas = tuple[Ratio, ...]


def _terms(poly: Poly) -> list[Json]:
    """In full and in one order, which `str` is not."""
    return sorted([monomial, text(c)] for monomial, c in poly.terms.items())


@dataclass(frozen=True, eq=False)
class Symbolic(Game):
    """A game in extensive form for all the numbers assumed. A table is held as a tree."""

    family = "symbolic"
    node: Json
    symbols: tuple[str, ...]
    assume: list[Condition]
    nodes: Nodes  # of a tree with the same moves, whose numbers mean nothing
    entries: Mapping[int, Formulas]  # each chance node's probabilities, and each end's payoffs
    shape: tuple[int, ...] = ()  # of a table
    labels: Labels = ()
    maximiser: int = 0  # whose payoff is the value, if the payoffs have a constant sum

    @cached_property
    def name(self) -> str:
        """It leaves out labels and assumptions."""
        spelling = [
            [[_terms(x.top), _terms(x.bottom)] for x in own] for own in self.entries.values()
        ]
        return fingerprint([self.nodes.game.name, spelling])

    def describe(self) -> str:
        size = "x".join(map(str, self.shape))
        what = f"{size} table" if self.shape else f"game tree of {self.nodes.size:,} nodes"
        assumed = " and ".join(map(str, self.assume)) or "nothing"
        return (
            f"the {what} in {', '.join(self.symbols)} with fingerprint {self.name}, "
            f"assuming {assumed}"
        )

    def difference(self, expected: "Symbolic") -> str | None:
        if both_ways(self.assume) != both_ways(expected.assume) or self.name != expected.name:
            return f"expected {expected.describe()}"
        names = (self.nodes.names, self.maximiser) == (expected.nodes.names, expected.maximiser)
        clash = any(a and b and a != b for a, b in zip(self.labels, expected.labels, strict=False))
        if clash or not names:
            return "its moves or its maximiser are other than expected"
        return self.nodes.game.chance_difference(expected.nodes.game)

    @property
    def choices(self) -> list[list[int]]:
        """For each player, the number of actions at each information set."""
        return self.nodes.game.choices

    @cached_property
    def cells(self) -> list[Formulas]:
        """Each end's payoffs. In a table the last player's strategy varies fastest."""
        return [self.entries[n] for n in self.nodes.payoffs]

    @cached_property
    def quotients(self) -> dict[int, list[Quotient]]:
        """The entries, with their denominators in factors."""
        return {n: list(map(Quotient.of, own)) for n, own in self.entries.items()}

    @cached_property
    def is_constant_sum(self) -> bool:
        """Do two players' payoffs add up to one formula at every end?"""
        first = self.cells[0]
        return len(first) == 2 and all((a + b).same(first[0] + first[1]) for a, b in self.cells)

    @cached_property
    def requirements(self) -> list[Condition]:
        """What makes it a game: each payoff has a value, and chance has probabilities."""
        chances = (each for n in self.nodes.chances for each in distribution(self.entries[n]))
        return unsettled([*defined(entry for own in self.cells for entry in own), *chances])

    def require_defined(self, proof: Json) -> None:
        """Every theorem about all the numbers assumed starts with this."""
        require_covered(self.assume, [self.requirements], proof["defined"], "proof.defined")


def read_formulas(
    node: Json, where: str, length: int | None, names: Sequence[str] | None
) -> Formulas:
    """With `names`, they may hold no other symbol."""
    formulas = tuple(read_ratio(entry, where) for entry in read_list(node, where, length))
    if names is not None and any(formula.symbols - set(names) for formula in formulas):
        raise Rejected(f"{where} has a name that is none of the symbols")
    return formulas


def read_symbols(game: Json) -> tuple[tuple[str, ...], list[Condition]]:
    """Names that start with _ are kept for the unknown numbers of a claim."""
    names = tuple(read_text(x, "a symbol") for x in read_list(game["symbols"], "game.symbols"))
    if len(set(names)) < len(names) or not all(x.isidentifier() and x[0] != "_" for x in names):
        raise Rejected("game.symbols must be different names, none of which starts with _")
    assume = read_conditions(game["assume"], "game.assume")
    if any(poly.symbols - set(names) for poly, _ in assume):
        raise Rejected("game.assume has a name that is none of the symbols")
    if not all(own.poly.symbols or own.holds_at({}) for own in assume):
        raise Rejected("game.assume has a false condition on no symbol")
    return names, assume


def _limit(nodes: int) -> None:
    if nodes > MAX_NODES:
        raise Undecided(f"a game with several symbols is limited to {MAX_NODES:,} cells or nodes")


def _as_tree(shape: Sequence[int]) -> Json:
    movers = SIDES if len(shape) == 2 else range(len(shape))
    nodes: list[Json] = [["end", ["0"] * len(shape)]]
    for mover, size in reversed(list(zip(movers, shape, strict=True))):
        nodes = [[mover, 0], *nodes * size]
    sets = [[{"name": "", "actions": list(map(str, range(size)))}] for size in shape]
    named = {"row_sets": sets[0], "column_sets": sets[1]} if len(shape) == 2 else {"sets": sets}
    return {"kind": "tree", "nodes": nodes, **named}


def read_table(game: Json) -> Symbolic:
    """A table of formulas, for any number of players."""
    read_object(game, "game", "kind symbols assume shape payoffs", "labels payoffs_for")
    names, assume = read_symbols(game)
    sizes = read_list(game["shape"], "game.shape")
    shape = tuple(read_integer(size, "each of game.shape", 1) for size in sizes)
    if not 1 <= len(shape) <= 20:
        raise Rejected("game.shape must have from 1 to 20 players")
    _limit(prod(shape))
    cells = read_list(game["payoffs"], "game.payoffs", prod(shape))
    nodes = Nodes(read_tree(_as_tree(shape)))
    payoffs = (read_formulas(cell, "each of game.payoffs", len(shape), names) for cell in cells)
    lists = read_list(game.get("labels", [None] * len(shape)), "game.labels", len(shape))
    labels = tuple(
        None if own is None else tuple(read_text(x, "a label") for x in read_list(own, "labels", n))
        for own, n in zip(lists, shape, strict=True)
    )
    maximiser = read_player(game.get("payoffs_for", "row"), "game.payoffs_for")
    entries = dict(zip(nodes.payoffs, payoffs, strict=True))
    return Symbolic(game, names, assume, nodes, entries, shape, labels, maximiser)


def read_game_tree(game: Json) -> Symbolic:
    """A tree with formulas for its payoffs and for chance."""
    read_object(
        game, "game", "kind symbols assume nodes", "sets row_sets column_sets players chance_names"
    )
    names, assume = read_symbols(game)
    _limit(len(read_list(game["nodes"], "game.nodes")))
    entries, plain = {}, []
    for n, node in enumerate(game["nodes"]):
        kind, content = read_list(node, f"game.nodes[{n}]", 2)
        if kind in ("chance", "end"):
            entries[n] = read_formulas(content, f"game.nodes[{n}]", None, names)
            content = ["0" if k else "1" for k in range(len(content))]
        plain.append([kind, content])
    frame = {key: game[key] for key in game.keys() - {"symbols", "assume"}}
    return Symbolic(game, names, assume, Nodes(read_tree({**frame, "nodes": plain})), entries)
