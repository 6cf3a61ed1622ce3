"""Polynomials of the families behind the papers' curves, beside those in ``reference.families``.

D is 0 in a sparse family, where 4p - t^2 is quadratic and each curve has its own discriminant.
"""

from ..reference.families import Polynomials, x

_CYCLOTOMIC = {3: x**2 + x + 1, 4: x**2 + 1, 6: x**2 - x + 1}

LE_LIU_K9 = Polynomials(
    9, -3, ((x + 1) ** 2 + (x - 1) ** 2 * (2 * x**3 + 1) ** 2 / 3) / 4,
    (x**6 + x**3 + 1) / 3, x + 1, (),
)  # fmt: skip

TANAKA_K8 = Polynomials(
    8, -4, x.parent()([745, 12636, 88945, 333614, 705346, 799008, 379906]),
    x.parent()([1, 12, 54, 108, 82]), -x.parent()([8, 54, 108, 82]), (),
)  # fmt: skip

FREEMAN_K10 = Polynomials(
    10, 0, x.parent()([3, 10, 25, 25, 25]), x.parent()([1, 5, 15, 25, 25]),
    x.parent()([3, 5, 10]), (),
)  # fmt: skip


def mnt(k: int, h: int, d: int) -> Polynomials:
    """The MNT family with cofactor h and Phi_k(t - 1) = d r, for 0 < d < 4h (Scott and Barreto)."""
    r = _CYCLOTOMIC[k] / d
    return Polynomials(k, 0, h * r + x, r, x + 1, ())
