"""Blocks as HTML. Every piece of text passes through `escaped`."""

import html
from collections.abc import Iterable, Sequence
from itertools import groupby

from exact.render.blocks import Block, Drawing, Fact, Listing, Verdict, printable

_CELL = 'style="text-align:left;padding:0.2em 0.6em"'


def escaped(text: str) -> str:
    """Text that a browser shows as it is."""
    return html.escape(printable(text))


def fragment(blocks: Iterable[Block]) -> str:
    """Neighbouring verdicts share one table."""
    parts = []
    for are_verdicts, group in groupby(blocks, lambda block: isinstance(block, Verdict)):
        inner = "\n".join(map(_block, group))
        if are_verdicts:
            headings = _row("th", ("verdict", "claim", "printed", "exact"))
            inner = f'<table class="verdicts">\n{headings}\n{inner}\n</table>'
        parts.append(inner)
    return "\n".join(parts)


def notebook_fragment(blocks: Iterable[Block]) -> str:
    """The classes keep Jupyter's MathJax away from labels that hold dollar signs."""
    styled = fragment(blocks).replace("<td", f"<td {_CELL}").replace("<th", f"<th {_CELL}")
    styled = styled.replace("<caption", '<caption style="caption-side:top;text-align:left"')
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{styled}\n</div>'


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escaped(cell)}</{tag}>" for cell in cells) + "</tr>"


def _block(block: Block) -> str:
    if isinstance(block, Fact):
        return f"<p><b>{escaped(block.name)}:</b> {escaped(block.text)}</p>"
    if isinstance(block, Listing):
        rows = "\n".join([_row("th", block.headings), *(_row("td", row) for row in block.rows)])
        return f"<table>\n<caption>{escaped(block.title)}</caption>\n{rows}\n</table>"
    if isinstance(block, Drawing):
        lines = "\n".join(map(escaped, block.lines))
        picture = block.svg or f"<pre>{lines}</pre>"
        return f"<figure>{picture}<figcaption>{escaped(block.caption)}</figcaption></figure>"
    if isinstance(block, Verdict):
        verdict = escaped(block.verdict)
        cells = "".join(
            f"<td>{escaped(c)}</td>" for c in (block.name, block.printed, block.exactly)
        )
        notes = escaped(" ".join(block.notes))
        return (
            f'<tr class="claim"><td><b class="{verdict}">{verdict}</b></td>{cells}</tr>\n'
            f'<tr class="why"><td>{escaped(block.remark)}</td><td colspan="3">{notes}</td></tr>'
        )
    return f"<p>{escaped(block)}</p>"
