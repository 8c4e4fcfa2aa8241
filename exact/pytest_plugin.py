"""Collects `*.cert.json` and `*.claims.toml` as tests.

Every pytest run in the environment loads this module, so it imports the rest of the package only
once it meets such a file.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

# Other programs use these endings too. A file of ours keeps one of these signs through most damage.
_CERTIFICATE_SIGNS = rb'(?s)"exact/|\A(?=.*"game"\s*:).*"(claim|proof)"\s*:'
_CLAIMS_SIGNS = rb"(?m)^\W*game\W*=|\[\[ *claim *\]\]|^\W*claim *= *\["
_TOO_SHORT_TO_TELL = 20


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """pytest's hook. Another tool's file of the same ending is left alone, unless named."""
    for suffix, signs, collector in (
        (".cert.json", _CERTIFICATE_SIGNS, CertificateFile),
        (".claims.toml", _CLAIMS_SIGNS, ClaimsFile),
    ):
        if file_path.name.endswith(suffix) and (
            parent.session.isinitpath(file_path) or not _is_foreign(file_path, signs)
        ):
            return collector.from_parent(parent, path=file_path)
    return None


def _is_foreign(path: Path, signs: bytes) -> bool:
    """Has the file contents of its own, and no sign of ours? An emptied file may have been ours."""
    try:
        data = path.read_bytes().replace(b"\0", b"").strip()  # nulls, from UTF-16 or a crash
    except PermissionError:  # as a server's keys are kept
        return True
    is_whole = data.endswith(b"}") and b":" in data
    return not re.search(signs, data) and (is_whole or len(data) > _TOO_SHORT_TO_TELL)


class ExactItem(pytest.Item):
    """One certificate or one claim, as a test."""

    def __init__(self, *, run: Callable[[], object], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._run = run

    def runtest(self) -> None:
        """Fail with the reason, and no traceback."""
        from exact.base.errors import InputError, Rejected, Undecided

        try:
            self._run()
        except (InputError, Rejected, Undecided) as error:
            problem = f"{type(error).__name__}: {error}"
        else:
            return
        pytest.fail(problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        """Where pytest says that the test is."""
        return self.path, 0, f"{self.path.name}: {self.name}"


class CertificateFile(pytest.File):
    """A certificate, which must verify."""

    def collect(self) -> Iterator[ExactItem]:
        """The one test of the file."""
        from exact.api import verify

        yield ExactItem.from_parent(self, name="verify", run=partial(verify, self.path))


class ClaimsFile(pytest.File):
    """A claims file, in which each claim must get the verdict that it expects."""

    def collect(self) -> Iterator[ExactItem]:
        """A test for each claim. They share their games."""
        from exact.auditing import Auditor
        from exact.base.errors import InputError, Undecided
        from exact.claims.document import WrittenClaim, read_claims
        from exact.render.blocks import printable

        try:
            claims = read_claims(self.path)
        except (InputError, Undecided) as error:
            raise self.CollectError(str(error)) from None
        auditor = Auditor()

        def run(written: WrittenClaim) -> None:
            claim = auditor.audit(written)
            if not claim.ok:
                verdicts = f"{claim.verdict}, expected {' or '.join(written.expect)}"
                pytest.fail(printable(f"{verdicts}: {claim.explanation}"), pytrace=False)

        for written in claims:
            name = printable(written.name)
            yield ExactItem.from_parent(self, name=name, run=partial(run, written))
