"""Does any equilibrium of a game of many players have the printed strategies and payoffs?"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, product
from math import prod
from operator import mul

import numpy as np

from exact.base.errors import InputError, Undecided
from exact.base.game import Document
from exact.base.proving import PartlyProved, Proposal, Proved
from exact.base.rationals import decimal_text, text, with_decimal
from exact.base.tables import move_names
from exact.check.games.strategic.equilibria import AllEquilibria, SomeEquilibria
from exact.check.games.strategic.profiles import Profile
from exact.check.lemmas.enclosures import Enclosure
from exact.check.lemmas.nash import Known, Nash
from exact.claims.context import VERDICTS, ClaimKind, Context, Details, Finding
from exact.claims.noise import slight_notes
from exact.claims.printed import Printed
from exact.claims.strategies import Numbers, PrintedStrategy
from exact.families.strategic.choices import lines, table_choices
from exact.families.strategic.enumeration import list_all
from exact.families.strategic.exactly import pin_down
from exact.families.strategic.game import Simultaneous, SymmetricGame
from exact.families.strategic.logit import settle
from exact.families.strategic.play import earnings, profile_claim, prove_profile, read_strategy
from exact.families.strategic.solve import solve
from exact.families.strategic.view import mix_text
from exact.render.algebraic import show_briefly

_LISTED_AT_ONCE = 81  # cells; past this, a complete list is too slow to be a last resort


class PrintedProfile:
    """A strategy that is not given is left wholly free."""

    def __init__(self, context: Context[Simultaneous], kind: str) -> None:
        game = context.game
        self.context, self.game = context, game
        self.names = list(map(move_names, game.labels, game.shape))
        raws = context.strategies()
        self.given = list(raws)
        self.strategies = [
            read_strategy(game, k, raws[k], context.flag("partial"))
            if k in self.given
            else PrintedStrategy(names, [None] * len(names), [range(len(names))])
            for k, names in enumerate(self.names)
        ]
        self.payoffs = context.payoffs()
        if not self.given and not self.payoffs:
            raise InputError("this kind of claim needs 'strategies' or 'payoffs'")
        self.is_whole = all(all(own.entries) for own in self.strategies)
        self.floors = [[low for low, _ in own.box()] for own in self.strategies]
        self.stated: Document = {
            "kind": kind,
            "strategies": [own.spelled for own in self.strategies],
            "payoffs": [digits.spelled for digits in self.payoffs] or [None] * game.seats,
        }

    def __str__(self) -> str:
        parts = [f"player {k + 1}: {self.strategies[k]}" for k in self.given]
        return "; ".join(
            parts + [f"payoffs: {', '.join(map(str, self.payoffs))}"] * bool(self.payoffs)
        )

    def finding(self, verdict: str, notes: list[str], data: Details, exactly: str = "") -> Finding:
        return Finding(verdict, notes, data, str(self), exactly, stated=self.stated)

    def show(self, found: Nash | Profile) -> str:
        mixes = enumerate(map(mix_text, self.names, found.strategies), 1)
        paid = ", ".join(map(show_briefly, found.payoffs))
        return "; ".join([*(f"player {k}: {mix}" for k, mix in mixes), f"payoffs: {paid}"])

    def verdict(self, found: Nash | Profile) -> str:
        """On the claim that it is this one which is printed."""
        entries = chain(*(own.entries for own in self.strategies), self.payoffs)
        pairs = zip(entries, chain(*found.strategies, found.payoffs), strict=False)
        return max((_fit(*pair) for pair in pairs), key=VERDICTS.index)

    def readings(self) -> Iterator[list[Numbers]]:
        """The strategies as printed, and then as the simplest fractions that fit."""
        yield (literal := [own.literal() for own in self.strategies])
        pairs = zip(self.strategies, literal, strict=True)
        if (simple := [next(own.readings(), numbers) for own, numbers in pairs]) != literal:
            yield simple

    def floors_claim(self, kind: str, player: int, **keys: object) -> Proposal:
        floors = [list(map(text, own)) for own in self.floors]
        return Proposal({"kind": kind, "floors": floors, "player": player, **keys}, {})


def _fit(printed: Printed | None, number: Known) -> str:
    if printed is None:
        return "proved"
    digits = printed.digits
    return number.verdict(digits) if isinstance(number, Enclosure) else digits.verdict(number)


def audit_equilibrium(context: Context[Simultaneous]) -> Finding:
    printed = PrintedProfile(context, "equilibrium")
    if finding := _accept(printed, _as_read(printed)) or _deviation(printed) or _unpaid(printed):
        return finding
    if finding := _accept(printed, _nearby(printed)) or _from_list(printed):
        return finding
    data, notes = _as_printed(printed)
    return printed.finding(
        "undecided",
        [
            "An equilibrium with these digits was neither found nor ruled out.",
            *notes,
        ],
        data,
    )


def _as_read(printed: PrintedProfile) -> Iterator[Proposal]:
    for profile in printed.readings():
        claim = profile_claim(printed.game, profile)
        if set(claim["gains"]) == {"0"}:
            is_shared = isinstance(printed.game, SymmetricGame) and profile.count(
                profile[0]
            ) == len(profile)
            yield Proposal(
                {
                    "strategies": claim["profile"][: 1 if is_shared else None],
                    "payoffs": claim["payoffs"],
                },
                {},
            )


def _nearby(printed: PrintedProfile) -> Iterator[Proposal]:
    """The equilibrium that Newton's method reaches from the digits; then any one."""
    game, strategies = printed.game, printed.strategies
    if isinstance(game, SymmetricGame) and printed.given:
        if len({tuple(strategies[k].spelled) for k in printed.given}) == 1:
            strategies = [strategies[printed.given[0]]]
        else:
            game = game.in_full()
    if printed.given:
        entries = list(chain(*(own.entries for own in strategies)))
        pins = {a: entry.value for a, entry in enumerate(entries) if entry and not entry.unit}
        reach = min(
            (entry.unit / 2 for entry in entries if entry and entry.unit), default=Fraction(1)
        )
        choices, start = table_choices(game), [p for own in strategies for p in own.literal()]
        point = settle(choices, np.array(start, float), {a: float(p) for a, p in pins.items()}, 30)
        if point is not None and (found := pin_down(choices, point, pins, reach)):
            yield found.proposal
    if not printed.is_whole:
        yield solve(printed.game)


