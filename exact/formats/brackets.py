"""Matrices in brackets, as MATLAB, Julia, Mathematica, NumPy, SymPy and Python write them."""

import re
from itertools import pairwise

from exact.base.errors import InputError, quote
from exact.base.game import Raw
from exact.formats.sheets.cells import is_number
from exact.formats.tokens import place

_OPENING = (
    r"\s*+(?:(?:Out ?\[[0-9]+\][:=]|[A-Za-z]\w* *+=)\s*+)?(?P<call>[A-Za-z][\w.]*+[(\[]\s*+)?"
)
_PAIRS = r"\s*+\[[^][\n]*+\][ ,;\t]*+\["  # the cells of a plain table
_FIRST_ENTRY = r"(?!\[[0-9]+\].)[\[{][\s\[{]*+([-+−.0-9(]|nan|NaN|Fraction|np\.)"
RECOGNISED = rf"(?:\s*+[%#] .*)*+(?!{_PAIRS}){_OPENING}{_FIRST_ENTRY}"
_CLOSING = re.compile(r"(,\s*dtype=[\w.']+)?\s*[)\]]?\s*(;|// *MatrixForm)?\s*")
_COMMENT = re.compile(r"(?m)(?<![^\s;,])[%#].*|\.\.\. *\n")
_RATIO = r"(?:Fraction|Rational)[(\[](-?[0-9]+), *([0-9]+)[)\]]"
_TOKEN = re.compile(
    rf"{_RATIO}|np\.\w+\(([^()]*)\)|((?:[^][{{}}(),;\s/]++|(?<! )\ *+/++\ *+)++)|([][{{}}(),;\n])"
)
_PARTNERS = {"[": "]", "{": "}", "(": ")"}
_NAME = re.compile(r"\s*+([A-Za-z]\w*) *+=")
_SECOND_PLAYER = re.compile(r"(\A|_)[BbC]\Z|2\Z|(?i:col)")
_MAX_DEPTH = 3
_SAMPLE = 100


def parse_brackets(text: str) -> Raw:
    """Nested lists of numbers as they were spelled. Round brackets give tuples.

    Two matrices with a name each are the two players', as a tuple.
    """
    # Comments become spaces, so that places stay right.
    plain = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    matrix, end = _read_matrix(text, plain, 0)
    first, second = _NAME.match(plain), _NAME.match(plain, end)
    if first and second and first[1] != second[1]:
        if _SECOND_PLAYER.search(first[1]) and not _SECOND_PLAYER.search(second[1]):
            raise InputError(
                f"{quote(first[1])} may be the column player's table; put the row player's first, "
                "and name them A and B"
            )
        other, end = _read_matrix(text, plain, end)
        matrix = (matrix, other)
    if end < len(plain):
        raise _more_follows(text, end)
    return matrix


def _read_matrix(text: str, plain: str, position: int) -> tuple[Raw, int]:
    start = next(re.compile(_OPENING).finditer(plain, position))
    parser = _Parser(text, plain, start.end())
    lists = [parser.read_list()]
    while re.compile(r" *\n\s*\[").match(plain, parser.position):  # a row on each line
        lists.append(parser.read_list())
    end = next(_CLOSING.finditer(plain, parser.position)).end()
    is_nested = isinstance(lists[0][0], list)
    if len(lists) > 1 and is_nested:
        raise _more_follows(text, end)
    return (list(lists[0]) if is_nested else lists), end


def _more_follows(text: str, position: int) -> InputError:
    return InputError(
        f"{place(text, min(position, len(text) - 1))}: there is more after the matrix; keep one "
        "matrix with nothing done to it, or the two players' as A = ... and B = ..."
    )


def is_bare_matlab(text: str) -> bool:
    """Rows that end at semicolons, without the brackets. `1,5;2,5` stays a row of two decimals."""
    if ";" not in text[:100_000] or re.search(r"[^;\s][ \t]*+\n\s*+\S", text):
        return False
    rows = text.strip().removesuffix(";").split(";")[:_SAMPLE]
    cells = [re.split(r"\s*,\s*|\s+", row.strip()) for row in rows]
    are_rows = all(len(row) > 1 and all(map(is_number, row[:_SAMPLE])) for row in cells)
    return len(rows) > 1 and are_rows and not all(map(is_number, rows))


class _Parser:
    def __init__(self, text: str, plain: str, position: int) -> None:
        self.text, self.position = text, position
        self.tokens = _TOKEN.finditer(plain, position)
        self.has_commas = False  # then no inner list may do without them

    def read_list(self) -> Raw:
        opening = next((token for token in self.tokens if token[0] != "\n"), None)
        if opening is None or opening[0] not in _PARTNERS:
            raise InputError(f"{place(self.text, self.position)}: expected a bracket")
        return self._read_rest(opening, 1)

    def _read_rest(self, opening: re.Match[str], depth: int) -> Raw:
        if depth > _MAX_DEPTH:
            raise self._error(opening, "the brackets are nested too deeply for a table")
        items: list[Raw] = []
        breaks: dict[str, list[int]] = {",": [], ";": [], "\n": []}  # how many items come before
        for token in self.tokens:
            if token[0] == _PARTNERS[opening[0]]:
                break
            if token[0] in breaks:
                if token[0] == "," and len(items) in (0, *breaks[","][-1:]):
                    raise self._error(token, "an entry is missing before this comma")
                breaks[token[0]].append(len(items))
            elif token[0] in _PARTNERS:
                items.append(self._read_rest(token, depth + 1))
            elif token[5]:
                raise self._error(token, f"{quote(token[0])} closes no bracket")
            elif depth > 1 and items and self._lists_with_commas(items, breaks[","]):
                raise self._error(token, "a comma is missing before this entry")
            else:
                items.append(_spelling(token))
        else:
            raise self._error(opening, "this bracket is never closed")
        self.position = token.end()
        if not items:
            raise self._error(opening, "these brackets are empty")
        self.has_commas = self.has_commas or bool(breaks[","])
        # Only MATLAB's one pair of brackets ends a row with a line; NumPy wraps long rows.
        is_flat = depth == 1 and not isinstance(items[0], list)
        cuts = sorted({0, *breaks[";"], *(breaks["\n"] if is_flat else ()), len(items)})
        if len(cuts) > 2:
            rows = [items[low:high] for low, high in pairwise(cuts)]
            return [row[0] if len(row) == 1 and isinstance(row[0], list) else row for row in rows]
        return tuple(items) if opening[0] == "(" else items

    def _lists_with_commas(self, items: list[Raw], commas: list[int]) -> bool:
        return (self.has_commas or bool(commas)) and commas[-1:] != [len(items)]

    def _error(self, token: re.Match[str], cause: str) -> InputError:
        return InputError(f"{place(self.text, token.start())}: {cause}")


def _spelling(token: re.Match[str]) -> str:
    if token[1]:
        return f"{token[1]}/{token[2]}"
    # Mathematica writes 1e-3 as 1`*^-3, and Julia 1/2 as 1//2.
    return re.sub("`[0-9.]*", "", token[3] or token[4]).replace("*^", "e").replace("//", "/")
