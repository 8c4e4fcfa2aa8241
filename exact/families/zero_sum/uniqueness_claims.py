"""Claims about all of a player's optimal strategies: uniqueness, and moves never used."""

from exact.base.errors import InputError, Undecided
from exact.base.game import SIDES
from exact.claims.context import Case, Ruling, combine
from exact.claims.strategies import find_moves
from exact.families.zero_sum.model import Mix
from exact.families.zero_sum.optima import normalised
from exact.families.zero_sum.optimal_claims import rule_on_strategy
from exact.families.zero_sum.player import Player


def rule_on_unique(case: Case) -> Ruling:
    named = [side for side in SIDES if side in case.fields]
    if "player" in case.fields:
        if case.fields["player"] not in SIDES or set(named) - {case.fields["player"]}:
            raise InputError("'player' must be 'row' or 'column', and match the strategy given")
        named = [case.fields["player"]]
    rulings = {}
    for side in named or SIDES:
        player = Player(case, side)
        rulings[side] = ruling = _rule_on_uniqueness(player)
        if side in case.fields and ruling.verdict == "proved":
            rulings[side] = rule_on_strategy(player)
            rulings[side].notes += ruling.notes
    return combine(rulings)


def _rule_on_uniqueness(player: Player) -> Ruling:
    optimum = player.face.optimum
    rival, reply = (
        (_other_trees(player), {}) if player.is_guesser else player.face.rival_or_witness()
    )
    if rival is None:
        player.prove_optimal(optimum, "unique", reply)
        shown = player.show(optimum)
        note = f"The {player.side} player's only optimum is {shown}."
        return Ruling("proved", [note], {"exact": player.openings(optimum)}, exactly=shown)
    for mix in (optimum, rival):
        player.prove_optimal(mix)
    both = f"{player.show(optimum)}; and {player.show(rival)}"
    if player.openings(optimum) == player.openings(rival):
        both = "two mixes of trees with the same first guesses (see the certificates)"
    data = {"optima": [player.openings(mix) for mix in (optimum, rival)]}
    return Ruling("refuted", [f"The {player.side} player has several optima: {both}."], data)


def _other_trees(player: Player) -> Mix:
    """A second optimal mix of trees, looked for among the extremes of the likeliest first guess."""
    chances = player.openings(player.face.optimum)
    for sign in (1, -1):
        mix = player.face.extreme({chances.index(max(chances)): sign}).mix
        if mix != player.face.optimum:
            return mix
    raise Undecided("no second optimum was found, and the guesser's uniqueness cannot be certified")


def rule_on_unused(case: Case) -> Ruling:
    return combine({side: _rule_on_moves(Player(case, side)) for side in case.sides()})


def _rule_on_moves(player: Player) -> Ruling:
    moves = sorted(set(find_moves(player.case.fields[player.side], player.names)))
    if not moves:
        raise InputError(f"{player.side!r} names no strategy")
    face = player.face
    mix, reply, gains = face.optimum, face.opposing, face.gains(face.opposing)
    if not any(player.openings(mix)[move] for move in moves) and any(not gains[m] for m in moves):
        _, mix, reply = face.extreme(dict.fromkeys(moves, 1))
    chances = player.openings(mix)
    if used := [move for move in moves if chances[move]]:
        player.prove_optimal(mix)
        note = f"The optimum {player.show(mix)} uses {player.names[used[0]]!r}."
        return Ruling("refuted", [note], {"exact": chances}, exactly=player.show(mix))
    proof = dict(player.case.solution()["proof"])
    proof[player.opponent.side] = player.opposing_document(normalised(reply))
    player.prove("unused", {"moves": [move + 1 for move in moves]}, proof)
    return Ruling("proved", ["Each does worse than the value against an optimal opponent."])
