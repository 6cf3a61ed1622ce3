"""Checks on the bare numbers of a curve, made with Sage and PARI alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import gcd, isqrt
from typing import Any

from .._sage import GF, ZZ, PolynomialRing, elliptic_curve, pari
from ..formats.numbers import shorten
from ..formats.pbc_read import extension_order
from ..pairings.orders import has_order
from ..reference.supersingular import check_parameters, group_order
from .discriminant import cm_discriminant
from .report import Check, check

_MAX_BITS = 16384
_MAX_K = 1000
_COUNT_BITS = 160


@dataclass(frozen=True)
class Claims:
    """What is said of a curve over GF(p^m). None means that nothing is said.

    The equation is ``a_invariants``, or the supersingular one with this genus and constant ``b``.
    """

    p: int
    r: int
    m: int = 1
    modulus: list[int] | None = None
    genus: int = 1
    a_invariants: list[int] | None = None
    b: int | None = None
    order: int | None = None
    t: int | None = None
    cofactor: int | None = None
    k: int | None = None
    D: int | None = None
    extension_modulus: list[int] | None = None
    large_prime: int | None = None
    p_bits: int | None = None
    r_bits: int | None = None
    composite: bool = False

    @property
    def q(self) -> int:
        return int(self.p**self.m)


def checks(claims: Claims, proof: bool = False, find_D: bool = True) -> Iterator[Check]:
    """Each check that these claims allow."""
    c = claims
    if min(c.p, c.r) < 2 or min(c.m, c.genus) < 1:
        raise ValueError("p and r must be at least 2, and the degree and the genus at least 1")
    if max(c.genus * c.m * c.p.bit_length(), c.r.bit_length()) > _MAX_BITS:
        raise ValueError(f"the group is too large to check: the limit is {_MAX_BITS} bits")
    field = [_prime("p", c.p, proof)]
    if field[0].holds and c.modulus is not None:
        field.append(irreducible("modulus", c.p, c.modulus, c.m))
    yield from field
    if c.composite:
        yield Check("r is composite", True, "as declared; it is not factored")
    else:
        yield _prime("r", c.r, proof)
    if c.large_prime is not None:
        holds = c.large_prime > 1 and c.r % c.large_prime == 0 and _is_prime(c.large_prime, proof)
        yield check("large prime", holds, "a prime factor of r", "not a prime factor of r")
    for name, n, bits in (("p", c.p, c.p_bits), ("r", c.r, c.r_bits)):
        if bits is not None:
            size = f"{n.bit_length()} bits"
            yield check(f"size of {name}", n.bit_length() == bits, size, f"{size}, not {bits}")

    is_field = all(item.holds for item in field)
    order = stated_order(c)
    if order is None and is_field:
        order = find_order(c)
    if order is not None:
        yield from _order_checks(c, order, is_field)
    k = embedding_degree(c.q, c.r)
    yield _embedding(k, c.k)
    if order is not None and c.b is None and (c.D is not None or find_D):
        yield from _cm_equation(c.q, c.q + 1 - order, c.D)
    if c.extension_modulus is not None and is_field and (degree := c.k or k):
        yield irreducible("extension modulus", c.p, c.extension_modulus, c.m * degree)


def embedding_degree(q: int, r: int) -> int | None:
    """The order of q modulo r, if it is small."""
    power = 1
    for k in range(1, _MAX_K + 1):
        if (power := power * q % r) == 1:
            return k
    return None


def stated_order(c: Claims) -> int | None:
    """The group order, from whichever of the order, the trace and the cofactor is given."""
    if c.order is not None:
        return c.order
    if c.t is not None:
        return c.q + 1 - c.t
    return None if c.cofactor is None else c.cofactor * c.r


def find_order(c: Claims) -> int | None:
    """The order of the equation, where that is cheap; or else the one that r leaves possible."""
    try:
        if c.b is not None:
            check_parameters(c.p, c.genus, c.m, c.b)
            return int(group_order(c.p, c.genus, c.m, c.b))
        E = None if c.a_invariants is None else _equation(c)
    except ArithmeticError:
        return c.q + 1  # the equation is singular, which the check of the order reports
    if E is not None and (E.base_field().order().nbits() <= _COUNT_BITS or _is_special(E)):
        return _count(c, E)
    if c.r * c.r > 16 * c.q:
        return (2 * (c.q + 1) + c.r) // (2 * c.r) * c.r
    if E is not None or c.D is not None:
        raise ValueError("give t, order or cofactor too: counting the points would take too long")
    return None


def _is_special(E: Any) -> bool:
    return E.base_field().characteristic() > 3 and E.j_invariant() in (0, 1728)


def _count(c: Claims, E: Any) -> int:
    size = int(E.base_field().order())
    return extension_order(size, size + 1 - int(pari(E).ellcard()), c.m // E.base_field().degree())


def _equation(c: Claims) -> Any:
    """The Sage curve. With no modulus to say otherwise, its coefficients lie in GF(p)."""
    assert c.a_invariants is not None
    if c.modulus is None or c.m == 1:
        return elliptic_curve(GF(c.p, proof=False), c.a_invariants)
    ring = PolynomialRing(GF(c.p, proof=False), "z")
    F = GF((c.p, c.m), "z", modulus=ring(c.modulus).monic(), proof=False)
    return elliptic_curve(F, [F(ring(ZZ(a).digits(c.p))) for a in c.a_invariants])


def _is_prime(n: int, proof: bool) -> bool:
    return bool(ZZ(n).is_pseudoprime() and (not proof or ZZ(n).is_prime(proof=True)))


def _prime(name: str, n: int, proof: bool) -> Check:
    if _is_prime(n, proof):
        how = "proved" if proof or n < 2**64 else "by the BPSW test"
        return Check(f"{name} is prime", True, f"{n.bit_length()} bits, {how}")
    factor = ZZ(n).trial_division(10**6)
    return Check(
        f"{name} is prime", False, f"{factor} divides it" if factor < n else "it is composite"
    )


def irreducible(name: str, p: int, coefficients: list[int], degree: int) -> Check:
    """Whether these coefficients define GF(p^degree)."""
    actual = max((i for i, c in enumerate(coefficients) if c % p), default=0)
    if actual != degree:
        return Check(name, False, f"its degree is {actual}, not {degree}")
    f = pari.Polrev(coefficients[: degree + 1]) * pari.Mod(1, p)
    return check(name, f.polisirreducible(), f"irreducible of degree {degree}", "it is reducible")


def _order_checks(c: Claims, order: int, is_field: bool) -> Iterator[Check]:
    for name, value, formula, expected in (
        ("trace", c.t, "q + 1 - order", c.q + 1 - order),
        ("cofactor", c.cofactor, "order / r", order // c.r),
    ):
        if value is not None and (c.order is not None or name == "cofactor" and c.t is not None):
            yield check(name, value == expected, formula, f"{formula} is {shorten(expected)}")
    width = isqrt(4 * c.q)
    within = (c.q + 1 - width) ** c.genus <= order <= (c.q + 1 + width) ** c.genus
    if stated_order(c) is None and not within:
        yield Check("Hasse bound", False, "no multiple of r is a possible order over this field")
        return
    yield check("Hasse bound", within, "the order is possible", "no curve has this order")
    yield check(
        "r divides the order",
        order % c.r == 0,
        f"the cofactor is {shorten(order // c.r)}",
        f"the order is {shorten(order)}, and r is {shorten(c.r)}",
    )
    if is_field and (c.b is not None or c.a_invariants is not None):
        yield _order_of_equation(c, order)


def _order_of_equation(c: Claims, order: int) -> Check:
    name, stated = "order of the equation", shorten(order)
    if c.b is not None:
        actual = find_order(c)
    else:
        try:
            E = _equation(c)
        except ArithmeticError:
            return Check(name, False, "the equation is singular")
        if E.base_field().degree() < c.m:
            actual = _count(c, E)
        elif has_order(E, c.q, order):
            actual = order
        elif has_order(E, c.q, 2 * c.q + 2 - order):
            actual = 2 * c.q + 2 - order
        else:
            actual = _count(c, E) if _is_special(E) or c.q < 2**64 else None
    if actual is None:
        return Check(name, False, f"this equation does not have {stated} points")
    twist = "; that is the order of its quadratic twist" if actual + order == 2 * c.q + 2 else ""
    failure = f"it has {shorten(actual)} points, not {stated}{twist}"
    return check(name, actual == order, f"it has {stated} points", failure)


def _embedding(k: int | None, stated: int | None) -> Check:
    if k is None:
        return Check("embedding degree", False, f"r divides no q^k - 1 with k up to {_MAX_K}")
    return check("embedding degree", stated in (None, k), f"k = {k}", f"k = {k}, not {stated}")


def _cm_equation(q: int, t: int, D: int | None) -> Iterator[Check]:
    """Papers write D with either sign, so only its absolute value is used."""
    if D is None and t * t < 4 * q and gcd(t, q) == 1:
        D = cm_discriminant(q, t)
    if D is None:
        return
    y_squared, rest = divmod(4 * q - t * t, abs(D))
    equation = f"4q - t^2 = {shorten(abs(D))} y^2"
    holds = not rest and ZZ(y_squared).is_square()
    yield check("CM equation", holds, equation, f"no integer y has {equation}")


def of_definition(d: dict[str, Any]) -> Claims:
    """The claims that a definition makes."""
    modulus = d.get("modulus")
    claims = Claims(
        d["p"], d["r"], m=len(modulus) - 1 if modulus else 1, modulus=modulus, order=d["order"],
        large_prime=d.get("large_prime"), composite=bool(d.get("composite")),
    )  # fmt: skip
    if d["kind"] == "elliptic":
        return replace(claims, a_invariants=d["a_invariants"])
    if d["kind"] == "trace-zero":  # isogenous to the Jacobian of the other genus 2 curve
        return replace(claims, genus=2, b=1 - d["b"], order=None)
    return replace(claims, genus=d["genus"], b=d["b"])
