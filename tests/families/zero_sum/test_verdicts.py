from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exact
from tests.support import ROOT

PENNIES = [[1, -1], [-1, 1]]
FORMULA = 'kind = "value-formula"\nvalue = "(6*N - 47)/(N + 2)"\n'
REPLY, NEAR = 'kind = "best-reply"\n', 'value = "501/1000"'
SEVENTHS = [[3, -1], [-2, 1]]


def judged(game, **claim):
    (result,) = exact.audit(game, **claim)
    return result


@pytest.fixture
def claim(tmp_path):
    def judge(keys, game='"numfield:2"'):
        path = tmp_path / "paper.claims.toml"
        path.write_text(f'game = {game}\n[[claim]]\nname = "Theorem 1"\n{keys}')
        return judged(path)

    return judge


@pytest.mark.parametrize(
    ("value", "printed", "verdict", "words"),
    [
        ("2/3", "2/3", "proved", ""),
        ("2/3", "0.667", "rounded", "rounds to"),
        ("2/3", "0.666", "rounded", "truncated"),
        ("2/3", "0.666...", "rounded", "truncated"),
        ("2/3", "66.7%", "rounded", "rounds to"),
        ("2/3", "6.7e-1", "rounded", "rounds to"),
        ("2/3", "0.6670", "refuted", "the difference is 1/3000"),
        ("2/3", "1", "refuted", ""),
        ("-2/3", "−0.66", "rounded", "truncated"),
        ("-2/3", "-0.68", "refuted", ""),
        ("-1/11", "-0.0", "rounded", "truncated"),
        ("1/8", "0.12", "rounded", "rounds to"),
        ("1/8", "0.13", "rounded", "rounds to"),
        ("1/2", "0.4", "refuted", ""),
        ("9/5", "1.80", "proved", ""),
    ],
)
def test_printed_values(value, printed, verdict, words):
    result = judged([[value]], value=printed)
    assert (result.verdict, result.exact) == (verdict, F(value)) and words in result.explanation


@pytest.mark.parametrize(
    ("game", "row", "verdict", "optimum"),
    [
        (SEVENTHS, "3/7,4/7", "proved", "3/7 4/7"),
        (SEVENTHS, "43%,57%", "rounded", "3/7 4/7"),
        (SEVENTHS, "0.42,0.57", "rounded", "3/7 4/7"),
        (SEVENTHS, "0.44,0.56", "refuted", None),
        (SEVENTHS, [3 / 7 + 1e-12, 4 / 7], "refuted", None),
        (PENNIES, "0.4,0.5", "refuted", None),  # 0.5 does not truncate to 0.4
        ("rps", "0.333,0.333,0.333", "rounded", "1/3 1/3 1/3"),
        ("numfield:1", "1=0.90,3=0.10", "proved", "0 9/10 0 1/10"),
        # Halfway between the two vertices, and so far from any answer of the solver's.
        ("numfield:2", "1=.2381,2=.2857,3=.2381,4=.0476,5=.1429,6=.0476", "rounded", "0 5/21 2/7"),
        ("search:3", "1=0.4,3=0.4,2=0.2", "proved", "2/5 1/5 2/5"),
        ("search:3", "uniform", "refuted", None),
    ],
)
def test_printed_strategies(game, row, verdict, optimum):
    result = judged(game, row=row)
    assert result.verdict == verdict
    if optimum:
        assert result.exact[: len(optimum.split())] == tuple(map(F, optimum.split()))
    else:
        assert result.reply is not None and result.guarantee <= exact.solve(game).value


def test_a_refutation_gives_the_reply_and_the_loss():
    audit = exact.audit("numfield:2", row="2=7/12,4=1/6,5=1/12,6=1/6")
    (entry,) = audit.to_json()["claims"]
    assert not audit and (entry["reply"], entry["guarantee"], entry["loss"]) == ("7", "-1/2", "1/2")
    assert entry["nearest"][1:3] == ["1/7", "17/42"]


tables = st.lists(st.lists(st.integers(-2, 2), min_size=3, max_size=3), min_size=2, max_size=2)


@given(tables, st.integers(0, 100), st.sampled_from(["row", "column"]))
def test_verdicts_agree_with_the_optimal_segment(table, percent, owner):
    """With two rows the optimal set is an interval, which can be found without an LP."""
    game = exact.MatrixGame(table, payoffs_for=owner)
    sign, value = 1 if owner == "row" else -1, exact.solve(game).value
    low, high = F(0), F(1)
    for first, second in zip(*table, strict=True):
        slope, needed = sign * (first - second), sign * (value - second)
        if slope:
            low, high = (
                (max(low, needed / slope), high) if slope > 0 else (low, min(high, needed / slope))
            )
    p = F(percent, 100)
    near = low <= p + F(1, 200) and p - F(1, 200) <= high
    expected = "proved" if low <= p <= high else "rounded" if near else "refuted"
    assert judged(game, row=f"{percent}%,{100 - percent}%").verdict == expected


