"""Claims about particular strategies of a zero-sum game, and about a printed table.

Lemma. A strategy is optimal exactly when it yields the value against every reply. So no strategy in
a set is optimal if one reply holds them all short of the value. And since two optimal strategies
yield exactly the value against each other, each uses only best replies to the other.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from ..core.game import OTHER, SIDES, Check, Finding
from ..core.numerals import brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import read_choice, read_integer, read_list, read_object, read_rationals
from ..games.table.matrix import Matrix
from .rank import independent
from .zero_sum import MoveGame, ZeroSumGame, read_optimal_pair, require_guarantee

PRIME = 2**61 - 1
# For each move, low <= probability < high; or exactly that probability, when the two are equal.
Box = list[tuple[Fraction, ...]]


def read_side(claim: Any, keys: str, optional: str = "") -> str:
    read_object(claim, "claim", f"side {keys}", optional)
    return read_choice(claim["side"], "claim.side", *SIDES)


def read_box(node: Any, where: str, size: int) -> Box:
    box = [read_rationals(pair, f"each of {where}", 2) for pair in read_list(node, where, size)]
    if not all(0 <= low <= high for low, high in box):
        raise Rejected(f"each range in {where} needs 0 <= low <= high")
    return box


def require_within(chances: Sequence[Fraction], box: Box) -> None:
    for index, (chance, (low, high)) in enumerate(zip(chances, box, strict=True)):
        if not (chance == low or low < chance < high):
            raise Rejected(f"probability {index + 1}, {brief(chance)}, is outside the claimed box")


def has_room(box: Box) -> bool:
    """Does any distribution lie in the box?"""
    least, most = sum(low for low, _ in box), sum(high for _, high in box)
    return least == 1 or least < 1 < most


def best_within(gains: Sequence[Fraction], box: Box) -> tuple[Fraction, bool]:
    """A bound on the average gain of a distribution in the box, and whether one may reach it."""
    spare = 1 - sum(low for low, _ in box)
    total = sum((gain * low for gain, (low, _) in zip(gains, box, strict=True)), Fraction(0))
    reached = True
    ranked = sorted(zip(gains, box, strict=True), reverse=True)
    for gain, moves in groupby(ranked, key=lambda move: move[0]):
        room = sum(high - low for _, (low, high) in moves)
        reached = reached and not 0 < room <= spare  # filling these moves would touch an open end
        total, spare = total + gain * min(room, spare), max(spare - room, Fraction(0))
    return total, reached


def move_gains(game: MoveGame, side: str, reply: Any, level: Fraction) -> list[Fraction]:
    """By how much each of the side's moves beats `level` against the reply."""
    payoffs, denominator = game.reply_payoffs(OTHER[side], reply)
    sign = 1 if game.maximises(side) else -1
    return [sign * (Fraction(payoff, denominator) - level) for payoff in payoffs]


def read_moves(node: Any, where: str, size: int) -> list[int]:
    moves = [read_integer(move, f"each of {where}", 1, size) - 1 for move in read_list(node, where)]
    if not moves or len(set(moves)) < len(moves):
        raise Rejected(f"{where} must list one or more different moves")
    return moves


def listed(game: MoveGame, side: str, moves: Sequence[int]) -> str:
    names = ", ".join(game.move_name(side, move) for move in moves[:8])
    return names + (f" or the {len(moves) - 8} others listed" if len(moves) > 8 else "")


def spelled(game: ZeroSumGame, side: str, strategy: Any) -> str:
    """A strategy in words, where it is short."""
    if isinstance(game, MoveGame):
        used = [(move, p) for move, p in enumerate(game.openings(side, strategy)) if p]
        if len(used) <= 8:
            parts = (f"{brief(chance)} on {game.move_name(side, move)}" for move, chance in used)
            return f"{game.player(side)}'s strategy ({', '.join(parts)})"
    return f"{game.player(side)}'s stated strategy"


def require_equal(claimed: Fraction, actual: Fraction, what: str) -> None:
    if claimed != actual:
        raise Rejected(f"{what} is {brief(actual)}, not the claimed {brief(claimed)}")


