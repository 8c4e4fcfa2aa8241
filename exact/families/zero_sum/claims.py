"""Claims on the value of a zero-sum game whose value is rational."""

from fractions import Fraction

from exact.base.errors import InputError
from exact.base.rationals import brief
from exact.claims.context import Case, Kind, Ruling, rule_on_number


def rule_on_value(case: Case) -> Ruling:
    if "numerator" in case.fields:
        return _rule_on_numerator(case)
    printed = case.number("value")
    return rule_on_number(printed, case.prove(case.solution()).value, "The value")


def _rule_on_numerator(case: Case) -> Ruling:
    """Integer sequences, such as those of the OEIS, list a fraction's parts separately."""
    printed = case.number("numerator")
    if "value" in case.fields or printed.unit or printed.value.denominator != 1:
        raise InputError("'numerator' takes an integer, in place of 'value'")
    value = case.prove(case.solution()).value
    return rule_on_number(printed, Fraction(value.numerator), f"The numerator of {brief(value)}")


VALUE = Kind(rule_on_value, "value numerator")
