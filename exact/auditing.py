"""From claims as written to verdicts."""

import os
from pathlib import Path

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Game, Raw
from exact.base.progress import report
from exact.base.proving import Proved, Prover
from exact.check.verdicts.rulings import Unsettled
from exact.claims import within
from exact.claims.context import Context, Finding
from exact.claims.document import WrittenClaim, read_claims
from exact.claims.fields import given_concept, given_strategies, require_claim_keys
from exact.claims.printed import has_rounded_formula
from exact.claims.report import Audit, Claim
from exact.claims.strategies import LeftOut
from exact.families import family, value_formula
from exact.families.builtins import find_builtin
from exact.formats.json_text import require_keys
from exact.formats.options import ReadOptions
from exact.libraries import own_fields
from exact.loading import is_name, load_game


def audit_source(
    source: Raw, claimed: dict[str, Raw], manner: dict[str, Raw], options: ReadOptions
) -> Audit:
    """The claims in a file; or, if there are any, those `claimed` for a game in this `manner`."""
    name = str(source).lower() if isinstance(source, str | os.PathLike) else ""
    if (claimed or manner) and name.endswith(".claims.toml"):
        raise InputError("a strategy or a value is claimed for a game, not for a claims file")
    if not claimed and name.endswith(".toml"):
        if options != ReadOptions():
            raise InputError(
                "a claims file says how to read its game, with keys such as payoffs_for"
            )
        return Audit(map(Auditor().audit, read_claims(source)))
    game = load_game(source, options.under(manner.get("concept")))
    if not claimed:
        raise InputError("nothing is claimed: give a claims file, or --row, --column or --value")
    jointly = manner.keys() - {"within"} or family(game.family).claims_jointly(game, claimed)
    groups = [claimed] if jointly else [{key: raw} for key, raw in claimed.items()]
    auditor = Auditor()
    return Audit(
        auditor.audit(WrittenClaim(" and ".join(keys), game, keys | manner)) for keys in groups
    )


class Auditor:
    """Audits claims, loading, parsing and solving each game once."""

    def __init__(self) -> None:
        self._provers: dict[object, tuple[Prover[Game], Raw]] = {}
        self._reading = ""

    def audit(self, written: WrittenClaim) -> Claim:
        """One claim's verdict, with the checker's certificate of it unless it is undecided."""
        report(f"auditing {quote(written.name)}")
        has_strategy = written.fields.keys() & {*SIDES, "strategies"}
        implied = "optimal" if has_strategy else "value"
        kind, proofs = written.kind or implied, list[Proved]()
        self._reading = ""
        try:
            prover, finding = self._find(written, kind, proofs)
            if _may_refute_a_rounding(prover.game, written, finding):
                finding.verdict = "undecided"
                finding.notes.append(
                    "A formula holds a decimal that may be rounded; write fractions."
                )
            proofs = (
                [_confirm(prover, finding, proofs)] if finding.verdict != "undecided" else proofs
            )
        except Undecided as error:
            reason = str(error)
            finding = Finding("undecided", [f"{reason[:1].upper()}{reason[1:].rstrip('.')}."])
        except InputError as error:
            place = "" if written.file is None else f"{written.file}: "
            raise InputError(f"{place}claim {written.name!r}: {error}") from None
        return Claim(written, kind, finding, proofs, self._reading)

    def _find(
        self, written: WrittenClaim, kind: str, proofs: list[Proved]
    ) -> tuple[Prover[Game], Finding]:
        what = f"this {kind!r} claim"
        if kind == "value-formula":  # about many games, so there is no one game to load
            require_keys(written.fields, what, [], ["value", "range"])
            return value_formula.audit_formula(written.game, written.fields, proofs)
        folder = written.file.parent if written.file else Path()
        prover = self._prover(written, folder)
        is_builtin = isinstance(written.game, str) and find_builtin(written.game)
        self._reading = "" if is_builtin else prover.once(_reading)
        kinds = family(prover.game.family).claim_kinds()
        if kind not in kinds:
            raise InputError(
                f"the kinds of claim for this game are {', '.join(kinds)}, not {quote(kind)}"
            )
        fields = own_fields(prover.game, written.fields)
        fields = _by_side(fields) if prover.game.player_count == 2 else fields
        if given_concept(fields) == "nash":
            fields.pop("concept", None)
        if "within" in fields:
            own = within.claim_kind(kind, fields, family(prover.game.family).regret_meter)
        else:
            own = kinds[kind]
        keys = own.keys.split()
        require_claim_keys(fields, what, keys)
        context = Context(prover, fields, folder, proofs)
        try:
            finding = own.audit(context)
        except LeftOut as error:
            # In a stochastic game, only the mix of one named state may be partial.
            if "partial" in keys and ("state" in keys) == ("state" in fields):
                raise InputError(f"{error}, and with --partial it is free") from None
            raise
        return context.prover, finding

    def _prover(self, written: WrittenClaim, folder: Path) -> Prover[Game]:
        source = written.game
        if isinstance(source, str) and written.file and not is_name(source):
            source = str(folder / source)
        options = written.options
        if not isinstance(source, Game):  # which was loaded as the concept asks
            options = options.under(written.fields.get("concept"))
        key = source if isinstance(source, str) else id(source), options
        if key not in self._provers:  # the source is held, so that its id stays its own
            self._provers[key] = Prover(load_game(source, options)), source
        return self._provers[key][0]


def _reading(prover: Prover[Game]) -> str:
    """Which game the verdicts are about, so that a misread file is noticed."""
    return "; ".join(filter(None, (prover.description, prover.game._read_as())))


def _may_refute_a_rounding(game: Game, written: WrittenClaim, finding: Finding) -> bool:
    """Was a formula refuted with its decimals taken as exact, though they may be rounded?"""
    fields = written.fields
    if finding.verdict != "refuted" or "within" in fields:
        return False
    if finding.stated and family(game.family).reads_decimals(finding.stated):
        return False
    numbers, strategies = ("value", "payoffs", "total"), (*SIDES, "strategies", "distribution")
    keys = fields.keys() & {*numbers, *strategies}
    return any(has_rounded_formula(fields[key], key in numbers) for key in keys)


def _confirm(prover: Prover[Game], finding: Finding, steps: list[Proved]) -> Proved:
    """No verdict is given without the checker's certificate of it."""
    refusal = f"the claim seems {finding.verdict}, but the checker does not confirm that"
    if finding.stated is None:
        raise Undecided(refusal)
    try:
        return prover.prove_verdict(finding.stated, finding.verdict, steps)
    except Unsettled as error:
        raise Undecided(f"{refusal}: {error}") from None


def _by_side(fields: dict[str, Raw]) -> dict[str, Raw]:
    """In a game of two players, `strategies` is another spelling of `row` and `column`."""
    sides = {SIDES[player]: raw for player, raw in given_strategies(fields, 2).items()}
    return {key: raw for key, raw in fields.items() if key != "strategies"} | sides
