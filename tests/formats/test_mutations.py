"""Any mutation of a good file gives a game or a clear error, and never a traceback."""

import contextlib
import io
import re
from random import Random

import numpy as np
import openpyxl
import pytest

from exact import InputError, Undecided
from exact.claims.document import read_claims
from exact.formats.options import ReadOptions
from exact.reading import read_data

pytestmark = pytest.mark.filterwarnings("ignore::exact.InputWarning")

MUTATIONS = 60


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


BOOK = openpyxl.Workbook()
BOOK.active.append([3, "1/2"])
GOOD = {
    "csv": 'Title\n,a,"b, c"\nup,3,-1.5\ndown,1/2,40%\n\nSource: a book\n',
    "pairs": "C;D\nC;(3, 3);0,5\nD;5*, 0;[1; 1]\n",
    "merged": ",,Bob,,,\n,,L,,R,\nAnn,T,3,3,0,5\n,B,5,0,1,1\n",
    "chart": ",a,b,c\na,,4,6\nb,6,-,4\nc,4,6,\n",
    "spaced": "            Player 2\n            L     R\n"
    "Ann  north  3, 1  0, 2\n     down   5, 0  1, 1\n",
    "frame": "ask  7   15\nbid\n5     3  -1\n10   -2   1\n",
    "markdown": "| |a|b|\n|-|-|-|\n|**u**|3|1|\n|d|0|2|\n",
    "exported": "payoffs for column,a,'=b\nx,1,2\n,3,5\n",
    "latex": "% The row player's payoffs.\n\\begin{tabular}{l|*{2}{c}}\n"
    "& \\multicolumn{1}{c}{a} & 2 \\\\"
    "\\hline\n$\\alpha$ & $-\\frac{1}{2}$ & 1{,}5 \\\\\nb & 3 & \\textbf{4}\n\\end{tabular}\n",
    "brackets": "np.array([[1., -2], [Fraction(1, 3), 4]], dtype=float)",
    "matlab": "A = [1 2; 3, 4 % c\n 5 6];",
    "bare": "3, -1; -2, 1",
    "display": "     [,1] [,2]\n[1,]    3   -1\n[2,]   -2    1\n     [,3]\n[1,]    0\n[2,]    5\n",
    "lrsnash": "game\n2 2\n\n1 2\n4 5\n\n0 0\n7 0\n",
    "nfg": 'NFG 1 R "" { "A" "B" } { { "a" "b" } { "c" } } "" { { "" 1, 2 } } 1 0',
    "efg": 'EFG 2 R "" { "A" "B" } c "" 1 { "a" 0.5 "b" 1/2 } 0 p "" 1 1 "s" { "x" "y" } 0 '
    't "" 1 "" { 1, -1 } t "" 0 t "" 1',
    "json": '{"payoffs": [[1, "1/2"], [3, 0.3333333333333333]], "row_labels": ["a", "b"]}',
    "bimatrix": '{"row_payoffs": [[1, 2]], "column_payoffs": [[3, 5]]}',
    "polytope": '{"A": {"entries": [[0, 1, 2]]}, "B": [[1]], "b": [1], "C": [[1, 1]], "c": [1]}',
    "stochastic": '{"kind": "stochastic", "start": "a", "discount": "1/2", '
    '"states": {"a": {"payoffs": [[0, 2]], "next": [[{"a": 1}, {}]]}}}',
    "toml": 'kind = "continuous"\nrow = { variable = "x", range = [0, 1] }\n'
    'column = { variable = "y", range = ["0", 1.5] }\npayoff = "2*x*y - x"\n',
    "npy": saved(lambda file: np.save(file, np.eye(2))),
    "xlsx": saved(BOOK.save),
}
PIECES = [
    *(bytes([code]) for code in b'\n\t ,;|"\\&{}[]()-.0%#=x\0\xff'),
    b"",
    b"null",
    b"1e999",
    b"[]",
]
FLAGS = [{}, {}, {}, {"header": True}, {"row_labels": True}, {"diagonal": 0}, {"decimal": "comma"}]


def mutated(data, random):
    pattern = random.choice([rb"(?s).", rb"(?s)\w+|.", rb"[^\n]*\n?", rb'(?s)\[[^][]*\]|"[^"]*"|.'])
    parts = re.findall(pattern, data)
    for _ in range(random.randint(1, 3)):
        i = random.randrange(len(parts))
        new = random.choice([random.choice(PIECES), random.choice(parts), b""])
        parts[i] = random.choice([new, new + parts[i]])
    return b"".join(parts[: random.choice([None, None, None, None, i + 1])])


@pytest.mark.parametrize("name", GOOD)
def test_game_files(name):
    good = GOOD[name] if isinstance(GOOD[name], bytes) else GOOD[name].encode()
    assert read_data(good, name, ReadOptions()).document()
    random, refused = Random(name), 0
    for _ in range(MUTATIONS):
        try:
            read_data(mutated(good, random), name, ReadOptions(**random.choice(FLAGS))).document()
        except (InputError, Undecided) as error:
            assert str(error).startswith(f"{name}: ")
            refused += 1
    assert refused


def test_claims_files(tmp_path):
    good = b'game = "rps"\ndiagonal = 0\n[[claim]]\nname = "v"\nvalue = 0.5\nexpect = ["refuted"]\n'
    (path := tmp_path / "g.claims.toml").write_bytes(good)
    assert len(read_claims(path)) == 1
    random = Random(1)
    for _ in range(MUTATIONS):
        path.write_bytes(mutated(good, random))
        with contextlib.suppress(InputError, Undecided):
            assert read_claims(path)
