"""A formula for the value of a built-in game, such as `search:N`, over a range of its parameter."""

import re
from fractions import Fraction

from exact.base.errors import InputError, Undecided
from exact.base.game import Game, Raw
from exact.base.progress import report
from exact.base.proving import Proved, Prover
from exact.base.rationals import with_decimal
from exact.check.core.numerals import read_rational
from exact.check.verdicts.series import SERIES
from exact.claims.context import Details, Finding
from exact.families import solve
from exact.families.builtins import builtin_game, find_builtin
from exact.numbers.expressions import formula_document
from exact.render.algebraic import show

MAX_GAMES = 1000
_PARAMETER = re.compile(r"(?<=[:,]) *([A-Za-z]\w*) *(?=,|$)")


def audit_formula(
    games: Raw, fields: dict[str, Raw], proofs: list[Proved]
) -> tuple[Prover[Game], Finding]:
    """The finding, and the prover of the last game that was solved."""
    family = games if isinstance(games, str) and find_builtin(games) else ""
    letters = set(_PARAMETER.findall(family))
    if len(letters) != 1:
        raise InputError("a formula's game is a built-in with one letter for a number, as search:N")
    (letter,) = letters
    ends = fields.get("range")
    if not isinstance(ends, list) or list(map(type, ends)) != [int, int] or ends[0] > ends[1]:
        raise InputError("'range' must be the first and the last whole number, as [39, 52]")
    if ends[1] - ends[0] >= MAX_GAMES:
        raise Undecided(f"a formula is checked on at most {MAX_GAMES:,} games")
    if "value" not in fields:
        raise InputError(f"this kind of claim needs 'value', a formula in {letter}")
    formula = formula_document(fields["value"], letter)
    name = family.partition(":")[0].strip().lower()
    series = name if name in SERIES else "listed"
    stated = {"kind": "value-formula", "series": series, "range": ends, "value": formula}

    builtin_game(_PARAMETER.sub(str(ends[1]), family))  # the largest game's limit, before any work
    for number in range(ends[0], ends[1] + 1):
        report(f"checking the formula at {letter} = {number}")
        game = builtin_game(_PARAMETER.sub(str(number), family))
        if game:
            prover = Prover(game)
            proofs.append(solve(prover))
        if not game or (value := proofs[-1].theorem.value) is None:
            raise InputError(f"{family} has no value")
        top, bottom = (_evaluate(formula[part], number) for part in ("numerator", "denominator"))
        if not bottom or top / bottom != value:
            if series != "listed":  # the checker tells which game the counterexample is
                del proofs[:-1]
            claimed = with_decimal(top / bottom) if bottom else "nothing, dividing by zero"
            true = show(value)
            note = f"At {letter} = {number} the formula gives {claimed}, and the value is {true}."
            data: Details = {"at": number, "exact": value}
            return prover, Finding("refuted", [note], data, exactly=true, stated=stated)
    note = f"It gives the value for each {letter} from {ends[0]} to {ends[1]}."
    return prover, Finding("proved", [note], stated=stated)


def _evaluate(coefficients: list[str], at: int) -> Fraction:
    terms = enumerate(read_rational(entry, "a coefficient") for entry in reversed(coefficients))
    return sum((coefficient * at**power for power, coefficient in terms), Fraction(0))
