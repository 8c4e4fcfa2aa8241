"""One equilibrium of a tree: quasi-perfect, and so sequential, wherever that is asked or cheap."""

from contextlib import suppress
from fractions import Fraction

from exact.base.errors import Undecided
from exact.base.game import SIDES
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.complementarity import MAX_WORK, Plans, solve_by_lemke
from exact.families.tree.general_sum.form import Form, plain_form, playable_form
from exact.families.tree.general_sum.induction import backward_induction, is_perfect_information
from exact.families.tree.general_sum.layout import Action, Layout
from exact.families.tree.general_sum.play import best_reply, equilibrium_proposal, payoffs_of
from exact.families.tree.general_sum.trembles import Assessment, sequential_proposal
from exact.families.tree.nodes import Move
from exact.families.tree.solve import Behaviour, behaviour, behaviour_document
from exact.families.tree.solve import solve as solve_zero_sum

# Up to both of these, a plain solution is the quasi-perfect one.
SENSIBLE_ACTIONS = 1_000
SENSIBLE_NODES = 20_000
_FEW_ACTIONS = 120  # Lemke's method is done with these before the LP solver has loaded
_DEEPEST_LP = 12


def solve(game: GameTree) -> Proposal:
    """The usual claim: the value of a constant-sum game, and else a Nash equilibrium."""
    if game.seats > 2 and not is_perfect_information(game):
        from exact.families.strategic.trees import solve_tree

        return solve_tree(game)
    is_small = _actions(game) <= SENSIBLE_ACTIONS and len(game.nodes) <= SENSIBLE_NODES
    if game.constant_sum is None:
        return equilibrium_proposal(game, quasi_perfect(game).profile if is_small else _nash(game))
    if is_small:
        with suppress(Undecided):
            profile = quasi_perfect(game, MAX_WORK // 20).profile
            proof = dict(zip(SIDES, map(behaviour_document, profile), strict=True))
            return Proposal({"value": text(payoffs_of(game, profile)[0])}, proof)
    return solve_zero_sum(game)


def solve_as(game: GameTree, concept: str) -> Proposal:
    found = quasi_perfect(game)
    if concept == "sequential":
        return sequential_proposal(Layout(game), found)
    return equilibrium_proposal(game, found.profile, concept)


def quasi_perfect(game: GameTree, most_work: int = MAX_WORK) -> Assessment:
    if is_perfect_information(game):
        return Assessment(backward_induction(game), {})
    _require_two_at_most(game, "a subgame-perfect or sequential equilibrium")
    form = playable_form(game)
    is_shallow = max(map(max, form.depths)) <= _DEEPEST_LP
    if game.constant_sum is not None and _actions(game) > _FEW_ACTIONS and is_shallow:
        from exact.families.tree.general_sum.perturbed_lp import solve_by_lp

        return _limit(form, solve_by_lp(form), game.seats)
    return _limit(form, solve_by_lemke(form, True, most_work), game.seats)


def _actions(game: GameTree) -> int:
    return sum(own.size - 1 for own in game.sequences)


def _require_two_at_most(game: GameTree, what: str) -> None:
    if game.seats > 2:
        raise Undecided(f"with three or more players, {what} is found only if nothing is hidden")


def _nash(game: GameTree) -> list[Behaviour]:
    if is_perfect_information(game):
        return backward_induction(game)
    profile = [[[Fraction(1, len(a))] * len(a) for a in own.actions] for own in game.sequences]
    if game.seats == 1:
        return [best_reply(game, 0, profile)]
    found = solve_by_lemke(plain_form(game), trembles=False)
    plans = [[weight.get(0, Fraction(0)) for weight in plan] for plan in found]
    profile = [behaviour(game, k, plan, profile[k]) for k, plan in enumerate(plans)]
    # Where a player's own moves never lead any action will do, and a best reply is sensible.
    return [behaviour(game, k, plan, best_reply(game, k, profile)) for k, plan in enumerate(plans)]


def _limit(form: Form, plans: Plans, seats: int) -> Assessment:
    """A probability is a ratio of two weights, and tends to that of their lowest terms."""
    profile: list[Behaviour] = [[] for _ in range(seats)]
    trembles: dict[Action, tuple[Fraction, int]] = {}
    for player, own in enumerate(profile):
        lowest = [min(weight.items()) for weight in plans[player]]
        for place, (actions, before) in enumerate(zip(*form.sequences[player], strict=True)):
            base, share = lowest[before]
            terms = [(c / share, k - base) for k, c in lowest[actions.start : actions.stop]]
            own.append([Fraction(0) if order else chance for chance, order in terms])
            trembles |= {(Move(player, place), k): t for k, t in enumerate(terms) if t[1]}
    return Assessment(profile, trembles)
