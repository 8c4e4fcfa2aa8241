"""What the rest of the package asks of a family of games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

from exact.base.errors import InputError, Undecided
from exact.base.game import Document, Game, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.claims.fields import wrong_concept
from exact.render.blocks import Block
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import RegretMeter
    from exact.render.charts import Pictures


def named(path: str) -> Any:
    """What `module:name` stands for, under `exact.families`."""
    module, _, name = path.partition(":")
    return getattr(import_module(f"exact.families.{module}"), name)


@dataclass(frozen=True)
class Lazy:
    """A function that is imported when it is called, so that a command loads only what it uses."""

    path: str

    def __call__(self, *arguments: Any) -> Any:
        return named(self.path)(*arguments)


def _no_list(prover: Prover[Any]) -> NoReturn:
    raise Undecided(
        "all equilibria are listed only for payoff tables and trees, not for "
        f"{prover.description}; "
        "leave out --all to look for one"
    )


def _no_bounds(prover: Prover[Any], digits: int) -> NoReturn:
    raise InputError(
        "--digits bounds the value of a zero-sum table, tree, polytope, poker or stochastic game "
        f"in numbers; this is {prover.description}"
    )


def _absent(*_: object) -> NoReturn:
    raise LookupError("this family has no such part")


@dataclass(frozen=True, kw_only=True)
class Family:
    """One entry of the registry. A request that it leaves out is refused, with the reason."""

    solve: Callable[[Any], Proposal]
    # The kind of claim that counts as a solution.
    solution: Callable[[Any], str] = lambda game: "value"
    # Under another concept than Nash's: one solution, or with a true flag all of them.
    concepts: Mapping[str, Callable[[Prover[Any], bool], Proved]] = field(default_factory=dict)
    # Solutions that may have shorter fractions; None where there is no way to look.
    simpler: Callable[[Any, Theorem], Iterable[Proposal] | None] = lambda game, theorem: None
    # What `simpler` tries to lower, where that is not the denominators.
    complexity: Callable[[Theorem], list[int]] | None = None
    list_all: Callable[[Prover[Any]], Proved] = _no_list
    # Bounds on the value, to so many digits.
    bounds: Callable[[Prover[Any], int], Proved] = _no_bounds
    # Iterated dominance: strict, or with a true flag weak.
    eliminate: Callable[[Prover[Any], bool], Proved] = Lazy(
        "normal_form.concepts.dominance:eliminate"
    )
    # The strategies have an entry for each player, which is None where none was given.
    best_reply: Callable[[Prover[Any], int, Sequence[Raw]], Proved]
    payoff: Callable[[Prover[Any], Sequence[Raw]], Proved]
    # What measures strategies for `--within` and `exploitability`.
    regret_meter: Callable[[Prover[Any]], "RegretMeter"] = Lazy("value_meter:value_meter")
    # For the shared code: a `zero_sum.model.Model`, and a `general_sum.form.Form`.
    model: Callable[[Prover[Any]], Any] = _absent
    form: Callable[[Prover[Any]], Any] = _absent
    # The path of a table of `ClaimKind`s, and that of a `View` for each kind of theorem.
    claims: str
    views: Mapping[str, str]
    # The answer of `claims_jointly`, where it depends on what is claimed and not on the game.
    joins: Callable[[Mapping[str, Raw]], bool] | None = None
    # Does a verdict on this printed claim cover each number that a formula's decimals may stand
    # for?
    reads_decimals: Callable[[Document], bool] = lambda printed: False
    # A player's best reply in a theorem: for JSON, and in words.
    show_reply: Callable[[Theorem, int], tuple[object, str]] = _absent
    # One of a player's pure strategies, given a way to draw from outcomes with their chances.
    sample: Callable[[Theorem, int, Callable[[Any, Any], Any]], object] | None = None
    has_pure_solutions: bool = False  # so there is nothing to draw
    # The game itself, so that a misread file is noticed.
    as_read: Callable[[Theorem], list[Block]] = lambda theorem: []
    # The figures of a report, and a Lean 4 proof of the value.
    draw: Callable[[Theorem], "Pictures"] | None = None
    value_in_lean: Callable[[Theorem], str] | None = None

    def question(self, game: Game) -> Document:
        """The keys that a claim must have, to count as this game's solution."""
        return {"kind": self.solution(game)}

    def claims_jointly(self, game: Game, claimed: Mapping[str, Raw]) -> bool:
        """Do a command line's strategies and value make one claim, or one each?"""
        return self.joins(claimed) if self.joins else self.solution(game) != "value"

    def solve_as(self, prover: Prover[Any], concept: str, list_all: bool) -> Proved:
        """One solution, or all, under a concept other than Nash's."""
        if concept not in self.concepts:
            raise wrong_concept(concept)
        return self.concepts[concept](prover, list_all)

    def claim_kinds(self) -> Mapping[str, "ClaimKind[Any]"]:
        """By their names in claims files."""
        kinds: Mapping[str, ClaimKind[Any]] = named(self.claims)
        return kinds

    def view(self, theorem: Theorem) -> View:
        """How a theorem is shown. The statement of one without a view says it all."""
        if theorem.kind not in self.views:
            return View(lambda _: {}, lambda _: [])
        view: View = named(self.views[theorem.kind])
        return view

    def pictures(self, theorem: Theorem) -> "Pictures | None":
        """Matplotlib is needed only once the figures are drawn."""

        def drawn(draw: Callable[[Theorem], "Pictures"]) -> "Pictures":
            yield from draw(theorem)

        return drawn(self.draw) if self.draw else None

    def lean(self, theorem: Theorem) -> str:
        """One Lean 4 file that proves the theorem again without trusting any Python."""
        if self.value_in_lean is None or theorem.kind != "value":
            raise Undecided(
                "only the value of a matrix game or of the search game can be exported to Lean; "
                f"this certificate makes a claim of kind {theorem.kind!r} about "
                f"{theorem.game.describe()}"
            )
        return self.value_in_lean(theorem)
