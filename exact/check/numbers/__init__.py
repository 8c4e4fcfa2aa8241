"""Numbers beyond the rationals, printed digits, and the signs of polynomials."""
