"""A formula for the value of a built-in game, such as `search:N`, over a range of its parameter."""

import re
from fractions import Fraction

from exact import solvers
from exact.base.errors import InputError, Undecided
from exact.base.progress import report
from exact.base.rationals import with_decimal
from exact.check.core.numerals import read_rational
from exact.claims.context import Case, Kind, Ruling
from exact.families.builtins import builtin_game, find_builtin
from exact.numbers.expressions import formula_document

MAX_GAMES = 1000
_PARAMETER = re.compile(r"(?<=[:,]) *([A-Za-z]\w*) *(?=,|$)")


def rule_on_formula(case: Case) -> Ruling:
    """Here `case.game` is still the family's name."""
    family = case.game if isinstance(case.game, str) and find_builtin(case.game) else ""
    if len(letters := set(_PARAMETER.findall(family))) != 1:
        raise InputError("a formula's game is a built-in with one letter for a number, as search:N")
    (letter,) = letters
    ends = case.fields.get("range")
    if not isinstance(ends, list) or list(map(type, ends)) != [int, int] or ends[0] > ends[1]:
        raise InputError("'range' must be the first and the last whole number, as [39, 52]")
    if ends[1] - ends[0] >= MAX_GAMES:
        raise Undecided(f"a formula is checked on at most {MAX_GAMES:,} games")
    if "value" not in case.fields:
        raise InputError(f"this kind of claim needs 'value', a formula in {letter}")
    formula = formula_document(case.fields["value"], letter)

    for number in range(ends[0], ends[1] + 1):
        report(f"checking the formula at {letter} = {number}")
        game = builtin_game(_PARAMETER.sub(str(number), family))
        value = case.prove(solvers.solve(game)).value if game else None
        top, bottom = (_evaluate(formula[part], number) for part in ("numerator", "denominator"))
        if not bottom or top / bottom != value:
            del case.proofs[:-1]  # the one counterexample is the whole refutation
            claimed = with_decimal(top / bottom) if bottom else "nothing, dividing by zero"
            true = with_decimal(Fraction(value or 0))
            note = f"At {letter} = {number} the formula gives {claimed}, and the value is {true}."
            return Ruling("refuted", [note], {"at": number, "exact": value}, exactly=true)
    return Ruling("proved", [f"It gives the value for each {letter} from {ends[0]} to {ends[1]}."])


def _evaluate(coefficients: list[str], at: int) -> Fraction:
    terms = enumerate(read_rational(entry, "a coefficient") for entry in reversed(coefficients))
    return sum((coefficient * at**power for power, coefficient in terms), Fraction(0))


VALUE_FORMULA = Kind(rule_on_formula, "value range")
