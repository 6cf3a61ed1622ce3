"""Writing a PBC parameter file, for the curves that fit one of PBC's types.

The curve's tower is kept if it has the shape that PBC requires, and otherwise one is chosen.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from .._sage import GF, ZZ, PolynomialRing, elliptic_curve, pari
from ..pairings.orders import extension_order
from .numbers import decimal
from .pbc_read import Definition

Values = dict[str, Any]


def dumps(definition: Definition) -> str:
    """The text of the file; ``ValueError``, with the reason, if the curve has no PBC type."""
    name, values = _ternary(definition) if "modulus" in definition else _prime(definition)
    return f"type {name}\n" + "".join(f"{key} {decimal(n)}\n" for key, n in values.items())


def _require(holds: Any, reason: str) -> None:
    if not holds:
        raise ValueError(f"this curve has no PBC type: {reason}; the JSON format holds any curve")


def _ternary(curve: Definition) -> tuple[str, Values]:
    _require(
        (curve["kind"], curve["p"]) == ("supersingular", 3) and curve["b"] % 3 == 1,
        "over an extension field PBC has only y^2 = x^3 - x + 1 in characteristic 3",
    )
    terms = {i: c % 3 for i, c in enumerate(curve["modulus"]) if c % 3}
    _require(list(terms.values()) == [2, 1, 1], "type i needs a modulus z^m + z^t + 2")
    _require(not curve.get("composite"), "type i needs a prime r")
    _, t, m = terms
    return "i", {"m": m, "t": t, "n": curve["r"], "n2": curve["order"] // curve["r"]}


def _prime(curve: Definition) -> tuple[str, Values]:
    _require(
        curve["kind"] == "elliptic" and not any(curve["a_invariants"][:3]),
        "PBC needs an equation y^2 = x^3 + ax + b",
    )
    q, n, r = curve["p"], curve["order"], curve["r"]
    a, b = (c % q for c in curve["a_invariants"][3:])
    k = next((k for k in (1, 2, 3, 4, 5, 6, 10, 12) if pow(q, k, r) == 1), None)
    solinas = None if curve.get("composite") else _solinas(r)
    if k == 2:
        _require((a, b, q % 4) == (1, 0, 3), "for k = 2 PBC has only y^2 = x^3 + x, p = 3 mod 4")
        if solinas:
            return "a", {"q": q, "h": n // r, "r": r} | solinas
        _require(n // r < 2**31, "type a needs a Solinas prime r, and a1 a cofactor below 2^31")
        return "a1", {"p": q, "n": r, "l": n // r}
    _require(k in (1, 6, 10, 12), "over a prime field PBC has only k = 1, 2, 6, 10 and 12")
    _require(not curve.get("composite"), "only type a1 allows a composite r")
    if k == 1:
        _require(solinas and n == q - 1 and n % r**2 == 0, "type e needs a Solinas r, #E = p - 1")
        return "e", {"q": q, "r": r, "h": n // r**2, "a": a, "b": b} | (solinas or {})
    F, tower = GF(q, proof=False), curve.get("tower") or []
    if k == 12:
        _require(a == 0 and n == r, "type f needs y^2 = x^3 + b of prime order, as on BN curves")
        return "f", {"q": q, "r": r, "b": b} | _sextic_tower(F, b, r, tower)
    assert k is not None
    nk = extension_order(q, q + 1 - n, k)
    values = {"q": q, "n": n, "h": n // r, "r": r, "a": a, "b": b, "k": k, "nk": nk}
    return "d" if k == 6 else "g", values | {"hk": nk // r**2} | _odd_tower(F, k // 2, tower)


def _solinas(r: int) -> Values | None:
    for exp2 in (r.bit_length() - 1, r.bit_length()):
        for sign0 in (1, -1):
            middle = r - 2**exp2 - sign0
            exp1 = middle.bit_length() - 1
            if middle.bit_count() == 1 and 0 < exp1 < exp2:
                return {"exp2": exp2, "exp1": exp1, "sign1": middle >> exp1, "sign0": sign0}
    return None


def _non_square(F: Any, step: list[list[int]]) -> Any:
    """The c of a tower step X^2 - c with c a non-square of F, or else the least non-square."""
    own = len(step) == 2 and not any(F(c) for c in step[0][1:] + step[1])
    candidates = [-step[0][0]] if own and step[0] else []
    return next(F(c) for cs in (candidates, count(2)) for c in cs if not F(c).is_square())


def _odd_tower(F: Any, d: int, tower: list[Any]) -> Values:
    """An irreducible polynomial of degree d, and a non-square of F."""
    ring = PolynomialRing(F, "z")
    if tower and len(tower[0]) == d:
        modulus = ring([sum(c) for c in tower[0]] + [1])
    else:
        q, z = F.order(), ring.gen()
        candidates = (z**d + z + ring(ZZ(c).digits(q)) for c in count(1))
        modulus = next(f for f in candidates if f.is_irreducible())
    values = {f"coeff{i}": modulus[i] for i in range(d)}
    return values | {"nqr": _non_square(F, tower[-1] if tower else [])}


def _sextic_tower(F: Any, b: int, r: int, tower: list[Any]) -> Values:
    """beta and alpha, such that G2 lies on y^2 = x^3 - alpha b over F(sqrt(beta))."""
    beta = _non_square(F, tower[0] if tower else [])
    K = GF((F.order(), 2), "s", modulus=[-beta, 0, 1], proof=False)

    def candidates() -> Iterator[Any]:
        if len(tower) > 1 and len(tower[0]) == 2 and (own := -K(tower[1][0])):
            yield from (own, 1 / own)
        for i in count():
            yield from (K([i, 1]), 1 / K([i, 1]))

    for xi in candidates():
        generates = all(xi ** ((K.order() - 1) // d) != 1 for d in (2, 3))
        if generates and pari(elliptic_curve(K, [0, b * xi])).ellcard() % r == 0:
            return {"beta": beta, "alpha0": (-xi)[0], "alpha1": (-xi)[1]}
    raise AssertionError("the candidates do not end")
