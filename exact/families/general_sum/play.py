"""Given strategies in any table or tree: what they pay, and the best reply to them."""

from collections.abc import Sequence
from pathlib import Path

from exact.base.errors import InputError, located
from exact.base.game import Raw
from exact.base.proving import G, Proposal, Proved, Prover
from exact.claims.fields import player_key
from exact.claims.strategies import Numbers, require_legal
from exact.families import family
from exact.families.general_sum.form import Form


def form_of(prover: Prover[G]) -> Form[G]:
    """The one that all the claims on this game share."""
    form: Form[G] = prover.once(family(prover.game.family).form)
    return form


def _read_exactly(form: Form[G], player: int, raw: Raw) -> Numbers:
    with located(player_key(player, form.game.player_count), InputError):
        if raw is None and form.read(player, {}, Path(), True, "any").names:
            raise InputError("give this player's strategy, to reply to")
        return require_legal(form.read(player, {} if raw is None else raw, Path(), False, "any"))


def prove_payoff(prover: Prover[G], strategies: Sequence[Raw]) -> Proved:
    """What a strategy for each player pays. Decimals count as written."""
    form = form_of(prover)
    return form.prove_profile([_read_exactly(form, k, raw) for k, raw in enumerate(strategies)])


def prove_best_reply(prover: Prover[G], replier: int, strategies: Sequence[Raw]) -> Proved:
    """One player's best reply to the others' strategies."""
    form = form_of(prover)
    profile = [
        form.read(k, {}, Path(), True, "any").literal()
        if k == replier
        else _read_exactly(form, k, raw)
        for k, raw in enumerate(strategies)
    ]
    profile[replier] = form.best_reply(replier, profile)
    claim = {**form.profile_claim(profile), "kind": "best-reply", "replier": replier}
    return prover.prove(Proposal(claim, {}))
