"""The one door to Sage: start whichever distribution is installed, then name what we use.

Granular ``sage.*`` imports fail on an import cycle unless a top-level module comes first. That
is ``sage.all`` in SageMath and ``sage.all__sagemath_schemes`` in passagemath.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

ENVIRONMENT = "sage.all" if find_spec("sage.all") else "sage.all__sagemath_schemes"
_sage = import_module(ENVIRONMENT)

GF = _sage.GF
QQ = _sage.QQ
ZZ = _sage.ZZ
EllipticCurve = _sage.EllipticCurve
HyperellipticCurve = _sage.HyperellipticCurve
PolynomialRing = _sage.PolynomialRing
SageObject = _sage.SageObject
current_randstate = _sage.current_randstate
latex = _sage.latex
pari = _sage.pari


def elliptic_curve(F: Any, a_invariants: Any) -> Any:
    """``EllipticCurve``, without the proof that the characteristic is prime which Sage slips in.

    That proof takes half a second at 512 bits and minutes at 2048, even on ``GF(p, proof=False)``.
    """
    with import_module("sage.structure.proof.proof").WithProof("arithmetic", False):
        return EllipticCurve(F, a_invariants)


AdditiveGroupElement = import_module("sage.structure.element").AdditiveGroupElement
MultiplicativeGroupElement = import_module("sage.structure.element").MultiplicativeGroupElement
Parent = import_module("sage.structure.parent").Parent
richcmp = import_module("sage.structure.richcmp").richcmp
CommutativeAdditiveGroups = import_module(
    "sage.categories.commutative_additive_groups"
).CommutativeAdditiveGroups
Groups = import_module("sage.categories.groups").Groups
FiniteField = import_module("sage.rings.finite_rings.finite_field_base").FiniteField
EllipticCurvePoint = import_module(
    "sage.schemes.elliptic_curves.ell_point"
).EllipticCurvePoint_field
