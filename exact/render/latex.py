"""A theorem and its strategies as a piece of a LaTeX document. It needs no package."""

import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence

from exact.base.errors import InputWarning, quote
from exact.base.latex_text import COLUMN_GAP, PAGE_WIDTH, escape, untypeset, width
from exact.render.blocks import Block, Fact, Grid, Listing, Math, split_facts

_HEIGHT = 30  # lines of a table that fits on a page
_NUMBER = re.compile(  # or a root, a power, a minus sign or a relation
    r"((?<![\w./-])-?[0-9]+(?:/[0-9]+|\.[0-9]+)?(?![\w/])|[√∛^][0-9]{1,20}|(?<= )-(?= )"
    r"|(?<= )(?:[<>!]=|~)(?= ))"
)
_SIGNS = {"√": r"\sqrt", "∛": r"\sqrt[3]", "^": "^"}
_RELATIONS = {"<=": r"$\leq$", ">=": r"$\geq$", "!=": r"$\neq$", "~": r"$\sim$"}
_UNBROKEN = 12  # digits or letters, of a run that is more than twice as long
_LONG_RUN = re.compile(rf"\S{{{2 * _UNBROKEN + 1},}}")


def theorem_latex(
    statements: Sequence[Fact], summary: Sequence[Block], game: Sequence[Block]
) -> str:
    """The statements, facts and tables. Advice and lists of labels help only at a terminal."""
    parts = [rf"\textbf{{{said.name}.}} \emph{{{_prose(said.text)}}}" for said in statements]
    facts, rest = split_facts(summary)
    for block in (*facts, *game, *rest):
        if isinstance(block, Fact) and not block.name.lower().endswith("labels"):
            parts.append(rf"\textbf{{{escape(block.name)}:}} {_prose(block.text)}")
        elif isinstance(block, Listing):
            parts += _tables(block)
    opening = r"\begingroup\raggedright\setlength{\parskip}{1ex}\renewcommand{\arraystretch}{1.2}"
    latex = "\n\n".join([opening, *parts, r"\endgroup"]) + "\n"
    if lacking := untypeset(latex):
        advice = (
            f"pdfLaTeX lacks {quote(lacking)}; use XeLaTeX or LuaLaTeX, with a font that has it"
        )
        warnings.warn(advice, InputWarning, stacklevel=1)
    return latex


def _prose(words: str, in_cell: bool = False) -> str:
    if isinstance(words, Math):
        return words.latex
    pieces = enumerate(_NUMBER.split(words))
    plain = _breakable if in_cell else escape
    return "".join(_number(piece, in_cell) if k % 2 else plain(piece) for k, piece in pieces)


def _breakable(words: str) -> str:
    """Text whose very long words may break across lines."""
    pieces = enumerate(re.split(f"({_LONG_RUN.pattern})", words))
    return "".join(
        r"\allowbreak{}".join(map(escape, _runs(piece))) if k % 2 else escape(piece)
        for k, piece in pieces
    )


def _runs(word: str) -> list[str]:
    return [word[k : k + _UNBROKEN] for k in range(0, len(word), _UNBROKEN)]


def _number(spelling: str, stacked: bool) -> str:
    if spelling in _RELATIONS:
        return _RELATIONS[spelling]
    if spelling[0] in _SIGNS:
        return f"${_SIGNS[spelling[0]]}{{{spelling[1:]}}}$"
    if len(spelling) > 2 * _UNBROKEN:  # it may have to break across lines
        return "$" + "\\allowbreak\n".join(_runs(spelling)) + "$"
    if stacked:
        spelling = re.sub(r"([0-9]+)/([0-9]+)", r"\\frac{\1}{\2}", spelling)
    return spelling if spelling.isdigit() else f"${spelling}$"


