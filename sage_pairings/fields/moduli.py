"""Sparse moduli for fields of small characteristic."""

from itertools import combinations, product

from .._sage import pari


def sparse_modulus(p: int, m: int) -> list[int]:
    """The first irreducible polynomial of degree m > 1 with the fewest terms, low degree first."""
    for terms in range(1, m, 2 if p == 2 else 1):  # over GF(2), z + 1 divides the others
        for top in range(terms, m):
            for lower in combinations(range(1, top), terms - 1):
                for coefficients in product(range(1, p), repeat=terms + 1):
                    given = dict(zip((0, *lower, top), coefficients, strict=True))
                    f = [given.get(i, 0) for i in range(m)] + [1]
                    if sum(f) % p and (pari.Polrev(f) * pari.Mod(1, p)).polisirreducible():
                        return f
    raise ValueError(f"the degree must be at least 2, not {m}")
