"""Keeping other threads away from Sage's objects.

PARI crashes when one of its objects is freed outside the main thread, and Python collects cyclic
garbage in whichever thread happens to allocate. So while a pool's threads are alive, that garbage
is left for the main thread's next full collection.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from ._kernels.core import collect_on_main_thread_only


@contextmanager
def guarding_pari() -> Iterator[None]:
    """Around a pool of ours."""
    gc.callbacks.append(collect_on_main_thread_only)
    try:
        yield
    finally:
        gc.callbacks.remove(collect_on_main_thread_only)


@cache
def guard_pari_from_now_on() -> None:
    """For the caller's executor, whose threads outlive the call."""
    gc.callbacks.append(collect_on_main_thread_only)