@given(st.lists(st.lists(st.integers(0, 2), min_size=4, max_size=4), min_size=4, max_size=4))
def test_claims_on_the_optimal_set_agree_with_its_vertices(tmp_path_factory, table):
    vertices = [list(map(F, v)) for v in exact.equilibria(table).to_json()["row_vertices"]]
    inside = [sum(column) / len(vertices) for column in zip(*vertices, strict=True)]
    path = tmp_path_factory.mktemp("set") / "set.claims.toml"
    digits = [f"{float(chance):.3f}" for chance in inside]
    path.write_text(
        f"game = {table}\nclaim = [{{kind = 'unique', player = 'row'}}, "
        f"{{kind = 'unused', row = ['4']}}, {{row = {digits}}}]"
    )
    unique, unused, rounded = exact.audit(path)
    assert unique.verdict == ("proved" if len(vertices) == 1 else "refuted")
    assert unused.verdict == ("refuted" if inside[3] else "proved")
    assert rounded.ok


@pytest.mark.parametrize("n", [4, 7, 10, 16, 30])
def test_rounded_search_strategies(n):
    solution = exact.solve(f"search:{n}").to_json()
    row, column = ([f"{float(F(p)):.4f}" for p in solution[key]] for key in ("row", "first_guess"))
    assert exact.audit(f"search:{n}", row=row, column=column).ok
    assert judged(f"search:{n}", column="1=0.50,2=0.50").verdict == "refuted"


