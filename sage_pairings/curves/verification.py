"""Verifying a curve, a definition or the bare numbers of a paper, and naming what fails."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .._sage import GF, QQ, ZZ, PolynomialRing
from ..formats.numbers import integer, parse_expression, parse_polynomial
from . import claims
from .claims import Claims
from .definition import from_definition
from .report import Check, Report, check

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve

Definition = dict[str, Any]


def verify(
    *,
    p: Any,
    r: Any,
    t: Any = None,
    order: Any = None,
    cofactor: Any = None,
    k: Any = None,
    D: Any = None,
    a: Any = None,
    b: Any = None,
    m: Any = None,
    genus: Any = None,
    modulus: Any = None,
    extension_modulus: Any = None,
    p_bits: Any = None,
    r_bits: Any = None,
    composite: bool = False,
    proof: bool = False,
) -> Report:
    """Check the numbers of a curve, as typed in from a paper; each may be text.

    Only p and r are needed, and whatever else is given is checked too. With an equation, the
    curve is also built and its pairing is tried.

    INPUT:

    - ``t``, ``order``, ``cofactor``, ``k``, ``D``, ``p_bits``, ``r_bits`` -- claims to check
    - ``a``, ``b`` -- the equation y^2 = x^3 + ax + b; fractions are allowed, a missing one is 0
    - ``m``, ``modulus`` -- the field is GF(p^m). In characteristic 2 or 3, or with a ``genus``,
      ``b`` alone is the constant of :func:`supersingular_curve`
    - ``extension_modulus`` -- a polynomial over GF(p) that should define GF(q^k)
    - ``composite`` -- r is not meant to be prime
    - ``proof`` -- prove primality, in place of the BPSW test

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.verify(p=103, r=97, t=7, k=12, D=-3, b=-5)
        ok    p is prime             7 bits, proved
        ok    r is prime             7 bits, proved
        ok    Hasse bound            the order is possible
        ok    r divides the order    the cofactor is 1
        FAIL  order of the equation  it has 111 points, not 97; that is the order of its quadratic twist
        ok    embedding degree       k = 12
        ok    CM equation            4q - t^2 = 3 y^2
        Failed: order of the equation.
        sage: bool(sp.verify(p=103, r=97, b=5))
        True
    """  # noqa: E501
    p = integer(p, "p", minimum=2)
    given = {
        "t": t, "order": order, "cofactor": cofactor, "k": k, "D": D, "m": m, "genus": genus,
        "p_bits": p_bits, "r_bits": r_bits,
    }  # fmt: skip
    numbers: dict[str, Any] = {key: integer(n, key) for key, n in given.items() if n is not None}
    if numbers.get("D") == 0:
        raise ValueError("D must not be 0")
    for key, f in (("modulus", modulus), ("extension_modulus", extension_modulus)):
        if f is not None:
            polynomial = parse_polynomial(f, PolynomialRing(QQ, "z"), key)
            numbers[key] = [_residue(c, p, key) for c in polynomial.list()]
    if modulus is not None:
        numbers.setdefault("m", len(numbers["modulus"]) - 1)
    if a is None and b is not None and (p <= 3 or genus is not None):
        if m is None and modulus is None:
            raise ValueError("give m, the degree of the field")
        numbers["b"] = _residue(b, p, "b")
    elif a is not None or b is not None:
        if numbers.get("genus", 1) != 1:
            raise ValueError("a is a coefficient of an elliptic curve; in genus 2, give b alone")
        numbers["a_invariants"] = [0, 0, 0, _residue(a or 0, p, "a"), _residue(b or 0, p, "b")]
    stated = Claims(p, integer(r, "r", minimum=2), composite=composite, **numbers)
    checks = list(claims.checks(stated, proof))
    if all(item.holds for item in checks) and (definition := _definition(stated)):
        checks += _built_checks(definition)
    return Report(checks)


def _residue(value: Any, p: int, name: str) -> int:
    """An integer or a fraction, modulo p."""
    try:
        if isinstance(value, str):
            value = parse_expression(value)
        if isinstance(value, float):
            raise TypeError
        value = QQ(value)
        return int(value.numerator()) * pow(int(value.denominator()), -1, p) % p
    except TypeError:
        raise TypeError(f"{name} must be an integer or a fraction, not {value!r}") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _definition(c: Claims) -> Definition | None:
    """The curve that these claims define, if they give its field and its equation."""
    if c.b is None and c.a_invariants is None or c.m > 1 and c.modulus is None:
        return None
    d: Definition = {"p": c.p, "r": c.r, "order": claims.stated_order(c) or claims.find_order(c)}
    if c.m > 1:
        monic = PolynomialRing(GF(c.p, proof=False), "z")(c.modulus).monic()
        d["modulus"] = [int(coefficient) for coefficient in monic.list()]
    if c.b is None:
        return d | {"kind": "elliptic", "a_invariants": c.a_invariants}
    return d | {"kind": "supersingular", "genus": c.genus, "b": c.b}


def declared(C: "PairingCurve") -> Definition:
    """The curve's definition, which says so if r is composite."""
    definition = C.definition()
    return definition if ZZ(definition["r"]).is_pseudoprime() else definition | {"composite": True}


