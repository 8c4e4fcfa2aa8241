"""Is a printed strategy optimal? Optima are rarely unique, so every one of them is considered."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from exact.base.game import OTHER
from exact.base.rationals import simplest, text, with_decimal
from exact.claims.context import Ruling
from exact.claims.strategies import Distribution, show_distribution
from exact.families.zero_sum.model import Mix, mix_of
from exact.families.zero_sum.optima import normalised
from exact.families.zero_sum.player import Player

_READINGS_TRIED = 5
_MOVES_SIMPLIFIED = 12  # each costs two linear programmes


def rule_on_strategy(player: Player) -> Ruling:
    if trees := player.read_trees(player.side):
        return _rule_on_trees(player, trees)
    printed = player.read(player.side)
    as_printed = completed(player, printed.scaled())
    if printed.total == 1 and player.is_optimal(as_printed):
        value = player.prove_optimal(as_printed).value
        note = (
            f"The {player.side} strategy holds the value {with_decimal(value)} against every reply."
        )
        data = {"exact": player.openings(as_printed), "guarantee": value}
        return Ruling("proved", [note], data, str(printed), player.show(as_printed))

    found, reply = _find_optimum(player, printed)
    ruling = _refute(player, printed, reply) if found is None else _round(player, printed, found)
    ruling.printed = str(printed)
    data, words = measure(player, as_printed)
    if found is None:
        data["loss"] = abs(player.value - data["guarantee"])
        words += f", which misses the value {with_decimal(player.value)}"
        words += f" by {with_decimal(data['loss'])}" * (data["loss"] != 0)
    scaled = "" if printed.total == 1 else " and scaled to sum to 1"
    ruling.notes.insert(1, f"As printed{scaled}, it {words}.")
    ruling.data.update(data)
    return ruling


def completed(player: Player, chances: Sequence[Fraction]) -> Mix:
    """The strategy with these probabilities. First guesses are followed up as well as possible."""
    if player.is_guesser:
        return player.face.safest([(chance, chance) for chance in chances]).mix
    return mix_of(chances)


def measure(player: Player, mix: Mix) -> tuple[dict[str, Any], str]:
    """What a `completed` strategy guarantees, checked."""
    if player.is_guesser:
        chances = player.openings(mix)
        safest = player.face.safest([(chance, chance) for chance in chances])
        claim = {
            "kind": "best-opening",
            "side": player.side,
            "openings": list(map(text, chances)),
            "guarantee": text(-safest.objective),
        }
        proof = {
            "strategy": player.arena.document(player.side, mix),
            "reply": player.arena.document(OTHER[player.side], normalised(safest.prices)),
        }
        player.case.prove(player.case.game.certificate(claim, proof))
    return player.exploit(mix)


def _rule_on_trees(player: Player, trees: Mix) -> Ruling:
    data, words = player.exploit(trees)
    value = player.case.prove(player.case.solution()).value
    printed = f"{len(trees)} weighted trees"
    if data["guarantee"] == value:
        return Ruling("proved", [f"The trees hold the value {with_decimal(value)}."], data, printed)
    data["loss"] = data["guarantee"] - value
    note = f"It {words}, which misses the value {with_decimal(value)}"
    return Ruling("refuted", [f"{note} by {with_decimal(data['loss'])}."], data, printed)


def _find_optimum(player: Player, printed: Distribution) -> tuple[Mix | None, Mix]:
    """An optimum that fits the digits, rounded if possible; or a reply that shows none does."""
    face = player.face
    for truncated in (False, True):
        if not printed.has_room(truncated):
            continue
        for chances in islice(printed.simple_readings(truncated), _READINGS_TRIED):
            if player.is_optimal(mix := completed(player, chances)):
                return mix, {}
        box = printed.box(truncated)
        found = face.safest(box)
        if found.objective < face.level:
            if truncated:
                return None, normalised(found.prices)
            continue
        if truncated and not printed.is_exact:
            found = face.off_the_upper_ends(box)
            if found.objective <= 0:
                return None, normalised(found.prices)
        simpler = _simplify(player, box, found.mix)
        return (simpler if printed.fits(player.openings(simpler), truncated) else found.mix), {}
    return None, face.opposing  # no distribution fits at all, so any reply will do


def _simplify(player: Player, box: list[tuple[Fraction, Fraction]], mix: Mix) -> Mix:
    """Fix one probability after another at the simplest fraction that still allows an optimum."""
    free = [move for move, (low, high) in enumerate(box) if low < high]
    if len(free) > _MOVES_SIMPLIFIED:
        return mix
    box = list(box)
    for move in free:
        low, high = (sign * player.face.extreme({move: sign}, box).objective for sign in (-1, 1))
        chance = simplest(low, high)
        box[move] = chance, chance
    return player.face.safest(box).mix


def _round(player: Player, printed: Distribution, optimum: Mix) -> Ruling:
    player.prove_optimal(optimum, box=printed.box_document())
    chances, shown = player.openings(optimum), player.show(optimum)
    note = f"The optimum {shown} rounds to these digits."
    if cut := printed.truncations(chances):
        note = f"The optimum {shown} fits only if {', '.join(cut[:5])} is read as truncated."
    return Ruling("rounded", [note], {"exact": chances}, exactly=shown)


def _refute(player: Player, printed: Distribution, reply: Mix) -> Ruling:
    proof = {**player.case.solution()["proof"], "reply": player.opposing_document(reply)}
    player.prove("none-within", {"box": printed.box_document()}, proof)
    notes = ["It is not optimal." if printed.is_exact else "No optimum fits these digits."]
    target = printed.scaled()
    reading = printed.evident_reading() or target
    if reading != target:
        _, words = measure(player, completed(player, reading))
        notes.append(f"Read as {show_distribution(player.names, reading)}, it {words}.")
    nearest = player.face.nearest(reading)
    player.prove_optimal(nearest)
    notes.append(f"The nearest optimum is {player.show(nearest)}.")
    return Ruling("refuted", notes, {"nearest": player.openings(nearest)}, "", player.show(nearest))
