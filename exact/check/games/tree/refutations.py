"""No profile of the printed concept has the printed digits.

The proof first shows some actions to be unused (see ranges.py), which may empty a box. Failing
that, the payoffs may be out of range, or the beliefs inconsistent, or else a complete list of the
Nash equilibria may have none that fits.

Lemma. A range low ≤ p < high for an action is linear in the plan, as low·before ≤ action <
high·before unless both are 0. So is the opponent's payoff within a convex set of equilibria. No
mixture meets such conditions if some weighted sum of them fails at every vertex.
"""

from collections.abc import Iterator
from fractions import Fraction
from operator import mul

from ...core.game import PLAYERS, Conclusion
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import (
    Json,
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_rationals,
)
from ...lemmas.boxes import has_room
from ...lemmas.lists import AllEquilibria
from ...lemmas.printed import CONCEPTS, NoneFits, read_place, read_printed
from ...numbers.digits import Digits
from ...numbers.words import with_size
from . import listing
from .game import Tree
from .nodes import Nodes
from .ranges import Ranges

Paid = tuple[Vector, Fraction]  # a plan, and what the opponent gets


def check_none_fits(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The ranges that the digits allow hold no profile of the printed concept."""
    read_object(proof, "proof", "unused", optional="beliefs listed")
    printed = read_printed(game, claim, "claim")
    if printed.concept == "any" and (proof["unused"] or "listed" in proof):
        raise Rejected("strategies that need not be an equilibrium may use any action")
    reason = next(_reasons(Ranges(Nodes(game), printed), proof), None)
    if reason is None:
        raise Rejected("the proof does not rule out everything that has these digits")
    name = CONCEPTS[printed.concept]
    return f"In {game.describe()}, no {name} fits the digits: {reason}.", NoneFits(printed, reason)


def _reasons(ranges: Ranges, proof: Json) -> Iterator[str]:
    """Only the first counts: what comes after it assumes that there was none."""
    nodes, printed = ranges.nodes, ranges.printed
    for place, box in ranges.boxes.items():
        if not has_room(box):
            yield f"no probabilities at {nodes.set_name(place)} add up to 1"
    for step in read_list(proof["unused"], "proof.unused"):
        yield from _exclude(ranges, step)
    for player, digits in enumerate(printed.payoffs.entries):
        if digits:
            low, high = ranges.least(0, player, 1, {}), -ranges.least(0, player, -1, {})
            if not digits.meets(low, high):
                paid = (
                    with_size(low)
                    if low == high
                    else f"between {with_size(low)} and {with_size(high)}"
                )
                yield f"{nodes.game.title(player)}'s payoff is {paid}, not {digits}"
    pairs = [_read_pair(ranges, node) for node in read_list(proof.get("beliefs", []), "beliefs")]
    if ranges.are_inconsistent(pairs):
        names = " and ".join(dict.fromkeys(nodes.set_name(nodes.place[n]) for n, _ in pairs))
        yield f"the beliefs at {names} are not the limit of any trembles"
    if "listed" in proof:
        node = read_object(proof["listed"], "proof.listed", "claim proof weights")
        sets = list(_convex_sets(nodes.game, node["claim"], node["proof"]))
        weights = read_list(node["weights"], "proof.listed.weights", len(sets))
        if all(_is_missed(ranges, *each) for each in zip(sets, weights, strict=True)):
            yield "none of the Nash equilibria, of which the list is complete, is left that fits"


def _exclude(ranges: Ranges, step: Json) -> Iterator[str]:
    """Shut an action's range, and say so if the claim needs that action."""
    nodes, where = ranges.nodes, "each of proof.unused"
    read_object(step, where, "player set action subgame deviation")
    place = player, _ = read_place(ranges.choices, step["player"], step["set"])
    box, first = ranges.boxes[place], nodes.members[place][0]
    move = read_integer(step["action"], "an action", 0, len(box) - 1)
    top = read_integer(step["subgame"], "a subgame", 0, first)
    if nodes.top[top] != top or first >= nodes.stop[top]:
        raise Rejected(f"game.nodes[{top}] starts no subgame that holds {nodes.set_name(place)}")
    if top and ranges.printed.concept not in ("subgame-perfect", "sequential"):
        raise Rejected("a Nash equilibrium need not be one in a subgame")
    deviation = {}
    for entry in read_list(step["deviation"], "a deviation"):
        index, mix = read_list(entry, "each part of a deviation", 2)
        changed = read_place(ranges.choices, player, index)
        deviation[changed] = read_distribution(mix, "a deviation", len(ranges.boxes[changed]))
    name = f"{nodes.actions(first)[move]!r} at {nodes.set_name(place)}"
    gain = ranges.gain((place, move), deviation, top)
    if gain <= 0:
        raise Rejected(f"the deviation is not shown to be better than {name}")
    was_needed, box[move] = box[move][0] > 0, (Fraction(0), Fraction(0))
    if was_needed or not has_room(box):
        yield (
            f"in {nodes.subgame_name(top)}, a deviation gains at least {with_size(gain)} over "
            f"{name}"
        )


def _read_pair(ranges: Ranges, node: Json) -> tuple[int, int]:
    n, m = (read_integer(x, "a node", 0) for x in read_list(node, "each of proof.beliefs", 2))
    place = ranges.nodes.place.get(n)
    if place not in ranges.printed.beliefs or ranges.nodes.place.get(m) != place:
        raise Rejected("each of proof.beliefs must be two nodes of one set with printed beliefs")
    return n, m


def _convex_sets(game: Tree, claim: Json, proof: Json) -> Iterator[list[list[Paid]]]:
    """For each maximal convex set of equilibria, each player's vertices."""
    is_zero_sum = type(claim) is dict and "value" in claim
    check = listing.check_optimal_sets if is_zero_sum else listing.check_equilibria
    _, facts = check(game, claim, proof)
    if isinstance(facts, listing.OptimalPlans):
        paid = game.constant_sum - facts.value, facts.value
        yield [[(plan, paid[k]) for plan in facts.vertices[k]] for k in PLAYERS]
    elif isinstance(facts, AllEquilibria):
        for members in (each for part in facts.components for each in part.convex_sets):
            listed = [facts.equilibria[position] for position in members]
            yield [list({(e[k], e.payoffs[1 - k]) for e in listed}) for k in PLAYERS]


def _is_missed(ranges: Ranges, vertices: list[list[Paid]], node: Json) -> bool:
    side, numbers = read_list(node, "each of proof.listed.weights", 2)
    player = read_integer(side, "a player", 0, 1)
    for plan, payoff in vertices[player]:
        slacks = list(_slacks(ranges, player, plan, payoff))
        weights = read_rationals(numbers, "the weights", len(slacks))
        if any(weight < 0 for weight in weights):
            raise Rejected("a weight is negative")
        total = sum(map(mul, weights, (slack for slack, _ in slacks)))
        is_strict = any(w and strict for w, (_, strict) in zip(weights, slacks, strict=True))
        if total > 0 or (total == 0 and not is_strict):
            return False
    return True


def _slacks(
    ranges: Ranges, player: int, plan: Vector, payoff: Fraction
) -> Iterator[tuple[Fraction, bool]]:
    """What must be at least 0; and whether it must be more, in a mixture that has this plan."""
    for own in ranges.nodes.game.players[player : player + 1]:
        for k, (before, actions) in enumerate(zip(own.before, own.numbers, strict=True)):
            for action, (low, high) in zip(actions, ranges.boxes[player, k], strict=True):
                yield plan[action] - low * plan[before], False
                yield high * plan[before] - plan[action], low < high and plan[before] > 0
    digits: Digits | None = (*ranges.printed.payoffs.entries, None)[1 - player]
    if digits:
        low, high = digits.reach
        yield payoff - low, digits.verdict(low) == "refuted"
        yield high - payoff, digits.verdict(high) == "refuted"
