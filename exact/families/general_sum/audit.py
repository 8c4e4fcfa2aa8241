"""Claims about the equilibria and payoffs of any table or tree. The checker gives each verdict."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain

from exact.base.errors import InputError, Undecided, located
from exact.base.proving import G
from exact.base.rationals import with_decimal
from exact.check.lemmas.profiles import Gains
from exact.claims.context import ClaimKind, Context, Details, Finding, combine
from exact.claims.fields import given_concept, player_key, player_title
from exact.claims.noise import slight_notes
from exact.families.general_sum.counts import COUNT_KEYS, COUNTED, audit_count, judge_counts
from exact.families.general_sum.form import Checked, Evidence, Form, Profile
from exact.families.general_sum.play import form_of
from exact.families.general_sum.printed import PrintedProfile

_TRUNCATIONS_SHOWN = 5


def read_profile(context: Context[G], form: Form[G], concept: str) -> PrintedProfile:
    """The strategies, payoffs and beliefs that a claim gives."""
    form.require_concept(concept)
    given, strategies, count = context.strategies(), [], context.game.player_count
    for player in range(count):
        partial = context.flag("partial") or player not in given
        with located(player_key(player, count), InputError):
            strategies.append(
                form.read(player, given.get(player, {}), context.folder, partial, concept)
            )
    with located("beliefs", InputError):
        beliefs = (
            form.read_beliefs(context.fields["beliefs"]) if "beliefs" in context.fields else {}
        )
    return PrintedProfile(concept, strategies, list(given), form.read_payoffs(context), beliefs)


def audit_equilibrium(context: Context[G]) -> Finding:
    """Has any equilibrium of the concept these strategies, payoffs and beliefs?"""
    return judge_equilibrium(context, form_of(context.prover))


def judge_equilibrium(context: Context[G], form: Form[G]) -> Finding:
    """As `audit_equilibrium`, on the evidence of this form."""
    printed = read_profile(context, form, given_concept(context.fields))
    if not (printed.given or printed.payoffs or printed.beliefs):
        raise InputError("this kind of claim needs strategies or 'payoffs'")
    finding = _settle(context, form, printed, form.evidence(printed))
    if printed.is_whole:
        _measure(context, form, printed, finding)
    if finding.verdict == "refuted":
        form.advise(context, printed, finding)
    return finding


def audit_play(context: Context[G]) -> Finding:
    """What do these strategies pay, whether or not they are an equilibrium?"""
    form = form_of(context.prover)
    printed = read_profile(context, form, "any")
    if not printed.is_whole or not printed.payoffs:
        raise InputError("a payoff claim needs a strategy for each player, and 'payoffs'")
    plays = [form.prove_profile(reading) for reading in printed.readings()]
    tries = chain(map(Evidence, plays), form.payoff_evidence(printed))
    finding = _settle(context, form, printed, tries)
    if finding.verdict in ("proved", "rounded"):
        finding.data["exact"] = context.proofs[-1].theorem.facts_as(Gains).payoffs
        return finding
    paid = context.keep(plays[0]).facts_as(Gains).payoffs
    finding.notes.append(f"As printed, the strategies pay {_each(paid)}.")
    if finding.verdict == "undecided":
        finding.doubt_digits()
    return finding


def _settle(
    context: Context[G], form: Form[G], printed: PrintedProfile, tries: Iterable[Evidence]
) -> Finding:
    """The finding of the first theorem from which the checker draws a verdict."""
    name, stated, obstacles = form.concept_names[printed.concept], printed.stated, []
    try:
        for step, notes, data in tries:
            if (verdict := context.prover.verdict(stated, [step])[0]) == "undecided":
                continue
            facts = context.keep(step).facts
            if verdict != "refuted":
                return _accept(form, printed, facts, verdict)
            notes = [f"No {name} fits the claim.", *notes]
            return Finding(verdict, notes, Details(**data or {}), str(printed), stated=stated)
    except Undecided as obstacle:
        obstacles.append(f"Also, {obstacle}.")
    notes = [f"No {name} that fits was found, and none was ruled out.", *obstacles]
    return Finding("undecided", notes, printed=str(printed), stated=stated)


def _accept(form: Form[G], printed: PrintedProfile, found: Checked, verdict: str) -> Finding:
    shown, ending = printed.show(found), "fits the claim exactly"
    if verdict == "rounded":
        rationals = ((p, x) for p, x in printed.pairs(found) if isinstance(x, Fraction))
        cut = list(dict.fromkeys(str(p) for p, x in rationals if p.fit(x) == "truncated"))
        ending = "rounds to these digits"
        if cut:
            ending = f"fits only if {', '.join(cut[:_TRUNCATIONS_SHOWN])} is read as truncated"
    note = f"The {form.concept_names[printed.concept]} ({shown}) {ending}."
    return Finding(
        verdict, [note], {"exact": form.entry(found)}, str(printed), shown, printed.stated
    )


def _measure(context: Context[G], form: Form[G], printed: PrintedProfile, finding: Finding) -> None:
    """What the players gain against the strategies as printed, and as they are evidently meant."""
    literal = [own.literal() for own in printed.strategies]
    proved = form.prove_profile(literal)
    facts = proved.theorem.facts_as(Gains)
    finding.data["loss"] = most = max(facts.gains)
    if finding.verdict in ("proved", "rounded"):
        return
    context.keep(proved)
    scaled = "" if all(own.is_legal for own in printed.strategies) else " and scaled to sum to 1"
    if printed.concept == "nash":  # a tolerance goes with no other
        finding.notes[:0] = slight_notes(most)
    finding.notes.append(f"As printed{scaled}, {_deviations(form, literal, facts)}.")
    if most and printed.concept in ("nash", "pure", "perfect"):
        k = facts.gains.index(most)
        finding.data |= {"player": printed.key(k), "reply": form.deviation(k, literal)[0]}
        finding.data |= {"gain": most, "guarantee": facts.payoffs[k] + most}
    evident = [own.evident_reading() or own.literal() for own in printed.strategies]
    if evident != literal:
        words = _deviations(
            form, evident, context.keep(form.prove_profile(evident)).facts_as(Gains)
        )
        finding.notes.append(f"Read as ({printed.show_strategies([*chain(*evident)])}), {words}.")


def _deviations(form: Form[G], profile: Profile, facts: Checked) -> str:
    if not any(facts.gains):
        return f"the strategies are a Nash equilibrium that pays {_each(facts.payoffs)}"
    gainers = [k for k, gain in enumerate(facts.gains) if gain]
    if len(gainers) > 2:
        gainers = [facts.gains.index(max(facts.gains))]
    return ", and ".join(
        f"{player_title(k, len(profile))} gains {with_decimal(facts.gains[k])} "
        f"{form.deviation(k, profile)[1]}"
        for k in gainers
    )


def _each(payoffs: Iterable[Fraction]) -> str:
    *others, last = map(with_decimal, payoffs)
    return f"{', '.join(others)} and {last}" if others else last


def audit_unique(context: Context[G]) -> Finding:
    """Is there one equilibrium only, and is it the one given?"""
    findings = {"equilibria": judge_counts(context, {"equilibria": 1})}
    findings["equilibria"].notes.append(
        "The claim is that the game has one equilibrium, so every player's strategy is unique."
    )
    if context.fields:
        findings["equilibrium"] = audit_equilibrium(context)
    return combine(findings)


def audit_numbers(context: Context[G]) -> Finding:
    """A claim that names no kind and no strategy is about payoffs, counts, or both."""
    findings = {}
    if context.fields.keys() & COUNTED.keys():
        findings["count"] = audit_count(context)
    if not findings or context.fields.keys() - COUNTED.keys():
        findings["equilibrium"] = audit_equilibrium(context)
    return combine(findings)


def general_sum_kinds(more_keys: str = "") -> dict[str, ClaimKind[G]]:
    """The kinds of claim. `more_keys` are those that a family's equilibria have besides."""
    play = "row column strategies payoffs value"
    profile = f"{play} partial {more_keys}"
    return {
        "equilibrium": ClaimKind(audit_equilibrium, profile),
        "optimal": ClaimKind(audit_equilibrium, profile),
        "value": ClaimKind(audit_numbers, f"{profile} {COUNT_KEYS}"),
        "payoff": ClaimKind(audit_play, play),
        "count": ClaimKind(audit_count, COUNT_KEYS),
        "unique": ClaimKind(audit_unique, f"{play} partial"),
    }
