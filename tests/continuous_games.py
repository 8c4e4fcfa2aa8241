"""Continuous games that several test files share."""

from exact import ContinuousGame

SQUARE = ("x", -1, 1), ("y", -1, 1)
GOLDEN = "(sqrt(5) - 1)/2"

DISTANCE = ContinuousGame("(x - y)^2")
CUBE_ROOT = ContinuousGame("2*x*y^2 - x^2 - y", *SQUARE)
TWO_ATOMS = ContinuousGame("5*x*y - 2*x^2 - 2*x*y^2 - y", *SQUARE)
DUEL = ContinuousGame([("2*x - 1", "x < y"), ("1 - 2*y^2", "x > y"), "x - y^2"])
# Sion and Wolfe (1957): the lower value is 1/3 and the upper value 3/7.
NO_VALUE = ContinuousGame([(-1, "x < y < x + 1/2"), (0, "y = x or y = x + 1/2"), 1])
