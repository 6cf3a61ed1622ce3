"""GT: the r-th roots of unity, held in the tower's basis, and their compressed forms."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from numbers import Integral
from operator import methodcaller
from typing import TYPE_CHECKING, Any

from .._kernels import core
from .._sage import Groups, MultiplicativeGroupElement, SageObject, latex
from ..pairings.final_powers import cyclotomic_value, unitary_group
from ..pairings.scalars import Multiplier, frobenius_splitting
from .compression import Torus
from .encodings import Codec, field_length, read_elements, write_elements
from .parents import KernelElement, PairingGroup, sage_draw

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve


class PairingValue(KernelElement, MultiplicativeGroupElement):
    """An element of GT. It prints as its coordinates in the tower's basis.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5); P = C.G1()([25, 30])
        sage: z = C.pairing(P, P)
        sage: z, z^5, z^-1 * z^2
        ([42, 40], [1, 0], [42, 40])
    """

    def __init__(self, parent: "TargetGroup", words: bytes) -> None:
        MultiplicativeGroupElement.__init__(self, parent)
        self._words = words

    def _mul_(self, other: "PairingValue") -> Any:
        G = self.parent()
        return G._wrap(G._top.mul(self._words, other._words))

    def __invert__(self) -> Any:
        G = self.parent()
        return G._wrap(G._multiply.group.neg(self._words))

    def _div_(self, other: "PairingValue") -> Any:
        return self._mul_(~other)

    def __pow__(self, n: Any, modulus: None = None) -> Any:
        G = self.parent()
        return G._wrap(G._multiply(self._words, G._require_scalar(n)))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PairingValue):
            return self.parent() is other.parent() and self._words == other._words
        return isinstance(other, Integral) and other == 1 and self._words == self.parent()._top.one

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = KernelElement.__hash__
    multiplicative_order = KernelElement.order

    def __bool__(self) -> bool:
        return True

    def _repr_(self) -> str:
        return str(self.coordinates())

    def _latex_(self) -> str:
        return str(latex(self.coordinates()))

    def coordinates(self) -> list[Any]:
        """The k coordinates over the base field, in the basis of ``C.tower()``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("ss2-239").GT().one().coordinates()
            [1, 0, 0, 0]
        """
        return list(self.parent()._tower.coordinates(self._words))

    def field_element(self) -> Any:
        """The element of ``C.extension_field()``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5); P = C.G1()([25, 30])
            sage: C.pairing(P, P).field_element()
            40*w + 42
        """
        return self.parent()._curve._whole.element(self._words)

    def compress(self, factor: int = 2) -> list[Any]:
        """k / factor base-field elements that determine this value; none for the identity.

        The factor 2 needs an even k, and 3 needs k divisible by 6. ``GT.decompress`` undoes it.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: GT = sp.named_curve("ss3-97").GT(); z = GT.random_element()
            sage: len(z.compress(3)), GT.decompress(z.compress(3)) == z
            (2, True)
        """
        G = self.parent()
        return list(G._tower.coordinates(b"".join(G._torus(factor).compress(self._words))))

    def trace(self) -> "Trace":
        """z + 1/z, for even k: half the size, and it can still be raised to powers.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: z = sp.named_curve("bkls-512").GT().gen()
            sage: z.trace()^1000 == (z^1000).trace() == (z^-1000).trace()
            True
        """
        return self.parent()._trace(self._words)


class Trace(SageObject):
    """The trace of a pairing value to the subfield of half the degree. Powers use a Lucas sequence.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5); P = C.G1()([25, 30])
        sage: t = C.pairing(P, P).trace()
        sage: t, t^5, t.coordinates(), t.field_element()
        (trace [25], trace [2], [25], 25)
    """

    def __init__(self, group: "TargetGroup", words: bytes) -> None:
        self._group, self._words = group, words

    def _power(self, n: int) -> "Trace":
        top = self._group._top
        K = top.below if top.below and top.kernel.degree == 2 else top
        return Trace(self._group, top.embed(core.TracePower(K.kernel, n)(self._words[: K.size])))

    def __pow__(self, n: Any) -> "Trace":
        return self._power(self._group._require_scalar(n) % self._group._r)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trace) and (self._group, self._words) == (
            other._group,
            other._words,
        )

    def __hash__(self) -> int:
        return hash(self._words)

    def __reduce__(self) -> Any:
        return methodcaller("trace_from", self.coordinates()), (self._group,)

    def _repr_(self) -> str:
        return f"trace {self.coordinates()}"

    def coordinates(self) -> list[Any]:
        """The k / 2 coordinates over the base field.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").GT().one().trace().coordinates()
            [2, 0, 0, 0, 0, 0]
        """
        G = self._group
        return list(G._tower.coordinates(b"".join(G._torus(2).half.coordinates(self._words))))

    def field_element(self) -> Any:
        """The element of ``C.extension_field()``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").GT().one().trace().field_element()
            2
        """
        return self._group._curve._whole.element(self._words)


class _ValueCodec(Codec):
    """All k coordinates; or a tag, 0 for the identity and otherwise 1, then those on a torus."""

    def __init__(self, group: "TargetGroup", factor: int) -> None:
        self._base, self._torus = group._tower.base, group._torus(factor) if factor > 1 else None
        self.length = (factor > 1) + group._tower.degree // factor * field_length(self._base)

    def encode(self, element: bytes) -> bytes:
        if not self._torus:
            return write_elements(self._base, self._base.split(element))
        coordinates = self._torus.compress(element)
        return (
            b"\1" + write_elements(self._base, coordinates) if coordinates else bytes(self.length)
        )

    def parse(self, data: bytes) -> bytes:
        if not self._torus:
            return b"".join(read_elements(self._base, data))
        return self._torus.decompress(read_elements(self._base, data[1:]) if data[0] else [])


class TargetGroup(PairingGroup):
    """GT. Calling it checks and converts k coordinates, or an element of ``C.extension_field()``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: GT = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5).GT()
        sage: GT([42, 40])^5 == GT.one()
        True
        sage: GT([2, 0])
        Traceback (most recent call last):
        ...
        ValueError: the element is not in GT: its r-th power is not 1
    """

    Element = PairingValue

    def __init__(self, curve: "PairingCurve") -> None:
        s = self._setting = curve._setting
        self._tower, self._top, self._tori = s.tower, s.top, dict[int, Torus]()
        self._is_cyclotomic = cyclotomic_value(s.k, s.q) % s.r == 0
        super().__init__(curve, "GT", Groups().Commutative())

    @cached_property
    def _multiply(self) -> Multiplier:  # type: ignore[override]
        s = self._setting
        group = unitary_group(s.top, s.k) if self._is_cyclotomic else s.top.units
        return Multiplier(group, s.r, frobenius_splitting(s, s.top.frobenius(s.base.degree)))

    def _compresses_by(self, factor: Any) -> bool:
        return (
            factor in (2, 3)
            and self._is_cyclotomic
            and self._setting.k % (2 if factor == 2 else 6) == 0
        )

    def _torus(self, factor: int) -> Torus:
        if not self._compresses_by(factor):
            raise ValueError(
                f"cannot compress by {factor!r} with k = {self._setting.k}: the factor 2 needs an "
                "even k, 3 needs k divisible by 6, and all primes of r must have the same k"
            )
        if factor not in self._tori:
            self._tori[factor] = Torus(self._tower, int(factor))
        return self._tori[factor]

    def _trace(self, words: bytes) -> Trace:
        self._torus(2)
        return Trace(self, self._top.add(words, self._top.conjugate(words)))

    def _require_member(self, words: bytes) -> bytes:
        if self._top.power(words, self._r) != self._top.one:
            raise ValueError("the element is not in GT: its r-th power is not 1")
        return words

    def _formats(self) -> dict[str | None, Callable[[], Codec]]:
        factors = {None: 2 if self._compresses_by(2) else 1, "full": 1, "torus3": 3}
        return {name: partial(_ValueCodec, self, factor) for name, factor in factors.items()}

    def _element_constructor_(self, z: Any = 1) -> Any:
        if isinstance(z, KernelElement):
            raise TypeError(f"the element belongs to {z.parent()}, not {self}")
        return self._wrap(self._require_member(self._curve._whole.coordinate(z)))

    def _base_words(self, coordinates: Sequence[Any]) -> list[bytes]:
        return [self._curve.G1()._sage.coordinate(c) for c in coordinates]

    def one(self) -> Any:
        """The identity.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bkls-512").GT().one()
            [1, 0]
        """
        return self._wrap(self._top.one)

    @cached_property
    def _generator(self) -> Any:
        C = self._curve
        return C.pairing(C.G1().gen(), C.G2().gen())

    def gen(self) -> Any:
        """The pairing of the two generators.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254")
            sage: C.GT().gen() == C.pairing(C.G1().gen(), C.G2().gen())
            True
        """
        return self._generator

    def random_element(self) -> Any:
        """A random power of the generator, following ``set_random_seed``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: GT = sp.named_curve("bn254").GT()
            sage: GT.random_element() in GT
            True
        """
        return self.gen() ** sage_draw(self._r)

    def decompress(self, coordinates: Sequence[Any]) -> Any:
        """The inverse of ``z.compress``, for either factor.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: GT = sp.named_curve("genus2-79").GT()
            sage: z = GT.gen()
            sage: GT.decompress(z.compress(2)) == GT.decompress(z.compress(3)) == z
            True
        """
        torus = self._torus(3 if 3 * len(coordinates) == self._setting.k else 2)
        return self._wrap(self._require_member(torus.decompress(self._base_words(coordinates))))

    def trace_from(self, coordinates: Sequence[Any]) -> Trace:
        """The trace with these k / 2 coordinates.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: GT = sp.named_curve("bkls-512").GT(); t = GT.gen().trace()
            sage: GT.trace_from(t.coordinates()) == t
            True
        """
        half = self._torus(2).half
        if len(coordinates) != len(half.rows):
            raise ValueError(f"expected {len(half.rows)} coordinates, not {len(coordinates)}")
        trace = Trace(self, half.vector(self._base_words(coordinates)))
        if trace._power(self._r) != self.one().trace():
            raise ValueError("this is not the trace of an element of GT")
        return trace
