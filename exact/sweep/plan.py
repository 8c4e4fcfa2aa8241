"""The games of a sweep, and where each one's certificate goes."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

from exact.base.errors import InputError, Undecided, quote
from exact.families.builtins import BUILTINS, find_builtin
from exact.formats.parameter import each_setting

MAX_GAMES = 100_000
_STEM_BYTES = 200  # with its ending, a name must fit in 255
_RANGE = re.compile(r"\s*([0-9]{1,15})\s*(?:\.\.\s*([0-9]{1,15})\s*)?")


class Task(NamedTuple):
    """One game to solve, at one setting of its parameter."""

    source: str  # one game, as `exact solve` takes it
    parameter: str  # the first column of values.csv
    certificate: Path
    setting: str | None = None  # of `--parameter`, with one number for each symbol


def plan(specs: Sequence[str], folder: Path) -> list[Task]:
    """One task for each distinct game, in the order given."""
    games: dict[str, tuple[str, str]] = {}
    for spec in specs:
        for source, varied, stem in _expand(spec):
            games.setdefault(source, (varied, stem))
        _require_count(len(games))
    families = {find_builtin(source) for source in games}
    # Bare numbers name a game only within one family.
    is_plain = len(families) == 1 and len({varied for varied, _ in games.values()}) == len(games)
    taken: set[str] = set()
    return [
        Task(source, varied if is_plain else source, folder / f"{_unique(stem, taken)}.cert.json")
        for source, (varied, stem) in games.items()
    ]


def for_each_setting(tasks: Sequence[Task], parameter: str) -> list[Task]:
    """Each game at each of the numbers that `--parameter` lists."""
    settings, taken, varied = each_setting(parameter, _require_count), set[str](), []
    _require_count(len(tasks) * len(settings))
    for task, setting in product(tasks, settings):
        name = setting if len(tasks) == 1 else f"{task.parameter} {setting}"
        stem = f"{task.certificate.name.removesuffix('.cert.json')}-{setting.replace('/', '_')}"
        stem = os.fsencode(stem)[: _STEM_BYTES + 30].decode(errors="ignore")
        path = task.certificate.with_name(f"{_unique(stem, taken)}.cert.json")
        varied.append(Task(task.source, name, path, setting))
    return varied


def _expand(spec: str) -> Iterator[tuple[str, str, str]]:
    """Each game of a spec: its source, what tells it from the others, and a stem for its file."""
    builtin = find_builtin(spec)
    if builtin is None:
        if spec == "-":
            raise InputError("a sweep cannot read standard input; give it files")
        if re.fullmatch(r"\w+:[0-9, ]+\.\.[0-9., ]*", spec) and not os.path.exists(spec):
            families = ", ".join(other.usage for other in BUILTINS if ":" in other.usage)
            raise InputError(f"{quote(spec)} names no family; the families are {families}")
        yield spec, spec, os.fsencode(Path(spec).stem)[:_STEM_BYTES].decode(errors="ignore")
    elif ":" not in builtin.usage:
        yield spec, spec, builtin.name
    else:
        ranges = _ranges(spec, builtin.usage)
        varying = [i for i, numbers in enumerate(ranges) if len(numbers) > 1] or range(len(ranges))
        for numbers in product(*ranges):
            arguments = list(map(str, numbers))
            varied = ",".join(arguments[i] for i in varying)
            stem = "-".join([builtin.name, *arguments])
            yield f"{builtin.name}:{','.join(arguments)}", varied, stem


def _ranges(spec: str, usage: str) -> list[range]:
    parts = [_RANGE.fullmatch(part) for part in spec.partition(":")[2].split(",")]
    if len(parts) != usage.count(",") + 1 or not all(parts):
        raise InputError(
            f"{quote(spec)} should be written {usage}, with whole numbers or ranges such as 1..50"
        )
    ranges = [range(int(part[1]), int(part[2] or part[1]) + 1) for part in parts if part]
    if not all(ranges):
        raise InputError(f"{quote(spec)} has an empty range; put the smaller number first")
    _require_count(math.prod(map(len, ranges)))
    return ranges


def _require_count(games: int) -> None:
    if games > MAX_GAMES:
        raise Undecided(f"a sweep is limited to {MAX_GAMES:,} games, and this one has {games:,}")


def _unique(stem: str, taken: set[str]) -> str:
    """Some file systems ignore case, so names that differ only by it count as the same."""
    names = (stem if copy == 1 else f"{stem}-{copy}" for copy in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name
