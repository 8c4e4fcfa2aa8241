"""Continued fractions of very long numbers, by Lehmer's method."""

from flint import fmpz

_WINDOW = 1024  # leading bits, which settle the next few hundred bits of quotients


def nearest_denominator(above: fmpz, below: fmpz, limit: fmpz) -> fmpz:
    """The last denominator within the limit among the convergents of a fraction in [0, 1)."""
    a, b, previous, current = below, above, fmpz(0), fmpz(1)
    while b:
        cut = max(0, a.bit_length() - _WINDOW)
        room = min(_WINDOW // 2 - 32, limit.bit_length() - current.bit_length() - 2)
        p, q, r, s = _leap(int(a >> cut), int(b >> cut), 1 << max(0, room))
        # A leap from the leading bits is right if the whole remainders still fall.
        if q and (higher := p * a + q * b) > (lower := r * a + s * b) > 0:
            a, b = higher, lower
            previous, current = (
                abs(p) * previous + abs(q) * current,
                abs(r) * previous + abs(s) * current,
            )
            continue
        quotient, remainder = divmod(a, b)
        if (following := previous + quotient * current) > limit:
            break
        a, b, previous, current = b, remainder, current, following
    return current


def _leap(a: int, b: int, limit: int) -> tuple[int, int, int, int]:
    """Euclid's steps as one matrix, whose entries stay within the limit."""
    p, q, r, s = 1, 0, 0, 1
    while b:
        quotient, remainder = divmod(a, b)
        following = q - quotient * s
        if abs(following) > limit:
            break
        a, b, p, q, r, s = b, remainder, r, s, p - quotient * r, following
    return p, q, r, s
