"""Reports: one page each, with no script and nothing to fetch."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.resources import files
from importlib.util import find_spec
from typing import TYPE_CHECKING

from exact.base.detail import with_room
from exact.base.errors import InputError
from exact.base.files import json_text
from exact.check import Theorem
from exact.render.blocks import Block, Fact, Listing, split_facts
from exact.render.json_output import to_json
from exact.render.markup import escaped, figure, fragment, sized
from exact.render.views import View

if TYPE_CHECKING:
    from exact.render.charts import Pictures

_MAX_EXACT_CHARACTERS = 2_000_000
_MAX_ROWS = 2000


def audit_page(blocks: Iterable[Block]) -> str:
    """The report of an audit's verdicts."""
    footer = "Each verdict but “undecided” rests on a certificate that the checker accepted."
    return _page("Audit of published claims", [fragment(map(_looking_back, blocks))], footer)


def _looking_back(block: Block) -> Block:
    """A game follows its claims, where it could be taken for the heading of the next table."""
    if isinstance(block, Fact) and block.name == "Game":
        return Fact("Game of the claims above", block.text)
    return block


def theorem_page(
    statements: Sequence[Fact],
    theorem: Theorem,
    view: View,
    pictures: "Pictures | None",
    game: Sequence[Block],
) -> str:
    """The report of one theorem, with its game, pictures and tables."""
    with with_room(_MAX_ROWS):
        sections = view.sections(theorem) if view.sections else []
    facts, rest = split_facts(view.summary(theorem))
    parts = [*map(_statement, statements), fragment([*facts, *game])]
    figures = _figures(pictures) if pictures else []
    parts += figures
    if drawing := view.drawing(theorem):
        parts.append(_section("The tree", [drawing]))
    if sections:
        parts.append(fragment(block for block in rest if isinstance(block, Fact)))
        parts += (_section(*section) for section in sections)
    else:
        with with_room(_MAX_ROWS):
            parts.append(fragment(split_facts(view.summary(theorem))[1]))
    fields = view.fields(theorem)
    if fields and len(numbers := json_text(to_json(fields))) <= _MAX_EXACT_CHARACTERS:
        summary = "<summary>Every number in full</summary>"
        parts.append(f"<details>{summary}<pre>{html.escape(numbers)}</pre></details>")
    footer = "The checker accepted the certificate behind this page."
    if figures:
        footer += " Pictures are drawn in floating point and are no part of the proof."
    is_verdict = statements[0].name == "Verdict"
    return _page("A checked verdict" if is_verdict else "A proved result", parts, footer)


def _statement(statement: Fact) -> str:
    """A verdict opens with its own word, such as "refuted", which gives the box its colour."""
    verdict = statement.text.partition(":")[0] if statement.name == "Verdict" else "proved"
    words = f"<b>{statement.name}.</b> {escaped(statement.text)}"
    return f'<p class="statement {escaped(verdict)}">{words}</p>'


def _section(title: str, blocks: Sequence[Block]) -> str:
    """Several small tables stand side by side. One need not repeat the heading."""
    blocks = [
        replace(b, title="") if isinstance(b, Listing) and b.title == title else b for b in blocks
    ]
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
        figure(f'<img src="{address}" alt="{escaped(caption)}" {sized(width)}>', caption)
        for caption, address, width in drawn(pictures)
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
