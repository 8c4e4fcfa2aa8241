"""What Gambit's .nfg and .efg files share: the heading, outcomes and labels."""

import re
from collections.abc import Iterable, Sequence, Set
from urllib.parse import quote, unquote

from exact.base.rationals import Rational
from exact.formats.tokens import Tokens

DEFAULT_PLAYERS = ("Player 1", "Player 2")

# Gambit takes only printable ASCII with single inner spaces, and cannot end a label in a backslash.
_UNWRITABLE = r"[^ -\[\]-~]|^ | \Z|(?<= ) "
_ENCODED = "Labels are percent-encoded UTF-8."


def read_heading(tokens: Tokens, keyword: str, version: str) -> list[str]:
    """Read up to the players' names, and give those."""
    tokens.expect(keyword)
    tokens.expect(version, wanted=f"the version number {version}")
    tokens.expect("R", "D")
    tokens.string("the title")
    players = tokens.braced(lambda: tokens.string("a player's name"), "the players' names")
    if not players:
        raise tokens.error("a game needs a player")
    return players


def read_payoffs(tokens: Tokens, players: int) -> tuple[Rational, ...]:
    """An outcome's payoffs, and its closing brace."""
    payoffs = tuple(tokens.number(f"player {k + 1}'s payoff") for k in range(players))
    tokens.expect("}", wanted=f"}} after the {players} players' payoffs")
    return payoffs


def reserved_labels(players: Iterable[str], lists: Iterable[Sequence[str]] = ()) -> set[str]:
    """What Gambit takes for names of its own: it numbers a list, then renames each in turn."""
    reserved = {"Chance"}.intersection(players)
    for labels in lists:
        numbers = {str(number): number for number in range(1, len(labels) + 1)}
        reserved.update(label for k, label in enumerate(labels, 1) if numbers.get(label, 0) > k)
    return reserved


class Spelling:
    """How a file spells its labels. The file's comment says so if they are encoded."""

    def __init__(self, is_encoded: bool, reserved: Set[str] = frozenset()) -> None:
        self.is_encoded, self.reserved = is_encoded, reserved

    @staticmethod
    def from_comment(tokens: Tokens) -> "Spelling":
        """That of a file, which its comment gives away."""
        return Spelling(tokens.at_string and tokens.string("a comment") == _ENCODED)

    @staticmethod
    def for_labels(labels: Iterable[str], reserved: Set[str] = frozenset()) -> "Spelling":
        """Encoded, if any label could not be written as it is."""
        is_needed = bool(reserved) or any(map(re.compile(_UNWRITABLE).search, labels))
        return Spelling(is_needed, reserved)

    @property
    def comment(self) -> str:
        """The file's comment, which says whether its labels are encoded."""
        return f'"{_ENCODED if self.is_encoded else ""}"'

    def read(self, label: str) -> str:
        """A label as it was meant."""
        return unquote(label) if self.is_encoded else label

    def write(self, label: str) -> str:
        """A label in quotation marks."""
        if label in self.reserved:
            label = f"%{ord(label[0]):X}{label[1:]}"
        elif self.is_encoded:
            label = re.sub(f"%|{_UNWRITABLE}", lambda c: quote(c[0], errors="replace"), label)
        return '"' + label.replace('"', '\\"') + '"'

    def write_list(self, labels: Iterable[str]) -> str:
        """Labels in braces."""
        return f"{{ {' '.join(map(self.write, labels))} }}"
