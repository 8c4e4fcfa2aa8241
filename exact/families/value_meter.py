"""How far a printed number is from a game's value, which may be irrational."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn

from exact.base.errors import InputError, Undecided
from exact.base.game import Document, Raw
from exact.base.proving import G, Proved, Prover
from exact.claims.context import Context
from exact.claims.noise import Repaired, require_decimals
from exact.claims.printed import Printed, read_printed
from exact.claims.within import Miss, RegretMeter, number_miss, read_tolerance
from exact.families import solve

_SPARE_BITS = 200


def _refuse() -> NoReturn:
    raise InputError(
        "strategies are measured only in tables, trees, poker, search and polytope games; "
        "in any other a tolerance applies to the value alone, if there is one"
    )


def printed_value(context: Context[G], claimed_value: Raw, stated: Document) -> Printed | None:
    """The claimed value, if there is one, which this adds to `stated`."""
    if "payoffs" in context.fields or isinstance(claimed_value, list | tuple):
        raise InputError("with 'within', give a zero-sum game's one 'value'")
    if claimed_value is None:
        return None
    printed = read_printed(claimed_value)
    require_decimals([printed])
    stated["value"] = printed.json_form
    return printed


class ValueMeter(RegretMeter):
    """For a family whose strategies are not measured, and the start of the zero-sum gauge."""

    kind = "near-optimal"

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        _refuse()

    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        _refuse()

    def misses(
        self,
        context: Context[G],
        given: Mapping[int, Repaired],
        claimed_value: Raw,
        stated: Document,
    ) -> list[Miss]:
        printed = printed_value(context, claimed_value, stated)
        if (value := context.keep(context.prover.once(solve)).value) is None:
            raise Undecided("no exact value is proved for this game")
        if printed is None:
            return []
        if isinstance(value, Fraction):
            return [number_miss("The value", printed, value)]
        from exact.numbers.encoding import to_number

        # Close enough to fall on the same side of the tolerance, which the checker confirms.
        ends = printed.value, read_tolerance(context.fields["within"]).value
        bits = _SPARE_BITS + 2 * sum(max(map(abs, x.as_integer_ratio())).bit_length() for x in ends)
        miss = number_miss("The value", printed, to_number(value).near(bits))
        return [miss._replace(data={"exact": value})]


def value_meter(prover: Prover[Any]) -> ValueMeter:
    """The meter of a family whose strategies are not measured."""
    return ValueMeter()
