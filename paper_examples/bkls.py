"""Barreto, Kim, Lynn and Scott (2002): the curves, the algorithms, the misprints and the tables."""

from typing import Any

import sage_pairings as sp
from sage_pairings.papers.misprints import contrast
from sage_pairings.reference.lines import digits, line, steps

for name in ("ss3-97", "ss2-271", "bkls-512", "mnt6-157"):
    C = sp.named_curve(name)
    P, Q = C.G1().gen(), C.G2().gen()
    same = C.pairing(P, Q, "bkls") == C.pairing(P, Q, "miller")
    print(f"{C}: BKLS agrees with Miller: {same}")

bls = sp.BLS(sp.named_curve("ss3-97"), x_only=True)
secret, public = bls.keygen()
signature = bls.sign(secret, b"hello")
print(f"A BLS signature of {len(signature)} bytes: {bls.verify(public, b'hello', signature)}\n")

contrast(
    "Table 1: y^2 = x^3 + x has p + 1 points for p = 2 mod 3; it needs p = 3 mod 4",
    lambda p: sp.verify(p=p, r=3, a=1, order=p + 1),
    printed=101,
    corrected=59,
)

C = sp.named_curve("ss2-271")
r, q = C.subgroup_order(), C.base_field().order()
P, image = C.lift(C.G1().gen(), C.G1().gen())
K = P.curve().base_ring()


def distorts(s: Any) -> bool:
    t = K["t"]([s**6 + s**2, 1, 1]).roots(multiplicities=False)[0]
    return sp.weil_pairing(P, P.curve()(P[0] + s**2, P[1] + s * P[0] + t), r) != 1


contrast(
    "Table 2: s^4 + s = 0 admits s = 1; s must satisfy s^2 = s + 1",
    distorts,
    printed=K(1),
    corrected=image[0] + P[0] + 1,
)

C = sp.named_curve("bkls-512")
P, image = C.lift(C.G1().gen(), C.G1().gen())
contrast(
    "Theorem 1: the lines can be evaluated at any Q but O; Q must lie outside the group of P",
    lambda Q: all(line(A, B, Q) for _, A, B, _ in steps(P, C.subgroup_order())),
    printed=2 * P,
    corrected=image,
)

C = sp.named_curve("ss3-97")
P, n = C.G1().gen(), 10**40


def triple_and_add(adds_on: int) -> bool:
    V = C.G1().zero()
    for digit in (d - 1 for d in digits(n + 3 ** len(digits(2 * n, 3)) // 2, 3)):
        V = 3 * V + (digit == adds_on) * P - (digit == -1) * P
    return n * P == V


contrast("3.1: P is added on the digit -1; it must be +1", triple_and_add, printed=-1, corrected=1)

a, series = (C.base_field().gen() + 1) ** 2, sum(9**i for i in range(97 // 2))
contrast(
    "Section 4: the geometric sum is a factor of a; it is its exponent",
    lambda power: (power**6 * a) ** 2 == a,
    printed=a * series,
    corrected=a**series,
)

q, h = 3**97, 3**49  # the order is q + 1 + h
f = C.miller_value(P, P, "bkls").field_element()
contrast(
    "A.2: the sign in the final power is that of the order; it is the opposite",
    lambda e: f ** ((q**3 - 1) * (q + 1) * (q + 1 + e * h)) == C.tate_pairing(P, P).field_element(),
    printed=1,
    corrected=-1,
)

print(f"\n{sp.reproduce('bkls', quick=True)}")
