"""TOML whose floats stay as they were typed."""

import re
import tomllib
import unicodedata
from typing import Any

from exact.base.errors import InputError

_TOO_LONG = "an integer of more than 4,300 digits must be written in decimal, in quotes"
_LIMIT = 10**4300  # Python neither reads nor prints an integer from here on
_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)$")


def _paste_damage(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Name what copying from a page leaves behind and the eye misses, if the error is at it."""
    place = _PLACE.search(str(error))
    if place is None:
        return ""
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :]
    if rest[:1].isascii():
        return ""
    character = f"U+{ord(rest[0]):04X} {unicodedata.name(rest[0], '')}".rstrip()
    return f"; the character there is {character}, which belongs only inside plain quotes"


def parse_toml(text: str) -> dict[str, Any]:
    """The document, with each float as its digits. An error names the place."""
    try:
        document = tomllib.loads(text, parse_float=lambda digits: digits.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"this is not valid TOML: {error}{_paste_damage(text, error)}") from None
    except ValueError:
        raise InputError(_TOO_LONG) from None
    except RecursionError:
        raise InputError("the TOML is nested too deeply") from None
    level: list[Any] = [document]
    # Dotted keys nest, and hexadecimal integers grow, past the parser's own limits.
    for _ in range(100):
        if any(isinstance(node, int) and node >= _LIMIT for node in level):
            raise InputError(_TOO_LONG)
        nests = (node for node in level if isinstance(node, dict | list))
        level = [part for n in nests for part in (n.values() if isinstance(n, dict) else n)]
        if not level:
            return document
    raise InputError("the TOML is nested too deeply")
