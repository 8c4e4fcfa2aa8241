"""Lines whose cells are set apart by spaces, where a label or a pair may hold a space too."""

import re
from collections import Counter
from itertools import pairwise

from exact.base.errors import InputError, quote
from exact.base.symbols import is_parameter_given
from exact.formats.sheets.cells import are_words, is_number, is_word, marking_quotes

_WORD = re.compile(r'"([^"]*)"|([^ \t]+)')
_TOKEN, _PHRASE = re.compile(r"\S+"), re.compile(r"\S+(?: \S+)*")
_PLAYER = re.compile(r"\w+ [0-9]")
_MIXED = re.compile(r"[-+−]?[1-9][0-9]* [1-9][0-9]*/[0-9]+")
_GAP = re.compile(r" {2,}")
_OPEN_PAIR = re.compile(r"(?<=[0-9*%]) ?, +(?=[-+−–]?\.?[0-9])")
_HEAD_LINES = 5


def close_pairs(line: str) -> str:
    """`3, 1  0, 2` as `3,1  0,2`; but a list such as `1, 2 1/2, 3` or `1 000, 2 000` as it is."""
    closed = _OPEN_PAIR.sub(",", line)
    are_pairs = all("," in word or is_word(word) for word in closed.split()[1:])
    return closed if are_pairs and not re.search("[0-9] [0-9]+/", line) else line


def split_spaced(lines: list[str]) -> tuple[list[list[str]], bool]:
    """Each line's cells, and whether their alignment shows an empty corner above row labels."""
    rows = list(map(_split, lines))
    last = next((i for i in reversed(range(len(rows))) if not is_word(rows[i][-1])), None)
    if last is None:
        return rows, False
    openings = Counter(row[0] for row in rows)
    joined = [_join_label(line, row, openings) for line, row in zip(lines, rows, strict=True)]
    rows = [a if len(a) == len(joined[last]) else b for a, b in zip(rows, joined, strict=True)]
    _restore_side_heading(lines, rows, last)
    width = len(rows[last])
    for i in range(min(_HEAD_LINES, last - 1)):
        has_index_name = len(rows[i + 1]) == 1 and is_word(rows[i + 1][0])  # as pandas prints it
        if names := _names_above(lines[i], lines[last], width, has_index_name):
            rows[i] = ["", *names]
            rows[i + 1] = [] if has_index_name else rows[i + 1]
            return rows, True
        phrases = _PHRASE.findall(lines[i])
        is_header = len(rows[i]) > width >= len(phrases) >= max(2, width - 1) and rows[i][0]
        is_heading = _indent(lines[i]) > _indent(lines[last]) and len(phrases) == 1 and width > 2
        if are_words(phrases) and (is_header or (is_heading and _PLAYER.fullmatch(phrases[0]))):
            rows[i] = phrases
    return rows, False


def refuse_split_numbers(lines: list[str]) -> None:
    """Where wider gaps set the other cells apart, `1 1/2` or `1 -t` may be one of them."""
    if not is_parameter_given() and not any("/" in line for line in lines):
        return
    ends = {tuple(word.end() for word in _TOKEN.finditer(line))[1:] for line in lines[-2:]}
    if len(ends) == 1 and lines[-1][:1] == " ":  # a program aligned these columns
        return
    doubtful = []
    for line in lines:
        phrases = _GAP.split(line.strip())
        for phrase in (each for each in phrases if " " in each and is_number(each.split()[-1])):
            is_formula = is_parameter_given() and is_number(phrase) and re.search("[-+−]", phrase)
            if _MIXED.fullmatch(phrase) or (is_formula and len(ends) > 1):
                doubtful += [phrase] if len(phrases) > 1 else []
            elif not is_word(phrase.split()[0]):
                return  # single spaces set cells apart
    if doubtful:
        raise InputError(
            f"{quote(doubtful[0])} may be one payoff or two; write one without a space, "
            "and for two widen the gap or add --format table"
        )


def _split(line: str) -> list[str]:
    if '"' not in line and ", " not in line:
        return line.split()
    hidden = line if is_word(line.split()[-1]) else _OPEN_PAIR.sub("\0", line)
    words = [quoted or bare for quoted, bare in _WORD.findall(hidden)] if '"' in line else None
    return marking_quotes(line, [word.replace("\0", ", ") for word in words or hidden.split()])


def _join_label(line: str, cells: list[str], openings: Counter[str]) -> list[str]:
    """A label of several words ends at a wider gap. It may end in a number, as `Plan 1` does."""
    if '"' in line or not cells[0][0].isalpha() or is_word(cells[-1]):
        return cells
    label, *rest = _GAP.split(line.strip(), maxsplit=1)
    words = label.split()
    is_heading = are_words(cells[len(words) : len(words) + 1])  # the label comes next
    is_numbered = words[-1].isdigit() and (openings[words[0]] > 1 or is_heading)
    if rest and are_words(words[:-1]) and (is_word(words[-1]) or is_numbered):
        return [label, *cells[len(words) :]]
    return cells


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _names_above(line: str, last: str, width: int, may_have_corner: bool) -> list[str]:
    """A header as R and pandas print it: a name above each payoff, and none above the labels."""
    ends = [word.end() for word in _TOKEN.finditer(last)][-width:]
    for pattern in (_TOKEN, _PHRASE) if width > 2 and '"' not in line else ():
        names = list(pattern.finditer(line))
        names = names[1:] if may_have_corner and len(names) == width else names
        if len(names) == width - 1 == len(ends) - 1 and all(
            # Words end where their column does, and numbers somewhere within it.
            name.start() >= left
            and (name.end() == right or is_number(name[0]))
            and name.start() < right
            for name, (left, right) in zip(names, pairwise(ends), strict=True)
        ):
            return [name[0] for name in names]
    return []


def _restore_side_heading(lines: list[str], rows: list[list[str]], last: int) -> None:
    """Where one row has a player's name to the left of them all, give the others an empty cell."""
    body = [i for i in range(last + 1) if not is_word(rows[i][-1]) and len(rows[i]) > 2]
    named = min(body, key=lambda i: _indent(lines[i]), default=0)
    end, width = _indent(lines[named]) + len(rows[named][0]), len(rows[named])
    others = [i for i in body if i != named]
    is_clear = all(_indent(lines[i]) > end and len(rows[i]) == width - 1 for i in others)
    if others and is_clear and are_words(rows[named][:2]):
        for i in others:
            rows[i].insert(0, "")
        if body[0] and len(header := rows[body[0] - 1]) == width - 2:
            header[:0] = ["", ""]
