"""A stable strategy that is printed as formulas: proved, or refuted with where it is stable."""

from typing import cast

from exact.base.errors import InputError, Undecided, located
from exact.base.game import SIDES
from exact.base.proving import Prover
from exact.base.rationals import brief
from exact.check.games.symbolic_ess.claims import StableWhere
from exact.check.numbers.multivariate import Point, Ratio
from exact.claims.context import Context, Finding
from exact.claims.fields import listed_payoffs
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.refinements.audit import audit_refined
from exact.families.symbolic.game import SymbolicGame, formulas_document
from exact.families.symbolic.printed import Reader
from exact.families.symbolic_ess.solve import prove_where, require_symmetric
from exact.render.formulas import point_text, region_sympy, region_text

Own = Context[SymbolicGame]


def _read(context: Own, reader: Reader) -> tuple[dict[int, list[Ratio]], list[Ratio]]:
    """The strategies by player, and the payoffs, with each decimal as it is written."""
    strategies, fields = {}, context.fields
    for player, raw in context.strategies().items():
        with located(SIDES[player], InputError):
            (mix,) = reader.strategy(player, raw, context.flag("partial"))
        strategies[player] = mix
    if not strategies or any(None in mix for mix in strategies.values()):
        raise Undecided("with symbols, a claim of stability needs the whole strategy")
    payoffs = list(map(reader.formula, listed_payoffs(fields, 2, True)))
    whole = {k: list(map(reader.literal, cast(list[Ratio], mix))) for k, mix in strategies.items()}
    return whole, list(map(reader.literal, payoffs))


def audit(context: Own) -> Finding:
    """Is the strategy evolutionarily stable, with these payoffs, at all the numbers assumed?"""
    game, assumed = context.game, context.game.assumptions
    require_symmetric(game)
    reader = Reader(game, context.folder)
    strategies, payoffs = _read(context, reader)
    printed = {
        "strategies": list(map(formulas_document, strategies.values())),
        "payoffs": formulas_document(payoffs),
    }
    where = context.keep(prove_where(context.prover, printed)).facts_as(StableWhere).where
    holds = "for all the numbers assumed"
    if not where.is_always:
        words = region_text(where.when, assumed.names, assumed.conditions)
        holds = f"only when {words}" if where.when else "for none of the numbers assumed"
    paying = " with this payoff" if payoffs else ""
    note = f"This is an evolutionarily stable strategy{paying} {holds}."
    if reader.decimals and not where.is_always:
        return Finding("undecided", [note, "But its decimals may be rounded; write fractions."])
    finding = Finding(where.verdict, [note], stated={"kind": "stable-formulas", **printed})
    if not where.is_always:
        finding.exactly = f"holds {holds}"
        finding.data["when"] = region_sympy(where.when, assumed.own, assumed.names)
    if where.at is not None:
        finding.data["at"] = dict(where.at)
        cause = _cause(context, strategies, payoffs, where.at)
        finding.notes += [f"It fails at {point_text(where.at, assumed.names)}.", *cause]
    return finding


def _cause(
    context: Own, strategies: dict[int, list[Ratio]], payoffs: list[Ratio], point: Point
) -> list[str]:
    """What the audit of the game in numbers says."""
    game, size = context.game, context.game.shape[0]
    try:
        numbers = {SIDES[k]: [p.at(point) for p in mix] for k, mix in strategies.items()}
        paid = [payoff.at(point) for payoff in payoffs]
    except ZeroDivisionError:
        return ["There a formula divides by zero."]
    for mix in numbers.values():
        if min(mix) < 0 or sum(mix) != 1:
            return [f"There the probabilities are {', '.join(map(brief, mix))}."]
    rows = [game.entries[start : start + size] for start in range(0, size * size, size)]
    first, second = ([[cell[k].at(point) for cell in row] for row in rows] for k in (0, 1))
    prover = Prover(BimatrixGame(first, second, *game.labels))
    fields = {"concept": "ess", **numbers, **({"payoffs": paid} if paid else {})}
    return audit_refined(Context(prover, fields, context.folder)).notes[1:]
