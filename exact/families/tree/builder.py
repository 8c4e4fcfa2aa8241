"""Game trees as users write them in Python."""

from collections.abc import Iterator, Mapping, Sequence

from exact.base.errors import InputError, quote
from exact.base.game import Raw
from exact.base.rationals import to_rational
from exact.base.symbols import or_unread
from exact.families.tree.chance import chances_or_formulas
from exact.families.tree.nodes import Draw, End, FlatTree, InformationSet, Move, Node, limit_nodes
from exact.families.tree.path import Path
from exact.families.tree.repeats import SUSPICIOUS_NODES, refuse_if_repeating
from exact.families.tree.steps import (
    Chance,
    Decision,
    Movers,
    Pay,
    Step,
    chance_pairs,
    children_of,
    end_payoffs,
    take_step,
)

Children = list[tuple[str, Raw]]


def flatten(start: Raw, names: Sequence[str] | None, step: Step | None = None) -> FlatTree:
    """Walk nested nodes or, given `step`, states. Only the path to the present one is kept."""
    if step is None:
        _refuse_too_many(start)
    reader, path = _Reader(names), Path()
    add, read = reader.tree.add, reader.read
    # For each node on the path: its children still to come, and what was paid on the way to it.
    pending: list[tuple[Iterator[tuple[str, Raw]], Raw]] = [(iter([("", start)]), 0)]
    while pending:
        siblings, earlier = pending[-1]
        for action, state in siblings:
            try:
                given, paid = take_step(step, state) if step else state, earlier
                if type(given) is Pay:
                    given, paid = _after_paying(given, paid, step, reader.movers.count)
                node, children = read(given)
                if children:
                    path.enter(action, state)
                elif paid and isinstance(node, End):
                    node = End(
                        tuple(a + b for a, b in zip(node.payoffs, (paid, -paid), strict=False))
                    )
            except InputError as error:
                raise InputError(f"{path.place(action)}: {error}") from error.__cause__
            add(node)
            if step and len(reader.tree.nodes) == SUSPICIOUS_NODES:
                refuse_if_repeating(start, step)
            if children:
                pending.append((iter(children), paid))
                break
        else:
            pending.pop()
            if pending:
                path.leave()
    return reader.tree


def _after_paying(given: Raw, paid: Raw, step: Step | None, players: int) -> tuple[Raw, Raw]:
    """The first node after a run of payments, and the total paid by then."""
    if players > 2:
        raise InputError("Pay is for two players; give each end a payoff for each player")
    run = Path()  # payments alone may go round in a cycle
    while isinstance(given, Pay):
        run.enter("", given.then)
        paid += or_unread(to_rational, given.amount)
        given = take_step(step, given.then) if step else given.then
    return given, paid


def _refuse_too_many(root: Raw) -> None:
    """A few objects, used again and again, may stand for more nodes than could be walked."""
    sizes: dict[int, int] = {}
    pending: list[tuple[Raw, list[Raw] | None]] = [(root, None)]
    while pending:
        node, children = pending.pop()
        if children is not None:
            sizes[id(node)] += sum(sizes.get(id(child), 1) for child in children)
            limit_nodes(sizes[id(node)])
        elif id(node) not in sizes and (children := children_of(node)):
            sizes[id(node)] = int(not isinstance(node, Pay))
            pending += [(node, children), *((child, None) for child in children)]


class _Reader:
    """Turns what a user wrote into flat nodes."""

    def __init__(self, names: Sequence[str] | None) -> None:
        self.movers = Movers(names)
        count = self.movers.count
        self.tree = FlatTree([], [[] for _ in range(count)])
        self.moves: list[dict[str, Move]] = [{} for _ in range(count)]
        self.whole_ends: dict[int, End] = {}
        self.shared: dict[tuple[str, ...], tuple[str, ...]] = {}  # lists of actions

    def read(self, given: Raw) -> tuple[Node, Children]:
        if type(given) is int:
            if given not in self.whole_ends:
                self.whole_ends[given] = _end(given, len(self.moves))
            return self.whole_ends[given], []
        if isinstance(given, Decision):
            return self._decision(given)
        if isinstance(given, Chance):
            return _chance(given)
        return _end(given, len(self.moves)), []

    def _decision(self, given: Decision) -> tuple[Move, Children]:
        player, offered = self.movers.of(given), given.actions
        sets, actions = self.tree.sets[player], tuple(map(str, offered))
        name = "" if given.information_set is None else str(given.information_set)
        move = None if given.information_set is None else self.moves[player].get(name)
        if move and actions == sets[move.place].actions:
            return move, list(zip(actions, offered.values(), strict=True))
        children = dict(zip(actions, offered.values(), strict=True))
        if len(children) < len(actions):
            raise InputError("two actions have the same name")
        if move is None:
            move = Move(player, len(sets))
            sets.append(InformationSet(name, self.shared.setdefault(actions, actions)))
            if given.information_set is not None:
                self.moves[player][name] = move
        usual = sets[move.place].actions
        if children.keys() != set(usual):
            raise InputError(
                f"the information set {quote(name)} has the actions {quote(', '.join(actions))} "
                f"here and {quote(', '.join(usual))} elsewhere"
            )
        return move, [(action, children[action]) for action in usual]


def _chance(given: Chance) -> tuple[Draw, Children]:
    pairs = chance_pairs(given)
    is_named = isinstance(given.branches, Mapping)
    names = tuple(map(str, given.branches if is_named else range(1, len(pairs) + 1)))
    chances = chances_or_formulas([chance for chance, _ in pairs])
    return Draw(names, chances), [(n, child) for n, (_, child) in zip(names, pairs, strict=True)]


def _end(given: Raw, players: int) -> End:
    payoffs = [or_unread(to_rational, payoff) for payoff in end_payoffs(given, players)]
    return End(tuple(payoffs) if len(payoffs) == players else (payoffs[0], -payoffs[0]))