@pytest.mark.parametrize(
    ("game", "keys", "verdict"),
    [
        ('"rps"', 'kind = "payoff"\nrow = "rock"\ncolumn = "paper"\nvalue = 1', "refuted"),
        (SEVENTHS, 'kind = "payoff"\nrow = [0.33, 0.67]\ncolumn = "1"\nvalue = "-1/3"', "rounded"),
        (SEVENTHS, 'kind = "payoff"\nrow = [0.5, 0.5]\ncolumn = "1"\nvalue = 0.51', "rounded"),
        (SEVENTHS, 'kind = "payoff"\nrow = [0.50, 0.50]\ncolumn = "1"\nvalue = 2', "refuted"),
        (SEVENTHS, 'kind = "guarantee"\ncolumn = "uniform"\nvalue = 1', "proved"),
        (SEVENTHS, 'kind = "guarantee"\nrow = "uniform"\nvalue = "1/2"', "refuted"),
        ('"rps"', 'kind = "best-reply"\nrow = "rock"\nreply = "paper"', "proved"),
        ('"rps"', 'kind = "best-reply"\nrow = "rock"\nreply = "rock"', "refuted"),
        ('"rps"', 'kind = "best-reply"\nrow = "uniform"\nreply = "rock"\nvalue = 0', "proved"),
        ('"rps"', f'{REPLY}row = "uniform"\nreply = [0.33, 0.33, 0.33]', "rounded"),
        ('"rps"', f'{REPLY}row = "rock"\nreply = [0.0, 0.9, 0.0]', "refuted"),
        ([[0, 0, 1]], f"{REPLY}row = 1\nreply = [0.9, 0.0, 0.0]", "rounded"),
        # True of 0.499, 0.501. The reply's coarse digits have no bearing on that.
        ([[0, 9], [1, 9]], f"{REPLY}row = [0.50, 0.50]\nreply = [1.0, 0.0]\n{NEAR}", "rounded"),
        ('"search:3"', 'kind = "best-reply"\nrow = "uniform"\nreply = "1"', "refuted"),
        ('"search:3"', "column = [{guesses = [2, 1, 3]}]", "refuted"),
        ('"search:3"', 'kind = "guarantee"\ncolumn = [{guesses = [1, 2, 3]}]\nvalue = 3', "proved"),
        ('"search:3"', 'kind = "guarantee"\ncolumn = "1"\nvalue = "5/2"', "proved"),
        ('"search:3"', 'kind = "unique"\nrow = "0.4,0.2,0.4"', "proved"),
        ('"search:3"', 'kind = "unique"\nplayer = "column"', "undecided"),
        ('"search:10"', 'kind = "unique"\nplayer = "column"', "refuted"),
        ('"search:3"', 'kind = "unused"\ncolumn = [1]', "refuted"),
        ('"search:20"', 'kind = "unused"\ncolumn = "1..3"', "proved"),
        ('"search:3"', "numerator = 18", "refuted"),
        ('"search:N"', f"{FORMULA}range = [39, 44]", "proved"),
        ('"search:N"', f"{FORMULA}range = [36, 44]", "refuted"),
        ('"search:N"', f"{FORMULA}range = [1, 99999]", "undecided"),
        ('"redraw:N"', 'kind = "value-formula"\nvalue = "1/N"\nrange = [2, 3]', "proved"),
        (SEVENTHS, 'row = "3/7,4/7"\nvalue = 0.14', "rounded"),
        ('"search:9999"', "value = 1", "undecided"),
        ('"numfield:3"', 'kind = "unique"', "proved"),
        ('"numfield:3"', 'kind = "unique"\nrow = "1"', "refuted"),
        ('"numfield:2"', 'kind = "unique"', "refuted"),
        ('"numfield:2"', 'kind = "unused"\ncolumn = "6..99"', "refuted"),
        ([[2, 1], [0, 1]], 'kind = "dominance"\nrow = 1', "proved"),
        ([[2, 1], [0, 1]], 'kind = "dominance"\nrow = 1\nstrictly = true', "refuted"),
        ([[3, 0, 2], [0, 3, 2]], 'kind = "dominance"\ncolumn = "1/2,1/2,0"\nover = 3', "proved"),
        ([["1/3", 1], [0, 1]], 'kind = "table"\ntable = """\n0.33 1\n0 1\n"""', "rounded"),
    ],
)
def test_kinds_of_claim(claim, game, keys, verdict):
    assert claim(keys, game).verdict == verdict


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("valeu = 0", "unknown key 'valeu'"),
        ('kind = "hunch"', "the kinds of claim for this game"),
        ('row = "100=1"', "no strategy '100'"),
        ('row = "pas=1"', "did you mean 'pass'"),
        ('row = "1=0.30,2=0.30"', "cannot sum to 1"),
        ('row = "1=1/2,1=1/2"', "given twice"),
        ('row = "1=2,2=-1"', "negative"),
        ("row = [0.5, 0.5]", "2 probabilities for 100 strategies"),
        ("row = 1979-05-27", "not a strategy"),
        ("value = true", "not a number"),
        ("value = nan", "not a number"),
        ('value = 0\nexpect = "true"', "'expect' must be"),
        ('kind = "payoff"\nrow = "1"\nvalue = 0', "both 'row' and 'column'"),
        ('kind = "unused"\nrow = "9..3"', "runs backwards"),
        ('kind = "table"\ntable = "absent.csv"', "cannot read"),
        ('game = "search:3"\ncolumn = [{guesses = [2, 3, 1]}]', "must be a guess from 1 to 1"),
        (f"{FORMULA}range = [1, 2]", "one letter for a number"),
        ("", "needs 'value'"),
        ("value = 7\npayoffs = [0, 0]", "'value' or 'payoffs', not both"),
        ("numerator = 7\npayoffs = [0, 0]", "'payoffs' or 'numerator', not both"),
        ("value = 0\nsheet = []", "'sheet' must be text"),
    ],
)
def test_a_bad_claim_is_named(claim, keys, message):
    with pytest.raises(exact.InputError, match=f"claim 'Theorem 1'.*{message}"):
        claim(keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"claim = [{{ row = [0x{'f' * 5000}] }}]", "in decimal, in quotes"),
        (f"claim = [{{ value = {'9' * 5000} }}]", "in decimal, in quotes"),
        (f"[[claim]]\nvalue{'.a' * 2000} = 1", "nested too deeply"),
        ('kind = "continuous"\npayoff = "x*y"', "this is a game"),
    ],
    ids=["hexadecimal", "decimal", "dotted", "game"],
)
def test_an_unreadable_claims_file_is_explained(tmp_path, text, message):
    (path := tmp_path / "paper.toml").write_text(text)
    with pytest.raises(exact.InputError, match=message):
        exact.audit(path)


def test_both_payoffs_of_a_constant_sum_pair():
    game = [[(4, 0), (2, 2)], [(2, 2), (4, 0)]]
    assert [judged(game, value=v).verdict for v in ("3", "3,1", "1,3")] == ["proved"] * 2 + [
        "refuted"
    ]


def test_the_errors_in_the_numfield_article():
    audit = exact.audit(ROOT / "certificates/numfield/numfield.claims.toml")
    dominance, table, third = (c for c in audit.to_json()["claims"] if c["verdict"] == "refuted")
    assert (dominance["reply"], dominance["rival"]) == ("2", "3")
    assert table["cells"] == [{"row": "5", "column": "4", "printed": "+3", "exact": "-3"}]
    assert third["reply"] == "7" and "2=7/12, 4=1/6, 5=1/12, 6=1/6" in third["explanation"]
