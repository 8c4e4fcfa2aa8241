"""What happens to one game, wherever it is solved."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from exact import check
from exact.base.errors import InputError, InputWarning, Rejected, Undecided
from exact.base.files import json_text, read_bytes, write_text
from exact.base.game import Game
from exact.base.proving import require_asked
from exact.check.core.shapes import parse_json
from exact.check.lemmas.algebraic import Real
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
    failure: Rejected | InputError | Undecided | None = None
    warnings: list[str] = field(default_factory=list)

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
                self.failure = Undecided(f"{type(error).__name__}: {error}")
        self.warnings += [str(each.message) for each in caught if each.category is InputWarning]


def resume(outcome: Outcome, options: ReadOptions) -> Game | None:
    """The game, if it is still to be solved: it can be read, and no certificate proves it yet."""
    with outcome.recording():
        game = load_game(outcome.task.source, replace(options, parameter=outcome.task.setting))
        if not outcome.task.certificate.is_file():
            return game
        try:
            earlier = read_bytes(outcome.task.certificate, is_input=False)
            outcome.value = _proved_value(game, earlier)
            outcome.is_kept = True
        except (Rejected, Undecided) as error:
            outcome.warnings.append(f"{outcome.task.certificate} is not kept: {error}")
            return game
    return None


def propose(game: Game) -> str:
    """An unchecked certificate."""
    return json_text(family(game.family).solve(game).certificate(game.document()))


def collect(outcome: Outcome, game: Game, certificate: str) -> None:
    """Check the very text that is then saved."""
    value = _proved_value(game, certificate.encode())
    write_text(outcome.task.certificate, certificate)
    outcome.value = value


def _proved_value(game: Game, certificate: bytes) -> Real | None:
    node = parse_json(certificate)
    theorem = check.verify(node if isinstance(node, dict) else certificate, game.document())
    try:
        require_asked(node["claim"], family(game.family).question(game))
    except Rejected:
        raise Rejected(f"its claim is of the kind {theorem.kind!r}, not a solution") from None
    return theorem.value
