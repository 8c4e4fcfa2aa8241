"""A game under assumptions, as it was read; and its formulas, spelled for each medium."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from exact.base.game import SIDES
from exact.check import Theorem
from exact.check.games.symbolic.game import Symbolic
from exact.check.lemmas.regions import Region
from exact.check.numbers.multivariate import Point, Ratio
from exact.claims.fields import player_key
from exact.families.normal_form.game_view import payoff_slices, strategy_names
from exact.numbers.conditions.points import find_point
from exact.numbers.regions import strictly
from exact.render import formulas
from exact.render.blocks import Block, Fact, Math, count

Mixes = Sequence[Sequence[Ratio]]  # one player's, by information set


class Shown:
    """The game of a theorem, with names for its moves."""

    def __init__(self, theorem: Theorem) -> None:
        self.game = game = theorem.game_as(Symbolic)
        self.order, self.players = game.symbols, range(len(game.choices))

    @cached_property
    def sets(self) -> list[list[tuple[str, Sequence[str]]]]:
        """For each player, each information set's name and actions."""
        if not self.game.shape:
            return [list(own) for own in self.game.nodes.names]
        sizes = enumerate(self.game.shape)
        return [[("", strategy_names(self.game.labels, k, size))] for k, size in sizes]

    def player(self, k: int) -> str:
        """The player's name, or else its key."""
        names = self.game.nodes.game.names
        return names[k] if names else player_key(k, len(self.players))

    def inside(self, when: Region) -> Point | None:
        """A point of the region, off its boundary if it can be: factors are signed by it."""
        for part in when[:1]:
            closed = [*self.game.assume, *part]
            return find_point(strictly(closed)) or find_point(closed)
        return None

    def text(self, formula: Ratio, at: Point | None = None) -> Math:
        """A formula for a reader, perhaps with numbers for the symbols."""
        return formulas.formula_text(formula, self.order, at)

    def region(self, when: Region) -> Math:
        """Conditions for a reader, given the assumptions."""
        return formulas.region_text(when, self.order, self.game.assume)

    def strategy_text(self, player: int, mixes: Mixes, at: Point | None) -> Math:
        """On one line, such as `Hawk = V/C, Dove = (C - V)/C`."""
        parts: list[str] = []
        for (name, actions), mix in zip(self.sets[player], mixes, strict=True):
            for action, chance in zip(actions, mix, strict=True):
                label = action if self.game.shape else f"{name}:{action}"
                if chance:
                    parts.append(
                        label
                        if chance.same(1)
                        else Math.joined([label, " = ", self.text(chance, at)])
                    )
        return Math.joined(parts, ", ")

    def mix_text(self, player: int, mixes: Mixes, at: Point | None) -> Math:
        """As `strategy_text`; but a mix of moves that have no labels is a list of all of them."""
        if not self.game.shape or self.game.labels[player] or sum(map(bool, mixes[0])) == 1:
            return self.strategy_text(player, mixes, at)
        return Math.joined(["(", Math.joined((self.text(p, at) for p in mixes[0]), ", "), ")"])

    def shaped(
        self, player: int, mixes: Sequence[Sequence[Any]], spell: Callable[[Any], object]
    ) -> Any:
        """As results give a strategy: a tuple for a table, and by set and action for a tree."""
        if self.game.shape:
            return tuple(map(spell, mixes[0]))
        pairs = zip(self.sets[player], mixes, strict=True)
        return {
            name: dict(zip(actions, map(spell, mix), strict=True)) for (name, actions), mix in pairs
        }

    def facts(self) -> list[Block]:
        """The lines that name the game and its assumptions."""
        game = self.game
        size = "×".join(map(str, game.shape)) or f"a tree of {count(game.nodes.size, 'node')}"
        kind = count(len(self.players), "player")
        if game.is_constant_sum:
            kind = f"constant-sum; the {SIDES[game.maximiser]} player maximises"
        elif len(self.players) == 2:
            kind = "general-sum"
        assumed = formulas.conditions_text(game.assume, self.order, joint=", ")
        return [
            Fact("Game", f"{size} in {', '.join(self.order)}; {kind}"),
            *([Fact("Assuming", assumed)] if game.assume else []),
        ]

    def fields(self) -> dict[str, object]:
        """The keys of `--json` that say which game this is."""
        found: dict[str, object] = {"symbols": self.order}
        found["assume"] = formulas.region_json([self.game.assume], self.order)
        if len(self.game.shape) == 2:
            found |= {f"{side}_labels": x for side, x in zip(SIDES, self.game.labels, strict=True)}
        return found


class Spelling:
    """Formulas as text in SymPy's syntax; or given the user's own symbols, as SymPy's objects."""

    def __init__(self, shown: Shown, own: Mapping[str, Any] | None = None) -> None:
        self.shown, self.own = shown, own

    def formula(self, formula: Ratio, at: Point | None = None) -> Any:
        """As text for JSON, or in SymPy."""
        if self.own is None:
            return formulas.formula_json(formula, self.shown.order, at)
        return formulas.formula_sympy(formula, self.own, at)

    def region(self, when: Region) -> Any:
        """Conditions as text for JSON, or in SymPy."""
        if self.own is None:
            return formulas.region_json(when, self.shown.order)
        return formulas.region_sympy(when, self.own, self.shown.order)


def as_read(theorem: Theorem) -> list[Block]:
    """The table that the theorem is about."""
    shown = Shown(theorem)
    game = shown.game
    if not game.shape:
        return []
    is_lone = game.is_constant_sum and not game.cells[0][0] + game.cells[0][1]
    paid = [cell[game.maximiser : game.maximiser + 1] if is_lone else cell for cell in game.cells]
    title = f"Payoffs to the {SIDES[game.maximiser]} player" if is_lone else "Payoffs"
    return payoff_slices(game.labels, game.shape, lambda k: list(map(shown.text, paid[k])), title)
