"""What G1, G2 and GT share as Sage parents and elements."""

from collections.abc import Callable, Iterator
from operator import index, methodcaller
from typing import TYPE_CHECKING, Any

from .._sage import ZZ, Parent, current_randstate, richcmp
from ..pairings.scalars import Multiplier
from .encodings import Codec

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve


def sage_draw(bound: int) -> int:
    """A random integer that follows ``set_random_seed``."""
    return int(current_randstate().python_random().randrange(bound))


class PairingGroup(Parent):
    """A group of order r that belongs to one curve."""

    _multiply: Multiplier

    def __init__(self, curve: "PairingCurve", name: str, category: Any) -> None:
        self._curve, self._name, self._r = curve, name, curve._setting.r
        self._codecs: dict[str | None, Codec] = {}
        Parent.__init__(self, category=category.Finite())

    def _wrap(self, words: bytes) -> Any:
        return self.element_class(self, words)

    def _repr_(self) -> str:
        return f"{self._name} of {self._curve._title()}"

    def _latex_(self) -> str:
        return rf"\mathbb{{G}}_{{{self._name[1]}}}"

    def __reduce__(self) -> Any:
        return methodcaller(self._name), (self._curve,)

    def __hash__(self) -> int:
        return hash((self._name, self._r))

    def __contains__(self, x: Any) -> bool:
        try:
            self(x)
        except (TypeError, ValueError):
            return False
        return True

    def __iter__(self) -> Iterator[Any]:
        """The multiples, or powers, of the generator."""
        words = self.gen()._words
        return (self._wrap(self._multiply(words, n)) for n in range(self._r))

    def _an_element_(self) -> Any:
        return self.gen()

    def _formats(self) -> dict[str | None, Callable[[], Codec]]:
        raise NotImplementedError

    def _require_member(self, words: bytes) -> bytes:
        raise NotImplementedError

    def _codec(self, format: str | None) -> Codec:
        if format not in self._codecs:
            if format not in (formats := self._formats()):
                raise ValueError(
                    f"unknown format {format!r}; choose from {', '.join(map(repr, formats))}"
                )
            self._codecs[format] = formats[format]()
        return self._codecs[format]

    def _scalar(self, n: Any) -> int | None:
        """An integer, or an integer modulo a multiple of r; None for anything else."""
        ring: Any = n.parent() if hasattr(n, "parent") else None
        if (
            ring is not ZZ
            and hasattr(ring, "characteristic")
            and (modulus := ring.characteristic())
        ):
            return int(n) if modulus % self._r == 0 and ring.cardinality() == modulus else None
        try:
            return index(n)
        except TypeError:
            return None

    def _require_scalar(self, n: Any) -> int:
        if (scalar := self._scalar(n)) is None:
            raise TypeError(f"the scalar must be an integer, or an integer mod r, not {n!r}")
        return scalar

    def pairing_curve(self) -> "PairingCurve":
        """The curve that this group belongs to.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254")
            sage: C.GT().pairing_curve() == C
            True
        """
        return self._curve

    def order(self) -> Any:
        """The order r.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5).G1().order()
            5
        """
        return ZZ(self._r)

    cardinality = order

    def gens(self) -> tuple[Any]:
        """The generator, in a tuple.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("bn254").G1().gens()
            ((1, 2),)
        """
        return (self.gen(),)

    def from_bytes(self, data: bytes, format: str | None = None) -> Any:
        """The inverse of ``to_bytes``. Anything but an element's encoding raises ``ValueError``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: G1 = sp.named_curve("bn254").G1()
            sage: G1.from_bytes(bytes([2] + 31 * [0] + [1]))
            (1, 2)
            sage: G1.from_bytes(b"abc")
            Traceback (most recent call last):
            ...
            ValueError: expected 33 bytes, not 3
        """
        return self._wrap(self._require_member(self._codec(format).decode(data)))


class KernelElement:
    """An element that holds kernel words. They are canonical, so they decide equality."""

    _words: bytes
    parent: Callable[[], Any]

    def _richcmp_(self, other: "KernelElement", op: int) -> Any:
        return richcmp(self._words, other._words, op)

    def __hash__(self) -> int:
        return hash(self._words)

    def __reduce__(self) -> Any:
        return methodcaller("from_bytes", self.to_bytes()), (self.parent(),)

    def order(self) -> Any:
        """The order of this element. If r is composite, it must factor by trial division.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: P = sp.supersingular_curve(GF(3^5), 1).G1().gen()
            sage: P.order(), (7 * P).order()
            (217, 31)
        """
        G = self.parent()
        n, identity = G.order(), G._multiply.group.identity
        for l, multiplicity in n.factor(limit=2**20):
            for _ in range(multiplicity):
                if G._multiply(self._words, int(n // l)) == identity:
                    n //= l
            if n % l == 0 and not l.is_pseudoprime():
                raise ValueError("r has several large prime factors, and it is never factored")
        return n

    def to_bytes(self, format: str | None = None) -> bytes:
        """A compressed, canonical encoding of fixed length.

        Points also have the format ``"zcash"``; pairing values have ``"full"`` and ``"torus3"``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bls12-381")
            sage: C.G1().gen().to_bytes(format="zcash").hex()[:16]
            '97f1d3a73197d794'
            sage: [len(C.GT().gen().to_bytes(f)) for f in ("full", None, "torus3")]
            [576, 289, 193]
        """
        return bytes(self.parent()._codec(format).encode(self._words))

    def precompute(self) -> Callable[[Any], Any]:
        """A function of n that gives n P, or z^n, from a table: for a base that is used often.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: P = sp.named_curve("bn254").G2().gen()
            sage: P.precompute()(10^70) == 10^70 * P
            True
        """
        G = self.parent()
        table = G._multiply.fixed(self._words)
        return lambda n: G._wrap(table(G._require_scalar(n)))
