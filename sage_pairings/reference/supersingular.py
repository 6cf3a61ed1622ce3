"""The supersingular families of Barreto, Galbraith, O hEigeartaigh and Scott (BGOS).

A family is named by its characteristic p and its genus. The field is GF(p^m).

=============  =========  =======================  ====  ===========  =========
p              genus      curve                    k     m prime to   b
=============  =========  =======================  ====  ===========  =========
2              1          y^2 + y = x^3 + x + b    4     2            0, 1
2              2          y^2 + y = x^5 + x^3 + b  12    6            0, 1
3 mod 4        (p - 1)/2  y^2 = x^p - x + b        2p    2p           not 0
=============  =========  =======================  ====  ===========  =========

The last row holds the Duursma-Lee curves; p = 3 gives the elliptic curve with k = 6.

EXAMPLES::

    sage: from sage_pairings.reference.supersingular import group_order
    sage: group_order(3, 1, 5, 1) == EllipticCurve(GF(3^5), [-1, 1]).order()
    True
"""

from itertools import count
from math import gcd, prod
from typing import Any

from .._sage import GF, ZZ, PolynomialRing


def check_parameters(p: int, genus: int, m: int, b: int) -> None:
    """Raise ``ValueError`` unless the parameters name a curve of one of the families.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import check_parameters
        sage: check_parameters(2, 2, 9, 0)
        Traceback (most recent call last):
        ...
        ValueError: m must be positive and prime to 6, not 9
    """
    if not ZZ(p).is_prime():
        raise ValueError(f"the characteristic must be prime, not {p}")
    if p % 4 == 1:
        raise ValueError(
            f"p must be 2 or 3 mod 4, not {p}: where -1 is a square, "
            "(rho - x, i*y) is not a distortion map of y^2 = x^p - x + b"
        )
    genera = (1, 2) if p == 2 else ((p - 1) // 2,)
    if genus not in genera:
        allowed = " or ".join(map(str, genera))
        raise ValueError(f"in characteristic {p} the genus must be {allowed}, not {genus}")
    k = embedding_degree(p, genus)
    if m < 1 or gcd(m, k) != 1:
        raise ValueError(f"m must be positive and prime to {ZZ(k).radical()}, not {m}")
    if p == 2 and b not in (0, 1):
        raise ValueError(f"in characteristic 2, b must be 0 or 1, not {b}")
    if p > 2 and b % p == 0:
        raise ValueError(f"b must not be 0 mod {p}")


def embedding_degree(p: int, genus: int) -> int:
    """The embedding degree of a family.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import embedding_degree
        sage: embedding_degree(2, 1), embedding_degree(2, 2), embedding_degree(7, 3)
        (4, 12, 14)
    """
    if p == 2:
        return 4 if genus == 1 else 12
    return 2 * int(p)


def sign(p: int, genus: int, m: int, b: int) -> int:
    """The sign e of the term in p^((m + 1)/2) of the group order.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import sign
        sage: sign(2, 1, 239, 1), sign(3, 1, 97, 1), sign(2, 2, 103, 0)
        (-1, 1, 1)
    """
    check_parameters(p, genus, m, b)
    twist = (-1) ** int(b) if p == 2 else ZZ(b).kronecker(p)
    return int(twist * ZZ(p).kronecker(m))


def group_order(p: int, genus: int, m: int, b: int) -> int:
    """The number of points of the Jacobian over GF(p^m), in closed form.

    For odd p the eigenvalues of Frobenius over GF(p) are the conjugates of -g / zeta^b, where
    zeta is a p-th root of unity and g the quadratic Gauss sum. So the order is a norm.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import group_order
        sage: group_order(2, 1, 239, 1) == 2^239 - 2^120 + 1
        True
        sage: factor(group_order(2, 2, 103, 0))[:2]
        [(13, 1), (1237, 1)]
        sage: (7^(3 * 7) + 1) % group_order(7, 3, 3, 1)
        0
    """
    e = sign(p, genus, m, b)
    p, m = int(p), int(m)
    if p == 2:
        q, h = 2**m, 2 ** ((m + 1) // 2)
        return int(q + 1 + e * h if genus == 1 else q * q + q + 1 + e * h * (q + 1))
    ring = PolynomialRing(ZZ, "zeta")
    g = ring([ZZ(a).kronecker(p) for a in range(p)])
    one_minus_eigenvalue = 1 + (-p) ** (m // 2) * g.shift(-int(b) * m % p)  # g^2 = -p
    return int(ring([1] * p).resultant(one_minus_eigenvalue))


def curve_polynomials(F: Any, genus: int, b: int) -> tuple[Any, Any]:
    """The polynomials (f, h) of the curve y^2 + h y = f over ``F``.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import curve_polynomials
        sage: curve_polynomials(GF(2^7), 2, 1)
        (x^5 + x^3 + 1, 1)
    """
    p, x = F.characteristic(), PolynomialRing(F, "x").gen()
    if p == 2:
        return x ** (2 * genus + 1) + x ** (2 * genus - 1) + b, x**0
    return x**p - x + b, 0 * x


def distort_char2(x: Any, y: Any, s: Any, t: Any) -> tuple[Any, Any]:
    """The distortion map of y^2 + y = x^3 + x + b, where s^2 = s + 1 and t^2 = t + s.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import distort_char2
        sage: t = GF(16, "t", modulus=[1, 1, 0, 0, 1]).gen()
        sage: x, y = distort_char2(1, 0, t^2 + t, t)
        sage: y^2 + y == x^3 + x
        True
    """
    return x + s + 1, y + s * x + t


def distort_genus2(x: Any, y: Any, w: Any, s0: Any) -> tuple[Any, Any]:
    """The distortion map of y^2 + y = x^5 + x^3 + b.

    Here w^6 = w^5 + w^3 + w^2 + 1 and s0^2 = s0 + w^5 + w^3.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import distort_genus2, tower_generators
        sage: x, y = distort_genus2(1, 0, *tower_generators(GF(2^12), 2, 0))
        sage: y^2 + y == x^5 + x^3
        True
    """
    return x + w, y + (w**4 + 1) * x**2 + (w**4 + w**2) * x + s0


def distort_duursma_lee(x: Any, y: Any, rho: Any, i: Any) -> tuple[Any, Any]:
    """The distortion map of y^2 = x^p - x + b, where rho^p = rho - 2b and i^2 = -1.

    For p = 3 the papers write sigma for i.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import *
        sage: x, y = distort_duursma_lee(0, 1, *tower_generators(GF(3^6), 1, 1))
        sage: y^2 == x^3 - x + 1
        True
    """
    return rho - x, i * y


def tower_generators(K: Any, genus: int, b: int) -> tuple[Any, Any]:
    """Elements (s, t), (w, s0) or (rho, i) of ``K`` that define the family's distortion map.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: rho, i = tower_generators(GF(3^30), 1, -1)
        sage: rho^3 - rho, i^2
        (2, 2)
    """
    p = K.characteristic()
    k = embedding_degree(p, genus)
    if K.degree() % k:
        raise ValueError(f"the degree of the field must be a multiple of {k}, not {K.degree()}")
    # The roots lie in GF(p^k), where they are far quicker to find than in K.
    norms = (K.from_integer(n) ** ((K.order() - 1) // (p**k - 1)) for n in count(p))
    theta = next(z for z in norms if len(set(frobenius_orbit(z, k))) == k)
    X = PolynomialRing(K, "X", implementation="generic").gen()
    modulus = prod((X - z for z in frobenius_orbit(theta, k)), start=X**0)
    x = PolynomialRing(GF(p**k, "z", modulus=[GF(p)(c) for c in modulus]), "x").gen()

    def root(polynomial: Any) -> Any:
        return min(polynomial.roots(multiplicities=False))

    if p > 2:
        first, second = root(x**p - x + 2 * b), root(x**2 + 1)
    elif genus == 1:
        first = root(x**2 + x + 1)
        second = root(x**2 + x + first)
    else:
        first = root(x**6 + x**5 + x**3 + x**2 + 1)
        second = root(x**2 + x + first**5 + first**3)
    return first.polynomial()(theta), second.polynomial()(theta)


def frobenius_orbit(x: Any, length: int) -> list[Any]:
    """The list x, x^p, x^(p^2), ...; for x in GF(p^length), index -j is the p^j-th root.

    EXAMPLES::

        sage: from sage_pairings.reference.supersingular import frobenius_orbit
        sage: z = GF(3^5).gen()
        sage: frobenius_orbit(z, 5)[-1]^3 == z
        True
    """
    p, orbit = x.parent().characteristic(), [x]
    for _ in range(length):
        orbit.append(orbit[-1] ** p)
    if orbit.pop() != x:
        raise ValueError(f"the coordinate does not lie in GF({p}^{length})")
    return orbit
