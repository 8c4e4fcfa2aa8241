"""A sweep on a Dask cluster. Workers only propose: games are read, and proofs checked, here."""

import asyncio
import logging
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Game
from exact.formats.options import ReadOptions
from exact.sweep.plan import Task
from exact.sweep.steps import Outcome, collect, propose, resume

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 30  # of silence, after which the scheduler counts as lost
_POLL_SECONDS = 1
_IN_FLIGHT = 1000  # games held in memory, unless the user says how many


def outcomes(
    tasks: Sequence[Task], options: ReadOptions, jobs: int | None, address: str
) -> Generator[Outcome, None, None]:
    """Each task's outcome, as it comes. The scheduler gives a lost worker's games to the others."""
    waiting = deque(map(Outcome, tasks))
    running: dict[Future[str], tuple[Outcome, Game]] = {}
    with _connected(address) as client:
        while waiting or running:
            has_room = waiting and len(running) < (jobs or _IN_FLIGHT)
            finished = wait(running, 0 if has_room else _POLL_SECONDS, FIRST_COMPLETED).done
            for future in finished:
                if future.cancelled() or future.exception():
                    _require_answer(client, address)  # else the game itself failed
                outcome, game = running.pop(future)
                with outcome.recording():
                    if future.cancelled():
                        raise Undecided("the scheduler cancelled the game")
                    collect(outcome, game, future.result())
                yield outcome
            if not has_room and not finished:
                _require_answer(client, address)
            elif has_room:
                outcome = waiting.popleft()
                if (unsolved := resume(outcome, options)) is not None:
                    with outcome.recording():
                        running[_submit(client, unsolved)] = outcome, unsolved
                        continue
                    _require_answer(client, address)
                yield outcome


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs the dask extra: pip install ".[dask]" in a clone'
        ) from None
    # Dask logs a lost connection with tracebacks, from its own thread, and we report it ourselves.
    silenced = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        try:
            # A client that is given a malformed address hangs when it is closed.
            distributed.comm.get_address_host_port(address)
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            cause = str(error) or "it does not answer"
            raise InputError(
                f"cannot reach a Dask scheduler at {quote(address)}: {cause}"
            ) from None
        try:
            yield client
        finally:
            with suppress(OSError):  # which includes a timeout
                client.close(timeout=_POLL_SECONDS * 3)
    finally:
        logging.disable(silenced)


def _submit(client: Any, game: Game) -> Future[str]:
    """Dask's own ways to wait for a result have no time limit while they fetch it."""

    async def fetch(future: Any) -> str:
        return str(await future)

    proposal = fetch(client.submit(propose, game, pure=False))
    return asyncio.run_coroutine_threadsafe(proposal, client.loop.asyncio_loop)


def _require_answer(client: Any, address: str) -> None:
    with suppress(OSError, AttributeError, RuntimeError):  # a closing client drops its parts
        client.sync(client.scheduler.echo, data="", callback_timeout=_ANSWER_SECONDS)
        if client.status == "running":
            return
    raise Undecided(
        f"the Dask scheduler at {quote(address)} has stopped answering; what was proved is saved, "
        "so run the same command again to resume"
    )
