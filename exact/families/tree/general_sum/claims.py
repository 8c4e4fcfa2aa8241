"""The kinds of claim about a tree. A plain claim on a constant-sum one is a zero-sum claim."""

from contextlib import suppress
from fractions import Fraction

from exact.base.errors import InputError, Rejected, Undecided
from exact.base.proving import Proposal
from exact.base.rationals import with_decimal, with_size
from exact.check.games.tree.printed import NoneFits
from exact.check.lemmas.gains import Gains
from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.noise import slight_notes
from exact.families import solve
from exact.families.table.count import COUNT_KEYS, audit_count
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.audit import Search
from exact.families.tree.general_sum.narrowing import Exclusion
from exact.families.tree.general_sum.play import best_reply, seat
from exact.families.tree.general_sum.printed import NAMES, Checked, PrintedProfile
from exact.families.tree.general_sum.view import subgame_name
from exact.families.tree.model import KINDS as ZERO_SUM
from exact.families.tree.profiles import prove_profile
from exact.formats.json_text import require_keys

_ENDINGS = {
    "exact": "fits the claim exactly",
    "rounded": "rounds to these digits",
    "truncated": "fits only if some digits are read as truncated",
}


def audit_equilibrium(context: Context[GameTree]) -> Finding:
    """Has any equilibrium of the concept these strategies, payoffs and beliefs?"""
    printed = PrintedProfile(context)
    if not (printed.given or printed.payoffs or printed.beliefs):
        raise InputError("this kind of claim needs strategies, 'payoffs' or 'beliefs'")
    name, search = NAMES[printed.concept], Search(context, printed)
    search.run()
    if search.witness:
        finding = _accept(printed, context.keep(search.witness).facts_as(Gains), name)
    elif search.refutation:
        theorem = context.keep(search.refutation)
        finding = Finding("refuted", [f"No {name} fits the claim."])
        if search.ends_in_exclusion:
            subgame = subgame_name(theorem, search.narrowing.steps[-1].subgame)
            _explain(printed, search.narrowing.steps, subgame, finding)
        else:
            finding.notes = [f"No {name} fits the claim: {theorem.facts_as(NoneFits).reason}."]
    elif verdict := _irrational_fit(context, printed):
        finding = Finding(verdict, ["An irrational Nash equilibrium has these digits."])
    else:
        finding = Finding("undecided", [f"No {name} that fits was found, and none was ruled out."])
        finding.notes += [f"Also, {search.obstacle}."] * bool(search.obstacle)
    if printed.is_whole:
        _measure(context, printed, finding)
    finding.printed, finding.stated = str(printed), printed.stated
    return finding


def _irrational_fit(context: Context[GameTree], printed: PrintedProfile) -> str | None:
    """Three players may have an equilibrium in no fractions, which only the checker compares."""
    if context.game.seats > 2 and printed.concept == "nash":
        for verdict in ("rounded", "proved"):
            with suppress(Rejected, Undecided):
                context.keep(context.prover.once(solve))
                if context.confirms(printed.stated, verdict):
                    return verdict
    return None


def _accept(printed: PrintedProfile, facts: Checked, name: str) -> Finding:
    fit, shown, sets = str(printed.fit(facts)), printed.show(facts), printed.game.sets
    strategies = [
        {s.name: dict(zip(s.actions, mix, strict=True)) for s, mix in zip(*pair, strict=True)}
        for pair in zip(sets, facts.strategies, strict=True)
    ]
    return Finding(
        "proved" if fit == "exact" else "rounded",
        [f"The {name} ({shown}) {_ENDINGS[fit]}."],
        {"exact": {"strategies": strategies, "payoffs": facts.payoffs}},
        exactly=shown,
    )