def _accept(printed: PrintedProfile, proposals: Iterator[Proposal]) -> Finding | None:
    with suppress(Undecided):
        for claim, proof in proposals:
            proved = printed.context.prover.prove(Proposal({**claim, "kind": "equilibrium"}, proof))
            if finding := _fitting(printed, proved, proved.theorem.facts_as(Nash)):
                return finding
    return None


def _fitting(printed: PrintedProfile, proved: Proved, found: Nash | Profile) -> Finding | None:
    if (verdict := printed.verdict(found)) not in ("proved", "rounded"):
        return None
    printed.context.keep(proved)
    shown, data = printed.show(found), Details(exact=_entry(found))
    what = "An equilibrium" if isinstance(found, Nash) else "A profile"
    has = "is exactly as printed" if verdict == "proved" else "has these digits"
    if isinstance(found, Nash) and printed.is_whole:
        data["loss"] = max(
            map(Fraction, profile_claim(printed.game, next(printed.readings()))["gains"])
        )
    return printed.finding(verdict, [f"{what} {has}: ({shown})."], data, shown)


def _entry(found: Nash | Profile) -> dict[str, object]:
    return {"strategies": found.strategies, "payoffs": found.payoffs}


def _as_printed(printed: PrintedProfile) -> tuple[Details, list[str]]:
    """Who gains most by deviating from the strategies at face value, and how much."""
    if not printed.is_whole:
        return {}, []
    proved = prove_profile(printed.context.prover, next(printed.readings()))
    facts = printed.context.keep(proved).facts_as(Profile)
    scaled = " and scaled to sum to 1" * any(not own.is_legal for own in printed.strategies)
    if not (gain := max(facts.gains)):
        paid = ", ".join(map(with_decimal, facts.payoffs))
        return {"loss": gain}, [
            f"As printed{scaled}, the strategies are an equilibrium that pays {paid}."
        ]
    k = facts.gains.index(gain)
    reply = printed.names[k][facts.earnings[k].index(max(facts.earnings[k]))]
    note = (
        f"As printed{scaled}, player {k + 1} gains {with_decimal(gain)} by switching to {reply!r}."
    )
    data: Details = {"player": f"player {k + 1}", "reply": reply, "gain": gain, "loss": gain}
    return data, [*slight_notes(gain), note]


