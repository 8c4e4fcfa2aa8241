"""Reports: one page each, with no script and nothing to fetch."""

import html
from collections.abc import Iterable, Sequence
from importlib.resources import files
from importlib.util import find_spec
from typing import TYPE_CHECKING

from exact.base.detail import with_room
from exact.base.errors import InputError
from exact.base.files import json_text
from exact.check import Theorem
from exact.render.blocks import Block, Fact
from exact.render.json_output import to_json
from exact.render.markup import escaped, fragment
from exact.render.views import View

if TYPE_CHECKING:
    from exact.render.charts import Pictures

_MAX_EXACT_CHARACTERS = 2_000_000
_MAX_ROWS = 2000


def audit_page(blocks: Iterable[Block]) -> str:
    """The report of an audit's verdicts."""
    footer = "Each verdict but “undecided” rests on a certificate that the checker accepted."
    return _page("Audit of published claims", [fragment(blocks)], footer)


def theorem_page(statement: str, theorem: Theorem, view: View, pictures: "Pictures | None") -> str:
    """The report of one theorem, with its pictures and tables."""
    parts = [f'<p class="theorem"><b>Theorem.</b> {escaped(statement)}</p>']
    parts.append(fragment(block for block in view.summary(theorem) if isinstance(block, Fact)))
    if pictures is not None:
        parts += _figures(pictures)
    with with_room(_MAX_ROWS):
        if view.sections is None:
            parts.append(fragment(b for b in view.summary(theorem) if not isinstance(b, Fact)))
        else:
            parts += (_section(*section) for section in view.sections(theorem))
    fields = view.fields(theorem)
    if fields and len(numbers := json_text(to_json(fields))) <= _MAX_EXACT_CHARACTERS:
        summary = "<summary>Every number in full</summary>"
        parts.append(f"<details>{summary}<pre>{html.escape(numbers)}</pre></details>")
    footer = (
        "The checker accepted the certificate behind this page. Pictures are drawn in floating "
        "point and are no part of the proof."
    )
    return _page("A proved result", parts, footer)


def _section(title: str, blocks: Sequence[Block]) -> str:
    """Several small tables stand side by side."""
    inner = f'<div class="sets">\n{fragment(blocks)}\n</div>' if blocks[1:] else fragment(blocks)
    return f"<h2>{escaped(title)}</h2>\n{inner}"


def _figures(pictures: "Pictures") -> list[str]:
    if find_spec("matplotlib") is None:
        raise InputError(
            "this report's pictures need Matplotlib; install the plot extra, as in "
            '`pip install ".[plot]"` in a clone, or run `pip install matplotlib`'
        )
    from exact.render.pictures import drawn

    return [
        f'<figure><img src="{address}" alt="{escaped(caption)}">'
        f"<figcaption>{escaped(caption)}</figcaption></figure>"
        for caption, address in drawn(pictures)
    ]


def _page(title: str, parts: list[str], footer: str) -> str:
    style = files("exact.render").joinpath("page.css").read_text(encoding="utf-8")
    body = "\n".join(parts)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{body}
<footer>{footer}</footer>
</main>
</body>
</html>
"""
