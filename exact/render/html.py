"""Reports: one page each, with no script and nothing to fetch."""

import html
from collections.abc import Iterable
from importlib.resources import files
from importlib.util import find_spec

from exact.base.errors import InputError
from exact.base.files import json_text
from exact.base.game import SIDES
from exact.base.rationals import brief, decimal_text
from exact.check import Theorem
from exact.render import has_view, view
from exact.render.blocks import Block, Fact, Listing
from exact.render.json_output import to_json
from exact.render.markup import escaped, fragment

_MAX_SETS = 2000
_MAX_EXACT_CHARACTERS = 2_000_000


def audit_page(blocks: Iterable[Block]) -> str:
    footer = "Each verdict but “undecided” rests on a certificate that the checker accepted."
    return _page("Audit of published claims", [fragment(blocks)], footer)


def theorem_page(theorem: Theorem) -> str:
    parts = [f'<p class="theorem"><b>Theorem.</b> {escaped(theorem.statement)}</p>']
    blocks = view(theorem).summary(theorem) if has_view(theorem) else []
    parts.append(fragment(block for block in blocks if isinstance(block, Fact)))
    if theorem.game.family == "tree":
        parts += (_information_sets(theorem, side) for side in SIDES if side in theorem.facts)
    else:
        parts += _figures(theorem)
        parts.append(fragment(block for block in blocks if not isinstance(block, Fact)))
    if has_view(theorem):
        numbers = json_text(to_json(view(theorem).fields(theorem)))
        if len(numbers) <= _MAX_EXACT_CHARACTERS:
            summary = "<summary>Every number in full</summary>"
            parts.append(f"<details>{summary}<pre>{html.escape(numbers)}</pre></details>")
    footer = (
        "The checker accepted the certificate behind this page. Pictures are drawn in floating "
        "point and are no part of the proof."
    )
    return _page("A proved result", parts, footer)


def _figures(theorem: Theorem) -> list[str]:
    if find_spec("matplotlib") is None:
        raise InputError(
            "this report's pictures need Matplotlib; install the plot extra, as in "
            '`pip install ".[plot]"` in a clone, or run `pip install matplotlib`'
        )
    from exact.render.pictures import pictures

    return [
        f'<figure><img src="{address}" alt="{escaped(caption)}">'
        f"<figcaption>{escaped(caption)}</figcaption></figure>"
        for caption, address in pictures(theorem)
    ]


def _information_sets(theorem: Theorem, side: str) -> str:
    from exact.families.tree.view import information_sets, player_title

    game, strategy = theorem.game, theorem.facts[side]
    tables: list[Block] = [
        Listing(
            name + ("" if is_reached else " (ruled out by an earlier move)"),
            ("action", "probability", "decimal"),
            [(action, brief(p), decimal_text(p, 4)) for action, p in chances.items()],
        )
        for name, chances, is_reached in information_sets(game, side, strategy)[:_MAX_SETS]
    ]
    if len(strategy) > _MAX_SETS:
        tables.append(f"{len(strategy) - _MAX_SETS:,} more sets are not shown.")
    player = player_title(game, side)
    return f'<h2>{escaped(player)}</h2>\n<div class="sets">\n{fragment(tables)}\n</div>'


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
