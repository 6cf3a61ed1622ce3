"""Running a search: batches go out to any executor, and their hits come back in order.

The batches are made here, from a private random generator, so the answer depends on the seed and
not on the number of workers.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice
from random import Random
from time import monotonic
from typing import Any, TypeVar

from .._sage import current_randstate
from .._threads import guard_pari_from_now_on, guarding_pari
from ..formats.numbers import integer

MAX_TRIALS = 10**7
BATCH = 256
_MAX_PENDING = 512

T = TypeVar("T")
Job = tuple[Any, ...]  # the arguments of a task; the first is its batch of candidates


class SearchError(ValueError):
    """A search ended without a result: it ran out of candidates, or reached ``max_trials``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.family("bn").search(p_bits=254, weight=1)
        Traceback (most recent call last):
        ...
        sage_pairings.generation.search.SearchError: found no seed of the family bn with p_bits=254, weight=1
    """  # noqa: E501


def generator(seed: Any) -> Random:
    """A private random generator; without a seed, one is drawn from Sage's random state."""
    if seed is None:
        return Random(current_randstate().python_random().getrandbits(128))
    return Random(integer(seed, "seed", minimum=0))


def batches(candidates: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    """The candidates, in lists of the given size."""
    iterator = iter(candidates)
    while batch := list(islice(iterator, size)):
        yield batch


def scan(
    task: Callable[..., list[T]], jobs: Iterable[Job], label: str, workers: Any, max_trials: Any
) -> Iterator[T]:
    """The hits of ``task(*job)`` for each job, in the order of the jobs."""
    max_trials = integer(max_trials, "max_trials", minimum=1)
    trials = 0
    with ExitStack() as stack:
        executor = _executor(workers, stack)
        progress = stack.enter_context(closing(_Progress(label)))
        results = stack.enter_context(closing(_results(task, jobs, executor)))
        for size, hits in results:
            trials += max(size, 1)
            progress.show(trials)
            if hits:
                progress.close()
                yield from hits
            if trials >= max_trials:
                raise SearchError(
                    f"the {label} search stopped after {trials} candidates; "
                    "raise max_trials, or ask for less"
                )


def _executor(workers: Any, stack: ExitStack) -> Any:
    """The caller's executor, a pool that lasts as long as the stack, or None for this process."""
    if hasattr(workers, "submit"):
        guard_pari_from_now_on()
        return workers
    count = 1 if workers is None else integer(workers, "workers", minimum=1, maximum=1024)
    if count == 1:
        return None
    stack.enter_context(guarding_pari())
    # Forking, as Sage's own @parallel does, spares scripts an `if __name__ == "__main__"` guard.
    context = multiprocessing.get_context("fork")
    on_interrupt = (signal.SIGINT, signal.SIG_IGN)  # this process ends the pool instead
    return stack.enter_context(ProcessPoolExecutor(count, context, signal.signal, on_interrupt))


def _results(task: Callable[..., list[T]], jobs: Iterable[Job], executor: Any) -> Any:
    """Each job's size and hits. The longer the search has run, the more jobs are kept in flight."""
    if executor is None:
        yield from ((len(job[0]), task(*job)) for job in jobs)
        return
    jobs = iter(jobs)
    pending: deque[tuple[int, Any]] = deque()
    window = 4
    try:
        while True:
            for job in islice(jobs, window - len(pending)):
                pending.append((len(job[0]), executor.submit(task, *job)))
            if not pending:
                return
            size, future = pending.popleft()
            yield size, future.result()
            window = min(window + 1, _MAX_PENDING)
    finally:
        for _, future in pending:
            future.cancel()


class _Progress:
    """One line on a terminal or in a notebook, from the first second on, erased at the end."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._visible = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._start = monotonic()
        self._due = 1.0
        self._width = 0

    def show(self, trials: int) -> None:
        elapsed = monotonic() - self._start
        if self._visible and elapsed >= self._due:
            line = f"{self._label} search: {trials:,} candidates in {elapsed:.0f} s"
            self._due, self._width = elapsed + 0.25, len(line)
            print("\r" + line, end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0
