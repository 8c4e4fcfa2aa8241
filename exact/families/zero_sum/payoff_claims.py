"""Claims about given strategies: their payoff, their guarantee, and the best reply to them."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from exact.base.errors import InputError
from exact.base.game import SIDES
from exact.base.rationals import with_decimal
from exact.claims.context import Case, Ruling, combine, rule_on_number
from exact.claims.strategies import show_distribution
from exact.families.zero_sum.model import Mix, payoff_certificate
from exact.families.zero_sum.optimal_claims import completed, measure
from exact.families.zero_sum.player import Player

# A ruling on exact strategies, and for a refuted one, how far the claim is from being true.
Judgement = tuple[Ruling, Fraction]


def judge_as_read(players: Sequence[Player], judge: Callable[[list[Mix]], Judgement]) -> Ruling:
    """Judge strategies as printed, then as the simplest fractions that their digits may stand for.

    A refutation stands only if no other reading of the digits could close the gap.
    """
    trees = [player.read_trees(player.side) for player in players]
    printed = {p: p.read(p.side) for p, mix in zip(players, trees, strict=True) if mix is None}

    def attempt(readings: dict[Player, list[Fraction]]) -> Judgement:
        pairs = zip(players, trees, strict=True)
        return judge([mix or completed(player, readings[player]) for player, mix in pairs])

    literal = {player: digits.scaled() for player, digits in printed.items()}
    ruling, gap = attempt(literal)
    if all(digits.total == 1 for digits in printed.values()) and ruling.verdict != "refuted":
        return ruling
    simple = {p: next(digits.simple_readings(True), literal[p]) for p, digits in printed.items()}
    for readings, (second, _) in ((simple, attempt(simple)), (literal, (ruling, gap))):
        if second.verdict != "refuted" and all(printed[p].fits(readings[p]) for p in printed):
            read = "; ".join(show_distribution(p.names, readings[p]) for p in printed)
            second.notes.append(f"The probabilities are read as {read}.")
            second.verdict = "rounded"
            return second
    moved = sum(digits.movable() for digits in printed.values())
    if moved and (ruling.verdict != "refuted" or gap <= moved * players[0].arena.spread()):
        ruling.verdict = "undecided"
        ruling.notes.append(
            "Other probabilities with these digits may fit; write them as fractions."
        )
    return ruling


def _judge_number(case: Case, number: Fraction, what: str) -> Judgement:
    printed = case.number("value")
    low, high = printed.reach
    return rule_on_number(printed, number, what), max(low - number, number - high)


def rule_on_payoff(case: Case) -> Ruling:
    if len(case.sides()) < 2:
        raise InputError("a payoff needs both 'row' and 'column'")
    players = [Player(case, side) for side in SIDES]
    if players[1].is_guesser and players[1].read_trees("column") is None:
        raise InputError("a payoff needs the guesser's trees, not only the first guesses")

    def judge(mixes: list[Mix]) -> Judgement:
        theorem = case.prove(payoff_certificate(case.game, players[0].arena, *mixes))
        return _judge_number(case, theorem.facts["payoff"], "The payoff")

    return judge_as_read(players, judge)


def rule_on_guarantee(case: Case) -> Ruling:
    player = Player(case, case.side())
    spelled_out = player.read_trees(player.side) is not None

    def judge(mixes: list[Mix]) -> Judgement:
        data, words = player.exploit(mixes[0]) if spelled_out else measure(player, mixes[0])
        ruling, gap = _judge_number(case, data["guarantee"], "The guarantee")
        ruling.data.update(data)
        ruling.notes.insert(0, f"The strategy {words}.")
        if ruling.verdict == "proved":
            del ruling.notes[1:]
        return ruling, gap

    return judge_as_read([player], judge)


def rule_on_best_reply(case: Case) -> Ruling:
    player = Player(case, case.side())
    if "reply" not in case.fields and "value" not in case.fields:
        raise InputError("a best reply needs 'reply', 'value' or both")
    if player.is_guesser and player.read_trees(player.side) is None:
        raise InputError("a best reply needs the guesser's trees, not only the first guesses")

    def judge(mixes: list[Mix]) -> Judgement:
        data, _ = player.exploit(mixes[0])
        parts = {}
        if "reply" in case.fields:
            parts["reply"] = _judge_reply(player, mixes[0], data["guarantee"])
        if "value" in case.fields:
            parts["value"] = _judge_number(case, data["guarantee"], "The best reply's payoff")
        ruling = combine({name: part for name, (part, _) in parts.items()})
        ruling.data.update(data)
        return ruling, max(gap for _, gap in parts.values())

    return judge_as_read([player], judge)


def _judge_reply(player: Player, mix: Mix, best: Fraction) -> Judgement:
    other, arena = player.opponent, player.arena
    reply = other.read_trees("reply")
    is_literal, shortfall = True, None
    if reply is None:
        digits, (payoffs, pure) = other.read("reply"), arena.replies(other.side, mix)
        is_literal = digits.total == 1
        chances = digits.favouring([payoff == best for payoff in payoffs])
        reply = {pure(move): chance for move, chance in enumerate(chances) if chance}
        used = (p for p, entry in zip(payoffs, digits.entries, strict=True) if entry.value)
        shortfall = max((abs(payoff - best) for payoff in used), default=Fraction(0))
    pair = {player.side: mix, other.side: reply}
    payoff = player.case.prove(payoff_certificate(player.case.game, arena, **pair)).facts["payoff"]
    if payoff == best:
        note = f"It yields {with_decimal(best)}; no reply does better."
        return Ruling("proved" if is_literal else "rounded", [note]), Fraction(0)
    _, words = other.show_pure(arena.best_reply(player.side, mix)[1])
    note = f"It yields {with_decimal(payoff)}, while {words} yields {with_decimal(best)}."
    # Both payoffs move with the strategy replied to, so half the difference may be enough.
    gap = (abs(payoff - best) if shortfall is None else shortfall) / 2
    return Ruling("refuted", [note], exactly=words), gap
