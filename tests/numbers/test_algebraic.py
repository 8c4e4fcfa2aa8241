from fractions import Fraction

import pytest
from flint import fmpq_poly

from exact import Undecided
from exact.numbers.algebraic import Number, common_field, real_roots


def root(number, index=2):
    return max(real_roots(fmpq_poly([-number, *[0] * (index - 1), 1])))


def test_numbers_of_different_fields_meet():
    total = root(2) + root(3)
    assert total.identity.coefficients == (1, 0, -10, 0, 1)
    assert root(2) * root(3) == root(6) != root(6) * -1
    assert (total - root(3)) * root(2) == 2
    assert total / root(2) - 1 == root(6) / 2


def test_a_subfield_adds_nothing():
    fourth = root(2, 4)
    assert common_field([root(2), fourth]) == fourth.field
    assert (root(2) - fourth * fourth).rational == 0


def test_order_is_exact():
    tiny = Fraction(1, 10**200)
    assert root(2) * root(3) - tiny < root(6) < root(2) * root(3) + tiny
    assert root(2) < root(2).middle(root(2) + tiny) < root(2) + tiny


def test_roots_leave_out_those_of_conjugates():
    polynomial = [root(2) * -1 - 2, Number.of(0), Number.of(1)]  # t² = 2 + √2, not 2 - √2
    assert [round(float(t.near()), 4) for t in Number.roots(polynomial)] == [-1.8478, 1.8478]


def test_the_degree_is_capped():
    with pytest.raises(Undecided, match="degree above 48"):
        root(2, 7) + root(3, 8)


def test_a_large_field_is_recognised_in_another_spelling():
    alpha = root(3, 25)
    beta = (alpha * alpha + alpha).identity.generator
    assert beta.field != alpha.field and (beta - alpha * alpha - alpha).rational == 0
