"""The accessors of a ``PairingCurve``: what the curve is, as opposed to what it computes."""

from functools import cached_property
from typing import Any

from .._sage import ZZ, SageObject
from ..pairings.setting import Setting
from .groups import CurveGroup
from .sage_curves import SageCurve
from .target_group import TargetGroup


class CurveStructure(SageObject):
    _setting: Setting
    _G1: CurveGroup
    _G2: CurveGroup
    _GT: TargetGroup
    _name: str | None = None
    _large_prime: int | None = None

    @cached_property
    def _whole(self) -> SageCurve:
        return SageCurve(self._setting.tower, self._setting.whole)

    def name(self) -> str | None:
        """The curve's name, if it has one.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").name()
            'bn254'
        """
        return self._name

    def curve(self) -> Any:
        """The Sage curve over the base field.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss3-97").curve()
            Elliptic Curve defined by y^2 = x^3 + 2*x + 1 over Finite Field in z of size 3^97
        """
        return self._G1.curve()

    def genus(self) -> Any:
        """The genus.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("genus2-79").genus()
            2
        """
        return ZZ(self._setting.genus)

    def base_field(self) -> Any:
        """GF(q).

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss2-239").base_field().modulus()
            x^239 + x^81 + 1
        """
        return self._setting.bridge.sage

    def extension_field(self) -> Any:
        """GF(q^k), as one flat field.

        Its generator is the top generator of the tower if that generates it over GF(p), and
        otherwise the sum of all the generators.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: K = sp.named_curve("bls12-381").extension_field(); w = K.gen()
            sage: (w^6 - 1)^2 + 1
            0
        """
        return self._whole.flat.sage

    def order(self) -> Any:
        """The number of points over GF(q), of the curve or of its Jacobian.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss2-239").order() == 2^239 - 2^120 + 1
            True
        """
        return ZZ(self._setting.order)

    def subgroup_order(self) -> Any:
        """r, the order of G1, G2 and GT.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bkls-512").subgroup_order().nbits()
            160
        """
        return ZZ(self._setting.r)

    def cofactor(self) -> Any:
        """The order divided by r.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss3-97").cofactor()
            7
        """
        return self._G1.cofactor()

    def large_prime(self) -> Any:
        """The largest prime factor of r, if it is stored or remains after trial division.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("genus2-103")
            sage: factor(C.subgroup_order() // C.large_prime())
            13 * 1237
        """
        prime = ZZ(self._large_prime or self.subgroup_order().factor(limit=2**20)[-1][0])
        if not prime.is_pseudoprime():
            raise ValueError("r has several large prime factors, and it is never factored")
        return prime

    def embedding_degree(self) -> Any:
        """The least k with r dividing q^k - 1.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("freeman-k10").embedding_degree()
            10
        """
        return ZZ(self._setting.k)

    def trace(self) -> Any:
        """The trace of Frobenius of an elliptic curve, q + 1 - order.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bkls-512").trace()
            0
        """
        if self._setting.genus > 1:
            raise ValueError("the trace is given for elliptic curves only")
        return ZZ(self._setting.trace)

    def G1(self) -> CurveGroup:
        """The group of first arguments.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").G1()
            G1 of bn254
        """
        return self._G1

    def G2(self) -> CurveGroup:
        """The group of second arguments. It is G1 itself where there is a distortion map.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bkls-512")
            sage: C.G2() is C.G1()
            True
        """
        return self._G2

    def GT(self) -> TargetGroup:
        """The group of pairing values.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").GT()
            GT of bn254
        """
        return self._GT

    def _short(self, numbers: Any) -> list[int]:
        """Coordinates without trailing zeros; over a prime field, those near p are negative."""
        base, numbers = self._setting.base, list(numbers)
        while len(numbers) > 1 and not numbers[-1]:
            numbers.pop()
        return [n - base.p if base.degree == 1 and 2 * n > base.p > 2 else n for n in numbers]

    def tower(self) -> list[list[list[int]]]:
        """The steps from GF(q) to GF(q^k), as the constructor takes them.

        A step lists the low coefficients of a monic polynomial, each as coordinates over GF(q).
        In the basis, the first step's index runs fastest.

        EXAMPLES:

        Here u^2 + 1, then v^3 - (1 + u), then w^2 - v::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bls12-381").tower()
            [[[1], [0]], [[-1, -1], [0], [0]], [[0, 0, -1], [0]]]
        """
        return [[self._short(c) for c in step] for step in self._setting.steps]

    def twist(self) -> dict[str, Any] | None:
        """The twist that holds G2, if any. (x omega^2, y omega^3) maps it to the curve.

        omega is ``"D"`` for the tower's top generator, ``"M"`` for its inverse, or coordinates.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bls12-381").twist()
            {'degree': 6, 'omega': 'M'}
        """
        s = self._setting
        if s.twist_degree == 1:
            return None
        kinds = {s.omega_power(-1): "M", s.omega_power(1): "D"}
        return {
            "degree": s.twist_degree,
            "omega": kinds.get(s.top.generator) or self._short(s.omega),
        }

    def distortion_map(self) -> str | None:
        """The map that carries G2 = G1 out of the base field, if there is one.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss3-97").distortion_map()
            '(rho - x, sigma y)'
        """
        s = self._setting
        if not s.distortion:
            return None
        if s.family_constant is None:
            return "(-x, sqrt(-1) y)" if s.f[1] else "((sqrt(-3) - 1) x / 2, y)"
        return {
            (2, 1): "(x + s + 1, y + s x + t)",
            (2, 2): "(x + w, y + (w^4 + 1) x^2 + (w^4 + w^2) x + s0)",
            (3, 1): "(rho - x, sigma y)",
        }.get((s.base.p, s.genus), "(rho - x, i y)")

    def ate_vector(self) -> list[Any] | None:
        """The c of the optimal ate pairing, with sum c[i] q^i = 0 mod r, where it applies.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bls12-381").ate_vector()
            [-15132376222941642752, -1]
        """
        return [ZZ(c) for c in self._setting.ate_vector or ()] or None

    def glv_basis(self) -> dict[str, Any] | None:
        """The eigenvalue of the automorphism that shortens multiples in G1, and its lattice.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("scott-nss-512").glv_basis()["eigenvalue"] == 2^80 + 2^16
            True
        """
        found = self._G1._subgroup.splitting
        if not found:
            return None
        basis = [[ZZ(c) for c in row] for row in found.basis]
        return {"eigenvalue": ZZ(found.eigenvalue % found.r), "basis": basis}

    def frobenius_constants(self) -> list[list[Any]]:
        """For each generator g of the tower, the coordinates of g^(q - 1).

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5).frobenius_constants()
            [[58, 0]]
        """
        s = self._setting
        levels = list(s.tower.levels.values())[1:]
        return [
            s.tower.coordinates(F.div(F.frobenius(s.base.degree)(F.generator), F.generator))
            for F in levels
        ]
