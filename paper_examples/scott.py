"""Scott (2005): his curve from its trace, his three algorithms, the misprints and the table."""

from typing import Any

import sage_pairings as sp
from sage_pairings.papers.misprints import contrast
from sage_pairings.reference.lines import line, slope, steps

omega, lam = 146478930900280023973080438955, 2**80 + 2**16
C = sp.nss_curve(-3, eigenvalue=lam, omega=omega)
P, Q, r = C.G1().gen(), C.G2().gen(), C.subgroup_order()
print(C)
for algorithm in ("scott-3", "scott-4"):
    print(f"{algorithm} is Tate: {C.pairing(P, Q, algorithm) == C.pairing(P, Q, 'miller')}")
print()


def finds_a_prime(omega: int) -> bool:
    root = 2 * pow(2 * lam + 1, -1, int(r)) % r  # of -4/3
    candidates = (3 * (root + i * r) ** 2 + (omega * r) ** 2 for i in range(5000))
    return any(n % 4 == 0 and (n // 4).is_pseudoprime() for n in candidates)


contrast(
    "Section 4: omega is arbitrary; if 3 divides it, the search never ends",
    finds_a_prime,
    printed=3 * (omega // 3),
    corrected=omega,
)

A, B = C.lift(P, Q)
beta = (lam * A)[0] / A[0]
contrast(
    "Section 5: the slope term of the second-half line has the wrong sign",
    lambda sign: (
        (B[1] + A[1]) + sign * (beta**2 + 1) * slope(A, A) * (B[0] + (beta + 1) * A[0])
        == line((lam + 1) * A, (lam + 1) * A, B)
    ),
    printed=1,
    corrected=-1,
)


def fits(length: int) -> bool:
    array: list[Any] = [None] * length
    for i, (_, T, U, _) in enumerate(steps(A, lam)):
        array[i] = slope(T, U)
    return None not in array


contrast("Algorithm 3: the array has a = 80 entries; it needs 81", fits, printed=80, corrected=81)

C = sp.named_curve("scott-nss-512-87")
P, Q = C.G1().gen(), C.G2().gen()
contrast(
    "Algorithm 2: it should give the Tate pairing, and gives its 73rd power",
    lambda power: C.pairing(P, Q, "scott-2") ** power == C.pairing(P, Q, "miller"),
    printed=1,
    corrected=pow(73, -1, int(C.subgroup_order())),
)

print(f"\n{sp.reproduce('scott', quick=True)}")
