"""Users' text in LaTeX, and back. What is written needs no package."""

import re
import unicodedata

GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"  # braces, up to three deep
PAGE_WIDTH, COLUMN_GAP = 68, 2.4  # in digits: a line of the article class, and between columns

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_CAPITALS = (
    "A B Gamma Delta E Z H Theta I K Lambda M N Xi O Pi P Sigma Sigma T Upsilon Phi X Psi Omega"
)
_SIGNS = (
    "ϵepsilon ϕphi ϑvartheta µmu ≤leq ≥geq ≠neq ≈approx ∞infty →rightarrow ←leftarrow ↑uparrow "
    "↓downarrow √surd ×times ±pm ∈in ∅emptyset ♠spadesuit ♣clubsuit ♥heartsuit ♦diamondsuit"
)
_NAMES = {
    **dict(enumerate(_CAPITALS.split(), ord("Α"))),
    **dict(enumerate(_GREEK.split(), ord("α"))),
    **{ord(sign[0]): sign[1:] for sign in _SIGNS.split()},
}
_TEXT = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
_ESCAPES = {
    **{code: name if len(name) == 1 else f"$\\{name}$" for code, name in _NAMES.items()},
    **{ord(sign): f"\\{name}{{}}" for sign, name in _TEXT.items()},
    **{ord(sign): f"\\{sign}" for sign in "#$%&_{}"},
    **{ord(sign): f"{{{sign}}}" for sign in "[*"},  # else options of the \\ before them
    **{ord("₀") + digit: f"$_{digit}$" for digit in range(10)},
    **{ord(sign): f"$^{digit}$" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    ord("−"): "$-$",
    ord("∛"): r"$\sqrt[3]{}$",
    ord('"'): r"\texttt{\char34}",
    ord("′"): "$'$",
}
_CHARACTERS = {name: chr(code) for code, name in reversed(_NAMES.items()) if len(name) > 1}
_CHARACTERS |= {name: sign for sign, name in _TEXT.items()} | {"Sigma": "Σ", "quad": " "}
# What LaTeX's first fonts have: Western and Central European letters, but for ogoneks and strokes.
_TYPESET = re.compile("(?![ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų])[\n -~À-ÖØ-ž]|[¡¿£€§°·¼½¾–—‘’“”…]")
_PIECE = re.compile(rf"\\([A-Za-z]+)({GROUP})?|\\(.)|[{{}}$~]", re.DOTALL)


def escape(label: str) -> str:
    """LaTeX that prints the label as it is."""
    return "".join(map(_escape_character, unicodedata.normalize("NFC", label)))


def _escape_character(character: str) -> str:
    if not character.isprintable():
        return " "
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if ord(character) in _ESCAPES:
        return _ESCAPES[ord(character)]
    if ord(letter) in _NAMES and accents in (["\u0301"], ["\u0308"]):
        accent = "acute" if accents == ["\u0301"] else "ddot"
        return f"$\\{accent}{{{_ESCAPES[ord(letter)].strip('$')}}}$"
    return character


def width(words: str) -> float:
    """About how wide the text is when typeset, in digits; more often too much than too little."""
    return sum(_width(character) for character in words)


def _width(character: str) -> float:
    if character in " .,:;'!()[]fijlrt":
        return 0.8
    if character.isdigit() or character == "/":
        return 1
    return (
        1.12 if character.islower() and character not in "mw" else 2 if character in "MW" else 1.7
    )


def untypeset(latex: str) -> str | None:
    """The first character that pdfLaTeX lacks, if there is one."""
    return next((c for c in dict.fromkeys(latex) if not _TYPESET.fullmatch(c)), None)


def unescape(latex: str) -> str:
    """The plain text that this LaTeX prints, with single spaces."""

    def plain(piece: re.Match[str]) -> str:
        if piece[1] in _CHARACTERS:
            return _CHARACTERS[piece[1]] + (piece[2] or "")[1:-1]
        if piece[3]:
            return piece[3] if piece[3] in "#$%&_{}" else " " if piece[3] in " ,;:" else piece[0]
        return piece[0] if piece[1] else (" " if piece[0] == "~" else "")

    return " ".join(_PIECE.sub(plain, latex).split())
