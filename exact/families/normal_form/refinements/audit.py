"""Claims of pure, perfect and stable equilibria. They are read and judged as any profile is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from exact.base.errors import InputError, Undecided
from exact.base.game import Document
from exact.base.mixes import spread
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text, with_size
from exact.check.core.numerals import Box
from exact.check.games.normal_form.ess import Mutant
from exact.check.lemmas.lists import Region
from exact.check.lemmas.refinements import NAMES, AllRefined
from exact.claims.context import ClaimKind, Context, Finding, combine
from exact.claims.fields import given_concept, player_title
from exact.claims.strategies import Numbers, PrintedStrategy
from exact.families.general_sum.audit import judge_equilibrium
from exact.families.general_sum.counts import COUNT_KEYS, COUNTED, audit_count
from exact.families.general_sum.form import Checked, Evidence, Form, Profile
from exact.families.general_sum.play import form_of
from exact.families.general_sum.printed import FITS, PrintedProfile
from exact.families.normal_form.bimatrix.form import BimatrixForm
from exact.families.normal_form.bimatrix.game import both_tables
from exact.families.normal_form.form import TableForm
from exact.families.normal_form.refinements import ess, perfect, pure
from exact.families.normal_form.refinements.invasion import telling_mutant


class RefinedForm(TableForm[Any]):
    """Any table, zero-sum ones too, under a concept that narrows Nash's."""

    concept_names = {concept: names[0] for concept, names in NAMES.items()}  # noqa: RUF012
    prove_all: Callable[..., Proved]

    def __init__(self, prover: Prover[Any]) -> None:
        super().__init__(prover)
        self.has_value = getattr(self.game, "payoffs_for", None) == "row"

    @cached_property
    def nash(self) -> Any:
        """The same table's form under Nash's concept."""
        if self.game.family != "matrix":
            return form_of(self.prover)
        form: Form[Any] = BimatrixForm(self.prover)
        form.game = both_tables(self.game)
        return form

    def move_payoffs(self, player: int, profile: Profile) -> Numbers:
        return list(self.nash.move_payoffs(player, profile))

    def profile_claim(self, profile: Profile) -> Document:
        return dict(self.nash.profile_claim(profile))

    def entry(self, found: Checked) -> dict[str, object]:
        return dict(self.nash.entry(found))

    def _from_list(
        self, printed: PrintedProfile, prove_one: Callable[[Prover[Any], Profile], Proved]
    ) -> Iterator[Evidence]:
        """Where the equilibria are finitely many: the closest fit, or the list that has none."""
        region: Region | None = printed.region() if printed.given else None
        listing = self.prove_all(self.prover, region)
        for allowed in (FITS[:end] for end in (1, 2, 3)):
            for found in listing.theorem.facts_as(AllRefined).equilibria:
                pairs: Any = printed.pairs(found)  # every number here is rational
                if all(digits.fit(number) in allowed for digits, number in pairs):
                    yield Evidence(prove_one(self.prover, found.strategies))
        yield Evidence(listing)


class PureForm(RefinedForm):
    """Evidence about a pure equilibrium."""

    prove_all = staticmethod(pure.prove_all)

    def evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        return self._from_list(printed, pure.prove_one)


class PerfectForm(RefinedForm):
    """Evidence about a perfect equilibrium."""

    prove_all = staticmethod(perfect.prove_all)

    def evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        dominance = self.prover.once(perfect.Dominance)
        simplest: list[Box] = [[(p, p) for p in own] for own in printed.readings()[-1]]
        regions = [printed.region(fit) for fit in FITS]
        regions.insert(1, Region(simplest, regions[1].payoffs))
        for region in regions:
            found = perfect.search(dominance, region, is_open=region is regions[-1])
            if not isinstance(found, Proposal):
                yield Evidence(perfect.prove_one(self.prover, found))
            elif region is regions[-1]:
                yield Evidence(self.prover.prove(found))

    def advise(self, context: Context[Any], printed: PrintedProfile, finding: Finding) -> None:
        """Name a mix that dominates a printed strategy."""
        for player in printed.given:
            own = printed.strategies[player]
            if own.is_partial:
                continue
            strategy = own.evident_reading() or own.literal()
            found = self.prover.once(perfect.Dominance).of_strategy(player, strategy)
            if isinstance(found, perfect.Domination):
                context.prove(Proposal({"kind": "dominated", **found.document()}, {}))
                finding.notes.append(
                    f"For {player_title(player, 2)}, ({own.show(strategy)}) is weakly dominated by "
                    f"({own.show(found.by)}), which never pays less and sometimes pays more."
                )
                if "reply" not in finding.data:
                    finding.data |= {"player": printed.key(player), "reply": tuple(found.by)}


