"""Claims about a strategy for each player. The checker's rules give each verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import cast

from exact.base.errors import InputError, Undecided
from exact.base.game import Document
from exact.base.proving import Proved
from exact.check.games.stochastic.profiles import Reached, StatePayoffs
from exact.claims.context import Context, Finding
from exact.claims.fields import (
    dynamic_concept,
    player_key,
    player_title,
)
from exact.claims.strategies import PrintedStrategy, centre_of
from exact.families import solve
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.policies import (
    every_strategy,
    find_state,
    read_policy,
    read_printed_policy,
)
from exact.families.stochastic.profiles import propose_equilibrium, prove_profile, prove_reach
from exact.families.stochastic.restriction import Policy
from exact.families.stochastic.view import policy, state_mix
from exact.render.algebraic import show

Digits = Sequence[Sequence[PrintedStrategy]]  # by player and state


def ruled(context: Context[StochasticGame], stated: Document, *steps: Proved) -> Finding:
    """The checker's verdict from these steps, which are kept as evidence."""
    for proved in steps:
        context.keep(proved)
    verdict, reason = context.prover.verdict(stated, steps)
    return Finding(verdict, [f"{reason[:1].upper()}{reason[1:]}."], stated=stated)


def doubting_decimals(finding: Finding, policies: Sequence[Policy]) -> Finding:
    """For a claim whose strategies were taken exactly as written."""
    if finding.verdict == "refuted" and any(policy.has_decimals for policy in policies):
        finding.doubt_digits()
    return finding


def audit_reach(context: Context[StochasticGame]) -> Finding:
    """The chance that the strategies reach a state."""
    game, printed = context.game, context.number("value")
    goal = find_state(game, context.required("state"))
    given = enumerate(every_strategy(context))
    policies = [read_policy(game, player, raw, context.folder) for player, raw in given]
    step = prove_reach(context.prover, dict(enumerate(policies)), goal)
    stated = {"kind": "reach", "strategies": [policy.document() for policy in policies]}
    finding = ruled(context, stated | {"state": game.names[goal], "value": printed.json_form}, step)
    finding.data["exact"] = chance = step.theorem.facts_as(Reached).chance
    finding.printed, finding.exactly = str(printed), show(chance)
    return doubting_decimals(finding, policies)


def audit_equilibrium(context: Context[StochasticGame]) -> Finding:
    """From the start; or as subgame-perfect, from every state."""
    return audit_profile(context, dynamic_concept(context.fields))


def audit_profile(context: Context[StochasticGame], concept: str = "any") -> Finding:
    """Try each likely reading of the digits, until the checker has a verdict."""
    game, payoffs = context.game, [number.json_form for number in context.payoffs()]
    if concept == "any" and not payoffs:
        raise InputError("this kind of claim needs 'payoffs'")
    stated: Document = {"kind": "equilibrium", "concept": concept}
    stated["payoffs"] = payoffs or [None] * game.player_count
    if concept != "any" and not context.strategies():
        return _audit_payoffs_alone(context, stated)
    given = enumerate(every_strategy(context))
    digits = [read_printed_policy(game, player, raw, context.folder) for player, raw in given]
    stated["strategies"] = [[mix.json_form for mix in own] for own in digits]
    attempts = _attempts(context, digits, concept)
    steps = first = next(attempts)
    while context.prover.verdict(stated, steps)[0] == "undecided":
        if not (steps := next(attempts, [])):
            steps = first
            break
    finding = _described(context, stated, steps, concept)
    if finding.verdict == "undecided":
        finding.doubt_digits()
    return finding


def _audit_payoffs_alone(context: Context[StochasticGame], stated: Document) -> Finding:
    finding = _described(context, stated, [context.prover.once(solve)], "any")
    if finding.verdict == "undecided":
        finding.notes = [
            f"One equilibrium pays {finding.exactly}. Another may pay what is claimed; give its "
            "strategies."
        ]
    return finding


def _attempts(
    context: Context[StochasticGame], digits: Digits, concept: str
) -> Iterator[list[Proved]]:
    """The steps about the digits as printed, as simple fractions, and as an equilibrium nearby."""
    prover, game = context.prover, context.game

    def steps(policies: dict[int, Policy]) -> list[Proved]:
        repliers = [] if concept == "any" else policies
        others = ({k: own for k, own in policies.items() if k != free} for free in repliers)
        return [prove_profile(prover, fixed) for fixed in (policies, *others)]

    literal = [[tuple(mix.literal()) for mix in own] for own in digits]
    yield steps(dict(enumerate(map(Policy, literal))))
    if all(mix.is_exact for own in digits for mix in own):
        return
    simple = [[tuple(_reading(mix)) for mix in own] for own in digits]
    with suppress(Undecided):
        yield steps(dict(enumerate(map(Policy, simple))))
    near = [[list(map(float, mix)) for mix in mixes] for mixes in zip(*literal, strict=True)]
    with suppress(Undecided):
        yield [prover.prove(propose_equilibrium(game, near))]


def _reading(mix: PrintedStrategy) -> list[Fraction]:
    return next(mix.readings(), None) or centre_of(mix.box())


def _described(
    context: Context[StochasticGame], stated: Document, steps: Sequence[Proved], concept: str
) -> Finding:
    finding, count = ruled(context, stated, *steps), context.game.player_count
    played = steps[0].theorem.facts_as(StatePayoffs)
    finding.data["exact"] = paid = played.payoffs(0)
    finding.exactly = ", ".join(map(show, paid))
    states = range(len(context.game.names) if concept == "subgame-perfect" else 1)
    for player, step in enumerate(steps[1:] if finding.verdict == "refuted" else ()):
        best = step.theorem.facts_as(StatePayoffs).values[player]
        if gain := max(best[state] - played.values[player][state] for state in states):
            finding.data |= {"player": player_key(player, count), "gain": Fraction(gain)}
            finding.data["reply"] = policy(step.theorem, player)
            finding.notes.append(_deviation(context.game, steps[0], step, player))
            break
    return finding


def _deviation(game: StochasticGame, played: Proved, reply: Proved, player: int) -> str:
    """The first state in which a better reply plays a move that the strategy does not insist on."""
    before, after = (s.theorem.facts_as(StatePayoffs).values[player] for s in (played, reply))
    changes = (
        f"plays {move!r} in the state {name!r}"
        for state, name in enumerate(game.names)
        if after[state] > before[state]
        for move, chance in state_mix(reply.theorem, player, state).items()
        if chance and cast(Fraction, state_mix(played.theorem, player, state)[move]) != 1
    )
    return f"A best reply of {player_title(player, game.player_count)} {next(changes)}."
