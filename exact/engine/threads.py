"""How many threads BLAS may use."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

import cvxopt.blas  # noqa: F401  (its own BLAS must be loaded before the controller looks)
from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
_holder = Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS threads wait by spinning, so many short calls crawl when the cores are busy."""
    # The limit is the whole process's: only one caller at a time may save and restore it.
    if not _holder.acquire(blocking=False):
        yield
        return
    try:
        with _controller().limit(limits=1, user_api="blas"):
            yield
    finally:
        _holder.release()
