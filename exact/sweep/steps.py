"""What happens to one game, wherever it is solved."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from exact import check
from exact.base.errors import Fault, InputError, InputWarning, Rejected, Undecided
from exact.base.files import beside, json_text, read_bytes, write_text
from exact.base.game import Game
from exact.base.proving import require_asked
from exact.check.certificate import FORMAT
from exact.check.core.shapes import parse_json
from exact.check.numbers.algebraic import Real
from exact.families import family
from exact.formats.options import ReadOptions
from exact.loading import load_game
from exact.sweep.plan import Task

_EXPECTED = (Rejected, InputError, Undecided)


@dataclass
class Outcome:
    """`value` is set only from a checked certificate, and only for a game that has one."""

    task: Task
    value: Real | None = None
    is_kept: bool = False
    failure: Rejected | InputError | Undecided | Fault | None = None
    warnings: list[str] = field(default_factory=list)
    file: Path = field(init=False)  # the task's, unless another result has that name

    def __post_init__(self) -> None:
        self.file = self.task.certificate

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Note whatever goes wrong here, so that the other games go on."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                yield
            except _EXPECTED as error:
                self.failure = next(k(str(error)) for k in _EXPECTED if isinstance(error, k))
            except MemoryError:
                self.failure = Undecided("the machine ran out of memory")
            except Exception as error:
                self.failure = Fault.of(error)
        self.warnings += [str(each.message) for each in caught if each.category is InputWarning]


def resume(outcome: Outcome, options: ReadOptions) -> Game | None:
    """The game, if it is still to be solved: it can be read, and no certificate proves it yet."""
    with outcome.recording():
        game = load_game(outcome.task.source, replace(options, parameter=outcome.task.setting))
        while outcome.file.is_file():
            earlier = read_bytes(outcome.file, is_input=False)
            try:
                outcome.value, outcome.is_kept = _proved_value(game, earlier), True
                return None
            except (Rejected, Undecided) as error:
                if _is_damaged(earlier):
                    outcome.warnings.append(f"{outcome.file} is not kept: {error}")
                    break
                other, outcome.file = outcome.file, beside(outcome.file, json_text(game.document()))
                if not outcome.file.exists():
                    note = f"{other} is left alone, and {outcome.file} is written: {error}"
                    outcome.warnings.append(note)
        return game
    return None


def _is_damaged(data: bytes) -> bool:
    """Is it a certificate that proves nothing, or what is left of an emptied one?"""
    try:
        check.verify(data)
    except Rejected:
        return FORMAT.encode() in data or len(data) < len(FORMAT) + len('{"format": ""}')
    except Undecided:
        pass
    return False


def propose(game: Game) -> str:
    """An unchecked certificate."""
    return json_text(family(game.family).solve(game).certificate(game.document()))


def collect(outcome: Outcome, game: Game, certificate: str) -> None:
    """Check the very text that is then saved."""
    value = _proved_value(game, certificate.encode())
    write_text(outcome.file, certificate)
    outcome.value = value


def _proved_value(game: Game, certificate: bytes) -> Real | None:
    node = parse_json(certificate)
    theorem = check.verify(node if isinstance(node, dict) else certificate, game.document())
    try:
        require_asked(node["claim"], family(game.family).question(game))
    except Rejected:
        raise Rejected(f"its claim is of the kind {theorem.kind!r}, not a solution") from None
    return theorem.value
