"""The claim that strategies are an equilibrium of a game on intervals, with these payoffs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, Undecided, located
from exact.base.game import Document, Raw
from exact.base.proving import Proposal
from exact.base.rationals import simplest
from exact.check.games.continuous.general.decimals import as_read
from exact.check.games.continuous.general.equilibria import Case, Equilibrium, Payoffs
from exact.check.games.continuous.general.expressions import Formula, Piece, names_in, substituted
from exact.check.games.continuous.general.game import GeneralGame, Profile, Strategy
from exact.check.games.continuous.general.refutations import Deviation, Refutation
from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.fields import claimed_payoffs, player_key, player_title
from exact.claims.labels import by_name, unbracketed
from exact.families import solve
from exact.families.continuous.general import view
from exact.families.continuous.general.decimals import Decimals, for_every_reading, reading_proposal
from exact.families.continuous.general.payoffs import Deviator
from exact.families.continuous.general.printed import Formulas, read_strategy, split_formulas
from exact.families.continuous.general.rules import rules_of
from exact.families.continuous.general.settling import settle
from exact.families.continuous.general.spelling import json_form, strategy_document
from exact.families.continuous.general.symbolic import shown

Reading = dict[str, Formula]  # a number for each decimal


@dataclass(frozen=True)
class Claimed:
    """A claim as it was read, with a name for each decimal."""

    game: GeneralGame
    strategies: tuple[Strategy | None, ...]
    payoffs: Payoffs
    decimals: Decimals

    @property
    def as_written(self) -> Reading:
        """Each decimal at face value."""
        return {name: printed.value for name, printed in self.decimals.items()}

    @property
    def stated(self) -> Document:
        """The claim as an audit's certificate holds it."""
        pairs = zip(self.strategies, self.game.players, strict=True)
        return {
            "kind": "nash",
            "strategies": [
                own and strategy_document(own, player.variable) for own, player in pairs
            ],
            "payoffs": list(map(json_form, self.payoffs)),
            "decimals": {name: printed.json_form for name, printed in self.decimals.items()},
        }


def read_claim(context: Context[Any], payoffs: Sequence[Raw]) -> Claimed:
    """The strategies and payoffs as formulas, with a name for each decimal."""
    game, given = context.prover.once(rules_of), context.strategies()
    formulas, strategies, paid = Formulas(game, getattr(context.game, "numbers", {})), [], []
    for index, (player, payoff) in enumerate(zip(game.players, payoffs, strict=True)):
        with located(player_key(index, len(game.players))):
            strategies.append(
                read_strategy(formulas, player, given[index]) if index in given else None
            )
        with located("payoffs"):
            paid.append(
                None if payoff is None else formulas.reader(*player.private).formula(payoff)
            )
    return Claimed(game, tuple(strategies), tuple(paid), formulas.decimals)


def _fitting(claimed: Claimed, pairs: Iterator[tuple[Any, Any]]) -> Reading:
    """For each decimal that is a whole formula, the number beside it."""
    return {x: n for x, n in pairs if x in claimed.decimals and n is not None and not names_in(n)}


def _readings(context: Context[Any], claimed: Claimed, profile: Profile) -> Iterator[Reading]:
    """The simplest fractions with the decimals' digits; and then a solution, which may be slow."""
    yield {
        name: Fraction(simplest(*printed.rounding)) for name, printed in claimed.decimals.items()
    }
    alone = [own[0].value if isinstance(own[0], Piece) else None for own in profile]
    if context.game.family == "intervals" and any(x in claimed.decimals for x in alone):
        with suppress(Undecided):
            case: Any = context.prover.once(solve).theorem.facts_as(Equilibrium).cases[0]
            numbers = (own[0].value for own in case.strategies)
            yield claimed.as_written | _fitting(claimed, zip(alone, numbers, strict=True))


def _settle_reading(
    context: Context[Any], claimed: Claimed, profile: Profile, reading: Reading
) -> Proposal:
    """Adds its proof, or the counterexample, to the evidence, and returns that."""
    exact = tuple(as_read(own, reading) for own in profile)
    payoffs = tuple(None if x is None else substituted(x, reading) for x in claimed.payoffs)
    open_payoffs = tuple(
        None if x in claimed.decimals else n for x, n in zip(claimed.payoffs, payoffs, strict=True)
    )
    proposal = settle(claimed.game, exact, open_payoffs)
    facts = context.prove(proposal).facts
    if isinstance(facts, Equilibrium) and reading:
        true = _fitting(claimed, zip(claimed.payoffs, facts.cases[0].payoffs, strict=True))
        context.prove(reading_proposal(claimed.game, reading | true))
        if context.confirms(claimed.stated, "undecided"):
            fitting = (
                None if x in true and claimed.decimals[str(x)].fit(shown(true[str(x)])) else n
                for x, n in zip(claimed.payoffs, payoffs, strict=True)
            )
            proposal = settle(claimed.game, exact, tuple(fitting))
            context.prove(proposal)
    return proposal


