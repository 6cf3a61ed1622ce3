"""Le and Liu: their three curves, their loops, the misprints and the tables."""

from typing import Any

import sage_pairings as sp
from sage_pairings.papers.misprints import contrast
from sage_pairings.reference.lines import digits, line, vertical

for name, algorithms in (
    ("le-liu-k9", ("le-liu", "lin-zhao-zhang-wang")),
    ("le-liu-k12", ("le-liu-even", "bkls-affine")),
    ("le-liu-k18", ("le-liu-even", "bkls-affine")),
):
    C = sp.named_curve(name)
    P, Q = C.G1().gen(), C.G2().gen()
    same = all(C.pairing(P, Q, a) == C.pairing(P, Q, "miller-fraction") for a in algorithms)
    print(f"{C}: {' and '.join(algorithms)} agree with Miller: {same}")
print()

contrast(
    "Section 6: for k = 9 the 260-bit r is composite; its largest prime has 165 bits",
    lambda name: sp.named_curve(name).subgroup_order().is_pseudoprime(),
    printed="le-liu-k9-printed",
    corrected="le-liu-k9",
)

C = sp.named_curve("le-liu-k12")
P, Q = C.lift(C.G1().gen(), C.G2().gen())


def parabola(T: Any) -> Any:
    W = 2 * T
    first, second = 3 * T[0] ** 2 / (2 * T[1]), (P[1] - W[1]) / (P[0] - W[0])
    return (Q[0] - T[0]) * (Q[0] + T[0] + W[0] + first * second) - (first + second) * (Q[1] - T[1])


def algorithm_3(n: int, exclusive: bool = True, last: bool = True, closing: bool = True) -> bool:
    """Whether the loop gives f_{n,P}(Q). Each switch is one correction."""
    f, T, m = 1, P, 0
    for bit in digits(n)[1:]:
        for case in ((0, 0), (0, 1), (1, 1), (1, 0)):
            if case != (bit, m):
                continue
            if m:
                factor = (line(2 * T, P, Q) if bit else 1) / line(-T, -T, Q)
            else:
                tangent = not bit or (last and 2 * T == -P)
                factor = line(T, T, Q) if tangent else parabola(T)
            f, T, m = f**2 * factor, 2 * T + bit * P, bit or 1 - m
            if exclusive:
                break
    return f / (vertical(T, Q) if closing and m else 1) == sp.miller_function(P, Q, n)


contrast(
    "Algorithm 3: the four cases are consecutive tests; only one may apply to a bit",
    lambda exclusive: algorithm_3(1001, exclusive=exclusive),
    printed=False,
    corrected=True,
)
contrast(
    "Algorithm 3: a vertical may be pending at the end, if nP is not O",
    lambda closing: algorithm_3(1001, closing=closing),
    printed=False,
    corrected=True,
)

C = sp.family("bn").curve(-1)  # r = 13, whose last step takes the parabola
P, Q = C.lift(C.G1().gen(), C.G2().gen())
contrast(
    "Algorithm 3: the parabola is undefined when 2T + P = O; the tangent takes its place",
    lambda last: algorithm_3(C.subgroup_order(), last=last),
    printed=False,
    corrected=True,
)

print(f"\n{sp.reproduce('leliu', quick=True)}")
