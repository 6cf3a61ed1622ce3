"""The three ways to lay out Boneh-Franklin encryption on a curve.

A layout hashes an identity to side 1 or 2, that is to G1 or G2. For each side it has a pair
(B, s B) in the opposite group, which it rebuilds from the elements of the public key.
"""

from typing import Any

from ..curves.hashing import seed
from ..curves.pairing_curve import PairingCurve
from ..fields.roots import hashed_draws


class Plain:
    """Identities lie in G1, and B is the generator of G2."""

    def __init__(self, C: PairingCurve) -> None:
        self.groups = {1: (C.G1(), C.G2())}  # for each side, its group and the opposite one

    def public_groups(self) -> list[Any]:
        return [opposite for _, opposite in self.groups.values()]

    def public_elements(self, s: int) -> list[Any]:
        return [s * G.gen() for G in self.public_groups()]

    def bases(self, public: Any) -> tuple[Any, Any]:
        return public.parent().gen(), public

    def hash(self, identity: bytes) -> tuple[int, Any]:
        return 1, self.groups[1][0].hash_to(identity, b"IBE")


class Degenerate(Plain):
    """Identities and s B are single points, so that encryption pairs two points (BGOS, 7.4).

    s B is a fixed divisor, and it is B that is published.
    """

    def __init__(self, C: PairingCurve) -> None:
        if C.genus() == 1 or C.cofactor() > 1:
            raise ValueError(
                "variant 'degenerate' needs the whole Jacobian of a curve of genus > 1"
            )
        super().__init__(C)
        self._fixed = C.G1().hash_to(b"", b"IBE base", degenerate=True)

    def public_elements(self, s: int) -> list[Any]:
        return [pow(s, -1, int(self._fixed.parent().order())) * self._fixed]

    def bases(self, public: Any) -> tuple[Any, Any]:
        return public, self._fixed

    def hash(self, identity: bytes) -> tuple[int, Any]:
        return 1, self.groups[1][0].hash_to(identity, b"IBE", degenerate=True)


class CurveOrTwist(Plain):
    """An identity gives one x, which lifts to the curve or else to its twist (Scott, section 3).

    For k = 2 both are over the base field, and they hold G1 and G2.
    """

    def __init__(self, C: PairingCurve) -> None:
        if C.embedding_degree() != 2 or not C.twist():
            raise ValueError("variant 'twist' needs k = 2, with G2 on the quadratic twist")
        self.groups = {1: (C.G1(), C.G2()), 2: (C.G2(), C.G1())}
        self._field = F = C._setting.base
        self._scales = {1: F.one, 2: C._setting.omega_power(-2)[: F.size]}

    def hash(self, identity: bytes) -> tuple[int, Any]:
        F, draw = self._field, hashed_draws(seed("curve or twist", identity, b"IBE"))
        while True:  # again only if the cofactor kills the point
            x = F.from_number(draw(F.order))
            for side, (G, _) in self.groups.items():
                abscissa = F.mul(x, self._scales[side])
                if ordinates := G._equation.ordinates(abscissa):
                    point = G._equation.point(abscissa, ordinates[draw(2)])
                    if element := G._wrap(G._subgroup.project(point)):
                        return side, element


LAYOUTS = {None: Plain, "degenerate": Degenerate, "twist": CurveOrTwist}
