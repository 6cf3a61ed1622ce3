"""MNT curves (k = 3, 4, 6) and Freeman's (k = 10): sparse families, solved by Pell equations.

In these families 4p(x) - t(x)^2 is quadratic, so for each discriminant D the CM equation is a conic
with few integer points. The search walks through the discriminants, smallest first.
"""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import Any

from .._sage import ZZ, pari
from ..curves.pairing_curve import PairingCurve
from ..curves.paper_families import FREEMAN_K10, mnt
from ..formats.numbers import integer, shorten
from ..reference.families import Polynomials
from . import tasks
from .cm import MAX_CLASS_NUMBER, check_discriminant, class_number
from .parameters import MAX_P_BITS, Parameters, first_curve
from .polynomials import rational
from .search import batches, scan

MAX_DISCRIMINANT = 10**6


def mnt_curve(
    k: Any,
    p_bits: Any = None,
    *,
    D: Any = None,
    max_cofactor: Any = 4,
    max_discriminant: Any = MAX_DISCRIMINANT,
    workers: Any = None,
    max_class_number: Any = MAX_CLASS_NUMBER,
) -> PairingCurve:
    """The MNT curve of embedding degree 3, 4 or 6 with the smallest discriminant.

    INPUT:

    - ``p_bits`` -- the size of p, or a pair (least, most). These curves are rare: allow a range
    - ``D`` -- one discriminant, in place of a search; its largest p comes first
    - ``max_cofactor`` -- the largest #E/r; 1 gives the prime-order curves of MNT's paper
    - ``max_discriminant`` -- where the search gives up

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.mnt_curve(6, D=-62003)
        sage: C.base_field().order(), C.cofactor()
        (625852803282871856053922297323874661378036491717, 3)
        sage: sp.mnt_curve(4, (40, 80), max_cofactor=1).cofactor()
        1
    """
    found = mnt_parameters(
        k, p_bits, D=D, max_cofactor=max_cofactor, max_discriminant=max_discriminant,
        workers=workers,
    )  # fmt: skip
    return _first(found, "MNT", D, max_class_number, "p_bits, max_cofactor or max_discriminant")


def freeman_curve(
    p_bits: Any = None,
    *,
    D: Any = None,
    max_discriminant: Any = 20 * MAX_DISCRIMINANT,
    workers: Any = None,
    max_class_number: Any = MAX_CLASS_NUMBER,
) -> PairingCurve:
    """A prime-order curve of embedding degree 10. The arguments are those of :func:`mnt_curve`.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.freeman_curve(D=-1666603).base_field().order()
        503189899097385532598615948567975432740967203

    The 234-bit curve of Freeman's paper needs a long computation, which has to be asked for::

        sage: sp.freeman_curve(D=-1227652867)
        Traceback (most recent call last):
        ...
        ValueError: D = -1227652867 has class number 5328, above the limit of 1000; raise max_class_number to compute its class polynomial all the same
    """  # noqa: E501
    found = freeman_parameters(p_bits, D=D, max_discriminant=max_discriminant, workers=workers)
    return _first(found, "Freeman", D, max_class_number, "p_bits or max_discriminant")


def mnt_parameters(
    k: Any,
    p_bits: Any = None,
    *,
    D: Any = None,
    max_cofactor: Any = 4,
    max_discriminant: Any = MAX_DISCRIMINANT,
    workers: Any = None,
) -> Iterator[Parameters]:
    """The numbers of all such MNT curves, with no CM computation."""
    k = integer(k, "k")
    if k not in (3, 4, 6):
        raise ValueError(f"MNT curves have embedding degree 3, 4 or 6, not {shorten(k)}")
    cofactors = range(1, integer(max_cofactor, "max_cofactor", 1, 32) + 1)
    families = [mnt(k, h, d) for h in cofactors for d in range(1, 4 * h)]
    families = [family for family in families if _can_be_prime(family)]
    return _solve(families, "MNT", p_bits, D, (4, (0, 3)), max_discriminant, workers)


