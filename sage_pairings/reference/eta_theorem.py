"""A checker for Theorem 1 of BGOS, which says when a short Miller loop is a pairing.

Let D have order dividing N, and M = (q^k - 1)/N. If

1. TD = gamma(D), for an automorphism gamma of the curve over GF(q),
2. gamma(psi^q(Q)) = psi(Q) for every Q over GF(q),
3. T^a + 1 = LN for some a and L, and
4. T = q mod N,

and psi allows denominators to be dropped, then tate^L = (f_{T,D}(psi D')^M)^(a T^(a - 1)).

REFERENCES:

- Barreto, Galbraith, O hEigeartaigh and Scott, *Efficient pairing computation on supersingular
  Abelian varieties*, section 4.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd
from typing import Any

from .cantor import Jacobian
from .jacobian import miller_on_pairs

Map = Callable[[Any, Any], tuple[Any, Any]]


@dataclass(frozen=True, repr=False)
class EtaReport:
    """The outcome of :func:`check_eta_theorem`; true when every condition holds.

    ``exponent`` is the e with eta_T = tate^e, or ``None`` if the theorem does not fix one.

    EXAMPLES::

        sage: from sage_pairings.reference.eta_theorem import EtaReport
        sage: EtaReport({"T = q mod N": False}, 7, None)
        FAILS  T = q mod N
        The theorem does not apply.
    """

    conditions: dict[str, bool]
    N: int
    exponent: int | None

    def __bool__(self) -> bool:
        return all(self.conditions.values())

    def __repr__(self) -> str:
        lines = [f"{'holds' if ok else 'FAILS'}  {text}" for text, ok in self.conditions.items()]
        if not self:
            verdict = "The theorem does not apply."
        elif self.exponent is None:
            verdict = "a T^(a - 1) is not prime to N, so the relation does not determine eta_T."
        else:
            kind = "prime to N" if gcd(self.exponent, self.N) == 1 else "NOT prime to N"
            verdict = f"eta_T = tate^{self.exponent}, an exponent {kind} = {self.N}."
        return "\n".join([*lines, verdict])


def _group_order(curve: Any) -> int:
    """The number of points of the Jacobian."""
    return int(curve.cardinality() if curve.genus() == 1 else curve.frobenius_polynomial()(1))


def check_eta_theorem(
    curve: Any,
    T: int,
    gamma: Map,
    psi: Map,
    N: int | None = None,
    *,
    order: int | None = None,
    q: int | None = None,
    samples: int = 5,
) -> EtaReport:
    """Report which conditions of BGOS Theorem 1 hold, and the exponent that results.

    Conditions on points are tested on random ones, not proved. When all hold, the conclusion is
    tested too, by Miller's algorithm.

    INPUT:

    - ``curve`` -- an elliptic or odd-degree hyperelliptic curve over a finite field F
    - ``T`` -- the length of the loop; if negative, the loop runs over -T on -D
    - ``gamma``, ``psi`` -- maps (x, y) -> (x', y'); the values of ``psi`` lie in the field of
      degree k over F, into which F must coerce
    - ``N`` -- the order of the pairing; by default that of the whole Jacobian
    - ``order`` -- the order of the Jacobian over F, to spare a point count
    - ``q`` -- the q of conditions 2 and 4: the size of F (the default) or a power of it
    - ``samples`` -- how many random points to try

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: K = GF(3^30); F = K.subfield(5); x = polygen(K)
        sage: rho, sigma = (x^3 - x - 1).any_root(), K(-1).sqrt()
        sage: E = EllipticCurve(F, [-1, 1])
        sage: gamma = lambda x, y: (x + 1, -y)
        sage: psi = lambda x, y: (rho - x, sigma * y)
        sage: sp.check_eta_theorem(E, 26, gamma, psi)
        holds  k = 6 is even, and N divides |F|^k - 1
        holds  psi maps into the curve, with x in the field of degree k/2
        holds  gamma maps the points over F to points over F
        holds  1. T D = gamma(D)
        holds  2. gamma(psi^q(Q)) = psi(Q)
        holds  3. T^a + 1 = L N, with a = 3 and L = 81
        holds  4. T = q mod N
        holds  conclusion: tate^L = eta_T^(a T^(a - 1))
        eta_T = tate^166, an exponent prime to N = 217.
        sage: bool(sp.check_eta_theorem(E, 26, lambda x, y: (x, -y), psi))
        False
    """
    if T == 0 or samples < 1:
        raise ValueError("T must be nonzero, and samples positive")
    J = Jacobian.of_curve(curve)
    F, T = J.field, int(T)
    points = [J.random_point() for _ in range(samples)]
    K = sum(psi(*points[0]), F.zero()).parent()
    JK = Jacobian(J.f.change_ring(K), J.h.change_ring(K))
    order = int(order or _group_order(curve))
    N, q, k = int(N or order), int(q or F.order()), K.degree() // F.degree()
    images = [tuple(map(K, psi(*P))) for P in points]
    cofactor = order // gcd(order, N)

    def on_curve(x: Any, y: Any) -> bool:
        return bool(y * (y + JK.h(x)) == JK.f(x))

    def divisor(x: Any, y: Any) -> Any:
        return JK.multiple(JK.point(x, y), cofactor)

    moved = [tuple(map(K, gamma(*P))) for P in points]
    automorphism = all(on_curve(*P) and all(c ** F.order() == c for c in P) for P in moved)
    a = next((a for a in range(1, k + 1) if (pow(T, a, N) + 1) % N == 0), 0)
    L = (T**a + 1) // N
    conditions = {
        f"k = {k} is even, and N divides |F|^k - 1": k % 2 == 0 and (K.order() - 1) % N == 0,
        "psi maps into the curve, with x in the field of degree k/2": all(
            on_curve(x, y) and x ** (F.order() ** (k // 2)) == x for x, y in images
        ),
        "gamma maps the points over F to points over F": automorphism,
        "1. T D = gamma(D)": automorphism
        and all(
            JK.multiple(divisor(*P), T) == divisor(*R) for P, R in zip(points, moved, strict=True)
        ),
        "2. gamma(psi^q(Q)) = psi(Q)": all(tuple(gamma(x**q, y**q)) == (x, y) for x, y in images),
        "3. T^a + 1 = L N" + (f", with a = {a} and L = {L}" if a else ""): a > 0,
        "4. T = q mod N": (T - q) % N == 0,
    }
    if not all(conditions.values()):
        return EtaReport(conditions, N, None)

    def reduced(D: Any, Q: Any, n: int) -> Any:
        value = miller_on_pairs(JK, D if n > 0 else JK.negative(D), JK.point(*Q), abs(n))[1]
        return value ** ((K.order() - 1) // N)

    power = a * T ** (a - 1)
    conditions["conclusion: tate^L = eta_T^(a T^(a - 1))"] = confirmed = all(
        reduced(D, Q, N) ** L == reduced(D, Q, T) ** power
        for D, Q in zip((divisor(*P) for P in points), images[1:] + images[:1], strict=True)
    )
    determined = confirmed and gcd(power, N) == 1
    return EtaReport(conditions, N, L * pow(int(power), -1, N) % N if determined else None)