def check_payoff(game: ZeroSumGame, claim: Any, proof: Any) -> Finding:
    read_object(claim, "claim", "row column payoff")
    read_object(proof, "proof", "")
    facts = {side: game.read_strategy(side, claim[side], f"claim.{side}") for side in SIDES}
    payoff = read_rational(claim["payoff"], "claim.payoff")
    require_equal(payoff, game.payoff(**facts), "the payoff")
    pair = " against ".join(spelled(game, side, facts[side]) for side in SIDES)
    return f"In {game.describe()}, {pair} yields {brief(payoff)}.", {**facts, "payoff": payoff}


def check_guarantee(game: ZeroSumGame, claim: Any, proof: Any) -> Finding:
    side = read_side(claim, "strategy guarantee")
    strategy = game.read_strategy(side, claim["strategy"], "claim.strategy")
    guarantee = read_rational(claim["guarantee"], "claim.guarantee")
    require_guarantee(game, side, strategy, guarantee, "claim.strategy")
    node = read_object(proof, "proof", "reply")["reply"]
    pair = {side: strategy, OTHER[side]: game.read_strategy(OTHER[side], node, "proof.reply")}
    require_equal(guarantee, game.payoff(**pair), "the payoff against proof.reply")
    return (
        f"In {game.describe()}, {spelled(game, side, strategy)} guarantees exactly "
        f"{brief(guarantee)}; {spelled(game, OTHER[side], pair[OTHER[side]])} is a best reply.",
        {**pair, "side": side, "guarantee": guarantee},
    )


def read_optimum(game: ZeroSumGame, side: str, claim: Any, proof: Any) -> dict[str, Any]:
    """claim.strategy and the opponent's proof.reply, both checked to hold claim.value."""
    reply = read_object(proof, "proof", "reply")["reply"]
    pair = {side: claim["strategy"], OTHER[side]: reply}
    return {**read_optimal_pair(game, claim, pair), "side": side}


def valued(game: ZeroSumGame, facts: dict[str, Any]) -> str:
    return f"The value of {game.describe()} is {brief(facts['value'])}, and"


def check_optimal(game: ZeroSumGame, claim: Any, proof: Any) -> Finding:
    side = read_side(claim, "value strategy", "box" if isinstance(game, MoveGame) else "")
    facts = read_optimum(game, side, claim, proof)
    words = f"{valued(game, facts)} {spelled(game, side, facts[side])} is optimal"
    if isinstance(game, MoveGame) and "box" in claim:
        chances = game.openings(side, facts[side])
        require_within(chances, read_box(claim["box"], "claim.box", len(chances)))
        words += " and lies in the stated box"
    return words + ".", facts


def check_none_within(game: MoveGame, claim: Any, proof: Any) -> Finding:
    side = read_side(claim, "value box")
    facts = read_optimal_pair(game, claim, read_object(proof, "proof", "row column reply"))
    reply = game.read_strategy(OTHER[side], proof["reply"], "proof.reply")
    gains = move_gains(game, side, reply, facts["value"])
    box = read_box(claim["box"], "claim.box", len(gains))
    best, reached = best_within(gains, box)
    if has_room(box) and (best > 0 or (best == 0 and reached)):
        raise Rejected("proof.reply does not hold every strategy in the box short of the value")
    words = f"no optimal strategy of {game.player(side)} lies in the stated box"
    return f"{valued(game, facts)} {words}.", {**facts, "side": side, "reply": reply}


def check_best_opening(game: MoveGame, claim: Any, proof: Any) -> Finding:
    side = read_side(claim, "openings guarantee")
    read_object(proof, "proof", "strategy reply")
    guarantee = read_rational(claim["guarantee"], "claim.guarantee")
    strategy = game.read_strategy(side, proof["strategy"], "proof.strategy")
    require_guarantee(game, side, strategy, guarantee, "proof.strategy")
    chances = game.openings(side, strategy)
    if list(read_rationals(claim["openings"], "claim.openings")) != list(chances):
        raise Rejected("proof.strategy does not open with the claimed probabilities")
    reply = game.read_strategy(OTHER[side], proof["reply"], "proof.reply")
    gains = move_gains(game, side, reply, guarantee)
    if sum(gain * chance for gain, chance in zip(gains, chances, strict=True)) > 0:
        raise Rejected("against proof.reply, these openings can be followed up better than claimed")
    return (
        f"In {game.describe()}, {spelled(game, side, strategy)} guarantees {brief(guarantee)}, "
        "and no strategy that opens with the same probabilities guarantees better.",
        {"side": side, side: strategy, OTHER[side]: reply, "guarantee": guarantee},
    )


