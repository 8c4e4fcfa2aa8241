"""What a claim prints of a tree's strategies, payoffs and beliefs."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain

from exact.base.errors import InputError, located, quote
from exact.base.game import Document, Raw
from exact.base.rationals import with_size
from exact.check.games.tree.refinements import Sequential
from exact.check.lemmas.gains import Gains
from exact.claims.context import Context
from exact.claims.fields import given_concept, wrong_concept
from exact.claims.labels import read_entries
from exact.claims.printed import Printed
from exact.claims.strategies import Box, PrintedStrategy, read_distribution, show_distribution
from exact.families.table.general_sum.printed import FITS
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.layout import Layout
from exact.families.tree.general_sum.play import Profile, by_set, seat
from exact.families.tree.nodes import Move
from exact.families.tree.reading import action_groups, read_behaviour

Boxes = dict[Move, Box]
Checked = Gains[tuple[tuple[Fraction, ...], ...]]
NAMES = {
    "nash": "Nash equilibrium",
    "subgame-perfect": "subgame-perfect equilibrium",
    "sequential": "sequential equilibrium",
}


class PrintedProfile:
    def __init__(self, context: Context[GameTree], concept: str | None = None) -> None:
        self.game = game = context.game
        self.layout, fields = Layout(game), context.fields
        self.concept = concept or given_concept(fields)
        if not concept and self.concept not in NAMES:
            raise wrong_concept(self.concept)
        self.given = context.strategies()
        self.strategies: list[PrintedStrategy] = []
        for player in range(game.seats):
            raw, partial = self.given.get(player, {}), context.flag("partial")
            with located(seat(game, player), InputError):
                partial = partial or player not in self.given
                self.strategies.append(
                    read_behaviour(
                        game, player, raw, context.folder, partial, self.concept in ("nash", "any")
                    )
                )
        self.payoffs = context.payoffs(may_be_first=game.constant_sum is not None)
        with located("beliefs", InputError):
            self.beliefs = dict(_read_beliefs(self.layout, fields.get("beliefs", {})))

    def __str__(self) -> str:
        parts = [f"{seat(self.game, k)}: {self.strategies[k]}" for k in self.given]
        parts += [f"payoffs: {', '.join(map(str, self.payoffs))}"] * bool(self.payoffs)
        for move, held in self.beliefs.items():
            digits = ", ".join(map(str, held.entries))
            parts.append(f"beliefs at {self.game.sets[move.player][move.place].name}: {digits}")
        return "; ".join(parts)

    @property
    def document(self) -> Document:
        """As the checker reads it."""
        free = [None] * (self.game.seats - len(self.payoffs))
        return {
            "concept": self.concept,
            "strategies": [strategy.spelled for strategy in self.strategies],
            "payoffs": [*(x.spelled for x in self.payoffs), *free],
            "beliefs": [[*move, held.spelled] for move, held in self.beliefs.items()],
        }

    @property
    def stated(self) -> Document:
        return {"kind": "profile", **self.document}

    @property
    def is_whole(self) -> bool:
        """Do the printed strategies settle the play?"""
        return not any(strategy.is_partial for strategy in self.strategies)

    def entries(self, move: Move) -> Sequence[Printed | None]:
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
        """The strategies as printed, and then as the simplest fractions with these digits."""
        literal = [strategy.literal() for strategy in self.strategies]
        pairs = zip(self.strategies, literal, strict=True)
        simple = [x if own.is_exact else next(own.simple_readings(True), x) for own, x in pairs]
        both = [literal] if simple == literal else [literal, simple]
        return [[by_set(self.game, k, x) for k, x in enumerate(numbers)] for numbers in both]

    def fit(self, facts: Checked) -> str | None:
        """The loosest way in which the checked numbers fit the digits, if they do."""
        pairs = [zip(self.payoffs, facts.payoffs, strict=False)]
        parts = list(zip(self.strategies, map(chain.from_iterable, facts.strategies), strict=True))
        if isinstance(facts, Sequential):
            parts += [(x, chain(facts.beliefs[m.player][m.place])) for m, x in self.beliefs.items()]
        entries = chain(*pairs, *(zip(own.entries, x, strict=True) for own, x in parts))
        fits = {"exact", *(entry.fit(number) for entry, number in entries if entry)}
        return None if None in fits else next(fit for fit in reversed(FITS) if fit in fits)

    def show(self, facts: Checked) -> str:
        mixes = (
            f"{seat(self.game, k)}: {show_distribution(own.names, [*chain(*facts.strategies[k])])}"
            for k, own in enumerate(self.strategies)
            if own.names
        )
        return "; ".join([*mixes, f"payoffs: {', '.join(map(with_size, facts.payoffs))}"])


def _read_beliefs(layout: Layout, raw: Raw) -> Iterator[tuple[Move, PrintedStrategy]]:
    """A table of sets for each player, or one table if the names say whose sets they are."""
    game = layout.game
    tables = [raw] if isinstance(raw, Mapping) else raw
    is_listed = isinstance(tables, list | tuple) and all(isinstance(t, Mapping) for t in tables)
    if not is_listed or (tables is raw and len(tables) != game.seats):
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
            nodes = [f"node {k + 1}" for k in range(len(layout.members[moves[0]]))]
            with located(f"the information set {quote(name)}", InputError):
                if isinstance(numbers, list | tuple) and len(numbers) != len(nodes):
                    raise InputError(f"it has {len(nodes)} nodes")
                if not any(layout.history(n)[1] for n in layout.members[moves[0]]):
                    if any(entry.value for entry in read_entries(numbers, nodes)):
                        raise InputError("chance never reaches it, so it has no beliefs")
                else:
                    yield moves[0], read_distribution(numbers, nodes)
