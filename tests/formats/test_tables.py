import datetime
from fractions import Fraction as F

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exact

PAYOFFS = ((3, F(-3, 2)), (-2, F(1, 4)))
ROWS, COLUMNS = ("up", "down"), ("left", "right")
pytestmark = pytest.mark.filterwarnings("ignore::exact.InputWarning")


@pytest.mark.parametrize(
    "contents",
    [
        "3,-1.5\n-2,0.25",
        "+3, −3/2\r\n−2, 25%\r\n",
        "3\t-1,5\r-2\t0,25\r",
        "3;-1,5\n-2;0,25\n",
        "sep=;\n3;-1.5\n-2;0.25\n",
        '3,"-1,5"\n-2,"0,25"\n',
        "  3   -15e-1\n -2   .25\n",
        "3 -1,5\n-2 0,25\n",
        "3,-1 1/2,\n,,\n-2,¼,\n",
        ",3,-1.5\n,-2,0.25\n",
        "My game,\n\n3,-1.5\n\n-2,0.25\n\nSource: a book\n",
        "Payoffs, as printed\n\n3 -1.5\n-2 0.25\n",
        "Table 1: the payoffs\n3 -1.5\n-2 0.25\n",
        "# saved by NumPy\n3.0e+00 -1.5e+00\n-2.0e+00 2.5e-01\n",
        "| | |\n|-|-|\n| 3 | -1.5 |\n| -2 | 0.25 |\n",
        "```csv\n3,-1.5\n-2,0.25\n```\n",
        '[[3, -1.5], ["-2", "1/4"]]',
        "3,-1.5\n-2,0.25".encode("utf-8-sig"),
        "3\t-1.5\r\n-2\t0.25".encode("utf-16"),
        "3\t-1.5\r\n-2\t0.25".encode("utf-16-le"),
        "Gewinne für A\n3;–1,5\n–2;0,25".encode("cp1252"),
    ],
)
def test_unlabelled(read, contents):
    assert read(contents) == exact.MatrixGame(PAYOFFS)


@pytest.mark.parametrize(
    ("contents", "rows", "columns"),
    [
        (",left,right\nup,3,-1.5\ndown,-2,0.25", ROWS, COLUMNS),
        ("Title,,\nwho,left,right\nup,3,-1.5\ndown,-2,0.25", ROWS, COLUMNS),
        ("A title\n   left right\nup 3 -1.5\ndown -2 0.25", ROWS, COLUMNS),
        ("left,right\n3,-1.5\n-2,0.25", None, COLUMNS),
        ("up,3,-1.5\ndown,-2,0.25", ROWS, None),
        (",0,1\n0,3,-1.5\n1,-2,0.25", ("0", "1"), ("0", "1")),
        (",pass,1\npass,3,-1.5\n1,-2,0.25", ("pass", "1"), ("pass", "1")),
        ("Ann\\Bob,10,20\nup,3,-1.5\ndown,-2,0.25", ROWS, ("10", "20")),
        ("A \\ B,10,20\n5,3,-1.5\n7,-2,0.25", ("5", "7"), ("10", "20")),
        (",10,20\nup,3,-1.5\ndown,-2,0.25", ROWS, ("10", "20")),
        ('"left" "right"\n"1" 3 -1.5\n"2" -2 0.25', ("1", "2"), COLUMNS),
        (',"a, b","c\nd"\nup,3,-1.5\ndown,-2,0.25', ROWS, ("a, b", "c d")),
        ("Text\n\n| |left|right|\n|:-|-:|-:|\n|**up**|3|-1.5|\n|down|-2|.25|\nEnd", ROWS, COLUMNS),
        ('{"payoffs": [[3, -1.5], [-2, 0.25]], "row_labels": ["up", "down"]}', ROWS, None),
    ],
)
def test_labelled(read, contents, rows, columns):
    assert read(contents) == exact.MatrixGame(PAYOFFS, rows, columns)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("3,4\n5\n6,7", "row 2, column 2: the cell is empty or missing"),
        ("5\n3,4\n6,7", "row 1, column 2"),
        ("3,4\n5,6,7\n8,9", "row 2, column 3: the cell is beyond"),
        ("a,1\nb,3,4\nc,5,6", "row 1, column 3"),
        ("a,b,\n5,3,4\n7,5,6", "row 1, column 3"),
        ("3,,4\n5,6,7", "row 1, column 2: the cell is empty"),
        (",2\n3,4", "row 1, column 1: the cell is empty"),
        ("x,2\n3,4", "row 1, column 1: 'x' is not a number"),
        ("1O,2O\n3,4", "row 1, column 1: '1O' is not a number"),
        ("1\\2,2\n3,4", "row 1, column 1"),
        ("x\n2\n3", "row 1, column 1"),
        ("x,2,3", "row 1, column 1"),
        ("NaN,NaN\n3,4", "row 1, column 1: 'NaN' is not a number"),
        ("3,4\n5,1/0", "row 2, column 2: '1/0' divides by zero"),
        (",a,b\nc,3,4\n\nd,5,6x", "row 4, column 3: '6x' .* payoff 2 in the table's row 2"),
        ("1.5;2,5\n3;4", "row 1, column 2: .* decimal point"),
        ('3,"4\n5,6', "row 1: a quotation mark is never closed"),
        ("3,Jan-32\n5,6", "row 1, column 2: 'Jan-32' is a date.*type the fraction again"),
        ("[[1, true]]", "row 1, column 2: 'true' is not a number"),
        ("[[1, 2], [3, NaN]]", "row 2, column 2"),
        ("[[1, 2],\n [3 4]]", "line 2, column 5"),
        ('{"payof": [[1]]}', "unknown key 'payof'"),
        ("\n \n", "no table"),
        (b"\x89PNG\0\0\0\0\x01", "not text"),
        ("left\0,right\n3,4\n5,6\n", "not text"),
        (b"PK\x03\x04 broken", "not a readable .xlsx"),
    ],
)
def test_errors_name_the_place(read, contents, message):
    with pytest.raises(exact.InputError, match=message):
        read(contents)


