"""Claims on the number of equilibria of a table, general-sum or zero-sum."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.check import Theorem
from exact.claims.context import Case, Kind, Ruling, combine
from exact.families.table import optimal_sets
from exact.families.table.general_sum import enumeration as equilibria
from exact.families.table.general_sum import solve as bimatrix

INFINITE = "infinite"
COUNTED = {
    "equilibria": "equilibria",
    "extreme": "extreme equilibria",
    "components": "connected components",
}


def complete_list(case: Case) -> dict[str, Any]:
    """The unchecked certificate of every equilibrium. A failure is remembered too: it is slow."""
    if "complete list" not in case.shared:
        solver = equilibria if case.game.family == "bimatrix" else optimal_sets
        try:
            case.shared["complete list"] = solver.solve(case.game)
        except Undecided as error:
            case.shared["complete list"] = f"the list of equilibria is incomplete: {error}"
    if isinstance(found := case.shared["complete list"], str):
        raise Undecided(found)
    return dict(found)


def convex_sets(listing: Theorem) -> Iterator[list[Any]]:
    """The equilibria that span each maximal convex set; of a partial list, each one alone."""
    found = listing.facts["equilibria"]
    if "components" not in listing.facts:
        yield from ([entry] for entry in found)
    for component in listing.facts.get("components", ()):
        yield from ([found[k] for k in members] for members in component.convex_sets)


def rule_on_count(case: Case) -> Ruling:
    claimed = {key: _read_count(key, case.fields[key]) for key in COUNTED if key in case.fields}
    if not claimed:
        raise InputError("this kind of claim needs 'equilibria', 'extreme' or 'components'")
    return judge_counts(case, claimed)


def judge_counts(case: Case, claimed: dict[str, int | str]) -> Ruling:
    try:
        counts = _counts(case.prove(complete_list(case)))
    except Undecided:
        if ruling := _refute_by_sample(case, claimed.get("equilibria")):
            return ruling
        raise
    rulings = {}
    for key, number in claimed.items():
        note = f"The number of {COUNTED[key]} is {counts[key]}"
        if counts[key] == INFINITE:
            note += f" (of which {counts['extreme']} are extreme)"
        verdict, ending = (
            ("proved", "") if counts[key] == number else ("refuted", f", not {number}")
        )
        data = {"exact": counts[key]}
        rulings[key] = Ruling(verdict, [f"{note}{ending}."], data, str(number), str(counts[key]))
    return combine(rulings)


def _read_count(key: str, raw: Any) -> int | str:
    if key == "equilibria" and raw in (INFINITE, "inf"):
        return INFINITE
    with suppress(ValueError):
        if not isinstance(raw, bool) and int(str(raw)) >= 0:
            return int(str(raw))
    allowed = "a whole number" + f" or {INFINITE!r}" * (key == "equilibria")
    raise InputError(f"{key!r} must be {allowed}, not {quote(raw)}")


def _counts(theorem: Theorem) -> dict[str, int | str]:
    facts = theorem.facts
    if theorem.kind == "equilibria":
        extreme, components = len(facts["equilibria"]), len(facts["components"])
    else:
        extreme, components = len(facts["row_vertices"]) * len(facts["column_vertices"]), 1
    total = extreme if extreme == components else INFINITE
    return {"equilibria": total, "extreme": extreme, "components": components}


def _refute_by_sample(case: Case, claimed: int | str | None) -> Ruling | None:
    """A game too large to list may still show more equilibria than are claimed."""
    if case.game.family != "bimatrix" or not isinstance(claimed, int):
        return None
    found = len(case.prove(bimatrix.sample(case.game)).facts["equilibria"])
    if found <= claimed:
        return None
    note = f"The number of equilibria is at least {found}, not {claimed}."
    return Ruling("refuted", [note], {"at_least": found}, str(claimed), f"at least {found}")


COUNT = Kind(rule_on_count, " ".join(COUNTED))
