"""Strategies with trembles, and the beliefs that follow from them."""

from fractions import Fraction
from typing import NamedTuple

from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.families.tree.general_sum.layout import Action, Layout
from exact.families.tree.general_sum.play import Profile, equilibrium_proposal, profile_document
from exact.families.tree.nodes import Draw, Move
from exact.families.tree.solve import Behaviour

Term = tuple[Fraction, int]  # c and k, of c·ε^k


class Assessment(NamedTuple):
    """Strategies, and for unused actions the factor and order of their trembles."""

    profile: Profile
    trembles: dict[Action, Term]  # of unplayed actions; one that is left out has ε

    def weights(self, move: Move) -> list[Term]:
        """The lowest term of each action's probability, at one information set."""
        mix = enumerate(self.profile[move.player][move.place])
        return [(p, 0) if p else self.trembles.get((move, k), (Fraction(1), 1)) for k, p in mix]


def beliefs_of(layout: Layout, assessment: Assessment) -> list[Behaviour]:
    """By player and set, each node's probability in the limit."""
    weights = {move: assessment.weights(move) for move in layout.members}
    reach = [(Fraction(1), 0)] * len(layout.nodes)
    for n, node in enumerate(layout.nodes):
        if isinstance(node, Draw | Move):
            terms = weights[node] if isinstance(node, Move) else [(p, 0) for p in node.chances]
            for child, (factor, order) in zip(layout.children[n], terms, strict=True):
                if not layout.starts_subgame[child]:
                    reach[child] = reach[n][0] * factor, reach[n][1] + order
    beliefs: list[Behaviour] = [[] for _ in layout.game.sets]
    for move, members in layout.members.items():
        totals: dict[int, Fraction] = {}
        for factor, order in (reach[n] for n in members if reach[n][0]):
            totals[order] = totals.get(order, 0) + factor
        lowest, total = min(totals.items(), default=(-1, Fraction(1)))
        beliefs[move.player].append(
            [reach[n][0] / total * (reach[n][1] == lowest) for n in members]
        )
    return beliefs


def sequential_proposal(layout: Layout, assessment: Assessment) -> Proposal:
    """The claim of a sequential equilibrium, with its trembles and beliefs."""
    terms = (term for move in sorted(layout.members) for term in assessment.weights(move))
    witness = {
        "trembles": [[text(factor), order] for factor, order in terms if order],
        "beliefs": profile_document(beliefs_of(layout, assessment)),
    }
    return equilibrium_proposal(layout.game, assessment.profile, "sequential", witness)
