"""Claims files: TOML in, claims not yet judged out."""

from dataclasses import dataclass, fields
from pathlib import Path

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.files import PathLike, decode, read_bytes, without_fences
from exact.base.game import Raw
from exact.claims.context import VERDICTS
from exact.formats.json_text import require_keys
from exact.formats.options import ReadOptions
from exact.formats.toml_text import parse_toml

DEFAULT_EXPECT = ("proved", "rounded")
_READ_KEYS = [option.name for option in fields(ReadOptions)]
_MAX_BYTES = 50_000_000


@dataclass(frozen=True)
class WrittenClaim:
    """A claim as its author wrote it."""

    name: str
    game: Raw  # anything that `load` takes
    fields: dict[str, Raw]
    kind: str | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    expect: tuple[str, ...] = DEFAULT_EXPECT
    source: str | None = None
    file: Path | None = None


def read_claims(path: PathLike) -> list[WrittenClaim]:
    """The claims of a file, in order, each with its game."""
    data = read_bytes(path)
    if len(data) > _MAX_BYTES:
        raise Undecided(f"{path} is larger than the limit of 50 MB for a claims file")
    with located(path, InputError):
        text = decode(data)
        # In a file that opens with no fence, one can only be part of a quoted text.
        node = parse_toml(without_fences(text) if text.lstrip().startswith("```") else text)
        if node.keys() & {"payoff", "betting"} and "claim" not in node:
            raise InputError("this is a game, not claims; give --row, --column or --value")
        require_keys(node, "the file", [], ["source", "game", "claim", *_READ_KEYS])
        claims = node.pop("claim", None)
        if not isinstance(claims, list) or not claims:
            raise InputError("there is no claim; start each one with a line [[claim]]")
        return [_read_claim(c, node, number, Path(path)) for number, c in enumerate(claims, 1)]


def _read_claim(node: Raw, defaults: dict[str, Raw], number: int, path: Path) -> WrittenClaim:
    if not isinstance(node, dict):
        raise InputError(f"claim {number} must hold keys and values")
    # The file's reading options describe the file's game, not one that a claim brings along.
    keys = {**({"source": defaults.get("source")} if "game" in node else defaults), **node}
    name = str(keys.pop("name", f"claim {number}"))
    with located(f"claim {quote(name)}", InputError):
        for key in ("kind", "source", "sheet"):
            if not isinstance(keys.get(key), str | None):
                raise InputError(f"{key!r} must be text")
        game, expect = keys.pop("game", None), keys.pop("expect", DEFAULT_EXPECT)
        if not isinstance(game, str | list):
            raise InputError("'game' must give a built-in, a file or a list of rows")
        expect = tuple(expect) if isinstance(expect, list | tuple) else (expect,)
        if not expect or not all(verdict in VERDICTS for verdict in expect):
            raise InputError(f"'expect' must be one or more of {', '.join(VERDICTS)}")
        options = ReadOptions(**{key: keys.pop(key) for key in _READ_KEYS if key in keys})
    kind, source = keys.pop("kind", None), keys.pop("source", None)
    return WrittenClaim(name, game, keys, kind, options, expect, source, path)
