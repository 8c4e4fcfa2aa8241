"""What an audit returns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from exact.base.files import PathLike, json_text, make_folder, write_text
from exact.check import Theorem
from exact.claims.context import Ruling
from exact.claims.document import DEFAULT_EXPECT, Statement
from exact.render.blocks import Block, Fact, Verdict
from exact.render.display import Displayed
from exact.render.json_output import to_json


class Claim:
    """One claim with its verdict: "proved", "rounded", "refuted" or "undecided"."""

    def __init__(
        self,
        statement: Statement,
        kind: str,
        ruling: Ruling,
        proofs: list[tuple[dict[str, Any], Theorem]],
    ) -> None:
        self._statement, self._kind, self._ruling, self._proofs = statement, kind, ruling, proofs
        self.name, self.verdict = statement.name, ruling.verdict
        self.ok = ruling.verdict in statement.expect
        self.explanation = " ".join(ruling.notes)
        self.theorems = tuple(theorem for _, theorem in proofs)
        self.exact = ruling.data.get("exact")
        self.reply = ruling.data.get("reply")
        self.guarantee = ruling.data.get("guarantee")

    def _to_json(self) -> dict[str, Any]:
        statement = self._statement
        return {
            "name": self.name,
            "kind": self._kind,
            "verdict": self.verdict,
            "expect": list(statement.expect),
            "ok": self.ok,
            "explanation": self.explanation,
            **to_json(self._ruling.data),
            "theorems": [theorem.statement for theorem in self.theorems],
            "source": statement.source,
            "file": statement.file and str(statement.file),
        }

    def _block(self) -> Verdict:
        expect, remark = self._statement.expect, ""
        if expect != DEFAULT_EXPECT:
            remark = "as expected" if self.ok else f"expected {' or '.join(expect)}"
        printed = self._ruling.printed or "; ".join(
            f"{key} = {str(value)[:200]}" for key, value in self._statement.fields.items()
        )
        ruling = self._ruling
        return Verdict(self.verdict, self.name, remark, printed, ruling.exactly, ruling.notes)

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
        """Write each claim's certificates, under its name, and return their paths."""
        target, paths = make_folder(folder), {}
        for claim in self.claims:
            slug = "-".join(re.findall("[a-z0-9]+", claim.name.lower()))[:80] or "claim"
            for certificate, theorem in claim._proofs:
                stem = slug if len(claim._proofs) == 1 else f"{slug}.{theorem.kind}"
                names = (f"{stem}{f'-{n}' * (n > 1)}.cert.json" for n in count(1))
                name = next(name for name in names if name not in paths)
                paths[name] = target / name
                write_text(paths[name], json_text(certificate))
        return list(paths.values())

    def save_html(self, path: PathLike) -> None:
        """Write the report of `--html`."""
        from exact.render.html import audit_page

        write_text(path, audit_page(self._blocks()))

    def to_json(self) -> dict[str, Any]:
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
            if claim._statement.source not in (None, source):
                source = claim._statement.source
                blocks.append(Fact("Source", str(source)))
            blocks.append(claim._block())
        return [*blocks, Fact("Claims", self._tally())]

    def __repr__(self) -> str:
        return f"<Audit: {self._tally()}>"
