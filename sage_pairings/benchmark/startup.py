"""What is paid once, each measured in a new process in which Sage is already running."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from os import environ, pathsep
from typing import Any

from .._sage import ENVIRONMENT
from ..curves.catalogue import curve_names, named_curve
from ..papers.measuring import require
from .pairings import DROP_IN, sage_arguments
from .results import Result

_PROGRAM = """
import pickle, sys, time, {sage}
from sage.structure.proof.all import arithmetic

def timed(call, *arguments):
    start = time.perf_counter()
    value = call(*arguments)
    return time.perf_counter() - start, value

def load():
    import sage_pairings as sp
    sp.named_curve, sp.tate_pairing  # names load their modules on first use
    return sp

def ready(name):
    C = sp.named_curve(name)
    C.pairing(C.G1().gen(), C.G2().gen())

import_time, sp = timed(load)
arithmetic(False)
given = pickle.load(sys.stdin.buffer)
arithmetic(True)
pickle.dump({expression}, sys.stdout.buffer)
"""


def _in_new_process(expression: str, given: Any) -> Any:
    program = _PROGRAM.format(sage=ENVIRONMENT, expression=expression)
    child = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps(given),
        stdout=subprocess.PIPE,
        env=environ | {"PYTHONPATH": pathsep.join(sys.path)},
        check=True,
    )
    return pickle.loads(child.stdout)


def startup(quick: bool) -> Iterator[Result]:
    """The import, and from a curve's name to its first pairing value, against limits"""
    names = curve_names()
    expression = "[import_time, *(timed(ready, name)[0] for name in given)]"
    runs = [_in_new_process(expression, names) for _ in range(1 if quick else 3)]
    imported, *times = map(min, zip(*runs, strict=True))
    yield Result("import, with named_curve and tate_pairing", imported, 0.3, 1)
    slowest = sorted(zip(times, names, strict=True), reverse=True)
    for rank, (seconds, name) in enumerate(slowest):
        if rank < 3 or seconds > 1:
            note = f"number {rank + 1} of {len(names)}, from the slowest"
            yield Result(f"named_curve({name!r})", seconds, 1, 1, note=note)


def first_call(quick: bool) -> Iterator[Result]:
    """What the first tate_pairing on a new curve adds to a later one, against a limit"""
    cases = [sage_arguments(named_curve(name)) for name in DROP_IN]
    expression = "[[timed(sp.tate_pairing, *case) for _ in range(2)] for case in given]"
    runs = [_in_new_process(expression, cases) for _ in range(1 if quick else 3)]
    for name, (P, *arguments), *calls in zip(DROP_IN, cases, *runs, strict=True):
        value = P.tate_pairing(*arguments)
        require(all(str(z) == str(value) for pair in calls for _, z in pair), f"tate on {name}")
        yield Result(name, min(first - later for (first, _), (later, _) in calls), 1, 1)
