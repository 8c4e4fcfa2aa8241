"""The ways in which one formula or symbol is typed: LaTeX, Greek letters and subscripts."""

import re
import unicodedata

from exact.base.game import Raw
from exact.base.latex_text import GROUP, unescape
from exact.base.symbols import NAME
from exact.numbers.syntax import KEYWORDS, MAX_DEPTH, NUMBER, limit_length

WORD = re.compile(rf"(?P<number>{NUMBER})|{NAME}")
_ARGUMENT = rf"\s*({GROUP}|\\[A-Za-z]+|\w)"
_FRACTION = re.compile(rf"\\(?:[dtcs]|nice)?frac{_ARGUMENT}{_ARGUMENT}")
_MIXED = re.compile(r"(?<![\w^.])([0-9]+) *(\\[dtcs]?frac *(?:\{[0-9]+\}|[0-9]){2})")
_COMMANDS = {"cdot": "*", "le": "≤", "ge": "≥", "ne": "≠", "lt": "<", "gt": ">"}
_COMMANDS |= {"left": "", "right": "", "ell": "ℓ"}


def without_latex(text: str) -> str:
    r"""`\frac{\alpha}{c_{1}}` as `(α/(c_1))`, and `c₁` as `c_1`."""
    limit_length(text)
    text = re.sub("_?([₀-₉]+)", lambda found: "_" + unicodedata.normalize("NFKC", found[1]), text)
    if not re.search(r"[\\{$]", text):
        return text
    text = re.sub(r"_\{\s*(?:\\(?:text|mathrm)\{(\w+)\}|(\\?\w+))\s*\}", r"_\1\2 ", text)
    text = _MIXED.sub(r"(\1 + \2)", text)
    for _ in range(MAX_DEPTH):
        text = _FRACTION.sub(lambda found: f"({_operand(found[1])}/{_operand(found[2])})", text)
    text = re.sub(r"\\([a-z]+)", lambda found: _COMMANDS.get(found[1], found[0]), text)
    return unescape(re.sub(rf"\^\s*({GROUP})", lambda found: f"^{_operand(found[1])} ", text))


def _operand(argument: str) -> str:
    is_simple = re.fullmatch(r"\{([0-9]+|\w)\}", argument)
    return argument[1:-1] if is_simple else f"({argument})"


def symbol_name(symbol: Raw) -> str:
    r"""Of a SymPy symbol, which may be named for LaTeX, as `\alpha_{1}` is."""
    return without_latex(str(symbol))


def names_in(raw: Raw) -> list[str]:
    """The names in a text or a SymPy expression, as they are spelled there."""
    if not isinstance(raw, str):
        return sorted(map(symbol_name, getattr(raw, "free_symbols", ())))
    words = (found[0] for found in WORD.finditer(without_latex(raw)) if not found["number"])
    return [word for word in dict.fromkeys(words) if word not in KEYWORDS]


def name_key(name: str) -> str:
    """What the spellings of one symbol share: `α_1`, `α₁` and `alpha1` have one key."""
    key = ""
    for character in unicodedata.normalize("NFKC", name).replace("_", ""):
        words = unicodedata.name(character, "").replace("LAMDA", "LAMBDA").split()
        if len(words) == 4 and words[0] == "GREEK":
            character = words[3].title() if character.isupper() else words[3].lower()
        key += character
    return key
