"""The search for seeds x of a polynomial family, by size, weight and 2-adicity."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import gcd
from random import Random
from typing import Any

from ..formats.numbers import integer
from . import integers, tasks
from .parameters import MAX_P_BITS
from .polynomials import rational, sized_intervals, two_adic_classes
from .search import batches, generator, scan

_RARE = 1000  # with fewer integral seeds than one in this many, low weight is not the default

Region = tuple[int, int, int, int]  # the x in [low, high] with x = c mod step


def seeds(
    p: Any,
    r: Any,
    classes: tuple[int, list[int]],
    p_bits: Any,
    r_bits: Any,
    weight: Any,
    two_adicity: Any,
    seed: Any,
    workers: Any,
    max_trials: Any,
) -> Iterator[int]:
    """The x in the given residue classes at which p and r are prime and as wished."""
    wishes = ((p, p_bits, "p_bits"), (r, r_bits, "r_bits"))
    sizes = [(f, integer(n, name, 2, MAX_P_BITS)) for f, n, name in wishes if n is not None]
    if not sizes:
        raise ValueError("give p_bits or r_bits")
    intervals = sized_intervals(sizes)
    if not intervals:
        wanted = " and ".join(f"{name} = {n}" for _, n, name in wishes if n is not None)
        raise ValueError(f"no integer x gives {wanted} in this family")
    s = integer(two_adicity, "two_adicity", 0, sizes[-1][1])
    two_adic = list(two_adic_classes(r, s)) if s else [(0, 1)]
    regions = [(*interval, *residue) for interval in intervals for residue in two_adic]

    rng = generator(seed)
    rng.shuffle(regions)
    modulus, residues = classes
    x_bits = max(abs(end) for interval in intervals for end in interval).bit_length()
    if weight == "any" or weight is None and modulus > _RARE * len(residues):
        candidates = _dense(regions, modulus, residues, rng)
    elif weight is None:
        candidates = _sparse(regions, range(x_bits // 2 + 3), rng)
    else:
        most = min(integer(weight, "weight", minimum=1), x_bits // 2 + 1)
        candidates = _sparse(regions, range(most, -1, -1), rng)
    size = max(16, min(1024, 2**30 // (x_bits * p.degree() + 1) ** 2))  # keeps each job short
    polynomials = rational(p), rational(r)
    jobs = ((batch, *polynomials) for batch in batches(candidates, size))
    hits = scan(tasks.prime_seeds, jobs, "seed", workers, max_trials)
    return (x for x in hits if x % modulus in residues)


def _sparse(regions: list[Region], weights: range, rng: Random) -> Iterator[int]:
    """Seeds c + step * z, where the weights of c and z add up to each of the weights in turn."""
    for w in weights:
        for low, high, c, step in regions:
            if (rest := w - integers.weight(c)) >= 0:
                zs = integers.of_weight(-((c - low) // step), (high - c) // step, rest, rng)
                yield from (c + step * z for z in zs)


def _dense(regions: list[Region], modulus: int, residues: list[int], rng: Random) -> Iterator[int]:
    """All the integral seeds, each progression from a random start."""
    progressions = []
    for low, high, c, step in regions:
        common = gcd(step, modulus)
        period = modulus // common
        for residue in residues:
            if (residue - c) % common == 0:
                z = (residue - c) // common * pow(step // common, -1, period)
                progressions.append(
                    integers.progression(c + step * z, step * period, low, high, rng)
                )
    return _interleave(progressions)


def _interleave(iterators: Iterable[Iterator[int]]) -> Iterator[int]:
    queue = deque(iterators)
    while queue:
        iterator = queue.popleft()
        if (x := next(iterator, None)) is not None:
            yield x
            queue.append(iterator)
