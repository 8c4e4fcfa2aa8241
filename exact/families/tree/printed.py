"""A printed behaviour strategy: a printed distribution for each information set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, located, quote
from exact.base.files import decode, read_bytes
from exact.claims.context import Case
from exact.claims.strategies import Distribution, read_distribution, read_entries, show_distribution
from exact.families.tree.nodes import InformationSet
from exact.families.tree.solve import Behaviour, Box, realisation_plan
from exact.formats.json_text import parse_json

_ANYTHING = Fraction(0), Fraction(2)  # the upper end of a range is open


@dataclass(frozen=True)
class PrintedBehaviour:
    sets: Sequence[InformationSet]
    parts: Sequence[Distribution | None]  # None where the claim leaves a set out

    def __str__(self) -> str:
        sets = [each for each, part in zip(self.sets, self.parts, strict=True) if part]
        return str(Distribution(_labels(sets), [e for part in self.given for e in part.entries]))

    @property
    def given(self) -> list[Distribution]:
        return [part for part in self.parts if part]

    @property
    def sums_to_one(self) -> bool:
        return all(part.total == 1 for part in self.given)

    def scaled(self) -> Behaviour:
        """As printed, with each set's probabilities scaled to sum to 1."""
        return [
            part.scaled() if part else [Fraction(1, len(each.actions))] * len(each.actions)
            for each, part in zip(self.sets, self.parts, strict=True)
        ]

    def simplest(self, truncated: bool) -> Behaviour:
        return [
            next(part.simple_readings(truncated), default) if part else default
            for part, default in zip(self.parts, self.scaled(), strict=True)
        ]

    def boxes(self, truncated: bool = True) -> list[Box]:
        return [
            part.box(truncated) if part else [_ANYTHING] * len(each.actions)
            for each, part in zip(self.sets, self.parts, strict=True)
        ]

    def fits(self, strategy: Behaviour, truncated: bool = True) -> bool:
        pairs = zip(self.parts, strategy, strict=True)
        return all(part.fits(chances, truncated) for part, chances in pairs if part)


def show_behaviour(sets: Sequence[InformationSet], strategy: Sequence[Sequence[Fraction]]) -> str:
    """In the spelling of `--row`, with unused actions left out."""
    return show_distribution(_labels(sets), [chance for mix in strategy for chance in mix])


def _labels(sets: Sequence[InformationSet]) -> list[str]:
    return [f"{each.name}:{action}" for each in sets for action in each.actions]


def read_behaviour(case: Case, side: str) -> PrintedBehaviour:
    """A set may be left out if it offers no choice, or if the player's own moves rule it out."""
    sets, raw = case.game.sets[side], case.fields[side]
    with located(side, InputError):
        if isinstance(raw, str) and raw.lower().endswith(".json"):
            raw = _read_file(case, raw, side)
        pairs = zip(sets, _by_set(raw, sets), strict=True)
        printed = PrintedBehaviour(sets, [_read_part(each, part) for each, part in pairs])
        plan = realisation_plan(case.game, side, printed.scaled())
        befores = case.game.sequences[side].before
        for each, part, before in zip(sets, printed.parts, befores, strict=True):
            if part is None and plan[before] and len(each.actions) > 1:
                raise InputError(
                    f"the information set {quote(each.name)} needs probabilities, "
                    f"as in {quote(f'{each.name}:{each.actions[0]}=1')}"
                )
    return printed


def _read_file(case: Case, name: str, side: str) -> Any:
    """One strategy, or both as `exact solve --json` prints them."""
    data = read_bytes(case.folder / name)
    with located(name, InputError):
        node = parse_json(decode(data))
    is_a_set = any(each.name == side for each in case.game.sets[side])
    return node[side] if isinstance(node, dict) and side in node and not is_a_set else node


def _by_set(raw: Any, sets: Sequence[InformationSet]) -> list[Any]:
    """Each set's part of a strategy, as `read_distribution` takes it; None if it has none."""
    if isinstance(raw, str) and raw == "uniform":
        return [[Fraction(1, len(each.actions))] * len(each.actions) for each in sets]
    if isinstance(raw, Mapping):
        parts, names = {str(key): part for key, part in raw.items()}, {each.name for each in sets}
        if parts.keys() <= names:
            return [parts.get(each.name) for each in sets]
        unknown = next(key for key in parts if key not in names)
        if ":" not in unknown:
            known = ", ".join(quote(each.name) for each in sets[:6]) + ", ..." * (len(sets) > 6)
            raise InputError(f"there is no information set {quote(unknown)}; the sets are {known}")
    elif isinstance(raw, list | tuple) and all(isinstance(part, list | tuple) for part in raw):
        if len(raw) != len(sets):
            raise InputError(f"there are {len(raw)} lists for {len(sets)} information sets")
        return list(raw)
    labels = _labels(sets)
    entries = (entry.text if entry.unit else entry.value for entry in read_entries(raw, labels))
    groups = ([next(entries) for _ in each.actions] for each in sets)
    return [group if any(group) else None for group in groups]


def _read_part(each: InformationSet, raw: Any) -> Distribution | None:
    with located(f"the information set {quote(each.name)}", InputError):
        return None if raw is None else read_distribution(raw, each.actions)
