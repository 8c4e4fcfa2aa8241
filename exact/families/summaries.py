"""What is said of any result, around its family's own summary."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from exact.base.detail import is_full
from exact.base.proving import Proved
from exact.base.rationals import text
from exact.check import Theorem
from exact.check.core.numerals import brief
from exact.families import family, view
from exact.render.blocks import Block, Fact, Listing, set_title, split_facts


def result_blocks(proved: Proved, note: str | None) -> list[Block]:
    """`note` is what `--simplest` has to say, or None where that was not asked for."""
    theorem = proved.theorem
    blocks = _summary(theorem, getattr(proved.game, "_node_names", {}))
    if note:
        blocks.append(note)
    if any(isinstance(block, Listing) and block.is_rounded for block in blocks):
        can_try = note is None and theorem.kind in ("value", "equilibrium")
        offer = ", and --simplest looks for short ones" if can_try else ""
        blocks.append(f"Decimals stand for fractions too long to read: --full prints those{offer}.")
    return [*blocks, Fact("Proved", statement(theorem))]


def _summary(theorem: Theorem, node_names: Mapping[tuple[int, str], str]) -> list[Block]:
    """The facts, the game as it was read, then the strategies."""
    blocks = [_with_node_names(block, node_names) for block in view(theorem).summary(theorem)]
    facts, rest = split_facts(blocks)
    return [*facts, *as_read(theorem), *rest]


def as_read(theorem: Theorem) -> list[Block]:
    """The game itself, so that a misread file is noticed."""
    return family(theorem.game.family).as_read(theorem)


def statement(theorem: Theorem) -> str:
    """The checker's sentence. In full, the value and payoffs that it abbreviates are restored."""
    words = theorem.statement
    if is_full():
        paid = [theorem.value, *(view(theorem).fields(theorem).get("payoffs") or ())]
        numbers = {abs(number) for number in paid if isinstance(number, Fraction)}
        numbers |= {-number for number in numbers}  # a sign takes the place of a digit
        for number in sorted(numbers):
            if sum(brief(other) == brief(number) for other in numbers) == 1:
                words = words.replace(brief(number), text(number))
    return words


def _with_node_names(block: Block, node_names: Mapping[tuple[int, str], str]) -> Block:
    if not isinstance(block, Listing) or (player := block.player) is None:
        return block
    rows = [(set_title(name, node_names.get((player, name))), *rest) for name, *rest in block.rows]
    return replace(block, rows=rows)
