"""The named curves."""

from functools import cache

from .catalogue_data import CURVES
from .definition import from_definition
from .pairing_curve import PairingCurve


def curve_names() -> list[str]:
    """The names that ``named_curve`` knows.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.curve_names()[:3]
        ['ss2-239', 'ss2-271', 'ss2-307']
    """
    return list(CURVES)


@cache
def _build(name: str) -> PairingCurve:
    return from_definition(CURVES[name].definition() | {"name": name})


def named_curve(name: str) -> PairingCurve:
    """A curve of the catalogue. Its tower and generators never change.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.named_curve("BLS12_381")
        Pairing curve bls12-381, with r of 255 bits and k = 12
        sage: sp.named_curve("bn255")
        Traceback (most recent call last):
        ...
        ValueError: unknown curve 'bn255'; choose from ss2-239, ss2-271, ...
    """
    if not isinstance(name, str):
        raise TypeError(f"a curve is named by a string, not by {name!r}")
    key = name.strip().lower().replace("_", "-")
    if key not in CURVES:
        raise ValueError(f"unknown curve {name!r}; choose from {', '.join(CURVES)}")
    return _build(key)
