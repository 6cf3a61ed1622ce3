"""A named curve in the plain field that a paper uses."""

from functools import cache

from ..curves.catalogue import named_curve
from ..curves.pairing_curve import PairingCurve


@cache
def flat_curve(name: str, *low: int) -> PairingCurve:
    """The curve with no tower, twist or distortion map, over GF(q)[x] / (x^k + the low terms)."""
    C = named_curve(name)
    modulus = [[c] for c in low] + [[0]] * (C.embedding_degree() - len(low))
    return PairingCurve(
        C.curve(), C.subgroup_order(), C.order(), tower=[modulus], twist={"degree": 1}
    )
