"""A sweep on a Dask cluster. Workers only propose: games are read, and proofs checked, here."""

from collections import deque
from collections.abc import Generator, Sequence
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Game
from exact.formats.options import ReadOptions
from exact.sweep.plan import Task
from exact.sweep.steps import Outcome, collect, propose, resume

_CONNECT_SECONDS = 10
_IN_FLIGHT = 1000  # games held in memory, unless the user says how many


def outcomes(
    tasks: Sequence[Task], options: ReadOptions, jobs: int | None, address: str
) -> Generator[Outcome, None, None]:
    """Each task's outcome, as it comes. The scheduler gives a lost worker's games to the others."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs the dask extra: pip install ".[dask]" in a clone'
        ) from None
    try:
        # A client that is given a malformed address hangs when it is closed.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {quote(address)}: {error}") from None

    waiting = deque(map(Outcome, tasks))
    running: dict[Any, tuple[Outcome, Game]] = {}
    with client:
        finished = distributed.as_completed(loop=client.loop)
        while waiting or running:
            if waiting and len(running) < (jobs or _IN_FLIGHT) and not finished.has_ready():
                outcome = waiting.popleft()
                if (game := resume(outcome, options)) is not None:
                    with outcome.recording():
                        future = client.submit(propose, game, pure=False)
                        running[future] = outcome, game
                        finished.add(future)
                        continue
            else:
                future = next(finished)
                outcome, game = running.pop(future)
                with outcome.recording():
                    if future.cancelled():
                        raise Undecided("the scheduler was lost, or it cancelled the game")
                    collect(outcome, game, future.result())
            yield outcome
