"""The loops of the ate pairings, and the powers of the Tate pairing that they give."""

from collections.abc import Sequence

from .._sage import ZZ, pari
from ..reference.families import FAMILIES

MAX_DIMENSION = 16


def relation_lattice(r: int, eigenvalue: int, dimension: int) -> list[list[int]]:
    """An LLL-reduced basis of the vectors c with sum c[i] eigenvalue^i = 0 mod r."""
    rows = [[r] + [0] * (dimension - 1)]
    rows += [
        [-pow(eigenvalue, i, r)] + [int(j == i) for j in range(1, dimension)]
        for i in range(1, dimension)
    ]
    columns = pari.matrix(dimension, dimension, [c for row in rows for c in row]).mattranspose()
    return [[int(c) for c in column] for column in columns * columns.qflll()]


def vector_exponent(vector: Sequence[int], q: int, k: int, r: int) -> int:
    """The power of tate(Q, P) that the function of a vector gives (Vercauteren, Theorem 1)."""
    multiple, rest = divmod(sum(c * q**i for i, c in enumerate(vector)), r)
    if rest:
        raise ValueError("the ate vector must satisfy sum c[i] q^i = 0 mod r")
    derivative = sum(i * c * pow(q, i - 1, r) for i, c in enumerate(vector) if i)
    cofactor = (pow(q, k, r * r) - 1) // r
    return (multiple - cofactor * derivative * pow(k * pow(q, k - 1, r), -1, r)) % r


def optimal_vector(q: int, k: int, r: int, family: tuple[str, int] | None) -> tuple[int, ...]:
    """The standard vector of a family; otherwise the shortest one that does not degenerate.

    It has min(phi(k), 16) entries, less trailing zeros, and the last is negative. Ties go to the
    fewest entries and then to the lexicographically least, so LLL's basis is immaterial.
    """
    if family:
        vector = tuple(int(c(ZZ(family[1]))) for c in FAMILIES[family[0]].ate_vector)
        if vector_exponent(vector, q, k, r):
            return vector
    dimension = min(int(pari(k).eulerphi()), MAX_DIMENSION)
    rows = relation_lattice(r, q, dimension)
    basis = pari.matrix(dimension, dimension, [c for row in rows for c in row])
    gram = basis * basis.mattranspose()
    # The exponent is linear, so some basis vector does not degenerate, and bounds the search.
    usable = [row for row in rows if vector_exponent(row, q, k, r)]
    bound = min(sum(c * c for c in row) for row in usable)
    found = gram.qfminim(bound + bound // 2**20 + 1, 10**4, 2, precision=4 * r.bit_length() + 128)[
        2
    ]
    candidates = usable + [[int(c) for c in column] for column in basis.mattranspose() * found]
    vectors = (_normalised(c) for c in candidates if vector_exponent(c, q, k, r))
    return min(vectors, key=lambda v: (sum(c * c for c in v), len(v), v))


def _normalised(vector: list[int]) -> tuple[int, ...]:
    last = max(i for i, c in enumerate(vector) if c)
    return tuple(c if vector[last] < 0 else -c for c in vector[: last + 1])
