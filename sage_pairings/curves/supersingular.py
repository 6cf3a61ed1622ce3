"""The supersingular families of BGOS, as pairing curves."""

from typing import Any

from ..fields.bridge import bridge, is_finite_field
from ..pairings.arguments import integer
from .construction import family_setting
from .pairing_curve import PairingCurve


def family_constant(F: Any, b: Any) -> int:
    """b as an integer, once F is known to be a finite field."""
    if not is_finite_field(F):
        raise TypeError(f"expected a finite field, not {F!r}")
    if hasattr(b, "parent") and is_finite_field(b.parent()):
        if b.parent().characteristic() != F.characteristic() or b ** F.characteristic() != b:
            raise ValueError(f"b must lie in the prime field, and {b} does not")
        return bridge(b.parent()).number(b)
    return integer(b, "b")


def supersingular_curve(F: Any, b: Any, genus: Any = None, r: Any = None) -> PairingCurve:
    """A supersingular curve over F = GF(p^m), which may have any modulus.

    ==========  ===========  =======================  ====  ==========
    p           genus        curve                    k     m prime to
    ==========  ===========  =======================  ====  ==========
    2           1            y^2 + y = x^3 + x + b    4     2
    2           2            y^2 + y = x^5 + x^3 + b  12    6
    3 mod 4     (p - 1) / 2  y^2 = x^p - x + b        2p    2p
    ==========  ===========  =======================  ====  ==========

    The genus defaults to 1 for p = 2. ``r=None`` takes the whole group, with no factoring.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.supersingular_curve(GF(3^5), 1)
        Pairing curve y^2 = x^3 + 2*x + 1 over GF(3^5), with r = 217 and k = 6
        sage: sp.supersingular_curve(GF(7^3), 1).genus()
        3
        sage: sp.supersingular_curve(GF(2^9), 0, genus=2)
        Traceback (most recent call last):
        ...
        ValueError: m must be positive and prime to 6, not 9
    """
    b = family_constant(F, b)
    genus = max(int(F.characteristic()) // 2, 1) if genus is None else integer(genus, "genus", 1)
    r = None if r is None else integer(r, "r", 2)
    return PairingCurve._from_setting(family_setting(bridge(F), b, genus, r))
