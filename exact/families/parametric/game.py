"""A zero-sum table or tree whose entries are formulas in one symbol, with that symbol's range."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import lcm
from typing import Any, NoReturn

from exact.base.errors import Undecided
from exact.base.game import Document, Game, Raw
from exact.base.proving import Prover
from exact.base.rationals import simplest, text
from exact.base.tables import label_document
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.parametric.formulas import Poly, common_denominator, constant, json_form
from exact.families.parametric.roots import Interval
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End
from exact.families.tree.sequences import Sequences
from exact.numbers.rational_functions import Function

WeightedPayoffs = dict[tuple[int, ...], Poly]


@dataclass(frozen=True, repr=False, eq=False)
class ParametricGame(Game):
    """`frame` has the moves and the labels, and its numbers mean nothing.

    `entries` has each row of a table; or, in preorder, each chance node's probabilities and each
    end's payoff to the first player.
    """

    family = "parametric"
    name: str
    range: Interval
    frame: MatrixGame | GameTree
    entries: list[list[Function]]
    meanings: dict[str, Function]  # of each symbol that a claim may use
    assumed: Callable[[], Game]  # gives the same game, with the range as an assumption
    symbol: Any = None  # the user's own SymPy symbol, which may carry assumptions

    @property
    def maximiser(self) -> int:
        """The player whose payoffs the entries are."""
        return int(getattr(self.frame, "payoffs_for", "row") == "column")

    @cached_property
    def sequences(self) -> list[Sequences]:
        """A table is a tree in which each player has one information set."""
        if isinstance(self.frame, GameTree):
            return self.frame.sequences
        return [Sequences([range(1, size + 1)], [0]) for size in self.frame.shape]

    @cached_property
    def chances(self) -> list[Poly]:
        """Polynomials that vanish where a chance probability does."""
        if isinstance(self.frame, MatrixGame):
            return []
        nodes = (node for node in self.frame.nodes if isinstance(node, Draw | End))
        pairs = zip(nodes, self.entries, strict=True)
        return [p.top for node, own in pairs if isinstance(node, Draw) for p in own]

    @cached_property
    def form(self) -> tuple[WeightedPayoffs, Poly]:
        """The payoff for each pair of last actions, weighted by chance; and their denominator."""
        terms = list(self._terms())
        denominator, weighted_payoffs = (
            common_denominator(term for _, term in terms),
            WeightedPayoffs(),
        )
        for key, term in terms:
            weighted_payoffs[key] = weighted_payoffs.get(key, 0) + term.top * (
                denominator // term.bottom
            )
        scale = lcm(*(int(p.denom()) for p in (denominator, *weighted_payoffs.values())))
        whole = {
            key: (weighted_payoff * scale).numer()
            for key, weighted_payoff in weighted_payoffs.items()
        }
        return whole, (denominator * scale).numer()

    def _terms(self) -> Iterator[tuple[tuple[int, ...], Function]]:
        if isinstance(self.frame, MatrixGame):
            for i, row in enumerate(self.entries, 1):
                yield from (((i, j), entry) for j, entry in enumerate(row, 1))
            return
        entries, ends, reaches = iter(self.entries), self.frame.ends(), [constant(1)]
        for node in self.frame.nodes:
            reach = reaches.pop()
            if isinstance(node, End):
                yield next(ends)[2], reach * next(entries)[0]
            elif isinstance(node, Draw):
                reaches += [reach * chance for chance in reversed(next(entries))]
            else:
                reaches += [reach] * self.frame.width(node)

    def _in_form_of(self, certificate_game: Raw) -> Game:
        """Only the value is proved in pieces. All else takes the range as an assumption."""
        is_assumed = isinstance(certificate_game, dict) and "assume" in certificate_game
        return self.assumed() if is_assumed else self

    def document(self) -> Document:
        rows = (list(map(json_form, own)) for own in self.entries)
        head = {"symbol": self.name, "range": self.range.json_form()}
        if isinstance(self.frame, MatrixGame):
            table = {"payoffs_for": self.frame.payoffs_for, **label_document(*self.frame.labels)}
            return {"kind": "parametric-matrix", **head, **table, "payoffs": list(rows)}
        tree = self.frame.document()
        tree.pop("chance_names", None)  # no theorem about a value mentions them
        nodes = [[k, next(rows) if k in ("chance", "end") else own] for k, own in tree["nodes"]]
        return {**head, **tree, "kind": "parametric-tree", "nodes": nodes}

    def __repr__(self) -> str:
        return "<{} in {} from {} to {}>".format(
            repr(self.frame).strip("<>"), self.name, *self.range.json_form()
        )


def needs_a_number(prover: Prover[ParametricGame], *_: object) -> NoReturn:
    """Refuse a request that is not answered over a range, with a number from that range."""
    game = prover.game
    number = text(simplest(*sorted(map(game.range.sample, (0, 1)))))
    raise Undecided(
        f"this request needs a number for the symbol, as in --parameter {game.name}={number} "
        "in place of the range"
    )