def _refuted(printed: PrintedProfile, note: str, known: Details | None = None) -> Finding:
    data, notes = _as_printed(printed)
    return printed.finding("refuted", [*notes, note], {**(known or {}), **data})


def _deviation(printed: PrintedProfile) -> Finding | None:
    """A used strategy that another beats wherever the probabilities have these digits."""
    game, floors = printed.game, printed.floors
    if not all(own.has_room() for own in printed.strategies):
        return _refuted(printed, "No strategy has these digits.")
    for k in printed.given:
        earned, rows = earnings(game, k, floors), lines(game, k)
        spare = 1 - prod(sum(own) for j, own in enumerate(floors) if j != k)
        ranked = sorted(range(len(earned)), key=earned.__getitem__)
        for used, better in product([move for move in ranked if floors[k][move]], ranked[::-1][:8]):
            lead = earned[better] - earned[used]
            if lead > 0 and (lead := lead + spare * min(rows[better] - rows[used])) > 0:
                printed.context.prove(
                    printed.floors_claim("deviation", k, used=used, better=better, lead=text(lead))
                )
                worse, reply = printed.names[k][used], printed.names[k][better]
                note = (
                    f"Whatever the digits stand for, player {k + 1} uses {worse!r}, and {reply!r} "
                    f"earns at least {with_decimal(lead)} more."
                )
                gain = lead * floors[k][used]
                return _refuted(
                    printed, note, {"player": f"player {k + 1}", "reply": reply, "gain": gain}
                )
    return None


def _unpaid(printed: PrintedProfile) -> Finding | None:
    """A payoff that no strategies with these digits give."""
    game, floors = printed.game, printed.floors
    spare = 1 - prod(map(sum, floors))
    for k, digits in enumerate(printed.payoffs if spare >= 0 else ()):
        sure, rows = sum(map(mul, floors[k], earnings(game, k, floors))), lines(game, k)
        low, high = Fraction(sure + spare * rows.min()), Fraction(sure + spare * rows.max())
        if not digits.digits.meets(low, high):
            printed.context.prove(
                printed.floors_claim("payoff-range", k, range=[text(low), text(high)])
            )
            paid = (
                with_decimal(low)
                if low == high
                else f"from about {decimal_text(low)} to {decimal_text(high)}"
            )
            return _refuted(printed, f"Player {k + 1} is paid {paid}, not {digits}.")
    return None


def _from_list(printed: PrintedProfile) -> Finding | None:
    if printed.is_whole and prod(printed.game.shape) > _LISTED_AT_ONCE:
        return None
    try:
        proved = printed.context.prover.once(list_all)
    except PartlyProved as stop:
        proved = stop.proved
    except Undecided:
        return None
    facts = proved.theorem.facts_as(SomeEquilibria)
    best = min(facts.equilibria, key=lambda found: VERDICTS.index(printed.verdict(found)))
    if printed.verdict(best) != "refuted" or not isinstance(facts, AllEquilibria):
        return _fitting(printed, proved, best)
    printed.context.keep(proved)
    total = len(facts.equilibria)
    words = (
        "The only equilibrium does not have"
        if total == 1
        else f"None of the {total:,} equilibria has"
    )
    return _refuted(printed, f"{words} these digits.")


def audit_play(context: Context[Simultaneous]) -> Finding:
    """What do these strategies pay, whether or not they are an equilibrium?"""
    printed = PrintedProfile(context, "payoff")
    if not printed.is_whole or not printed.payoffs:
        raise InputError(
            "a payoff claim needs 'payoffs', and 'strategies' with one for each player"
        )
    for profile in printed.readings():
        proved = prove_profile(context.prover, profile)
        if finding := _fitting(printed, proved, proved.theorem.facts_as(Profile)):
            return finding
    note = "Other numbers with these digits may fit; write them as fractions."
    return _unpaid(printed) or printed.finding("undecided", [note], {})


_KEYS = "strategies row column payoffs value"
KINDS: dict[str, ClaimKind[Simultaneous]] = {
    **dict.fromkeys(
        ("equilibrium", "optimal", "value"), ClaimKind(audit_equilibrium, f"{_KEYS} partial")
    ),
    "payoff": ClaimKind(audit_play, _KEYS),
}
