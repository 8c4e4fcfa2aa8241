"""A game tree as it prints, alone or with a solution's probabilities on its branches."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from types import MappingProxyType

from exact.base.detail import most
from exact.base.game import SIDES, Game
from exact.base.rationals import brief, parse_rational
from exact.check.games.tree.game import Behaviour, Tree
from exact.families.tree.nodes import Draw, End, InformationSet, Move, Node
from exact.render.blocks import Block, Drawing, set_title
from exact.render.chances import chance_texts
from exact.render.display import Displayed

MAX_DRAWN = 150  # nodes
_KEY = "Dashed lines join the nodes of an information set, and payoffs are in the players' order."


class DisplayedTree(Game, Displayed):
    """A game that prints as its tree."""

    nodes: Sequence[Node]
    sets: Sequence[Sequence[InformationSet]]
    players: tuple[str, ...] | None
    # For a set that its file gave only a number: the name of one of its nodes, by player and set.
    _node_names: Mapping[tuple[int, str], str] = MappingProxyType({})

    def _blocks(self) -> list[Block]:
        shown = list(islice(self.nodes, most(MAX_DRAWN)))
        drawing = _drawing(shown, self.sets, self.players, self._node_names)
        hidden = len(self.nodes) - len(shown)
        return [drawing, f"and {hidden:,} more nodes"] if hidden else [drawing]


def tree_drawing(game: Tree, strategies: Sequence[Behaviour] | None) -> Drawing | None:
    """The tree with any strategies' probabilities, if it is small enough to draw."""
    if len(game.nodes) > MAX_DRAWN:
        return None
    sets = [list(map(InformationSet._make, player.sets.items())) for player in game.players]
    nodes = [
        _node(kind, content, game.chance_names.get(n))
        for n, (kind, content) in enumerate(game.nodes)
    ]
    return _drawing(nodes, sets, game.names, {}, strategies)


def _node(kind: str | int, content: int | Iterable[str], names: tuple[str, ...] | None) -> Node:
    """From its spelling in a certificate."""
    if isinstance(content, int):
        return Move(SIDES.index(kind) if isinstance(kind, str) else kind, content)
    numbers = tuple(Fraction(parse_rational(number)) for number in content)
    return End(numbers) if kind == "end" else Draw(names or ("",) * len(numbers), numbers)


def _drawing(
    nodes: Sequence[Node],
    sets: Sequence[Sequence[InformationSet]],
    players: Sequence[str] | None,
    node_names: Mapping[tuple[int, str], str],
    strategies: Sequence[Behaviour] | None = None,
) -> Drawing:
    """`nodes` may stop short of the whole tree, and then there is no picture."""
    from exact.render.trees import Branch, outline, picture

    usual = SIDES if len(sets) == 2 else [f"player {k + 1}" for k in range(len(sets))]
    movers = [name or usual[k] for k, name in enumerate(players or usual)]
    tree, pending = [], [Branch(0, "", "")]
    for node in nodes:
        branch = pending.pop()
        if isinstance(node, End):
            tree.append(branch._replace(label=f"({', '.join(map(brief, node.payoffs))})"))
            continue
        chances: Sequence[Fraction] = ()
        if isinstance(node, Draw):
            actions, chances = node.names, node.chances
            tree.append(branch._replace(label="chance"))
        else:
            player, place = node
            name, actions = sets[player][place]
            chances = strategies[player][place] if strategies else ()
            label = f"{movers[player]}: {set_title(name, node_names.get((player, name)))}"
            tree.append(branch._replace(label=label, player=player, place=place))
        edges = [Branch(branch.depth + 1, action, "") for action in actions]
        for k, shown in enumerate(chance_texts(chances)):
            words = f"{actions[k]} [{shown}]".lstrip()
            edges[k] = edges[k]._replace(action=words, weight=float(chances[k]))
        pending += edges[::-1]
    if pending or len(tree) > MAX_DRAWN:
        return Drawing("", outline([*tree, *pending[::-1]])[: len(tree)], None)
    has_chances = any(branch.weight is not None for branch in tree)
    key = f"Probabilities are in brackets. {_KEY}" if has_chances else _KEY
    return Drawing(key, outline(tree), picture(tree))
