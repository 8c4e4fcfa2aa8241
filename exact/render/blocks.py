"""The pieces of a summary. They hold plain text; each medium escapes it in its own way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exact.base.rationals import brief, decimal_text

MAX_ROWS = 40
MAX_LISTED = 200  # equilibria or vertices


@dataclass(frozen=True)
class Fact:
    """One line, such as "Value: 1/7"."""

    name: str
    text: str


@dataclass(frozen=True)
class Listing:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Verdict:
    """One audited claim."""

    verdict: str
    name: str
    remark: str
    printed: str
    exactly: str
    notes: Sequence[str]


Block = Fact | Listing | Verdict | str


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Users' text with control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def probability_listing(
    title: str, heading: str, entries: Iterable[tuple[str, Fraction]], each: bool = False
) -> Listing:
    """The entries that have a positive probability, the first MAX_ROWS of them."""
    used = [(name, probability) for name, probability in entries if probability]
    rows = [(name, brief(chance), decimal_text(chance, 6)) for name, chance in used[:MAX_ROWS]]
    if len(used) > MAX_ROWS:
        rows.append((f"and {len(used) - MAX_ROWS:,} more (see --json)", "", ""))
    return Listing(title, (heading, "probability" + " of each" * each, "decimal"), rows)


def shortened(listing: Listing, total: int) -> list[Block]:
    """A listing of the first rows, and a line that owns up to the rest."""
    hidden = total - len(listing.rows)
    return [listing, f"{hidden:,} more are not shown here (see --json)."] if hidden else [listing]
