"""From the arguments of the drop-in functions to a kernel ``Case``, and its value back to Sage."""

from functools import lru_cache
from typing import Any

from .._sage import ZZ
from ..fields.bridge import bridge, kernels_serve
from .algorithm import Case
from .arguments import integer
from .setting import Setting


@lru_cache(maxsize=32)
def _setting(
    K: Any, invariants: tuple[int, ...], n: int, exponent: int | None, over_prime_field: bool
) -> Setting:
    a1, a2, a3, a4, a6 = invariants
    field = bridge(K.base_ring()) if over_prime_field else bridge(K)
    steps = (tuple((c,) for c in bridge(K).modulus[:-1]),) if over_prime_field else ()
    return Setting(field, steps, (a6, a4, a2, 1), (a3, a1), n, given_exponent=exponent)


def kernel_case(P: Any, Q: Any, n: int, exponent: int | None = None) -> Case | None:
    """Two finite points on kernel words, with P over the prime field if it can be."""
    E = P.curve()
    K = E.base_ring()
    if not P or not Q or not kernels_serve(K):
        return None
    B = bridge(K)
    invariants, first = tuple(map(B.number, E.a_invariants())), [B.number(P[0]), B.number(P[1])]
    over_prime_field = B.p > 3 and B.degree > 1 and max(*invariants, *first) < B.p
    s = _setting(K, invariants, n, exponent, over_prime_field)
    return Case(
        s,
        s.curve.point(*map(s.base.from_number, first)),
        s.whole.point(B.words(Q[0]), B.words(Q[1])),
    )


def to_sage(P: Any, words: bytes) -> Any:
    return bridge(P.curve().base_ring()).element(words)


def require_torsion(case: Case, also_Q: bool = False) -> None:
    s = case.setting
    for name, curve, point in [("P", s.curve, case.P), ("Q", s.whole, case.Q)][: 1 + also_Q]:
        if curve.multiply(point, s.r) != curve.group.identity:
            raise ValueError(f"the point {name} must be {ZZ(s.r)}-torsion")


def field_sizes(K: Any, k: Any, q: Any) -> tuple[int, int]:
    """q and k. Whatever is left out is chosen to make q^k the size of K."""
    p, size = int(K.characteristic()), int(K.order())
    degree = int(ZZ(size).exact_log(p))
    k = None if k is None else integer(k, "k", 1)
    if q is None:
        if k and degree % k and degree > 1:
            raise ValueError(f"k = {k} does not divide the degree of {K}: give q as well")
        return (size, 1) if k is None else (p ** max(degree // k, 1), k)
    q = integer(q, "q", 2)
    m = int(ZZ(q).exact_log(p))
    if q != p**m or (k is None and degree % m):
        raise ValueError(f"q = {ZZ(q)} is not the size of a subfield of {K}")
    return q, k or degree // m


def final_exponent(K: Any, n: int, q: int, k: int) -> int:
    """(q^k - 1) / n, reduced for use in K."""
    units = int(K.order()) - 1
    exponent, rest = divmod(pow(q, k, n * units) - 1, n)
    if rest:
        raise ValueError(
            f"n must divide q^k - 1, and {ZZ(n)} does not, with q = {ZZ(q)} and k = {k}"
        )
    return (exponent - 1) % units + 1
