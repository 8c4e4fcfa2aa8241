"""One player of a matrix or search game, as claims about that player need it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from exact.base.errors import InputError, located
from exact.base.game import OTHER
from exact.base.rationals import text, with_decimal
from exact.check import Rejected, Theorem
from exact.check.core.numerals import read_rational
from exact.check.games.search import read_tree
from exact.claims.context import Case
from exact.claims.printed import read_printed
from exact.claims.strategies import Distribution, read_distribution, show_distribution
from exact.families.search.game import SearchGame, WeightedTree
from exact.families.search.guesser_optima import GuesserFace
from exact.families.zero_sum.model import Arena, Mix, arena_of, guarantee_certificate
from exact.families.zero_sum.optima import OptimalFace
from exact.formats.json_text import require_keys


class Player:
    def __init__(self, case: Case, side: str) -> None:
        self.case, self.side = case, side
        self.arena: Arena = case.shared.setdefault("arena", arena_of(case.game))
        self.is_guesser = isinstance(case.game, SearchGame) and side == "column"
        numbers = [str(number) for number in range(1, self.arena.size(side) + 1)]
        self.names: Sequence[str] = getattr(case.game, f"{side}_labels", None) or numbers

    @cached_property
    def opponent(self) -> "Player":
        return Player(self.case, OTHER[self.side])

    @cached_property
    def value(self) -> Fraction:
        return read_rational(self.case.solution()["claim"]["value"], "the value")

    @cached_property
    def face(self) -> OptimalFace:
        proof, sides = self.case.solution()["proof"], (self.side, OTHER[self.side])
        mixes = (self.arena.read(side, proof[side]) for side in sides)
        kind = GuesserFace if self.is_guesser else OptimalFace
        return kind(self.arena, self.side, self.value, *mixes)

    def read(self, key: str) -> Distribution:
        with located(key, InputError):
            return read_distribution(self.case.fields[key], self.names)

    def read_trees(self, key: str) -> Mix | None:
        """The guesser's mix, if the claim spells out trees and not only first guesses."""
        raw = self.case.fields[key]
        if not self.is_guesser or not isinstance(raw, list | tuple) or not raw:
            return None
        trees = [tree._asdict() if isinstance(tree, WeightedTree) else tree for tree in raw]
        if not isinstance(trees[0], dict):
            return None
        document = []
        for number, tree in enumerate(trees, 1):
            require_keys(tree, f"tree {number}", ["guesses"], ["probability"])
            guesses = list(tree["guesses"]) if type(tree["guesses"]) is tuple else tree["guesses"]
            try:
                read_tree(guesses, f"tree {number}: guesses", len(self.names), Fraction(1))
            except Rejected as error:
                raise InputError(str(error)) from None
            chance = read_printed(tree.get("probability", 1)).value
            document.append({"probability": text(chance), "guesses": guesses})
        mix = self.arena.read(self.side, document)
        if sum(mix.values()) != 1 or min(mix.values()) < 0:
            raise InputError("the trees' probabilities must be exact, not negative, and sum to 1")
        return mix

    def openings(self, mix: Mix) -> tuple[Fraction, ...]:
        return tuple(self.arena.openings(self.side, mix))

    def show(self, mix: Mix) -> str:
        return show_distribution(self.names, self.openings(mix))

    def show_pure(self, pure: Any) -> tuple[Any, str]:
        """A pure strategy for JSON, and in words."""
        if self.is_guesser:
            guesses = [key + 1 for key in pure]
            return guesses, "the tree " + " ".join(map(str, guesses[:12])) + " ..." * (
                len(pure) > 12
            )
        return self.names[pure], f"{self.side} {self.names[pure]!r}"

    def exploit(self, mix: Mix) -> tuple[dict[str, Any], str]:
        """The checked guarantee of a mix and the reply that enforces it, as data and in words."""
        certificate = guarantee_certificate(self.case.game, self.arena, self.side, mix)
        guarantee = self.case.prove(certificate).facts["guarantee"]
        reply, words = self.opponent.show_pure(self.arena.best_reply(self.side, mix)[1])
        data = {"guarantee": guarantee, "reply": reply}
        verb = "guarantees" if self.side == self.arena.maximiser else "concedes"
        return data, f"{verb} {with_decimal(guarantee)} (against {words})"

    def prove(self, kind: str, claim: dict[str, Any], proof: dict[str, Any]) -> Theorem:
        """Prove a claim that states the game's value and this side."""
        whole = {"kind": kind, "value": text(self.value), "side": self.side, **claim}
        return self.case.prove(self.case.game.certificate(whole, proof))

    def prove_optimal(
        self, mix: Mix, kind: str = "optimal", reply: Mix | None = None, **more: Any
    ) -> Theorem:
        claim = {"strategy": self.arena.document(self.side, mix), **more}
        return self.prove(kind, claim, {"reply": self.opposing_document(reply)})

    def opposing_document(self, reply: Mix | None = None) -> list[Any]:
        return self.arena.document(OTHER[self.side], reply or self.face.opposing)

    def is_optimal(self, mix: Mix) -> bool:
        return self.arena.best_reply(self.side, mix)[0] == self.value
