"""What the API returns. A result cannot be made without its certificate passing the checker."""

from functools import cached_property
from typing import Any

from exact import check
from exact.base.files import PathLike, json_text, write_text
from exact.base.game import Game
from exact.base.progress import report
from exact.render import view
from exact.render.blocks import Block, Fact
from exact.render.display import Displayed
from exact.render.json_output import to_json


class Result(Displayed):
    """A checked certificate, with what it proves."""

    def __init__(self, game: Game, certificate: dict[str, Any]) -> None:
        report("checking the certificate")
        self._theorem = check.verify(certificate)
        self._game, self._certificate = game, certificate

    @property
    def game(self) -> Game:
        return self._game

    @property
    def theorem(self) -> check.Theorem:
        return self._theorem

    def _fresh_fields(self) -> dict[str, Any]:
        return dict(view(self._theorem).fields(self._theorem))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        """Callers hold these and may change them, so nothing that we report is read from here."""
        return self._fresh_fields()

    def save(self, path: PathLike) -> None:
        """Write the certificate, atomically."""
        write_text(path, json_text(self._certificate))

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {**to_json(self._fresh_fields()), "theorem": self._theorem.statement}

    def _blocks(self) -> list[Block]:
        return [*view(self._theorem).summary(self._theorem), Fact("Proved", str(self._theorem))]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._certificate == other._certificate

    def __hash__(self) -> int:
        return hash(self._theorem.statement)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._theorem}>"


class Solution(Result):
    """An equilibrium. docs/api.md gives the form of the strategies for each kind of game."""

    @property
    def value(self) -> Any:
        """The maximiser's payoff."""
        return self._fields.get("value")

    @property
    def payoffs(self) -> Any:
        """For a table, the row player's payoff and the column player's; else None."""
        return self._fields.get("payoffs")

    @property
    def row(self) -> Any:
        return self._fields["row"]

    @property
    def column(self) -> Any:
        return self._fields["column"]
