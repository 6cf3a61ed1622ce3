"""Note which threads free cyclic garbage, where PARI's objects may lie. Needs a fresh process."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import current_thread, main_thread

import sage_pairings as sp

freed_by = []


class Garbage:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        freed_by.append(current_thread())


def litter(phase, info):
    """Whenever the main thread has tidied up, leave more for the next collection."""
    if phase == "stop" and current_thread() is main_thread():
        Garbage()


C, executor = sp.named_curve("bn254"), ThreadPoolExecutor(2)
call = {
    "pairings": lambda: C.pairings([(C.G1().gen(), C.G2().gen())] * 40),
    "processes": lambda: sp.family("bn").search(100, seed=1, workers=2),
    "executor": lambda: (
        sp.family("bn").search(100, seed=1, workers=executor),
        executor.submit(gc.collect).result(),
    ),
}[sys.argv[1]]
gc.set_threshold(10)
gc.callbacks.append(litter)
for _ in range(10):
    call()
gc.callbacks.remove(litter)
gc.collect()
print(*{thread.name for thread in freed_by})
