"""From a wish to the first pairing value."""

from collections.abc import Callable, Iterator
from functools import partial
from os import cpu_count
from time import perf_counter
from typing import Any

from ..curves.catalogue import named_curve
from ..curves.comparison import interleaved
from ..generation.cocks_pinch import cocks_pinch
from ..generation.families import family
from ..papers.measuring import require, require_pairing
from .results import Result, checked_pairing, race


def _until_first_value(generate: Callable[..., Any], seed: int) -> float:
    start = perf_counter()
    C = generate(seed=seed)
    P, Q = C.G1().gen(), C.G2().gen()
    value = C.pairing(P, Q)
    elapsed = perf_counter() - start
    require_pairing(C, value, P, Q, None)
    return elapsed


def generation(quick: bool) -> Iterator[Result]:
    """From the call to the first pairing value, against a limit: the slowest of several seeds"""
    for label, generate, limit in (
        ("Cocks-Pinch, k = 6, 512 and 160 bits", partial(cocks_pinch, 6, -3, 160, p_bits=512), 2),
        ("BLS12, 381 bits", lambda seed: family("bls12").generate(381, seed=seed), 5),
    ):
        seeds = range(1, 3 if quick else 6)
        yield Result(label, max(_until_first_value(generate, seed) for seed in seeds), limit, 1)


def workers(quick: bool) -> Iterator[Result]:
    """A long search on two workers against one"""
    count = 16 if quick else 24
    label = f"{count} BN seeds for 512 bits"
    if (cpu_count() or 1) < 2:
        yield Result(label, note="needs two cores")
        return
    search = partial(family("bn").search, 512, weight="any", count=count, seed=1)
    found: set[tuple[int, ...]] = set()
    calls = {n: partial(lambda n: found.add(tuple(search(workers=n))), n) for n in (2, 1)}
    times = interleaved(calls, rounds=1 if quick else 8)
    require(len(found) == 1, "the search on two workers")
    yield Result(label, min(times[2]), min(times[1]), 1.6, speed_up=True)


def fresh(quick: bool) -> Iterator[Result]:
    """A BLS12 curve generated now, with 381 bits and a seed of weight 6, against bls12-381"""
    bls12, named = family("bls12"), checked_pairing(named_curve("bls12-381"), "optimal-ate-fast")
    for seed in range(1, 2 if quick else 4):
        [x] = bls12.search(381, weight=6, seed=seed)
        ours = checked_pairing(bls12.curve(x), "optimal-ate-fast")
        yield Result(f"x = {int(x):#x}", *race(ours, named, quick), 1.2)
