"""exp, log and roots as new symbols of the sign lemma.

Lemma. exp is positive and lies above its tangents, and log lies below its own. Wherever defined,

    exp(a) >= exp(b) (1 + a - b),    b (log(a) - log(b)) <= a - b,    exp(k a) = exp(a)^k,

where a or b may be the 0 of exp(0) = 1, or the 1 of log(1) = 0; and R = a^(1/n) has R >= 0 and
R^n = a. So what follows from these facts, for any real numbers in the functions' places, holds for
the functions. At a rational argument, the value is also placed between multiples of 2^-32.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import count, permutations
from typing import NamedTuple

from ....core.outcomes import Undecided
from ....core.work import spend_steps
from ....lemmas.conditions import Condition
from ....numbers.multivariate import Poly, Ratio

_GRID = 2**32
_MULTIPLES = (-4, -3, -2, -1, 2, 3, 4)
MAX_FUNCTIONS = 200
MAX_ARGUMENT = 100  # of exp, in size, for its value to be placed


def constant(value: Ratio) -> Fraction | None:
    """Its value, if it is zero or holds no symbol."""
    if not value.top:
        return Fraction(0)
    return None if value.symbols or not value.bottom else value.at({})


def compared(value: Ratio, relation: str) -> Condition:
    """The same as `value relation 0`, wherever the bottom is not zero."""
    return Condition(value.top * (1 if relation in ("=", "!=") else value.bottom), relation)


def _greatest(holds: Callable[[int], bool]) -> int:
    """The greatest whole number that passes a test which all smaller ones pass too."""
    low, high = -1, 1
    while not holds(low):
        low *= 2
    while holds(high):
        high *= 2
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def _exp_exceeds(x: Fraction, y: Fraction) -> bool:
    """Is exp(x) > y? They differ unless x is 0, since exp of any other rational is irrational."""
    if x == 0 or y <= 0:
        return y < 1
    if x < 0:
        return not _exp_exceeds(-x, 1 / y)
    total, term = Fraction(0), Fraction(1)
    for k in count(1):
        spend_steps(1000, term.denominator.bit_length() + y.denominator.bit_length())
        total, term = total + term, term * x / k
        # Once each term is at most half the last, the rest of the series is under twice the next.
        if total > y or (k > 2 * x and total + 2 * term <= y):
            break
    return total > y


def _whole_root(number: int, index: int) -> int:
    spend_steps(number.bit_length(), number.bit_length() * 64)
    return _greatest(lambda k: k < 0 or k**index <= number)


def _off_tangent(function: str, point: tuple[Ratio, Ratio], base: tuple[Ratio, Ratio]) -> Ratio:
    """Never negative. Each pair is an argument and its value; the tangent touches at `base`."""
    (a, at_a), (b, at_b) = point, base
    return at_a - at_b * (1 + a - b) if function == "exp" else a - b - b * (at_a - at_b)


class Call(NamedTuple):
    """exp, log or a root, applied to a quotient of polynomials."""

    function: str | int  # "exp", "log", or a root's index
    argument: Ratio

    def rational_value(self) -> Fraction | None:
        """Its value, where that is plainly rational."""
        at = constant(self.argument)
        if at is None:
            return None
        if isinstance(self.function, str):
            origin, value = (0, 1) if self.function == "exp" else (1, 0)
            return Fraction(value) if at == origin else None
        top, bottom = (_whole_root(abs(n), self.function) for n in (at.numerator, at.denominator))
        return Fraction(top, bottom) if Fraction(top, bottom) ** self.function == at else None

    def floor(self, at: Fraction) -> int | None:
        """The value at a rational, in steps of the grid, rounded down."""
        if self.function == "exp":
            is_small = abs(at) <= MAX_ARGUMENT
            return _greatest(lambda k: _exp_exceeds(at, Fraction(k, _GRID))) if is_small else None
        if at <= 0:
            return None
        if isinstance(self.function, str):
            return _greatest(lambda k: not _exp_exceeds(Fraction(k, _GRID), at))
        return _whole_root(int(at * _GRID**self.function), self.function)

    def facts(self, name: str) -> list[Condition]:
        """What is known of its value, as conditions on the symbol that stands for it."""
        own, a = Ratio.of(Poly.symbol(name)), self.argument
        if isinstance(self.function, str):
            origin = (
                (Ratio.of(0), Ratio.of(1)) if self.function == "exp" else (Ratio.of(1), Ratio.of(0))
            )
            facts = [(own, ">")] if self.function == "exp" else []
            facts += [
                (_off_tangent(self.function, *pair), ">=")
                for pair in permutations([(a, own), origin])
            ]
        else:
            facts = [(own, ">="), (own**self.function - a, "=")]
        at = constant(a)
        if at is not None and (floor := self.floor(at)) is not None:
            facts += [(own - Fraction(floor, _GRID), ">="), (own - Fraction(floor + 1, _GRID), "<")]
        return [compared(value, relation) for value, relation in facts]


class Functions:
    """The symbols `_1`, `_2`, ..., in the order in which their calls were first met."""

    def __init__(self) -> None:
        self.calls: dict[str, Call] = {}
        self._facts: dict[str, list[Condition]] = {}

    def value(self, call: Call) -> Ratio:
        """A rational, or the symbol that stands for the call. Equal calls share one."""
        if not call.argument.bottom:  # only in an empty region; 0/0 would pass for any argument
            return Ratio.of(0)
        number = call.rational_value()
        if number is not None:
            return Ratio.of(number)
        inner = call.argument.symbols & self.calls.keys()
        for name, (function, argument) in self.calls.items():
            # A call may stand for another only if it brings in no facts about further calls.
            if function == call.function and argument.symbols & self.calls.keys() == inner:
                for k in (1, *_MULTIPLES) if function == "exp" else (1,):
                    if call.argument.same(argument * k):
                        power = Ratio.of(Poly.symbol(name) ** abs(k))
                        return power if k > 0 else Ratio.of(1) / power
        if len(self.calls) >= MAX_FUNCTIONS:
            raise Undecided(f"the proof has more than {MAX_FUNCTIONS} values of exp, log or roots")
        name = f"_{len(self.calls) + 1}"
        self.calls[name], self._facts[name] = call, call.facts(name)
        return Ratio.of(Poly.symbol(name))

    def within(self, symbols: Iterable[str]) -> set[str]:
        """These symbols, and all that their calls depend on."""
        found = set(symbols)
        for name in reversed(self.calls):
            if name in found:
                found |= self.calls[name].argument.symbols
        return found

    def facts(self, symbols: Iterable[str]) -> list[Condition]:
        """Ask only about calls that are known to be defined: a root's facts imply that it is.

        Each fact is multiplied by its bottom, and stays true where that is zero.
        """
        used = self.within(symbols)
        names = [name for name in self.calls if name in used]
        facts = [fact for name in names for fact in self._facts[name]]
        for first, second in permutations(names, 2):
            (function, a), (other, b) = self.calls[first], self.calls[second]
            if function == other and isinstance(function, str):
                values = (Ratio.of(Poly.symbol(name)) for name in (first, second))
                facts.append(
                    compared(_off_tangent(function, *zip((a, b), values, strict=True)), ">=")
                )
        return facts
