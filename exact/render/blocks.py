"""The pieces of a summary. They hold plain text; each medium escapes it in its own way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exact.base.detail import most
from exact.base.latex_text import escape
from exact.base.rationals import decimal_text, text
from exact.render.chances import is_readable, shared_denominator

MAX_ROWS = 40
MAX_LISTED = 200  # equilibria or vertices


class Math(str):
    """Text that holds formulas, and carries its own spelling in LaTeX."""

    latex: str

    def __new__(cls, plain: str, latex: str) -> "Math":
        made = super().__new__(cls, plain)
        made.latex = latex
        return made

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return str(self), self.latex

    @staticmethod
    def joined(parts: Iterable[str], joint: str = "") -> "Math":
        """Formulas and plain words, one after another."""
        listed = list(parts)
        spelling = (part.latex if isinstance(part, Math) else escape(part) for part in listed)
        return Math(joint.join(listed), escape(joint).join(spelling))


@dataclass(frozen=True)
class Fact:
    """One line, such as "Value: 1/7"."""

    name: str
    text: str


@dataclass(frozen=True)
class Listing:
    """A titled table of text."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_rounded: bool = False  # decimals stand for fractions that are too long to read
    player: int | None = None  # whose information sets the first column names


@dataclass(frozen=True)
class Grid(Listing):
    """A table of payoffs. Its first column holds the rows' labels."""

    is_cut: bool = False  # to its corner


@dataclass(frozen=True)
class Drawing:
    """A picture, and lines of text for a medium that cannot show it."""

    caption: str
    lines: Sequence[str]
    svg: str | None  # markup, with all users' text escaped; None if it would be too large


@dataclass(frozen=True)
class Verdict:
    """One audited claim."""

    verdict: str
    name: str
    remark: str
    printed: str
    exactly: str
    notes: Sequence[str]


Block = Fact | Listing | Drawing | Verdict | str


def split_facts(blocks: Sequence[Block]) -> tuple[Sequence[Block], Sequence[Block]]:
    """The facts that open a summary, and the rest. A later fact belongs with its neighbours."""
    end = next((k for k, block in enumerate(blocks) if not isinstance(block, Fact)), len(blocks))
    return blocks[:end], blocks[end:]


def count(number: int, noun: str, plural: str = "") -> str:
    """Such as `1 node` or `1,000 nodes`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Users' text with control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def set_title(name: str, node_name: str | None) -> str:
    """An information set's name or number, beside the name of one of its nodes."""
    return f"{name} ({node_name})" if node_name else name


def more(hidden: int) -> str:
    """The line that stands for what is left out."""
    return f"and {hidden:,} more (see --full)"


def shortened_line(shown: Sequence[str], total: int) -> str:
    """The first entries on one line, which owns up to the rest."""
    hidden = total - len(shown)
    return ", ".join([*shown, more(hidden)] if hidden else shown)


def probability_listing(
    title: str, heading: str, entries: Iterable[tuple[str, Fraction]], each: bool = False
) -> Listing:
    """The entries that have a positive probability, the first MAX_ROWS of them."""
    used = [(name, probability) for name, probability in entries if probability]
    shown = used[: most(MAX_ROWS)]
    chances, of_each = [chance for _, chance in shown], " of each" if each else ""
    columns = [(heading, [name for name, _ in shown])]
    if is_exact := all(map(is_readable, chances)):
        columns.append((f"probability{of_each}", list(map(text, chances))))
    decimals = [decimal_text(chance, 6) for chance in chances]
    columns.append(("decimal" if is_exact else f"probability{of_each}, rounded", decimals))
    common = shared_denominator(chance for _, chance in used)
    if common and any(chance.denominator != common for chance in chances):
        columns.append((f"over {common}", [text(chance * common) for chance in chances]))
    headings, cells = zip(*columns, strict=True)
    rows = list(zip(*cells, strict=True))
    if len(used) > len(shown):
        rows.append((more(len(used) - len(shown)), *[""] * (len(columns) - 1)))
    return Listing(title, headings, rows, is_rounded=not is_exact)


def shortened(listing: Listing, total: int) -> list[Block]:
    """A listing of the first rows, and a line that owns up to the rest."""
    hidden = total - len(listing.rows)
    return [listing, f"{hidden:,} more are not shown here (see --full)."] if hidden else [listing]
