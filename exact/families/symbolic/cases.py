"""Cases that cover the assumptions: answer at a point that is left, until none is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from exact.base.errors import Undecided
from exact.base.game import Document, Raw
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.families.symbolic.asking import Clock, Own, defined
from exact.families.symbolic.lifting import off_ties, signs_at
from exact.numbers.conditions import proving
from exact.numbers.regions import (
    Conditions,
    Point,
    Region,
    counterexample,
    is_covered,
    prove_within,
    region_document,
    simplest_region,
)

MAX_CASES = 60
MAX_TIES = 20  # cases in a row that hold only on a tie


class Answer(NamedTuple):
    """What a case states; and conditions for that, which hold at the point that was asked about."""

    stated: Document
    conditions: Conditions
    witness: Raw = None  # for the proof, if it needs one
    wishes: Conditions = ()  # the case is kept to where these hold too, though it needs none


class _Piece(NamedTuple):
    when: Conditions
    answer: Answer

    @property
    def is_tie(self) -> bool:
        return any(relation == "=" for _, relation in self.when)


def in_cases(prover: Own, asked: Document, answer_at: Callable[[Point], Answer]) -> Proposal:
    """The claim with the `asked` keys, for all the numbers assumed."""
    given, groups = prover.game.assumptions.conditions, dict[str, list[_Piece]]()
    for piece in sorted(_needed(given, _pieces(prover, answer_at)), key=_plainness, reverse=True):
        groups.setdefault(repr(piece.answer.stated), []).append(piece)
    claims, proofs, parts = [], [], []
    for group in groups.values():
        when = [list(piece.when) for piece in group]
        when = [[]] if len(groups) == 1 else simplest_region(given, when) if when[1:] else when
        answers = list({repr(piece.answer.witness): piece.answer for piece in group}.values())
        proof: Document = {"signs": prove_within(given, when, [x.conditions for x in answers])}
        if answers[0].witness is not None:
            proof["witnesses"] = [answer.witness for answer in answers]
        claims.append({"when": region_document(when), **answers[0].stated})
        proofs.append(proof)
        parts += when
    whole = {"defined": prover.once(defined), "cases": proofs, "cover": proving.cover(given, parts)}
    return Proposal({**asked, "cases": claims}, whole)


def _plainness(piece: _Piece) -> tuple[int, str]:
    """Cases with short strategies are shown first, and of those the ones with early moves."""
    strategies = repr(piece.answer.stated.get("strategies"))
    return -len(strategies), strategies


def _left_over(given: Conditions, covered: Region, names: Sequence[str]) -> Point | None:
    try:
        return counterexample(given, covered, names)
    except Undecided as error:
        rest = "that no case found so far covers" if covered else "that meet the assumptions"
        raise Undecided(f"rational numbers {rest} were neither found nor ruled out") from error


def _pieces(prover: Own, answer_at: Callable[[Point], Answer]) -> list[_Piece]:
    assumptions, clock = prover.game.assumptions, Clock("the search for cases")
    given, pieces, covered = assumptions.conditions, list[_Piece](), list[Conditions]()
    while (point := _left_over(given, covered, assumptions.names)) is not None:
        report(f"finding case {len(pieces) + 1}")
        clock.tick()
        if len(pieces) == MAX_CASES:
            raise Undecided(f"the answer has more than the limit of {MAX_CASES} cases; assume more")
        if len(pieces) >= MAX_TIES and all(piece.is_tie for piece in pieces[-MAX_TIES:]):
            raise Undecided("the answer seems to need roots, and formulas here are quotients")
        point = off_ties(point, given, covered)
        answer = answer_at(point)
        signs = signs_at([*answer.conditions, *answer.wishes], point)
        signs = [each for each in dict.fromkeys(signs) if not proving.implies(given, [each])]
        covered.append(proving.simplified(given, signs))
        pieces.append(_Piece(covered[-1], answer))
    return pieces


def _needed(given: Conditions, pieces: Sequence[_Piece]) -> list[_Piece]:
    """Without those that the others cover. Ties and long formulas are the first to go."""
    kept, clock = list(pieces), Clock("the search for fewer cases")
    for piece in sorted(pieces, key=lambda x: (not x.is_tie, -len(repr(x.answer.stated)))):
        clock.tick()
        others = [other for other in kept if other is not piece]
        if is_covered([*given, *piece.when], [other.when for other in others]):
            kept = others
    return kept
