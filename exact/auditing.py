"""From statements to verdicts."""

from importlib import import_module
from pathlib import Path
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Game
from exact.base.progress import report
from exact.claims.context import Case, Kind, Ruling
from exact.claims.document import Statement
from exact.claims.report import Claim
from exact.families import module
from exact.families.builtins import find_builtin
from exact.families.value_formula import VALUE_FORMULA
from exact.formats.json_text import require_keys
from exact.loading import load_game


class Judge:
    """Judges statements, loading and solving each game once."""

    def __init__(self) -> None:
        self._games: dict[object, tuple[Game, dict[str, Any]]] = {}

    def judge(self, statement: Statement) -> Claim:
        report(f"auditing {quote(statement.name)}")
        case, kind = None, statement.kind or _implied_kind(statement.fields)
        try:
            game, shared, rule = self._prepare(statement, kind)
            require_keys(statement.fields, f"this {kind!r} claim", [], rule.keys.split())
            case = Case(game, statement.fields, _folder(statement), shared)
            ruling = rule.rule(case)
        except Undecided as error:
            reason = str(error)
            ruling = Ruling("undecided", [f"{reason[:1].upper()}{reason[1:].rstrip('.')}."])
        except InputError as error:
            place = "" if statement.file is None else f"{statement.file}: "
            raise InputError(f"{place}claim {statement.name!r}: {error}") from None
        proofs = case.proofs if case else []
        if ruling.verdict != "undecided" and not proofs:
            raise AssertionError("a verdict needs a checked certificate")
        return Claim(statement, kind, ruling, proofs)

    def _prepare(self, statement: Statement, kind: str) -> tuple[Any, dict[str, Any], Kind]:
        if kind == "value-formula":  # about a family of games, so there is no one game to load
            return statement.game, {}, VALUE_FORMULA
        game, shared = self._load(statement)
        return game, shared, _find_kind(game, kind)

    def _load(self, statement: Statement) -> tuple[Game, dict[str, Any]]:
        source = statement.game
        if isinstance(source, str) and statement.file and not find_builtin(source):
            source = str(_folder(statement) / source)
        key = source if isinstance(source, str) else id(source), statement.options
        if key not in self._games:
            self._games[key] = load_game(source, statement.options), {"source": source}
        return self._games[key]


def one_liner(game: Game, given: dict[str, Any]) -> list[Statement]:
    """The claims that `--row`, `--column` and `--value` make."""
    given = {key: value for key, value in given.items() if value is not None}
    if not given:
        raise InputError("nothing is claimed: give a claims file, or --row, --column or --value")
    groups = [list(given)] if getattr(_family(game), "JOINT", False) else [[key] for key in given]
    return [
        Statement(" and ".join(keys), game, {key: given[key] for key in keys}) for keys in groups
    ]


def _folder(statement: Statement) -> Path:
    return statement.file.parent if statement.file else Path()


def _implied_kind(fields: dict[str, Any]) -> str:
    return "optimal" if any(side in fields for side in SIDES) else "value"


def _family(game: Game) -> Any:
    return import_module(
        module(game.family, "model" if game.family in ("tree", "polytope") else "claims")
    )


def _find_kind(game: Game, name: str) -> Kind:
    kinds: dict[str, Kind] = _family(game).KINDS
    if name not in kinds:
        raise InputError(
            f"the kinds of claim for this game are {', '.join(kinds)}, not {quote(name)}"
        )
    return kinds[name]
