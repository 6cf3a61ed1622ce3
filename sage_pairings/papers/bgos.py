"""Barreto, Galbraith, O hEigeartaigh and Scott: pairings on supersingular Abelian varieties."""

from collections.abc import Callable
from math import gcd

from ..curves.catalogue import named_curve
from ..curves.rubin_silverberg import rubin_silverberg_curve
from .orders import counted_order
from .tables import Findings, Row, agreement, comparable, exact, faster, ratio_claim
from .timing import Cell, pairings, timed

SOURCE = (
    "Barreto, Galbraith, O hEigeartaigh and Scott, "
    "Efficient pairing computation on supersingular Abelian varieties (2007)"
)
_MAX_M = 200


def _orders(
    curve: str, p: int, genus: int, modulus: int, formula: str, classes: dict[int, str],
    order: Callable[[int, int, int], int],
) -> Findings:  # fmt: skip
    """``order(q, h, e)`` is the printed formula, and ``classes`` its condition for each sign."""
    signs = {1: 1, -1: -1} if p == 3 else {0: 1, 1: -1}  # b, and the sign that it stands for
    degrees = [m for m in range(1, _MAX_M) if gcd(m, modulus) == 1]

    def fits(m: int, sign: int) -> bool:
        q, h = p**m, p ** ((m + 1) // 2)
        return all(counted_order(p, genus, m, b) == order(q, h, sign * e) for b, e in signs.items())

    rows = []
    for sign, published in classes.items():
        misfits = {m % modulus for m in degrees if not fits(m, sign)}
        found = ", ".join(str(m) for m in degrees if m < modulus and m not in misfits)
        label = formula.replace("+-", "+" if sign == 1 else "-")
        rows.append(exact(label, f"m = {published} mod {modulus}", f"m = {found} mod {modulus}"))
    return Findings(
        f"Group orders of {curve} over GF(q), q = {p}^m",
        f"Here h = {p}^((m+1)/2). The classes shown are those in which the formula gives the order "
        f"for every m < {_MAX_M} and both constants. The orders come from counted points, through "
        "the zeta function."
        + (" Our copy lacks the first condition: it is taken as the complement." * (p == 2)),
        rows,
        [agreement("The formulas give the group order in the stated classes", rows)],
    )


def _elliptic_order(q: int, h: int, e: int) -> int:
    return q + 1 + e * h


def table_1(quick: bool) -> Findings:
    classes = {1: "1, 11", -1: "5, 7"}
    return _orders("y^2 = x^3 - x + b", 3, 1, 12, "q + 1 +- b h", classes, _elliptic_order)


def table_2(quick: bool) -> Findings:
    classes = {1: "1, 7", -1: "3, 5"}
    return _orders("y^2 + y = x^3 + x + b", 2, 1, 8, "q + 1 +- (-1)^b h", classes, _elliptic_order)


def table_3(quick: bool) -> Findings:
    return _orders(
        "the Jacobian of y^2 + y = x^5 + x^3 + d", 2, 2, 24, "q^2 + q + 1 +- (-1)^d h (q + 1)",
        {1: "1, 7, 17, 23", -1: "5, 11, 13, 19"}, lambda q, h, e: q * q + q + 1 + e * h * (q + 1),
    )  # fmt: skip


_COFACTORS = [
    (79, 1, 151681),
    (103, 0, 13 * 1237),
    (127, 1, 198168459411337),
    (199, 1, 2389 * 121789),
    (239, 1, 1),
    (313, 1, 1),
]


def _cofactor(m: int, d: int, published: int) -> Row:
    order, label = counted_order(2, 2, m, d), f"GF(2^{m}), d = {d}: cofactor"
    if order % published == 0 and (rest := order // published).is_pseudoprime():
        return exact(label, published, order // rest, f"times a prime of {rest.nbits()} bits")
    # The group over GF(2) aside, a prime factor divides 2^12m - 1 first, so it is 1 mod 12m.
    N = int(order)
    factor = next((q for q in range(12 * m + 1, 2**32, 12 * m) if N % q == 0), 1)
    rest = order // factor
    kind = "prime" if rest.is_pseudoprime() else "composite"
    note = f"the order is {factor} times a {kind} of {rest.nbits()} bits"
    return exact(label, published, f"a multiple of {factor}" if factor > 1 else "unknown", note)


def table_4(quick: bool) -> Findings:
    rows = [_cofactor(*entry) for entry in _COFACTORS]
    return Findings(
        "Jacobians of y^2 + y = x^5 + x^3 + d whose order is a small cofactor times a prime",
        "The orders come from counted points. Each is divided by the published cofactor, and the "
        "quotient is given the BPSW test; if that fails, trial division looks for a factor.",
        rows,
        [
            agreement("The five smaller Jacobians have the stated cofactors", rows[:-1]),
            agreement("The Jacobian over GF(2^313) has prime order", rows[-1:]),
        ],
    )


def _timings(bits: int, names: list[str], published: list[float], quick: bool) -> Findings:
    binary, ternary, jacobian = map(named_curve, names)
    curves = {"char 2": binary, "char 3": ternary, "genus 2": jacobian}
    cases = [(kind, algorithm) for algorithm in ("eta", "eta_T") for kind in curves]
    cases += [("genus 2", "general eta_T"), ("genus 2", "BKLS-GHS")]
    algorithms = {"eta": "eta", "eta_T": "eta-t", "general eta_T": "eta-t", "BKLS-GHS": "bkls"}
    cells = {}
    for (kind, name), figure in zip(cases, published, strict=False):
        C = curves[kind]
        F = C.base_field()
        label = f"{'genus 2' if C is jacobian else 'elliptic'}, "
        label += f"GF({F.characteristic()}^{F.degree()}): {name}"
        calls = pairings(C, algorithms[name], quick, degenerate="general" not in name)
        cells[kind, name] = Cell(label, figure, calls)
    m, d = jacobian.base_field().degree(), jacobian.definition()["b"]
    trace_zero = rubin_silverberg_curve(jacobian.base_field(), 1 - d)
    label = f"Rubin-Silverberg, GF(2^{3 * m}): eta_T"
    cells["trace zero", "eta_T"] = Cell(label, None, pairings(trace_zero, "eta-t", quick))

    t = timed(cells, "ms", quick)
    rubin_silverberg = t.pop(("trace zero", "eta_T"))
    degenerate, general = t["genus 2", "eta_T"], t["genus 2", "general eta_T"]
    claims = [
        faster("eta_T is faster than eta", {k: (t[k, "eta_T"], t[k, "eta"]) for k in curves}),
        *(
            faster(
                f"Genus 2 eta_T on degenerate divisors is faster than elliptic eta_T in {kind}",
                {"": (degenerate, t[kind, "eta_T"])},
            )
            for kind in ("char 2", "char 3")
        ),
        ratio_claim(
            "General divisors cost at most 4 times as much as degenerate ones",
            {"": (general, degenerate)},
            high=4,
        ),
        faster(
            "The Rubin-Silverberg pairing can beat genus 2 on general divisors (section 9)",
            {"": (rubin_silverberg, general)},
        ),
    ]
    if tate := t.get(("genus 2", "BKLS-GHS")):
        pair = tate, t["genus 2", "eta"]
        claims.append(comparable("In genus 2, BKLS-GHS costs about as much as eta", {"": pair}))
    return Findings(
        f"Pairing times, with values in a field of about {bits} bits",
        "Whole pairings, final power included. Genus 2 divisors are degenerate unless called "
        "general. The Rubin-Silverberg time leaves out decompression, as the paper does.",
        list(t.values()),
        claims,
        "Pentium IV, 3 GHz",
        [rubin_silverberg],
    )


def table_5(quick: bool) -> Findings:
    published = [3.16, 4.05, 1.95, 1.70, 2.72, 1.25, 4.20]
    return _timings(950, ["ss2-239", "ss3-97", "genus2-79"], published, quick)


def table_6(quick: bool) -> Findings:
    published = [5.83, 8.42, 3.00, 3.50, 5.36, 1.87, 6.42, 3.15]
    return _timings(1230, ["ss2-307", "ss3-127", "genus2-103"], published, quick)


TABLES = {
    "bgos-1": table_1,
    "bgos-2": table_2,
    "bgos-3": table_3,
    "bgos-4": table_4,
    "bgos-5": table_5,
    "bgos-6": table_6,
}
