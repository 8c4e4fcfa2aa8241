"""One equilibrium of a tree: quasi-perfect, and so sequential, wherever that is asked or cheap."""

from contextlib import suppress
from fractions import Fraction

from exact.base.errors import Undecided
from exact.base.mixes import pure_mix
from exact.base.proving import Proposal, Prover
from exact.base.rationals import text
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.complementarity import MAX_WORK, Plans, solve_by_lemke
from exact.families.tree.general_sum.induction import backward_induction
from exact.families.tree.general_sum.layout import Action, Layout
from exact.families.tree.general_sum.play import equilibrium_proposal, payoffs_of
from exact.families.tree.general_sum.sequence_form import Form, playable_form
from exact.families.tree.general_sum.trembles import Assessment, sequential_proposal
from exact.families.tree.nodes import Move
from exact.families.tree.solve import (
    Behaviour,
    is_perfect_information,
    pair_document,
)
from exact.families.tree.solve import solve as solve_zero_sum

# Up to both of these, a constant-sum tree's plain solution is the quasi-perfect one.
SENSIBLE_ACTIONS = 1_000
SENSIBLE_NODES = 20_000
_FEW_ACTIONS = 120  # Lemke's method is done with these before the LP solver has loaded
_DEEPEST_LP = 12


def solve(game: GameTree) -> Proposal:
    """The usual claim: the value of a constant-sum game, and else a Nash equilibrium."""
    if game.player_count > 2 and not is_perfect_information(game):
        from exact.families.tree.general_sum.many_players import solve_tree

        return solve_tree(game)
    if game.constant_sum is None:
        return equilibrium_proposal(game, quasi_perfect(game).profile)
    actions = sum(own.size - 1 for own in game.sequences)
    if actions <= SENSIBLE_ACTIONS and len(game.nodes) <= SENSIBLE_NODES:
        with suppress(Undecided):
            profile = quasi_perfect(game, MAX_WORK // 5).profile
            return Proposal({"value": text(payoffs_of(game, profile)[0])}, pair_document(profile))
    return solve_zero_sum(game)


def sensible(prover: Prover[GameTree]) -> Assessment:
    """A sequential equilibrium, with its trembles."""
    if prover.game.player_count > 2 and not is_perfect_information(prover.game):
        from exact.families.tree.general_sum.assessments import sequential

        return sequential(prover)
    return quasi_perfect(prover.game)


def solve_as(prover: Prover[GameTree], concept: str) -> Proposal:
    """A subgame-perfect or a sequential equilibrium."""
    game, found = prover.game, sensible(prover)
    if concept == "sequential":
        return sequential_proposal(Layout(game), found)
    return equilibrium_proposal(game, found.profile, concept)


def quasi_perfect(game: GameTree, most_work: int = MAX_WORK) -> Assessment:
    """A quasi-perfect equilibrium (van Damme, 1984), with the trembles that lead to it."""
    if is_perfect_information(game):
        return Assessment(backward_induction(game), {})
    if game.player_count > 2:
        raise Undecided(
            "with three or more players, a quasi-perfect equilibrium is found only if nothing is "
            "hidden"
        )
    form = playable_form(game)
    if game.player_count == 1:
        return Assessment([_alone(form)], {})
    is_shallow = max(map(max, form.depths)) <= _DEEPEST_LP
    if game.constant_sum is not None and form.actions > _FEW_ACTIONS and is_shallow:
        from exact.families.tree.general_sum.perturbed_lp import solve_by_lp

        return _limit(form, solve_by_lp(form))
    return _limit(form, solve_by_lemke(form, most_work))


def _alone(form: Form) -> Behaviour:
    """The best action at each of a lone player's sets."""
    own = form.sequences[0]
    values = own.continuation_values(line.get(0, 0) for line in form.against(0))
    return list(map(pure_mix, own.best_choices(values), map(len, own.actions)))


def _limit(form: Form, plans: Plans) -> Assessment:
    """A probability is a ratio of two weights, and tends to that of their lowest terms."""
    profile: list[Behaviour] = [[], []]
    trembles: dict[Action, tuple[Fraction, int]] = {}
    for player, own in enumerate(profile):
        lowest = [min(weight.items()) for weight in plans[player]]
        for place, (actions, before) in enumerate(zip(*form.sequences[player], strict=True)):
            base, share = lowest[before]
            terms = [(c / share, k - base) for k, c in lowest[actions.start : actions.stop]]
            own.append([Fraction(0) if order else chance for chance, order in terms])
            trembles |= {(Move(player, place), k): t for k, t in enumerate(terms) if t[1]}
    return Assessment(profile, trembles)
