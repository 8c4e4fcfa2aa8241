"""Evidence on claimed equilibria of two players. Linear programmes settle every case."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.proving import PartlyProved, Proposal, Proved
from exact.base.rationals import simplest, with_size
from exact.check.lemmas.lists import Equilibrium, Region
from exact.check.lemmas.profiles import Gains
from exact.claims.context import Context, Finding
from exact.claims.printed import Printed
from exact.claims.strategies import FLOAT_ERROR, Numbers
from exact.families.general_sum.counts import convex_sets, list_all
from exact.families.general_sum.form import Checked, Evidence, Profile
from exact.families.general_sum.printed import FITS, PrintedProfile, span
from exact.families.normal_form.bimatrix import solve
from exact.families.normal_form.bimatrix.box_search import nearest_mixture, search
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.form import TableForm

_READINGS_TRIED = 5
_LISTED_AT_ONCE = 24  # strategies in all; in a larger game, advice is not worth a complete list

Members = Sequence[Equilibrium]  # those that span one convex set


class BimatrixForm(TableForm[BimatrixGame]):
    """A table for each of two players."""

    def move_payoffs(self, player: int, profile: Profile) -> Numbers:
        return solve.move_payoffs(self.game, player, profile)

    def read_payoffs(self, context: Context[BimatrixGame]) -> list[Printed]:
        """In a symmetric game, one number may stand for both."""
        rows, columns = self.game.shape
        given = context.payoffs(rows == columns and self.game.asymmetry() is None)
        return given * 2 if len(given) == 1 else given

    def profile_claim(self, profile: Profile) -> Document:
        return solve.profile_claim(self.game, profile)

    def entry(self, found: Checked) -> dict[str, object]:
        return {"row": found.strategies[0], "column": found.strategies[1], "payoffs": found.payoffs}

    def evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        if not printed.given:
            yield from self._by_payoffs(printed)
            return
        for fit in FITS:
            found = search(self.game, printed.region(fit), is_open=fit == "truncated")
            if not isinstance(found, Proposal):
                simple = found if fit == "exact" else self._simplified(printed, fit, found)
                yield Evidence(self._prove(simple))
            elif fit == "truncated":
                yield Evidence(self.prover.prove(found, kind="none-within"))

    def _prove(self, profile: Profile) -> Proved:
        return self.prover.prove(solve.equilibrium_proposal(self.game, profile), kind="equilibrium")

    def _simplified(self, printed: PrintedProfile, fit: str, found: Profile) -> Profile:
        """Swap in the simplest fractions that fit the digits, wherever an equilibrium remains."""
        region, is_open = printed.region(fit), fit == "truncated"
        for player in printed.given:
            for reading in islice(
                printed.strategies[player].simple_readings(is_open), _READINGS_TRIED
            ):
                boxes = list(region.boxes)
                boxes[player] = [(chance, chance) for chance in reading]
                with suppress(Undecided):
                    simpler = search(self.game, replace(region, boxes=boxes), is_open)
                    if not isinstance(simpler, Proposal):
                        found, region = simpler, replace(region, boxes=boxes)
                        break
        return found

    def _by_payoffs(self, printed: PrintedProfile) -> Iterator[Evidence]:
        """Within a convex set, each payoff is linear in the other player's strategy alone."""
        try:
            listing, stop = self.prover.once(list_all), None
        except PartlyProved as error:
            listing, stop = error.proved, error
        sets = list(convex_sets(listing.theorem))
        for fit, members in product(FITS, sets):
            first, second = (_within(members, k, printed.payoffs[k], fit) for k in (0, 1))
            if first is not None and second is not None:
                yield Evidence(
                    self._prove([_paying(members, 1, second), _paying(members, 0, first)])
                )
        if stop:
            raise stop
        wanted = [payoff.value for payoff in printed.payoffs]
        nearest = min(
            (tuple(_nearest(members, k, wanted[k]) for k in (0, 1)) for members in sets),
            key=lambda pair: abs(pair[0] - wanted[0]) + abs(pair[1] - wanted[1]),
        )
        note = f"The nearest equilibrium payoffs are {' and '.join(map(with_size, nearest))}."
        yield Evidence(listing, [note], {"nearest": {"payoffs": nearest}})

    def advise(
        self, context: Context[BimatrixGame], printed: PrintedProfile, finding: Finding
    ) -> None:
        """Name the nearest equilibrium."""
        given = {k: printed.strategies[k] for k in printed.given}
        if not given or any(own.is_partial for own in given.values()):
            return
        targets = {k: own.evident_reading() or own.literal() for k, own in given.items()}

        def distance(profile: Profile) -> Fraction:
            pairs = (zip(profile[k], target, strict=True) for k, target in targets.items())
            return sum((abs(a - b) for pair in pairs for a, b in pair), Fraction(0))

        def closest(members: Members, k: int) -> Numbers:
            vertices = list(dict.fromkeys(member[k] for member in members))
            return nearest_mixture(vertices, targets[k]) if k in targets else list(vertices[0])

        is_small = sum(self.game.shape) <= _LISTED_AT_ONCE
        candidates = [] if is_small else self._close_by(printed.region())
        with suppress(Undecided):
            if not candidates:
                listing = self.prover.once(list_all if is_small else solve.prove_sample).theorem
                candidates = [[closest(each, 0), closest(each, 1)] for each in convex_sets(listing)]
        if candidates:
            facts = context.keep(self._prove(min(candidates, key=distance))).facts_as(Gains)
            finding.exactly, finding.data["nearest"] = printed.show(facts), self.entry(facts)
            found = "" if is_small else " that a short search found"
            finding.notes.append(f"The nearest equilibrium{found} is ({finding.exactly}).")

    def _close_by(self, region: Region) -> list[Profile]:
        """An equilibrium with the printed strategies but for a float solver's error, if any."""

        def widened(low: Fraction, high: Fraction) -> tuple[Fraction, ...]:
            error = FLOAT_ERROR if low < high else 0
            return max(low - error, Fraction(0)), high + error

        boxes = [[widened(*ends) for ends in box] for box in region.boxes]
        with suppress(Undecided):
            found = search(self.game, Region(boxes, [(), ()]), is_open=True)
            return [] if isinstance(found, Proposal) else [found]
        return []


def _reach(members: Members, player: int) -> tuple[Fraction, Fraction]:
    payoffs = [member.payoffs[player] for member in members]
    return min(payoffs), max(payoffs)


def _nearest(members: Members, player: int, payoff: Fraction) -> Fraction:
    low, high = _reach(members, player)
    return min(max(payoff, low), high)


def _within(members: Members, player: int, digits: Printed, fit: str) -> Fraction | None:
    """A payoff of the player in this convex set that fits the digits, the simplest if possible."""
    lows, highs = zip(_reach(members, player), span(digits, fit), strict=True)
    low, high = max(lows), min(highs)
    tries = (simplest(low, high), (low + high) / 2) if low <= high else ()
    return next((payoff for payoff in tries if digits.fit(payoff)), None)


def _paying(members: Members, player: int, goal: Fraction) -> list[Fraction]:
    """The opponent's strategy in this convex set that gives the player this payoff."""
    ranked = sorted(members, key=lambda member: member.payoffs[player])
    low, high = _reach(members, player)
    share = (goal - low) / (high - low or 1)
    ends = zip(ranked[0][1 - player], ranked[-1][1 - player], strict=True)
    return [first + share * (last - first) for first, last in ends]
