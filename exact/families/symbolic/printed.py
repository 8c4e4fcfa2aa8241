"""Strategies, payoffs and beliefs that are printed as formulas."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import SIDES, Document, Raw
from exact.base.symbols import require_one_reading
from exact.base.tables import move_names
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly, Ratio
from exact.claims.fields import Fields, claimed_payoffs, given_strategies, player_key, split_payoffs
from exact.claims.labels import by_name, read_chance
from exact.claims.printed import Printed, read_printed
from exact.claims.strategies import left_out, to_distribution
from exact.families.symbolic.game import SymbolicGame, formulas_document
from exact.families.tree.nodes import InformationSet, Move
from exact.families.tree.reading import by_set, needs_probabilities
from exact.numbers.conditions.algebra import cancelled, ratio_document
from exact.numbers.formulas import names_in

Entries = list[Ratio | None]  # None where a number is left open


class Reader:
    """Reads one claim. Each decimal becomes a symbol, unless `is_literal`."""

    def __init__(self, game: SymbolicGame, folder: Path, is_literal: bool = False) -> None:
        self.game, self.folder, self.is_literal = game, folder, is_literal
        self.decimals: dict[str, Printed] = {}

    def _named(self, decimal: Raw) -> str:
        self.decimals[name := f"_d{len(self.decimals)}"] = read_printed(decimal)
        return name

    def formula(self, raw: Raw) -> Ratio:
        """Its bottom is zero wherever it has no value as it is written."""
        number, symbols = None, self.game.assumptions.symbols
        if isinstance(raw, str):
            require_one_reading(raw, symbols.meanings)
        with suppress(InputError):
            number = read_printed(raw)
        if number and number.is_irrational:
            raise Undecided(f"{quote(raw)} is irrational; name it, as in --assume 'q^2 = 2, q > 0'")
        if number and number.unit and not self.is_literal:
            return Ratio.of(Poly.symbol(self._named(number)))
        if number:
            return Ratio.of(number.value)
        return symbols.read_claimed(raw, None if self.is_literal else self._named)

    def literal(self, formula: Ratio) -> Ratio:
        """With each decimal as it is written."""
        return formula.substitute({name: each.value for name, each in self.decimals.items()})

    def _mix(self, names: Sequence[str], given: Sequence[Raw], partial: bool) -> Entries:
        mix, decimals = Entries(), len(self.decimals)
        for name, entry in zip(names, given, strict=True):
            with located(f"the probability of {quote(name)}"):
                mix.append(
                    None
                    if entry is None and partial
                    else self.formula(0 if entry is None else entry)
                )
        if not any(map(names_in, given)):
            with suppress(_NotPlain):
                to_distribution(list(map(_chance, given)), names, partial)
        is_short = not partial and any(entry is None for entry in given)
        if is_short and decimals == len(self.decimals) and sum(filter(None, mix), Ratio.of(-1)):
            raise left_out("the probabilities do not sum to 1 for all the numbers")
        return mix

    def strategy(self, player: int, raw: Raw, partial: bool) -> list[Entries]:
        """A set may be left out if it offers no choice, or the player's own moves rule it out."""
        game, sets = self.game, self.game.frame.sets[player]
        if game.shape:
            names = move_names(game.labels[player], game.shape[player])
            return [self._mix(names, by_name(raw, names), partial)]
        mixes, is_reached = list[Entries](), [True]
        parts = by_set(raw, sets, player, self.folder)
        for each, part, before in zip(
            sets, parts, game.frame.sequences[player].before, strict=True
        ):
            is_padding = not is_reached[before] and all(entry in (0, "0") for entry in part)
            if is_padding or all(entry is None for entry in part):
                if is_reached[before] and len(part) > 1 and not partial:
                    raise needs_probabilities(each)
                mixes.append([None] * len(part))
            else:
                with located(f"the information set {quote(each.name)}", InputError):
                    mixes.append(self._mix(each.actions, part, partial))
            is_reached += [
                is_reached[before] and (p is None or bool(self.literal(p))) for p in mixes[-1]
            ]
        return mixes

    def payoffs(self, fields: Fields) -> Entries:
        """With a constant sum, one number is the value. In a symmetric game it is each player's."""
        game = self.game
        entries: Entries = [None] * game.player_count
        if (raw := claimed_payoffs(fields)) is not None:
            items = split_payoffs(raw, game.player_count, game.is_constant_sum or game.is_symmetric)
            if len(items) == 1 and not game.is_constant_sum:
                return [self.formula(items[0])] * game.player_count
            start = SIDES.index(game.payoffs_for) if len(items) == 1 else 0
            entries[start : start + len(items)] = map(self.formula, items)
        return entries

    def beliefs(self, raw: Raw) -> Iterator[list[object]]:
        """The printed beliefs, each with its player and information set."""
        from exact.families.tree.general_sum.layout import Layout
        from exact.families.tree.general_sum.printed import belief_places

        layout = Layout(self.game.frame)
        for (player, place), numbers in belief_places(layout, raw):
            size = len(layout.members[Move(player, place)])
            nodes = [f"node {k + 1}" for k in range(size)]
            with located(f"the information set {quote(self.game.frame.sets[player][place].name)}"):
                shares = self._mix(nodes, by_name(numbers, nodes), False)
            if size > 1:
                yield [player, place, formulas_document([x for x in shares if x is not None])]
            elif not all(x is not None and self.literal(x).same(1) for x in shares):
                raise InputError("the belief at a set of one node is 1")


