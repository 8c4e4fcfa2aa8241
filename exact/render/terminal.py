"""Blocks as terminal text."""

import io
import sys
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from exact.base.detail import is_full
from exact.render.blocks import Block, Drawing, Fact, Grid, Listing, Verdict, printable

_PIPE_WIDTH = 200
_COLOURS = {"proved": "green", "rounded": "cyan", "refuted": "red", "undecided": "yellow"}


def show(blocks: Iterable[Block]) -> None:
    """Write to standard output, in colour if that is a terminal."""
    if sys.stdout.isatty():
        _write(Console(highlight=False), blocks)
    else:
        print(plain_text(blocks))


def plain_text(blocks: Iterable[Block]) -> str:
    """As it would be printed to a pipe."""
    buffer = io.StringIO()
    console = Console(file=buffer, width=_PIPE_WIDTH, force_terminal=False, force_jupyter=False)
    _write(console, blocks)
    return "\n".join(line.rstrip() for line in buffer.getvalue().splitlines())


def _write(console: Console, blocks: Iterable[Block]) -> None:
    previous = None
    for block in blocks:
        if previous is not None and (isinstance(block, Listing) or isinstance(previous, Listing)):
            console.print()
        if isinstance(block, Listing):
            console.print(Text(printable(block.title), style="bold"), soft_wrap=True)
            if console.is_terminal and not is_full() and not isinstance(block, Grid):
                console.print(Padding(_table(block), (0, 0, 0, 2), expand=False))
            else:  # no number is folded, so each can be copied
                console.out("\n".join(_aligned(block)), highlight=False)
        elif isinstance(block, Drawing):
            console.out("\n".join(map(printable, block.lines)), highlight=False)
        elif isinstance(block, Verdict):
            label = f"{block.verdict:<10}", f"bold {_COLOURS[block.verdict]}"
            remark = f" ({block.remark})" if block.remark else ""
            console.print(Text.assemble(label, printable(block.name), remark), soft_wrap=True)
            for note in block.notes:
                if console.is_terminal:
                    console.print(Padding(Text(printable(note)), (0, 0, 0, 10), expand=False))
                else:  # one line each, for grep
                    console.print(Text(" " * 10 + printable(note)), soft_wrap=True)
        elif isinstance(block, Fact):
            line = Text.assemble((f"{printable(block.name)}: ", "bold"), printable(block.text))
            console.print(line, soft_wrap=True)
        else:
            console.print(Text(printable(block)), soft_wrap=True)
        previous = block


def _aligned(listing: Listing) -> Iterator[str]:
    rows = [list(map(printable, row)) for row in (listing.headings, *listing.rows)]
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        line = ""
        for k, (cell, width) in enumerate(zip(row, widths, strict=False)):
            gap = " " * (width - cell_len(cell))
            line += "  " + (gap + cell if k and isinstance(listing, Grid) else cell + gap)
        yield line.rstrip()


def _table(listing: Listing) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in listing.headings:
        table.add_column(Text(printable(heading)), overflow="fold")
    for row in listing.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table
