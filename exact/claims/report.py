"""What an audit returns."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from exact.base.files import (
    PathLike,
    beside,
    files_read,
    json_text,
    make_folder,
    read_bytes,
    write_text,
)
from exact.base.game import Document
from exact.base.proving import Proved
from exact.check.verdicts.rulings import Audited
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
        game: str,
    ) -> None:
        self._written, self._kind, self._finding, self._proofs = written, kind, finding, proofs
        self._game = game  # as it was read, in words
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
        self.at = to_python(finding.data.get("at"))
        self.when = finding.data.get("when")

    def _to_json(self) -> Document:
        written = self._written
        return {
            "name": self.name,
            "kind": self._kind,
            "game": self._game or None,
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
        self._inputs = files_read()

    def __iter__(self) -> Iterator[Claim]:
        return iter(self.claims)

    def __bool__(self) -> bool:
        """So that `assert exact.audit(...)` can fail."""
        return self.ok

    def save(self, folder: PathLike) -> list[Path]:
        """Write each verdict's certificate, under its claim's name, and return their paths.

        No file is replaced or removed: where another has the name, a fingerprint is added to it.
        """
        target, paths, names, uses = make_folder(folder), [], set[str](), Counter[str]()
        for claim in self.claims:
            if claim.verdict == "undecided":
                continue
            slug = name = "-".join(re.findall("[a-z0-9]+", claim.name.lower()))[:80] or "claim"
            while name in names:
                uses[slug] += 1
                name = f"{slug}-{uses[slug] + 1}"
            names.add(name)
            path, contents = target / f"{name}.cert.json", json_text(claim._proofs[0].certificate)
            while os.path.lexists(path) and not _holds(path, contents):
                path = beside(path, contents)
            if not path.exists():
                write_text(path, contents)
            paths.append(path)
        return paths

    def save_html(self, path: PathLike) -> None:
        """Write the report of `--html`."""
        from exact.render.html import audit_page

        write_text(path, audit_page(self._blocks()), self._inputs)

    def to_json(self) -> Document:
        """What `--json` prints."""
        return {"claims": [claim._to_json() for claim in self.claims], "ok": self.ok}

    def _tally(self) -> str:
        verdicts = Counter(claim.verdict for claim in self.claims)
        unexpected = sum(not claim.ok for claim in self.claims)
        tally = ", ".join(f"{number} {verdict}" for verdict, number in verdicts.items())
        if all(claim._written.expect == DEFAULT_EXPECT for claim in self.claims):
            return tally
        return f"{tally}; " + (f"{unexpected} not as expected" if unexpected else "all as expected")

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = []
        source = None
        for claim, following in zip(self.claims, [*self.claims[1:], None], strict=False):
            if claim._written.source not in (None, source):
                source = claim._written.source
                blocks.append(Fact("Source", str(source)))
            blocks.append(claim._block())
            is_last = following is None or following._game != claim._game
            if claim._game and is_last:
                blocks.append(Fact("Game", claim._game))
        return [*blocks, Fact("Claims", self._tally())]

    def __repr__(self) -> str:
        return f"<Audit: {self._tally()}>"


def _holds(path: Path, contents: str) -> bool:
    data = contents.encode()
    is_as_long = path.is_file() and path.stat().st_size == len(data)
    return is_as_long and read_bytes(path, is_input=False) == data
