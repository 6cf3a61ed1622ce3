"""Candidates for a search: integers of low weight, progressions, and subgroup orders."""

from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from random import Random

from .tasks import all_prime

R_FORMS = ("random", "solinas", "low-weight")
_MAX_ORDERS = 10**6  # candidates tried for r


def weight(n: int) -> int:
    """The least number of signed powers of two that sum to n."""
    return (abs(3 * n) ^ abs(n)).bit_count()


def of_weight(low: int, high: int, w: int, rng: Random, top: int | None = None) -> Iterator[int]:
    """Each integer of weight w in [low, high] once, in a random order.

    They are built as non-adjacent forms, from the leading term, at most 2^top, down.
    """
    if w == 0:
        yield from [0] if low <= 0 <= high else []
        return
    if top is None:
        top = max(abs(low), abs(high)).bit_length()
    terms = [(e, sign << e) for e in range(2 * w - 2, top + 1) for sign in (1, -1)]
    terms = [(e, term) for e, term in terms if low - 2**e // 3 <= term <= high + 2**e // 3]
    rng.shuffle(terms)
    for e, term in terms:
        for rest in of_weight(low - term, high - term, w - 1, rng, e - 2):
            yield term + rest


def progression(residue: int, step: int, low: int, high: int, rng: Random) -> Iterator[int]:
    """Each integer = residue mod step in [low, high] once, cyclically from a random start."""
    first = low + (residue - low) % step
    if first > high:
        return iter(())
    start = rng.randrange(first, high + 1, step)
    return chain(range(start, high + 1, step), range(first, start, step))


def subgroup_orders(
    bits: int, form: str, k: int, suits: Callable[[int], bool], rng: Random
) -> Iterator[int]:
    """Odd primes r = 1 mod k of the given size and form, for which ``suits(r)`` holds."""
    if form not in R_FORMS:
        raise ValueError(f"r_form must be one of {', '.join(R_FORMS)}, not {form!r}")
    low, high, step = 2 ** (bits - 1), 2**bits - 1, k if k % 2 == 0 else 2 * k
    if form == "random" and (high - low) // step > _MAX_ORDERS**2:
        candidates: Iterator[int] = (next(progression(1, step, low, high, rng)) for _ in count())
    elif form == "random":
        candidates = progression(1, step, low, high, rng)
    else:
        weights = range(1, 3 if form == "solinas" else bits // 2 + 1)
        candidates = (r for w in weights for r in _odd(low, high, w, rng) if r % step == 1)
    return (r for r in islice(candidates, _MAX_ORDERS) if all_prime(r) and suits(r))


def _odd(low: int, high: int, w: int, rng: Random) -> Iterator[int]:
    """The odd integers of weight w + 1 in [low, high]."""
    for n in of_weight(low // 4, high // 4 + 1, w, rng):
        yield from (r for r in (4 * n + 1, 4 * n - 1) if low <= r <= high)
