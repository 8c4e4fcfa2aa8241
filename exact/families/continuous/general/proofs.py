"""The proof that given strategies are an equilibrium."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import sympy

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import brief
from exact.check.games.continuous.general.equilibria import Case, list_equilibrium
from exact.check.games.continuous.general.expressions import (
    Comparison,
    Formula,
    Piece,
    Pieces,
    between,
    branches,
    names_in,
)
from exact.check.games.continuous.general.game import PAYOFF, GeneralGame, Profile, Strategy, Type
from exact.check.games.continuous.general.integrals import Draw, Lottery
from exact.check.games.continuous.general.regions import Ledger, Region
from exact.families.continuous.general.means import Interval, integrate, mean, written
from exact.families.continuous.general.payoffs import Deviator, cases_document, cases_of
from exact.families.continuous.general.spelling import (
    json_form,
    pieces_document,
    strategy_document,
    when_document,
)
from exact.families.continuous.general.splitting import Known, Split
from exact.families.continuous.general.symbolic import Expr, Log, tidy, to_expr, to_formula
from exact.numbers.conditions.proving import Counterexample, cover

Point = Mapping[str, Fraction]


class Unproved(Undecided):
    """One sign was not proved. `point` may show why, and may lack some names."""

    def __init__(self, purpose: str, point: Point | None, is_real: bool = False) -> None:
        named = [f"{x} = {brief(n)}" for x, n in (point or {}).items() if not x.startswith("_")]
        if is_real:
            place = f" at {', '.join(named)}" if named else ""
            super().__init__(f"the proof needs that {purpose}, which fails{place}")
        else:
            super().__init__(f"it could be neither proved nor refuted that {purpose}")
        self.point, self.is_real = point, is_real


def signs(ledger: Ledger) -> list[Document]:
    """A proof of each obligation."""
    proofs: list[Document] = []
    for (given, alternatives), purpose in ledger.obligations.items():
        report(f"proving sign {len(proofs) + 1} of {len(ledger.obligations)}")
        try:
            proofs.append(cover(given, alternatives))
        except Counterexample as failure:
            is_real = not failure.point.keys() & ledger.functions.calls.keys()
            raise Unproved(purpose, failure.point, is_real) from None
        except Undecided:
            raise Unproved(purpose, None) from None
    return proofs


def with_signs(
    listing: Callable[[GeneralGame, Document, Document, Ledger], object],
    game: GeneralGame,
    claim: Document,
    proof: Document,
) -> Document:
    """The proof, completed by the signs that the checker's `listing` asks of it."""
    ledger = Ledger()
    listing(game, claim, {**proof, "signs": []}, ledger)
    return {**proof, "signs": signs(ledger)}


def assumed(game: GeneralGame) -> Known:
    """What is known from the assumptions alone."""
    known = Known(Region(), {})
    for name in game.symbols:
        known = known.free(name)
    return known.where(game.assume)


def fixed(point: Point) -> Known:
    """What is known once each symbol has a number."""
    return Known(Region(), {name: to_expr(number) for name, number in point.items()})


def masses(known: Known, strategy: Strategy) -> list[Document]:
    """The mass of each part of a lottery that has a density, with its proof."""
    found = []
    for spread in strategy.spreads if isinstance(strategy, Lottery) else ():
        try:
            span = Interval.of(spread, known.values)
            primitive, mass = integrate(known, sympy.S.One, spread, span)
        except Split:
            raise Undecided("a density's integral is not one formula in the symbols") from None
        if mass.has(sympy.zoo, sympy.nan, Log(0)):
            raise Undecided("a density's integral is not finite")
        given = {"primitive": written(primitive)} if spread.kind == "density" else {}
        found.append({"mass": written(tidy(mass)), **given})
    return found


class Played(NamedTuple):
    """What a player's own strategy pays, by type, and the cases that show it."""

    by_type: Pieces
    proof: Any


