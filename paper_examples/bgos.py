"""Barreto, Galbraith, O hEigeartaigh and Scott (2007): eta_T, the misprints and the tables."""

from typing import Any

import sage_pairings as sp
from sage_pairings.papers.misprints import contrast

for name in ("ss2-239", "ss3-97", "genus2-79", "ss2-307", "ss3-127", "genus2-103"):
    C = sp.named_curve(name)
    P, Q = C.G1().gen(), C.G2().gen()
    tate = C.pairing(P, Q, "bkls")
    same = all(C.pairing(P, Q, a) == tate ** C.tate_exponent(a) for a in ("eta", "eta-t"))
    print(f"{C}: eta and eta_T are the stated powers of Tate: {same}")
print()


def algorithm_3(sign: int) -> bool:
    """The listing on the curve of Table 6, with m = 3 mod 8 and b = 0."""
    C, m = sp.named_curve("ss2-307"), 307
    P = C.G1().gen()
    (xP, yP), (X, Y) = (point.xy() for point in C.lift(P, P))
    xQ, yQ, s = xP, yP, X + xP + 1
    t, u = Y + yP + s * xP, xP + 1
    f = u * (xP + xQ + 1) + yP + yQ + 1 + (u + xQ) * s + t
    for _ in range((m + 1) // 2):
        u, xP, yP = xP, sp.sqrt(xP), sp.sqrt(yP)
        f *= u * (xP + xQ) + yP + yQ + xP + (u + xQ) * s + t
        xQ, yQ = xQ**2, yQ**2
    value = f ** ((4**m - 1) * (2**m + sign * 2 ** ((m + 1) // 2) + 1))
    return value == C.pairing(P, P).field_element()


contrast("Algorithm 3: the last exponent has the wrong sign", algorithm_3, printed=-1, corrected=1)


def algorithm_4(C: Any, negate: bool, gamma: int = 0, power: Any = lambda i: 2**i) -> bool:
    """The listing, for an m = 3 mod 4 whose order has the upper sign."""
    m = int(C.base_field().degree())
    P = C.G1().hash_to(b"P", degenerate=True)
    (xP, yP), (image_x, image_y) = ((D[0][0], D[1][0]) for D in C.lift(P, P))
    w = image_x + xP
    s0 = image_y + yP + (w**4 + 1) * xP**2 + (w**4 + w**2) * xP
    X, Y, y = ([c ** power(i) for i in range(m)] * 4 for c in (xP, yP + int(negate), yP))
    f = 1
    for i in range((m - 1) // 2):
        j, n = (3 * m - 9) // 2 - 3 * i, (3 * m - 3) // 2 + 3 * i
        (x0, x1, x2), (X0, X1, X2) = X[j : j + 3], X[n : n + 3]
        a = y[j + 1] + (X0 + x2 + 1) * x1 + (X0 + X1) * x2 + Y[n] + gamma
        b = y[j] + (X1 + X2) * x0 + X2 * (X1 + x1) + X1 + Y[n + 1] + gamma
        f *= a + (x2 + x1) * w + (x2 + X0 + 1) * w**2 + (X0 + X1) * w**4 + s0
        f *= b + (X1 + X2) * w + (x0 + X2 + 1) * w**2 + (x1 + x0) * w**4 + s0
    A, B = X[m - 1] + 1, X[m - 1] + X[0]
    last = y[0] + X[1] * (X[0] + B + 1) + A * X[0] + Y[m - 1] + X[0] + int(m % 8 == 3)
    f = f**4 * (last + (X[1] + A) * w + B * w**2 + w**3 + (X[1] + X[0]) * w**4 + s0)
    q, h = 2**m, 2 ** ((m + 1) // 2)
    return f ** ((q**6 - 1) * (q**3 - q**4 * h - 1)) == C.pairing(P, P, "bkls").field_element()


J = sp.named_curve("genus2-103")
F = J.base_field().prime_subfield().extension(11, "z")
small = sp.supersingular_curve(F, 1, genus=2)
contrast(
    "Algorithm 4, line 3: the table holds the powers 2i; they are 2^i",
    lambda power: algorithm_4(J, True, power=power),
    printed=lambda i: 2 * i,
    corrected=lambda i: 2**i,
)
contrast(
    "Algorithm 4: P is not negated",
    lambda negate: algorithm_4(J, negate),
    printed=False,
    corrected=True,
)
contrast(
    "B.4: gamma is 0 for m = 3 mod 8; it must be 1",
    lambda gamma: algorithm_4(small, True, gamma),
    printed=0,
    corrected=1,
)

q, h = 2**103, 2**52  # the order is q^2 + q + 1 + h (q + 1)
contrast(
    "7.2: T has the sign of the order; it has the opposite, so that T = q^3 mod the order",
    lambda sign: (sign * q * h - 1 - q**3) % J.order() == 0,
    printed=1,
    corrected=-1,
)

x, y = (part[0] for part in small.G1().hash_to(b"P", degenerate=True).coordinates())
contrast(
    "Appendix A: v(X) in the Mumford form of 2P lacks d, so that it misses P",
    lambda d: (x**4 + x**2) * x + y**2 + d == y,
    printed=0,
    corrected=1,
)

G = sp.named_curve("genus2-79").G1()  # e = -1; and phi^79 = -phi, since phi^2 = -1
D = G.hash_to(b"P", degenerate=True)
x, y = (part[0] for part in D.coordinates())
phi_D = G([[x + 1, 1], [y + x**2 + 1]])
contrast(
    "B.7: (qh + 1) D = phi(D); in general (qh + e) D = -e phi^m(D)",
    lambda e: (2 ** (79 + 40) + e) * D == e * phi_D,
    printed=1,
    corrected=-1,
)

contrast(
    "Table 4: the Jacobian with d = 1 has prime order for m = 313; it has for m = 239",
    lambda m: (
        sp.supersingular_curve(F.prime_subfield().extension(m, "z"), 1, genus=2)
        .order()
        .is_pseudoprime()
    ),
    printed=313,
    corrected=239,
)

P = sp.rubin_silverberg_curve(J.base_field(), 1).G1().gen().point()
[theta, *_] = P[0].parent()["T"]([1, 1, 0, 1]).roots(multiplicities=False)
x0, x1, x2 = (  # the coordinates in the basis 1, theta, theta^2, by its dual basis
    sum((P[0] * dual) ** (q**i) for i in range(3)) for dual in (1, theta**2, theta)
)
contrast(
    "Section 9: x1 is missing a square in both its terms of the decompression equation",
    lambda c: x2**4 + c * x2**2 + x0**4 + x0 + 1 + c**2 == 0,
    printed=x1,
    corrected=x1**2,
)

print(f"\n{sp.reproduce('bgos', quick=True)}")
