"""A sweep on this machine's cores.

The standard library's pools fail or hang as a whole when one process dies, as it does when a game
exhausts the memory. Here that costs only the game in hand.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from exact.base.errors import Undecided
from exact.formats.options import ReadOptions
from exact.sweep.plan import Task
from exact.sweep.steps import Outcome, collect, propose, resume

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def outcomes(
    tasks: Sequence[Task], options: ReadOptions, jobs: int | None
) -> Generator[Outcome, None, None]:
    """Each task's outcome, as it comes."""
    waiting = deque(tasks)
    workers = [_Worker(options) for _ in range(min(jobs or _cores(), len(tasks)))]
    try:
        while True:
            for worker in workers:
                if waiting and worker.task is None:
                    worker.assign(waiting.popleft())
            busy = {worker.pipe: (worker, worker.task) for worker in workers if worker.task}
            if not busy:
                return
            ready = wait(list(busy))
            for worker, task in (busy[pipe] for pipe in busy if pipe in ready):
                yield worker.answer(task)
    finally:
        for worker in workers:
            worker.stop()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.task: Task | None = None
        self.start()

    def start(self) -> None:
        # A fork would inherit the progress thread's locks, and BLAS threads already started.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, self.options), daemon=True)
        self.process.start()
        theirs.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def assign(self, task: Task) -> None:
        self.task = task
        with suppress(ConnectionError):  # `answer` notices a dead process
            self.pipe.send(task)

    def answer(self, task: Task) -> Outcome:
        self.task = None
        try:
            outcome: Outcome = self.pipe.recv()
        except (EOFError, ConnectionError):
            self.stop()
            self.start()
            return Outcome(task, failure=Undecided("its process died, perhaps for lack of memory"))
        return outcome


def _serve(pipe: "Connection[Any, Any]", options: ReadOptions) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops us
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))  # no BLAS has been loaded yet
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            outcome = Outcome(pipe.recv())
            if (game := resume(outcome, options)) is not None:
                with outcome.recording():
                    collect(outcome, game, propose(game))
            pipe.send(outcome)


def _follow_parent() -> None:
    """A killed sweep must leave no process behind."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
