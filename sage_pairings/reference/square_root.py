"""Square roots in GF(p^m), m odd, with O(log m + log p) multiplications.

The exponent that gives a root is a geometric series in p^2, and Frobenius sums that by halves.

REFERENCES:

- Barreto, Kim, Lynn and Scott, *Efficient algorithms for pairing-based cryptosystems*,
  section 4, for p = 3 mod 4. The case p = 5 mod 8 applies the same idea to Atkin's formula.
"""

from typing import Any


def _geometric_power(a: Any, j: int) -> Any:
    """a^(1 + u + ... + u^(j - 1)), for u = p^2."""
    if j < 2:
        return a**j
    h = _geometric_power(a, j // 2)
    h *= h.frobenius(2 * (j // 2))
    return h.frobenius(2) * a if j % 2 else h


def square_root(a: Any) -> Any:
    """A square root of ``a`` in GF(p^m), for odd m and p = 3 mod 4 or p = 5 mod 8.

    EXAMPLES::

        sage: from sage_pairings.reference.square_root import square_root
        sage: z = GF(3^7).gen()
        sage: square_root(z^10) in (z^5, -z^5)
        True
        sage: square_root(z)
        Traceback (most recent call last):
        ...
        ValueError: the element is not a square
    """
    p, m = a.parent().characteristic(), a.parent().degree()
    if m % 2 == 0 or p % 8 not in (3, 5, 7):
        raise ValueError(f"the field must have odd degree and p = 3, 5 or 7 mod 8, not {p}^{m}")
    if p % 4 == 3:
        root = (_geometric_power(a, m // 2) ** (p * (p - 1)) * a) ** ((p + 1) // 4)
    else:
        d = 2 * a
        b = d ** ((p - 5) // 8) * _geometric_power(d, m // 2) ** (p * (p * p - 1) // 8)
        root = a * b * (d * b**2 - 1)
    if root**2 != a:
        raise ValueError("the element is not a square")
    return root
