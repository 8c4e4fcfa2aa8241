"""lrsnash's input: `m n`, then the row player's table, then the column player's."""

import re
from itertools import groupby

from exact.base.errors import InputError
from exact.base.game import Game
from exact.base.tables import require_size
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.formats.doubles import respelling
from exact.formats.notices import warn
from exact.formats.options import ReadOptions
from exact.formats.tokens import Tokens

_START = re.compile(r"(?:\s|#.*)*+([1-9][0-9]{0,8})[^\S\n]+([1-9][0-9]{0,8})[^\S\n]*\n")
_NOTE = re.compile(r"(?m)^[ \t]*\n[ \t]*(?=[^\W\d]|\*)")
_TITLE = re.compile(r"\A(?:[^\W\d]|\*).*(?=\n\s*+[0-9]+[ \t]+[0-9]+[ \t]*\n[ \t]*\n)")
_NOT_NUMERIC = re.compile(r"[(;|]|^[^\S\n]*[^\W\d]", re.MULTILINE)


def read_lrsnash(source: str, options: ReadOptions) -> Game:
    """The game in an input file of lrsnash."""
    body = _without_note(_TITLE.sub("", source))
    tokens = Tokens(body, respelling(body, options.floats))
    rows, columns = (tokens.integer(f"the number of {lines}", 1) for lines in ("rows", "columns"))
    require_size(rows, columns)
    try:
        payoffs = tokens.last_numbers(2 * rows * columns, "payoff")
    except InputError as error:
        raise InputError(
            f"{error} (read as lrsnash's input for a {rows}×{columns} game; "
            "for one plain table, add --format table)"
        ) from None
    if body != source:
        warn("the text outside the two tables was skipped")
    lines = [payoffs[start : start + columns] for start in range(0, len(payoffs), columns)]
    return two_player_game(lines[:rows], lines[rows:])


def _without_note(source: str) -> str:
    """lrsnash stops reading after the payoffs, so its users leave notes there."""
    note = _NOTE.search(source)
    return source[: note.start()] if note else source


def is_lrsnash(source: str, options: ReadOptions) -> bool:
    """Is this lrsnash's input rather than a plain table? An error if it may well be either."""
    if options.format or options.header is not None or options.row_labels is not None:
        return options.format == "lrsnash"
    source = _TITLE.sub("", source)
    if not (start := _START.match(source)):
        return False
    body = re.sub(r"(?m)^[ \t]*#.*\n?", "", _without_note(source[start.start(1) :]))
    if _NOT_NUMERIC.search(body):
        return False
    rows, columns = int(start[1]), int(start[2])
    widths = [len(line.split()) for line in body.split("\n")]
    blocks = [len(list(lines)) for is_filled, lines in groupby(widths, bool) if is_filled]
    rest = list(filter(None, widths[1:]))
    adds_up = sum(rest) == 2 * rows * columns
    if set(rest) != {2}:  # as a table, it would be ragged
        return adds_up or set(rest) == {columns} or (blocks[0] == 1 and len(blocks) > 1)
    if blocks[:-1] in ([1, rows], [1 + rows]) and columns == 2 and rows > 1:
        return True
    if blocks[0] == 1 and len(blocks) <= 3 and max(blocks) > 1:  # `m n` is set apart
        return True
    is_spread = len(blocks) > 1  # as lrsnash's three parts are, or the rows of a spaced table
    is_short = blocks == [1, 1] or (columns == 2 and rows < len(rest) < 2 * rows)
    is_whole = adds_up and rows * columns > 1 and (is_spread or (rows > 1 and columns == 2))
    if is_whole or (is_short and sum(rest) < 2 * rows * columns):
        raise InputError(
            f"this may be a {len(rest) + 1}×2 table, or lrsnash's input for a {rows}×{columns} "
            f"game{'' if is_whole else ', cut short'}; add --format table or --format lrsnash"
        )
    return False