def _played(deviator: Deviator, known: Known) -> Played:
    strategy = deviator.profile[deviator.index]
    if isinstance(strategy, Lottery):
        return _mixed(deviator, known, strategy)
    pieces, proof = [], []
    for when, value in branches(strategy):
        cases = deviator.cases_at(known.where(when), to_expr(value, known.values))
        pieces += [Piece((*when, *case.when), to_formula(case.payoff)) for case in cases]
        proof.append(cases_document(cases))
    # Where a case is one point, such as the lowest type, its neighbour's formula serves too.
    general = [piece for piece in pieces if not _is_thin(known.where(piece.when), piece)] or pieces
    if len({value for _, value in general}) == 1:
        general = general[:1]
    return Played((*general[:-1], Piece((), general[-1].value)), proof)


def _is_thin(known: Known, piece: Piece) -> bool:
    strict = [Comparison(formula, "!=") for formula, _ in piece.when]
    return known.where(strict).is_empty


def _mixed(deviator: Deviator, known: Known, lottery: Lottery) -> Played:
    variable, atoms, spreads, levels = deviator.player.variable, [], [], []
    for spread in lottery.spreads:
        cases = deviator.cases(known.free(variable).where(between(variable, *spread.ends, ">")))
        middle = Interval.of(spread, known.values).middle
        levels += [case.payoff.subs(sympy.Symbol(variable), middle) for case in cases]
        spreads.append(cases_document(cases))
    for at, chance in lottery.atoms:
        cases = deviator.cases_at(known.where([Comparison(chance, ">")]), to_expr(at, known.values))
        levels += [case.payoff for case in cases]
        atoms.append(cases_document(cases))
    level = to_formula(tidy(levels[0])) if levels else Fraction(0)
    return Played(
        (Piece((), level),), {"level": json_form(level), "atoms": atoms, "spreads": spreads}
    )


def _mean_cases(own: Type, known: Known, by_type: Pieces) -> list[Any]:
    variable, spread = own
    draw = Draw(variable, Lottery((), (spread,)), ((PAYOFF, by_type),))
    return cases_of(known, lambda inner: mean(inner, draw))


def true_payoff(deviator: Deviator, known: Known, by_type: bool = False) -> Formula | None:
    """What the strategies pay a player, if that is one formula."""
    with suppress(Undecided):
        pieces = _played(deviator, deviator.informed(known)).by_type
        found: set[Expr] = {to_expr(value) for _, value in pieces}
        if deviator.player.type and not by_type:
            found = {case.payoff for case in _mean_cases(deviator.player.type, known, pieces)}
        if len(found) == 1:
            return to_formula(found.pop())
    return None


def equilibrium_proof(game: GeneralGame, known: Known, case: Case) -> Document:
    """The expected payoffs of play and of each deviation, before any sign is proved."""
    players = []
    for index in game.deviators(list(zip(case.strategies, case.payoffs, strict=True))):
        deviator, payoff = Deviator(game, case.strategies, index), case.payoffs[index]
        types = deviator.informed(known)
        played = _played(deviator, types)
        players.append({"played": played.proof, "deviations": deviator.deviations(types)})
        own = deviator.player.type
        if own and payoff is not None and own.variable not in names_in(payoff):
            players[-1]["by_type"] = pieces_document(played.by_type)
            players[-1]["mean"] = cases_document(_mean_cases(own, known, played.by_type))
    return {"masses": [masses(known, own) for own in case.strategies], "players": players}


def profile_document(game: GeneralGame, profile: Profile) -> list[Any]:
    """The strategies, as a certificate spells them."""
    pairs = zip(profile, game.players, strict=True)
    return [strategy_document(own, player.variable) for own, player in pairs]


def equilibrium_proposal(game: GeneralGame, cases: Sequence[Case]) -> Proposal:
    """That each case's strategies are an equilibrium, and that the cases cover the assumptions."""
    claims = [
        {
            "when": when_document(when),
            "strategies": profile_document(game, strategies),
            "payoffs": list(map(json_form, payoffs)),
        }
        for when, strategies, payoffs in cases
    ]
    proofs = [equilibrium_proof(game, assumed(game).where(case.when), case) for case in cases]
    proof = with_signs(list_equilibrium, game, {"cases": claims}, {"cases": proofs})
    return Proposal({"kind": "nash", "cases": claims}, proof)
