"""One claim being audited, and what is found about it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Generic, TypedDict

from exact.base.errors import InputError
from exact.base.game import SIDES, Document, Raw
from exact.base.proving import G, Proposal, Proved, Prover
from exact.base.rationals import with_decimal
from exact.check import Theorem
from exact.claims.fields import given_payoffs, given_strategies
from exact.claims.printed import Comparable, Printed, read_printed

VERDICTS = ("proved", "rounded", "undecided", "refuted")  # from best to worst
_DECIMAL = re.compile(r"\.[0-9]|[0-9]\.|[0-9][eE][-+]?[0-9]")


@dataclass
class Context(Generic[G]):
    """One claim's keys, its game's prover, and the evidence so far."""

    # Shared by all the claims on this game. An audit may turn to another form of the same game.
    prover: Prover[G]
    fields: dict[str, Raw]  # the claim's own keys; TOML floats are strings, as they were typed
    folder: Path  # where relative paths start
    proofs: list[Proved] = field(default_factory=list)

    @property
    def game(self) -> G:
        """The game that the claim is about."""
        return self.prover.game

    def prove(self, proposal: Proposal, **asked: object) -> Theorem:
        """Check a proposal, and keep it as evidence."""
        return self.keep(self.prover.prove(proposal, **asked))

    def keep(self, proved: Proved) -> Theorem:
        """Add a theorem to the evidence, unless it is there already."""
        if all(proved.certificate != earlier.certificate for earlier in self.proofs):
            self.proofs.append(proved)
        return proved.theorem

    def verdict(self, stated: Document) -> str:
        """The one that the checker draws from the evidence so far."""
        return self.prover.verdict(stated, self.proofs)[0]

    def confirms(self, stated: Document, verdict: str) -> bool:
        """Does the evidence so far give the checker this verdict?"""
        return self.verdict(stated) == verdict

    def required(self, key: str) -> Raw:
        """What stands under a key that the claim must have."""
        if key not in self.fields:
            raise InputError(f"this kind of claim needs {key!r}")
        return self.fields[key]

    def number(self, key: str) -> Printed:
        """The printed number under such a key."""
        return read_printed(self.required(key))

    def require_pair(self) -> None:
        """Refuse a claim about a payoff that lacks one of the two strategies."""
        if len(self.players()) < 2:
            raise InputError("a payoff needs both 'row' and 'column'")

    def players(self, required: bool = True) -> list[int]:
        """Those that the claim gives something for."""
        given = [player for player, side in enumerate(SIDES) if side in self.fields]
        if required and not given:
            raise InputError("this kind of claim needs 'row' or 'column'")
        return given

    def strategies(self) -> dict[int, Raw]:
        """Those that the claim gives, by player."""
        return given_strategies(self.fields, self.game.player_count)

    def payoffs(self, may_be_first: bool = False) -> list[Printed]:
        """The claimed payoffs. With `may_be_first`, one number may stand for the first player's."""
        return given_payoffs(self.fields, self.game.player_count, may_be_first)

    def player(self) -> int:
        """The one player that the claim gives something for."""
        given = self.players()
        if len(given) > 1:
            raise InputError("this kind of claim takes 'row' or 'column', not both")
        return given[0]

    def flag(self, key: str) -> bool:
        """A key that is true or false, and by default false."""
        value = self.fields.get(key, False)
        if not isinstance(value, bool):
            raise InputError(f"{key!r} must be true or false")
        return value


class Details(TypedDict, total=False):
    """A claim's results by JSON key, which docs/reference/commands.md explains."""

    exact: object
    guarantee: object
    reply: object
    loss: object
    losses: object
    nearest: object
    player: str
    gain: Fraction
    rival: str
    optima: object
    cells: object
    at: object
    when: object
    holds: object
    at_least: int
    row: object
    column: object


@dataclass
class Finding:
    """A verdict with its explanation, before the checker confirms it."""

    verdict: str
    notes: list[str]  # sentences for the reader
    data: Details = field(default_factory=lambda: Details())
    printed: str = ""  # what the claim says, in a few words; by default, its keys
    exactly: str = ""  # what is true, to stand beside it
    # The claim as printed, for the checker's audit of its "kind" to confirm the verdict on.
    stated: Document | None = None

    def doubt_digits(self) -> None:
        """Withdraw the verdict, which holds for only some readings of the claim's decimals."""
        self.verdict = "undecided"
        self.notes.append("Other numbers with these digits may fit; write them as fractions.")

    def doubt_decimals(self, formulas: Iterable[Raw]) -> None:
        """Withdraw a refutation of formulas that were taken as written, if any has a decimal."""
        if self.verdict == "refuted" and any(_DECIMAL.search(str(raw)) for raw in formulas):
            self.doubt_digits()


@dataclass(frozen=True)
class ClaimKind(Generic[G]):
    """How one kind of claim is judged, and the keys that it takes."""

    audit: Callable[[Context[G]], Finding]
    keys: str  # those that a claim of this kind may have, separated by spaces


def audit_number(printed: Printed, number: Comparable, what: str, shown: str = "") -> Finding:
    """Compare printed digits with a checked number, which `what` names.

    For an irrational, pass something that compares exactly with Fractions, and `shown`.
    """
    fit = printed.fit(number)
    verdict, ending = {
        "exact": ("proved", ""),
        "rounded": ("rounded", f", which rounds to {printed}"),
        "truncated": ("rounded", f", which gives {printed} only when truncated"),
        None: ("refuted", f", not {printed}"),
    }[fit]
    if isinstance(number, Fraction):
        shown = shown or with_decimal(number)
        if fit != "exact" and not printed.is_irrational:
            ending += f"; the difference is {with_decimal(abs(number - printed.value))}"
    note = f"{what} is {shown}{ending}."
    return Finding(verdict, [note], {"exact": number}, str(printed), shown)


def combine(findings: dict[str, Finding]) -> Finding:
    """A claim with named parts gets its worst part's finding, with each `exact` under its name."""
    worst = max(findings.values(), key=lambda finding: VERDICTS.index(finding.verdict))
    if len(findings) == 1:
        return worst
    data = worst.data.copy()
    if "exact" in data:
        data["exact"] = {name: finding.data.get("exact") for name, finding in findings.items()}
    losses = [x for f in findings.values() if isinstance(x := f.data.get("loss"), Fraction)]
    if losses:
        data["loss"] = max(losses)
    return Finding(
        worst.verdict,
        [note for finding in findings.values() for note in finding.notes],
        data,
        "; ".join(
            f"{name}: {finding.printed}" for name, finding in findings.items() if finding.printed
        ),
        "; ".join(
            f"{name}: {finding.exactly}" for name, finding in findings.items() if finding.exactly
        ),
        all_of(*(finding.stated for finding in findings.values())),
    )


def all_of(*claims: Document | None) -> Document | None:
    """The printed claim that each of these holds, independently of the others."""
    parts = [part for claim in claims if claim for part in claim.get("parts", [claim])]
    return {"kind": "all", "parts": parts} if all(claims) else None
