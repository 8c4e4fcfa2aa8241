"""What an audit returns."""

import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from exact.base.errors import InputError, Undecided
from exact.base.files import PathLike, json_text, make_folder, read_bytes, write_text
from exact.base.game import Document
from exact.base.proving import Proved
from exact.check.audits.verdicts import Audited
from exact.claims.context import Finding
from exact.claims.document import DEFAULT_EXPECT, WrittenClaim
from exact.render.algebraic import to_python
from exact.render.blocks import Block, Fact, Verdict
from exact.render.display import Displayed
from exact.render.json_output import to_json


class Claim:
    """One claim with its verdict: "proved", "rounded", "refuted" or "undecided"."""

    def __init__(
        self,
        written: WrittenClaim,
        kind: str,
        finding: Finding,
        proofs: list[Proved],
    ) -> None:
        self._written, self._kind, self._finding, self._proofs = written, kind, finding, proofs
        self.name, self.verdict = written.name, finding.verdict
        self.ok = finding.verdict in written.expect
        self.explanation = " ".join(finding.notes)
        self.theorems = tuple(proved.theorem for proved in proofs)
        if self.verdict != "undecided":  # the verdict, and then the steps of its proof
            self.theorems += tuple(self.theorems[0].facts_as(Audited).steps)
        self.exact = to_python(finding.data.get("exact"))
        self.reply = to_python(finding.data.get("reply"))
        self.loss = to_python(finding.data.get("loss"))
        self.guarantee = to_python(finding.data.get("guarantee"))

    def _to_json(self) -> Document:
        written = self._written
        return {
            "name": self.name,
            "kind": self._kind,
            "verdict": self.verdict,
            "expect": list(written.expect),
            "ok": self.ok,
            "explanation": self.explanation,
            **to_json(self._finding.data),
            "theorems": [theorem.statement for theorem in self.theorems],
            "source": written.source,
            "file": written.file and str(written.file),
        }

    def _block(self) -> Verdict:
        expect, remark = self._written.expect, ""
        if expect != DEFAULT_EXPECT:
            remark = "as expected" if self.ok else f"expected {' or '.join(expect)}"
        printed = self._finding.printed or "; ".join(
            f"{key} = {str(value)[:200]}" for key, value in self._written.fields.items()
        )
        finding = self._finding
        return Verdict(self.verdict, self.name, remark, printed, finding.exactly, finding.notes)

    def __repr__(self) -> str:
        return f"<Claim {self.name!r}: {self.verdict}>"


class Audit(Displayed):
    """The verdicts on some claims. `ok` says whether each got the verdict that it expects."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        self.claims = tuple(claims)
        self.ok = all(claim.ok for claim in self.claims)

    def __iter__(self) -> Iterator[Claim]:
        return iter(self.claims)

    def __bool__(self) -> bool:
        """So that `assert exact.audit(...)` can fail."""
        return self.ok

    def save(self, folder: PathLike) -> list[Path]:
        """Write each verdict's certificate, under its claim's name, and return their paths.

        Certificates that earlier audits left in the folder are removed.
        """
        target, paths, uses = make_folder(folder), {}, Counter[str]()
        for claim in self.claims:
            slug = name = "-".join(re.findall("[a-z0-9]+", claim.name.lower()))[:80] or "claim"
            uses[slug] = uses[slug] or 1
            if claim.verdict != "undecided":
                while name in paths:
                    uses[slug] += 1
                    name = f"{slug}-{uses[slug]}"
                paths[name] = target / f"{name}.cert.json"
                write_text(paths[name], json_text(claim._proofs[0].certificate))
        for path in set(target.glob("*.cert.json")) - set(paths.values()):
            if _is_from_an_audit(path, uses):
                try:
                    path.unlink()
                except OSError as error:
                    raise InputError(f"cannot remove the stale {path}: {error.strerror}") from None
        return list(paths.values())

    def save_html(self, path: PathLike) -> None:
        """Write the report of `--html`."""
        from exact.render.html import audit_page

        write_text(path, audit_page(self._blocks()))

    def to_json(self) -> Document:
        """What `--json` prints."""
        return {"claims": [claim._to_json() for claim in self.claims], "ok": self.ok}

    def _tally(self) -> str:
        verdicts = Counter(claim.verdict for claim in self.claims)
        unexpected = sum(not claim.ok for claim in self.claims)
        tally = ", ".join(f"{number} {verdict}" for verdict, number in verdicts.items())
        return f"{tally}; " + (f"{unexpected} not as expected" if unexpected else "all as expected")

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = []
        source = None
        for claim in self.claims:
            if claim._written.source not in (None, source):
                source = claim._written.source
                blocks.append(Fact("Source", str(source)))
            blocks.append(claim._block())
        return [*blocks, Fact("Claims", self._tally())]

    def __repr__(self) -> str:
        return f"<Audit: {self._tally()}>"


def _is_from_an_audit(path: Path, slugs: Container[str]) -> bool:
    """It proves a verdict; or is a step of one of these claims, as `row.guarantee-2.cert.json`."""
    try:
        kind = json.loads(read_bytes(path))["claim"].get("kind", "value")
    except (
        InputError,
        Undecided,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ):
        return False
    step = re.fullmatch(r"([a-z0-9-]+)\.([a-z-]+?)(-[0-9]+)?\.cert\.json", path.name)
    return kind == "audit" or bool(step and step[1] in slugs and step[2] == kind)
