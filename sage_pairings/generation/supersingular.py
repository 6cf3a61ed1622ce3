"""Supersingular curves: k = 2 over large primes, and good degrees m in characteristic 2 and 3."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import gcd
from typing import Any, NamedTuple

from .._sage import elliptic_curve
from ..curves.pairing_curve import PairingCurve
from ..curves.supersingular import supersingular_curve
from ..fields.bridge import sage_field
from ..fields.moduli import sparse_modulus
from ..formats.numbers import integer, shorten
from ..reference.supersingular import embedding_degree, group_order
from . import tasks
from .integers import progression, subgroup_orders
from .parameters import MAX_P_BITS, Parameters
from .search import MAX_TRIALS, SearchError, batches, generator, scan

_CONSTANTS = {(2, 1): (0, 1), (2, 2): (0, 1), (3, 1): (1, -1)}  # b, by characteristic and genus


def supersingular_prime_curve(
    p_bits: Any,
    r_bits: Any = None,
    *,
    r: Any = None,
    D: Any = -4,
    r_form: str = "solinas",
    seed: Any = None,
    workers: Any = None,
    max_trials: Any = MAX_TRIALS,
) -> PairingCurve:
    """A curve with p + 1 points, k = 2 and a distortion map, so that G2 is G1.

    It is y^2 = x^3 + x with p = 3 mod 4 for D = -4, and y^2 = x^3 + 1 with p = 2 mod 3 for D = -3.
    A given ``r`` may be composite, and is not factored. The other arguments are those of
    :func:`cocks_pinch`, but r is a Solinas prime unless ``r_form`` says otherwise.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.supersingular_prime_curve(256, 80, seed=1)
        sage: C.trace(), C.embedding_degree(), C.G1() is C.G2()
        (0, 2, True)
        sage: sp.supersingular_prime_curve(64, r=1009 * 1013, D=-3, seed=1).subgroup_order()
        1022117
    """
    found = supersingular_parameters(
        p_bits, r_bits, r=r, D=D, r_form=r_form, seed=seed, workers=workers, max_trials=max_trials
    )
    for p, _, order, _, discriminant in found:
        E = elliptic_curve(sage_field(p), [1, 0] if discriminant == -4 else [0, 1])
        return PairingCurve(E, order, p + 1)
    raise SearchError(
        "no r of this size and form has a prime p = hr - 1 of this size: raise p_bits"
    )


def supersingular_parameters(
    p_bits: Any,
    r_bits: Any = None,
    *,
    r: Any = None,
    D: Any = -4,
    r_form: str = "solinas",
    seed: Any = None,
    workers: Any = None,
    max_trials: Any = MAX_TRIALS,
) -> Iterator[Parameters]:
    """The numbers of one such curve after another; D names the curve's automorphisms."""
    p_bits, D = integer(p_bits, "p_bits", 4, MAX_P_BITS), integer(D, "D")
    if D not in (-3, -4):
        raise ValueError(f"D must be -4 (y^2 = x^3 + x) or -3 (y^2 = x^3 + 1), not {shorten(D)}")
    if (r is None) == (r_bits is None):
        raise ValueError("give exactly one of r_bits and r")
    rng = generator(seed)
    step = 4 if D == -4 else 6
    orders: Iterable[int]
    if r is None:
        r_bits = integer(r_bits, "r_bits", 3, MAX_P_BITS)
        orders = subgroup_orders(r_bits, r_form, 2, lambda r: gcd(r, step) == 1, rng)
    else:
        r = integer(r, "r", minimum=3)
        if gcd(r, step) != 1:
            raise ValueError(f"r must be prime to {step}, which divides the cofactor")
        orders, r_bits = [r], r.bit_length()
    if p_bits < r_bits + 2:
        raise ValueError(
            f"p_bits = {p_bits} is too small: p + 1 is a multiple of {step}r, "
            f"so a {r_bits}-bit r needs {r_bits + 2} bits or more"
        )

    def candidates(r: int) -> Iterator[int]:
        ps = progression(-1, step * r, 2 ** (p_bits - 1), 2**p_bits - 1, rng)
        # A cofactor that shares a factor with r makes the pairing degenerate.
        return (p for p in islice(ps, 100 * p_bits) if gcd((p + 1) // r, r) == 1)

    jobs = ((batch, r) for r in orders for batch in batches(candidates(r), 64))
    hits = scan(tasks.primes, jobs, "supersingular", workers, max_trials)
    return (Parameters(p, 0, r, 2, D) for p, r in hits)


class NearPrimeOrder(NamedTuple):
    """The curve with constant b over the field of degree m has cofactor * r points, r prime."""

    characteristic: int
    genus: int
    m: int
    b: int
    cofactor: int
    r: int

    def curve(self) -> PairingCurve:
        """That curve and its subgroup of order r, over a field with a sparse modulus."""
        p, m = self.characteristic, self.m
        F = sage_field(p, sparse_modulus(p, m))
        return supersingular_curve(F, self.b, self.genus, self.r)


def near_prime_orders(
    characteristic: Any,
    degrees: Iterable[Any],
    genus: Any = 1,
    *,
    max_cofactor: Any = 2**20,
    workers: Any = None,
) -> list[NearPrimeOrder]:
    """The supersingular curves in characteristic 2 or 3 whose order is a prime times a cofactor.

    Both curves are tried for each admissible m in ``degrees``. Each result has a method
    ``curve()``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: found = sp.near_prime_orders(2, range(100, 250), genus=2, max_cofactor=20000)
        sage: [(c.m, c.b, c.cofactor) for c in found]
        [(103, 0, 16081), (181, 0, 13), (211, 0, 13), (239, 1, 1)]
        sage: found[0].curve().subgroup_order().nbits()
        193
    """
    p, genus = integer(characteristic, "characteristic"), integer(genus, "genus")
    if (p, genus) not in _CONSTANTS:
        raise ValueError("the genus must be 1 or 2 in characteristic 2, or 1 in characteristic 3")
    k = embedding_degree(p, genus)
    max_cofactor = integer(max_cofactor, "max_cofactor", 1, 2**28)
    if not isinstance(degrees, Iterable):
        degrees = [degrees]
    ms = sorted({integer(m, "m", 0, 4096) for m in degrees})
    orders = (
        (m, b, int(group_order(p, genus, m, b)))
        for m in ms
        if m >= 3 and gcd(m, k) == 1
        for b in _CONSTANTS[p, genus]
    )
    jobs = ((batch, k, max_cofactor) for batch in batches(orders, 2))
    hits = scan(tasks.near_primes, jobs, "near-prime order", workers, MAX_TRIALS)
    return [NearPrimeOrder(p, genus, *hit) for hit in hits]