def _tables(listing: Listing) -> Iterator[str]:
    """A table cannot break, so a large listing becomes several, each with the first column."""
    columns = list(zip(listing.headings, *listing.rows, strict=True))
    least = [max(map(_least_width, column)) for column in columns]
    if is_grid := isinstance(listing, Grid):  # a cell's payoffs stay on one line, if they are short
        for k, (_, *cells) in enumerate(columns[1:], 1):
            least[k] = max([least[k], *(x for x in map(width, cells) if x <= PAGE_WIDTH / 4)])
    groups, used = [[0]], least[0] + COLUMN_GAP
    for k in range(1, len(columns)):
        if groups[-1][1:] and used + least[k] + COLUMN_GAP > PAGE_WIDTH:
            groups.append([0])
            used = least[0] + COLUMN_GAP
        groups[-1].append(k)
        used += least[k] + COLUMN_GAP
    tabulars = (
        tabular
        for group in groups
        for tabular in _tabulars([columns[k] for k in group], [least[k] for k in group], is_grid)
    )
    for k, tabular in enumerate(tabulars):
        title = rf"\textbf{{{_prose(listing.title)}{' (continued)' if k else ''}}}\\*[0.5ex]"
        yield f"{title}\n{tabular}"


def _least_width(cell: str) -> float:
    """That of the widest piece that cannot break. A formula's fractions are stacked."""
    if isinstance(cell, Math):
        return min(max(map(width, re.split(", | = |/", cell))), PAGE_WIDTH / 2)
    pieces = _LONG_RUN.sub(_spaced, cell).split()
    return max(map(width, pieces), default=0)


def _spaced(run: re.Match[str]) -> str:
    """A long run, with a space wherever `_prose` lets it break."""
    pieces = _NUMBER.split(run[0])
    broken = (" ".join(_runs(each)) if _LONG_RUN.fullmatch(each) else each for each in pieces)
    return "".join(broken)


def _shared(needs: Sequence[float], least: Sequence[float]) -> list[float]:
    """The columns' widths: the widest give way first, but none goes below its least."""
    room = PAGE_WIDTH - COLUMN_GAP * len(needs)
    for cap in range(PAGE_WIDTH, -1, -1):
        widths = [max(low, min(need, cap)) for need, low in zip(needs, least, strict=True)]
        if sum(widths) <= room:
            break
    return widths


def _tabulars(
    columns: Sequence[Sequence[str]], least: Sequence[float], is_grid: bool
) -> Iterator[str]:
    """One for each page. Each column starts with its heading."""
    needs = [max(map(width, column)) for column in columns]
    widths = _shared(needs, least)
    wraps = [room < need for room, need in zip(widths, needs, strict=True)]
    first, *others = (
        rf"p{{{widths[k] / PAGE_WIDTH:.3f}\linewidth}}" if wrap else "c" if is_grid and k else "l"
        for k, wrap in enumerate(wraps)
    )
    rule = "|" if is_grid else ""
    opening = rf"\begin{{tabular}}[t]{{{first}{rule}{''.join(others)}}}"

    def entry(k: int, cell: str) -> str:
        if wraps[k] and is_grid and k:
            return rf"\centering {_prose(cell, True)}"
        return (r"\raggedright " if width(cell) > widths[k] else "") + _prose(cell, True)

    def line(cells: Sequence[str]) -> str:
        texts = (entry(k, cell) for k, cell in enumerate(cells))
        return " & ".join(texts) + (r" \tabularnewline" if wraps[-1] else r" \\")

    headings, *rows = zip(*columns, strict=True)
    pages: list[list[str]] = [[]]
    height = 0
    for row in rows:
        lines = max(map(_height, row, widths))
        if height and height + lines > _HEIGHT:
            pages.append([])
            height = 0
        pages[-1].append(line(row))
        height += lines
    for page in pages:
        yield "\n".join([opening, line(headings), r"\hline", *page, r"\end{tabular}"])


def _height(cell: str, room: float) -> int:
    """The lines that a cell takes in a column of that width."""
    if width(cell) <= room:
        return 1
    spaced = _LONG_RUN.sub(_spaced, cell)
    return len(textwrap.wrap(spaced, max(1, int(room * len(cell) / width(cell)))))
