"""The eta pairing on the Duursma-Lee curves y^2 = x^p - x + d over GF(q), q = p^m, p = 3 mod 4.

A divisor sum (P_j) - n(infinity) is given as the list of its points (x, y), repeated ones
repeated. Coordinates are already embedded in one flat field GF(q^(2p)) that also holds rho and
i; see :mod:`sage_pairings.reference.supersingular`. The points lie over GF(q).

REFERENCES:

- Barreto, Galbraith, O hEigeartaigh and Scott, *Efficient pairing computation on supersingular
  Abelian varieties*, section 8.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

from .supersingular import check_parameters, frobenius_orbit

Points = Sequence[tuple[Any, Any]]


def eta(D1: Points, D2: Points, m: int, d: int, rho: Any, i: Any) -> Any:
    """f_{q,D1}(psi D2)^(q^p - 1).

    EXAMPLES::

        sage: from sage_pairings.reference.duursma_lee import eta
        sage: from sage_pairings.reference.supersingular import tower_generators
        sage: K = GF(7^14); rho, i = tower_generators(K, 3, 1)
        sage: P, Q = (K(0), K(1)), (K(2), K(1))
        sage: eta([P], [Q], 1, 1, rho, i).multiplicative_order().factor()
        911
    """
    p = int(rho.parent().characteristic())
    check_parameters(p, (p - 1) // 2, m, d)
    f = rho.parent().one()
    for P, Q in product(D1, D2):
        xP, yP, xQ, yQ = (frobenius_orbit(c, m) for c in (*P, *Q))
        for j in range(m):
            u = xP[-j - 1] + xQ[j] + (2 * m - 1) * d - rho
            f *= i * yP[-j - 1] * yQ[j] - u ** ((p + 1) // 2)
    return f ** (p ** (m * p)) / f


def tate_from_eta(value: Any, m: int) -> Any:
    """The Tate pairing, from eta: the power p q^(p - 1), which is a Frobenius map.

    EXAMPLES::

        sage: from sage_pairings.reference.duursma_lee import tate_from_eta
        sage: z = GF(7^14).gen()
        sage: tate_from_eta(z, 1) == z.frobenius(7)
        True
    """
    p = value.parent().characteristic()
    return value ** (p ** (m * (p - 1) + 1))
