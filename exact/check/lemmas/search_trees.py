"""The cheapest of all search trees against weights that are not negative, in about n² steps.

Let C(i, j) be the least weighted number of guesses for the numbers i + 1 to j. It is their weight,
for the first guess, plus the least over first guesses k of C(i, k - 1) + C(k, j).

Lemma 1 (F. Yao). If a ≤ b ≤ c ≤ d, then C(a, c) + C(b, d) ≤ C(a, d) + C(b, c).
If b = c, follow the best tree for (a, d) and skip the guesses that fall outside (a, b), or outside
(b, d): no number takes more guesses than before. Otherwise let y and z be best first guesses for
(a, d) and (b, c), with y ≤ z or else the mirror image. Open (a, c) with y, and (b, d) with z. The
weights on the two sides are equal, C(a, y - 1) and C(b, z - 1) cancel, and what is left is
C(y, c) + C(z, d) ≤ C(y, d) + C(z, c): the lemma again, on a shorter range.

Lemma 2 (Knuth). The lowest best first guess for (i, j) lies between those for (i, j - 1) and
(i + 1, j). For guesses y < z, Lemma 1 gives C(z, j) - C(z, j - 1) ≤ C(y, j) - C(y, j - 1). So a
guess that beat all lower ones still does when the range gains a number at the top. In the mirror
image, a guess that no higher one beat is still unbeaten when the range gains one at the bottom.
"""

from itertools import accumulate


def first_guess_costs(weights: list[int]) -> list[int]:
    """For each first guess, the least weighted number of guesses of any tree that opens with it."""
    n = len(weights)
    before = [0, *accumulate(weights)]
    cost = [[0] * (n + 1) for _ in range(n + 1)]
    first = [0] * (n + 1)  # for each j, the lowest best first guess for the latest (i, j)
    for i in reversed(range(n)):
        from_i = cost[i]
        from_i[i + 1], first[i + 1] = weights[i], i + 1
        for j in range(i + 2, n + 1):
            low, high = first[j - 1], first[j]  # for (i, j - 1) and (i + 1, j)
            sides = [from_i[k - 1] + cost[k][j] for k in range(low, high + 1)]
            least = min(sides)
            from_i[j], first[j] = before[j] - before[i] + least, low + sides.index(least)
    return [before[n] + cost[0][k - 1] + cost[k][n] for k in range(1, n + 1)]
