"""One claim being audited, and the ruling on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from exact import check, solvers
from exact.base.errors import InputError
from exact.base.game import SIDES
from exact.base.rationals import with_decimal
from exact.claims.printed import Printed, read_printed

VERDICTS = ("proved", "rounded", "undecided", "refuted")  # from best to worst


@dataclass
class Case:
    game: Any
    fields: dict[str, Any]  # the claim's own keys; TOML floats are strings, as they were typed
    folder: Path  # where relative paths start
    shared: dict[str, Any]  # a cache for all the claims on this game
    proofs: list[tuple[dict[str, Any], check.Theorem]] = field(default_factory=list)

    def prove(self, certificate: dict[str, Any]) -> check.Theorem:
        """Check a certificate and keep it as evidence for the ruling."""
        for earlier, theorem in self.proofs:
            if certificate == earlier:
                return theorem
        theorem = check.verify(certificate)
        self.proofs.append((certificate, theorem))
        return theorem

    def solution(self) -> dict[str, Any]:
        """The solver's certificate for the game: unchecked until it is given to `prove`."""
        if "solution" not in self.shared:
            self.shared["solution"] = solvers.solve(self.game)
        return dict(self.shared["solution"])

    def number(self, key: str) -> Printed:
        if key not in self.fields:
            raise InputError(f"this kind of claim needs {key!r}")
        return read_printed(self.fields[key])

    def sides(self) -> list[str]:
        """The players that the claim gives something for: at least one."""
        if not (given := [side for side in SIDES if side in self.fields]):
            raise InputError("this kind of claim needs 'row' or 'column'")
        return given

    def side(self) -> str:
        if len(given := self.sides()) > 1:
            raise InputError("this kind of claim takes 'row' or 'column', not both")
        return given[0]

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.fields.get(key, False), bool):
            raise InputError(f"{key!r} must be true or false")
        return value


@dataclass
class Ruling:
    verdict: str
    notes: list[str]  # sentences for the reader
    data: dict[str, Any] = field(default_factory=dict)  # exact, reply, guarantee, ... by JSON key
    printed: str = ""  # what the claim says, in a few words; by default, its keys
    exactly: str = ""  # what is true, to stand beside it


@dataclass(frozen=True)
class Kind:
    rule: Callable[[Case], Ruling]
    keys: str  # those that a claim of this kind may have, separated by spaces


def rule_on_number(printed: Printed, number: Any, what: str, shown: str = "") -> Ruling:
    """Compare printed digits with a checked number, which `what` names.

    For an irrational, pass something that compares exactly with Fractions, and `shown`.
    """
    fit, shown = printed.fit(number), shown or with_decimal(number)
    verdict, ending = {
        "exact": ("proved", ""),
        "rounded": ("rounded", f", which rounds to {printed}"),
        "truncated": ("rounded", f", which gives {printed} only when truncated"),
        None: ("refuted", f", not {printed}"),
    }[fit]
    if fit != "exact" and isinstance(number, Fraction):
        ending += f"; the difference is {with_decimal(abs(number - printed.value))}"
    return Ruling(verdict, [f"{what} is {shown}{ending}."], {"exact": number}, str(printed), shown)


def combine(rulings: dict[str, Ruling]) -> Ruling:
    """A claim with named parts gets its worst part's ruling, with each `exact` under its name."""
    worst = max(rulings.values(), key=lambda ruling: VERDICTS.index(ruling.verdict))
    if len(rulings) == 1:
        return worst
    data = dict(worst.data)
    if "exact" in data:
        data["exact"] = {name: ruling.data.get("exact") for name, ruling in rulings.items()}
    return Ruling(
        worst.verdict,
        [note for ruling in rulings.values() for note in ruling.notes],
        data,
        "; ".join(
            f"{name}: {ruling.printed}" for name, ruling in rulings.items() if ruling.printed
        ),
        "; ".join(
            f"{name}: {ruling.exactly}" for name, ruling in rulings.items() if ruling.exactly
        ),
    )