def verify_curve(C: "PairingCurve", proof: bool = False) -> Report:
    """The report of ``C.verify()``."""
    stated = claims.of_definition(declared(C))
    # A trace-zero subgroup is defined over a subfield of its curve's field.
    stated = replace(stated, k=int(C.embedding_degree() * C.base_field().degree()) // stated.m)
    return Report([*claims.checks(stated, proof), *_pairing_checks(C)])


def verify_definition(definition: Definition, proof: bool = False) -> Report:
    """The report on a definition from a file, which may be too wrong to build."""
    checks = list(claims.checks(claims.of_definition(definition), proof))
    return Report(checks + (_built_checks(definition) if all(c.holds for c in checks) else []))


def checked_curve(definition: Definition) -> "PairingCurve":
    """The curve of a definition from a file; ``ValueError`` names the checks that fail."""
    checks = claims.checks(claims.of_definition(definition), find_D=False)
    if failures := [f"'{c.name}' fails: {c.detail}" for c in checks if not c.holds]:
        raise ValueError("the check " + "; the check ".join(failures))
    return _from_definition(definition)


def _from_definition(definition: Definition) -> "PairingCurve":
    return from_definition({key: v for key, v in definition.items() if key != "composite"})


def _built_checks(definition: Definition) -> list[Check]:
    try:
        C = _from_definition(definition)
    except ValueError as error:
        return [Check("tower and groups", False, str(error))]
    return list(_pairing_checks(C))


def _pairing_checks(C: "PairingCurve") -> Iterator[Check]:
    r, P, Q = C.subgroup_order(), C.G1().gen(), C.G2().gen()
    if C.base_field().degree() == 1 and C.embedding_degree() > 1:
        modulus = [int(c) for c in C.extension_field().modulus().list()]
        p = int(C.base_field().order())
        yield claims.irreducible("extension modulus", p, modulus, int(C.embedding_degree()))
    for name, point in (("G1", P), ("G2", Q)):
        # Sage's arithmetic is independent of ours, but too slow on Jacobians.
        killed = (r * point.point() if C.genus() == 1 else (r - 1) * point + point).is_zero()
        holds = killed and not point.is_zero()
        yield check(f"generator of {name}", holds, "non-zero, and r kills it", "its order is not r")
    value = C.pairing(P, Q)
    u, v = (ZZ.random_element(1, r) for _ in range(2))
    holds = C.pairing(u * P, v * Q) == value ** (u * v) and value ** (r - 1) * value == C.GT().one()
    yield check("bilinearity", holds, "e(uP, vQ) = e(P, Q)^(uv)", "e(uP, vQ) != e(P, Q)^(uv)")
    yield check("non-degeneracy", value != C.GT().one(), "e(P, Q) != 1", "e(P, Q) = 1")
