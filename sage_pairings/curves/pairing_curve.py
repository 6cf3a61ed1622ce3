"""A curve with its three groups: how it is built, compared, stored and checked."""

from typing import Any, Self
from weakref import WeakValueDictionary

from .._sage import latex
from ..fields.bridge import Bridge, bridge
from ..pairings.algorithm import Case
from ..pairings.equations import Equation
from ..pairings.setting import Setting
from . import definition
from .construction import elliptic_setting
from .encodings import Codec, PointCodec
from .errors import DegenerateCurveError
from .evaluation import CurvePairings
from .groups import CurveGroup
from .subgroups import subgroups
from .target_group import TargetGroup

# Equal curves share their groups, so that their elements mix. The groups belong to the first of
# those curves that has a name, or else to the first.
_OWNERS: WeakValueDictionary[str, "PairingCurve"] = WeakValueDictionary()


class PairingCurve(CurvePairings):
    """An elliptic curve E over a finite field, with a subgroup order r.

    It finds the embedding degree, a sparse tower, a twist and generators. ``order`` is #E, which
    spares a point count. The other arguments fix what would otherwise be chosen, in the forms that
    ``tower()``, ``twist()``, ``ate_vector()`` and ``definition()`` return. A ``twist`` of degree 1
    holds G2 over the whole extension field, even where there is a distortion map.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97); C
        Pairing curve y^2 = x^3 + 5 over GF(103), with r = 97 and k = 12
        sage: P, Q = C.G1().gen(), C.G2().gen()
        sage: C.pairing(3 * P, 5 * Q) == C.pairing(P, Q)^15 != C.GT().one()
        True
        sage: sp.PairingCurve(EllipticCurve(GF(11), [2, 7]), 7)
        Traceback (most recent call last):
        ...
        DegenerateCurveError: the Tate pairing is degenerate on G1 x G2: ...
    """

    def __init__(
        self, E: Any, r: Any, order: Any = None, *, tower: Any = None, twist: Any = None,
        generators: Any = None, ate_vector: Any = None, name: str | None = None,
    ) -> None:  # fmt: skip
        if not hasattr(E, "a_invariants"):
            raise TypeError(
                f"expected an elliptic curve, not {E!r}; for a Jacobian see supersingular_curve"
            )
        F = E.base_ring()
        if hasattr(F, "field") and F.is_field():  # the integers modulo a prime
            F = F.field()
        field = bridge(F)
        invariants = [field.number(a) for a in E.a_invariants()]
        self._build(
            elliptic_setting(field, invariants, r, order, tower, twist, ate_vector),
            generators,
            name,
        )

    @classmethod
    def _from_setting(
        cls, setting: Setting, generators: Any = None, name: str | None = None
    ) -> Self:
        curve = cls.__new__(cls)
        curve._build(setting, generators, name)
        return curve

    def _build(self, setting: Setting, generators: Any, name: str | None) -> None:
        if name is not None and not isinstance(name, str):
            raise TypeError(f"the name must be a string, not {name!r}")
        self._setting, self._name = setting, name
        first, second = subgroups(setting)
        self._G1 = CurveGroup(self, "G1", first)
        self._G2 = self._G1 if second is first else CurveGroup(self, "G2", second)
        self._GT = TargetGroup(self)
        self._set_generators(generators)
        self._key = repr(definition.describe(self))
        owner = _OWNERS.setdefault(self._key, self)
        self._G1, self._G2, self._GT = owner._G1, owner._G2, owner._GT
        self._setting, self._case, self._chosen = owner._setting, owner._case, owner._chosen
        if name and not owner._name:
            _OWNERS[self._key] = self._G1._curve = self._G2._curve = self._GT._curve = self

    def _set_generators(self, generators: Any) -> None:
        """Take the given generators, or hash to a pair with a non-degenerate pairing."""
        s, first, second = self._setting, self._G1._subgroup, self._G2._subgroup
        for attempt in range(256 if generators is None else 1):
            if generators is not None:
                definition.read_generators(self, generators)
            else:
                first.generator = first.find_generator(b"G1" + bytes(attempt))
                if second is not first:
                    second.generator = second.find_generator(b"G2" + bytes(attempt))
            self._case, self._chosen = Case(s, first.generator, second.generator), {}
            if s.k > 1 and s.has_prime_order:
                return
            z = self.pairing(self._G1.gen(), self._G2.gen())
            tests = [1, *(s.r // l for l in first.small_primes if s.k == 1)]
            if not any((z**n).is_one() for n in tests):
                return
        raise DegenerateCurveError(
            "the Tate pairing is degenerate: its value on the generators does not have order r"
        )

    def _origin(self) -> tuple[str, Bridge]:
        """The kind of the definition, and the field that it names."""
        s = self._setting
        return "elliptic" if s.family_constant is None else "supersingular", s.bridge

    def _point_codec(self, equation: Equation) -> Codec:
        return PointCodec(equation)

    def _title(self) -> str:
        if self._name:
            return self._name
        s = self._setting
        f, h = (self._G1._sage.polynomial(side) for side in (s.curve.f, s.curve.h))
        left = "y^2" if not h else "y^2 + y" if h == 1 else f"y^2 + ({h})*y"
        size = f"{s.base.p}^{s.base.degree}".removesuffix("^1")
        return f"{left} = {f} over GF({size})"

    def _repr_(self) -> str:
        r = self.subgroup_order()
        size = f"r = {r}" if r.nbits() <= 64 else f"r of {r.nbits()} bits"
        return f"Pairing curve {self._title()}, with {size} and k = {self._setting.k}"

    def _latex_(self) -> str:
        r, k = self.subgroup_order(), self._setting.k
        size = f"r = {r}" if r.nbits() <= 64 else rf"r \text{{ of {r.nbits()} bits}}"
        return rf"{latex(self.curve())}, \quad {size}, \quad k = {k}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PairingCurve) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> Any:
        return definition.from_definition, (self.definition(),)

    def definition(self) -> dict[str, Any]:
        """Plain data that fixes the curve, its tower and its generators; see ``from_definition``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254")
            sage: sp.from_definition(C.definition()) == C
            True
        """
        labels = {"name": self._name, "large_prime": self._large_prime}
        return definition.describe(self) | {key: value for key, value in labels.items() if value}

    # Checks and files

    def verify(self, proof: bool = False) -> Any:
        """A printable report of checks, true when all hold. ``proof`` proves the primes.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: bool(sp.named_curve("bn254").verify())
            True
        """
        from .verification import verify_curve

        return verify_curve(self, proof)

    def security(self) -> Any:
        """The cost of the logarithms in the curve and in the field: published, or estimated.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: "broken" in str(sp.named_curve("ss3-97").security())
            True
        """
        from .security import security

        return security(self)

    def summary(self) -> Any:
        """For implementers: twist, tower, Frobenius constants, cofactors, GLV basis.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: "twist" in str(sp.named_curve("bn254").summary())
            True
        """
        from .summary import summary

        return summary(self)

    def write(self, path: Any, format: str | None = None, overwrite: bool = False) -> None:
        """Write JSON, a PBC ``.param`` file, or a GP or Sage script; see ``load_curve``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C, path = sp.named_curve("bn254"), os.path.join(tmp_dir(), "curve.json")
            sage: C.write(path)
            sage: sp.load_curve(path) == C
            True
        """
        from .storage import write_curve

        write_curve(self, path, format, overwrite)