class StableForm(RefinedForm):
    """Evidence about an evolutionarily stable strategy."""

    prove_all = staticmethod(ess.prove_all)

    def __init__(self, prover: Prover[Any]) -> None:
        self.table = prover.once(ess.own_payoffs)
        super().__init__(prover)
        self.has_value = True

    def evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        return self._from_list(printed, ess.prove_one)

    def advise(self, context: Context[Any], printed: PrintedProfile, finding: Finding) -> None:
        """Name a mutant."""
        given = [own for own in printed.strategies if not own.is_partial]
        if not given:
            return
        if given[0].literal() != given[-1].literal():
            finding.notes.append("In a stable population both players use one strategy.")
        own, resident = given[0], self._resident(given[0])
        with suppress(Undecided):
            if mutant := telling_mutant(self.table, resident):
                claim = {"resident": list(map(text, resident)), "mutant": list(map(text, mutant))}
                facts = context.prove(Proposal({"kind": "mutant", **claim}, {})).facts_as(Mutant)
                finding.notes.append(_invasion(own.show(resident), own.show(mutant), facts))
                finding.data["reply"] = tuple(mutant)
            else:
                paid = context.keep(ess.prove_one(self.prover, [resident])).facts
                finding.exactly = printed.show(paid)
                finding.notes.append(f"This one is stable: ({finding.exactly}).")

    def _resident(self, own: PrintedStrategy) -> Numbers:
        """The strategy that the digits are meant for. Rounding alone would let a mutant in."""
        support = [move for move, chance in enumerate(own.values) if chance]
        with suppress(ZeroDivisionError):
            weights = ess.equaliser(self.table, support) if support else []
            if weights and own.fits(exact := spread(weights, support, len(self.table))):
                return exact
        return own.evident_reading() or own.literal()


def _invasion(resident: str, mutant: str, facts: Mutant) -> str:
    def both(against: int) -> str:
        paid: Sequence[Fraction] = facts.mutant_payoffs[against], facts.resident_payoffs[against]
        return "the mutant earns {} and the resident {}".format(*map(with_size, paid))

    if facts.mutant_payoffs[0] > facts.resident_payoffs[0]:
        return f"The mutant ({mutant}) invades ({resident}): against the resident, {both(0)}."
    if facts.mutant_payoffs[1] > facts.resident_payoffs[1]:
        return (
            f"The mutant ({mutant}) invades ({resident}): they earn the same against the resident, "
            f"and against the mutant, {both(1)}."
        )
    return (
        f"The mutant ({mutant}) does as well as ({resident}) against either of them, so the "
        "resident is at best neutrally stable."
    )


_FORMS: dict[str, type[RefinedForm]] = {"pure": PureForm, "perfect": PerfectForm, "ess": StableForm}


def audit_refined(context: Context[Any]) -> Finding:
    """A claim gives an equilibrium, or how many there are, or both."""
    concept, findings = given_concept(context.fields), {}
    form = context.prover.once(_FORMS[concept])
    if context.fields.keys() & COUNTED.keys():
        findings["count"] = audit_count(context, form.prove_all)
    if context.fields.keys() - {*COUNTED, "concept"}:
        findings["equilibrium"] = judge_equilibrium(context, form)
    if not findings:
        raise InputError("this kind of claim needs strategies, 'payoffs' or 'equilibria'")
    return combine(findings)


_KEYS = f"concept strategies row column payoffs value partial {COUNT_KEYS}"
BY_CONCEPT = dict.fromkeys(_FORMS, ClaimKind[Any](audit_refined, _KEYS))
