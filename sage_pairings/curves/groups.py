"""G1 and G2: points or divisor classes, held as kernel words."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from .._sage import ZZ, AdditiveGroupElement, CommutativeAdditiveGroups, latex
from ..fields.roots import Draw, hashed_draws
from ..pairings.equations import weight
from ..pairings.scalars import Multiplier
from . import encodings, hashing, lifting
from .parents import KernelElement, PairingGroup, sage_draw
from .sage_curves import SageCurve
from .subgroups import Subgroup

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve


class CurveElement(KernelElement, AdditiveGroupElement):
    """An element of G1 or G2.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: P = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5).G1()([25, 30])
        sage: 2 * P, P + P, -P, 5 * P
        ((35, 31), (35, 31), (25, 29), 0)
    """

    def __init__(self, parent: "CurveGroup", words: bytes) -> None:
        AdditiveGroupElement.__init__(self, parent)
        self._words = words

    def _add_(self, other: "CurveElement") -> Any:
        G = self.parent()
        return G._wrap(G._group.add(self._words, other._words))

    def _neg_(self) -> Any:
        G = self.parent()
        return G._wrap(G._group.neg(self._words))

    def _sub_(self, other: "CurveElement") -> Any:
        return self._add_(other._neg_())

    def _acted_upon_(self, n: Any, self_on_left: bool) -> Any:
        G = self.parent()
        scalar = G._scalar(n)
        return None if scalar is None else G._wrap(G._multiply(self._words, scalar))

    def __mul__(self, n: Any) -> Any:
        G = self.parent()
        return G._wrap(G._multiply(self._words, n if type(n) is int else G._require_scalar(n)))

    __rmul__ = __mul__
    additive_order = KernelElement.order

    def __bool__(self) -> bool:
        return weight(self._words) > 0

    def _shown(self, show: Callable[[Any], str]) -> str:
        G = self.parent()
        if not self:
            return "0"
        if G._equation.genus > 1:
            return f"({', '.join(show(G._sage.polynomial(c)) for c in G._mumford(self._words))})"
        entries = (
            f"[{', '.join(map(show, c))}]" if isinstance(c, list) else show(c)
            for c in self.coordinates()
        )
        return f"({', '.join(entries)})"

    def _repr_(self) -> str:
        return self._shown(str)

    def _latex_(self) -> str:
        return self._shown(lambda c: str(latex(c)))

    def point(self) -> Any:
        """The Sage point or Jacobian element. In G2 it lies on ``G2.curve()``; see also ``C.lift``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").G1().gen().point()
            (1 : 2 : 1)
        """
        return self.parent()._sage.to_sage(self._words)

    def coordinates(self) -> list[Any]:
        """[x, y], or [u, v] as coefficient lists: what the group's constructor takes.

        Over an extension of the base field, x and y are lists in the tower's basis.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: G2 = sp.named_curve("bn254").G2()
            sage: (x0, x1), (y0, y1) = G2.gen().coordinates()
            sage: G2([[x0, x1], [y0, y1]]) == G2.gen()
            True
        """
        G = self.parent()
        tower = G._sage.tower
        if G._equation.genus > 1:
            return [tower.coordinates(b"".join(c)) for c in G._mumford(self._words)]
        if not self:
            raise ValueError("the point at infinity has no affine coordinates")
        pair = [tower.coordinates(c) for (c,) in G._equation.parts(self._words)]
        return [c for (c,) in pair] if G._equation.field is tower.base else pair

    def is_degenerate(self) -> bool:
        """Whether the divisor has a single point in its support, as finite points in genus 1 have.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: D = sp.named_curve("genus2-79").G1().random_element(degenerate=True)
            sage: D.is_degenerate(), (2 * D).is_degenerate(), (8 * D).is_degenerate()
            (True, False, True)
        """
        return weight(self._words) == 1

    def multiply(self, n: Any, algorithm: str | None = None) -> Any:
        """n times this element, by a chosen method.

        ``"double-and-add"`` is the affine textbook method. ``"triple-and-add"`` is the signed
        method of BKLS for characteristic 3. ``"windowed"`` leaves out only the endomorphism.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: P = sp.named_curve("ss3-97").G1().gen()
            sage: P.multiply(999, "triple-and-add") == P.multiply(999, "double-and-add") == 999 * P
            True
        """
        G = self.parent()
        E, n = G._equation, G._require_scalar(n) % G._r
        methods: dict[str | None, Callable[[], bytes]] = {
            None: lambda: G._multiply(self._words, n),
            "windowed": lambda: E.multiply(self._words, n),
            "double-and-add": lambda: E.plain_group.combine([self._words], [n], 1),
        }
        if E.group.radix == 3:
            methods["triple-and-add"] = lambda: E.group.combine([self._words], [n], 1)
        if algorithm not in methods:
            raise ValueError(
                f"unknown algorithm {algorithm!r}; choose from {', '.join(filter(None, methods))}"
            )
        return G._wrap(methods[algorithm]())


class CurveGroup(PairingGroup):
    """G1 or G2. Calling it checks and converts a Sage point, ``[x, y]`` or a Mumford ``[u, v]``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: E = EllipticCurve(GF(59), [1, 0]); G1 = sp.PairingCurve(E, 5).G1()
        sage: G1(E(25, 30))
        (25, 30)
        sage: G1([0, 0])
        Traceback (most recent call last):
        ...
        ValueError: the element is on the curve, but not in the subgroup G1
    """

    Element = CurveElement

    def __init__(self, curve: "PairingCurve", name: str, subgroup: Subgroup) -> None:
        self._subgroup, self._equation, self._group = subgroup, subgroup.equation, subgroup.group
        self._sage = SageCurve(subgroup.setting.tower, subgroup.equation)
        super().__init__(curve, name, CommutativeAdditiveGroups())

    @cached_property
    def _multiply(self) -> Multiplier:  # type: ignore[override]
        return self._subgroup.multiply

    def _mumford(self, words: bytes) -> list[list[bytes]]:
        u, v = self._equation.parts(words)
        return [[*u, self._equation.field.one], v]

    def _require_member(self, words: bytes) -> bytes:
        if not self._subgroup.contains(words):
            raise ValueError(f"the element is on the curve, but not in the subgroup {self._name}")
        return words

    def _formats(self) -> dict[str | None, Callable[[], encodings.Codec]]:
        E = self._equation
        if E.genus == 1:
            return {
                None: partial(self._curve._point_codec, E),
                "zcash": partial(encodings.ZcashCodec, E),
            }
        factor = (
            partial(encodings.factor_binary_quadratic, E.field)
            if E.field.p == 2
            else self._sage.factor
        )
        return {None: partial(encodings.MumfordCodec, E, factor)}

    def _from_sage(self, point: Any) -> bytes:
        """A Sage point of this group's own curve, or its image over the extension field."""
        C = self._curve
        return self._sage.from_sage(point) or lifting.lower(
            C._setting, C._whole, point, self is C._G2
        )

    def _element_constructor_(self, x: Any = 0, y: Any = None) -> Any:
        if isinstance(x, CurveElement) and y is None:
            if x.parent()._curve is not self._curve:
                raise TypeError(
                    f"the element belongs to another curve: it is in {x.parent()}, not {self}"
                )
            if self._curve.embedding_degree() > 1:
                raise TypeError(f"the element is in {x.parent()._name}, not {self._name}")
            words = x._words
        elif y is not None or isinstance(x, list | tuple):
            words = self._sage.from_pair(x if y is None else [x, y])
        elif isinstance(x, int | type(ZZ(0))) and x == 0:
            words = self._subgroup.identity
        else:
            words = self._from_sage(x)
        return self._wrap(self._require_member(words))

    def zero(self) -> Any:
        """The identity.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss2-239").G1().zero()
            0
        """
        return self._wrap(self._subgroup.identity)

    def gen(self) -> Any:
        """The stored generator. If r is composite, it is not certified to generate.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").G1().gen()
            (1, 2)
        """
        return self._wrap(self._subgroup.generator)

    def curve(self) -> Any:
        """The Sage curve on which the elements lie. For G2 it may be a twist.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bls12-381").G2().curve().a6()
            4*u + 4
        """
        return self._sage.curve

    def cofactor(self) -> Any:
        """The index in the points of ``curve()``; for a G2 with no twist, in those of trace zero.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss3-97").G1().cofactor()
            7
        """
        return ZZ(self._subgroup.cofactor)

    def _sample(self, draw: Draw, degenerate: bool, nonzero: bool) -> Any:
        subgroup = self._subgroup
        if not degenerate or self._equation.genus == 1:
            return self._wrap(subgroup.sample_nonzero(draw) if nonzero else subgroup.sample(draw))
        if subgroup.cofactor > 1:
            raise ValueError(
                "degenerate divisors need the whole Jacobian: build the curve with r=None"
            )
        return self._wrap(self._equation.sample_point(draw))

    def random_element(self, degenerate: bool = False) -> Any:
        """A random element, following ``set_random_seed``; with ``degenerate``, a single point.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: G2 = sp.named_curve("bn254").G2()
            sage: G2.random_element() in G2
            True
        """
        if self._subgroup.setting.has_prime_order and self._equation.genus == 1:
            return self.gen() * sage_draw(self._r)
        return self._sample(sage_draw, degenerate, nonzero=False)

    def hash_to(
        self,
        message: bytes,
        dst: bytes = b"",
        *,
        degenerate: bool = False,
        method: str | None = None,
    ) -> Any:
        """Hash to an element other than the identity. ``dst`` separates domains.

        This is try-and-increment over SHAKE-256, and **not** RFC 9380. ``method="scott"`` is the
        map without retries for y^2 = x^3 + Ax or y^2 = x^3 + B, when those are supersingular.

        If k = 1 and r is not prime to the cofactor, the result is a known multiple of ``gen()``:
        nothing else samples one cyclic subgroup among many. Protocols are then insecure.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: G1 = sp.named_curve("bkls-512").G1()
            sage: G1.hash_to(b"alice") == G1.hash_to(b"alice") != G1.hash_to(b"alice", dst=b"other")
            True
        """
        draw = hashed_draws(hashing.seed(self._name, message, dst))
        if method == "scott":
            return self._wrap(hashing.without_retries(self._subgroup, draw))
        if method is not None:
            raise ValueError(f"unknown method {method!r}; choose None or 'scott'")
        return self._sample(draw, degenerate, nonzero=True)
