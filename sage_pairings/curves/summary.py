"""Everything about a curve that an implementer would otherwise derive by hand."""

from typing import TYPE_CHECKING, Any

from .._sage import ZZ, PolynomialRing
from ..formats.numbers import decimal
from ..reference.families import recognise
from .discriminant import cm_discriminant

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve


class Summary:
    """Facts about a curve, printed one to a line.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: facts = sp.named_curve("bls12-381").summary().facts()
        sage: facts["tower"]
        ['u^2 + 1', 'v^3 - u - 1', 'w^2 - v']
        sage: facts["twist"]
        'y^2 = x^3 + 4/omega^6 over GF(q^2), untwisted by (x omega^2, y omega^3), omega = 1/w'
    """

    def __init__(self, facts: dict[str, Any]) -> None:
        self._facts = {key: value for key, value in facts.items() if value not in (None, [])}

    def facts(self) -> dict[str, Any]:
        """The facts by name, as integers, text and lists."""
        return dict(self._facts)

    def __repr__(self) -> str:
        width = max(map(len, self._facts)) + 2
        lines = []
        for key, value in self._facts.items():
            rows = value if key in ("tower", "frobenius_constants") else [value]
            label = key.replace("_", " ")
            lines += [f"{'' if i else label:{width}}{_text(row)}" for i, row in enumerate(rows)]
        return "\n".join(lines)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(_text, value)) + "]"
    if isinstance(value, str):
        return value if value.isprintable() else ascii(value)
    return decimal(value)


class _Basis:
    """Writes coordinates as polynomials in z and the tower's generators."""

    def __init__(self, C: "PairingCurve", definition: dict[str, Any]) -> None:
        self.steps, self._p = C.tower(), definition["p"]
        names = list("uvwabc"[: len(self.steps)])
        if definition["kind"] != "elliptic":  # the papers' letters
            by_curve = {(2, 1): "s t", (2, 2): "w s0", (3, 1): "sigma rho"}
            names = by_curve.get((self._p, C.genus()), "rho i").split()
        # Reversed, so that higher generators print first.
        letters = [C.base_field().variable_name(), *names][::-1]
        if letters[-1] in ("x", *names):
            letters[-1] = "z"
        ring = PolynomialRing(ZZ, len(letters), letters, order="lex")
        self._z, *self.generators = reversed(ring.gens())
        self._monomials = [ring.one()]
        for g, step in zip(self.generators, self.steps, strict=True):
            self._monomials = [g**i * m for i in range(len(step)) for m in self._monomials]

    def scalar(self, c: Any) -> Any:
        """An element of GF(q), from Sage or as its number, with small negatives as such."""
        if hasattr(c, "polynomial"):
            digits = [ZZ(d) for d in c.polynomial().list()]
        else:
            digits = ZZ(c).digits(self._p)
        near = (d - self._p if d > 1 and self._p - d <= min(d, 2**16) else d for d in digits)
        return sum((d * self._z**i for i, d in enumerate(near) if d), 0 * self._z)

    def element(self, coordinates: list[Any]) -> Any:
        return sum(self.scalar(c) * m for c, m in zip(coordinates, self._monomials, strict=False))

    def polynomial(self, coefficients: list[Any], suffixes: dict[int, str] | None = None) -> str:
        """A polynomial in x over GF(q), with text after the coefficients of some degrees."""
        terms = []
        for i, c in reversed(list(enumerate(coefficients))):
            if c:
                text = str(self.scalar(c))
                text = (f"({text})" if " " in text else text) + (suffixes or {}).get(i, "")
                power = "" if i == 0 else "x" if i == 1 else f"x^{i}"
                terms.append(f"{text} {power}".strip() if text != "1" or not i else power)
        return " + ".join(terms).replace("+ -", "- ").replace("- 1 x", "- x")


def _equation(C: "PairingCurve", basis: _Basis) -> str:
    f, h = (basis.polynomial(side.list()) for side in C.curve().hyperelliptic_polynomials())
    return ("y^2" if not h else "y^2 + y" if h == "1" else f"y^2 + ({h}) y") + f" = {f}"


def _twist(C: "PairingCurve", basis: _Basis) -> str | None:
    if (twist := C.twist()) is None:
        return None
    top, omega = basis.generators[-1], twist["omega"]
    omega = top if omega == "D" else f"1/{top}" if omega == "M" else basis.element(omega)
    f = C.curve().hyperelliptic_polynomials()[0].list()
    degree = C.embedding_degree() // twist["degree"]
    return (
        f"y^2 = {basis.polynomial(f, {0: '/omega^6', 1: '/omega^4'})} over "
        f"GF(q{f'^{degree}' if degree > 1 else ''}), untwisted by (x omega^2, y omega^3), "
        f"omega = {omega}"
    )


def summary(C: "PairingCurve") -> Summary:
    """The result of ``C.summary()``."""
    d, F = C.definition(), C.base_field()
    p, q, r = d["p"], int(F.order()), d["r"]
    basis, glv = _Basis(C, d), C.glv_basis()
    t = int(C.trace()) if C.genus() == 1 and d["kind"] != "trace-zero" else None
    is_ordinary = t is not None and t % p != 0
    name, seed = (is_ordinary and q == p and recognise(p, t, r)) or (None, None)
    steps = list(zip(basis.generators, basis.steps, strict=True))
    modulus = basis.scalar(F.modulus().change_ring(ZZ)(ZZ(p))) if q > p else None
    facts = {
        "name": C.name(),
        "curve": _equation(C, basis),
        "field": f"GF({p}^{F.degree()}), modulus {modulus}" if modulus else "GF(p)",
        "p": p,
        "q_bits": q.bit_length(),
        "r": r,
        "r_bits": r.bit_length(),
        "large_prime": d.get("large_prime"),
        "cofactor": int(C.cofactor()),
        "trace": t,
        "embedding_degree": int(C.embedding_degree()),
        "discriminant": cm_discriminant(q, t) if t and is_ordinary else None,
        "family": name,
        "seed": seed,
        "security": repr(C.security()),
        "tower": [
            str(g ** len(step) + sum(basis.element(c) * g**i for i, c in enumerate(step)))
            for g, step in steps
        ],
        "twist": _twist(C, basis),
        "distortion_map": C.distortion_map(),
        "G2_cofactor": None if C.G2() is C.G1() else int(C.G2().cofactor()),
        "frobenius_constants": [
            f"{g}^(q-1) = {basis.element(c)}"
            for g, c in zip(basis.generators, C.frobenius_constants(), strict=True)
        ],
        "GLV_eigenvalue": glv and int(glv["eigenvalue"]),
        "GLV_basis": glv and [[int(c) for c in row] for row in glv["basis"]],
        "ate_vector": d.get("ate_vector"),
        "G1_generator": d["generators"][0],
        "G2_generator": None if C.G2() is C.G1() else d["generators"][1],
    }
    return Summary(facts)