def _explain(
    printed: PrintedProfile, steps: list[Exclusion], subgame: str, finding: Finding
) -> None:
    """The last exclusion, in the game's own words."""
    ((player, place), action), _, deviation, gain = steps[-1]
    name, actions = printed.game.sets[player][place]
    mix = [(other, p) for other, p in zip(actions, deviation[place], strict=True) if p]
    better = " and ".join(repr(other) + f" with {with_size(p)}" * (p < 1) for other, p in mix)
    better += ", best followed up," * (len(deviation) > 1)
    is_exact = printed.is_whole and all(own.is_exact for own in printed.strategies)
    amount = "at least " * (not is_exact or printed.concept == "sequential") + with_decimal(gain)
    if len(steps) > 1:
        finding.notes.append(f"First, {len(steps) - 1:,} of the actions are shown to be unused.")
    finding.notes.append(
        f"In {subgame}, {printed.game.title(player)} gains {amount} at the information set "
        f"{name!r} by playing {better} instead of {actions[action]!r}."
    )
    finding.data |= {"player": seat(printed.game, player), "gain": gain, "reply": {name: mix[0][0]}}


def _measure(context: Context[GameTree], printed: PrintedProfile, finding: Finding) -> None:
    """What the players gain in the whole game, against the strategies as printed."""
    game, literal = context.game, printed.readings()[0]
    proved = prove_profile(context.prover, literal)
    gains = proved.theorem.facts_as(Gains).gains
    finding.data["loss"] = most = max(gains)
    if finding.verdict in ("proved", "rounded"):
        return
    context.keep(proved)
    if not most:
        finding.notes.append("As printed, the strategies are a Nash equilibrium.")
        return
    deviators = (f"{game.title(k)} gains {with_decimal(x)}" for k, x in enumerate(gains) if x)
    finding.notes.append(f"As printed, {' and '.join(deviators)} in the whole game by deviating.")
    finding.notes[:0] = slight_notes(most)
    if printed.concept == "nash":
        player = gains.index(most)
        sets = zip(game.sets[player], best_reply(game, player, literal), strict=True)
        reply = {each.name: each.actions[mix.index(Fraction(1))] for each, mix in sets}
        finding.data |= {"player": seat(game, player), "gain": most, "reply": reply}


def audit_play(context: Context[GameTree]) -> Finding:
    """What do these strategies pay, whether or not they are an equilibrium?"""
    printed = PrintedProfile(context, "any")
    if not printed.is_whole or not printed.payoffs:
        raise InputError("a payoff claim needs a strategy for each player, and 'payoffs'")
    for reading in printed.readings():
        proved = prove_profile(context.prover, reading)
        if printed.fit(proved.theorem.facts_as(Gains)):
            finding = _accept(printed, context.keep(proved).facts_as(Gains), "profile")
            break
    else:
        finding = Finding("undecided", ["Other numbers with these digits may fit; use fractions."])
        with suppress(Rejected):
            claim = {"kind": "none-fits", **printed.document}
            reason = context.prove(Proposal(claim, {"unused": []})).facts_as(NoneFits).reason
            finding = Finding("refuted", [f"With these strategies, {reason}."])
    finding.printed, finding.stated = str(printed), printed.stated
    return finding


_PLAY = "row column strategies payoffs value"
_EQUILIBRIUM = ClaimKind(audit_equilibrium, f"{_PLAY} concept beliefs partial")
_GENERAL = {
    "equilibrium": _EQUILIBRIUM,
    "optimal": _EQUILIBRIUM,
    "value": _EQUILIBRIUM,
    "payoff": ClaimKind(audit_play, _PLAY),
    "count": ClaimKind(audit_count, COUNT_KEYS),
}


def _either(name: str) -> ClaimKind[GameTree]:
    def audit(context: Context[GameTree]) -> Finding:
        is_plain = not context.fields.keys() & {"concept", "beliefs"}
        is_zero_sum = context.game.constant_sum is not None and (is_plain or name not in _GENERAL)
        kinds = ZERO_SUM if is_zero_sum else _GENERAL
        if name not in kinds:
            raise InputError(
                f"the kinds of claim for this game are {', '.join(kinds)}, not {name!r}"
            )
        require_keys(context.fields, f"this {name!r} claim", [], kinds[name].keys.split())
        return kinds[name].audit(context)

    keys = (
        key for kinds in (ZERO_SUM, _GENERAL) if name in kinds for key in kinds[name].keys.split()
    )
    return ClaimKind(audit, " ".join(dict.fromkeys(keys)))


KINDS = {name: _either(name) for name in ZERO_SUM | _GENERAL}
