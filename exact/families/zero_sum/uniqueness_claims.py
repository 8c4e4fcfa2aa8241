"""Claims about all of a player's optimal strategies: uniqueness, and moves never used."""

from exact.base.errors import InputError
from exact.base.game import PLAYERS, SIDES
from exact.base.proving import G, Proposal
from exact.claims.context import Context, Finding, all_of, combine
from exact.claims.labels import find_moves
from exact.families.zero_sum.moves import MoveModel, normalised
from exact.families.zero_sum.optimal_claims import audit_strategy
from exact.families.zero_sum.play import read_digits


def audit_unique(context: Context[G], model: MoveModel) -> Finding:
    """The player has just one optimal strategy, with any digits that are printed."""
    named = given = context.players(required=False)
    if "player" in context.fields:
        side = context.fields["player"]
        if side not in SIDES or set(given) - {SIDES.index(side)}:
            raise InputError("'player' must be 'row' or 'column', and match the strategy given")
        named = [SIDES.index(side)]
    findings = {}
    for player in named or PLAYERS:
        finding = uniqueness = _audit_uniqueness(context, model, player)
        uniqueness.stated = only = {"kind": "unique", "side": SIDES[player]}
        if player in given and uniqueness.verdict == "proved":
            finding = audit_strategy(context, model, player)
            finding.notes += uniqueness.notes
        if player in given:
            finding.stated = all_of(only, read_digits(context, model, player).stated("optimal"))
        if len(named) == 1:
            finding.notes.append(
                f"The claim is about the {SIDES[player]} player's optimum alone, "
                "not the number of equilibria."
            )
        findings[SIDES[player]] = finding
    return combine(findings)


def _audit_uniqueness(context: Context[G], model: MoveModel, player: int) -> Finding:
    moves, optimum = model.notation(player), model.optimum[player]
    rival, reply = moves.rival_or_witness()
    if rival is None:
        claim = model.about_optima("unique", player, strategy=model.encode(player, optimum))
        context.prove(Proposal(claim, {"reply": model.encode(1 - player, reply)}))
        note = f"The {SIDES[player]} player's only optimum is {(shown := moves.show(optimum))}."
        return Finding("proved", [note], {"exact": moves.exactly(optimum)}, exactly=shown)
    for strategy in (optimum, rival):
        context.keep(model.prove_optimal(player, strategy))
    both = f"{moves.show(optimum)}; and {moves.show(rival)}"
    if moves.numbers(optimum) == moves.numbers(rival):
        both = "two mixes of trees with the same first guesses (see the certificate)"
    note = f"The {SIDES[player]} player has several optima: {both}."
    return Finding("refuted", [note], {"optima": list(map(moves.exactly, (optimum, rival)))})


def audit_unused(context: Context[G], model: MoveModel) -> Finding:
    """No optimal strategy uses any of the listed moves."""
    return combine({SIDES[k]: _audit_moves(context, model, k) for k in context.players()})


def _audit_moves(context: Context[G], model: MoveModel, player: int) -> Finding:
    notation = model.notation(player)
    moves = sorted(set(find_moves(context.fields[SIDES[player]], notation.names)))
    if not moves:
        raise InputError(f"{SIDES[player]!r} names no strategy")
    stated = {"kind": "unused", "side": SIDES[player], "moves": [move + 1 for move in moves]}
    optimum, reply = model.optimum[player], model.optimum[1 - player]
    chances, regrets = notation.numbers(optimum), notation.regrets(reply)
    if not any(chances[move] for move in moves) and not all(regrets[move] for move in moves):
        _, optimum, reply, _ = notation.extreme(dict.fromkeys(moves, 1))
        chances = notation.numbers(optimum)
    if used := [move for move in moves if chances[move]]:
        context.keep(model.prove_optimal(player, optimum))
        note = f"The optimum {(shown := notation.show(optimum))} uses {notation.names[used[0]]!r}."
        return Finding("refuted", [note], {"exact": tuple(chances)}, exactly=shown, stated=stated)
    claim = model.about_optima("unused", player, moves=stated["moves"])
    opposing = {SIDES[1 - player]: model.encode(1 - player, normalised(reply))}
    context.prove(Proposal(claim, model.solution_proof | opposing))
    note = "Each does worse than the value against an optimal opponent."
    return Finding("proved", [note], stated=stated)
