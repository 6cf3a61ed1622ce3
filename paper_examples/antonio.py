"""Antonio, Tanaka and Nakamula: the squared pairings, the misprints and the tables."""

import sage_pairings as sp
from sage_pairings.papers.misprints import contrast
from sage_pairings.reference.lines import line, steps

for name in ("tanaka-k8", "freeman-k10", "ss3-163"):
    C = sp.named_curve(name)
    P, Q = C.G1().gen(), C.G2().gen()
    weil = C.pairing(P, Q, "squared-weil") == C.pairing(P, Q, "optimised-weil") ** 2
    tate = C.pairing(P, Q, "squared-tate") == C.pairing(P, Q, "miller-fraction") ** 2
    print(f"{C}: the squared pairings are the squares: {weil and tate}")
print()

q, r, _ = sp.family("tanaka-k8").polynomials()
x = q.parent().gen()
contrast(
    "Tanaka's t(x) begins with -8x^2; it begins with -82x^3",
    lambda first: (q + 1 - (first - 108 * x**2 - 54 * x - 8)) % r == 0,
    printed=-8 * x**2,
    corrected=-82 * x**3,
)
contrast(
    "Tanaka's seed lacks a zero",
    lambda seed: sp.verify(p=q(seed), r=r(seed), k=8),
    printed=2400000000010394,
    corrected=24000000000010394,
)

C = sp.named_curve("freeman-k10")
contrast(
    "Freeman's r is q again; it is q + 1 - t",
    lambda order: not order * C.G1().gen().point(),
    printed=C.base_field().order(),
    corrected=C.order(),
)
contrast(
    "The order of y^2 = x^3 - x + 1 over GF(3^163) has the wrong sign",
    lambda sign: not (3**163 + sign * 3**82 + 1) * sp.named_curve("ss3-163").G1().gen().point(),
    printed=1,
    corrected=-1,
)

C = sp.named_curve("tanaka-k8")
P, Q = C.lift(C.G1().gen(), C.G2().gen())
r, q = C.subgroup_order(), C.base_field().order()


def algorithm_3(mixed: bool = False, sign: int = -1) -> bool:
    """Whether the loop gives the square of the Weil pairing."""
    f = g = 1
    for (e, T, A, _), (_, S, B, _) in zip(steps(P, r), steps(Q, r), strict=True):
        U, V = (S, T) if mixed and e == 1 else (T, S)
        f = f**e * line(T, A, Q) * line(V, B, -P)
        g = g**e * line(U, A, -Q) * line(S, B, P)
    return sign * f / g == sp.weil_pairing(P, Q, r) ** 2


contrast(
    "Algorithm 3, lines 7 and 8: T and S are mixed", algorithm_3, printed=True, corrected=False
)
contrast(
    "Algorithm 3, line 12: the sign (-1)^r is missing",
    lambda sign: algorithm_3(sign=sign),
    printed=1,
    corrected=-1,
)

quotient = sp.miller_function(P, Q, r) / sp.miller_function(P, -Q, r)
contrast(
    "Section 2.3: the squared Tate pairing lacks its final power",
    lambda power: quotient**power == sp.tate_pairing(P, Q, r) ** 2,
    printed=1,
    corrected=(q**8 - 1) // r,
)

print(f"\n{sp.reproduce('antonio', quick=True)}")
