"""Densities in a zero-sum game. One strategy is optimal if it is half of an equilibrium."""

from contextlib import suppress
from typing import Any

from exact.base.errors import InputError, Undecided
from exact.base.proving import Proposal
from exact.check.games.continuous.general.game import Strategy
from exact.check.games.continuous.general.mirrored import list_mirrored
from exact.check.games.continuous.mixes import Optimum
from exact.check.lemmas.guarantees import in_order
from exact.claims.context import Context, Finding
from exact.families import solve
from exact.families.continuous.general.claims import Claimed, conclude, judge, read_claim
from exact.families.continuous.general.counterexamples import no_strategy
from exact.families.continuous.general.payoffs import Deviator
from exact.families.continuous.general.printed import Formulas, read_strategy
from exact.families.continuous.general.proofs import with_signs
from exact.families.continuous.general.settling import settle
from exact.render.algebraic import to_python


def audit_density(context: Context[Any]) -> Finding:
    """Printed densities are optimal, and hold any value that is claimed."""
    if context.game.document()["kind"] != "continuous":
        raise InputError("a strategy of the redraw game is a cutoff, or cutoffs with probabilities")
    claimed = read_claim(context, [context.fields.get("value"), None])
    row, column = claimed.strategies
    if row is not None and column is not None:
        return judge(context, claimed, (row, column))
    player = int(row is None)
    own: Any = claimed.strategies[player]
    if (other := _optimal_opponent(context, claimed, player)) is not None:
        finding = judge(context, claimed, in_order(player, own, other))
        against = "the same, since the game is symmetric" if other is own else "an optimal strategy"
        finding.notes.append(f"The opponent plays {against}.")
        return finding
    if not claimed.decimals and (flaw := no_strategy(Deviator(claimed.game, (own, own), player))):
        context.prove(flaw)
        return conclude(context, claimed)
    raise Undecided(
        "to judge a density takes an optimal strategy of the opponent, and none was found; "
        "claim both `row` and `column`"
    )


def _optimal_opponent(context: Context[Any], claimed: Claimed, player: int) -> Strategy | None:
    """The same strategy, in a symmetric game; or one with atoms. Each comes with its proof."""
    game = claimed.game
    if game.players[0][1:3] == game.players[1][1:3]:
        with suppress(Undecided):
            context.prove(Proposal({"kind": "mirrored"}, with_signs(list_mirrored, game, {}, {})))
            return claimed.strategies[player]
    with suppress(Undecided, InputError):  # not every algebraic number is a formula
        mixes = context.prover.once(solve).theorem.facts_as(Optimum).strategies
        pairs = zip(game.players, mixes, strict=True)
        profile = tuple(
            read_strategy(Formulas(game, {}), own, {"atoms": to_python(list(mix))})
            for own, mix in pairs
        )
        context.prove(settle(game, profile, (None, None)), kind="nash")
        return profile[1 - player]
    return None
