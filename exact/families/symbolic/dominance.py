"""Iterated elimination in cases: the numeric method at a point, with its mixes as formulas."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from exact.base.errors import InputError
from exact.base.proving import Proposal, Proved
from exact.check.core.numerals import as_integers
from exact.check.games.symbolic.play import Conditional
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Ratio
from exact.engine.dense.basis import integer_array
from exact.families.normal_form.dominated import Weights, examine
from exact.families.symbolic.asking import Own
from exact.families.symbolic.cases import Answer, in_cases
from exact.families.symbolic.game import Formulas, SymbolicGame, formulas_document
from exact.families.symbolic.lifting import lift, replaced, unknown
from exact.numbers.conditions.algebra import cancelled
from exact.numbers.regions import Point

_ZERO = Ratio.of(0)


def eliminate(prover: Own, is_weak: bool) -> Proved:
    """Each round removes, for all players at once, all that is dominated."""
    if not prover.game.shape:
        raise InputError("iterated dominance is for tables, and this is a tree")
    asked = {"kind": "elimination", "how": "weakly" if is_weak else "strictly"}
    return prover.prove(in_cases(prover, asked, partial(_answer, prover, asked["how"])), **asked)


def _answer(prover: Own, how: str, point: Point) -> Answer:
    game, rounds = prover.game, list[object]()
    alive = [list(range(size)) for size in game.shape]
    wishes: list[Condition] = []
    while True:
        removed, beliefs = [], [list[object]() for _ in alive]
        for player, moves in enumerate(alive):
            lines = _lines(game, alive, player)
            for place, move in enumerate(moves):
                kind, weights = _examine(lines, place, how == "weakly", point)
                if kind == "mix":
                    removed.append([player, move, formulas_document(weights)])
                else:
                    beliefs[player].append({kind: formulas_document(weights)})
                    if how == "weakly":  # the order matters, so each round must remove all it can
                        wishes += _undominated(lines, place, kind, weights)
        if not removed:
            break
        rounds.append(removed)
        gone = [entry[:2] for entry in removed]
        alive = [[move for move in own if [k, move] not in gone] for k, own in enumerate(alive)]
    claim = {"kind": "elimination-conditions", "how": how, "rounds": rounds, "beliefs": beliefs}
    found = prover.prove(Proposal(claim, {})).theorem.facts_as(Conditional)
    return Answer({"rounds": rounds}, found.conditions, beliefs, wishes)


def _undominated(
    lines: list[Formulas], place: int, kind: str, belief: Formulas
) -> Iterator[Condition]:
    """Where this belief shows that the line is not weakly dominated."""
    for weight in belief:
        yield from (Condition(weight.bottom, "!="), Condition(weight.top * weight.bottom, ">="))
    for line in lines[:place] + lines[place + 1 :]:
        terms = zip(belief, lines[place], line, strict=True)
        advantage = cancelled(
            sum(((w + int(kind == "added")) * (a - b) for w, a, b in terms), _ZERO)
        )
        yield Condition(advantage.top * advantage.bottom, ">=" if kind == "added" else ">")


def _lines(game: SymbolicGame, alive: Sequence[Sequence[int]], player: int) -> list[Formulas]:
    cells = dict(zip(product(*map(range, game.shape)), game.entries, strict=True))
    profiles = ([*alive[:player], [move], *alive[player + 1 :]] for move in alive[player])
    return [[cells[at][player] for at in product(*own)] for own in profiles]


def _examine(
    lines: list[Formulas], place: int, is_weak: bool, point: Point
) -> tuple[str, Formulas]:
    """A "mix" of the lines that dominates this one; or a belief, as "chances" or as "added"."""
    rivals, width = lines[:place] + lines[place + 1 :], len(lines[0])
    if not rivals:
        return "chances", [Ratio.of(int(k == 0)) for k in range(width)]
    gaps = [[cancelled(a - b) for a, b in zip(line, lines[place], strict=True)] for line in rivals]
    whole, _ = as_integers([gap.at(point) for line in gaps for gap in line])
    table = [whole[start : start + width] for start in range(0, len(whole), width)]
    is_dominated, weights = examine(integer_array(table), is_weak)
    if is_dominated:
        mix = _as_formulas(list(zip(*gaps, strict=True)), weights, point, has_base=False)
        return "mix", [*mix[:place], _ZERO, *mix[place:]]
    losses = [[-gap for gap in line] for line in gaps]
    chances = examine(integer_array(table), False)[1] if is_weak else weights
    if is_weak and any(sum(p * row[k] for k, p in chances.items()) == 0 for row in table):
        return "added", _as_formulas(losses, weights, point, has_base=True)
    return "chances", _as_formulas(losses, chances, point, has_base=False)


def _as_formulas(
    rows: Sequence[Formulas], weights: Weights, point: Point, has_base: bool
) -> Formulas:
    """Weights under which no row is negative: a distribution, or what is added to 1 each.

    A distribution keeps the least row as high as it can be, so that it serves the longest.
    """
    point = point | {f"_{k}": Fraction(weight) for k, weight in weights.items()}
    own = [unknown(str(k)) if k in weights else _ZERO for k in range(len(rows[0]))]
    sums = [
        cancelled(sum(((w + int(has_base)) * x for w, x in zip(own, row, strict=True)), _ZERO))
        for row in rows
    ]
    conditions = [Condition(weight.top, ">=") for weight in own if weight]
    if not has_base:
        point["_least"] = min(each.at(point) for each in sums)
        sums = [each - unknown("least") for each in sums]
        conditions.append(Condition((sum(own, _ZERO) - 1).top, "="))
    conditions += (Condition(each.top * each.bottom, ">=") for each in sums)
    values = lift(conditions, point)
    return [replaced(weight, values) for weight in own]
