"""A printed profile of a tree, set by set."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from exact.base.errors import InputError, located, quote
from exact.base.game import Raw
from exact.check.games.tree.refinements import Sequential
from exact.claims.labels import read_entries
from exact.claims.printed import Printed
from exact.claims.strategies import Box, PrintedStrategy, read_distribution
from exact.families.general_sum.printed import FITS, PrintedProfile
from exact.families.tree.general_sum.layout import Layout
from exact.families.tree.general_sum.play import Profile, by_set
from exact.families.tree.nodes import Move
from exact.families.tree.reading import action_groups

Boxes = dict[Move, Box]


class PrintedBySet:
    """The same claim, with its entries grouped by information set."""

    def __init__(self, layout: Layout, claim: PrintedProfile) -> None:
        self.layout, self.game, self.claim = layout, layout.game, claim
        self.concept, self.strategies, self.payoffs = claim.concept, claim.strategies, claim.payoffs
        self.beliefs = {Move(*place): held for place, held in claim.beliefs.items()}

    def entries(self, move: Move) -> Sequence[Printed | None]:
        """The printed probabilities at one information set."""
        actions = self.game.sequences[move.player].actions[move.place]
        return self.strategies[move.player].entries[actions.start - 1 : actions.stop - 1]

    def boxes(self, fit: str = "truncated") -> Boxes:
        """Each probability's range, if the digits are to fit so well."""
        boxes = {}
        for player, own in enumerate(self.strategies):
            box = (own.at_face_value() if fit == "exact" else own).box(fit == "truncated")
            for place, group in enumerate(action_groups(self.game, player)):
                boxes[Move(player, place)] = box[group.start : group.stop]
        return boxes

    def readings(self) -> list[Profile]:
        """Exact profiles that have the digits."""
        return [
            [by_set(self.game, k, numbers) for k, numbers in enumerate(reading)]
            for reading in self.claim.readings()
        ]

    def fit(self, facts: Any) -> str | None:
        """The loosest way in which a rational profile fits the digits, if it does."""
        pairs: list[tuple[Printed | None, Any]] = list(self.claim.pairs(facts))
        for move, held in self.beliefs.items() if isinstance(facts, Sequential) else ():
            pairs += zip(held.entries, facts.beliefs[move.player][move.place], strict=True)
        fits = {"exact", *(entry.fit(number) for entry, number in pairs if entry)}
        return None if None in fits else next(fit for fit in reversed(FITS) if fit in fits)


def belief_places(layout: Layout, raw: Raw) -> Iterator[tuple[Move, Raw]]:
    """A table of sets for each player, or one table if the names say whose sets they are."""
    game = layout.game
    tables = [raw] if isinstance(raw, Mapping) else raw
    is_listed = isinstance(tables, list | tuple) and all(isinstance(t, Mapping) for t in tables)
    if not is_listed or (tables is raw and len(tables) != game.player_count):
        raise InputError("give a table for each player, from information sets to probabilities")
    named: dict[str, list[Move]] = {}
    for move in layout.members:
        named.setdefault(game.sets[move.player][move.place].name, []).append(move)
    for player, table in enumerate(tables):
        for name, numbers in table.items():
            moves = [m for m in named.get(str(name), ()) if tables is not raw or m.player == player]
            if len(moves) != 1:
                fault = "several players have an" if moves else "there is no"
                raise InputError(f"{fault} information set {quote(name)}")
            yield moves[0], numbers


def read_beliefs(layout: Layout, raw: Raw) -> Iterator[tuple[Move, PrintedStrategy]]:
    """The printed beliefs at each set that chance allows."""
    for move, numbers in belief_places(layout, raw):
        name = layout.game.sets[move.player][move.place].name
        nodes = [f"node {k + 1}" for k in range(len(layout.members[move]))]
        with located(f"the information set {quote(name)}", InputError):
            if isinstance(numbers, list | tuple) and len(numbers) != len(nodes):
                raise InputError(f"it has {len(nodes)} nodes")
            if not any(layout.history(n)[1] for n in layout.members[move]):
                if any(entry.value for entry in read_entries(numbers, nodes)):
                    raise InputError("chance never reaches it, so it has no beliefs")
            else:
                yield move, read_distribution(numbers, nodes)