def judge(context: Context[Any], claimed: Claimed, profile: Profile) -> Finding:
    """`profile` is the claimed strategies, with an optimal one for any that is left out."""
    earlier, tried = len(context.proofs), [claimed.as_written]
    first = _settle_reading(context, claimed, profile, claimed.as_written)
    as_written = context.proofs[earlier:]
    if claimed.decimals and first.claim["kind"] == "not-nash":
        player = first.claim["player"]
        with suppress(Undecided):
            deviator = Deviator(claimed.game, profile, player)
            context.prove(
                for_every_reading(deviator, claimed.decimals, claimed.payoffs[player], first)
            )
    readings = _readings(context, claimed, profile)
    while context.confirms(claimed.stated, "undecided"):
        if (reading := next(readings, None)) is None:
            context.proofs[earlier:] = as_written
            break
        if reading not in tried:
            tried.append(reading)
            del context.proofs[earlier:]
            with suppress(Undecided):
                _settle_reading(context, claimed, profile, reading)
    return conclude(context, claimed)


def conclude(context: Context[Any], claimed: Claimed) -> Finding:
    """The checker's verdict on the evidence so far, with what the reader should know of it."""
    game, verdict = claimed.game, context.verdict(claimed.stated)
    digits: Reading = {name: str(printed) for name, printed in claimed.decimals.items()}
    printed = view.claim_text(game, [own and as_read(own, digits) for own in claimed.strategies])
    finding = Finding(verdict, [], printed=printed, stated=claimed.stated)
    facts = [proved.theorem.facts for proved in context.proofs]
    cases: list[Case] = [own.cases[0] for own in facts if isinstance(own, Equilibrium)]
    faults = [own for own in facts if isinstance(own, Refutation)]
    if faults and verdict in ("refuted", "undecided"):
        fault = faults[0]
        finding.notes.append(view.refutation_text(game, fault))
        finding.data.update({"player": player_key(fault.player, len(game.players)), "at": fault.at})
        if isinstance(fault, Deviation) and (gain := fault.gain) is not None:
            finding.data.update({"reply": fault.reply, "gain": shown(gain), "loss": shown(gain)})
    elif cases:
        finding.notes.append(view.equilibrium_text(game, cases[-1], verdict == "rounded"))
        finding.data["exact"] = view.case_fields(game, cases[-1])
    if claimed.decimals and verdict == "refuted":
        finding.notes.append("No other numbers with these digits make the claim true.")
    if claimed.decimals and verdict == "undecided":
        finding.notes.append(
            "Other numbers with these digits may make the claim true; write fractions."
        )
    return finding


def _payoffs(context: Context[Any]) -> list[Raw]:
    fields, count = context.fields, context.game.player_count
    if (raw := claimed_payoffs(fields)) is None:
        return [None] * count
    if isinstance(raw, dict):
        return by_name(raw, [player_key(k, count) for k in range(count)])
    if isinstance(raw, str):
        raw = max(split_formulas(raw), split_formulas(unbracketed(raw)), key=len)
    if not isinstance(raw, list | tuple) or len(raw) != count:
        raise InputError(f"give a payoff for each of the {count} players")
    return list(raw)


def audit_equilibrium(context: Context[Any]) -> Finding:
    """The strategies are an equilibrium, with any payoffs that are claimed."""
    given, count = context.strategies(), context.game.player_count
    if missing := [k for k in range(count) if k not in given]:
        raise InputError(f"an equilibrium needs a strategy for {player_title(missing[0], count)}")
    claimed = read_claim(context, _payoffs(context))
    return judge(context, claimed, tuple(own for own in claimed.strategies if own is not None))


KINDS: dict[str, ClaimKind[Any]] = dict.fromkeys(
    ("optimal", "equilibrium", "value"),
    ClaimKind(audit_equilibrium, "row column strategies value payoffs"),
)
