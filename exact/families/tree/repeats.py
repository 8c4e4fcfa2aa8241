"""Noticing early that rules make too large a tree out of few states."""

from contextlib import suppress

from exact.base.errors import InputError, Undecided
from exact.base.game import Raw
from exact.families.tree import nodes
from exact.families.tree.steps import Pay, Step, children_of, take_step

SUSPICIOUS_NODES = 20_000  # a tree that has reached this size is counted ahead
_MAX_STATES = 100_000
_WITHOUT_A_REPEAT = 2_000  # states; by then, rules that remember all the play are plain


def refuse_if_repeating(start: Raw, step: Step) -> None:
    """Count the tree's nodes, following each state once. Faults are left for the walk to name."""
    sizes: dict[Raw, int] = {}
    has_repeat, pending = False, list[tuple[Raw, list[Raw] | None, int]]([(start, None, 0)])
    with suppress(TypeError, InputError):  # a state without a hash, or a slip in the rules
        while pending and len(sizes) < (_MAX_STATES if has_repeat else _WITHOUT_A_REPEAT):
            state, children, own = pending.pop()
            if children is not None:
                sizes[state] = own + sum(sizes.get(child, 1) for child in children)
                if sizes[state] > nodes.MAX_NODES:
                    raise Undecided(
                        f"a game tree is limited to {nodes.MAX_NODES:,} nodes, and these rules "
                        "make more, by reaching the same states in many ways; if every player "
                        "knows the state, StochasticGame.from_rules takes the same rules"
                    )
            elif state in sizes:
                has_repeat = True
            elif children := children_of(node := take_step(step, state)):
                sizes[state] = 1
                pending.append((state, children, int(not isinstance(node, Pay))))
                pending += ((child, None, 0) for child in children)