@pytest.mark.parametrize(
    ("contents", "flag", "options", "payoffs"),
    [
        ("0,1,2\n5,6,7", "--header", {"header": True}, [[5, 6, 7]]),
        ("0,1,2\n5,6,7", "--no-header", {"header": False}, [[0, 1, 2], [5, 6, 7]]),
        ("0,5\n1,6\n2,7", "--row-labels", {"row_labels": True}, [[5], [6], [7]]),
        ("   0  1\n0  5  6", "--row-labels", {"header": True, "row_labels": True}, [[5, 6]]),
        ("|3|4|\n|-|-|\n|5|6|", "--no-header", {"header": False}, [[3, 4], [5, 6]]),
        ("4-Mar,1", "--dates", {"dates": "month/day"}, [["3/4", 1]]),
        ("2024-04-03,1", "--dates", {"dates": "day/month"}, [["3/4", 1]]),
        ("1,234\t5", "--decimal", {"decimal": "point"}, [[1234, 5]]),
        ("1.234;5", "--decimal", {"decimal": "comma"}, [[1234, 5]]),
    ],
)
def test_an_ambiguity_names_the_flag_that_settles_it(read, contents, flag, options, payoffs):
    with pytest.raises(exact.InputError, match=flag):
        read(contents)
    assert read(contents, **options).payoffs == exact.MatrixGame(payoffs).payoffs


@given(
    shape=st.tuples(st.integers(1, 4), st.integers(1, 4)),
    place=st.tuples(st.integers(0, 3), st.integers(0, 3)),
    typo=st.sampled_from(["x", "1O", "abc", "NaN", "1/0", "--2", "?", "1\\2"]),
    delimiter=st.sampled_from(",;\t "),
)
def test_one_typo_is_always_an_error(tmp_path_factory, shape, place, typo, delimiter):
    cells = [[str(7 - i * j) for j in range(shape[1])] for i in range(shape[0])]
    cells[place[0] % shape[0]][place[1] % shape[1]] = typo
    path = tmp_path_factory.mktemp("typo") / "game"
    path.write_text("\n".join(map(delimiter.join, cells)))
    with pytest.raises(exact.InputError, match=f"row {place[0] % shape[0] + 1}, column"):
        exact.load(path)


