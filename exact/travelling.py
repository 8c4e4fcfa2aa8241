"""A certificate with just the checker's modules that it needs, as one file for `python3 -I`."""

import io
import sys
import zipfile
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from uuid import uuid4

from exact import check

_FOLDER = Path(check.__file__).parent
_MAIN = '''"""Checks check/proof.cert.json. Unzip this file to read the checker."""

import sys
from pkgutil import get_data

from check.report import report

sys.exit(report(sys.argv[0], get_data("check", "proof.cert.json")))
'''


def needed_files(certificate: bytes) -> list[Path]:
    """Those that a fresh copy of the checker loads while it accepts the certificate."""
    name = f"check_{uuid4().hex}"
    spec = spec_from_file_location(name, check.__file__, submodule_search_locations=[str(_FOLDER)])
    if spec is None or spec.loader is None:
        raise FileNotFoundError("the checker's source is not installed")
    try:
        sys.modules[name] = copy = module_from_spec(spec)
        spec.loader.exec_module(copy)
        import_module(f"{name}.report")
        try:
            copy.verify(certificate)
        except (copy.Rejected, copy.Undecided):
            check.verify(certificate)  # fails alike, with the classes that callers know
            raise
    finally:
        loaded = [sys.modules.pop(key) for key in list(sys.modules) if key.startswith(name)]
    return sorted(Path(str(module.__file__)) for module in loaded)


def proof_archive(certificate: bytes) -> bytes:
    """The same certificate always gives the same bytes."""
    members = {"__main__.py": _MAIN.encode(), "check/proof.cert.json": certificate}
    for path in needed_files(certificate):
        members[f"check/{path.relative_to(_FOLDER).as_posix()}"] = path.read_bytes()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
