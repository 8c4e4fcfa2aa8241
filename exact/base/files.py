"""Reading users' files and writing ours, with errors in place of tracebacks."""

import codecs
import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.check.core.work import MAX_BYTES

PathLike = str | os.PathLike[str]
_MAX_NAME_BYTES = 255


def read_bytes(path: PathLike) -> bytes:
    """A file's contents; `-` is standard input."""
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
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 8 * (start := data[:200]).count(0) > len(start):  # more than a stray null
        encodings = ["utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252")


def without_fences(text: str) -> str:
    """A pasted code fence becomes blank lines, so that line numbers stay right."""
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text) if "```" in text else text


def require_writable(path: PathLike, source: object = None) -> None:
    """Fail before long work, not after it; and never write over the input, `source`."""
    _require_path(path)
    if path == "-":
        raise InputError("cannot write -: name a file, or /dev/stdout for standard output")
    target = Path(path)
    if len(os.fsencode(target.name)) > _MAX_NAME_BYTES:
        raise InputError(f"cannot write {quote(path)}: the name is too long")
    is_file = isinstance(source, str | os.PathLike) and os.path.exists(source)
    if is_file and os.path.exists(path) and os.path.samefile(str(source), path):
        raise InputError(f"writing {path} would overwrite the input")
    if target.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


def make_folder(path: PathLike) -> Path:
    _require_path(path)
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
    return Path(path)


def write_text(path: PathLike, text: str) -> None:
    """Write atomically: an interruption or a full disk leaves any old file whole."""
    require_writable(path)
    data = text.encode("utf-8", "backslashreplace")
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
        lines = [json.dumps(entry, separators=(",", ":")) for entry in node]
        opening, closing = "[]"
    else:
        return json.dumps(node, separators=(",", ":"))
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"
