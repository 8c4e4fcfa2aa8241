"""`exact.audit`."""

import os
from typing import Any

from exact.api import load
from exact.auditing import Judge, one_liner
from exact.base.errors import InputError
from exact.claims.document import read_claims
from exact.claims.report import Audit


def is_claims_file(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and str(source).lower().endswith(".claims.toml")


def audit(source: Any, *, row: Any = None, column: Any = None, value: Any = None) -> Audit:
    """Judge the claims in a `*.claims.toml` file, or strategies and a value claimed for a game.

    Give printed decimals as strings, so that trailing zeros count as digits.
    """
    given = {"row": row, "column": column, "value": value}
    claimed = any(claim is not None for claim in given.values())
    if is_claims_file(source) and claimed:
        raise InputError("a strategy or a value is claimed for a game, not for a claims file")
    is_file = isinstance(source, str | os.PathLike) and str(source).lower().endswith(".toml")
    statements = read_claims(source) if is_file and not claimed else one_liner(load(source), given)
    return Audit(map(Judge().judge, statements))
