"""A guesser's strategy that spells out its trees."""

from fractions import Fraction

from exact.base.errors import InputError, Rejected
from exact.base.game import Raw
from exact.check.games.search import read_tree
from exact.claims.labels import read_chance, split_list
from exact.claims.printed import Printed
from exact.families.search.game import WeightedTree
from exact.families.search.trees import Tree
from exact.formats.json_text import require_keys


def read_trees(raw: Raw, n: int) -> list[tuple[Tree, Printed]] | None:
    """Each tree with its probability; or None if `raw` gives only first guesses."""
    trees = []
    for number, entry in enumerate(_entries(raw), 1):
        require_keys(entry, f"tree {number}", ["guesses"], ["probability"])
        guesses = list(entry["guesses"]) if type(entry["guesses"]) is tuple else entry["guesses"]
        try:
            read_tree(guesses, f"tree {number}: guesses", n, Fraction(1))
        except Rejected as error:
            raise InputError(str(error)) from None
        chance = read_chance(entry.get("probability", 1))
        trees.append((tuple(guess - 1 for guess in guesses), chance))
    return trees or None


def _entries(raw: Raw) -> list[Raw]:
    if isinstance(raw, str):  # such as `2 1 3=3/5,1 3 2=2/5`
        items = [item.partition("=") for item in split_list(raw)]
        words = [tree.split() for tree, _, _ in items]
        if not any(len(tree) > 1 and all(map(str.isdecimal, tree)) for tree in words):
            return []
        trees = ([int(g) if g.isdecimal() and len(g) < 9 else g for g in tree] for tree in words)
        pairs = zip(trees, items, strict=True)
        return [
            {"guesses": tree, "probability": chance if equals else 1}
            for tree, (_, equals, chance) in pairs
        ]
    if not isinstance(raw, list | tuple) or not raw:
        return []
    if all(type(guess) is int for guess in raw):  # as probabilities, they would sum to 1
        return [{"guesses": raw}] if min(raw) > 0 else []
    entries = [tree._asdict() if isinstance(tree, WeightedTree) else tree for tree in raw]
    return entries if isinstance(entries[0], dict) else []