def check_unused(game: MoveGame, claim: Any, proof: Any) -> Finding:
    side = read_side(claim, "value moves")
    facts = read_optimal_pair(game, claim, read_object(proof, "proof", "row column"))
    gains = move_gains(game, side, facts[OTHER[side]], facts["value"])
    moves = read_moves(claim["moves"], "claim.moves", len(gains))
    for move in moves:
        if gains[move] >= 0:
            raise Rejected(f"{game.move_name(side, move)} is a best reply to proof.{OTHER[side]}")
    return f"{valued(game, facts)} no optimal strategy uses {listed(game, side, moves)}.", facts


def check_unique(game: MoveGame, claim: Any, proof: Any) -> Finding:
    """Any optimum solves linear equations, which have one solution if they have full rank."""
    side = read_side(claim, "value strategy")
    facts = read_optimum(game, side, claim, proof)
    gains = move_gains(game, side, facts[OTHER[side]], facts["value"])
    usable = [move for move, gain in enumerate(gains) if gain == 0]
    equations = [[1] * len(gains), *game.pure_payoffs(OTHER[side], facts[OTHER[side]])]
    if not independent(lambda move, k: equations[k][move], usable, range(len(equations)), PRIME):
        raise Rejected("the strategies that proof.reply uses do not determine the optimum")
    return f"{valued(game, facts)} {spelled(game, side, facts[side])} is the only optimum.", facts


def check_advantage(game: Matrix, claim: Any, proof: Any) -> Finding:
    """The least by which a strategy beats any listed rival, against any listed reply."""
    side = read_side(claim, "strategy rivals replies advantage")
    read_object(proof, "proof", "")
    strategy = game.read_strategy(side, claim["strategy"], "claim.strategy")
    rivals = read_moves(claim["rivals"], "claim.rivals", game.table.size(side))
    replies = read_moves(claim["replies"], "claim.replies", game.table.size(OTHER[side]))
    payoffs, denominator = game.reply_payoffs(side, strategy)
    lines = game.pure_payoffs(side, [True] * len(strategy))
    sign, scale = 1 if game.maximises(side) else -1, denominator // game.table.denominator
    least = min(sign * (payoffs[j] - scale * lines[i][j]) for i in rivals for j in replies)
    advantage = read_rational(claim["advantage"], "claim.advantage")
    require_equal(advantage, Fraction(least, denominator), "the least advantage")
    return (
        f"In {game.describe()}, the least advantage of {spelled(game, side, strategy)} over "
        f"{listed(game, side, rivals)}, against {listed(game, OTHER[side], replies)}, "
        f"is {brief(advantage)}.",
        {"side": side, side: strategy, "advantage": advantage},
    )


def check_entries(game: Matrix, claim: Any, proof: Any) -> Finding:
    read_object(claim, "claim", "rows columns payoffs")
    read_object(proof, "proof", "")
    rows, columns = (read_moves(claim[f"{s}s"], f"claim.{s}s", game.table.size(s)) for s in SIDES)
    lines = read_list(claim["payoffs"], "claim.payoffs", len(rows))
    payoffs = [read_rationals(line, "each of claim.payoffs", len(columns)) for line in lines]
    for i, line in zip(rows, payoffs, strict=True):
        for j, entry in zip(columns, line, strict=True):
            require_equal(entry, game.table.entry(i, j), f"row {i + 1}, column {j + 1}")
    words = f"The stated {len(rows)}x{len(columns)} payoffs are those of {game.describe()}."
    return words, {"payoffs": payoffs}


# Other families of ZeroSumGame register these too.
STRATEGY_CLAIMS: dict[str, Check] = {
    "payoff": check_payoff,
    "guarantee": check_guarantee,
    "optimal": check_optimal,
}
MOVE_CLAIMS: dict[str, Check] = {
    **STRATEGY_CLAIMS,
    "none-within": check_none_within,
    "unused": check_unused,
    "unique": check_unique,
}
CLAIMS: dict[tuple[str, str], Check] = {
    **{(f, kind): check for f in ("matrix", "search") for kind, check in MOVE_CLAIMS.items()},
    ("search", "best-opening"): check_best_opening,
    ("matrix", "advantage"): check_advantage,
    ("matrix", "entries"): check_entries,
}