@pytest.mark.parametrize("contents", ["1e999999999,1", "[[1e999999999]]", "1" * 100_002], ids=len)
def test_too_many_digits(read, contents):
    with pytest.raises(exact.Undecided, match="row 1, column 1.*100,000 digits"):
        read(contents)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("contents", "options"),
    [
        ("0,1\n1,0", {}),
        ("up,1,2\ndown,3,0", {}),
        ("# left,right\n3,1\n1,2", {}),
        ("who,10,20\nup,3,-1\ndown,-2,1", {"header": False}),
        ("bid,a,b\n10,3,-1\n20,-2,1", {"row_labels": False}),
    ],
)
def test_a_settled_reading_has_no_warning(read, contents, options):
    read(contents, **options)


@pytest.mark.parametrize(
    "cell",
    [
        "1€",
        "(1)",
        "√2",
        "2*sqrt(2)",
        "\\frac{1}{2}",
        "=1/3",
        "'1/3",
        "1.5D+00",
        "１",
        "\u200b1",
        "Err:502",
        "01:30:00",
    ],
)
def test_payoffs_in_an_unknown_spelling_are_not_labels(read, cell):
    for contents in (f"{cell},5\n{cell},6", f"{cell},{cell}\n5,6"):
        with pytest.raises(exact.InputError, match="row 1, column 1"):
            read(contents)


def test_the_label_of_one_column_is_not_a_title(read):
    game = read('"x"\n"1" 3\n"2" -2', header=True, row_labels=True)
    assert game == exact.MatrixGame([[3], [-2]], ["1", "2"], ["x"])
    assert read("go left\t\n3\t\n-2\t", header=True).payoffs == ((3,), (-2,))


def test_a_long_text_is_not_searched_for_a_table(read):
    with pytest.raises(exact.InputError):
        read("some words\n\n" * 1000 + "1 2")


def test_too_many_cells(read):
    with pytest.raises(exact.Undecided, match="25,000,000 cells"):
        read(("0," * 5009 + "0\n") * 5010)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_workbook(tmp_path):
    rows = [["Title"], [], [None, *COLUMNS], ["up", 3, -1.5], ["down", -2, "1/4"]]
    path = workbook(tmp_path / "game.xlsx", first=rows)
    assert exact.load(path) == exact.MatrixGame(PAYOFFS, ROWS, COLUMNS)


def test_workbook_traps(tmp_path):
    sheets = {"date": [[datetime.date(2024, 3, 4), 0.1]], "formula": [[1, "=1/3"]]}
    path = workbook(tmp_path / "game.xlsx", **sheets)
    with pytest.raises(exact.InputError, match="row 1, column 1.*--dates"):
        exact.load(path, sheet="date")
    assert exact.load(path, sheet="date", dates="month/day").payoffs == ((F(3, 4), F(1, 10)),)
    with pytest.raises(exact.InputError, match="row 1, column 2: the formula"):
        exact.load(path, sheet="formula")
    with pytest.raises(exact.InputError, match="--sheet"):
        exact.load(workbook(path, one=[[1]], two=[[2]]))


def test_a_workbook_keeps_its_stored_numbers_beside_decimal_commas(tmp_path):
    path = workbook(tmp_path / "game.xlsx", first=[["1,5", 1.234]])
    with pytest.raises(exact.InputError, match="row 1, column 1.*--decimal"):
        exact.load(path)
    assert exact.load(path, decimal="comma").payoffs == ((F("1.5"), F("1.234")),)


def test_a_cell_formatted_as_a_fraction_is_that_fraction(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1 / 3, -22 / 7, 0.3333, 1 / 3])
    for name in ("A1", "B1", "C1"):
        book.active[name].number_format = "# ?/?"
    book.save(path := tmp_path / "game.xlsx")
    assert exact.load(path).payoffs == ((F(1, 3), F(-22, 7), F("0.3333"), F(1, 3)),)