def freeman_parameters(
    p_bits: Any = None,
    *,
    D: Any = None,
    max_discriminant: Any = 20 * MAX_DISCRIMINANT,
    workers: Any = None,
) -> Iterator[Parameters]:
    """The numbers of all such Freeman curves, with no CM computation."""
    return _solve([FREEMAN_K10], "Freeman", p_bits, D, (120, (43, 67)), max_discriminant, workers)


def _first(
    found: Iterator[Parameters], label: str, D: Any, max_class_number: Any, bounds: str
) -> PairingCurve:
    limit = integer(max_class_number, "max_class_number", minimum=1)
    if D is not None:
        return first_curve(found, f"no {label} curve of this kind has D = {D}", limit)
    failure = f"found no {label} curve with class number up to {limit}: widen {bounds}"
    return first_curve((c for c in found if c.D and class_number(c.D) <= limit), failure, limit)


def _can_be_prime(family: Polynomials) -> bool:
    """Whether p is irreducible, and p and r are odd integers somewhere."""
    period = 2 * int(family.r.denominator())
    values = ((family.p(x) - 1) / 2 for x in range(period) if family.r(x).denominator() == 1)
    return bool(family.p.is_irreducible()) and any(v.denominator() == 1 for v in values)


def _conic(family: Polynomials) -> tuple[int, int, int, int, tasks.Rational, tasks.Rational]:
    """The CM equation in the form that ``tasks.pell_seeds`` takes."""
    (A, B, C), m = rational(4 * family.p - family.t**2)
    if B % 2:
        A, B, C, m = 2 * A, 2 * B, 2 * C, 2 * m
    B //= 2
    return A, B, A * m, B * B - A * C, rational(family.p), rational(family.r)


def _sizes(p_bits: Any) -> tuple[int, int]:
    if p_bits is None:
        return 3, 1024
    bounds = p_bits if isinstance(p_bits, tuple | list) else (p_bits, p_bits)
    if len(bounds) != 2:
        raise ValueError("p_bits must be a size or a pair (least, most)")
    least = integer(bounds[0], "p_bits", 3, MAX_P_BITS)
    return least, integer(bounds[1], "the largest p_bits", least, MAX_P_BITS)


def _solve(
    families: Sequence[Polynomials],
    label: str,
    p_bits: Any,
    D: Any,
    classes: tuple[int, tuple[int, ...]],
    max_discriminant: Any,
    workers: Any,
) -> Iterator[Parameters]:
    """The curves of these families; a search tries the |D| in the given classes of a modulus."""
    if p_bits is None and D is None:
        raise ValueError("give p_bits, or a discriminant D")
    least, most = _sizes(p_bits)
    limit = integer(max_discriminant, "max_discriminant", 3, 10**18)
    modulus, residues = classes
    candidates = (
        -n - s for n in range(0, limit + 1, modulus) for s in residues if 0 < n + s <= limit
    )
    if D is not None:
        D = int(pari(check_discriminant(D)).coredisc())
    conics = [_conic(family) for family in families]
    bounds = max(5, 2 ** (least - 1)), 2**most
    jobs = ((batch, conics, *bounds) for batch in batches(candidates if D is None else [D]))
    hits = scan(tasks.pell_seeds, jobs, label, workers, limit)

    def curves() -> Iterator[Parameters]:
        for discriminant, i, x in hits:
            k, _, *polynomials, _ = families[i]
            p, r, t = (int(f(ZZ(x))) for f in polynomials)
            # A tiny r can divide k, and the embedding degree is then smaller.
            if t and gcd(r, 2 * k * p) == 1 and pari(discriminant).isfundamental():
                yield Parameters(p, t, r, k, discriminant)

    return curves() if D is None else iter(sorted(curves(), reverse=True))
