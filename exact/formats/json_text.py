"""Users' JSON, with numbers kept as written."""

import json
from collections.abc import Collection

from exact.base.errors import InputError, quote
from exact.base.game import Raw


def parse_json(text: str) -> Raw:
    """Parse JSON. Decimals and long integers stay strings, so that no digit is lost."""
    try:
        node = json.loads(
            text,
            parse_float=str,
            parse_int=lambda digits: int(digits) if len(digits) < 100 else digits,
            parse_constant=str,
            object_pairs_hook=_without_duplicates,
        )
        return _spell_booleans(node) if "true" in text or "false" in text else node
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        is_comment = text.startswith(("//", "/*", "#"), error.pos)
        cause = "JSON has no comments; remove this one" if is_comment else error.msg
        raise InputError(f"{place}: {cause} (read as JSON)") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be a game") from None


def _spell_booleans(node: Raw) -> Raw:
    """As text they are refused with their place; as Python's they would count as 1 and 0."""
    if isinstance(node, list):
        return list(map(_spell_booleans, node))
    if isinstance(node, dict):
        return {key: _spell_booleans(value) for key, value in node.items()}
    return json.dumps(node) if isinstance(node, bool) else node


def _without_duplicates(pairs: list[tuple[str, Raw]]) -> dict[str, Raw]:
    node: dict[str, Raw] = {}
    for key, value in pairs:
        if key in node:
            raise InputError(f"the key {quote(key)} appears twice")
        node[key] = value
    return node


def require_keys(node: Raw, where: str, needed: Collection[str], optional: Collection[str]) -> None:
    """Insist on a JSON object or TOML table with these keys, and no others."""
    known = ", ".join([*needed, *optional])
    if not isinstance(node, dict):
        raise InputError(f"{where} must hold keys and values; the keys are {known}")
    for key in node:
        if key not in needed and key not in optional:
            raise InputError(f"{where} has the unknown key {quote(key)}; the keys are {known}")
    for key in needed:
        if key not in node:
            raise InputError(f"{where} lacks the key {quote(key)}")
