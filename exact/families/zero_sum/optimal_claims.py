"""Is a printed strategy optimal? Optima are rarely unique, so every one of them is considered."""

from contextlib import suppress
from itertools import islice

from exact.base.errors import Rejected
from exact.base.game import SIDES
from exact.base.proving import G, Proposal, Proved
from exact.base.rationals import with_decimal
from exact.claims.context import Context, Finding
from exact.families.zero_sum.model import Digits, Model, Weights
from exact.families.zero_sum.play import exploit, measure, read_digits

_READINGS_TRIED = 5


def audit_strategy(context: Context[G], model: Model, player: int) -> Finding:
    notation, printed = digits = read_digits(context, model, player)
    literal, value = printed.literal(), with_decimal(model.value)
    if printed.is_legal and model.is_optimal(player, strategy := notation.strategy(literal)):
        context.keep(model.prove_optimal(player, strategy))
        _, data, _ = exploit(context, model, player, strategy)
        data.update({"exact": notation.exactly(strategy), "loss": model.value * 0})
        note = f"The {SIDES[player]} strategy holds the value {value} against every reply."
        return Finding("proved", [note], data, str(printed), notation.show(strategy))
    found = _find_optimum(digits)
    if found is None:
        finding = Finding("undecided", ["An optimum lies at the very edge of these digits."])
    elif isinstance(found, Proved):
        context.keep(found)
        finding = _refute(context, digits)
    else:
        finding = _round(context, digits, found)
    guarantee, data, words = measure(context, notation, literal)
    loss = data["loss"] = abs(model.value - guarantee)
    if loss and finding.verdict != "rounded":
        words += f", which misses the value {value} by {with_decimal(loss)}"
    finding.notes.insert(1, f"As printed{printed.adjustment}, it {words}.")
    finding.printed = str(printed)
    finding.data.update(data)
    return finding


def _find_optimum(digits: Digits) -> Weights | Proved | None:
    """An optimum that fits the digits, rounded if possible; or the proof that none does."""
    notation, printed = digits
    for truncated in (True,) if printed.is_exact else (False, True):
        for numbers in islice(printed.simple_readings(truncated), _READINGS_TRIED):
            if notation.model.is_optimal(notation.player, strategy := notation.strategy(numbers)):
                return strategy
        for found in notation.optima_within(printed, truncated):
            if isinstance(found, Proposal):
                with suppress(Rejected):
                    return notation.model.prove(found)
            elif printed.fits(notation.numbers(found), truncated):
                return found
    return None


def _round(context: Context[G], digits: Digits, optimum: Weights) -> Finding:
    notation, printed = digits
    context.keep(notation.prove_fitting(printed, optimum))
    shown = notation.show(optimum)
    note = f"The optimum {shown} rounds to these digits."
    if cut := printed.truncations(notation.numbers(optimum)):
        note = f"The optimum {shown} fits only if {', '.join(cut[:5])} is read as truncated."
    return Finding("rounded", [note], {"exact": notation.exactly(optimum)}, exactly=shown)


def _refute(context: Context[G], digits: Digits) -> Finding:
    notation, printed = digits
    notes = ["It is not optimal." if printed.is_exact else "No optimum fits these digits."]
    reading = printed.evident_reading() or printed.literal()
    if reading != printed.literal():
        *_, words = measure(context, notation, reading)
        notes.append(f"Read as {printed.show(reading)}, it {words}.")
    if (nearest := notation.nearest(reading)) is None:
        return Finding("refuted", notes)
    context.keep(notation.model.prove_optimal(notation.player, nearest))
    notes.append(f"The nearest optimum is {(shown := notation.show(nearest))}.")
    return Finding("refuted", notes, {"nearest": notation.exactly(nearest)}, exactly=shown)
