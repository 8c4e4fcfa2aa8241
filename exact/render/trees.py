"""A game tree as an outline of text and as a picture. It grows from left to right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from exact.render.markup import escaped, sized

_COLOURS = ("#0b6bb5", "#c2620a", "#1a7f37", "#8250df", "#bf3989", "#0e7c86")  # by player
_GREY, _INK = "#6e7781", "currentColor"
_LINE, _LETTER, _SLANT = 30, 7.2, 26  # pixels
_LONGEST = 44  # characters of a label in the picture


class Branch(NamedTuple):
    """A node and the edge that leads to it. A tree is a list of these, in preorder."""

    depth: int
    action: str  # on the edge
    label: str  # at the node: who moves, or the payoffs
    player: int | None = None  # who moves; None for chance and for an end
    place: int = 0  # of the information set, among the player's
    weight: float | None = None  # the probability that a solution gives the edge


def outline(tree: Sequence[Branch]) -> list[str]:
    """A line for each node, with the stems that join them."""
    lines: list[str] = []
    continues: list[bool] = []  # for each depth, whether a later sibling follows
    for depth, action, label, *_ in reversed(tree):
        continues = (continues + [False] * depth)[:depth]
        stem = "".join("│  " if goes_on else "   " for goes_on in continues[:-1])
        fork = f"{stem}{'├' if continues[-1] else '└'}─ {action} → " if depth else ""
        lines.append(fork + label)
        continues[-1:] = [True]
    return lines[::-1]


def picture(tree: Sequence[Branch]) -> str:
    """SVG, in which each end has a line to itself and each node lies amid its children."""
    tree = [b._replace(action=_cut(b.action), label=_cut(b.label)) for b in tree]
    children: dict[int, list[int]] = defaultdict(list)
    latest: dict[int, int] = {}  # the last node of each depth
    room: dict[int, float] = defaultdict(float)  # that the edges into each depth need
    for k, branch in enumerate(tree):
        latest[branch.depth] = k
        if branch.depth:
            children[latest[branch.depth - 1]].append(k)
    for k, branch in enumerate(tree):
        letters = cell_len(branch.action)
        if k in children:  # an action stands above its edge, and the mover below
            mover = cell_len(branch.label)
            # With one child, the mover would meet the action on the next line.
            letters = max(letters, mover) if children[k][1:] else letters + 2 + mover
        room[branch.depth] = max(room[branch.depth], _LETTER * letters + _SLANT + 16)
    xs = [sum(room[depth] for depth in range(branch.depth + 1)) - _SLANT for branch in tree]
    ends = [k for k in range(len(tree)) if k not in children]
    ys = {k: _LINE * (line + 1.0) for line, k in enumerate(ends)}
    for k in sorted(children, reverse=True):
        ys[k] = (ys[children[k][0]] + ys[children[k][-1]]) / 2
    points = [(round(x), round(ys[k])) for k, x in enumerate(xs)]
    parts = list(_information_sets(tree, points))
    for parent, own in children.items():
        parts += (_edge(tree[parent], tree[k], points[parent], points[k]) for k in own)
    parts += (_node(branch, *points[k], k not in children) for k, branch in enumerate(tree))
    width = round(max(xs[k] + _LETTER * cell_len(tree[k].label) for k in ends)) + 60
    height = _LINE * (len(ends) + 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="The game tree" '
        f'{sized(width)} viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" font-size="12">{"".join(parts)}</svg>'
    )


def _cut(label: str) -> str:
    """Both ends are kept, because a probability may follow a name."""
    half = _LONGEST // 2
    return label if len(label) <= _LONGEST else f"{label[: half - 1]}…{label[-half:]}"


def _colour(branch: Branch) -> str:
    return _GREY if branch.player is None else _COLOURS[branch.player % len(_COLOURS)]


def _text(words: str, x: int, y: int, colour: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" text-anchor="{anchor}">{escaped(words)}</text>'


def _edge(parent: Branch, child: Branch, start: tuple[int, int], end: tuple[int, int]) -> str:
    (x, y), bend = start, start[0] + _SLANT
    colour = _GREY if child.weight == 0 else _colour(parent)
    line = (
        f'<path d="M{x} {y}L{bend} {end[1]}H{end[0]}" fill="none" stroke="{colour}" '
        f'stroke-width="{0.8 + 2 * (child.weight or 0):.1f}"/>'
    )
    return line + _text(child.action, bend + 3, end[1] - 5, _GREY if child.weight == 0 else _INK)


def _node(branch: Branch, x: int, y: int, is_end: bool) -> str:
    if is_end:
        return _text(branch.label, x + 5, y + 4, _INK)
    dot = f'<circle cx="{x}" cy="{y}" r="5" fill="{_colour(branch)}"/>'
    return dot + _text(branch.label, x - 7, y + 15, _colour(branch), "end")


def _information_sets(tree: Sequence[Branch], points: list[tuple[int, int]]) -> Iterator[str]:
    """A dashed arc from each node to the next of its set. Longer arcs bulge further."""
    members = defaultdict(list)
    for k, branch in enumerate(tree):
        if branch.player is not None:
            members[branch.player, branch.place].append(k)
    for nodes in members.values():
        for first, second in pairwise(nodes):
            (x, y), (x2, y2) = points[first], points[second]
            bulge = max(x, x2) + min(44, 8 + (y2 - y) // 12)
            yield (
                f'<path d="M{x} {y}Q{bulge} {(y + y2) // 2} {x2} {y2}" fill="none" opacity="0.8" '
                f'stroke="{_colour(tree[first])}" stroke-dasharray="4 4"/>'
            )
