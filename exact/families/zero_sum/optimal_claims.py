"""Is a printed strategy optimal? Optima are rarely unique, so every one of them is considered."""

from contextlib import suppress
from itertools import islice

from exact.base.errors import Rejected
from exact.base.game import SIDES
from exact.base.proving import G, Proposal, Proved
from exact.base.rationals import with_decimal, with_size
from exact.claims.context import Context, Details, Finding
from exact.claims.noise import slight_notes
from exact.claims.strategies import PrintedStrategy, pairs_text
from exact.families.zero_sum.model import Digits, Model, Notation, Weights
from exact.families.zero_sum.play import measure, read_digits

_READINGS_TRIED = 5


def audit_strategy(context: Context[G], model: Model, player: int) -> Finding:
    """Some optimal strategy of the player has the printed digits."""
    digits = read_digits(context, model, player)
    finding = _judge_part(context, digits) if digits.printed.is_partial else _judge(context, digits)
    finding.printed, finding.stated = str(digits.printed), digits.stated("optimal")
    return finding


def _judge(context: Context[G], digits: Digits) -> Finding:
    notation, printed = digits
    model, player = notation.model, notation.player
    literal, value = printed.literal(), with_decimal(model.value)
    strategy = notation.strategy(literal)
    if printed.is_legal and (best := model.best_reply(player, strategy)).payoff == model.value:
        context.keep(model.prove_optimal(player, strategy))
        reply, _ = model.show_reply(1 - player, best.strategy)
        data: Details = {"guarantee": model.value, "reply": reply, "loss": model.value * 0}
        data["exact"] = notation.exactly(strategy)
        note = f"The {SIDES[player]} strategy holds the value {value} against every reply."
        return Finding("proved", [note], data, str(printed), notation.show(strategy))
    guarantee, data, words = measure(context, notation, literal)
    context.keep(model.solution)
    if (simple := _simple_optimum(notation, printed, False)) is not None:
        finding = _accept(context, digits, simple)
    elif printed.is_exact or context.confirms(digits.stated("optimal"), "refuted"):
        # A large loss refutes the claim by itself, and a search among the optima is slow.
        finding = _refuted(printed)
    else:
        finding = _search(context, digits)
    if finding.verdict == "refuted":
        _add_nearest(context, digits, finding)
    loss = data["loss"] = abs(model.value - guarantee)
    if loss and finding.verdict != "rounded":
        words += f", which misses the value {value} by {with_decimal(loss)}"
    finding.notes.insert(1, f"As printed{printed.adjustment}, it {words}.")
    if finding.verdict == "refuted":
        finding.notes[:0] = slight_notes(loss)
    finding.data.update(data)
    return finding


def _judge_part(context: Context[G], digits: Digits) -> Finding:
    """A part of a strategy guarantees nothing, and is near no optimum in particular."""
    notation, printed = digits
    if not printed.is_exact and printed.is_legal:
        found = find_optimum(notation, printed.at_face_value(), may_refute=False)
        if isinstance(found, dict):
            return _accept(context, digits, found)
    finding = _search(context, digits)
    if finding.verdict == "refuted":
        context.keep(notation.model.solution)
        optimum = notation.numbers(notation.model.optimum[notation.player])
        lines = zip(notation.names, printed.entries, optimum, strict=True)
        finding.exactly = pairs_text([(name, with_size(p)) for name, entry, p in lines if entry])
        finding.notes = ["No optimum has these parts.", f"One optimum has {finding.exactly}."]
    return finding


def _search(context: Context[G], digits: Digits) -> Finding:
    notation, printed = digits
    if not printed.has_room():
        return _refuted(printed)
    found = find_optimum(notation, printed)
    if found is None:
        return Finding("undecided", ["An optimum lies at the very edge of these digits."])
    if not isinstance(found, Proved):
        return _accept(context, digits, found)
    context.keep(found)
    return _refuted(printed)


def _refuted(printed: PrintedStrategy) -> Finding:
    note = "It is not optimal." if printed.is_exact else "No optimum fits these digits."
    return Finding("refuted", [note])


def _simple_optimum(
    notation: Notation, printed: PrintedStrategy, truncated: bool
) -> Weights | None:
    readings = () if printed.is_exact else printed.simple_readings(truncated)
    strategies = map(notation.strategy, islice(readings, _READINGS_TRIED))
    return next((s for s in strategies if notation.model.is_optimal(notation.player, s)), None)


def find_optimum(
    notation: Notation, printed: PrintedStrategy, may_refute: bool = True
) -> Weights | Proved | None:
    """An optimum that fits the digits, rounded if possible; or the proof that none does."""
    for truncated in (True,) if printed.is_exact else (False, True):
        if (simple := _simple_optimum(notation, printed, truncated)) is not None:
            return simple
        for found in notation.optima_within(printed, truncated):
            if not isinstance(found, Proposal):
                if printed.fits(notation.numbers(found), truncated):
                    return found
            elif may_refute:
                with suppress(Rejected):
                    return notation.model.prove(found)
    return None


def _accept(context: Context[G], digits: Digits, optimum: Weights) -> Finding:
    notation, printed = digits
    context.keep(notation.model.prove_optimal(notation.player, optimum))
    shown, numbers = notation.show(optimum), notation.numbers(optimum)
    verdict, ending = "rounded", "rounds to these digits"
    if printed.at_face_value().fits(numbers):
        verdict, ending = "proved", "has exactly these parts"
    elif cut := printed.truncations(numbers):
        ending = f"fits only if {', '.join(cut[:5])} is read as truncated"
    note = f"The optimum {shown} {ending}."
    return Finding(verdict, [note], {"exact": notation.exactly(optimum)}, exactly=shown)


def _add_nearest(context: Context[G], digits: Digits, finding: Finding) -> None:
    notation, printed = digits
    reading = printed.evident_reading() or printed.literal()
    if reading != printed.literal():
        *_, words = measure(context, notation, reading)
        finding.notes.append(f"Read as {printed.show(reading)}, it {words}.")
    nearest, which = notation.nearest(reading), "The nearest optimum"
    if nearest is None:
        if notation.is_whole:  # the notation may have no optimum at all
            return
        nearest, which = notation.model.optimum[notation.player], "An optimum"
    context.keep(notation.model.prove_optimal(notation.player, nearest))
    finding.exactly, finding.data["nearest"] = notation.show(nearest), notation.exactly(nearest)
    finding.notes.append(f"{which} is {finding.exactly}.")
