"""Reading users' files and writing ours, with errors in place of tracebacks."""

import json
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.check.core.work import MAX_BYTES

PathLike = str | os.PathLike[str]
_MAX_NAME_BYTES = 255
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
Inputs = frozenset[str | int]  # absolute paths, and 0 for standard input
_inputs: ContextVar[set[str | int] | None] = ContextVar("inputs", default=None)


@contextmanager
def guarding_inputs(earlier: Inputs = frozenset()) -> Iterator[None]:
    """Within this, no file that has been read can be written over, under any of its names."""
    token = _inputs.set(set(earlier))
    try:
        yield
    finally:
        read = files_read()
        _inputs.reset(token)
        note_inputs(read)


def files_read() -> Inputs:
    """Since the innermost guard began. A game or a result keeps these, for when it is saved."""
    return frozenset(_inputs.get() or ())


def note_inputs(files: Iterable[str | int]) -> None:
    """Count these among the files that the running request must not replace."""
    if (inputs := _inputs.get()) is not None:
        inputs.update(files)


def _identity(file: PathLike | int) -> tuple[int, int] | None:
    """What makes two names one regular file."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def read_bytes(path: PathLike, is_input: bool = True) -> bytes:
    """A file's contents; `-` is standard input. An earlier run's output is no input."""
    _require_path(path)
    try:
        if path == "-":
            if sys.stdin is None:
                raise InputError("cannot read standard input: it is closed")
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                _require_size(path, size)
                data = file.read(size or MAX_BYTES + 1)  # a pipe reports no size
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    _require_size(path, len(data))
    if is_input:
        note_inputs([0 if path == "-" else os.path.abspath(path)])
    return data


def _require_path(path: object) -> None:
    """`open` would take a number for a file descriptor, and close it."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a file's path, not an object of type {type(path).__name__}")
    if not os.fspath(path) or "\0" in str(path):
        raise InputError(f"{quote(path)} is not a file's name")


def _require_size(path: PathLike, size: int) -> None:
    if size > MAX_BYTES:
        raise Undecided(f"{path} is larger than the limit of 1 GiB")


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain line feeds."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)
    try:
        text = data.decode(found["encoding"] or "ascii")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252")
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def without_fences(text: str) -> str:
    """A pasted code fence becomes blank lines, so that line numbers stay right."""
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text) if "```" in text else text


def require_writable(path: PathLike, source: object = None) -> None:
    """Fail before long work, not after it; and never write over an input, such as `source`."""
    _require_path(path)
    if path == "-":
        raise InputError("cannot write -: name a file, or /dev/stdout for standard output")
    target = Path(path)
    if len(os.fsencode(target.name)) > _MAX_NAME_BYTES:
        raise InputError(f"cannot write {quote(path)}: the name is too long")
    inputs = [*files_read(), source] if isinstance(source, str | os.PathLike) else files_read()
    existing = _identity(path)
    if existing and existing in map(_identity, inputs):
        raise InputError(f"writing {path} would overwrite the input")
    if target.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


def make_folder(path: PathLike) -> Path:
    """Make a folder and any above it, unless it exists."""
    _require_path(path)
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
    return Path(path)


def beside(path: Path, contents: str) -> Path:
    """A name for what must not replace the file at `path`. Equal contents get the same name."""
    ending = ".cert.json" if path.name.endswith(".cert.json") else path.suffix
    mark = sha256(contents.encode("utf-8", "backslashreplace")).hexdigest()[:12]
    return path.with_name(f"{path.name.removesuffix(ending)}.{mark}{ending}")


def write_text(path: PathLike, text: str | bytes, inputs: Inputs = frozenset()) -> None:
    """Write atomically: an interruption or a full disk leaves any old file whole."""
    with guarding_inputs(inputs | files_read()):
        require_writable(path)
    data = text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".exact-{os.urandom(6).hex()}.tmp")
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
            return
        try:
            with open(draft, "xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def json_text(node: Any) -> str:
    """JSON with a table's row or a tree on each line, so that files read and diff well."""
    return _layout(node, "") + "\n"


def _layout(node: Any, indent: str) -> str:
    inner = indent + " "
    if isinstance(node, dict) and node and len(indent) < 3:
        lines = [f"{json.dumps(key)}: {_layout(value, inner)}" for key, value in node.items()]
        opening, closing = "{}"
    elif isinstance(node, list) and node and isinstance(node[0], list | dict):
        encode = json.JSONEncoder(separators=(",", ":")).encode
        distinct = {id(entry): entry for entry in node}  # a tree's equal nodes are one object
        spelling = {key: encode(entry) for key, entry in distinct.items()}
        lines = [spelling[id(entry)] for entry in node]
        opening, closing = "[]"
    else:
        return json.dumps(node, separators=(",", ":"))
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"
