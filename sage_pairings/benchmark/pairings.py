"""Pairings against Sage's, and against one another."""

import resource
import sys
from collections.abc import Iterator
from functools import partial
from os import cpu_count
from pathlib import Path
from typing import Any

from ..curves.catalogue import named_curve
from ..curves.comparison import interleaved
from ..pairings.functions import tate_pairing, weil_pairing
from ..papers.measuring import require
from ..papers.timing import Call
from .results import Result, checked_pairing, least, race

DROP_IN = {"le-liu-k12": 10, "le-liu-k18": 10, "freeman-k10": 10, "scott-nss-512": 5}


def sage_arguments(C: Any) -> tuple[Any, ...]:
    """The arguments (P, Q, r, k, q) of Sage's Tate pairing, for the generators."""
    points = C.lift(C.G1().gen(), C.G2().gen())
    return *points, C.subgroup_order(), C.embedding_degree(), C.base_field().order()


def _sage_tate(C: Any) -> Call:
    P, Q, r, k, q = sage_arguments(C)
    call = partial(P.tate_pairing, Q, r, k, q)
    ours = C.pairing(C.G1().gen(), C.G2().gen())
    require(ours.field_element() == call() ** C.tate_exponent(), f"the pairing on {C}")
    return call


def headline(quick: bool) -> Iterator[Result]:
    """C.pairing on group elements, against Sage's tate_pairing on the same points"""
    for name, target in (("ss2-239", 2500), ("ss3-97", 3000), ("bkls-512", 12)):
        C = named_curve(name)
        ours = partial(C.pairing, C.G1().gen(), C.G2().gen())
        yield Result(name, *race(ours, _sage_tate(C), quick), target, speed_up=True)


def growth(quick: bool) -> Iterator[Result]:
    """eta_T on the largest field, against the smallest: at most the cube of the ratio of degrees"""
    for p, (small, large) in {2: (239, 1223), 3: (97, 509)}.items():
        times = least(
            {m: checked_pairing(named_curve(f"ss{p}-{m}")) for m in (small, large)}, quick
        )
        label = f"ss{p}-{large} against ss{p}-{small}"
        yield Result(label, times[large], times[small], (large / small) ** 3)


def _resident_kilobytes() -> float:
    """The resident memory; its peak where the system does not tell the present size."""
    if (statm := Path("/proc/self/statm")).exists():
        return int(statm.read_text().split()[1]) * resource.getpagesize() / 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1024 if sys.platform == "darwin" else peak


def memory(quick: bool) -> Iterator[Result]:
    """Growth of the resident memory, against a limit of one byte a pairing"""
    call, count = checked_pairing(named_curve("ss2-239")), 20_000 if quick else 1_000_000
    sizes = []
    for length in (1000, count):
        for _ in range(length):
            call()
        sizes.append(_resident_kilobytes())
    yield Result(f"{count:,} pairings on ss2-239", sizes[1] - sizes[0], count / 1024, 1, unit="kB")


def drop_in(quick: bool) -> Iterator[Result]:
    """The functions on Sage's points, conversions included, against Sage's methods"""
    for name, tate_target in DROP_IN.items():
        P, Q, r, k, q = sage_arguments(named_curve(name))
        for function, arguments, target in (
            (tate_pairing, (Q, r, k, q), tate_target),
            (weil_pairing, (Q, r), 5),
        ):
            label = f"{function.__name__} on {name}"
            ours = partial(function, P, *arguments)
            theirs = partial(getattr(P, function.__name__), *arguments)
            require(ours() == theirs(), label)
            yield Result(label, *race(ours, theirs, quick), target, speed_up=True)


def scott(quick: bool) -> Iterator[Result]:
    """Scott's curve against the supersingular one, and counts against the printed ones"""
    nss, supersingular = named_curve("scott-nss-512"), named_curve("bkls-512")
    times = race(checked_pairing(nss), checked_pairing(supersingular), quick)
    yield Result("scott-nss-512 against bkls-512", *times, 1)
    for C, algorithm, printed in (
        (supersingular, "bkls", 4070),
        (nss, "scott-3", 3163),
        (nss, "scott-4", 3329),
    ):
        products = C.count_operations(algorithm).base_products()
        yield Result(f"products of {algorithm} on {C.name()}", products, printed, 1, unit="M")


def genus2(quick: bool) -> Iterator[Result]:
    """The default pairing on genus2-103"""
    C = named_curve("genus2-103")
    degenerate, general = checked_pairing(C, degenerate=True), checked_pairing(C)
    times = race(degenerate, _sage_tate(named_curve("ss2-239")), quick)
    yield Result("degenerate, against Sage on ss2-239", *times, 1500, speed_up=True)
    yield Result("general against degenerate divisors", *race(general, degenerate, quick), 4)


def threads(quick: bool) -> Iterator[Result]:
    """C.pairings on two threads against one"""
    label = "a batch on bls12-381"
    if (cpu_count() or 1) < 2:
        yield Result(label, note="needs two cores")
        return
    C = named_curve("bls12-381")
    P, Q = C.G1().gen(), C.G2().gen()
    pairs = [(n * P, Q) for n in range(1, 65 if quick else 257)]
    two, one = (partial(C.pairings, pairs, threads=n) for n in (2, 1))
    require(two() == one() == [C.GT().gen() ** (n + 1) for n in range(len(pairs))], label)
    times = interleaved({2: two, 1: one}, 5 if quick else 50)
    yield Result(label, min(times[2]), min(times[1]), 1.8, speed_up=True)
