"""Blocks as HTML. Every piece of text passes through `escaped`."""

import html
from collections.abc import Iterable, Sequence
from itertools import groupby

from exact.render.blocks import Block, Drawing, Fact, Listing, Verdict, printable

_CELL = 'style="text-align:left;padding:0.2em 0.6em"'
_CAPTION = 'style="caption-side:top;text-align:left;font-weight:bold;white-space:nowrap"'
_SHRUNK = 0.65  # of its width, at which a picture's labels can still be read
_PHRASE, _LONG_WORD = 14, 30  # characters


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


def figure(picture: str, caption: str) -> str:
    """The markup of a picture, with its caption."""
    return f"<figure>{_scrolling(picture)}<figcaption>{escaped(caption)}</figcaption></figure>"


def sized(width: int) -> str:
    """The attributes of a picture that shrinks to fit the page, as far as it can be read."""
    return f'width="{width}" style="max-width:100%;min-width:{round(_SHRUNK * width)}px"'


def _scrolling(markup: str) -> str:
    """What is too wide scrolls by itself, and leaves the page as wide as the screen."""
    return f'<div class="wide" style="overflow-x:auto">{markup}</div>'


def notebook_fragment(blocks: Iterable[Block]) -> str:
    """The classes keep Jupyter's MathJax away from labels that hold dollar signs."""
    styled = fragment(blocks).replace("<td", f"<td {_CELL}").replace("<th", f"<th {_CELL}")
    styled = styled.replace("<caption", f"<caption {_CAPTION}")
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{styled}\n</div>'


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}{_wrapping(c)}>{escaped(c)}</{tag}>" for c in cells) + "</tr>"


def _wrapping(cell: str) -> str:
    """A short cell stays on one line, a longer one breaks at spaces, and a long number anywhere."""
    if len(cell) <= _PHRASE:
        return ""
    is_long = any(len(word) > _LONG_WORD for word in cell.split())
    return ' class="digits"' if is_long else ' class="words"'


def _block(block: Block) -> str:
    if isinstance(block, Fact):
        return f"<p><b>{escaped(block.name)}:</b> {escaped(block.text)}</p>"
    if isinstance(block, Listing):
        rows = "\n".join([_row("th", block.headings), *(_row("td", row) for row in block.rows)])
        caption = block.title and f"<caption>{escaped(block.title)}</caption>"
        return _scrolling(f"<table>\n{caption}\n{rows}\n</table>")
    if isinstance(block, Drawing):
        lines = "\n".join(map(escaped, block.lines))
        return figure(block.svg or f"<pre>{lines}</pre>", block.caption)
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
