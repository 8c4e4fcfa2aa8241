"""Claims on the number of equilibria of a table or a tree, general-sum or zero-sum."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Document, Raw
from exact.base.proving import G, PartlyProved, Proved, Prover
from exact.check import Theorem
from exact.check.lemmas.lists import AllEquilibria, Equilibrium, SomeEquilibria
from exact.check.lemmas.refinements import NAMES, AllRefined
from exact.check.lemmas.zero_sum import OptimalSets
from exact.claims.context import Context, Details, Finding, combine
from exact.families import family

INFINITE = "infinite"
COUNTED = {
    "equilibria": "equilibria",
    "extreme": "extreme equilibria",
    "components": "connected components",
}
COUNT_KEYS = " ".join(COUNTED)


def list_all(prover: Prover[G]) -> Proved:
    """The complete list, by the game's own family."""
    return family(prover.game.family).list_all(prover)


def convex_sets(listing: Theorem) -> Iterator[list[Equilibrium]]:
    """The equilibria that span each maximal convex set; of a partial list, each one alone."""
    facts = listing.facts_as(SomeEquilibria)
    if not isinstance(facts, AllEquilibria):
        yield from ([entry] for entry in facts.equilibria)
        return
    for component in facts.components:
        yield from ([facts.equilibria[k] for k in members] for members in component.convex_sets)


def audit_count(context: Context[G], listing: Callable[[Prover[G]], Proved] = list_all) -> Finding:
    """There are so many equilibria, extreme equilibria or components."""
    claimed = {
        key: _read_count(key, context.fields[key]) for key in COUNTED if key in context.fields
    }
    if not claimed:
        raise InputError("this kind of claim needs 'equilibria', 'extreme' or 'components'")
    return judge_counts(context, claimed, listing)


def judge_counts(
    context: Context[G],
    claimed: dict[str, int | str],
    listing: Callable[[Prover[G]], Proved] = list_all,
) -> Finding:
    """Compare counts with the complete list. A partial one can still refute them."""
    try:
        listed = context.keep(context.prover.once(listing))
        counts = _counts(listed)
    except PartlyProved as stop:
        if not isinstance(stop.proved.theorem.facts, SomeEquilibria):
            raise
        # A game too large to list may still show more equilibria than are claimed.
        found, most = (
            len(stop.proved.theorem.facts_as(SomeEquilibria).equilibria),
            claimed.get("equilibria"),
        )
        if not isinstance(most, int) or found <= most:
            raise
        context.keep(stop.proved)
        note = f"The number of equilibria is at least {found}, not {most}."
        return Finding(
            "refuted",
            [note],
            {"at_least": found},
            str(most),
            f"at least {found}",
            _stated("equilibria", most),
        )
    findings, opening, scope = {}, "The", {}
    facts = listed.facts
    if isinstance(facts, AllRefined):
        opening, scope = f"Among {NAMES[facts.concept][1]}, the", {"concept": facts.concept}
    for key, number in claimed.items():
        note = f"{opening} number of {COUNTED[key]} is {counts[key]}"
        if counts[key] == INFINITE:
            note += f" (of which {counts['extreme']} are extreme)"
        verdict, ending = (
            ("proved", "") if counts[key] == number else ("refuted", f", not {number}")
        )
        data: Details = {"exact": counts[key]}
        findings[key] = Finding(
            verdict,
            [f"{note}{ending}."],
            data,
            str(number),
            str(counts[key]),
            _stated(key, number) | scope,
        )
    return combine(findings)


def _stated(key: str, number: int | str) -> Document:
    return {"kind": "count", "of": key, "count": number}


def _read_count(key: str, raw: Raw) -> int | str:
    if key == "equilibria" and raw in (INFINITE, "inf"):
        return INFINITE
    with suppress(ValueError):
        if not isinstance(raw, bool) and int(str(raw)) >= 0:
            if (count := int(str(raw))) >= 10**18:
                raise Undecided("a count is limited to 18 digits")
            return count
    allowed = "a whole number" + (f" or {INFINITE!r}" if key == "equilibria" else "")
    raise InputError(f"{key!r} must be {allowed}, not {quote(raw)}")


def _counts(theorem: Theorem) -> dict[str, int | str]:
    facts = theorem.facts
    if isinstance(facts, AllEquilibria | AllRefined):
        extreme, components = len(facts.equilibria), len(facts.components)
    else:
        rows, columns = theorem.facts_as(OptimalSets).vertices
        extreme, components = len(rows) * len(columns), 1
    total = extreme if extreme == components else INFINITE
    return {"equilibria": total, "extreme": extreme, "components": components}