class _NotPlain(Exception):
    """An entry without symbols is arithmetic, and no single number."""


def _chance(entry: Raw) -> Printed | None:
    try:
        return None if entry is None else read_chance(entry)
    except InputError:
        raise _NotPlain from None


class Claimed:
    """What one claim prints. `document` is the checker's form of it."""

    def __init__(
        self, game: SymbolicGame, fields: Fields, folder: Path, concept: str, partial: bool
    ) -> None:
        self.reader = reader = Reader(game, folder)
        self.concept, given = concept, given_strategies(fields, game.player_count)
        self.players, self.strategies = sorted(given), []
        for player, sets in enumerate(game.frame.sets):
            with located(player_key(player, game.player_count), InputError):
                own = reader.strategy(player, given[player], partial) if player in given else None
            self.strategies.append(own or list(map(_open, sets)))
        self.is_partial = partial and any(None in mix for k in given for mix in self.strategies[k])
        self.payoffs = reader.payoffs(fields)
        beliefs = list(reader.beliefs(fields["beliefs"])) if "beliefs" in fields else []
        self.document: Document = {
            "concept": concept,
            "strategies": [list(map(_json_form, own)) for own in self.strategies],
            "payoffs": _json_form(self.payoffs),
            "decimals": {name: each.json_form for name, each in reader.decimals.items()},
            **({"beliefs": beliefs} if beliefs else {}),
        }

    @property
    def has_payoffs(self) -> bool:
        """Is any payoff claimed?"""
        return any(paid is not None for paid in self.payoffs)

    @property
    def is_whole(self) -> bool:
        """Is every probability given?"""
        return not any(None in mix for own in self.strategies for mix in own)

    @property
    def literal(self) -> Mapping[str, Fraction]:
        """Each decimal's number, as it is written."""
        return {name: each.value for name, each in self.reader.decimals.items()}


def _open(each: InformationSet) -> Entries:
    return [None] * len(each.actions)


def _json_form(entries: Entries) -> list[object]:
    return [None if entry is None else ratio_document(entry) for entry in entries]


def exact_strategy(game: SymbolicGame, player: int, raw: Raw, folder: Path) -> list[list[Ratio]]:
    """One that is legal for all the numbers assumed. Decimals count as written."""
    mixes, require = [], game.assumptions.require
    given = Reader(game, folder, is_literal=True).strategy(player, raw, False)
    for each, entries in zip(game.frame.sets[player], given, strict=True):
        mix = [Ratio.of(int(k == 0)) if p is None else p for k, p in enumerate(entries)]
        for action, chance in zip(each.actions, mix, strict=True):
            what = f"the probability of {quote(action)}"
            require(Condition(chance.bottom, "!="), f"{what} divides by zero")
            require(Condition(chance.top * chance.bottom, ">="), f"{what} is negative")
        excess = cancelled(sum(mix, Ratio.of(-1)))
        require(Condition(excess.top, "="), "the probabilities do not sum to 1")
        mixes.append(list(map(cancelled, mix)))
    return mixes
